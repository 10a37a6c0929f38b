// The controls above the list, and the choice and order of items that they stand for.

const byBytes = (one, other) => (other.bytes ?? 0) - (one.bytes ?? 0);
const growthRank = item => ["open-ended", "bulky"].indexOf(item.growth);
const ORDERS = new Map([
  ["", { label: "Worst first", compare: (one, other) => gravity(one) - gravity(other) }],
  ["file", { label: "By file", compare: () => 0 }],
  ["bytes", { label: "Most bytes first", compare: byBytes }],
  ["growth", { label: "Bulky first", compare: (one, other) => growthRank(other) - growthRank(one) || byBytes(one, other) }],
]);

const controls = byId("filters").elements;
const MENUS = ["module", "rule", "severity", "order"];

function fillMenus() {
  const offer = (name, all, values, valueOf) => {
    const counts = Map.groupBy(items.findings, valueOf);
    controls[name].append(new Option(all, ""), ...values
      .filter(value => counts.has(value) || name === "module")
      .map(value => new Option(`${value} (${counts.get(value)?.length ?? 0})`, value)));
    controls[name].hidden = controls[name].length === 1;
  };
  const moduleNames = severalModules ? [...new Set(modules.map(module => module.name))] : [];
  offer("module", "All modules", moduleNames, finding => finding.module.name);
  offer("rule", "All rules", Object.keys(rules), finding => finding.rule);
  offer("severity", "All severities", SEVERITIES, finding => finding.standing);
  ORDERS.forEach(({ label }, value) => controls.order.append(new Option(label, value)));
}

// A link from another report may name a rule or a module that this one lacks. The menu then shows it too.
function showFilters(state) {
  for (const name of MENUS) {
    const menu = controls[name];
    const value = name === "order" && !ORDERS.has(state.order) ? "" : state[name] ?? "";
    if (![...menu.options].some(option => option.value === value)) menu.append(new Option(`${value} (0)`, value));
    menu.value = value;
    menu.hidden &&= !value;
  }
  // Setting the same text would move the caret.
  if (controls.text.value !== (state.text ?? "")) controls.text.value = state.text ?? "";
  Object.assign(byId("class"), {
    hidden: !state.class,
    textContent: `${state.class} \u2715`,
    ariaLabel: `Remove the filter on ${state.class}`,
  });
}

function chosenItems(state) {
  const words = (state.text ?? "").toLowerCase().split(/\s+/);
  const allows = (name, value) => !state[name] || state[name] === value;
  const hasFinding = item => item.findings.some(finding => allows("rule", finding.rule) && allows("severity", finding.standing));
  return items[state.view]
    .filter(item => allows("module", item.module.name) && allows("class", item.className)
      && (!(state.rule || state.severity) || hasFinding(item))
      && words.every(word => item.searched.includes(word)))
    .sort((ORDERS.get(state.order) ?? ORDERS.get("")).compare);
}

// change(filters, refines): all the letters of one search make one step for Back.
function watchFilters(change) {
  byId("filters").onsubmit = event => event.preventDefault();
  byId("filters").oninput = ({ target: { name, value } }) =>
    change({ [name]: value }, name === "text" && Boolean(value && readAddress().text));
  byId("class").onclick = () => {
    controls.text.focus();
    change({ class: "" }, false);
  };
}
