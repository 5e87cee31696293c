// Reading posts: the legend's filter, the way to the evidence, and links to selected words.
import { copy } from "./clipboard.js";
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
for (const filter of filters) {
  filter.addEventListener("click", () => {
    filter.ariaPressed = String(filter.ariaPressed !== "true");
    const chosen = filters.filter((one) => one.ariaPressed === "true").map((one) => one.dataset.label);
    for (const mark of reading.querySelectorAll("mark")) {
      mark.classList.toggle("off", chosen.length > 0 && !chosen.includes(mark.dataset.label));
    }
    for (const post of reading.querySelectorAll(".post")) {
      post.hidden = chosen.length > 0 && !post.querySelector("mark:not(.off)");
    }
  });
}

const hits = [...reading.querySelectorAll("mark.hit")];

function goToNextHit() {
  const hit = hits[(hits.indexOf(document.activeElement) + 1) % hits.length];
  hit.tabIndex = -1;
  hit.focus();
}
if (hits.length) {
  onKey("n", goToNextHit);
  goToNextHit();
}

onKey("c", () => {
  const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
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
