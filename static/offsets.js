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
  range.setStart(...positionOf(body, start));
  range.setEnd(...positionOf(body, end));
  return range;
}

function positionOf(body, offset) {
  const texts = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const characters = [...texts.currentNode.data];
    if (offset <= characters.length) return [texts.currentNode, characters.slice(0, offset).join("").length];
    offset -= characters.length;
  }
  return [body, body.childNodes.length];
}
