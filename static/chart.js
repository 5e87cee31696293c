// Draws the activity chart in the page's colours. A click on a bar goes to its posts.
const chart = document.getElementById("chart");

function colour(name) {
  // The variables hold light-dark(), which only a computed style resolves.
  chart.style.color = `var(--${name})`;
  return getComputedStyle(chart).color;
}

function draw() {
  const { data, layout } = JSON.parse(document.getElementById("chart-figure").textContent);
  for (const bars of data) bars.marker.color = colour(bars.meta === "offers" ? "accent" : "muted");
  layout.paper_bgcolor = layout.plot_bgcolor = colour("panel");
  layout.xaxis.linecolor = layout.yaxis.gridcolor = layout.yaxis.zerolinecolor = colour("line");
  layout.font = { color: colour("muted"), family: "system-ui, sans-serif", size: 11 };
  return Plotly.react(chart, data, layout, { displayModeBar: false, responsive: true, showTips: false });
}

await draw();
addEventListener("themechange", draw);
chart.on("plotly_click", ({ points }) => {
  const query = new URLSearchParams(location.search);
  query.set("from", points[0].x);
  location.assign(`?${query}`);
});
