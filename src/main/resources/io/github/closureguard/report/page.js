// Builds the page from the embedded data. Text only ever enters the document as text nodes.
// A list is shown a page at a time, and an entry's content is made when it is opened.

const PAGE_SIZE = 100;
const STANDINGS = ["error", "warning", "note", "allowed", "baseline"];
const LEGEND = [["FAILING", "path of a finding"], ["SHIPPED", "read on the worker"], ["UNREAD", "shipped but unread"],
  ["SKIPPED", "left behind, or nulled by the cleaner (struck out)"]];

const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const filters = byId("filters").elements;
let matching = [];

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function prose(text) {
  return text.split(/`([^`]+)`/).map((piece, i) => i % 2 ? element("code", "", piece) : piece);
}

function section(title, ...content) {
  return element("section", "", element("h2", "", title), ...content);
}

function excerpt(at, title) {
  if (!at.source.length) return [];
  const indent = Math.min(...at.source.filter(text => text.trim()).map(text => text.search(/\S/)));
  const lines = at.source.map((text, i) => {
    const line = element("div", at.firstLine + i === at.line ? "here" : "", text.slice(indent));
    line.dataset.line = at.firstLine + i;
    return line;
  });
  return [section(title, element("pre", "source", ...lines))];
}

function facts(pairs) {
  return element("dl", "facts", ...pairs.flatMap(([label, text]) =>
    [element("dt", "", data.texts[label]), element("dd", "", ...prose(data.texts[text]))]));
}

function picture(shipment) {
  const frame = element("div", "picture");
  drawGraph(frame, shipment.tree, data.texts);
  const legend = element("p", "legend", ...LEGEND.map(([flags, words]) => element("span", "", lineSample(flags), words)));
  return element("div", "wide", section(`What ${shipment.sink} ships`, frame, legend));
}

// Two columns, or one if there is no source to show.
function beside(excerpts, content) {
  return excerpts.length ? [element("div", "", ...excerpts), content] : [element("div", "wide", content)];
}

function findingBody(finding) {
  const { at, onWorker } = finding;
  const hops = finding.path.map(({ hop, reason }) =>
    element("li", "", element("code", "", hop), element("span", "", ...prose(reason))));
  const cause = section(finding.subject, element("ol", "path", ...hops));
  if (onWorker) cause.append(element("p", "", "On the worker at ", element("code", "", onWorker.position)));
  if (finding.fix) cause.append(element("p", "fix", element("b", "", "Fix: "), ...prose(finding.fix)));
  cause.append(element("p", "help", data.rules[finding.rule]));
  const farAway = onWorker && (onWorker.file !== at.file || onWorker.line !== at.line);
  const sources = [...excerpt(at, at.file), ...(farAway ? excerpt(onWorker, `On the worker: ${onWorker.file}`) : [])];
  const shipment = data.closures[finding.closure]?.shipments[finding.shipment];
  return [...beside(sources, cause), ...(shipment ? [picture(shipment)] : [])];
}

function closureBody(closure) {
  const findings = closure.findings.map(finding => element("p", "wide", element("b", "", `${finding.standing}: `),
    ...prose(finding.message), " ", element("code", "", finding.rule)));
  return [
    ...beside(excerpt(closure.at, closure.at.file), section(closure.shape, facts(closure.facts))),
    ...findings,
    ...closure.shipments.flatMap(shipment => [
      element("div", "wide", facts([...shipment.route, ...shipment.cleaning, ...shipment.advice])),
      picture(shipment)]),
  ];
}

function entry(item) {
  const details = element("details", "entry", element("summary", "",
    element("span", `badge ${item.standing}`, item.standing),
    element("span", "headline", element("code", "position", item.at.position), ...prose(item.headline)),
    element("code", "tag", item.tag)));
  details.ontoggle = () => fill(details, item);
  return details;
}

function fill(details, item) {
  if (details.children.length === 1) details.append(element("div", "body", ...item.body(item)));
}

function showMore() {
  const list = byId("list");
  const shown = list.children.length;
  list.append(...matching.slice(shown, shown + PAGE_SIZE).map(entry));
  byId("more").hidden = list.children.length >= matching.length;
}

function applyFilters() {
  const all = data[filters.view.value];
  const words = filters.text.value.toLowerCase().split(/\s+/);
  const [rule, standing] = [filters.rule.value, filters.standing.value];
  const chosen = finding => (!rule || finding.rule === rule) && (!standing || finding.standing === standing);
  matching = all.filter(item =>
    (!(rule || standing) || item.findings.some(chosen)) && words.every(word => item.searched.includes(word)));
  byId("matches").textContent = `${matching.length} of ${all.length}`;
  const list = byId("list");
  list.replaceChildren();
  showMore();
  if (matching.length) {
    list.firstChild.open = true;
    fill(list.firstChild, matching[0]);
  } else {
    const nothing = all === data.findings ? "No findings." : data.whyNoClosures;
    list.append(element("p", "empty", all.length ? "Nothing matches the filters." : nothing));
  }
}

// Gives findings and closures the same few properties, so that one list shows both.
function prepareItems() {
  const gravity = item => STANDINGS.indexOf(item.standing);
  data.findings.sort((one, other) => gravity(one) - gravity(other));
  data.closures.forEach(closure => closure.findings = []);
  for (const finding of data.findings) {
    data.closures[finding.closure]?.findings.push(finding);
    Object.assign(finding, { headline: finding.message, tag: finding.rule, findings: [finding], body: findingBody });
    index(finding, finding.subject, finding.sink, ...finding.path.map(step => step.hop));
  }
  for (const closure of data.closures) {
    const sinks = [...new Set(closure.shipments.map(shipment => shipment.sink))];
    const standing = closure.findings[0]?.standing ?? (sinks.length ? "clean" : "local");
    const tag = sinks.slice(0, 2).join(", ") + (sinks.length > 2 ? ", \u2026" : "");
    Object.assign(closure, { headline: closure.subject, tag, standing, body: closureBody });
    index(closure, ...sinks, ...closure.facts.map(([, text]) => data.texts[text]));
  }
}

function index(item, ...more) {
  item.searched = [item.at.file, item.at.position, item.headline, item.tag, ...more].join(" ").toLowerCase();
}

function showSummary() {
  const count = (property, value) => data.findings.filter(finding => finding[property] === value).length;
  const tile = (label, number, style) => element("div", number ? style : "",
    element("dt", "", label), element("dd", "", number.toLocaleString("en")));
  byId("outcome").textContent = data.failure || "The closure check passed";
  byId("outcome").classList.toggle("failed", Boolean(data.failure));
  byId("tiles").append(
    tile("errors", count("standing", "error"), "error"), tile("warnings", count("standing", "warning"), "warning"),
    tile("allowed", count("standing", "allowed")), tile("shipped", data.shipped),
    tile("closures", data.found), tile("classes", data.classes));
  const remarks = byId("remarks");
  remarks.hidden = !data.remarks.length;
  remarks.firstChild.textContent = `Not analysed, or out of date (${data.remarks.length})`;
  data.remarks.forEach(remark => remarks.lastChild.append(element("li", "", remark)));
  for (const [property, values] of [["rule", Object.keys(data.rules)], ["standing", STANDINGS]]) {
    for (const value of values.filter(value => count(property, value))) {
      filters[property].append(new Option(`${value} (${count(property, value)})`, value));
    }
  }
  document.querySelector("footer").textContent = `${data.product}: ${data.counts}`;
}

prepareItems();
showSummary();
if (!data.findings.length && data.closures.length) filters.view.value = "closures";
byId("filters").oninput = applyFilters;
byId("filters").onsubmit = event => event.preventDefault();
byId("more").onclick = showMore;
applyFilters();
