// Keeps the view, the filters and the chosen entry in the address, such as "#view=findings&rule=lost-state".
// What a link need not carry, such as the scroll position, is kept in the history entry.

function readAddress() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function addressOf(state) {
  const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value));
  return `#${String(query).replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

function link(state, className, ...children) {
  return Object.assign(element("a", className, ...children), { href: addressOf(state) });
}

// show(state, place) draws the page; the place is null on a first visit. place() tells where the reader is now.
function createRouter(show, place) {
  const remember = () => history.replaceState(place(), "");
  const restore = () => show(readAddress(), history.state);
  history.scrollRestoration = "manual";
  addEventListener("popstate", restore);
  addEventListener("scrollend", remember);
  addEventListener("beforeunload", remember);
  addEventListener("click", remember);
  return {
    restore,
    // Adds a step for Back, unless it only refines the last one.
    go(state, refines) {
      remember();
      history[refines ? "replaceState" : "pushState"](null, "", addressOf(state));
      restore();
    },
    // Changes the address of what is on the screen already.
    amend(changes) {
      history.replaceState(place(), "", addressOf({ ...readAddress(), ...changes }));
    },
  };
}
