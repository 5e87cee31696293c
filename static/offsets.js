// The one place where the browser's UTF-16 positions and the stored code-point offsets meet.

/** The offsets of the selected words within a post's body, or null when the selection is not inside it. */
export function offsetsOf(range, body) {
  if (range.collapsed || !body.contains(range.commonAncestorContainer)) return null;
  const before = new Range();
  before.setStart(body, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = [...before.toString()].length;
  return [start, start + [...range.toString()].length];
}

/** The range of the words between two offsets. */
export function rangeOf(body, start, end) {
  const range = new Range();
  range.setStart(...positionOf(body, start, true));
  range.setEnd(...positionOf(body, end));
  return range;
}

export const wordsAt = (body, start, end) => [...body.textContent].slice(start, end).join("");

/** The offsets of each letter as a reader sees it, so that a joined emoji is one. Spaces are left out. */
export function lettersOf(body) {
  const letters = [];
  let start = 0;
  for (const { segment } of new Intl.Segmenter().segment(body.textContent)) {
    const end = start + [...segment].length;
    if (segment.trim()) letters.push([start, end]);
    start = end;
  }
  return letters;
}

/** A start between two nodes belongs to the later one, which may lie on the next line. */
function positionOf(body, offset, isStart = false) {
  const texts = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const characters = [...texts.currentNode.data];
    if (offset + Number(isStart) <= characters.length) return [texts.currentNode, characters.slice(0, offset).join("").length];
    offset -= characters.length;
  }
  return [body, body.childNodes.length];
}
