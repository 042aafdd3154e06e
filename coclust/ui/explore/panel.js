// Shows HTML that the server built and escaped, and reports clicks on whatever has data-action.

export default function ({ data, parentElement, setTriggerValue }) {
  let panel = parentElement.querySelector(".cc-panel");
  if (!panel) {
    panel = Object.assign(document.createElement("div"), { className: "cc-panel" });
    parentElement.append(panel);
  }
  panel.dataset.panel = data.name;
  // Left alone while it stays the same, so that open folds and the selection survive a rerun.
  if (panel.shown !== data.html) panel.innerHTML = panel.shown = data.html;
  if ((panel.page ?? data.page) !== data.page) panel.scrollIntoView();
  panel.page = data.page;
  panel.onclick = ({ target }) => {
    const link = target.closest("[data-action]");
    if (!link || (link.tagName !== "BUTTON" && !getSelection().isCollapsed)) return;
    const action = JSON.parse(link.dataset.action);
    if (action.go?.view) panel.closest('[data-testid="stMain"]')?.scrollTo(0, 0);
    setTriggerValue("action", action);
  };
}
