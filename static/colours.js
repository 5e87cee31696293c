/** A colour of the theme, for what is drawn by script. Its variable holds light-dark(), which only a computed style resolves. */
export function colour(name) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
