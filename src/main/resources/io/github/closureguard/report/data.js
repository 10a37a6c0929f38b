// Reads what HtmlData wrote, and gives findings and closures the same few properties, so that one list shows both.

const SEVERITIES = ["error", "warning", "note", "allowed", "baseline"];

const { product, rules, modules, texts } = JSON.parse(byId("data").textContent);
const severalModules = modules.length > 1;
const items = {
  findings: modules.flatMap(module => module.findings),
  closures: modules.flatMap(module => module.closures),
};

const gravity = item => [...SEVERITIES, "clean", "local"].indexOf(item.standing);

// Each file by its name, and as many of its folders as tell it from the other files of that name.
function shortNames(paths) {
  const tail = (path, length) => path.split("/").slice(-length).join("/");
  const names = new Map();
  for (const namesakes of Map.groupBy(new Set(paths), path => tail(path, 1)).values()) {
    for (const path of namesakes) {
      let length = 1;
      while (namesakes.some(other => other !== path && tail(other, length) === tail(path, length))) length++;
      names.set(path, tail(path, length));
    }
  }
  return names;
}

function prepareFinding(finding, module) {
  Object.assign(finding, {
    view: "findings", module, headline: finding.message, tag: finding.rule, findings: [finding],
    keywords: [finding.subject, finding.sink, ...finding.path.map(step => step.hop)],
  });
}

function prepareClosure(closure, module) {
  const sinks = [...new Set(closure.shipments.map(shipment => shipment.sink))];
  const findings = closure.findings.map(i => module.findings[i]).sort((one, other) => gravity(one) - gravity(other));
  findings.forEach(finding => finding.closure ??= closure);
  Object.assign(closure, {
    view: "closures", module, headline: closure.subject, findings,
    tag: sinks.slice(0, 2).join(", ") + (sinks.length > 2 ? ", \u2026" : ""),
    standing: findings[0]?.standing ?? (sinks.length ? "clean" : "local"),
    keywords: [...sinks, ...closure.facts.map(([, text]) => texts[text])],
  });
}

function prepareItems() {
  for (const module of modules) {
    module.name ||= severalModules ? "(unnamed)" : "";
    module.findings.forEach(finding => prepareFinding(finding, module));
    module.closures.forEach(closure => prepareClosure(closure, module));
  }
  const all = [...items.findings, ...items.closures];
  const fileNames = shortNames(all.map(item => item.file));
  for (const item of all) {
    const line = item.line ? `:${item.line}` : "";
    item.position = fileNames.get(item.file) + line;
    item.searched = [item.module.name, item.file + line, item.className, item.headline, item.tag, ...item.keywords]
      .join(" ").toLowerCase();
  }
  // An id holds no place in a list, so a link stays good in a later report, as long as the line does not move.
  const idOf = item => [severalModules && item.module.name, item.file, item.line, item.rule].filter(Boolean).join(":");
  for (const [id, twins] of Map.groupBy(all, idOf)) {
    twins.forEach((item, i) => item.id = i ? `${id}:${i + 1}` : id);
  }
}
