// Draws a capture graph as SVG. d3-hierarchy places the rows; each column is as wide as its widest box.

const BOX_HEIGHT = 38, ROW_HEIGHT = 46, COLUMN_GAP = 40, MARGIN = 12, LONGEST_LABEL = 44;
const FIELD_CHARACTER = 7.3, MARKS_CHARACTER = 6.5;

function svgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

// The counterpart of HtmlData.branch.
function unpackBranch(packed, texts, isRoot) {
  const [name, type, qualifiedType, use, verdict, note, weight, sameAs, folded, flags] =
    packed.slice(0, 10).map(i => texts[i]);
  const sign = flags.includes("SHIPPED NOT_SERIALIZABLE") ? "\u2715 " : "";
  const state = sameAs ? `same as ${sameAs}` : sign + verdict;
  return {
    field: isRoot ? type : `${name}: ${type}`,
    marks: [isRoot ? "" : use, flags.includes("SHIPPED") ? state : "", weight].filter(Boolean).join(" \u00b7 "),
    tooltip: [`${name}: ${qualifiedType}`, verdict, note].filter(Boolean).join("\n"),
    folded,
    flags,
    children: packed.slice(10).map(child => unpackBranch(child, texts, false)),
  };
}

function visibleChildren(branch) {
  if (!branch.children) return null;
  const shown = branch.children.filter(child => branch.opened || child.flags.includes("AT_FIRST"));
  const hidden = branch.children.length - shown.length;
  if (hidden > 0) return [...shown, { field: `+ ${hidden} more`, flags: "FOLDED", opens: branch }];
  return branch.folded ? [...shown, { field: `${branch.folded}, not drawn`, flags: "FOLDED" }] : shown;
}

function shortened(text) {
  return text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}\u2026` : text;
}

function layOut(tree) {
  const root = d3.tree().nodeSize([ROW_HEIGHT, 1]).separation(() => 1)(d3.hierarchy(tree, visibleChildren));
  const nodes = root.descendants();
  const widths = [];
  for (const node of nodes) {
    const { field, marks = "" } = node.data;
    node.width = 20 + Math.max(shortened(field).length * FIELD_CHARACTER, marks.length * MARKS_CHARACTER);
    widths[node.depth] = Math.max(widths[node.depth] ?? 0, node.width);
  }
  const highest = Math.min(...nodes.map(node => node.x));
  for (const node of nodes) {
    node.left = widths.slice(0, node.depth).reduce((sum, width) => sum + width + COLUMN_GAP, MARGIN);
    node.middle = node.x - highest + MARGIN + BOX_HEIGHT / 2;
  }
  return nodes;
}

function drawBranch(node, redraw) {
  const { data, parent, left, middle, width } = node;
  const group = svgElement("g", { class: data.flags });
  if (parent) {
    const bend = left - COLUMN_GAP / 2;
    const start = `M${parent.left + parent.width},${parent.middle}H${left - COLUMN_GAP}`;
    group.append(svgElement("path", { d: `${start}C${bend},${parent.middle} ${bend},${middle} ${left},${middle}` }));
  }
  const height = data.marks ? BOX_HEIGHT : 24;
  group.append(
    svgElement("rect", { x: left, y: middle - height / 2, width, height, rx: data.marks ? 6 : 12 }),
    svgElement("text", { class: "field", x: left + 10, y: middle + (data.marks ? -3 : 4) }, shortened(data.field)));
  if (data.marks) {
    group.append(
      svgElement("text", { class: "marks", x: left + 10, y: middle + 12 }, data.marks),
      svgElement("title", {}, data.tooltip));
  }
  if (data.opens) {
    group.setAttribute("role", "button");
    group.setAttribute("tabindex", 0);
    group.onclick = () => { data.opens.opened = true; redraw(); };
    group.onkeydown = event => event.key === "Enter" && group.onclick();
  }
  return group;
}

function drawGraph(container, packed, texts) {
  const tree = unpackBranch(packed, texts, true);
  const onTop = node => Number(node.data.flags.includes("FAILING"));
  const redraw = () => {
    const nodes = layOut(tree).sort((one, other) => onTop(one) - onTop(other));
    const width = Math.max(...nodes.map(node => node.left + node.width)) + MARGIN;
    const height = Math.max(...nodes.map(node => node.middle)) + BOX_HEIGHT / 2 + MARGIN;
    container.replaceChildren(svgElement(
      "svg", { width, height, "aria-label": "Capture graph" }, ...nodes.map(node => drawBranch(node, redraw))));
  };
  redraw();
}

function lineSample(flags) {
  return svgElement("svg", { width: 30, height: 8 },
    svgElement("g", { class: flags }, svgElement("path", { d: "M1,4H29" })));
}
