// A click on a term or a spelling puts it into the forms.
const spellings = document.getElementById("spellings").elements;
const renaming = document.getElementById("renaming").elements;

document.querySelector(".lexicon tbody").addEventListener("click", (event) => {
  const spelling = event.target.closest("[data-spelling]")?.dataset.spelling;
  if (spelling === undefined) return;
  event.preventDefault();
  const row = event.target.closest("tr");
  const { attribute, term } = row.dataset;
  spellings.label.value = renaming.label.value = attribute;
  spellings.term.value = renaming.shipped.value = term;
  spellings.abuse.checked = Boolean(row.querySelector(".abuse"));
  if (spelling) spellings.spellings.value = spelling;
  const isRenaming = !spelling && renaming.label.closest("details").open;
  const field = isRenaming ? renaming.renamed : spelling ? spellings.term : spellings.spellings;
  field.closest("details").open = true;
  field.focus();
  if (spelling) field.select();
});

// The box is hidden for the other attributes, and must not be sent with them.
spellings.label.form.addEventListener("submit", () => (spellings.abuse.checked &&= spellings.label.value === "content"));
