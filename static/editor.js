// Binds the editor's keys, the mouse and the toolbar to its commands.
import * as commands from "./commands.js";
import { TEXTS, cardOf, choose, cursor, drawCursor, isSame, rectangleOf, selectedPlace, spanOf, spansAt, subject } from "./cursor.js";
import { onKey } from "./keys.js";
import { byEdge, byLine, bySpan, byWord, cardInSight, wholeWords } from "./moving.js";
import { wordsAt } from "./offsets.js";
import { drop, held, retry, tell, undoable } from "./saving.js";

const byId = (id) => document.getElementById(id);
const [editor, value, findLabel] = ["editor", "value", "find-label"].map(byId);
const labels = [...byId("palette").querySelectorAll("button")];
let queue = Promise.resolve();
let waiting = 0;

const isTyping = () => [value, findLabel].includes(document.activeElement);

/** Everything takes its turn, so that a key acts on what the keys before it have done, however fast they come. */
function inTurn(action) {
  editor.ariaBusy = String(++waiting > 0);
  queue = queue
    .then(action)
    .catch((error) => {
      choose(null); // the keys that follow were meant for other words
      tell(`That did not work: ${error.message}`, true);
    })
    .then(() => {
      editor.ariaBusy = String(--waiting > 0);
      draw();
    });
}

/** Acts on the words selected with the mouse, if there are any. */
function act(action) {
  const selected = selectedPlace();
  if (selected) getSelection().removeAllRanges();
  inTurn(() => {
    if (selected && !isSame(selected, cursor)) choose(selected);
    return action();
  });
}

function draw() {
  const span = subject();
  const [words, meaning] = byId("chosen").children;
  drawCursor();
  byId("held").hidden = !held.length;
  byId("tools").hidden = !cursor && !(waiting && isTyping());
  editor.querySelector("[data-command=undo]").disabled = !undoable.length;
  if (!cursor) return;
  words.textContent = cursor.link ? (span?.mark.dataset.target ?? "") : wordsAt(cursor.text, cursor.start, cursor.end);
  meaning.textContent = span?.mark.title.replace("\n", " · ") ?? "";
  byId("confirm-name").textContent = span && !isSame(span, cursor) ? "Resize" : "Confirm";
  byId("flip-name").textContent = span ? commands.nextStance(span)[1] : "Disown";
  const has = { span, spans: spansAt(cursor).length };
  for (const button of editor.querySelectorAll("[data-needs]")) button.disabled = !has[button.dataset.needs];
  for (const button of labels) {
    button.ariaPressed = String(button.dataset.label === span?.label);
    button.disabled = Boolean(cursor.link);
  }
  value.disabled = Boolean(cursor.link);
  if (document.activeElement !== value) value.value = span?.mark.dataset.value ?? "";
}

function goTo(place) {
  if (!place) return;
  choose(place);
  draw();
  if (!isTyping()) place.text.focus({ preventScroll: true });
  const { top, bottom } = rectangleOf(place);
  if (top < 80 || bottom > editor.getBoundingClientRect().top - 8) scrollBy(0, top - innerHeight / 3);
}

// A key may come before the one that puts the cursor down has had its turn.
const hasWords = () => Boolean(cursor || waiting || selectedPlace());
const isNotOnAControl = ({ target }) => !target.closest("a, button, summary, input");
const onWords = (action) => () => act(() => cursor && action());
const once = (action) => (event) => event.repeat || action();

function onCard(command, clicked) {
  const cards = document.querySelectorAll(".post");
  const focused = document.activeElement.closest(".post") ?? (cards.length === 1 ? cards[0] : null);
  inTurn(() => command(clicked ?? (cursor ? cardOf(cursor) : focused)));
}

const COMMANDS = {
  confirm: [onWords(commands.confirm), ["Enter"], (event) => hasWords() && isNotOnAControl(event)],
  delete: [onWords(commands.remove), ["Delete", "Backspace"], hasWords],
  flip: [onWords(commands.flip), ["f"], hasWords],
  likes: [() => act(commands.likes), ["Shift+a"]],
  undo: [() => inTurn(commands.undo), ["z", "Ctrl+z"]],
  review: [(card) => onCard(commands.review, card), ["r"]],
  unreview: [(card) => onCard(commands.unreview, card), ["Shift+r"]],
  retry: [() => inTurn(retry), ["Shift+Enter"], () => held.length],
  drop: [() => inTurn(drop), ["Shift+Backspace"], () => held.length],
};
for (const [action, keys, applies] of Object.values(COMMANDS)) for (const key of keys) onKey(key, once(action), applies);
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-command]");
  if (button) COMMANDS[button.dataset.command][0](button.closest(".post"));
});

for (const button of labels) {
  const { label, name, shortcut } = button.dataset;
  const setLabel = onWords(() => commands.setLabel(label, name));
  onKey(shortcut, once(setLabel), hasWords);
  button.addEventListener("click", () => {
    leaveField();
    setLabel();
  });
}

for (const [way, sideways, upOrDown, span, start] of [
  [1, "ArrowRight", "ArrowDown", ".", ">"],
  [-1, "ArrowLeft", "ArrowUp", ",", "<"],
]) {
  const moveOn = (key, to, applies) => onKey(key, () => act(async () => goTo(await to())), applies);
  moveOn(sideways, () => byWord(way, cardInSight()));
  moveOn(span, () => bySpan(way, cardInSight()));
  moveOn(upOrDown, () => cursor && byLine(way), hasWords);
  moveOn(`Shift+${sideways}`, () => cursor && byEdge("end", way), hasWords);
  moveOn(start, () => cursor && byEdge("start", way), hasWords);
}
onKey("Shift+w", () => inTurn(() => wholeWords.click()));
onKey("Escape", () => act(() => choose(null)), () => hasWords() && !document.querySelector(":popover-open"));

// A field takes the focus at once, or the letters meant for it would be read as keys.
function enterField(field) {
  if (waiting) field.value = "";
  act(() => {});
  byId("tools").hidden = false;
  field.focus();
  field.select();
}

function leaveField() {
  findLabel.value = "";
  for (const button of labels) button.hidden = false;
  document.activeElement.blur();
  inTurn(() => document.activeElement === document.body && cursor?.text.focus({ preventScroll: true }));
}
onKey("v", () => enterField(value), hasWords);
onKey(" ", () => enterField(findLabel), (event) => hasWords() && isNotOnAControl(event));

findLabel.addEventListener("input", () => {
  const typed = findLabel.value.toLowerCase();
  for (const button of labels) button.hidden = !` ${button.dataset.name.toLowerCase()}`.includes(` ${typed}`);
});
editor.addEventListener("keydown", (event) => {
  if (!isTyping() || !["Enter", "Escape"].includes(event.key)) return;
  const [typed, found] = [value.value.trim(), labels.find((button) => !button.hidden)];
  event.preventDefault();
  event.stopPropagation();
  leaveField();
  if (event.key === "Escape") return;
  if (event.target === value) inTurn(() => cursor && commands.setValue(typed));
  else found?.click();
});

// The toolbar's buttons leave the focus and the selection in the post.
editor.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
wholeWords.addEventListener("change", () => document.activeElement === wholeWords && cursor && leaveField());

const isOfTheEditor = (element) => element.closest("#editor, #likes, #keys, [data-command]");
addEventListener("mouseup", ({ target, button }) => {
  if (button || !(target instanceof Element) || isOfTheEditor(target)) return;
  const mark = target.closest(`${TEXTS} mark`);
  const place = selectedPlace() ?? (mark && spanOf(mark));
  inTurn(() => choose(place));
});
addEventListener("focusin", ({ target }) => {
  // `n` puts the focus on the next piece of evidence.
  const hit = target.matches(`${TEXTS} mark`) && spanOf(target);
  if (hit) inTurn(() => choose(hit));
  else if (!target.closest(TEXTS) && !isOfTheEditor(target)) inTurn(() => choose(null));
});
draw();
