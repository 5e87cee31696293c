// The review queue: each reason stands above its post, and a reviewed post gives way to the next.
const reasons = [...document.querySelectorAll(".why")];
for (const reason of reasons) document.getElementById(reason.dataset.post).before(reason);
const waiting = new Set(reasons.map((reason) => reason.dataset.post));

addEventListener("reviewed", ({ target }) => {
  const counter = document.getElementById("reviewed");
  if (waiting.delete(target.id)) counter.textContent = Number(counter.textContent) + 1;
  const next = document.getElementById([...waiting][0]);
  (next?.querySelector("a") ?? document.getElementById("refill")).focus({ preventScroll: Boolean(next) });
  next?.scrollIntoView({ block: "start" });
});
