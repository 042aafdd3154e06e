// What every page needs from the browser. It draws nothing.

// One click or key is at most one step of the browser's history. Streamlit would add a step for
// every write to the address, and on a change of page it writes the new query to the old page first.
function stepOnlyForTheUser(page) {
  const push = history.pushState.bind(history);
  let left = null; // the address at the last click or key, until that has made its step
  for (const kind of ["pointerdown", "keydown", "click", "drop"]) {
    addEventListener(kind, () => (left = location.href), true);
  }
  addEventListener("popstate", () => (left = null));
  const view = (address) => {
    const { pathname, searchParams } = new URL(address, location);
    for (const name of page.settings) searchParams.delete(name);
    searchParams.sort();
    return `${pathname}?${searchParams}`;
  };
  history.pushState = (state, title, address) => {
    if (left === null || view(left) === view(address)) {
      history.replaceState(state, title, address);
    } else {
      history.replaceState(state, title, left);
      push(state, title, address);
      left = null;
    }
  };
}

// A restarted server knows none of the widgets on show, and would ignore the first click.
function redrawOnReconnecting(page) {
  const app = document.querySelector(".stApp");
  new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") page.redraw();
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

// The player lies below the three views, so a link to it scrolls there once it is drawn.
function revealLinkedPlayer() {
  if (new URL(location).searchParams.get("play") !== "true") return;
  const watcher = new MutationObserver(() => {
    if (!document.querySelector('[data-chart="player-state"]')) return;
    watcher.disconnect();
    if (document.querySelector(".st-key-dismiss-link")) return; // a note on the link comes first
    document.querySelector(".st-key-cc-player").scrollIntoView();
  });
  watcher.observe(document.body, { subtree: true, attributeFilter: ["data-chart"], childList: true });
}

// A dialog that begins with a text box is there to be typed in.
function focusInNewDialogs() {
  const seen = new WeakSet();
  new MutationObserver(() => {
    const first = document.querySelector('[role="dialog"] input');
    if (!first?.closest(".stTextInput") || seen.has(first)) return;
    seen.add(first);
    first.focus();
  }).observe(document.body, { subtree: true, childList: true });
}

function render({ data, setTriggerValue }) {
  if (!window.coclustPage) {
    window.coclustPage = {};
    stepOnlyForTheUser(window.coclustPage);
    redrawOnReconnecting(window.coclustPage);
    revealLinkedPlayer();
    focusInNewDialogs();
  }
  window.coclustPage.settings = data.settings; // they lie in the study, so Back cannot undo them
  window.coclustPage.redraw = () => setTriggerValue("reconnected", true);
}
