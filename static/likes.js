// The preview of "Apply to all like this".
import { ask, save, tell } from "./saving.js";

const dialog = document.getElementById("likes");
const boxes = () => [...dialog.querySelectorAll("[name=places]")];
const ticked = () => boxes().filter((box) => box.checked);
const applyButton = () => dialog.querySelector("[value=apply]");

dialog.addEventListener("change", ({ target }) => {
  if (target.id === "all-likes") for (const box of boxes()) box.checked = target.checked;
  const count = ticked().length;
  applyButton().textContent = count === boxes().length ? `Apply to all ${count}` : `Apply to ${count} of ${boxes().length}`;
  applyButton().disabled = !count;
});

dialog.addEventListener("keydown", (event) => {
  const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const at = boxes().indexOf(document.activeElement);
  if (!way) return;
  event.preventDefault();
  boxes()[at < 0 ? 0 : at + way]?.focus();
});

/** `fields` are those of the edit that serves as the model. */
export async function applyToLikes(card, fields) {
  tell("Looking for others like this…");
  const { preview, message } = await ask(card, "likes/", fields);
  tell(message ?? "", !preview);
  if (!preview) return;
  dialog.innerHTML = preview;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue !== "apply") return;
  const places = ticked().map((box) => box.value);
  await save({ card, path: "likes/apply/", fields: { ...fields, places }, name: `apply to ${places.length} more` });
}
