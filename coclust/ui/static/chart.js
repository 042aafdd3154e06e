// Streamlit calls this again whenever the data changes; the plot's element lives on in between.

function loadPlotly(url) {
  window.coclustPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url });
    script.onload = () => resolve(window.Plotly);
    script.onerror = (error) => {
      window.coclustPlotly = null;
      reject(error);
    };
    document.head.append(script);
  });
  return window.coclustPlotly;
}

const LEAST_HEIGHT = 260;

// The height that takes a plot to the foot of the window, as it stands before any scrolling.
function fittedHeight(plot) {
  const room = plot.wanted.room_below;
  if (room == null) return null;
  const top = plot.getBoundingClientRect().top + plot.closest("[data-testid=stMain]").scrollTop;
  return Math.max(LEAST_HEIGHT, Math.floor(window.innerHeight - top - room));
}

function createPlot(parent) {
  const plot = Object.assign(document.createElement("div"), { className: "cc-plot" });
  parent.append(plot);
  const observer = new ResizeObserver(() => {
    if (plot.isConnected) return enqueue(plot, draw);
    observer.disconnect();
    window.Plotly?.purge(plot);
  });
  // The page's block changes size when something above the plot does.
  const around = ["stMain", "stMainBlockContainer"].map((id) => plot.closest(`[data-testid=${id}]`));
  for (const element of [plot, ...around]) if (element) observer.observe(element);
  return plot;
}

function enqueue(plot, step) {
  plot.drawing = (plot.drawing ?? Promise.resolve()).then(() => step(plot)).catch(console.error);
}

function measure(plot, figureHeight) {
  const size = { width: plot.offsetWidth, height: fittedHeight(plot) ?? figureHeight };
  plot.style.height = `${size.height}px`;
  return size;
}

async function resize(plot) {
  if (!plot.drawn || !plot.offsetWidth) return;
  const size = measure(plot, plot.layout.height);
  if (size.width !== plot.layout.width || size.height !== plot.layout.height) {
    await window.Plotly.relayout(plot, size);
  }
}

function listen(plot) {
  plot.on("plotly_click", ({ points: [point] }) => {
    const isDimmed = getComputedStyle(plot.closest(".stElementContainer")).opacity < 1;
    if (!plot.wanted.clickable || isDimmed) return;
    const customdata = ArrayBuffer.isView(point.customdata)
      ? Array.from(point.customdata)
      : point.customdata;
    plot.report("click", { x: point.x, y: point.y, curve: point.curveNumber, customdata });
  });
}

async function draw(plot) {
  const Plotly = await loadPlotly(plot.wanted.plotly);
  const wanted = plot.wanted;
  if (plot.drawn !== wanted.figure && plot.isConnected) {
    const figure = JSON.parse(wanted.figure);
    figure.layout.uirevision = wanted.subject || wanted.name;
    // A changed config makes Plotly start afresh, so each plot keeps its first.
    const config = (plot.settings ??= {
      ...wanted.config,
      modeBarButtons: [["resetScale2d", saveButton(Plotly, wanted.name)]],
    });
    Object.assign(figure.layout, measure(plot, figure.layout.height));
    await Plotly.react(plot, { ...figure, config });
    if (!plot.drawn) listen(plot);
    plot.drawn = wanted.figure;
  }
  await resize(plot);
  const { subject, stale, clickable } = wanted;
  Object.assign(plot.dataset, { subject, stale, clickable });
}

// A saved image has dark text, so it needs a light ground whatever the page's theme.
function saveButton(Plotly, filename) {
  const click = (plot) => {
    const layout = { ...plot.layout, paper_bgcolor: "white" };
    const size = { width: plot.offsetWidth, height: plot.offsetHeight, scale: 2 };
    Plotly.downloadImage({ data: plot.data, layout }, { filename, format: "png", ...size });
  };
  return { name: "save", title: "Save as image", icon: Plotly.Icons.camera, click };
}

function render({ data, parentElement, setTriggerValue }) {
  const plot = parentElement.querySelector(".cc-plot") ?? createPlot(parentElement);
  plot.dataset.chart = data.name;
  plot.wanted = data;
  plot.report = setTriggerValue;
  enqueue(plot, draw);
}
