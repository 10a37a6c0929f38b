// The first view: totals, and the modules, rules and classes with the most findings and the most bytes.

const ROWS_AT_FIRST = 6;
const SEVERITY_NOUNS = {
  error: ["error"], warning: ["warning"], note: ["note"],
  allowed: ["allowed", "allowed"], baseline: ["in the baseline", "in the baseline"],
};

// Each is named after its filter, so a row leads to the very items that it counts.
const GROUPINGS = [
  { filter: "module", title: "Modules", keys: item => [item.module.name] },
  { filter: "rule", title: "Rules", keys: item => new Set(item.findings.map(finding => finding.rule)) },
  { filter: "class", title: "Classes", keys: item => [item.className] },
];

const having = (list, property, value) => list.filter(item => item[property] === value).length;

function findingsMeasure(findings) {
  const parts = SEVERITIES.map(severity => [severity, having(findings, "standing", severity)]).filter(([, n]) => n);
  return {
    value: findings.length,
    tieBreak: having(findings, "standing", "error"),
    figure: findings.length.toLocaleString("en"),
    detail: parts.map(([severity, n]) => counted(n, ...SEVERITY_NOUNS[severity])).join(", "),
    parts,
  };
}

function bytesMeasure(closures) {
  const value = sum(closures, closure => closure.bytes);
  const growing = ["bulky", "open-ended"].map(growth => [having(closures, "growth", growth), growth]).filter(([n]) => n);
  return {
    value,
    tieBreak: closures.length,
    figure: bytesText(value),
    detail: [counted(closures.length, "closure"), ...growing.map(words => words.join(" "))].join(", "),
    parts: [["bytes", value]],
  };
}

function rowName(filter, key) {
  const [, folder = "", name = key] = (filter === "class" && /^((?:[^.A-Z]+\.)*)(.+)$/.exec(key)) || [];
  return [element("b", "", name), " ", element("span", "package", folder.slice(0, -1))];
}

function ranking(title, grouping, list, measure, target) {
  const groups = Map.groupBy(list.flatMap(item => [...grouping.keys(item)].map(key => ({ key, item }))), ({ key }) => key);
  const rows = [...groups].map(([key, members]) => ({ key, ...measure(members.map(({ item }) => item)) }))
    .sort((one, other) => other.value - one.value || other.tieBreak - one.tieBreak);
  const row = ({ key, figure, detail, parts }) => element("li", "", link({ ...target, [grouping.filter]: key }, "row",
    element("span", "name", ...rowName(grouping.filter, key)),
    element("b", "figure", figure),
    element("span", "bar", ...parts.map(([style, value]) => {
      const part = element("span", style);
      part.style.width = `${100 * value / rows[0].value}%`;
      return part;
    })),
    element("span", "detail", detail)));
  const card = element("section", "ranking", element("h2", "", title),
    rows.length ? element("ol", "", ...rows.slice(0, ROWS_AT_FIRST).map(row)) : element("p", "help", "None"));
  if (rows.length > ROWS_AT_FIRST) {
    card.append(element("details", "", element("summary", "", `${rows.length - ROWS_AT_FIRST} more`),
      element("ol", "", ...rows.slice(ROWS_AT_FIRST).map(row))));
  }
  return card;
}

function tiles(shipped) {
  const tile = (label, figure, style, target) =>
    link(target, `tile ${style}`, element("b", "", figure.toLocaleString("en")), element("span", "", label));
  const severities = SEVERITIES.map(severity => [severity, having(items.findings, "standing", severity)])
    .filter(([severity, n]) => n || severity === "error" || severity === "warning")
    .map(([severity, n]) => {
      const [singular, plural = `${singular}s`] = SEVERITY_NOUNS[severity];
      return tile(n === 1 ? singular : plural, n, n ? severity : "", { view: "findings", severity });
    });
  const found = counted(sum(modules, module => module.found), "closure");
  const bulky = having(shipped, "growth", "bulky");
  return element("div", "tiles", ...severities,
    tile(`shipped, of ${found}`, sum(modules, module => module.shipped), "", { view: "closures" }),
    tile("shipped, at least", bytesMeasure(shipped).figure, "", { view: "closures", order: "bytes" }),
    tile(bulky === 1 ? "bulky closure" : "bulky closures", bulky, "", { view: "closures", order: "growth" }));
}

function moduleOutcomes() {
  const failed = modules.filter(module => module.failure).length;
  return element("details", "outcomes",
    element("summary", "", `Each module's result: ${failed} failed, ${modules.length - failed} passed`),
    element("ul", "", ...modules.map(({ name, failure, counts }) => element("li", "",
      element("span", `badge ${failure ? "error" : "clean"}`, failure ? "failed" : "passed"),
      link({ view: "findings", module: name }, "", name),
      element("span", "detail", counts)))));
}

function fillOverview() {
  const shipped = items.closures.filter(closure => closure.shipments.length);
  const rankings = GROUPINGS.filter(({ filter }) => filter !== "module" || severalModules)
    .filter(({ filter }) => filter !== "rule" || items.findings.length)
    .flatMap(grouping => [
      ranking(`${grouping.title} with the most findings`, grouping, items.findings, findingsMeasure, { view: "findings" }),
      ranking(`${grouping.title} ${grouping.filter === "rule" ? "whose closures" : "that"} ship the most bytes`,
        grouping, shipped, bytesMeasure, { view: "closures", order: "bytes" }),
    ]);
  byId("overview").append(tiles(shipped), ...(severalModules ? [moduleOutcomes()] : []),
    element("div", "rankings", ...rankings),
    element("p", "help", "Bytes are lower bounds from the class files, and count one copy of each closure. "
      + "A closure that is open-ended or bulky may ship far more."));
}

function placeInOverview() {
  return { scroll: scrollY, unfolded: [...byId("overview").querySelectorAll("details")].map(details => details.open) };
}

function showOverview(place) {
  byId("overview").querySelectorAll("details").forEach((details, i) => details.open = Boolean(place?.unfolded?.[i]));
  scrollTo(0, place?.scroll ?? 0);
}
