// The pieces by which an incident or a verdict is known in every list.

import { html } from "lit-html";
import { analysisName, outcomeName, rank } from "./format.js";

/** @param {Severity} severity */
export const badge = (severity) => html`<span class="badge ${severity}">${severity}</span>`;

/** @param {string | undefined} word */
export const tag = (word) => (word ? html`<span class="tag">${word}</span>` : "");

/** @type {(judgement: Judgement, when: string, more?: View) => View} */
export const heading = (judgement, when, more) => html`
  <span class="heading">
    ${badge(judgement.severity)}${tag(judgement.change)}
    <strong><bdi>${judgement.subject}</bdi> ${outcomeName(judgement)}</strong>
    <span class="muted">${analysisName(judgement.analysis)}</span>${more}
    <time>${when}</time>
  </span>`;

/**
 * Places a row's verdicts in a period.
 * @type {(row: Row, from: number, until: number) => View}
 */
export function track({ severity, opened, updated, marks = [{ time: opened, severity }, { time: updated, severity }] }, from, until) {
  /** @param {number} time */
  const place = (time) => Math.min(100, Math.max(0, (100 * (time - from)) / (until - from)));
  const worstLast = marks.toSorted((a, b) => rank(a.severity) - rank(b.severity));
  const dots = new Map(worstLast.map((mark) => [Math.round(place(mark.time)), mark]));
  return html`<span class="track">
    <span class=${severity} .style=${`left: ${place(opened)}%; width: ${place(updated) - place(opened)}%`}></span>
    ${[...dots.values()].map((mark) => html`<span class="dot ${mark.severity}" .style=${`left: ${place(mark.time)}%`}></span>`)}
  </span>`;
}

/**
 * Returns the most severe verdict: the latest of equals, but not one that merely ends the incident.
 * @template {{ closing: boolean, severity: Severity }} V
 * @param {V[]} verdicts
 */
export function worstOf(verdicts) {
  /** @param {V} verdict */
  const weight = (verdict) => (verdict.closing ? -1 : rank(verdict.severity));
  return verdicts.reduce((worst, verdict) => (weight(verdict) >= weight(worst) ? verdict : worst));
}
