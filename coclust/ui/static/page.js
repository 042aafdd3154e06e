// One click or key is one step of the browser's history. Streamlit adds a step for every write to
// the address, also when a page only completes the address that it was opened with.
if (!window.coclustHistory) {
  const push = history.pushState.bind(history);
  const user = (window.coclustHistory = { acted: false });
  for (const kind of ["pointerdown", "keydown", "click"]) {
    addEventListener(kind, () => (user.acted = true), true);
  }
  history.pushState = (state, title, address) => {
    if (user.acted || new URL(address, location).pathname !== location.pathname) {
      push(state, title, address);
    } else {
      history.replaceState(state, title, address);
    }
    user.acted = false;
  };
}
