// A flood's rates: as its verdict knew them, and as later reports completed them.

import { bars, figure, plot } from "./chart.js";
import { MINUTE, clock, number } from "./format.js";

/** @typedef {ChartSeries["points"]} Points */

/**
 * Returns the rates that a verdict saw.
 * @param {Verdict | undefined} verdict
 * @returns {Points}
 */
function recentRates(verdict) {
  const { recent_rate: rates, recent_step_s: seconds, recent_end, attack_end, attack_start } = verdict?.evidence ?? {};
  if (!Array.isArray(rates)) return [];
  const step = seconds * 1000;
  // The verdicts of release 0.1.0 do not say where their rates end.
  const end = Date.parse(recent_end) || Math.ceil(Date.parse(attack_end) / step) * step || Date.parse(attack_start) + step;
  return rates.map((value, index) => {
    const until = end - (rates.length - 1 - index) * step;
    return { from: until - step, until, value };
  });
}

/**
 * Returns a curve's rates. Each holds for the curve's least step, and at most for the longest.
 * @type {(curve: Curves[string], longest: number) => Points}
 */
export function ratesOf(curve, longest) {
  const step = curve.slice(1).reduce((least, [time], index) => Math.min(least, time - curve[index][0] || least), longest);
  return [...new Map(curve)].map(([from, { rate }]) => ({ from, until: from + step, value: rate }));
}

/** @type {(verdict: Verdict, closing: Verdict | undefined, evidence: Evidence, curves: Curves) => View} */
function course(verdict, closing, evidence, curves) {
  const known = recentRates(verdict);
  if (known.length === 0) return "";
  const step = evidence.recent_step_s * 1000;
  const start = Date.parse(evidence.attack_start);
  const ended = Date.parse(closing?.evidence.attack_end) || Infinity;
  const ending = recentRates(closing);
  const charted = ratesOf(curves.ddos_flood ?? [], step)
    .filter(({ from, until }) => until > start && from < Math.min(ended, ending[0]?.from ?? Infinity));
  const complete = [...charted, ...ending];
  const last = known[known.length - 1];
  const end = Math.min(ended, Math.max(last.until, complete.at(-1)?.until ?? 0));
  const margin = Math.max(2 * MINUTE, (end - start) / 4);
  /** @type {[number, number]} */
  const range = [Math.min(start, known[0].from) - margin, Math.max(end, verdict.time) + margin];
  const all = evidence.unit !== "packets" ? []
    : ratesOf(curves.ddos ?? [], Math.max(MINUTE, step)).filter(({ from, until }) => until > range[0] && from < range[1]);
  const later = verdict.closing ? [] : complete;
  const raised = later.find(({ from }) => from === last.from)?.value ?? 0;
  const rate = verdict.evidence.rate;
  /** @type {ChartSeries[]} */
  const series = [
    { label: "all traffic", tone: "accent", kind: "steps", thin: true, points: all },
    { label: "baseline", tone: "muted", kind: "steps", dashed: true, points: [{ from: range[0], until: range[1], value: evidence.baseline ?? 0 }] },
    { label: "flood, reported later", tone: "high", kind: "steps", dashed: true, points: later },
    { label: verdict.closing ? "flood" : "flood, known at the verdict", tone: "critical", kind: "steps", points: verdict.closing ? complete : known },
    { label: "in the message", tone: "critical", kind: "dots", points: rate === undefined ? [] : [{ ...last, value: rate }] },
  ];
  return plot({
    caption: `Traffic to ${verdict.subject}, in ${evidence.unit} a second; the attack is shaded`,
    height: 200,
    range,
    series: series.filter(({ points }) => points.length > 0),
    mark: verdict.time,
    shade: [start, end],
  }, raised > last.value * 1.05
    && `At ${clock(verdict.time)} the exporter had reported ${number(last.value)} for the interval from ${clock(last.from)}. Its later reports raised that to ${number(raised)}.`);
}

/** @type {(verdict: Verdict, story: Story, source: Source) => Promise<View>} */
export async function floodPicture(verdict, { verdicts }, source) {
  const at = verdicts.indexOf(verdict);
  const closing = verdicts.slice(at).find((other) => other.closing);
  const opening = verdicts.slice(0, at + 1).findLast((other) => !other.closing);
  const evidence = { unit: "packets", ...opening?.evidence, ...verdict.evidence };
  const { rate: raised, peak_rate: peak = closing?.evidence.peak_rate } = verdict.evidence;
  const { baseline, direction } = /** @type {Evidence} */ (evidence);
  const rates = /** @type {[string, string, number][]} */ ([
    ["at the verdict", "critical", raised],
    ["peak", "high", peak],
    [direction === "outbound" ? "victim's baseline" : "baseline", "low", baseline],
  ]).filter(([, , rate]) => rate !== undefined);
  const top = Math.max(...rates.map(([, , rate]) => rate));
  return [
    course(verdict, closing, evidence, await source.curves(verdict.subject, verdict.old)),
    top > 0 ? figure(
      `Rate against baseline, in ${evidence.unit} a second`,
      bars(rates.map(([label, tone, rate]) => ({ label, parts: [[tone, rate / top]], text: number(rate) }))),
    ) : "",
  ];
}
