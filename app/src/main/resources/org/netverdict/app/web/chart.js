// The one kind of plot. uPlot draws it; its key gives the values that hold under the pointer.

import { html, render } from "lit-html";
import { dateTime, clock, number } from "./format.js";
import { colour } from "./theme.js";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) => [power, 2 * power, 5 * power]);

// For ticks at least so many milliseconds apart: the label, and a second line where the year or day changes.
const TIME_TICKS = [
  [28 * 864e5, "{YYYY}-{MM}", null, null, null, null, null, null, 1],
  [864e5, "{MM}-{DD}", "\n{YYYY}", null, null, null, null, null, 1],
  [6e4, "{HH}:{mm}", "\n{YYYY}-{MM}-{DD}", null, "\n{MM}-{DD}", null, null, null, 1],
  [1, "{HH}:{mm}:{ss}", "\n{YYYY}-{MM}-{DD}", null, "\n{MM}-{DD}", null, null, null, 1],
];

/**
 * Returns a series as uPlot's two columns, with a null wherever its steps leave a gap.
 * @param {ChartSeries} series
 * @returns {import("uplot").AlignedData}
 */
function columns({ kind, points, hidden }) {
  /** @type {[number, number | null][]} */
  const places = hidden ? [] : points.flatMap(({ from, until, value, top = value }, index) => {
    if (kind !== "steps") return [[kind === "line" ? from : (from + until) / 2, top]];
    const end = Math.min(until, points[index + 1]?.from ?? until);
    /** @type {[number, number | null][]} */
    const step = [[from, value], [end - 1, value]];
    return points[index + 1]?.from === end ? step : [...step, [end, null]];
  });
  return [places.map(([x]) => x), places.map(([, y]) => y)];
}

/**
 * @param {ChartSeries} series
 * @param {number} room the pixels that a bar may fill
 * @returns {import("uplot").Series}
 */
function strokes({ kind, tone, dashed, thin }, room) {
  const stroke = colour(tone);
  if (kind === "bars") {
    const width = Math.min(36, Math.max(1, room * 0.8));
    return { fill: stroke, width: 0, points: { show: false }, paths: uPlot.paths.bars?.({ size: [1, width, width] }) };
  }
  return kind === "dots"
    ? { stroke, paths: () => null, points: { show: true, size: 9, width: 2, fill: colour("card") } }
    : { stroke, width: thin ? 1 : 2, dash: dashed ? [6, 4] : [], points: { show: false } };
}

/**
 * @param {Chart} chart
 * @returns {import("uplot").Axis[]}
 */
function axes({ x, wholeNumbers }) {
  const grid = { stroke: colour("line"), width: 1 };
  const both = { stroke: colour("muted"), grid, ticks: { ...grid, size: 4 } };
  /** @type {import("uplot").Axis} */
  const across = !x ? { values: TIME_TICKS, space: 70, size: 42 }
    : "label" in x ? { label: x.label, labelSize: 18, labelFont: "12px system-ui, sans-serif", size: 28 }
    : { grid: { show: false }, incrs: WHOLE_STEPS, space: 34, size: 28, values: (_, ticks) => ticks.map((tick) => x.ticks[tick] ?? "") };
  return [
    { ...both, ...across },
    { ...both, size: 52, values: (_, ticks) => ticks.map(COMPACT.format), ...(wholeNumbers && { incrs: WHOLE_STEPS, space: 20 }) },
  ];
}

/** @type {(plot: import("uplot"), chart: Chart) => void} */
function drawMarks(plot, { mark, shade }) {
  const { ctx, bbox } = plot;
  /** @param {number} at */
  const x = (at) => Math.min(Math.max(plot.valToPos(at, "x", true), bbox.left), bbox.left + bbox.width);
  ctx.save();
  if (shade) {
    ctx.fillStyle = `${colour("critical")}22`;
    ctx.fillRect(x(shade[0]), bbox.top, x(shade[1]) - x(shade[0]), bbox.height);
  }
  if (mark !== undefined) {
    ctx.fillStyle = colour("muted");
    ctx.fillRect(x(mark), bbox.top, devicePixelRatio, bbox.height);
    ctx.textAlign = "center";
    ctx.textBaseline = "bottom";
    ctx.fillText("verdict", x(mark), bbox.top);
  }
  ctx.restore();
}

/** @type {(chart: Chart, at: number | undefined) => View} */
function key({ x, series }, at) {
  const held = series.map(({ points }) => points.findLast(({ from, until }) => at !== undefined && from <= at && at < until));
  const [shortest] = held.filter((point) => point !== undefined).sort((a, b) => a.until - a.from - (b.until - b.from));
  const place = at === undefined ? ""
    : x ? ("names" in x ? x.names[Math.round(at)] : `at ${at.toFixed(2)}`)
    : shortest ? `${dateTime(shortest.from)} to ${clock(shortest.until)}` : dateTime(at);
  return html`
    <span class="series">${series.map(({ label, tone, kind, dashed, word, points, toggle, hidden }, index) => {
      const point = kind === "dots" && points.length === 1 && !x ? points[0] : held[index];
      const entry = html`<i class="${tone} ${kind} ${dashed ? "dashed" : ""}"></i>${label} <b>${point && !hidden && !word ? number(point.value) : ""}</b>`;
      return toggle
        ? html`<a class=${hidden ? "off" : ""} href=${toggle} title="${hidden ? "Show" : "Hide"} ${label}">${entry}</a>`
        : html`<span>${entry}</span>`;
    })}</span>
    <span class="place">${place}</span>`;
}

class PlotElement extends HTMLElement {
  /** @type {Chart | undefined} */
  #chart;
  /** @type {import("uplot") | undefined} */
  #plot;
  #drawn = "";
  #canvas = document.createElement("div");
  #key = Object.assign(document.createElement("p"), { className: "key" });
  #redraw = () => this.#draw();
  #resizing = new ResizeObserver(() => requestAnimationFrame(this.#redraw));

  /** @returns {Chart | undefined} */
  get chart() {
    return this.#chart;
  }

  /** @param {Chart} chart */
  set chart(chart) {
    this.#chart = chart;
    this.#draw();
  }

  connectedCallback() {
    this.#canvas.role = "img";
    this.append(this.#canvas, this.#key);
    this.#resizing.observe(this);
    addEventListener("theme", this.#redraw);
    this.#draw();
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
    removeEventListener("theme", this.#redraw);
    this.#plot?.destroy();
    this.#plot = undefined;
    this.#drawn = "";
  }

  #draw() {
    const chart = this.#chart;
    const width = this.clientWidth;
    const wanted = JSON.stringify([chart, width, colour("text")]);
    if (!chart || width === 0 || wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#canvas.ariaLabel = chart.caption;
    const [from, until] = chart.range;
    /** @param {ChartSeries} series */
    const room = ({ points: [first] }) => (first ? ((width - 72) * (first.until - first.from)) / (until - from) : 1);
    this.#plot?.destroy();
    this.#plot = new uPlot({
      width,
      height: chart.height,
      padding: [16, 20, 0, 0],
      ms: 1,
      tzDate: (time) => uPlot.tzDate(new Date(time), "Etc/UTC"),
      scales: {
        x: { time: !chart.x, range: () => chart.range },
        y: { range: (_, low, high) => [0, high > 0 ? high * 1.08 : 1] },
      },
      axes: axes(chart),
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: Boolean(chart.onSelect), setScale: false } },
      series: [{}, ...chart.series.map((series) => strokes(series, room(series)))],
      hooks: {
        draw: [(plot) => drawMarks(plot, chart)],
        setCursor: [({ cursor: { left = -1 }, posToVal }) => render(key(chart, left < 0 ? undefined : posToVal(left, "x")), this.#key)],
        setSelect: [({ select, posToVal }) => {
          if (select.width > 2) chart.onSelect?.(posToVal(select.left, "x"), posToVal(select.left + select.width, "x"));
        }],
      },
    }, uPlot.join([[chart.range], ...chart.series.map(columns)]), this.#canvas);
    render(key(chart, undefined), this.#key);
  }
}

customElements.define("nv-plot", PlotElement);

/** @type {(chart: Chart, note?: View) => View} */
export const plot = (chart, note) => figure(chart.caption, html`<nv-plot .chart=${chart}></nv-plot>`, note);

/** @type {(caption: string, content: View, note?: View) => View} */
export const figure = (caption, content, note) =>
  html`<figure><figcaption>${caption}</figcaption>${content}${note ? html`<p class="note">${note}</p>` : ""}</figure>`;

/**
 * Draws labelled bars, where a full one is a share of 1.
 * @param {{ label: string, parts: [string, number][], limit?: number, text: string }[]} rows
 */
export const bars = (rows) => html`<div class="bars">${rows.map(({ label, parts, limit, text }) => html`
  <span>${label}</span>
  <div class="bar">
    ${parts.map(([tone, share]) => html`<span class=${tone} .style=${`width: ${Number(share) * 100}%`}></span>`)}
    ${limit === undefined ? "" : html`<span class="limit" .style=${`left: ${Number(limit) * 100}%`}></span>`}
  </div>
  <span>${text}</span>`)}</div>`;
