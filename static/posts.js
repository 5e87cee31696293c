// Reading posts: the legend's filter, the way to the evidence, and links to selected words.
import { copy } from "./clipboard.js";
import { chosenRange, cursor } from "./cursor.js";
import { onKey } from "./keys.js";
import { offsetsOf, rangeOf } from "./offsets.js";

const reading = document.getElementById("reading");

for (const box of reading.querySelectorAll("[data-option]")) {
  const option = box.dataset.option;
  box.checked = (localStorage[option] ?? String(box.checked)) === "true";
  reading.classList.toggle(option, box.checked);
  box.addEventListener("change", () => (localStorage[option] = reading.classList.toggle(option, box.checked)));
}

const filters = [...reading.querySelectorAll(".legend button")];

/** Returns whether any label is chosen. */
function filterMarks(element) {
  const chosen = filters.filter((one) => one.ariaPressed === "true").map((one) => one.dataset.label);
  for (const mark of element.querySelectorAll("mark")) {
    mark.classList.toggle("off", chosen.length > 0 && !chosen.includes(mark.dataset.label));
  }
  return chosen.length > 0;
}

for (const filter of filters) {
  filter.addEventListener("click", () => {
    filter.ariaPressed = String(filter.ariaPressed !== "true");
    for (const post of reading.querySelectorAll(".post")) {
      post.hidden = filterMarks(post) && !post.querySelector("mark:not(.off)");
    }
  });
}

reading.addEventListener("renewed", ({ target }) => {
  filterMarks(target);
  const labels = [...reading.querySelectorAll("mark")].map((mark) => mark.dataset.label);
  for (const filter of filters) {
    filter.querySelector(".count").textContent = labels.filter((label) => label === filter.dataset.label).length;
  }
});

function goToNextHit() {
  const hits = [...reading.querySelectorAll("mark.hit")];
  const isAhead = (hit) => !cursor || cursor.text.compareDocumentPosition(hit) & Node.DOCUMENT_POSITION_FOLLOWING;
  const isPassed = (hit) => cursor?.text.contains(hit) && hit.dataset.start <= cursor.start;
  const at = hits.indexOf(document.activeElement);
  // A correction renews the post, and may leave the focus on no hit.
  const hit = (at < 0 ? hits.find((one) => isAhead(one) && !isPassed(one)) : hits[at + 1]) ?? hits[0];
  hit?.setAttribute("tabindex", -1);
  hit?.focus();
}
onKey("n", goToNextHit);
goToNextHit();

onKey("c", () => {
  const range = getSelection().isCollapsed ? chosenRange() : getSelection().getRangeAt(0);
  for (const post of range ? reading.querySelectorAll(".post") : []) {
    const offsets = offsetsOf(range, post.querySelector(".body"));
    if (offsets) copy(`${location.origin}${post.dataset.url}#words=${offsets.join("-")}`, "Copied a link to these words");
  }
});

const cited = location.hash.match(/^#words=(\d+)-(\d+)$/);
if (cited) {
  const range = rangeOf(reading.querySelector(".body"), Number(cited[1]), Number(cited[2]));
  CSS.highlights.set("cited", new Highlight(range));
  scrollBy(0, range.getBoundingClientRect().top - innerHeight / 2);
}
