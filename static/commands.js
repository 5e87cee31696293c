// What the editor's keys and buttons do to the words under the cursor.
import { cardOf, choose, cursor, isSame, spansAt, subject } from "./cursor.js";
import { applyToLikes } from "./likes.js";
import { wholeWords } from "./moving.js";
import { wordsAt } from "./offsets.js";
import { held, save, tell, undoable } from "./saving.js";

// The last change, as a model for others like it: {place, fields}.
let last = null;
// Words that were refused a label, as they need a value to go with it: a place with `label`.
let wanting = null;

const offsetsOf = ({ start, end, link }) => (link ? { start: Number(link), end: Number(link) + 1 } : { start, end });

function fieldsFor(place, old, label) {
  const part = place.link ? "link" : place.text.dataset.part;
  return { part, ...offsetsOf(place), label, exact: !wholeWords.checked, old: old && { ...offsetsOf(old), label: old.label } };
}

function change(verb, place, old, label, settings = {}) {
  const fields = { ...fieldsFor(place, old, label), ...settings };
  const chosen = cursor;
  const saved = ({ start, end }) => {
    const snapped = place.link ? place : { text: place.text, start, end };
    // Several changes to one span are one model: others are still as it was before the first.
    const earlier = last && isSame(last.place, old) ? last.fields : null;
    const kept = earlier?.label === label ? earlier : {};
    last = { place: snapped, fields: { ...kept, ...fields, start, end, exact: true, old: (earlier ?? fields).old } };
    if (cursor === chosen) choose(snapped);
  };
  const name = `${verb} “${place.link ? "link" : wordsAt(place.text, place.start, place.end).slice(0, 40)}”`;
  wanting = null;
  return save({ card: cardOf(place), path: "change/", fields, name, saved, refused: () => (wanting = { ...place, label }) });
}

export function setLabel(label, name) {
  const span = subject();
  const replaced = span && (isSame(span, cursor) || span.label === label) ? span : undefined;
  return change(`${name} for`, cursor, replaced, label);
}

export function confirm() {
  const span = subject();
  if (!span) return tell("Press a label's key to mark these words.", true);
  return change(isSame(span, cursor) ? "confirm" : "resize to", cursor, span, span.label);
}

export function remove() {
  const spans = spansAt(cursor);
  if (!spans.length) return tell("There is no highlight here to delete.", true);
  if (spans.length === 1) return change("delete", spans[0], spans[0], "");
  return change("delete", { text: cursor.text, start: spans[0].start, end: spans.at(-1).end }, undefined, "", { exact: true });
}

/** The stance that flipping gives, and its name. */
export function nextStance({ label, mark }) {
  if (label !== "content") return mark.matches(".disowned") ? ["claimed", "Claim"] : ["disowned", "Disown"];
  if (mark.matches(".allowed")) return ["forbidden", "Forbid"];
  return mark.matches(".forbidden") ? ["none", "No rule"] : ["allowed", "Allow"];
}

export function flip() {
  const span = subject();
  if (!span) return tell("Give these words a label first.", true);
  const [stance, name] = nextStance(span);
  return change(name.toLowerCase(), span, span, span.label, { stance });
}

export function setValue(value) {
  const span = subject();
  const verb = `value “${value}” for`;
  if (wanting?.label && isSame(wanting, cursor)) {
    return change(verb, cursor, isSame(span, cursor) ? span : undefined, wanting.label, { value });
  }
  if (!span) return tell("Give these words a label first.", true);
  // A canonical spelling, typed again, may be read as another kind of contact.
  return change(verb, span, span, span.label, value === span.mark.dataset.value ? {} : { value });
}

export function likes() {
  const span = subject();
  if (held.length) return tell("First apply or drop what is not saved.", true);
  if (span && !isSame(span, last?.place)) return applyToLikes(cardOf(span), { ...fieldsFor(span, undefined, span.label), exact: true });
  return last ? applyToLikes(cardOf(last.place), last.fields) : tell("Make a correction first, or choose a highlight.", true);
}

export function review(card) {
  if (!card) return tell("Go to a post first, with j or a click.", true);
  const saved = () => card.dispatchEvent(new Event("reviewed", { bubbles: true }));
  return save({ card, path: "review/", fields: {}, name: "mark as fully reviewed", saved });
}

export function unreview(card) {
  if (!card?.dataset.reviewedIn) return tell("Go to a fully reviewed post first.", true);
  return takeBack(card, Number(card.dataset.reviewedIn));
}

export function undo() {
  if (held.length) return tell("First apply or drop what is not saved.", true);
  if (!undoable.length) return tell("Nothing to undo on this page. The Corrections page has every edit.", true);
  return takeBack(document.querySelector(".post"), undoable.at(-1));
}

function takeBack(card, edit) {
  const forget = () => undoable.includes(edit) && undoable.splice(undoable.indexOf(edit), 1);
  last = null;
  return save({ card, path: "undo/", fields: { edit }, name: "undo", saved: forget, refused: forget });
}
