// Plays the story that Python wrote and drew. It works out nothing about melons.

import { connectTools, onWhitePaper } from "./tools.js";

export const MEMORY = "watermelon-story";
const SWIPE_PX = 60;
const ADDRESS = /^#(\d+)-(\d+)(-answer)?$/;

export class Player {
  // `openLesson` takes a chapter's place. The exported file has no lessons.
  constructor(root, scenery, openLesson) {
    Object.assign(this, { root, scenery, openLesson, drawn: new Map(), melons: new Map() });
    this.find = (selector) => root.querySelector(selector);
    this.svg = this.find(".figure > svg");
    this.svg.setAttribute("viewBox", `0 0 ${scenery.canvas.join(" ")}`);
    this.memory = recall();
    this.find(".back").onclick = () => this.back();
    this.find(".next").onclick = () => (this.isLast() && !this.isWaiting() ? this.startAgain() : this.next());
    this.find(".slider input").oninput = ({ target }) => this.slide(target.valueAsNumber);
    this.find(".lesson button").onclick = () => openLesson(this.scene().chapter);
    this.listening = new AbortController();
    const { signal } = this.listening;
    addEventListener("keydown", (event) => this.key(event), { signal, capture: true });
    addEventListener("hashchange", () => this.arrive(), { signal });
    this.svg.addEventListener("touchstart", ({ touches }) => (this.touch = touches.length === 1 && touches[0]), { passive: true });
    this.svg.addEventListener("touchend", ({ changedTouches: [end] }) => {
      const [across, down] = [end.clientX - this.touch.clientX, end.clientY - this.touch.clientY];
      if (Math.abs(across) > Math.max(SWIPE_PX, 2 * Math.abs(down))) across < 0 ? this.next() : this.back();
    });
  }

  close() {
    this.listening.abort();
  }

  // At first, and in another language.
  tell(told) {
    if (told.language === this.told?.language) return;
    const isFirst = !this.told;
    this.told = told;
    this.root.lang = told.language;
    this.scenes = told.chapters.flatMap(({ scenes }, chapter) =>
      scenes.map((scene, place) => ({ ...scene, chapter, place, name: `${chapter + 1}-${place + 1}` })),
    );
    const nav = this.find("nav");
    nav.ariaLabel = told.words.chapters;
    nav.replaceChildren(
      ...told.chapters.map(({ title }, chapter) => {
        const button = make("button", chapter + 1, { title, onclick: () => this.go(this.scenes.findIndex((scene) => scene.chapter === chapter)) });
        button.append(make("span", ` ${title}`));
        return button;
      }),
    );
    connectTools(this.root, told.words, { screen: this.root, file: "melons", picture: () => onWhitePaper(this.svg) });
    isFirst ? this.arrive() : this.show();
  }

  // The address names the scene; without one, the reader is back where they stopped.
  arrive() {
    const [, chapter, place, answer] = location.hash.match(ADDRESS) ?? [];
    const name = chapter ? `${chapter}-${place}` : this.memory.place;
    this.go(Math.max(this.scenes.findIndex((scene) => scene.name === name), 0), Boolean(answer));
  }

  scene = () => this.scenes[this.at];
  guess = () => this.scene().options[this.memory.guesses[this.scene().name]];
  isWaiting = () => this.scene().options.length > 0 && !this.shown;
  isLast = () => this.at === this.scenes.length - 1;

  go(at, isRevealed = false) {
    if (!this.scenes[at]) return;
    this.at = at;
    const { options, first_step } = this.scene();
    this.step = first_step;
    const shown = this.guess() ?? (isRevealed && options.find((option) => option.is_right));
    // From 1, so that 0 is none.
    this.shown = options.indexOf(shown) + 1;
    this.show();
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
  }

  // A question that nobody has answered is answered first, so that a clicker alone tells the story.
  next() {
    this.isWaiting() ? this.go(this.at, true) : this.go(this.at + 1);
  }

  back() {
    this.go(this.at - 1);
  }

  startAgain() {
    this.memory.guesses = {};
    this.go(0);
  }

  // The first answer is the reader's guess. The others can be looked at afterwards.
  choose(place) {
    if (!this.scene().options[place]) return;
    if (!this.shown) this.memory.guesses[this.scene().name] = place;
    this.shown = place + 1;
    this.show();
    this.find(".reply").scrollIntoView({ block: "nearest" });
  }

  slide(step) {
    if (!this.scene().steps[step]) return;
    this.step = step;
    this.show();
  }

  key(event) {
    const [target] = event.composedPath();
    const isElsewhere = !this.root.contains(target) && target.closest?.("input, textarea, [role=menu], [role=dialog]");
    if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere) return;
    const pages = { PageDown: () => this.next(), PageUp: () => this.back() };
    const arrows = target.type === "range" ? {} : { ArrowRight: pages.PageDown, ArrowLeft: pages.PageUp };
    const sliding = this.scene().steps.length && { ArrowUp: () => this.slide(this.step + 1), ArrowDown: () => this.slide(this.step - 1) };
    const act = { ...pages, ...arrows, ...sliding }[event.key];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  show() {
    const { title, text, figure, options, slider, steps, chapter, place, name } = this.scene();
    const { chapters, words } = this.told;
    const [option, step, count] = [options[this.shown - 1], steps[this.step], chapters[chapter].scenes.length];
    [...this.find("nav").children].forEach((button, other) => {
      button.ariaCurrent = other === chapter;
      button.style.setProperty("--done", `${100 * (other === chapter ? (place + 1) / count : other < chapter)}%`);
    });
    this.write(".where", `${chapters[chapter].title} · ${place + 1} / ${count}`);
    this.write("h2", (this.svg.ariaLabel = title));
    this.write(".text", text, "innerHTML");
    this.showOptions();
    this.find(".slider").hidden = !step;
    if (step) {
      Object.assign(this.find(".slider input"), { max: steps.length - 1, value: this.step, ariaLabel: slider, ariaValueText: step.value });
      this.write(".slider .name", slider);
      this.write(".slider .value", step.value);
    }
    const praise = option?.is_right && option === this.guess() ? `<strong>${words.correct}</strong> ` : "";
    this.write(".reply", praise + (option?.reply ?? step?.caption ?? ""), "innerHTML");
    this.find(".lesson").hidden = place < count - 1 || this.isWaiting();
    this.find(".lesson button").hidden = !this.openLesson;
    this.write(".lesson button", `${chapters[chapter].open} →`);
    this.write(".lesson span", this.openLesson ? "" : chapters[chapter].elsewhere);
    Object.assign(this.find(".back"), { textContent: words.back, disabled: !this.at });
    this.write(".next", this.isWaiting() ? words.reveal : this.isLast() ? words.again : words.next);
    this.find(".next").classList.toggle("waiting", this.isWaiting());
    this.draw((option ?? step)?.figure ?? figure);
    history.replaceState(history.state, "", `#${name}${option ? "-answer" : ""}`);
    remember(Object.assign(this.memory, { place: name }));
  }

  // Only what has changed, or a screen reader would read it all again.
  write(selector, value, property = "textContent") {
    const part = this.find(selector);
    if (part.written !== value) part[property] = part.written = value;
  }

  showOptions() {
    const [{ options }, { words }, box] = [this.scene(), this.told, this.find(".options")];
    const focused = [...box.children].findIndex((button) => button.matches(":focus"));
    box.hidden = !options.length;
    box.classList.toggle("answered", Boolean(this.shown));
    box.replaceChildren(
      ...options.map((option, place) => {
        const button = make("button", option.label, { onclick: () => this.choose(place) });
        const [isChosen, isRight] = [option === this.guess(), Boolean(this.shown) && option.is_right];
        button.classList.toggle("chosen", isChosen);
        button.classList.toggle("right", isRight);
        const notes = [isChosen && `${isRight ? "✓" : "✗"} ${words.yours}`, isRight && !isChosen && `✓ ${words.right}`];
        if (isChosen || isRight) button.append(make("small", notes.find(Boolean)));
        return button;
      }),
    );
    box.children[focused]?.focus();
  }

  // Parts that the last figure had too are left alone, and melons glide to their new spots.
  draw({ parts, melons }) {
    keep(this.find(".parts"), this.drawn, parts.map((place) => this.told.parts[place]));
    for (const [name, melon] of this.melons) {
      if (name in melons) continue;
      melon.remove();
      this.melons.delete(name);
    }
    const { under, over, size } = this.scenery;
    for (const [name, [x, y, wide, look]] of Object.entries(melons)) {
      const isNew = !this.melons.has(name);
      if (isNew) this.melons.set(name, Object.assign(group(""), { layers: new Map() }));
      const [melon, [whole, cut], looks] = [this.melons.get(name), this.scenery.melons[name], look.split(" ")];
      const layers = [...looks.map((word) => under[word]), whole, looks.includes("cut") && cut, ...looks.map((word) => over[word])];
      keep(melon, melon.layers, layers.filter(Boolean));
      const transform = `matrix(${wide / size},0,0,${wide / size},${x},${y})`;
      // The style glides; the attributes are for a saved copy.
      const attributes = { class: "melon", "data-melon": name, "data-look": look, transform, opacity: looks.includes("faint") ? 0.25 : 1 };
      for (const [key, value] of Object.entries(attributes)) melon.setAttribute(key, value);
      melon.style.transform = transform;
      if (isNew) this.find(".melons").append(melon);
    }
  }
}

const make = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent }, more);
const group = (innerHTML) => Object.assign(document.createElementNS("http://www.w3.org/2000/svg", "g"), { innerHTML });

// Makes `parent` hold these pieces of markup in order. `known` has the elements that it holds now.
function keep(parent, known, wanted) {
  for (const [markup, element] of known) {
    if (wanted.includes(markup)) continue;
    element.remove();
    known.delete(markup);
  }
  let before;
  for (const markup of wanted) {
    if (!known.has(markup)) {
      known.set(markup, group(markup));
      before ? before.after(known.get(markup)) : parent.prepend(known.get(markup));
    }
    before = known.get(markup);
  }
}

// A browser may withhold its storage, as in a frame on a course site. The story then plays without.
function recall() {
  try {
    return { guesses: {}, ...JSON.parse(localStorage.getItem(MEMORY)) };
  } catch {
    return { guesses: {} };
  }
}

function remember(memory) {
  try {
    localStorage.setItem(MEMORY, JSON.stringify(memory));
  } catch {}
}
