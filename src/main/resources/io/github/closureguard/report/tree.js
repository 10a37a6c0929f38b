// A capture graph as a tree of labelled boxes, and which of them are unfolded.

// The counterpart of HtmlTree.branch.
function unpackBranch(packed, isRoot = true) {
  const [name, type, qualifiedType, use, verdict, note, weight, sameAs, undrawn, flags] =
    packed.slice(0, 10).map(i => texts[i]);
  const sign = flags.includes("SHIPPED NOT_SERIALIZABLE") ? "\u2715 " : "";
  const state = sameAs ? `same as ${sameAs}` : sign + verdict;
  const children = packed.slice(10).map(child => unpackBranch(child, false));
  return {
    field: isRoot ? type : `${name}: ${type}`,
    marks: [isRoot ? "" : use, flags.includes("SHIPPED") ? state : ""].filter(Boolean).join(" \u00b7 "),
    tooltip: [isRoot ? qualifiedType : `${name}: ${qualifiedType}`, verdict, note].filter(Boolean).join("\n"),
    weight,
    undrawn,
    flags,
    atFirst: children.filter(child => child.flags.includes("AT_FIRST")),
    foldable: children.filter(child => !child.flags.includes("AT_FIRST")),
    unfolded: false,
  };
}

// What is unfolded comes after its switch, so the switch stays in place, and Tab goes on into what it revealed.
function visibleChildren(branch) {
  const { atFirst = [], foldable = [], unfolded, undrawn } = branch;
  const children = [...atFirst];
  if (foldable.length) {
    const heaviest = !unfolded && foldable[0].weight;
    children.push({
      field: unfolded ? `\u2212 fold ${foldable.length}` : `+ ${foldable.length} more`,
      weight: heaviest ? `heaviest: ${heaviest}` : "",
      flags: "FOLDED",
      folds: branch,
    });
  }
  if (unfolded) children.push(...foldable);
  if (undrawn && (unfolded || !foldable.length)) children.push({ field: `${undrawn}, not drawn`, flags: "FOLDED" });
  return children;
}

function foldableBranches(branch) {
  const below = [...branch.atFirst, ...branch.foldable].flatMap(foldableBranches);
  return branch.foldable.length ? [branch, ...below] : below;
}
