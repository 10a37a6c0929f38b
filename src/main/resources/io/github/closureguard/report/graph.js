// Draws a capture graph as SVG, with the controls that fold and fit it.

const LEGEND = [["FAILING", "path of a finding"], ["SHIPPED", "read on the worker"], ["UNREAD", "shipped but unread"],
  ["SKIPPED", "left behind, or nulled by the cleaner (struck out)"]];

// Siblings share the way down from their parent. Only the last stretch tells what becomes of a reference.
function wires({ parent, left, top }) {
  const trunk = left - GAP.x + 8, end = top + FIRST_LINE_MIDDLE;
  const start = `M${parent.left + parent.width},${parent.top + FIRST_LINE_MIDDLE}`;
  if (top === parent.top) return { own: `${start}H${left}`, shared: "" };
  return { own: `M${trunk},${end}H${left}`, shared: `M${trunk},${parent.top + FIRST_LINE_MIDDLE}V${end}` };
}

function drawBox(box, toggle) {
  const { branch, lines, left, top, width, height } = box;
  const group = svgElement("g", { class: branch.flags });
  if (box.parent) {
    const { own, shared } = wires(box);
    group.append(svgElement("path", { d: branch.flags.includes("FAILING") ? own + shared : own }));
  }
  const face = svgElement("g", {}, svgElement("rect", { x: left, y: top, width, height, rx: branch.marks ? 5 : 12 }),
    ...lines.map(({ kind, text }, i) => {
      const line = svgElement("text", { class: kind, x: left + PADDING.x, y: top + FIRST_LINE_MIDDLE + i * LINE_HEIGHT }, text);
      line.style.font = FONTS[kind];
      return line;
    }));
  if (branch.tooltip) face.append(svgElement("title", {}, branch.tooltip));
  if (branch.folds) {
    Object.assign(face, { role: "button", tabIndex: 0, ariaExpanded: String(branch.folds.unfolded) });
    face.ariaLabel = `${branch.field} of ${branch.folds.field}`;
    face.onclick = () => toggle(branch.folds);
    face.onkeydown = event => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      toggle(branch.folds);
    };
  }
  group.append(face);
  return group;
}

function drawTree(frame, root, toggle) {
  const { boxes, width, height } = layOut(root);
  const trunks = boxes.slice(1).map(box => wires(box).shared).join("");
  const groups = boxes.map(box => drawBox(box, toggle));
  const svg = svgElement("svg", { viewBox: `0 0 ${width} ${height}` }, svgElement("path", { d: trunks }), ...groups);
  svg.style.setProperty("--width", `${width}px`);
  svg.style.setProperty("--ratio", width / height);
  frame.replaceChildren(svg);
  return new Map(boxes.map((box, i) => [box.branch.folds, groups[i].lastChild]));
}

function picture(title, packedTree) {
  const root = unpackBranch(packedTree);
  const foldable = foldableBranches(root);
  const frame = Object.assign(element("div", "picture"), { role: "group", ariaLabel: title, tabIndex: 0 });
  const toggle = branch => {
    branch.unfolded = !branch.unfolded;
    drawTree(frame, root, toggle).get(branch).focus();
  };
  const unfoldAll = unfolded => {
    foldable.forEach(branch => branch.unfolded = unfolded);
    drawTree(frame, root, toggle);
  };
  const fit = button("Fit", () => fit.ariaPressed = String(frame.classList.toggle("fitted")));
  fit.ariaPressed = "false";
  const folding = [button("Unfold all", () => unfoldAll(true)), button("Fold all", () => unfoldAll(false))];
  drawTree(frame, root, toggle);
  return element("section", "wide",
    element("div", "tools", element("h2", "", title), ...(foldable.length ? folding : []), fit),
    frame,
    element("p", "legend", ...LEGEND.map(([flags, words]) => element("span", "", lineSample(flags), words))));
}

function lineSample(flags) {
  return svgElement("svg", { width: 30, height: 8, "aria-hidden": true },
    svgElement("g", { class: flags }, svgElement("path", { d: "M1,4H29" })));
}
