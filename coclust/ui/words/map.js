// Draws labels that the server has set. Each comes with the zoom from which it overlaps no other.

const SVG = "http://www.w3.org/2000/svg";
const BASELINE = 0.35;
const STEP = 1.6;
const DRAG_PIXELS = 4;
const DOT = 1.6;
// A reader who opens a word and comes back finds the map as they left it.
const views = (window.coclustWordViews ??= new Map());

function element(parent, tag, attributes = {}, text = "") {
  const html = ["div", "button", "span", "i", "b"].includes(tag);
  const made = html ? document.createElement(tag) : document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  parent.append(made);
  return made;
}

function show(map, { x, y, zoom }) {
  const { size: [width, height], growth } = map.data;
  zoom = Math.min(Math.max(zoom, 1), map.deepest);
  const [halfWidth, halfHeight] = [width / zoom / 2, height / zoom / 2];
  x = Math.min(Math.max(x, halfWidth), width - halfWidth);
  y = Math.min(Math.max(y, halfHeight), height - halfHeight);
  map.svg.setAttribute("viewBox", [x - halfWidth, y - halfHeight, 2 * halfWidth, 2 * halfHeight].join(" "));
  const zoomed = zoom !== map.view?.zoom;
  views.set(map.data.subject, (map.view = { x, y, zoom }));
  if (zoomed) {
    for (const { word, label, dot } of map.marks) {
      const shown = word.zoom <= zoom;
      label.style.display = shown ? "" : "none";
      dot.style.display = shown || word.zoom > STEP * zoom || zoom === 1 ? "none" : "";
      if (shown) label.setAttribute("transform", `translate(${word.x} ${word.y}) scale(${zoom ** (growth - 1)})`);
      else dot.setAttribute("r", DOT / zoom);
    }
    showLinksOf(map, map.data.sought);
  }
  map.dataset.zoom = zoom.toFixed(2);
}

function drawLink(map, layer, [first, second, thickness]) {
  const [a, b] = [map.data.words[first], map.data.words[second]];
  element(layer, "line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, "stroke-width": thickness });
}

// All of one word's links, as far as the words at their other ends are shown.
function showLinksOf(map, chosen) {
  const { words, links } = map.data;
  const at = words.findIndex(({ word }) => word === chosen);
  const isShown = (end) => words[end].zoom <= map.view.zoom;
  const own = links.filter(([a, b]) => (a === at || b === at) && isShown(a) && isShown(b));
  const ends = new Set(own.flatMap(([a, b]) => [a, b]));
  map.chosenLinks.replaceChildren();
  for (const link of own) drawLink(map, map.chosenLinks, link);
  map.marks.forEach(({ label }, n) => label.classList.toggle("cc-linked", ends.has(n)));
}

function pointOf(map, { clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(map.svg.getScreenCTM().inverse());
}

function zoomBy(map, factor, about = map.view) {
  const { x, y, zoom } = map.view;
  const kept = zoom / Math.min(Math.max(zoom * factor, 1), map.deepest);
  show(map, { x: about.x + (x - about.x) * kept, y: about.y + (y - about.y) * kept, zoom: zoom * factor });
}

function allowMoving(map) {
  let held;
  map.svg.addEventListener("wheel", (event) => {
    // Once the whole map is in view, the wheel goes back to scrolling the page.
    if (event.deltaY > 0 && map.view.zoom === 1) return;
    event.preventDefault();
    zoomBy(map, STEP ** Math.max(-1, Math.min(1, -event.deltaY / (event.ctrlKey ? 30 : 200))), pointOf(map, event));
  }, { passive: false });
  map.svg.ondblclick = (event) => zoomBy(map, STEP, pointOf(map, event));
  map.svg.onpointerdown = (event) => {
    held = { point: pointOf(map, event), x: event.clientX, y: event.clientY };
    map.dragged = false;
  };
  map.svg.onpointermove = (event) => {
    if (!held || !event.buttons) return;
    map.dragged ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > DRAG_PIXELS;
    if (!map.dragged) return;
    const [now, { x, y, zoom }] = [pointOf(map, event), map.view];
    show(map, { x: x + held.point.x - now.x, y: y + held.point.y - now.y, zoom });
  };
  const tools = element(map, "div", { class: "cc-map-tools" });
  for (const [sign, name, factor] of [["+", "Zoom in", STEP], ["−", "Zoom out", 1 / STEP], ["⤢", "Show it all", 0]])
    element(tools, "button", { title: name, "aria-label": name }, sign).onclick = () => zoomBy(map, factor);
}

function drawLegend(map) {
  const legend = element(map, "div", { class: "cc-map-legend" });
  if (map.data.legend_title) element(legend, "b", {}, map.data.legend_title);
  for (const [colour, text, cluster] of map.data.legend) {
    const entry = element(legend, cluster === null ? "span" : "button");
    element(entry, "i", { style: `background:${colour}` });
    entry.append(text);
    if (cluster === null) continue;
    const stress = (on) => {
      for (const { word, label } of map.marks) label.style.opacity = on && word.cluster !== cluster ? 0.15 : "";
    };
    entry.onpointerenter = entry.onfocus = () => stress(true);
    entry.onpointerleave = entry.onblur = () => stress(false);
    entry.onclick = () => map.report("open", { cluster });
  }
}

function draw(map) {
  const { size, font, words, links, regions, region, zoomable } = map.data;
  map.replaceChildren();
  map.view = null;
  map.deepest = zoomable ? STEP * Math.max(...words.map((word) => word.zoom)) : 1;
  map.svg = element(map, "svg", { style: `aspect-ratio:${size.join("/")}`, "font-family": font });
  for (const [stroke, d] of regions) element(map.svg, "path", { d, stroke, ...region });
  for (const link of links) if (link[3]) drawLink(map, map.svg, link);
  map.chosenLinks = element(map.svg, "g", { class: "cc-chosen-links" });
  map.marks = words.map((word) => {
    const style = `--paper:${word.on_white};--screen:${word.colour}`;
    const dot = element(map.svg, "circle", { cx: word.x, cy: word.y, style });
    const sized = { "font-size": word.size, textLength: word.length, lengthAdjust: "spacingAndGlyphs" };
    const label = element(map.svg, "text", { ...sized, y: BASELINE * word.size, style, "data-word": word.word }, word.label);
    element(label, "title", {}, word.note);
    label.onclick = () => map.dragged || map.report("open", { word: word.word });
    label.onpointerenter = () => showLinksOf(map, word.word);
    label.onpointerleave = () => showLinksOf(map, map.data.sought);
    return { word, label, dot };
  });
  if (zoomable) allowMoving(map);
  drawLegend(map);
  show(map, views.get(map.data.subject) ?? { x: 0, y: 0, zoom: 1 });
}

function find(map, sought) {
  for (const { word, label } of map.marks) {
    label.classList.toggle("cc-found", word.word === sought);
    if (word.word === sought) show(map, { ...word, zoom: Math.max(word.zoom, STEP) });
  }
  showLinksOf(map, sought);
}

function render({ data, parentElement, setTriggerValue }) {
  const map = parentElement.querySelector(".cc-map") ?? element(parentElement, "div", { class: "cc-map" });
  const [drawn, sought] = [JSON.stringify({ ...data, sought: "", stamp: 0 }), map.data?.sought];
  const changed = drawn !== map.drawn;
  Object.assign(map, { data, drawn, report: setTriggerValue });
  map.dataset.map = data.name;
  if (changed) draw(map);
  if (changed || sought !== data.sought) find(map, data.sought);
}
