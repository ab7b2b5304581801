// For each analysis, the figures that explain a verdict.

import { html } from "lit-html";
import { bars, figure, plot } from "./chart.js";
import { floodPicture } from "./flood-picture.js";
import { MINUTE, number, percent } from "./format.js";
import { joinedPicture } from "./joined-picture.js";

/** @typedef {(verdict: Verdict, story: Story, source: Source) => View | Promise<View>} Picture */

const STATE_TONES = Object.entries({ good: "quiet", probed: "medium", attacked: "high", compromised: "critical" });

/** @type {Picture} */
async function scanPicture(verdict, _, source) {
  const { cell, d_count: slow, terminals, d_thres: limit } = verdict.evidence;
  const found = [...await source.terminals(verdict), verdict];
  const scanned = [...new Map(found.map((each) => [each.subject, each])).values()]
    .sort((a, b) => a.subject.localeCompare(b.subject, "en", { numeric: true }));
  const names = scanned.map(({ subject }) => subject);
  const own = names.indexOf(verdict.subject);
  /** @type {(label: string, tone: string, kind: "bars" | "dots", valueOf: (evidence: Evidence) => number | undefined) => ChartSeries} */
  const series = (label, tone, kind, valueOf) => ({
    label, tone, kind,
    points: scanned.flatMap(({ evidence }, index) => {
      const value = valueOf(evidence);
      return value === undefined ? [] : [{ from: index - 0.5, until: index + 0.5, value }];
    }),
  });
  return [
    plot({
      caption: `Round-trip time of each terminal in ${cell}, in ms`,
      height: 200,
      range: [-0.6, names.length - 0.4],
      x: { names, ticks: names.map((name) => name.replace(/^(\d+\.){2}\d+(?=\.)|^.*(?=:)/, "")) },
      mark: own,
      series: [
        series("slower", "high", "bars", ({ d_score, rtt_ms }) => (d_score < 0 ? rtt_ms : undefined)),
        series("as usual", "low", "bars", ({ d_score, rtt_ms }) => (d_score < 0 ? undefined : rtt_ms)),
        series("baseline", "text", "dots", ({ usual_rtt_ms }) => usual_rtt_ms),
        { ...series("no answer", "critical", "dots", ({ rtt_ms }) => (rtt_ms === undefined ? 0 : undefined)), word: "none" },
      ].filter(({ points }) => points.length > 0),
    }, verdict.evidence.rtt_ms === undefined && `${verdict.subject} gave no round-trip time.`),
    terminals > 0 ? figure(
      `Terminals slower than usual${limit === undefined ? "" : `; congestion from ${number(limit * terminals)}`}`,
      bars([{ label: "slower", parts: [["high", slow / terminals]], limit, text: `${slow} of ${terminals}` }]),
    ) : "",
  ];
}

/** @type {Picture} */
function natPicture({ evidence: { probability, min_probability: limit } }) {
  return probability === undefined ? "" : figure(
    `Probability of a NAT device${limit === undefined ? "" : `; reported from ${percent(limit)}`}`,
    bars([{ label: "NAT", parts: [["medium", probability]], limit, text: percent(probability) }]),
  );
}

/**
 * Returns a host's situation, minute by minute.
 * @param {Curves[string]} curve
 * @returns {ChartSeries}
 */
export const situationSeries = (curve) => ({
  label: "situation", tone: "accent", kind: "steps",
  points: [...new Map(curve)].map(([from, { value }]) => ({ from, until: from + MINUTE, value })),
});

/** @type {(verdict: Verdict, curves: Curves) => View} */
function situationCurve({ subject, time, evidence }, { situation = [] }) {
  const curve = situation.filter(([at]) => Math.abs(at - time) < 120 * MINUTE);
  if (curve.length === 0) return "";
  const [minute = time, then] = curve.find(([at]) => at <= time && time < at + MINUTE) ?? [];
  const ahead = then ? [then.forecast, then.forecast_2, then.forecast_3] : [];
  /** @type {ChartSeries[]} */
  const series = [
    situationSeries(curve),
    {
      label: "forecast", tone: "high", kind: "steps", dashed: true,
      points: ahead.map((value, index) => ({ from: minute + (index + 1) * MINUTE, until: minute + (index + 2) * MINUTE, value })),
    },
    {
      label: "at the verdict", tone: "critical", kind: "dots",
      points: evidence.situation_value === undefined ? [] : [{ from: time, until: time, value: evidence.situation_value }],
    },
  ];
  return plot({
    caption: `Situation of ${subject} at the end of each minute, from 0 (good) to 100`,
    height: 170,
    range: [Math.min(curve[0][0], time) - MINUTE, Math.max(curve[curve.length - 1][0], minute + 3 * MINUTE) + 2 * MINUTE],
    mark: time,
    series: series.filter(({ points }) => points.length > 0),
  });
}

/** @type {Picture} */
async function situationPicture(verdict, _, source) {
  const { probabilities, forecast = [] } = verdict.evidence;
  /** @type {Record<string, number>[]} */
  const minutes = probabilities ? [probabilities, ...forecast] : [];
  const rows = minutes.map((states, ahead) => {
    const [[likeliest, share]] = Object.entries(states).sort(([, a], [, b]) => b - a);
    return {
      label: ahead === 0 ? "now" : `in ${ahead} min`,
      parts: STATE_TONES.map(([state, tone]) => /** @type {[string, number]} */ ([tone, states[state]])),
      text: `${percent(share)} ${likeliest}`,
    };
  });
  return [
    situationCurve(verdict, await source.curves(verdict.subject, verdict.old)),
    rows.length === 0 ? "" : figure(
      "State probabilities and forecast",
      html`${bars(rows)}<p class="key"><span class="series">${STATE_TONES.map(([state, tone]) => html`<span><i class=${tone}></i>${state}</span>`)}</span></p>`,
      "Each bar is one minute's activity. A quiet minute does not clear a host.",
    ),
  ];
}

/**
 * Draws the parts of a whole, each given as label, tone and count.
 * @type {(caption: string, parts: [string, string, number][]) => View}
 */
function shares(caption, parts) {
  const total = parts.reduce((sum, [, , count]) => sum + count, 0);
  return total > 0 ? figure(caption, bars(parts.map(([label, tone, count]) => (
    { label, parts: [[tone, count / total]], text: number(count) }
  )))) : "";
}

/** @type {Picture} */
function spotPicture({ outcome, evidence: { votes = {} } }) {
  return shares("The windows' vote on where the problem lies",
    ["normal", "access", "core", "server"].map((spot) => [spot, spot === outcome ? "high" : "low", votes[spot] ?? 0]));
}

/** @type {Picture} */
function trafficPicture({ outcome, evidence }) {
  /** @type {(what: string, failed: number, answered: number) => View} */
  const answers = (what, failed, answered) => shares(what, [["failed", "high", failed], ["answered", "low", answered]]);
  if (evidence.failed_targets !== undefined) {
    return answers(outcome === "port_scan" ? "Ports tried" : "Hosts tried", evidence.failed_targets, evidence.answered_targets);
  }
  if (evidence.mail_servers !== undefined) {
    return answers("Mail servers called", evidence.failed_mail_servers, evidence.mail_servers - evidence.failed_mail_servers);
  }
  return [
    outcome === "beacon" && evidence.regularity > 0 ? figure(
      `How alike the gaps between calls are, at about ${number(evidence.interval_s)} s; chance gives 35%`,
      bars([{ label: "regularity", parts: [["high", evidence.regularity]], text: percent(evidence.regularity) }]),
    ) : "",
    outcome === "upload" ? "" : answers("Connections", evidence.failures, evidence.connections - evidence.failures),
    shares("Bytes", [["sent", "high", evidence.bytes_out], ["received", "low", evidence.bytes_in]]),
  ];
}

/** @type {Map<string, Picture>} */
const PICTURES = new Map(Object.entries({
  scan: scanPicture, nat: natPicture, ddos: floodPicture, situation: situationPicture, spot: spotPicture,
  traffic: trafficPicture, correlation: joinedPicture, custom: joinedPicture,
}));

/**
 * A site's rule may put anything in the evidence, and a picture that this spoils must not hide its verdict.
 * @type {(verdict: Verdict, story: Story, source: Source) => Promise<View>}
 */
export async function picturesOf(verdict, story, source) {
  try {
    return await PICTURES.get(verdict.analysis)?.(verdict, story, source);
  } catch (failure) {
    return html`<p class="problem">The picture could not be drawn: ${String(failure)}</p>`;
  }
}
