// Shows the report in a frame, keeps the reader's place, and reports clicks in it.

// Each word of a quotation becomes something to click.
function offerMasks(page) {
  const words = new Intl.Segmenter(undefined, { granularity: "word" });
  for (const node of [...page.querySelectorAll("q")].flatMap((each) => [...each.childNodes])) {
    if (node.nodeType !== Node.TEXT_NODE) continue;
    const pieces = [...words.segment(node.data)].map(({ segment, isWordLike }) => {
      if (!isWordLike) return segment;
      const word = Object.assign(page.createElement("span"), { textContent: segment });
      word.dataset.action = JSON.stringify(["mask", segment.replace(/['’]s$/, "")]);
      return word;
    });
    node.replaceWith(...pieces);
  }
}

function render({ data, parentElement, setTriggerValue }) {
  let frame = parentElement.querySelector("iframe");
  if (!frame) {
    frame = Object.assign(document.createElement("iframe"), { title: "The report" });
    frame.style.cssText =
      "width: 100%; height: calc(100vh - 13rem); min-height: 26rem; border-radius: 0.5rem;" +
      "border: 1px solid rgba(135, 147, 161, 0.4)";
    parentElement.append(frame);
  }
  frame.report = (action) => setTriggerValue("action", action);
  if (frame.shown === data.html) return;
  const place = frame.contentWindow?.scrollY ?? 0;
  frame.onload = () => {
    offerMasks(frame.contentDocument);
    frame.contentWindow.scrollTo(0, place);
    frame.contentDocument.onclick = ({ target }) => {
      const action = target.closest("[data-action]")?.dataset.action;
      if (action) frame.report(JSON.parse(action));
    };
  };
  frame.srcdoc = frame.shown = data.html;
}
