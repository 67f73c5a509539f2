// Shows the frames that Python drew, and reports gestures. It computes nothing about the data.

import { beforeLeaving, isIdle, onPress, post } from "./door.js";

const LARGEST_FIT = 1.35;
const MARGIN = 12;
// While frames follow the thumb here, the rest of the page waits for a pause this long.
const PAUSE_MS = 140;
// One report at a time lets each rerun finish, but none is waited for longer than this.
const PATIENCE_MS = 600;
const POLL_MS = 15;

export default function ({ parentElement, data }) {
  const root = parentElement.querySelector(".stage");
  root.stage ??= new Stage(root);
  root.stage.update(data);
  return root.stage.close;
}

class Stage {
  constructor(root) {
    this.root = root;
    this.find = (selector) => root.querySelector(selector);
    this.input = this.find("input");
    this.camera = new Camera(this.find(".viewport"), this.find(".picture"));
    this.close = beforeLeaving(root, () => this.send());
    this.input.oninput = () => this.moved(this.input.valueAsNumber);
    this.exact = this.find(".exact");
    this.exact.onchange = () => (this.exact.value ? this.moved(this.exact.valueAsNumber) : this.show());
    onPress(this.find(".viewport"), (event) => this.meaningOf(event));
    const tools = {
      in: () => this.camera.zoom(1.3),
      out: () => this.camera.zoom(1 / 1.3),
      fit: () => this.camera.fit(),
      full: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()),
      svg: () => this.save(this.standalone(), "svg"),
      png: () => this.savePng(),
    };
    for (const button of root.querySelectorAll("[data-tool]")) button.onclick = tools[button.dataset.tool];
  }

  update(data) {
    const { slider, frames, words, legend, height, seen } = (this.data = data);
    this.root.style.height = height ? `${height}px` : "";
    this.find(".slider").hidden = !slider;
    this.find(".canvas").hidden = !frames.length;
    if (slider) {
      if (this.unsent?.token !== slider.token) this.send();
      this.find(".name").textContent = slider.label;
      this.input.dataset.control = slider.name;
      Object.assign(this.exact, { hidden: !slider.typed, ariaLabel: words.exact });
      this.find("output").hidden = slider.typed;
      Object.assign(this.input, { min: slider.low, max: slider.high, step: slider.step });
      // Room for the longest value keeps the track still under the hand.
      this.find("output").style.minWidth = `${String(slider.high).length + String(slider.step).length - 0.8}ch`;
      // A reply to an earlier position must not pull the thumb back.
      const isAwaited = this.sent?.token === slider.token && this.sent.number > seen;
      if (!this.unsent && !isAwaited) this.input.value = this.value = slider.value;
    }
    this.find(".viewport").ariaLabel = words.picture;
    for (const button of this.root.querySelectorAll("[data-tool]")) {
      button.title = button.ariaLabel = words[button.dataset.tool];
      if (["fit", "full"].includes(button.dataset.tool)) button.textContent = button.title;
    }
    this.find(".legend").replaceChildren(...legend.map(([name, colour]) => element("span", name, colour)));
    this.show();
  }

  moved(value) {
    this.value = value;
    this.unsent = { token: this.data.slider.token, value };
    this.show();
    this.sendAfter(this.data.frames.length ? PAUSE_MS : 0);
  }

  sendAfter(wait) {
    clearTimeout(this.timer);
    const isDue = () => isIdle() || Date.now() - (this.sent?.number ?? 0) > PATIENCE_MS;
    this.timer = setTimeout(() => (isDue() ? this.send() : this.sendAfter(POLL_MS)), wait);
  }

  send() {
    if (!this.unsent) return;
    const { token, value } = this.unsent;
    this.unsent = undefined;
    this.sent = { token, number: post(this.data.sender, token, value) };
  }

  // A press on a node, or on a plane, where it is measured in shares from the lower left.
  meaningOf({ target, clientX, clientY }) {
    const { sender, token } = this.data;
    const node = target.closest("[data-node]")?.dataset.node;
    const box = target.closest("[data-plane]")?.getBoundingClientRect();
    if (!token || !(node || box)) return;
    const click = box
      ? { across: (clientX - box.left) / box.width, up: (box.bottom - clientY) / box.height }
      : { node: Number(node), frame: this.frameNumber() };
    return () => {
      this.send();
      post(sender, token, click);
    };
  }

  frameNumber() {
    return this.data.slider ? this.value - this.data.slider.low : 0;
  }

  show() {
    const { frames, pictures } = this.data;
    // The value in force, which may lie between two of the thumb's steps.
    this.find("output").textContent = this.value;
    if (!this.exact.matches(":focus")) this.exact.value = this.value ?? "";
    const frame = frames[this.frameNumber()];
    this.find(".verdict").hidden = !frame?.sentence;
    if (!frame) return;
    this.find(".verdict b").textContent = frame.heading;
    this.find(".verdict span").textContent = frame.sentence;
    this.find(".figures").replaceChildren(
      ...frame.figures.map(([name, value, colour]) => {
        const figure = element("div", "", colour);
        figure.append(element("small", name), element("b", value));
        return figure;
      }),
    );
    this.camera.show(pictures[frame.picture]);
    for (const note of this.root.querySelectorAll("[data-note]")) note.textContent = frame.notes[note.dataset.note];
  }

  standalone() {
    const svg = this.find(".picture svg").cloneNode(true);
    const style = getComputedStyle(this.root);
    svg.style.color = style.color;
    svg.style.fontFamily = style.fontFamily;
    // Outside a browser a background must be drawn.
    const paper = document.createElementNS(svg.namespaceURI, "rect");
    const { x, y, width, height } = this.camera.size;
    const fill = style.getPropertyValue("--st-background-color");
    for (const [name, value] of Object.entries({ x, y, width, height, fill })) paper.setAttribute(name, value);
    svg.prepend(paper);
    return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  }

  async savePng() {
    const image = Object.assign(new Image(), { src: this.standalone() });
    await image.decode();
    const scale = Math.min(3, 8000 / Math.max(image.width, image.height));
    const canvas = Object.assign(document.createElement("canvas"), {
      width: image.width * scale,
      height: image.height * scale,
    });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    this.save(canvas.toDataURL("image/png"), "png");
  }

  save(href, extension) {
    Object.assign(document.createElement("a"), { href, download: `${this.data.file}.${extension}` }).click();
  }
}

// Zooms and pans the picture. Until the visitor moves it, it stays fitted.
class Camera {
  constructor(viewport, picture) {
    Object.assign(this, { viewport, picture, x: 0, y: 0, scale: 1, fitted: true });
    new ResizeObserver(([{ contentRect }]) => {
      this.room = contentRect;
      if (this.fitted) this.fit();
    }).observe(viewport);
    viewport.onpointerdown = (event) => (this.drag = { x: event.clientX, y: event.clientY, far: false });
    viewport.onpointermove = (event) => {
      if (!this.drag || !event.buttons) return;
      const [dx, dy] = [event.clientX - this.drag.x, event.clientY - this.drag.y];
      if (!this.drag.far && Math.hypot(dx, dy) < 6) return;
      viewport.setPointerCapture(event.pointerId);
      this.drag = { x: event.clientX, y: event.clientY, far: true };
      this.move(dx, dy);
    };
    viewport.onpointerup = () => (this.drag = undefined);
    viewport.onwheel = (event) => {
      // A plain wheel scrolls the page; a pinch arrives as a wheel with Ctrl.
      if (!event.ctrlKey && !event.metaKey && !document.fullscreenElement) return;
      event.preventDefault();
      const box = viewport.getBoundingClientRect();
      this.zoom(Math.exp(-event.deltaY / 300), event.clientX - box.left, event.clientY - box.top);
    };
    viewport.onkeydown = (event) => {
      const pan = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] }[event.key];
      if (pan) this.move(...pan);
      else if (event.key === "Enter" || event.key === " ") event.target.dispatchEvent(new MouseEvent("click"));
      else return;
      event.preventDefault();
    };
  }

  show(markup) {
    if (markup === this.markup) return;
    const focused = this.picture.querySelector(":focus")?.dataset.node;
    const before = this.anchor;
    this.picture.innerHTML = this.markup = markup;
    const svg = this.picture.querySelector("svg");
    const { width, height } = (this.size = svg.viewBox.baseVal);
    svg.setAttribute("width", width);
    svg.setAttribute("height", height);
    if (focused) svg.querySelector(`[data-node="${focused}"]`)?.focus();
    // A zoomed view keeps the root where it was.
    this.anchor = svg.querySelector("[data-node]")?.transform.baseVal[0]?.matrix.e ?? 0;
    if (this.fitted) this.fit();
    else this.move((before - this.anchor) * this.scale, 0);
  }

  fit() {
    if (!this.size || !this.room) return;
    const { width, height } = this.room;
    const largest = document.fullscreenElement ? 2.5 : LARGEST_FIT;
    this.scale = Math.min(largest, (width - MARGIN) / this.size.width, (height - 2 * MARGIN) / this.size.height);
    this.x = (width - this.size.width * this.scale) / 2;
    this.y = MARGIN;
    this.place(true);
  }

  zoom(factor, x = this.room.width / 2, y = this.room.height / 2) {
    const scale = Math.min(8, Math.max(0.05, this.scale * factor));
    const change = 1 - scale / this.scale;
    this.scale = scale;
    this.move((x - this.x) * change, (y - this.y) * change);
  }

  move(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.place(false);
  }

  place(fitted) {
    this.fitted = fitted;
    this.viewport.classList.toggle("moved", !fitted);
    this.picture.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
  }
}

function element(tag, text, colour) {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  if (colour) made.style.setProperty("--colour", colour);
  return made;
}
