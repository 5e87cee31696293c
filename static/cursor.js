// The words or the span that the editor's keys act on.
//
// A place is {text, start, end}, where `text` is the element of a title or a body. A span is a place with its `mark`
// and `label`, and with `link` if it is a link's target.
import { offsetsOf, rangeOf } from "./offsets.js";

export const TEXTS = ".post .text[data-part]";
export let cursor = null;

export const cardOf = (place) => place.text.closest(".post");
export const isSame = (one, other) => ["text", "start", "end", "link"].every((key) => one?.[key] === other?.[key]);

export function spanOf(mark) {
  const { start, end, link, label } = mark.dataset;
  return { text: mark.closest(TEXTS), start: Number(start), end: Number(end), link, label, mark };
}

export const spansIn = (element) => [...element.querySelectorAll("mark")].map(spanOf);

export function spansAt(place) {
  const overlaps = (span) => !span.link && span.start < place.end && place.start < span.end;
  return spansIn(place.text).filter((span) => (place.link ? span.link === place.link : overlaps(span)));
}

/** The span that the cursor is on, or that it is a new size for. */
export function subject() {
  const spans = cursor ? spansAt(cursor) : [];
  return spans.find((span) => isSame(span, cursor.from)) ?? (spans.length === 1 ? spans[0] : undefined);
}

export const chosenRange = () => (cursor && !cursor.link ? rangeOf(cursor.text, cursor.start, cursor.end) : null);

export function rectangleOf(place) {
  const target = place.link ? spansAt(place)[0]?.mark : null;
  return (target ?? rangeOf(place.text, place.start, place.end)).getBoundingClientRect();
}

export function choose(place) {
  cursor = place && { text: place.text, start: place.start, end: place.end, link: place.link, from: place.from };
}

export function drawCursor() {
  document.querySelector("mark.chosen")?.classList.remove("chosen");
  const span = subject();
  if (span && isSame(span, cursor)) span.mark.classList.add("chosen");
  CSS.highlights.set("chosen", new Highlight(...[chosenRange()].filter(Boolean)));
}

/** The browser's selection, cut off at the end of the title or body in which it starts. */
export function selectedPlace() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0).cloneRange();
  const around = (node) => (node instanceof Element ? node : node.parentElement)?.closest(TEXTS);
  const text = around(range.startContainer);
  if (!text) return null;
  if (around(range.endContainer) !== text) range.setEnd(text, text.childNodes.length);
  const [start, end] = offsetsOf(range, text) ?? [];
  return start < end ? { text, start, end } : null;
}
