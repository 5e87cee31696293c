// Sends edits to the server and shows its answers. An edit that could not be saved is kept, as are all made after it.
//
// An edit is {card, path, fields, name}, where `name` tells it to the person. It may have `saved` and `refused` to call.
import { isSame, spansIn } from "./cursor.js";

const outcome = document.getElementById("outcome");
const history = document.getElementById("history");
const UNREACHABLE = "Hostscope is not answering.";
const SIGNED_OUT = "You are signed out. Sign in again in another tab.";
// The ids of the edits that this page has saved and not undone.
export const undoable = [];
export const held = [];
let sending = false;

addEventListener("beforeunload", (event) => (sending || held.length) && event.preventDefault());

export function tell(message, isProblem = false) {
  outcome.textContent = outcome.title = message;
  outcome.className = isProblem ? "problem" : "told";
}

/** Never throws: without an answer the status is 0. */
export async function ask(card, path, fields) {
  const { revision, seen } = card.dataset;
  const shown = [...document.querySelectorAll(".post")].map((one) => Number(one.dataset.post));
  try {
    const reply = await fetch(card.dataset.url + path, {
      method: "POST",
      redirect: "manual",
      headers: { "Content-Type": "application/json", "X-CSRFToken": document.cookie.match(/hostscope_csrf=(\w+)/)?.[1] },
      body: JSON.stringify({ ...fields, revision: Number(revision), seen, shown, history: Boolean(history) }),
    });
    if (reply.type === "opaqueredirect" || reply.status === 403) return { status: 0, message: SIGNED_OUT };
    if (reply.headers.get("Content-Type") === "application/json") return { ...(await reply.json()), status: reply.status };
    return { status: 0, message: `Hostscope answered with error ${reply.status}.` };
  } catch {
    return { status: 0, message: UNREACHABLE };
  }
}

export async function save(edit) {
  if (held.length) return hold(edit);
  sending = true;
  const answer = await ask(edit.card, edit.path, edit.fields);
  sending = false;
  answer.cards?.forEach(renew);
  if (answer.history !== undefined) history.innerHTML = answer.history;
  if (answer.status === 200) {
    if (edit.path !== "undo/") undoable.push(answer.edit);
    tell(answer.message);
    edit.saved?.(answer);
  } else if (answer.status === 400) {
    tell(answer.message, true);
    edit.refused?.();
  } else {
    const isConflict = answer.status === 409;
    document.getElementById("held-why").textContent = answer.message + (isConflict ? " It is shown as it is now." : "");
    document.getElementById("held-retry").textContent = isConflict ? "Apply mine" : "Try again";
    hold(edit);
  }
}

function hold(edit) {
  held.push(edit);
  document.getElementById("held-what").textContent = `Not saved yet: ${held.map(({ name }) => name).join("; ")}.`;
  tell("Not saved", true);
}

export async function retry() {
  for (const edit of held.splice(0)) await save(edit);
}

export function drop() {
  held.length = 0;
  tell("Dropped what was not saved");
}

/** The card and its texts stay the elements they were, and so keep the focus. */
function renew(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const fresh = template.content.firstElementChild;
  const card = document.getElementById(fresh.id);
  const hits = spansIn(card).filter(({ mark }) => mark.matches(".hit"));
  const hadFocus = card.contains(document.activeElement);
  Object.assign(card.dataset, fresh.dataset);
  for (const part of card.querySelectorAll("[data-part]")) {
    part.replaceChildren(...(fresh.querySelector(`[data-part=${part.dataset.part}]`) ?? part).childNodes);
  }
  for (const span of spansIn(card)) span.mark.classList.toggle("hit", hits.some((hit) => isSame(hit, span)));
  if (hadFocus && !card.contains(document.activeElement)) card.querySelector(".body").focus({ preventScroll: true });
  card.dispatchEvent(new Event("renewed", { bubbles: true }));
}
