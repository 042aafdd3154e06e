// Shows HTML that the server built and escaped, and reports clicks on whatever has data-action.
// It also works that HTML's menus, tick boxes, shortcuts (data-key) and draggable cards.

const TYPING = "textarea, input:not([type=checkbox], [type=radio]), [contenteditable]";
const ANSWER_MS = 3000;

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".cc-menu[open]")) if (menu !== except) menu.open = false;
}

function keepInWindow(menu) {
  const list = menu.lastElementChild;
  menu.classList.remove("cc-upwards", "cc-leftwards");
  const box = list.getBoundingClientRect();
  menu.classList.toggle("cc-upwards", box.bottom > innerHeight && box.top - box.height > 90);
  menu.classList.toggle("cc-leftwards", box.right > innerWidth - 20);
}

function press(link) {
  const panel = link.closest(".cc-panel");
  // A second key before the page has answered would judge a document that was never seen.
  if (!panel || Date.now() < panel.busyUntil) return;
  if (link.type !== "checkbox") panel.busyUntil = Date.now() + ANSWER_MS;
  link.click();
}

function nameOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  // On a keyboard without Latin letters, a letter is known by its place.
  const name = (/[^ -~]/.test(key) ? code.replace(/^Key|^Digit/, "") : key).toLowerCase();
  return `${ctrlKey || metaKey ? "mod+" : ""}${shiftKey && /^[a-z]$/.test(name) ? "shift+" : ""}${name}`;
}

function listenToPage() {
  addEventListener("click", ({ target }) => closeMenus(target.closest?.(".cc-menu")));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeMenus();
    if (event.repeat || event.altKey || !event.key || event.target.closest?.(TYPING)) return;
    if (document.querySelector('[data-testid="stDialog"]')) return;
    if (event.key === "Enter" && event.target.closest?.("button, a, summary")) return;
    const link = document.querySelector(`.cc-panel [data-key="${CSS.escape(nameOf(event))}"]`);
    if (link) event.preventDefault();
    if (link) press(link);
  });
}

const ticked = (panel) => [...panel.querySelectorAll("[data-row]:checked")].map((box) => +box.dataset.row);

function tick(panel, box) {
  if (box.matches("[data-all]"))
    for (const each of panel.querySelectorAll("[data-row]")) each.checked = box.checked;
  for (const count of panel.querySelectorAll("[data-ticked]")) count.textContent = ticked(panel).length;
}

function allowDragging(panel, send) {
  let dragged;
  const under = ({ target }) => {
    const card = target.closest?.("[data-drop]");
    return dragged && card !== dragged ? card : null;
  };
  const mark = (card) => {
    for (const each of panel.querySelectorAll("[data-drop]")) each.classList.toggle("cc-target", each === card);
  };
  panel.ondragstart = (event) => {
    dragged = event.target.draggable ? event.target.closest("[data-drop]") : null;
    if (dragged) event.dataTransfer.setDragImage(dragged, 30, 15);
  };
  panel.ondragover = (event) => {
    mark(under(event));
    if (under(event)) event.preventDefault();
  };
  panel.ondrop = (event) => {
    const card = under(event);
    if (card) send({ do: [card.dataset.drop, +card.dataset.cluster, +dragged.dataset.cluster] });
  };
  panel.ondragend = () => mark((dragged = null));
}

function render({ data, parentElement, setTriggerValue }) {
  if (!window.ccPanelsListening) listenToPage();
  window.ccPanelsListening = true;
  let panel = parentElement.querySelector(".cc-panel");
  if (!panel) {
    panel = Object.assign(document.createElement("div"), { className: "cc-panel" });
    panel.addEventListener("toggle", ({ target }) => target.matches(".cc-menu[open]") && keepInWindow(target), true);
    parentElement.append(panel);
  }
  panel.dataset.panel = data.name;
  // Left alone while it stays the same, so that open folds and the selection survive a rerun.
  if (panel.shown !== data.html) {
    const kept = ticked(panel);
    panel.innerHTML = panel.shown = data.html;
    panel.busyUntil = 0;
    for (const box of panel.querySelectorAll("[data-row]:not([data-theme])")) box.checked = kept.includes(+box.dataset.row);
    tick(panel, panel);
    // What was just clicked would otherwise swallow Enter.
    if (panel.querySelector("kbd") && !document.activeElement.closest(TYPING)) document.activeElement.blur();
  }
  if ((panel.page ?? data.page) !== data.page) panel.scrollIntoView();
  panel.page = data.page;
  const send = (action) => setTriggerValue("action", action);
  allowDragging(panel, send);
  panel.onchange = ({ target }) => tick(panel, target);
  panel.onclick = ({ target }) => {
    const link = target.closest("[data-action]");
    if (!link || (link.tagName !== "BUTTON" && !getSelection().isCollapsed)) return;
    const { with_ticked, ...action } = JSON.parse(link.dataset.action);
    if (with_ticked) {
      action.do.push(ticked(panel));
      for (const box of panel.querySelectorAll(":checked")) box.checked = false;
    }
    if (action.go?.view) panel.closest('[data-testid="stMain"]')?.scrollTo(0, 0);
    closeMenus();
    send(action);
  };
}
