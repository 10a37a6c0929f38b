// The frame of the page, and the choice of the view that the address asks for.

const VIEWS = { overview: "Overview", findings: "Findings", closures: "Closures" };

const viewOf = state => Object.hasOwn(VIEWS, state.view) ? state.view : "overview";
const tabs = Object.keys(VIEWS).map(view =>
  link({ view }, "", VIEWS[view], ...(items[view] ? [" ", element("span", "", items[view].length.toLocaleString("en"))] : [])));

function outcome() {
  const failed = modules.filter(module => module.failure).length;
  if (!failed) return "The closure check passed";
  return severalModules ? `The closure check failed in ${failed} of ${modules.length} modules` : modules[0].failure;
}

function fillFrame() {
  const scope = severalModules ? `${modules.length} modules` : modules[0].name;
  byId("scope").textContent = scope;
  if (scope) document.title += `: ${scope}`;
  byId("outcome").textContent = outcome();
  byId("outcome").classList.toggle("failed", modules.some(module => module.failure));
  document.querySelector("nav").append(...tabs);
  const remarks = modules.flatMap(({ name, remarks }) => remarks.map(text => severalModules ? `${name}: ${text}` : text));
  byId("remarks").hidden = !remarks.length;
  byId("remarks").firstChild.textContent = `Not analysed, or out of date (${remarks.length})`;
  remarks.forEach(remark => byId("remarks").lastChild.append(element("li", "", remark)));
  const classes = counted(sum(modules, module => module.classes), "class", "classes");
  document.querySelector("footer").textContent = `${product}: ${severalModules ? `${classes} read` : modules[0].counts}`;
}

function show(state, place) {
  const view = viewOf(state);
  const focused = document.activeElement;
  Object.keys(VIEWS).forEach((name, i) => {
    tabs[i].ariaCurrent = name === view ? "page" : null;
    // The two lists share their filters.
    tabs[i].href = addressOf(items[name] && items[view] ? { ...state, view: name, at: "" } : { view: name });
  });
  byId("overview").hidden = view !== "overview";
  byId("browser").hidden = view === "overview";
  if (view === "overview") {
    showOverview(place);
  } else {
    showFilters(state);
    showList(state, place);
  }
  // The link that was followed may be gone, and the keyboard must go on from what it led to.
  if (!focused.checkVisibility() && [focused, document.body].includes(document.activeElement)) {
    byId(view === "overview" ? "overview" : "list").focus({ preventScroll: true });
  }
}

const router = createRouter(show, () => byId("overview").hidden ? placeInList() : placeInOverview());
prepareItems();
fillFrame();
fillOverview();
fillMenus();
watchFilters((filters, refines) => router.go({ ...readAddress(), ...filters, at: "" }, refines));
watchList(at => router.amend({ at }));
router.restore();
