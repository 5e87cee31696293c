// What every page does: keys, copy buttons, the theme, and the progress of running jobs.
import { copy } from "./clipboard.js";
import { onKey, onSpareKey } from "./keys.js";

function enter(field) {
  field?.focus();
  field?.select();
}

for (const control of document.querySelectorAll("[data-key]")) {
  onSpareKey(control.dataset.key, () => (control.matches("input") ? enter(control) : control.click()));
}
onSpareKey("/", () => enter(document.querySelector(".everywhere [type=search]")));

// Keys do nothing while a field has the focus. The browser would also empty a search box.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !event.target.matches(":is(input, select, textarea):not(dialog *)")) return;
  event.preventDefault();
  event.target.blur();
});

// In a narrow window the tabs scroll sideways.
const tab = document.querySelector(".bar [aria-current]");
if (tab) tab.closest("nav").scrollLeft = tab.offsetLeft - innerWidth / 2;

function moveBy(step) {
  const rows = [...document.querySelectorAll("tbody tr:has(a), .claims li:has(a), .post:not([hidden])")];
  const row = rows[rows.findIndex((one) => one.contains(document.activeElement)) + step];
  row?.querySelector("a").focus({ preventScroll: true });
  row?.scrollIntoView({ block: row.matches(".post") ? "start" : "nearest" });
}
onKey("j", () => moveBy(1));
onKey("k", () => moveBy(-1));

addEventListener("click", (event) => {
  const asked = event.target.dataset;
  if (asked.copy) copy(asked.copy, "Copied");
  if (asked.confirm && !confirm(asked.confirm)) event.preventDefault();
});

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.theme = isDark ? "light" : "dark";
  dispatchEvent(new Event("themechange"));
});

for (const form of document.querySelectorAll("form[data-busy]")) {
  form.addEventListener("submit", () => (form.querySelector("button").textContent = form.dataset.busy));
}

const jobs = [...document.querySelectorAll("[data-job]")];

async function followJobs() {
  const running = await fetch(jobs[0].dataset.progress).then((reply) => reply.json()).catch(() => null);
  for (const job of jobs) {
    const [bar, caption] = job.children;
    const state = running?.[job.dataset.job];
    if (!running) {
      caption.textContent = "Hostscope is not answering";
    } else if (state) {
      bar.value = state.percent;
      caption.textContent = `${state.caption}, ${state.percent}%`;
    } else if ([...document.querySelectorAll("input[type=file], textarea")].some((field) => field.value)) {
      caption.textContent = "Ended"; // reloading would lose the file just chosen, or the words just typed
    } else {
      return location.reload();
    }
  }
  setTimeout(followJobs, 600);
}
if (jobs.length) followJobs();
