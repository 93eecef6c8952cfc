// Line charts over steps, in SVG.

const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Maps the values' range onto pixels `from` to `to`, with ticks at round numbers that are `least` or more apart.
function axis(values, from, to, least = 0) {
  let low = values.reduce((a, b) => Math.min(a, b));
  let high = values.reduce((a, b) => Math.max(a, b));
  if (high - low <= Math.abs(high) * 1e-9) {
    const margin = Math.max(Math.abs(high) / 10, least) || 1;
    [low, high] = [low - margin, high + margin];
  }
  const rough = Math.max((high - low) / 5, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  const ticks = [];
  for (let index = Math.ceil(low / gap); index * gap <= high; index++) ticks.push(index * gap);
  return { ticks, low, high, at: (value) => +(from + ((value - low) / (high - low)) * (to - from)).toFixed(1) };
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const tickText = (value) => (value !== 0 && Math.abs(value) < 0.01 ? Number(value.toPrecision(3)).toExponential() : COMPACT.format(value));

// Each of `series` has a name, a colour, points as [step, value], and perhaps the steps of its restarts.
function chart(title, series) {
  series = series.filter(({ points }) => points?.length);
  if (!series.length) return null;
  const [width, height, left, right, top, bottom] = [400, 190, 46, 386, 8, 168];
  const all = series.flatMap(({ points }) => points);
  const x = axis(all.map(([step]) => step), left, right, 1);
  const y = axis(all.map(([, value]) => value), bottom, top);
  const upright = (step, attributes) => shape("line", { x1: x.at(step), x2: x.at(step), y1: top, y2: bottom, ...attributes });

  const rules = [
    y.ticks.map((tick) => shape("line", { class: "rule", x1: left, x2: right, y1: y.at(tick), y2: y.at(tick) })),
    y.ticks.map((tick) => shape("text", { x: left - 6, y: y.at(tick) + 4, "text-anchor": "end" }, tickText(tick))),
    x.ticks.map((tick) => shape("text", { x: x.at(tick), y: height - 5, "text-anchor": "middle" }, tickText(tick))),
  ];
  const drawn = series.map(({ name, colour, points, restarts = [] }) => {
    const dot = ([step, value]) =>
      shape("circle", { cx: x.at(step), cy: y.at(value), r: 2.5, fill: colour }, shape("title", {}, `${name}: ${number(value)} at step ${number(step)}`));
    return shape("g", {},
      restarts.filter((step) => step >= x.low && step <= x.high).map((step) => upright(step, { class: "restart", stroke: colour })),
      shape("polyline", { class: "curve", stroke: colour, points: points.map(([step, value]) => `${x.at(step)},${y.at(value)}`).join(" ") }),
      (points.length <= 30 ? points : points.slice(-1)).map(dot));
  });
  const picture = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${title} by step` }, rules, drawn);
  return card(`${title} by step`, picture, series.length > 1 ? legend(series) : null);
}

