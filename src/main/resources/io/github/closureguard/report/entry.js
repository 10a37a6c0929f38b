// One finding or closure: its row in the list, and what opens below that.

function linkTo(item, ...children) {
  return link({ view: item.view, at: item.id }, "", ...children);
}

function sizeText({ bytes, growth }) {
  return [bytes ? `\u2265 ${bytesText(bytes)}` : "", growth].filter(Boolean).join(", ");
}

function factList(pairs) {
  return element("dl", "facts", ...pairs.flatMap(([label, text]) =>
    [element("dt", "", texts[label]), element("dd", "", ...prose(texts[text]))]));
}

// Two columns, or one if there is no source to show.
function besideSource(item, content) {
  if (item.excerpts.length) return [element("div", "excerpts", ...excerpts(item)), content];
  const why = item.line ? `line ${item.line} of ${item.file} was not found under the source roots` : `${item.file} has no line for it`;
  return [element("div", "wide", content, element("p", "help", `No source is shown: ${why}.`))];
}

function findingBody(finding) {
  const hops = finding.path.map(({ hop, reason }) =>
    element("li", "", element("code", "", hop), " ", element("span", "", ...prose(reason))));
  const cause = section(finding.subject, element("ol", "path", ...hops));
  if (finding.onWorker) cause.append(element("p", "", "On the worker at ", element("code", "", finding.onWorker)));
  if (finding.fix) cause.append(element("p", "fix", element("b", "", "Fix: "), ...prose(finding.fix)));
  if (finding.refusal) cause.append(element("p", "help refusal", ...prose(`\`fix\` leaves this alone: ${finding.refusal}`)));
  cause.append(element("p", "help", rules[finding.rule].fault));
  return [
    ...besideSource(finding, cause),
    ...diffs(finding.diff ?? []),
    ...(finding.tree ? [picture("What it holds", finding.tree)] : []),
    element("p", "wide links", linkTo(finding, "Link to this finding"),
      ...(finding.closure ? [linkTo(finding.closure, "Explain the closure")] : [])),
  ];
}

function closureBody(closure) {
  return [
    ...besideSource(closure, section(closure.shape, factList(closure.facts))),
    ...closure.findings.map(finding => element("p", "wide", element("b", "", `${finding.standing}: `),
      ...prose(finding.message), " ", linkTo(finding, element("code", "", finding.rule)))),
    ...closure.shipments.flatMap(shipment =>
      [element("div", "wide", factList(shipment.facts)), picture(`What ${shipment.sink} ships`, shipment.tree)]),
    element("p", "wide links", linkTo(closure, "Link to this closure")),
  ];
}

// The body is made when the entry is first opened.
function entry(item) {
  const place = [element("code", "position", item.position)];
  if (severalModules) place.push(element("span", "module", item.module.name));
  const details = element("details", "entry", element("summary", "",
    element("span", `badge ${item.standing}`, item.standing),
    element("span", "place", ...place),
    element("span", "tag", element("span", "size", sizeText(item)), element("code", "", item.tag)),
    element("span", "headline", ...prose(item.headline))));
  const fill = () => {
    const body = item.view === "findings" ? findingBody : closureBody;
    if (details.children.length === 1) details.append(element("div", "body", ...body(item)));
  };
  details.ontoggle = fill;
  return {
    item,
    details,
    open() {
      details.open = true;
      fill();
    },
  };
}
