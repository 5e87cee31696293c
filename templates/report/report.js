// The report's filters, theme switch and charts.
const { quality, speed, curves } = JSON.parse(document.getElementById("figures").textContent);
const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
// A tagger keeps its colour, marker and dash in both charts.
const HUES = ["#2f7ed8", "#d9730d", "#1a9e77", "#c2569b", "#8a6fdf", "#a58a00", "#d6554f", "#7c8796"];
const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x", "triangle-down", "star", "cross", "hourglass"];
const DASHES = ["solid", "dash", "dot", "dashdot", "longdash"];

function filter(section) {
  const [tagger, label, kind] = ["tagger", "label", "kind"].map((name) => section.querySelector(`[name=${name}]`)?.value);
  let shown = 0;
  for (const item of section.querySelectorAll("[data-tagger]")) {
    const own = item.dataset;
    const fits = (!tagger || tagger === own.tagger) && (!kind || kind === own.kind) && (!label || [own.gold, own.found].includes(label));
    item.hidden = !fits;
    shown += fits;
  }
  section.querySelector("output")?.replaceChildren(`${shown.toLocaleString("en")} listed`);
}

function colour(name) {
  // The variables hold light-dark(), which only a computed style resolves.
  root.style.color = `var(--${name})`;
  return getComputedStyle(root).color;
}

function trace(name, points) {
  const number = Object.keys(quality).indexOf(name);
  const pick = (choices) => choices[number % choices.length];
  return { name, marker: { color: pick(HUES), symbol: pick(SYMBOLS), size: 9 }, line: { dash: pick(DASHES), color: pick(HUES), width: 1.5 }, ...points };
}

function plot(id, traces, title, xaxis) {
  const axis = (text) => ({ title: { text, standoff: 8 }, gridcolor: colour("line"), zeroline: false, automargin: true });
  const layout = {
    xaxis: { ...axis(title), ...xaxis },
    yaxis: { ...axis("Micro MUC F2"), hoverformat: ".3f" },
    showlegend: true,
    hoverlabel: { namelength: -1 },
    margin: { t: 12, r: 12, b: 40, l: 48 },
    paper_bgcolor: colour("panel"),
    plot_bgcolor: colour("panel"),
    font: { color: colour("muted"), family: "system-ui, sans-serif", size: 12 },
  };
  if (traces.length) Plotly.react(id, traces, layout, { displayModeBar: false, responsive: true, showTips: false });
}

function draw() {
  const speeds = Object.entries(quality).map(([name, { muc_f2: f2, intervals }]) => {
    const [low, high] = intervals.muc_f2 ?? [f2, f2];
    const error_y = { array: [high - f2], arrayminus: [f2 - low], thickness: 1, width: 3, color: colour("muted") };
    return trace(name, { mode: "markers", x: [speed[name].characters_per_cpu_second], y: [f2], error_y });
  });
  plot("speed", speeds, "Characters per CPU second (log scale)", { type: "log", tickformat: "~s", nticks: 5 });
  const lines = Object.entries(curves).map(([name, points]) =>
    trace(name, { mode: "lines+markers", x: points.map((point) => point.posts), y: points.map((point) => point.muc_f2) }),
  );
  plot("curve", lines, "Training posts", { rangemode: "tozero" });
}

for (const section of document.querySelectorAll("#confusions, #errors")) {
  section.addEventListener("change", () => filter(section));
  filter(section);
}
document.getElementById("theme").addEventListener("click", () => {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
  root.dataset.theme = isDark ? "light" : "dark";
  draw();
});
prefersDark.addEventListener("change", draw);
draw();
