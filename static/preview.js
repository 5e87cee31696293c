// Shows the effect of a choice as soon as it is made.
const form = document.getElementById("choices");

form.addEventListener("change", ({ target }) => {
  // Typing ends when the pointer goes to a button, whose click must not be overtaken.
  if (!target.matches("select")) return;
  sessionStorage.chosenLast = target.name;
  form.requestSubmit(document.getElementById("update"));
});
form.addEventListener("submit", () => document.getElementById("reading").setAttribute("aria-busy", "true"));

form.elements[sessionStorage.chosenLast]?.focus();
delete sessionStorage.chosenLast;
