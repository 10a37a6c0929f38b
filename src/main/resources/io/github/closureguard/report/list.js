// The list of findings or closures, a page at a time, and the reader's place in it.

const PAGE_SIZE = 100;

let matching = [], entries = [];

function showEntries(count) {
  const added = matching.slice(entries.length, count).map(entry);
  entries.push(...added);
  byId("list").append(...added.map(({ details }) => details));
  byId("more").hidden = entries.length >= matching.length;
  return added;
}

function whyEmpty(view) {
  if (items[view].length) return "Nothing matches the filters.";
  return view === "findings" ? "No findings." : modules[0].whyNoClosures;
}

// By the first entry in sight, since a graph above it may come back folded.
function placeInList() {
  const anchor = entries.findIndex(({ details }) => details.getBoundingClientRect().bottom > 0);
  return {
    shown: entries.length,
    open: entries.filter(({ details }) => details.open).map(({ item }) => item.id),
    anchor: entries[anchor]?.item.id,
    anchorTop: entries[anchor]?.details.getBoundingClientRect().top,
  };
}

function showList(state, place) {
  matching = chosenItems(state);
  entries = [];
  const addressed = matching.findIndex(item => item.id === state.at);
  byId("matches").textContent = `${matching.length} of ${items[state.view].length}`;
  byId("notice").hidden = !state.at || addressed >= 0;
  byId("list").replaceChildren(...(matching.length ? [] : [element("p", "empty", whyEmpty(state.view))]));
  showEntries(Math.max(place?.shown ?? 0, PAGE_SIZE * (1 + Math.floor(Math.max(addressed, 0) / PAGE_SIZE))));

  const open = place?.open ?? [state.at ?? matching[0]?.id];
  entries.filter(({ item }) => open.includes(item.id)).forEach(opened => opened.open());
  const anchor = entries.find(({ item }) => item.id === place?.anchor);
  entries[addressed]?.details.firstChild.focus({ preventScroll: true });
  if (anchor) scrollBy(0, anchor.details.getBoundingClientRect().top - place.anchorTop);
  else if (addressed >= 0) entries[addressed].details.scrollIntoView();
  else scrollTo(0, 0);
}

// choose(id) is told which entry the reader opened last, or "" once that one is closed.
function watchList(choose) {
  byId("more").onclick = () => showEntries(entries.length + PAGE_SIZE)[0].details.firstChild.focus();
  byId("list").onclick = event => {
    const clicked = entries.find(({ details }) => details.firstChild.contains(event.target));
    if (!clicked) return;
    // Toggled here, so that the place is remembered with the entry as it will be.
    event.preventDefault();
    if (clicked.details.open) clicked.details.open = false;
    else clicked.open();
    if (clicked.details.open) choose(clicked.item.id);
    else if (readAddress().at === clicked.item.id) choose("");
  };
}
