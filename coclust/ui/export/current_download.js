// Saves the text as a file, once for each request.

function render({ data, setTriggerValue }) {
  if (!data.token) return;
  window.coclustSaved ??= new Set();
  if (!window.coclustSaved.has(data.token)) {
    window.coclustSaved.add(data.token);
    const href = URL.createObjectURL(new Blob([data.text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: data.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  setTriggerValue("saved", data.token);
}
