// The open verdict: its words, who and what it rests on, its pictures, and then its rule and evidence.

import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { link, linkTo, parameter } from "./address.js";
import { clock, dateTime, outcomeName } from "./format.js";
import { heading, worstOf } from "./heading.js";
import { picturesOf } from "./pictures.js";
import { loaded, shown } from "./screen.js";
import { fields, inOneLine, table } from "./tables.js";

const MOST_STEPS = 24;

/** @type {(source: Source, host: string) => View} */
export const hostLink = (source, host) => html`<a href=${linkTo(source.path, { host })}><bdi>${host}</bdi></a>`;

/**
 * Links to the incident's verdicts, or to those round the open one if it has many.
 * @type {(verdict: Verdict, story: Story) => View}
 */
function steps(verdict, { verdicts }) {
  const from = Math.max(0, verdicts.indexOf(verdict) - MOST_STEPS / 2);
  return verdicts.length < 2 ? "" : html`<nav class="steps" aria-label="Verdicts of this incident">
    ${verdicts.slice(from, from + MOST_STEPS).map((step) => html`
      <a class="button" href=${link({ verdict: step.id })} aria-current=${step === verdict}>${clock(step.time)} ${outcomeName(step)}</a>`)}
  </nav>`;
}

/** @param {Verdict} verdict */
function change({ change: kind, differences = [], before, old }) {
  return html`
    ${old ? html`<p class="note">${kind ? "Only the old rules gave this verdict. " : ""}All that is shown here is under the old rules.</p>` : ""}
    ${kind === "changed" ? html`<ul class="differences">
      ${differences.map((difference) => html`<li>${difference.replace(" -> ", " → ")}</li>`)}
      <li><a href=${link({ ...before })}>See it under the old rules</a></li>
    </ul>` : ""}`;
}

/** @type {(verdict: Verdict, source: Source) => View} */
function parties({ subject, related, evidence }, source) {
  const attackers = [evidence.attackers, evidence.top_sources].flat().filter((host) => typeof host === "string");
  /** @type {[string, string[]][]} */
  const groups = [
    ["Subject", [subject]],
    [evidence.top_sources ? "Busiest sources" : "Attackers", attackers],
    ["Also named", related.filter((host) => host !== subject && !attackers.includes(host))],
  ];
  return html`<dl class="parties">${groups.filter(([, hosts]) => hosts.length > 0).map(([name, hosts]) => html`
    <dt>${name}</dt><dd class="hosts">${hosts.map((host) => hostLink(source, host))}</dd>`)}</dl>`;
}

/** @type {(alerts: Record<string, Json>[], source: Source) => View} */
function alertTable(alerts, source) {
  return html`<h3>Alerts</h3>${table(["Signature", "Peer", "Count", "Taken as"], alerts.map((alert) => [
    html`<a href=${linkTo(source.path, { q: inOneLine(alert.sid || alert.signature) })}>${inOneLine(alert.signature)}</a>
      <span class="muted">${inOneLine([alert.sid && `sid ${alert.sid}`, alert.port && `port ${alert.port}`, String(alert.time ?? "").slice(11, 19)].filter(Boolean))}</span>`,
    typeof alert.peer === "string" ? html`<span class="whole">${hostLink(source, alert.peer)}</span>` : "",
    inOneLine(alert.count),
    inOneLine([alert.observation, alert.reasons].flat().filter(Boolean)),
  ]))}`;
}

/**
 * @template {Story} S
 * @param {Source<S>} source
 * @param {Additions<S>} additions
 * @param {{ story: S, verdict: Verdict, pictures: View }} open
 */
function verdictView(source, additions, { story, verdict, pictures }) {
  const { alerts, ...rest } = verdict.evidence;
  const listed = Array.isArray(alerts) && alerts.length > 0 && alerts.every((alert) => alert?.signature !== undefined);
  return html`
    <h2>${heading(verdict, `${dateTime(verdict.time)} UTC`)}</h2>
    ${steps(verdict, story)}
    ${change(verdict)}
    <p class="message">${verdict.message}</p>
    ${verdict.advice ? html`<p class="advice">${verdict.advice}</p>` : ""}
    ${additions.afterAdvice?.(story)}
    ${parties(verdict, source)}
    ${listed ? alertTable(alerts, source) : ""}
    ${pictures}
    ${additions.afterPictures?.(story, verdict)}
    <h3>Rule that fired</h3>
    ${fields({ rule: verdict.rule, "ATT&CK tactic": verdict.tactic })}
    ${additions.ruleText?.(verdict)}
    <h3>Evidence</h3>
    ${fields(listed ? rest : verdict.evidence)}
    <h3>Identifiers</h3>
    ${fields({ verdict: verdict.id, "rules version": verdict.rulesVersion, model: verdict.model })}`;
}

/**
 * Draws the verdict that the address names.
 * @template {Story} S
 * @param {Source<S>} source
 * @param {Additions<S>} additions
 * @param {() => void} close
 */
export function detail(source, additions, close) {
  const [id, chosen] = [parameter("open"), parameter("verdict")];
  if (!id) return "";
  const open = loaded("detail", `${source.path} ${id} ${chosen}`, async () => {
    const story = await source.story(id);
    const verdict = story.verdicts.find((each) => each.id === chosen) ?? worstOf(story.verdicts);
    return { story, verdict, pictures: await picturesOf(verdict, story, source) };
  });
  return keyed(id, html`
    <article id="detail" class="card" aria-label="Verdict" tabindex="-1">
      <button id="back" type="button" @click=${close}>← Back to the list</button>
      ${shown(open, (value) => verdictView(source, additions, value))}
    </article>`);
}
