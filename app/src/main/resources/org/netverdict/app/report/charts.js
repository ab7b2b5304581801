// The kinds of chart. Plots are uPlot's; bars with a label and a number are plain elements.

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const PLOT_MARGIN = { left: 52, right: 20 };

// For ticks at least so many seconds apart: the label, and a second line where the year or day changes.
const TIME_TICKS = [
  [28 * 86400, "{YYYY}-{MM}", null, null, null, null, null, null, 1],
  [86400, "{MM}-{DD}", "\n{YYYY}", null, null, null, null, null, 1],
  [60, "{HH}:{mm}", "\n{YYYY}-{MM}-{DD}", null, "\n{MM}-{DD}", null, null, null, 1],
  [0.001, "{HH}:{mm}:{ss}", "\n{YYYY}-{MM}-{DD}", null, "\n{MM}-{DD}", null, null, null, 1],
];

const plots = new Map();
const resizing = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    const shown = plots.get(target);
    if (contentRect.width > 0) shown?.setSize({ width: contentRect.width, height: shown.height });
  }
});

/** Frees the plots inside a part of the page that is about to be replaced. */
function discardPlots(part) {
  for (const [holder, shown] of plots) {
    if (part.contains(holder)) {
      resizing.unobserve(holder);
      shown.destroy();
      plots.delete(holder);
    }
  }
}

function figure(caption, ...content) {
  return element("figure", "", element("figcaption", "", caption), ...content);
}

function axis(more) {
  const grid = { stroke: colour("line"), width: 1 };
  return { stroke: colour("muted"), grid, ticks: { ...grid, size: 4 }, ...more };
}

function plot(description, { xAxis, yAxis, xScale, ...options }, data) {
  const holder = element("div");
  holder.setAttribute("role", "img");
  holder.setAttribute("aria-label", description);
  const settings = {
    width: 300,
    height: 200,
    padding: [16, PLOT_MARGIN.right, 0, 0],
    scales: { x: xScale ?? {}, y: { range: (_, low, high) => [0, high > 0 ? high * 1.08 : 1] } },
    axes: [
      axis(xAxis),
      axis({ size: PLOT_MARGIN.left, values: (_, ticks) => ticks.map(COMPACT.format), ...yAxis }),
    ],
    ...options,
  };
  plots.set(holder, new uPlot(settings, data, holder));
  resizing.observe(holder);
  return holder;
}

/** Plots against UTC. The data's first column is in seconds. */
function timePlot(description, { series, ...options }, data) {
  return plot(description, {
    tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
    xAxis: { values: TIME_TICKS, space: 70, size: 42 },
    series: [{ label: "UTC", value: (_, seconds) => (seconds == null ? "" : shortTime(seconds * 1000)) }, ...series],
    ...options,
  }, data);
}

function line(label, tone, more) {
  const value = (_, shown) => (shown == null ? "" : number(shown));
  return { label, stroke: colour(tone), width: 2, value, ...more };
}

function columns(label, tone, more) {
  const paths = uPlot.paths.bars({ size: [0.8, 36] });
  return line(label, tone, { fill: colour(tone), width: 0, paths, points: { show: false }, ...more });
}

/** Turns lists of [milliseconds, value] into uPlot's columns over one time axis. */
function aligned(...curves) {
  return uPlot.join(curves.map((points) => {
    const sorted = [...new Map(points)].sort(([a], [b]) => a - b);
    return [sorted.map(([time]) => time / 1000), sorted.map(([, value]) => value)];
  }));
}

/** Returns hooks that draw a line at the verdict's time, and shade the span if there is one. */
function marking(time, from, until) {
  const draw = ({ ctx, bbox, valToPos }) => {
    const x = (at) => Math.min(Math.max(valToPos(at / 1000, "x", true), bbox.left), bbox.left + bbox.width);
    ctx.save();
    if (until > from) {
      ctx.fillStyle = `${colour("critical")}22`;
      ctx.fillRect(x(from), bbox.top, x(until) - x(from), bbox.height);
    }
    ctx.fillStyle = colour("muted");
    ctx.fillRect(x(time), bbox.top, devicePixelRatio, bbox.height);
    ctx.textAlign = "center";
    ctx.textBaseline = "bottom";
    ctx.fillText("verdict", x(time), bbox.top);
    ctx.restore();
  };
  return { draw: [draw] };
}

/** Draws rows of { label, parts: [[tone, share]], limit, text }, where a full bar is a share of 1. */
function bars(rows) {
  return element("div", "bars", rows.flatMap(({ label, parts, limit, text }) => {
    const bar = element("div", "bar");
    for (const [tone, share] of parts) {
      bar.appendChild(element("span", tone)).style.width = `${share * 100}%`;
    }
    if (limit != null) bar.appendChild(element("span", "limit")).style.left = `${limit * 100}%`;
    return [element("span", "", label), bar, element("span", "", text)];
  }));
}
