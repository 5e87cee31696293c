// Where a key takes the cursor. Each function gives the new place, or nothing when there is none. `way` is 1 or -1.
import { TEXTS, cardOf, cursor, isSame, rectangleOf, spanOf, spansAt, subject } from "./cursor.js";
import { lettersOf } from "./offsets.js";

export const wholeWords = document.getElementById("whole-words");
const words = new WeakMap();

const inView = (selector) => [...document.querySelectorAll(selector)].filter((one) => !one.closest("[hidden]"));
const towards = (way, items) => (way > 0 ? items : items.toReversed());
const isBeyond = (way, place) => (way > 0 ? place.start >= cursor.end : place.end <= cursor.start);

/** The server's tokens, or single letters. */
async function unitsOf(text) {
  const card = text.closest(".post");
  if (wholeWords.checked && !words.has(card)) {
    const reply = await fetch(`${card.dataset.url}words/`, { redirect: "error" });
    words.set(card, await reply.json());
  }
  const units = wholeWords.checked ? words.get(card)[text.dataset.part] : lettersOf(text);
  return units.map(([start, end]) => ({ text, start, end }));
}

/** A word within a span stands for all of it. */
const stopAt = (unit) => (unit && wholeWords.checked && spansAt(unit)[0]) || unit;

/** The texts in which to go on, from the one after the cursor's or from the top of `card`. */
function textsAhead(way, card) {
  const texts = inView(TEXTS);
  if (!cursor) return texts.slice(texts.findIndex((text) => card.contains(text)));
  const ordered = towards(way, texts);
  return ordered.slice(ordered.indexOf(cursor.text) + 1);
}

async function intoNextText(way, card) {
  for (const text of textsAhead(way, card)) {
    const [first] = towards(cursor ? way : 1, await unitsOf(text));
    if (first) return stopAt(first);
  }
}

export async function byWord(way, card) {
  const near = cursor && towards(way, await unitsOf(cursor.text)).find((unit) => isBeyond(way, unit));
  return near ? stopAt(near) : intoNextText(way, card);
}

export async function byLine(way) {
  const from = rectangleOf(cursor);
  const isOnLineOf = (box, other) => other.top < box.bottom && box.top < other.bottom;
  let nearest;
  for (const unit of towards(way, await unitsOf(cursor.text)).filter((one) => isBeyond(way, one))) {
    const box = rectangleOf(unit);
    if (isOnLineOf(from, box)) continue;
    if (nearest && !isOnLineOf(nearest.box, box)) break;
    const distance = Math.abs(box.left - from.left);
    if (!nearest || distance < nearest.distance) nearest = { unit, box, distance };
  }
  return nearest ? stopAt(nearest.unit) : intoNextText(way);
}

export function bySpan(way, card) {
  const spansOf = (text) => towards(cursor ? way : 1, [...text.querySelectorAll("mark:not(.off)")].map(spanOf));
  const here = cursor ? spansOf(cursor.text) : [];
  const at = here.findIndex((span) => isSame(span, cursor));
  const near = at < 0 ? here.find((span) => isBeyond(way, span)) : here[at + 1];
  return near ?? textsAhead(way, card).flatMap(spansOf)[0];
}

/** Moves the "start" or the "end" by one unit. */
export async function byEdge(edge, way) {
  if (cursor.link) return;
  const unit = towards(way, await unitsOf(cursor.text)).find((one) => way * (one[edge] - cursor[edge]) > 0);
  const place = unit && { ...cursor, [edge]: unit[edge], from: subject() };
  return place && place.start < place.end ? place : undefined;
}

/** The post that has the cursor or the focus, or else the first one in sight. */
export function cardInSight() {
  const cards = inView(".post");
  const seen = () => cards.find((card) => card.getBoundingClientRect().bottom > 120) ?? cards.at(-1);
  return cursor ? cardOf(cursor) : (document.activeElement.closest(".post") ?? seen());
}
