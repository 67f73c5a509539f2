// A picture on the stage: which of its parts a step shows, where its rows sit, and the camera.

import { icon } from "./tools.js";

const LARGEST_FIT = 1.3;
const MARGIN = 6;
const ZOOMS = [0.05, 60];
// Words that would be drawn smaller than this share of their size are left out.
const LEGIBLE = 0.45;

export class Scene {
  constructor(viewport, picture, card) {
    Object.assign(this, { viewport, picture, card, x: 0, y: 0, scale: 1, fitted: true, tiers: [] });
    new ResizeObserver(([{ contentRect }]) => {
      this.room = contentRect;
      if (this.fitted) this.fit();
    }).observe(viewport);
    this.listenForMoves();
    const point = ({ target }) => this.pointAt(target.closest?.("[data-card]"));
    viewport.onpointerover = point;
    viewport.addEventListener("focusin", point);
    viewport.onpointerleave = ({ pointerType }) => pointerType === "touch" || this.pointAt();
    viewport.addEventListener("focusout", () => this.pointAt());
  }

  listenForMoves() {
    const { viewport } = this;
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

  show(markup, step) {
    if (markup === this.markup && step === this.step) return;
    const focused = this.picture.querySelector(":focus")?.dataset.node;
    const isNew = markup !== this.markup;
    if (isNew) this.load(markup);
    this.step = step;
    for (const { part, stand, first, last } of this.parts) {
      const [shown, hidden] = first <= step && step <= last ? [part, stand] : [stand, part];
      if (hidden.parentNode) hidden.replaceWith(shown);
    }
    for (const row of this.rows) {
      const places = row.dataset.places.split(" ");
      // The style glides; the attribute is for a saved copy.
      row.setAttribute("transform", (row.style.transform = places[Math.min(step, places.length - 1)]));
    }
    this.pointAt();
    if (focused) this.svg.querySelector(`[data-node="${focused}"]`)?.focus();
    if (isNew) this.reframe();
  }

  load(markup) {
    this.picture.innerHTML = this.markup = markup;
    this.svg = this.picture.querySelector("svg");
    const all = (selector) => [...this.svg.querySelectorAll(selector)];
    this.parts = all("[data-steps]").map((part) => {
      const [first, last = Infinity] = part.dataset.steps.split(" ").map(Number);
      return { part, first, last, stand: document.createComment("") };
    });
    [this.rows, this.tiers] = [all("[data-places]"), all("[data-scale]")];
    const { width, height } = (this.size = this.svg.viewBox.baseVal);
    this.viewport.style.setProperty("--aspect", width / height);
    this.svg.setAttribute("width", width);
    this.svg.setAttribute("height", height);
  }

  // A zoomed view keeps the root where it was.
  reframe() {
    const before = this.anchor;
    this.anchor = this.svg.querySelector("[data-node]")?.transform.baseVal[0]?.matrix.e ?? 0;
    if (this.fitted) this.fit();
    else this.move((before - this.anchor) * this.scale, 0);
  }

  // Lights a row's way down the tree, and shows its cells.
  pointAt(row) {
    if (row === this.pointed) return;
    this.pointed = row;
    for (const part of [...this.lit ?? []]) part.classList.remove("lit");
    const way = row?.dataset.way.split(" ").slice(0, this.step + 1) ?? [];
    this.lit = row && [row, ...this.svg.querySelectorAll(way.map((node) => `[data-node="${node}"], [data-edge="${node}"]`).join())];
    for (const part of this.lit ?? []) part.classList.add("lit");
    this.picture.classList.toggle("pointing", Boolean(row));
    this.card.hidden = !row;
    if (!row) return;
    const [heading, ...cells] = JSON.parse(row.dataset.card);
    const text = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    const list = document.createElement("dl");
    list.append(...cells.map((cell, place) => text(place % 2 ? "dd" : "dt", cell)));
    this.card.replaceChildren(text("b", heading), icon(row.innerHTML), list);
    const [own, room] = [row.getBoundingClientRect(), this.viewport.getBoundingClientRect()];
    this.card.classList.toggle("right", own.x + own.width / 2 < room.x + room.width / 2);
  }

  fit() {
    if (!this.size || !this.room) return;
    const { width, height } = this.room;
    const largest = document.fullscreenElement ? 2.5 : LARGEST_FIT;
    this.scale = Math.min(largest, (width - MARGIN) / this.size.width, (height - MARGIN) / this.size.height);
    this.x = (width - this.size.width * this.scale) / 2;
    this.y = MARGIN / 2;
    this.place(true);
  }

  zoom(factor, x = this.room.width / 2, y = this.room.height / 2) {
    const scale = Math.min(ZOOMS[1], Math.max(ZOOMS[0], this.scale * factor));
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
    let isOverview = false;
    for (const tier of this.tiers) isOverview |= tier.classList.toggle("far", tier.dataset.scale * this.scale < LEGIBLE);
    this.viewport.classList.toggle("moved", !fitted);
    this.viewport.classList.toggle("overview", Boolean(isOverview));
    this.picture.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
  }
}
