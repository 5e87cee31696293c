// Draws the graph that the page's table lists. Expanding fetches the page for one more opened node, and adds what is new.
import { colour } from "./colours.js";

const canvas = document.getElementById("graph");
const elements = () => JSON.parse(document.getElementById("graph-elements").textContent);
const LINKS = ["strong", "weak", "impersonation", "merged", "rejected"].map((type) => `edge[type="${type}"]`).join();

function caption(node) {
  const letters = [...node.data("label")];
  return `${letters.length > 34 ? `${letters.slice(0, 32).join("")}…` : letters.join("")}\n${node.data("detail")}`;
}

function style() {
  const [text, muted, accent, panel, bad, good] = ["text", "muted", "accent", "panel", "bad", "good"].map(colour);
  const label = { color: text, "font-family": "system-ui, sans-serif", "font-size": 12, "text-wrap": "wrap" };
  const backed = { "text-background-color": panel, "text-background-opacity": 0.85, "text-background-padding": 1 };
  return Object.entries({
    node: { ...label, ...backed, label: caption, "text-valign": "bottom", "text-margin-y": 4, width: 20, height: 20, "background-color": panel, "border-color": accent, "border-width": 2 },
    'node[type="provider"]': { "background-color": accent, "font-weight": "bold" },
    'node[type="identifier"]': { shape: "round-rectangle", width: 14, height: 14, "border-color": muted, "font-size": 11 },
    "node[?opened]": { "outline-color": text, "outline-width": 1.5, "outline-offset": 3 },
    edge: { width: 1.2, "line-color": muted, "curve-style": "straight" },
    'edge[type="repeats"]': { "line-style": "dotted" },
    [LINKS]: { ...label, ...backed, label: "data(type)", "font-size": 11, width: 3, "line-color": accent },
    'edge[type="weak"]': { width: 2, "line-style": "dashed" },
    'edge[type="impersonation"]': { label: "impersonation?", width: 2, "line-style": "dashed", "line-color": bad },
    'edge[type="merged"]': { width: 5, "line-color": good },
    'edge[type="rejected"]': { width: 1, "line-style": "dotted", "line-color": muted },
  }).map(([selector, style]) => ({ selector, style }));
}

const graph = cytoscape({ container: canvas, elements: elements(), style: style(), minZoom: 0.15, maxZoom: 2, autounselectify: true });

function arrange() {
  const forces = { name: "cose", animate: false, fit: false, nodeDimensionsIncludeLabels: true, idealEdgeLength: 50, nodeRepulsion: 6000, nodeOverlap: 30 };
  const groups = graph.elements().components().sort((one, other) => other.length - one.length);
  for (const group of groups) {
    group.layout(forces).run();
    // Labels are wide and low, so the drawing should be too.
    const { w, h } = group.boundingBox({ includeLabels: false });
    group.nodes().positions((node) => {
      const { x, y } = node.position();
      return h > w ? { x: 1.2 * y, y: 0.75 * x } : { x: 1.2 * x, y: 0.75 * y };
    });
  }
  // The layout's own packing makes a square, and the page is wide.
  const boxes = groups.map((group) => group.boundingBox());
  const area = boxes.reduce((sum, box) => sum + (box.w + 40) * (box.h + 30), 0);
  const width = 1.2 * Math.sqrt((area * graph.width()) / graph.height());
  let [x, y, rowHeight] = [0, 0, 0];
  boxes.forEach((box, number) => {
    if (x && x + box.w > width) [x, y, rowHeight] = [0, y + rowHeight + 30, 0];
    groups[number].nodes().shift({ x: x - box.x1, y: y - box.y1 });
    x += box.w + 40;
    rowHeight = Math.max(rowHeight, box.h);
  });
  graph.fit(undefined, 16);
  if (graph.zoom() > 1.2) graph.zoom(1.2).center();
}

let expanding = Promise.resolve();

async function expand(id) {
  const ties = document.getElementById("ties");
  const address = `?${ties.dataset.query}&open=${id}`;
  const html = await fetch(address).then((reply) => reply.text()).catch(() => "");
  const renewed = new DOMParser().parseFromString(html, "text/html").getElementById("ties");
  if (!renewed) return location.assign(address); // signed out, or the server is away: let the browser say which
  const hadFocus = ties.contains(document.activeElement);
  ties.replaceWith(renewed);
  if (hadFocus) renewed.focus({ preventScroll: true });
  history.replaceState(null, "", `?${renewed.dataset.query}`);
  document.getElementById("graphml").search = renewed.dataset.query;
  const from = graph.getElementById(id).position();
  const added = elements().filter(({ data }) => graph.getElementById(data.id).data(data).empty());
  graph.add(added.map((one, number) => ({ ...one, position: { x: from.x + 80 * Math.cos(number), y: from.y + 80 * Math.sin(number) } })));
  if (!added.length) return;
  arrange();
  // Rather pan than shrink the labels past reading.
  if (graph.zoom() < 0.6) graph.zoom(0.75).center(graph.getElementById(id));
}

// One at a time, since each request builds on the last.
const queue = (id) => (expanding = expanding.then(() => expand(id)));

graph.on("tap", "node", ({ target }) => (target.data("opened") ? location.assign(target.data("url")) : queue(target.id())));
graph.on("tap", "edge", ({ target }) => location.assign(target.data("url")));
graph.on("mouseover mouseout", "*", ({ type }) => canvas.classList.toggle("pointing", type === "mouseover"));
addEventListener("click", (event) => {
  if (!event.target.dataset.node) return;
  event.preventDefault();
  queue(event.target.dataset.node);
});
const restyle = () => graph.style(style());
addEventListener("themechange", restyle);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
document.getElementById("arrange").addEventListener("click", arrange);
document.getElementById("save-image").addEventListener("click", async () => {
  const image = await graph.png({ output: "blob-promise", full: true, bg: colour("panel"), maxWidth: 3000, maxHeight: 3000 });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(image), download: "links.png" }).click();
});
arrange();
