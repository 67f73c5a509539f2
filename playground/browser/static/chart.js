// Shows one frame of a reel that Python drew: a Plotly chart, or a picture. Its moving parts
// follow the sliders on their own.

import { drawMarks } from "./marks.js";
import { Follower, heldValue, onThumb } from "./thumb.js";
import { connectTools, onWhitePaper } from "./tools.js";

// What is out of sight waits this long for the thumb to rest.
const UNSEEN_MS = 120;
// Full screen shows a chart of about this many pixels, magnified, so that its type is large.
const PROJECTED = [760, 440];
const SAVED_WIDTH = 720;
const CONFIG = { displayModeBar: false, showTips: false };

let loading;
const plotly = () =>
  (loading ??= new Promise((done, fail) => {
    const src = new URL("plotly/plotly.min.js", import.meta.url);
    const onerror = (error) => ((loading = undefined), fail(error));
    document.head.append(Object.assign(document.createElement("script"), { src, onerror, onload: () => done(window.Plotly) }));
  }));

export default function ({ parentElement, data }) {
  const root = parentElement.querySelector(".chart");
  root.chart ??= new Chart(root);
  root.chart.update(data);
  // Streamlit also calls this when the chart is staying.
  return () => setTimeout(() => root.isConnected || root.chart.close());
}

class Chart {
  constructor(root) {
    this.root = root;
    this.drawing = root.querySelector(".drawing");
    this.marks = root.querySelector(".marks");
    this.moving = new Follower(() => this.move());
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(root);
    this.stopListening = onThumb((name, value) => name === this.data.slider && this.follow(value));
  }

  close() {
    this.resizing.disconnect();
    this.stopListening();
    this.moving.close();
    window.Plotly?.purge(this.drawing);
  }

  update(data) {
    this.data = data;
    this.moving.load(data.moving);
    connectTools(this.root, data.words, { screen: this.root, file: data.file, picture: () => this.standalone() });
    this.step = heldValue(data.slider) ?? data.step;
    const [first] = this.frame();
    this.root.classList.toggle("fitted", data.fitted);
    this.root.style.setProperty("--height", first.height ? `${first.height}px` : "auto");
    this.drawSoon();
  }

  follow(step) {
    this.step = step;
    this.drawSoon();
  }

  // After the next paint, so that the tree under the thumb never waits for a chart.
  drawSoon() {
    const { top, bottom } = this.root.getBoundingClientRect();
    this.root.ariaBusy = true;
    const wait = this.drawn && (bottom < 0 || top > innerHeight) ? UNSEEN_MS : 0;
    clearTimeout(this.timer);
    cancelAnimationFrame(this.painting);
    this.painting = requestAnimationFrame(() => (this.timer = setTimeout(() => this.draw().then(() => (this.root.ariaBusy = false)), wait)));
  }

  texts() {
    const { parts, frames } = this.data;
    return frames[Math.min(this.step, frames.length - 1)].map((place) => parts[place]);
  }

  frame() {
    return this.texts().map((text) => JSON.parse(text));
  }

  isPicture() {
    return this.texts()[0].startsWith('"');
  }

  move() {
    const parts = this.moving.now();
    if (this.data.moving && !parts) return;
    if (this.isPicture()) this.drawPicture(parts?.join("") ?? this.frame()[0]);
    else if (this.drawing._fullLayout?.xaxis) drawMarks(this.marks, this.drawing, parts ?? []);
  }

  async draw() {
    if (!this.root.clientWidth) return;
    const library = this.isPicture() || (await plotly());
    const { clientWidth: width, clientHeight: height } = this.root;
    const texts = this.texts();
    const wanted = [width, height, ...texts].join();
    if (!width) return;
    const isNew = wanted !== this.drawn;
    this.drawn = wanted;
    if (!isNew || this.isPicture()) return this.move();
    const isProjected = document.fullscreenElement?.contains(this.root);
    const scale = isProjected ? Math.max(1.4, Math.min(width / PROJECTED[0], height / PROJECTED[1])) : 1;
    this.drawing.style.transform = this.marks.style.transform = `scale(${scale})`;
    // Plotly redraws only the traces that are new objects.
    this.traces = new Map(texts.slice(1).map((text, place) => [place + text, this.traces?.get(place + text) ?? JSON.parse(text)]));
    const layout = JSON.parse(texts[0]);
    // A chart that says how narrow it can be scrolls sideways on a phone.
    const narrowest = layout.meta?.narrowest ?? 0;
    Object.assign(layout, { width: Math.max(Math.floor(width / scale), narrowest), height: Math.floor(height / scale) });
    if (this.root.classList.toggle("scrolls", narrowest > width)) this.root.tabIndex = 0;
    else this.root.removeAttribute("tabindex");
    await library.react(this.drawing, [...this.traces.values()], layout, CONFIG);
    // A click in the legend also draws the chart again.
    this.watching ??= this.drawing.on("plotly_afterplot", () => this.move());
    this.move();
  }

  drawPicture(markup) {
    if (markup === this.markup) return;
    this.drawing.innerHTML = this.markup = markup;
    this.drawing.style.setProperty("--tallest", `${this.drawing.firstElementChild.viewBox.baseVal.height}px`);
  }

  async standalone() {
    const [layout, ...data] = this.frame();
    if (!data.length) return onWhitePaper(this.drawing.firstElementChild);
    data.push(...(this.moving.now() ?? []).map((mark) => ({ ...mark, showlegend: false })));
    const width = Math.max(this.root.clientWidth, SAVED_WIDTH);
    const height = layout.height < 200 ? layout.height : Math.max(layout.height, 400);
    const options = { format: "svg", width, height, imageDataOnly: true };
    const markup = await (await plotly()).toImage({ data, layout }, options);
    return onWhitePaper(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement);
  }
}
