// The incidents' screen: the shared list, with what only a running service has.

import { html } from "lit-html";
import { link, linkTo, parameter } from "../address.js";
import { explorer } from "../explorer.js";
import { choice } from "../filters.js";
import { counted, dateTime } from "../format.js";
import { heading, tag } from "../heading.js";
import { loaded, shown } from "../screen.js";
import { fields, inOneLine } from "../tables.js";
import { actionTable } from "./actions.js";
import { get, may, me } from "./api.js";
import { hostFacts, service, verdictOf } from "./source.js";
import { bulkButtons, incidentButtons, tickBox } from "./triage.js";

const DEEDS = new Map(Object.entries({
  acknowledge: "acknowledged it", assign: "assigned it to", note: "noted:", reopen: "reopened it",
  "close-resolved": "closed it as resolved:", "close-false-positive": "closed it as a false positive:",
}));

/** @type {(id: string) => Promise<{ incidents: Incident[], verdicts: ApiVerdict[] }>} */
const caseStory = (id) => get(`cases/${encodeURIComponent(id)}`);

/** @param {string} id */
function caseCard(id) {
  return shown(loaded("case", id, () => caseStory(id)), ({ incidents, verdicts }) => html`
    <section id="case">
      <h2>A case of ${counted(incidents.length, "incident")}, in the order of time</h2>
      <ol>${verdicts.map(verdictOf).map((verdict) => html`
        <li><a class="row" href=${link({ open: verdict.incident, verdict: verdict.id })} aria-current=${verdict.id === parameter("verdict")}>
          ${heading(verdict, dateTime(verdict.time))}<span class="muted">${verdict.message}</span>
        </a></li>`)}</ol>
    </section>`);
}

/** @param {string} host */
const assetCard = (host) => shown(loaded("host", host, () => hostFacts(host)), ({ home, cell, asset }) => fields({
  network: cell && (home ? `a home host, in ${cell}` : "outside the home networks"),
  name: asset?.name, owner: asset?.owner, role: asset?.role, criticality: asset?.criticality,
  "mission ports": asset?.missionPorts.join(", "), tags: asset?.tags.join(", "),
}));

/** @param {IncidentStory} story */
function standing({ incident, actions }) {
  const { status, resolution, assignee, case: caseId } = incident;
  const size = loaded("case size", caseId, async () => (await get(`incidents?status=all&limit=0&caseId=${caseId}`)).total).value ?? 0;
  return html`
    <p id="standing">
      ${tag(resolution ? `closed: ${resolution}` : status)} ${assignee ? html`with <bdi>${assignee}</bdi>` : ""}
      ${size > 1 ? html`<a href=${linkTo("/", { caseId, open: incident.id })}>One of ${size} incidents in a case</a>` : ""}
    </p>
    ${incidentButtons(incident)}
    ${actions.length > 0 ? html`<h3>Actions</h3>${actionTable(actions)}` : ""}`;
}

/** @param {IncidentStory} story */
const record = ({ history, samples, query }) => html`
  ${history.length === 0 ? "" : html`<h3>History and notes</h3><ol id="history">${history.map(({ kind, text, who, when, reason }) => html`
    <li><span class="muted">${dateTime(when)}</span> <bdi>${who}</bdi> ${DEEDS.get(kind) ?? kind} <span class="typed">${text || (kind === "assign" ? "nobody" : "")} ${reason}</span></li>`)}</ol>`}
  <h3>Raw events</h3>
  <div id="samples">${samples.length === 0 ? html`<p class="muted">None was kept.</p>` : samples.map(({ time, kind, sensor, place, fields: all }) => html`
    <details>
      <summary><span class="muted">${dateTime(time)}</span> ${inOneLine(all["rule.name"]) || kind}
        <span class="muted">${[all["source.ip"], all["destination.ip"]].filter(Boolean).map(inOneLine).join(" → ")}</span></summary>
      ${fields({ sensor, place, ...all })}
    </details>`)}</div>
  ${query && html`<p class="note">The rest, in your SIEM:</p><pre>${query}</pre>`}`;

/** @param {Verdict} verdict */
function ruleText({ rule, rulesVersion }) {
  /** @type {import("../screen.js").Loaded<RuleList>} */
  const found = loaded("rule", rule, () => get(`rules?name=${encodeURIComponent(rule)}`));
  return shown(found, ({ version, rules: [now] }) => (!now ? html`<p class="note">No rule has this name now.</p>` : html`
    <details id="rule">
      <summary>Its text <span class="muted">${now.place}${version === rulesVersion ? "" : "; the rules have changed since"}</span></summary>
      <pre>${now.text}</pre>
    </details>`));
}

export function incidentsPage() {
  const [host, caseId] = [parameter("host"), parameter("caseId")];
  const statuses = host || caseId ? [["", "Any status"]] : [["", "Not closed"], ["all", "Any status"]];
  return html`
    ${explorer(service, {
      filters: html`
        ${choice("status", "Status", [...statuses, ["open", "Open"], ["acknowledged", "Acknowledged"], ["closed", "Closed"]])}
        ${choice("assignee", "Assignee", [["", "Anyone's"], ...[...new Set([me(), parameter("assignee") || me()])].map((name) => [name, name === me() ? "Mine" : name])])}`,
      card: host ? assetCard(host) : caseId ? caseCard(caseId) : "",
      toolbar: bulkButtons,
      beforeRow: tickBox,
      afterAdvice: standing,
      afterPictures: record,
      ruleText,
    })}
    <p id="keys" class="note">Keys: <kbd>j</kbd> <kbd>k</kbd> next and previous, <kbd>/</kbd> search${!may("analyst") ? "" : html`,
      <kbd>x</kbd> select, <kbd>*</kbd> select all, <kbd>a</kbd> acknowledge, <kbd>i</kbd> assign, <kbd>n</kbd> note, <kbd>c</kbd> close, <kbd>f</kbd> false positive`}</p>`;
}
