// Full screen, and saving a picture for a slide, whatever the page's theme.

const SVG = "http://www.w3.org/2000/svg";
const INK = "#1D2A25";
const FONT = '"Source Sans", "Source Sans 3", Helvetica, Arial, "Noto Sans CJK SC", sans-serif';
const [MARGIN, LINE, TYPE, NARROWEST] = [12, 28, 15, 420];
const LARGEST_PNG = 8000;

// Wires the buttons under `root` that have a `data-tool`. `more` has the actions of further ones.
export function connectTools(root, words, { screen, file, picture }, more = {}) {
  const actions = {
    full: () => (document.fullscreenElement ? document.exitFullscreen() : fill(screen)),
    svg: async () => save(address(await picture()), `${file}.svg`),
    png: async () => save(await png(await picture()), `${file}.png`),
    ...more,
  };
  for (const button of root.querySelectorAll("[data-tool]")) {
    button.title = button.ariaLabel = words[button.dataset.tool];
    button.onclick = actions[button.dataset.tool];
  }
}

function fill(screen) {
  // Only a component knows the theme's colours, and a part of the page has no background of its own.
  screen.style.background = getComputedStyle(document.querySelector("[data-testid=stApp]") ?? document.body).backgroundColor;
  screen.onfullscreenchange = () => document.fullscreenElement || (screen.style.background = "");
  screen.requestFullscreen();
}

function svgElement(tag, attributes, markup = "") {
  const made = Object.assign(document.createElementNS(SVG, tag), { innerHTML: markup });
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// A legend's or a row's drawing, which fills 64 units around the origin.
export const icon = (drawing) => svgElement("svg", { viewBox: "-34 -34 68 68", "aria-hidden": true }, drawing);

// A copy of the whole picture in dark ink, with the legend's [name, drawing] under it.
export function onWhitePaper(picture, legend = []) {
  const { x, y, width, height } = picture.viewBox.baseVal;
  const whole = Math.max(width, legend.length ? NARROWEST : 0) + 2 * MARGIN;
  const copy = svgElement("g", { transform: `translate(${(whole - width) / 2 - x} ${MARGIN - y})` });
  for (const name of ["fill", "font-size", "text-anchor"]) if (picture.hasAttribute(name)) copy.setAttribute(name, picture.getAttribute(name));
  copy.append(...picture.cloneNode(true).children);
  for (const row of copy.querySelectorAll("[data-places], [data-melon]")) row.removeAttribute("style");

  const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font: `${TYPE}px ${FONT}` });
  let [left, top] = [MARGIN, height + MARGIN + LINE];
  const keys = legend.flatMap(([name, drawing]) => {
    const span = LINE + 1.1 * pen.measureText(name).width;
    if (left > MARGIN && left + span > whole - MARGIN) [left, top] = [MARGIN, top + LINE];
    const sign = svgElement("g", { transform: `translate(${left + 11} ${top - 5}) scale(.36)` }, drawing);
    const text = Object.assign(svgElement("text", { x: left + (drawing ? LINE : 0), y: top, "font-size": TYPE, fill: INK }), { textContent: name });
    left += span + MARGIN;
    return [sign, text];
  });

  const size = { width: Math.ceil(whole), height: Math.ceil(MARGIN + (keys.length ? top : height + MARGIN)) };
  const paper = svgElement("svg", { ...size, viewBox: `0 0 ${size.width} ${size.height}`, color: INK, "font-family": FONT });
  paper.append(svgElement("rect", { ...size, fill: "#FFFFFF" }), copy, ...keys);
  return paper;
}

const address = (svg) => URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }));

async function png(svg) {
  const image = Object.assign(new Image(), { src: address(svg) });
  await image.decode();
  // An overview's smallest words need more pixels.
  const smallest = Math.min(1, ...[...svg.querySelectorAll("[data-scale]")].map((tier) => tier.dataset.scale));
  const scale = Math.min(Math.max(3, 1 / smallest), LARGEST_PNG / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.toDataURL("image/png");
}

function save(href, download) {
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
