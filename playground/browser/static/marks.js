// Draws a chart's moving traces over it, in a millisecond. Plotly would take thirty to move one.
// They are Plotly's own traces, of the few kinds below, so that a saved picture can include them.

const DASHES = { dot: [1, 1], dash: [3, 3], dashdot: [3, 1, 1, 1] };
const STAR = "M0-1L.22-.31H.95L.36.12.59.81 0 .38-.59.81-.36.12-.95-.31H-.22Z";
const ANCHORS = { left: "end", center: "middle", right: "start" };

export function drawMarks(layer, plot, traces) {
  const { xaxis, yaxis } = plot._fullLayout;
  const pixel = (axis, value) => axis._offset + axis.c2p(value);
  const hidden = plot.data.filter(({ visible }) => visible === "legendonly").map(({ name }) => name);
  const shown = traces.filter(({ name }) => !hidden.includes(name));
  layer.replaceChildren(
    ...shown.flatMap((trace) => {
      const points = trace.x.map((x, place) => (x === null || trace.y[place] === null ? null : [pixel(xaxis, x), pixel(yaxis, trace.y[place])]));
      if (trace.mode === "lines") return line(trace, points);
      return points.flatMap((point, place) => (point ? (trace.mode === "text" ? text : marker)(trace, point, place) : []));
    }),
  );
}

function element(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) made.setAttribute(name, value);
  return made;
}

function line({ line: { color, width, dash, shape }, fillcolor }, points) {
  const to = (point) => (shape === "hv" ? `H${point[0]}V${point[1]}` : `L${point}`);
  const d = points.map((point, place) => (point ? (points[place - 1] ? to(point) : `M${point}`) : "")).join("");
  const dashes = DASHES[dash]?.map((length) => length * Math.max(width, 3));
  return element("path", { d, fill: fillcolor ?? "none", stroke: color, "stroke-width": width, "stroke-dasharray": dashes });
}

function marker({ marker: { color, symbol, size, line }, x, y }, [cx, cy], place) {
  const at = { "data-x": x[place], "data-y": y[place] };
  if (symbol === "star") return element("path", { ...at, d: STAR, fill: color, transform: `translate(${cx} ${cy}) scale(${0.7 * size})` });
  return element("circle", { ...at, cx, cy, r: size / 2, fill: "none", stroke: color, "stroke-width": line.width });
}

function text({ text, textposition, textfont: { size, weight }, opacity }, [x, y], place) {
  const [up, across] = textposition.split(" ");
  const style = { "font-size": size, "font-weight": weight, "text-anchor": ANCHORS[across], opacity, fill: "currentColor" };
  return Object.assign(element("text", { ...style, x, y, dy: up === "top" ? "-.4em" : ".35em" }), { textContent: text[place] });
}
