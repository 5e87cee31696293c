// What a US keyboard has on the keys that a Russian one gives to letters, without and with Shift.
const SIGNS = { Comma: ",<", Period: ".>", BracketLeft: "[{", BracketRight: "]}", Slash: "/?" };

/** A name such as "a", "Shift+a", "?" or "Ctrl+z". A key that types no Latin letter is named by its place. */
function nameOf({ key, code, shiftKey, ctrlKey, metaKey }) {
  const control = ctrlKey || metaKey ? "Ctrl+" : "";
  const foreign = /^(?![a-z])\p{L}$/iu.test(key) || (code === "Slash" && ".,".includes(key));
  if (foreign && code in SIGNS) return control + SIGNS[code][Number(shiftKey)];
  // Shift and a digit types a different sign on each layout. On some it types the digit, or one of the page's keys.
  const byPlace = foreign || (shiftKey && code.startsWith("Digit") && !/[\d?/]/.test(key));
  const name = byPlace ? code.replace(/^(Key|Digit)/, "") : key;
  if (name.length > 1) return control + (shiftKey ? "Shift+" : "") + name;
  return control + (shiftKey && (byPlace || /[a-z]/i.test(name)) ? "Shift+" : "") + name.toLowerCase();
}

/** Calls `action` when `key` is pressed outside a form field or dialog, if it `applies` just then. */
export function onKey(key, action, applies = () => true, listener = document) {
  listener.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input:not([type=checkbox]), select, textarea, dialog[open]");
    if (typing || event.altKey || nameOf(event) !== key || !applies(event)) return;
    event.preventDefault();
    action(event);
  });
}

/** The same for a key that nothing else took: with words chosen, "g" labels them and must not leave the page. */
export function onSpareKey(key, action) {
  onKey(key, action, (event) => !event.defaultPrevented, window);
}
