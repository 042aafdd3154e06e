// Streamlit calls this again whenever the data changes; the transport lives on in between.

class Transport {
  constructor(root) {
    this.root = root;
    this.slider = root.querySelector("input");
    this.playButton = root.querySelector(".play");
    this.playButton.onclick = () => (this.playing ? this.rest(this.frame) : this.play());
    root.querySelector(".rewind").onclick = () => this.rest(0);
    root.querySelector(".back").onclick = () => this.rest(this.frame - 1);
    root.querySelector(".forward").onclick = () => this.rest(this.frame + 1);
    this.slider.oninput = () => (this.pause(), this.show(this.slider.valueAsNumber));
    this.slider.onchange = () => this.rest(this.frame);
    // A chart sets its subject whenever it has been drawn, which also resets its frame.
    const drawn = new MutationObserver(() => (root.isConnected ? this.draw(0) : drawn.disconnect()));
    drawn.observe(document.body, { subtree: true, attributeFilter: ["data-subject"] });
    addEventListener("popstate", () => root.isConnected && this.followAddress());
  }

  followAddress() {
    const wanted = parseFloat(new URL(location).searchParams.get(this.reel.parameter));
    const gaps = this.reel.values.map((value) => Math.abs(value - wanted));
    this.pause();
    this.show(isNaN(wanted) ? this.reel.usual : gaps.indexOf(Math.min(...gaps)));
  }

  load(reel, report) {
    const isNew = reel.subject !== this.reel?.subject;
    Object.assign(this, { reel, report, last: reel.values.length - 1 });
    this.root.style.setProperty("--lines", reel.captions[0].length);
    this.slider.max = this.last;
    const marks = reel.marks.map((frame) => {
      const mark = document.createElement("i");
      mark.style.left = `${(100 * frame) / this.last}%`;
      return mark;
    });
    this.root.querySelector(".marks").replaceChildren(...marks);
    if (isNew) this.pause();
    this.show(isNew ? reel.start : this.frame);
  }

  async play() {
    const turn = (this.playing = {});
    this.playButton.textContent = "Pause";
    let frame = this.frame === this.last ? 0 : this.frame + 1;
    for (; this.playing === turn && this.root.isConnected; frame++) {
      if (frame >= this.last) return this.rest(frame);
      const wait = this.reel.frame_ms * (this.reel.marks.includes(frame) ? 4 : 1);
      await Promise.all([this.show(frame), new Promise((resolve) => setTimeout(resolve, wait))]);
    }
  }

  pause() {
    this.playing = null;
    this.playButton.textContent = "Play";
  }

  rest(frame) {
    this.pause();
    this.show(frame);
    // Replaced here first, so that the server's own change of the address adds no Back.
    const address = new URL(location);
    address.searchParams.set(this.reel.parameter, this.reel.values[this.frame]);
    history.replaceState(history.state, "", address);
    this.report("rest", this.reel.values[this.frame]);
  }

  show(frame) {
    const { prefix, values, captions, glide_ms } = this.reel;
    this.slider.value = this.frame = Math.max(0, Math.min(frame, this.last));
    this.slider.ariaValueText = prefix + values[this.frame];
    this.root.querySelector("output").textContent = this.slider.ariaValueText;
    this.root.querySelector(".caption").textContent = captions[this.frame].join("\n");
    return this.draw(glide_ms);
  }

  // One drawing at a time, so that fast scrubbing skips frames rather than falling behind.
  draw(glide) {
    const move = async (name) => {
      const plot = document.querySelector(`[data-chart="${name}"]`);
      const frame = String(this.frame);
      if (plot?.dataset.subject !== this.reel.subject) return;
      if (plot.moved === plot.drawn && plot.dataset.frame === frame) return;
      const duration = plot.moved === plot.drawn ? glide : 0;
      plot.moved = plot.drawn;
      await window.Plotly.animate(plot, [frame], {
        mode: "immediate",
        frame: { duration, redraw: true },
        transition: { duration, easing: "cubic-in-out" },
      });
      plot.dataset.frame = frame;
    };
    const moveAll = () => Promise.allSettled(this.reel.charts.map(move));
    return (this.drawing = Promise.resolve(this.drawing).then(moveAll));
  }
}

function render({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".transport");
  (root.transport ??= new Transport(root)).load(data, setTriggerValue);
}
