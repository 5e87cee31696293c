// Draws a chart in the page's colours, which each trace names in `meta`. A click on a bar goes to its posts.
import { colour } from "./colours.js";

const chart = document.getElementById("chart");

function draw() {
  const { data, layout } = JSON.parse(document.getElementById("chart-figure").textContent);
  for (const trace of data) trace.marker.color = colour(trace.meta);
  layout.paper_bgcolor = layout.plot_bgcolor = colour("panel");
  layout.xaxis.linecolor = layout.yaxis.gridcolor = layout.yaxis.zerolinecolor = colour("line");
  layout.xaxis.automargin = true; // under days, the year takes a second line
  layout.font = { color: colour("muted"), family: "system-ui, sans-serif", size: 11 };
  return Plotly.react(chart, data, layout, { displayModeBar: false, responsive: true, showTips: false });
}

await draw();
addEventListener("themechange", draw);
chart.on("plotly_click", ({ points }) => {
  if (points[0].data.type !== "bar") return;
  const query = new URLSearchParams(location.search);
  query.set("from", points[0].x);
  location.assign(`?${query}`);
});
