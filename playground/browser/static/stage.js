// Shows the frames that Python drew, and reports gestures. It computes nothing about the data.

import { beforeLeaving, isIdle, onPress, post } from "./door.js";
import { Scene } from "./scene.js";
import { announce, isFollowed } from "./thumb.js";
import { connectTools, icon, onWhitePaper } from "./tools.js";

const ZOOM_STEP = 1.5;
// While pictures follow the thumb here, the rest of the page waits for a pause this long.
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
    this.scene = new Scene(this.find(".viewport"), this.find(".picture"), this.find(".card"));
    this.note = document.createElement("small");
    this.close = beforeLeaving(root, () => this.send(), () => announce(this.data.slider?.name));
    this.input.oninput = () => this.moved(this.input.valueAsNumber);
    this.exact = this.find(".exact");
    this.exact.onchange = () => (this.exact.value ? this.moved(this.exact.valueAsNumber) : this.show());
    onPress(this.find(".viewport"), (event) => this.meaningOf(event));
  }

  update(data) {
    const { slider, frames, words, legend, height, seen } = (this.data = data);
    this.root.style.setProperty("--height", height ? `${height}px` : "auto");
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
      if (!this.unsent && !isAwaited) {
        this.input.value = this.value = slider.value;
        announce(slider.name, slider.value, false);
      }
    }
    this.find(".viewport").ariaLabel = words.picture;
    this.connectTools();
    this.find(".legend").replaceChildren(...legend.map(key), this.note);
    this.show();
  }

  // In a part of the page that is marked for it, full screen takes the charts along.
  connectTools() {
    const { words, file } = this.data;
    const together = this.root.getRootNode().host.closest(".st-key-projected");
    const named = { ...words, full: together ? words.projector : words.full };
    const zooms = { in: () => this.scene.zoom(ZOOM_STEP), out: () => this.scene.zoom(1 / ZOOM_STEP), fit: () => this.scene.fit() };
    connectTools(this.root, named, { screen: together ?? this.root, file, picture: () => this.standalone() }, zooms);
    for (const name of ["fit", "full"]) this.find(`[data-tool=${name}]`).textContent = named[name];
  }

  moved(value) {
    this.value = value;
    announce(this.data.slider.name, value, true);
    this.unsent = { token: this.data.slider.token, value };
    this.show();
    this.sendAfter(this.data.frames.length || isFollowed(this.data.slider.name) ? PAUSE_MS : 0);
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
    this.note.textContent = frame.note;
    this.scene.show(pictures[frame.picture], this.frameNumber());
  }

  standalone() {
    const { note } = this.data.frames[this.frameNumber()];
    return onWhitePaper(this.scene.svg, [...this.data.legend, ...(note ? [[note, ""]] : [])]);
  }
}

function element(tag, text, colour) {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  if (colour) made.style.setProperty("--colour", colour);
  return made;
}

function key([name, drawing]) {
  const made = element("span", name);
  made.prepend(icon(drawing));
  return made;
}
