// A report: what it rests on, what a change of rules does in all, and its list.

import { html } from "lit-html";
import { explorer } from "./explorer.js";
import { choice } from "./filters.js";
import { counted, number } from "./format.js";
import { fileDiffs } from "./tables.js";

const CHANGES = ["added", "removed", "changed"];

/** @param {ReportData} data */
function notes({ notes: sections, leftOut }) {
  const headings = Object.keys(sections);
  const rejected = sections.Rejected ?? [];
  return html`
    ${leftOut > 0 ? html`<p class="problem">The page is full. Left out: ${counted(leftOut, "verdict")}, none more severe than those shown.</p>` : ""}
    ${rejected.length > 0 ? html`<p id="rejected" class="problem">Some input was rejected, so verdicts may be missing. ${rejected.slice(0, 3).join("; ")}${rejected.length > 3 ? "; …" : "."}</p>` : ""}
    ${headings.length === 0 ? "" : html`
      <details id="notes" class="card">
        <summary>What this rests on <span class="muted">${headings.map((heading) => `${heading}: ${number(sections[heading].length)}`).join(" · ")}</span></summary>
        ${headings.map((heading) => html`<h3>${heading}</h3><ul>${sections[heading].map((line) => html`<li>${line}</li>`)}</ul>`)}
      </details>`}`;
}

/** @type {(comparison: NonNullable<ReportData["comparison"]>, changes: { change: string }[]) => View} */
function totals({ unchanged, settings, files }, changes) {
  const counts = CHANGES.map((kind) => `${number(changes.filter(({ change }) => change === kind).length)} ${kind}`);
  return html`
    <section id="comparison" class="card">
      <h2 id="totals">Verdicts: ${counts.join(", ")}, ${number(unchanged)} the same</h2>
      ${settings.map((setting) => html`<p><code>${setting}</code></p>`)}
      ${files.length === 0 ? "" : html`
        <details ?open=${files.flatMap(({ lines }) => lines).length <= 20}>
          <summary>What changed in the rules <span class="muted">${files.map(({ name }) => name).join(", ")}</span></summary>
          ${fileDiffs(files)}
        </details>`}
    </section>`;
}

/** @type {(data: ReportData, source: ReturnType<typeof import("./report-source.js").reportSource>) => View} */
export const reportView = (data, source) => html`
  ${data.comparison ? totals(data.comparison, source.listed) : ""}
  ${notes(data)}
  ${explorer(source, { filters: data.comparison && choice("change", "Change", [["", "Any change"], ...CHANGES.map((kind) => [kind, kind])]) })}`;
