// What the pages are made of. A string only ever becomes a text node, so no name or sample turns into markup.

// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888"];
const colourOf = (index) => COLOURS[index % COLOURS.length];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(2).filter((child) => child !== null && child !== undefined));
  return node;
}
const element = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const card = (title, ...children) => element("section", {}, element("h3", {}, title), ...children);
const prose = (text) => element("span", { class: "prose" }, text);
const badge = (state) => element("span", { class: `state ${state}` }, state);

function number(value) {
  if (typeof value !== "number") return value === null ? "not finite" : "";
  if (Number.isInteger(value) || Math.abs(value) >= 1000) return Math.round(value).toLocaleString("en");
  return Math.abs(value) < 0.001 ? value.toExponential(2) : String(Number(value.toPrecision(4)));
}

function duration(seconds) {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
}

const listed = (values) => Object.entries(values).map(([name, value]) => `${name} ${number(value)}`).join(", ");

function table(id, header, rows) {
  const row = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
  const body = element("tbody", {}, rows.map((cells) => row("td", cells)));
  return element("div", { class: "scroll", id }, element("table", {}, element("thead", {}, row("th", header)), body));
}

// `entries` have a name and a colour.
function legend(entries) {
  const swatch = (colour) => element("span", { class: "swatch", style: `background:${colour}` });
  return element("div", { class: "legend" }, entries.map(({ name, colour }) => element("span", {}, swatch(colour), name)));
}

// A bar of the parts of a step, given in seconds.
function timeSplit(parts) {
  const total = Object.values(parts).reduce((sum, seconds) => sum + seconds, 0) || 1;
  const entries = Object.entries(parts).map(([name, seconds], index) => ({
    name: `${name} ${Math.round((100 * seconds) / total)}%`,
    colour: colourOf(index),
    share: seconds / total,
  }));
  const piece = ({ name, colour, share }) => element("span", { title: name, style: `width:${100 * share}%;background:${colour}` });
  return [element("div", { class: "split" }, entries.map(piece)), legend(entries)];
}

function sampleList(samples) {
  const entry = ({ input, output, reference }) => [
    element("dt", {}, input),
    element("dd", {}, output || "(nothing)"),
    element("dd", { class: "reference" }, `Reference: ${reference}`),
  ];
  return element("dl", { class: "samples" }, samples.map(entry));
}

