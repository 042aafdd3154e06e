// Shows the report in a frame, keeps the reader's place, and reports clicks on "Leave out".

function render({ data, parentElement, setTriggerValue }) {
  let frame = parentElement.querySelector("iframe");
  if (!frame) {
    frame = Object.assign(document.createElement("iframe"), { title: "The report" });
    frame.style.cssText =
      "width: 100%; height: calc(100vh - 11rem); min-height: 26rem; border-radius: 0.5rem;" +
      "border: 1px solid rgba(135, 147, 161, 0.4)";
    parentElement.append(frame);
  }
  frame.report = (action) => setTriggerValue("action", action);
  if (frame.shown === data.html) return;
  const place = frame.contentWindow?.scrollY ?? 0;
  frame.onload = () => {
    frame.contentWindow.scrollTo(0, place);
    frame.contentDocument.onclick = ({ target }) => {
      const button = target.closest("button[data-action]");
      if (button) frame.report(JSON.parse(button.dataset.action));
    };
  };
  frame.srcdoc = frame.shown = data.html;
}
