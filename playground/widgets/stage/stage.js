// Shows the frames that Python drew, and reports gestures. It computes nothing about the data.

const LARGEST_FIT = 1.35;
const MARGIN = 12;
// While frames follow the thumb here, the rest of the page waits for a pause this long.
const PAUSE_MS = 140;

export default function (component) {
  const root = component.parentElement.querySelector(".stage");
  root.stage ??= new Stage(root);
  root.stage.update(component);
}

class Stage {
  constructor(root) {
    this.root = root;
    this.find = (selector) => root.querySelector(selector);
    this.input = this.find("input");
    this.camera = new Camera(this.find(".viewport"), this.find(".picture"), (node) =>
      this.component.setTriggerValue("clicked", { node, value: this.input.valueAsNumber }),
    );
    this.input.oninput = () => this.moved();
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

  update(component) {
    this.component = component;
    const { slider, frames, words, legend, height, answered } = (this.data = component.data);
    this.root.style.height = height ? `${height}px` : "";
    this.find(".slider").hidden = !slider;
    this.find(".canvas").hidden = !frames.length;
    if (answered === this.awaited) this.awaited = undefined;
    if (slider) {
      this.find(".name").textContent = slider.label;
      Object.assign(this.input, { min: slider.low, max: slider.high, step: slider.step });
      // Room for the longest value keeps the track still under the hand.
      this.find("output").style.width = `${String(slider.high).length + String(slider.step).length - 0.8}ch`;
      // A reply to an earlier position must not pull the thumb back.
      if (!this.unsent && !this.awaited) this.input.value = slider.value;
      else if (!this.timer) this.send();
    }
    this.find(".viewport").ariaLabel = words.picture;
    for (const button of this.root.querySelectorAll("[data-tool]")) {
      button.title = button.ariaLabel = words[button.dataset.tool];
      if (["fit", "full"].includes(button.dataset.tool)) button.textContent = button.title;
    }
    this.find(".legend").replaceChildren(...legend.map(([name, colour]) => element("span", name, colour)));
    this.show();
  }

  moved() {
    this.unsent = true;
    this.show();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), this.data.frames.length ? PAUSE_MS : 0);
  }

  send() {
    this.timer = undefined;
    if (!this.unsent) return;
    // One report at a time, so that slow reruns finish; a reply that never comes is given up.
    const waited = Date.now() - (this.awaited ?? 0);
    if (waited < 600) return void setTimeout(() => this.timer || this.send(), 600 - waited);
    this.unsent = false;
    this.awaited = Date.now();
    this.component.setStateValue("moved", { value: this.input.valueAsNumber, at: this.awaited });
  }

  show() {
    const { slider, frames, pictures } = this.data;
    this.find("output").textContent = this.input.value;
    const frame = frames[slider ? this.input.valueAsNumber - slider.low : 0];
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
    svg.style.background = style.getPropertyValue("--st-background-color");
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
  constructor(viewport, picture, clicked) {
    Object.assign(this, { viewport, picture, x: 0, y: 0, scale: 1, fitted: true });
    const click = (target) => {
      const node = target.closest("[data-node]");
      if (node) clicked(Number(node.dataset.node));
    };
    new ResizeObserver(([{ contentRect }]) => {
      this.room = contentRect;
      if (this.fitted) this.fit();
    }).observe(viewport);
    viewport.onpointerdown = (event) => (this.drag = { x: event.clientX, y: event.clientY, far: false });
    viewport.onpointermove = (event) => {
      if (!this.drag || !event.buttons) return;
      const [dx, dy] = [event.clientX - this.drag.x, event.clientY - this.drag.y];
      if (!this.drag.far && Math.hypot(dx, dy) < 5) return;
      viewport.setPointerCapture(event.pointerId);
      this.drag = { x: event.clientX, y: event.clientY, far: true };
      this.move(dx, dy);
    };
    viewport.onclick = (event) => {
      if (!this.drag?.far) click(event.target);
      this.drag = undefined;
    };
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
      else if (event.key === "Enter" || event.key === " ") click(event.target);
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
