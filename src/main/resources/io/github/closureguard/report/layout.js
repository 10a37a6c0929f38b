// Places the boxes of a tree: a column for each depth, and each box level with its first child.
// So the root stays in the corner, and unfolding moves only what lies below.

const PADDING = { x: 9, y: 5 }, GAP = { x: 26, y: 7 }, MARGIN = 10, LINE_HEIGHT = 15, WIDEST_TEXT = 240;
const FIRST_LINE_MIDDLE = PADDING.y + LINE_HEIGHT / 2;

const monospace = getComputedStyle(document.documentElement).getPropertyValue("--mono");
const FONTS = { field: `12px ${monospace}`, marks: `10.5px ${monospace}`, weight: `bold 10.5px ${monospace}` };
const ruler = document.createElement("canvas").getContext("2d");

// Between the marks, after the name, between words, inside a camel-case name, and at worst anywhere.
const BREAKS = [/(?<=\u00b7 )/, /(?<=: )/, /(?<= )/, /(?<=[a-z])(?=[A-Z])|(?<=[._])/, /(?:)/u];

function wrap(text, fits, [preferred, ...worse] = BREAKS) {
  if (fits(text) || !preferred) return [text];
  const lines = [];
  for (const piece of text.split(preferred)) {
    if (lines.length && fits(lines.at(-1) + piece)) lines.push(lines.pop() + piece);
    else lines.push(...wrap(piece, fits, worse));
  }
  return lines;
}

function labelLines(branch) {
  return Object.entries(FONTS).filter(([kind]) => branch[kind]).flatMap(([kind, font]) => {
    ruler.font = font;
    const widthOf = text => ruler.measureText(text.trimEnd()).width;
    return wrap(branch[kind], text => widthOf(text) <= WIDEST_TEXT).map(text => ({ kind, text, width: widthOf(text) }));
  });
}

// The boxes in reading order, and the size of the whole.
function layOut(root) {
  const boxes = [], columnWidths = [], columnEnds = [];
  const place = (branch, parent, depth, highest) => {
    const lines = labelLines(branch);
    const box = {
      branch, parent, depth, lines,
      width: Math.ceil(Math.max(0, ...lines.map(line => line.width))) + 2 * PADDING.x,
      height: lines.length * LINE_HEIGHT + 2 * PADDING.y,
    };
    boxes.push(box);
    const free = Math.max(highest, columnEnds[depth] ?? 0);
    const children = visibleChildren(branch).map(child => place(child, box, depth + 1, free));
    box.top = children[0]?.top ?? free;
    columnEnds[depth] = box.top + box.height + GAP.y;
    columnWidths[depth] = Math.max(columnWidths[depth] ?? 0, box.width);
    return box;
  };
  place(root, null, 0, MARGIN);
  const leftOf = depth => MARGIN + sum(columnWidths.slice(0, depth), width => width + GAP.x);
  boxes.forEach(box => box.left = leftOf(box.depth));
  return {
    boxes,
    width: leftOf(columnWidths.length) - GAP.x + MARGIN,
    height: Math.max(...columnEnds) - GAP.y + MARGIN,
  };
}
