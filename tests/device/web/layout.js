// For test_layout.py. The page gets a line that the test feeds, and a way to measure every piece of text on it.

window.WebSocket = class {
  static OPEN = 1;
  constructor() {
    window.line = this;
  }
  send() {}
  close() {}
};

window.hear = (text) => {
  window.names = JSON.parse(text).board.seats.map(({ name }) => name);
  line.onmessage({ data: text });
};

window.textFaults = ({ least, mayScroll }) => {
  const FINGER = 44;
  const faults = new Set();
  const root = document.querySelector(".dialog") ?? document.getElementById("app");
  const styles = new Map();
  const styleOf = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);

  function checkText(node) {
    const element = node.parentElement;
    const range = document.createRange();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    if (!box.width || element.closest(".unseen, .picture")) return;
    const size = parseFloat(styleOf(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    const what = `${element.localName}.${element.classList[0] ?? ""} in .${element.parentElement.classList[0] ?? ""}`;
    // A line's box is taller than its letters.
    let [left, right, top, bottom] = [box.left + 1, box.right - 1, box.top + 0.3 * size, box.bottom - 0.3 * size];
    const isBadge = styleOf(element).position === "absolute"; // It may stand out of its own cell.
    for (let frame = element; frame; frame = frame.parentElement) {
      const { overflowY, textOverflow, clipPath, opacity } = styleOf(frame);
      if (clipPath !== "none" || opacity === "0") return;
      if (overflowY === "visible" && !frame.matches("html, .seat, .chunky, .cell, .tread, .box, .stage")) continue;
      if (isBadge && frame === element.parentElement) continue;
      const edge = frame.getBoundingClientRect();
      const tooWide = left < edge.left || right > edge.right;
      const isName = textOverflow === "ellipsis" && window.names.some((name) => name.startsWith(node.data));
      if (tooWide && !(isName && edge.width >= 2.5 * size)) faults.add(`cut off at the side: ${what} “${node.data.slice(0, 16)}”`);
      const signed = frame.hasAttribute("data-more") && mayScroll && frame.matches(mayScroll);
      if ((top < edge.top || bottom > edge.bottom) && !signed) faults.add(`cut off: ${what}`);
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      if (top < edge.top || bottom > edge.bottom) break;
    }
    if (size < least - 0.05) faults.add(`${size.toFixed(1)} px: ${what}`);
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) if (texts.currentNode.data.trim()) checkText(texts.currentNode);
  for (const button of root.querySelectorAll("button.step, .junior-deal button")) {
    const { offsetWidth: width, offsetHeight: height } = button;
    if (width && Math.min(width, height) < FINGER) faults.add(`smaller than a finger: ${button.className}`);
  }
  return [...faults];
};
