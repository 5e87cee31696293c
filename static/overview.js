// Draws the overview's charts in the page's colours. A click on a bar, dot or country opens what it counts.
import { colour } from "./colours.js";

const plots = [...document.querySelectorAll(".plot")];
const countries = await fetch("/static/countries.json").then((reply) => reply.json());
// plotly asks a CDN for its own world map, even to draw none of it, unless it believes that it has one.
window.PlotlyGeoAssets = { topojson: { world_110m: { objects: {} } } };

function mapTraces(trace, colours) {
  const geojson = { ...countries, features: countries.features.filter((country) => country.geometry) };
  const dots = Object.fromEntries(countries.features.map(({ id, properties }) => [id, properties.dot]));
  const shapes = { type: "choropleth", geojson, marker: { line: { color: colours.panel, width: 0.5 } } };
  const codes = geojson.features.map((country) => country.id);
  const land = { ...shapes, locations: codes, z: codes.map(() => 0), colorscale: [[0, colours.line], [1, colours.line]], showscale: false, hoverinfo: "skip" };
  const ofSmall = (values) => values.filter((_, index) => dots[trace.locations[index]]);
  const small = {
    type: "scattergeo",
    lon: ofSmall(trace.locations).map((code) => dots[code][0]),
    lat: ofSmall(trace.locations).map((code) => dots[code][1]),
    text: ofSmall(trace.text),
    customdata: ofSmall(trace.customdata),
    hoverinfo: "text",
    marker: { size: 9, color: ofSmall(trace.z), coloraxis: "coloraxis", line: { color: colours.text, width: 1 } },
  };
  return [land, { ...trace, ...shapes, coloraxis: "coloraxis" }, small];
}

function draw(plot, colours) {
  let { data, layout } = JSON.parse(document.getElementById(plot.dataset.figure).textContent);
  if (layout.geo) {
    const most = Math.max(2, ...data[0].z);
    // The page has the legend: plotly's colour bar sets a style that the security policy refuses.
    layout.coloraxis = { cmin: 1, cmax: most, colorscale: [[0, colours.faint], [1, colours.accent]], showscale: false };
    layout.geo.bgcolor = colours.panel;
    data = mapTraces(data[0], colours);
  } else {
    for (const trace of data) {
      trace.marker.color = colours[trace.meta];
      Object.assign(trace.marker.pattern ?? {}, { fillmode: "overlay", fgcolor: colours.panel, size: 5, solidity: 0.25 });
      if (trace.error_x) trace.error_x.color = colours[trace.meta];
    }
    for (const axis of [layout.xaxis, layout.yaxis]) {
      Object.assign(axis, { fixedrange: true, automargin: true, gridcolor: colours.line, zerolinecolor: colours.line });
    }
    layout.legend = { orientation: "h", x: 1, xanchor: "right", y: 1, yanchor: "bottom" };
  }
  layout.showlegend ??= false;
  layout.margin = { l: 0, r: 8, t: layout.showlegend ? 24 : 6, b: 4 };
  layout.paper_bgcolor = layout.plot_bgcolor = colours.panel;
  layout.font = { color: colours.muted, family: "system-ui, sans-serif", size: 11 };
  plot.style.height = `${layout.height}px`;
  delete layout.height; // plotly keeps to a given size, and follows the window only without one
  return Plotly.react(plot, data, layout, { displayModeBar: false, responsive: true, showTips: false, scrollZoom: false });
}

function drawAll() {
  const colours = Object.fromEntries(["accent", "faint", "muted", "line", "panel", "text"].map((name) => [name, colour(name)]));
  return Promise.all(plots.map((plot) => draw(plot, colours)));
}

await drawAll();
addEventListener("themechange", drawAll);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
for (const plot of plots) {
  plot.on("plotly_click", ({ points }) => location.assign(points[0].customdata));
  plot.on("plotly_hover", () => plot.classList.add("pointing"));
  plot.on("plotly_unhover", () => plot.classList.remove("pointing"));
}
for (const button of document.querySelectorAll("[data-view]")) {
  const [longitude, latitude, scale] = JSON.parse(button.dataset.view);
  const view = { "geo.center.lon": longitude, "geo.center.lat": latitude, "geo.projection.scale": scale };
  button.addEventListener("click", () => Plotly.relayout(button.closest("section").querySelector(".plot"), view));
}
document.body.dataset.drawn = "";
