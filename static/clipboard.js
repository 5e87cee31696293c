let timer;

export async function copy(text, confirmation) {
  const toast = document.getElementById("toast");
  try {
    await navigator.clipboard.writeText(text);
    toast.textContent = confirmation;
  } catch {
    toast.textContent = "The browser did not allow copying.";
  }
  clearTimeout(timer);
  timer = setTimeout(() => (toast.textContent = ""), 1800);
}
