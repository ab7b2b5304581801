// Every user's draft, and its way to live.

import { html } from "lit-html";
import { go, linkTo, path } from "../address.js";
import { counted, dateTime, number } from "../format.js";
import { tag } from "../heading.js";
import { reportSource } from "../report-source.js";
import { reportView } from "../report-view.js";
import { loaded, redraw, shown } from "../screen.js";
import { fileDiffs } from "../tables.js";
import { call, get, may, me, session } from "./api.js";
import { ask, button, perform } from "./commands.js";

/** The author of the draft whose review this page waits for. */
let reviewing = "";

/** @param {string} author */
const address = (author) => `drafts/${encodeURIComponent(author)}`;

/** @param {RuleMistake[]} mistakes */
export const mistakeList = (mistakes) => html`<ul class="mistakes">${mistakes.map(({ file, line, message }) => html`
  <li>${file && html`<a href=${linkTo("/rules/files", { file, line: String(line || "") })}>${file}${line > 0 ? `:${line}` : ""}</a>`} ${message}</li>`)}</ul>`;

/** @param {string} author */
export function review(author) {
  reviewing = author;
  redraw();
  return perform(async () => {
    await call("POST", `${address(author)}/review`).finally(() => { reviewing = ""; });
  });
}

/** @type {(author: string, passed: Review) => Promise<string>} */
async function approve(author, passed) {
  const version = await call("POST", `${address(author)}/approve`, { review: passed.id });
  go(linkTo("/rules/versions", { number: String(version.number) }));
  return `Version ${version.number} is in the rule folder.`;
}

/** @type {(draft: Draft, passed: Review) => View} */
function nextStep({ author, reason }, passed) {
  const alone = !session.overview?.fourEyes && may("approver");
  if (reason) {
    return may("approver") && (alone || author !== me())
      ? button("Approve and go live", () => perform(() => approve(author, passed)), true)
      : html`<span class="muted">It waits for ${author === me() ? "another" : "an"} approver.</span>`;
  }
  return author !== me() ? "" : button(alone ? "Go live" : "Submit for approval", () => ask({
    title: alone ? "Let the draft go live" : "Submit the draft",
    body: html`<label>Reason, which is kept with the version <input name="reason" maxlength="2000" autocomplete="off" required autofocus></label>`,
    button: alone ? "Go live" : "Submit",
    async run(answers) {
      await call("POST", "draft/submit", answers);
      return alone ? approve(author, passed) : "Submitted.";
    },
  }), true);
}

/** @type {(author: string, found: Review) => View} */
function findings(author, { mistakes, tests, replayed, added, removed, changed, unchanged, actions, losses }) {
  return mistakes.length > 0 ? html`<div class="problem">It cannot go live:${mistakeList(mistakes)}</div>` : html`
    <div class="advice findings">
      <p>No mistakes. ${tests > 0 ? `${counted(tests, "test")} passed.` : "The folder has no test."}</p>
      ${replayed === 0 ? html`<p>No event has come since the service started, so nothing could be replayed.</p>` : html`
        <p>On the last ${counted(replayed, "event")}, verdicts: <strong>${number(added)} added, ${number(removed)} removed, ${number(changed)} changed</strong>,
          ${number(unchanged)} the same.
          ${added + removed + changed > 0 ? html`<a href=${linkTo(`/rules/replay/${encodeURIComponent(author)}`)}>See them</a>` : ""}</p>`}
    </div>
    ${actions.length > 0 ? fileDiffs([{ name: "What playbooks would do differently", lines: actions }]) : ""}
    ${losses.map((loss) => html`<p class="problem">Warning: ${loss}</p>`)}`;
}

/** @param {Draft} draft */
function draftView(draft) {
  const { author, updated, reason, files, conflicts, review: found } = draft;
  const own = author === me();
  /** @param {string} file */
  const discard = (file) => ask({
    title: file ? `Discard your changes to ${file}?` : `Discard ${own ? "your" : `${author}'s`} draft?`,
    body: html`<p>This cannot be undone.</p>`,
    button: "Discard",
    async run() {
      await call("DELETE", `${address(author)}?file=${encodeURIComponent(file)}`);
    },
  });
  return html`
    <section class="card draft">
      <h2 class="heading"><strong>${own ? "Your draft" : html`<bdi>${author}</bdi>'s draft`}</strong>${tag(reason && "submitted")}<time>${dateTime(updated)} UTC</time></h2>
      ${reason && html`<p>Reason: ${reason}</p>`}
      ${fileDiffs(files)}
      ${conflicts.map((file) => html`<p class="problem">Someone has changed ${file} since this draft did, and that will not be overwritten.
        ${own ? html`Discard your changes to it, and make them again. ${button("Discard them", () => discard(file))}` : ""}</p>`)}
      ${found && conflicts.length === 0 ? findings(author, found) : ""}
      ${!may("analyst") ? "" : html`<p class="buttons">
        ${reviewing === author ? html`<span class="muted">Checking, testing and replaying…</span>`
          : conflicts.length > 0 ? "" : html`
            ${found?.mistakes.length === 0 ? nextStep(draft, found) : ""}
            ${button(found ? "Review again" : "Check, test and replay", () => review(author), !found)}`}
        ${own || may("approver") ? button("Discard", () => discard("")) : ""}
      </p>`}
    </section>`;
}

/** @param {Draft[]} drafts */
export const draftsPage = (drafts) => (drafts.length === 0
  ? html`<section class="card"><p>There is no draft. Changing a threshold, an exception or a file starts one.</p></section>`
  : drafts.toSorted((a, b) => Number(b.author === me()) - Number(a.author === me())).map(draftView));

export function replayPage() {
  const found = loaded("replay", path(), async () => {
    /** @type {ReportData} */
    const data = await get(`drafts/${path().split("/").at(-1)}/replay`);
    return { data, source: reportSource(data, path()) };
  });
  return html`<p class="back"><a href=${linkTo("/rules/drafts")}>← Back to the draft</a></p>${shown(found, ({ data, source }) => reportView(data, source))}`;
}
