// The exceptions, and a form for one more.

import { html } from "lit-html";
import { linkTo } from "../address.js";
import { counted } from "../format.js";
import { loaded, shown } from "../screen.js";
import { fields, table } from "../tables.js";
import { call, get } from "./api.js";
import { ask, button, perform } from "./commands.js";

const SCOPES = Object.entries({
  subject: "Subject: an address, network or name", peer: "Peer: the address or network at the other end",
  signature: "Signature: a sid, or a message with *", analysis: "Analysis, such as ddos", outcome: "Outcome, such as attack", rule: "Rule, by its name",
});

const add = () => ask({
  title: "Add an exception",
  body: html`
    <p class="note">It hides the verdicts that fit everything that you fill in.</p>
    ${SCOPES.map(([name, label]) => html`<label>${label} <input name=${name} autocomplete="off"></label>`)}
    <label>Until the end of this day, UTC; for ever if blank
      <input name="until" type="date" value=${new Date(Date.now() + 30 * 864e5).toISOString().slice(0, 10)}></label>
    <label>Reason <input name="reason" autocomplete="off" required></label>`,
  button: "Add to my draft",
  async run(answers) {
    await call("POST", "draft/exceptions", answers);
  },
});

/** @param {boolean} editable */
export function exceptionsPage(editable) {
  /** @type {import("../screen.js").Loaded<{ file: string, hash: string, exceptions: Record<string, string>[] }>} */
  const found = loaded("exceptions", "", () => get("draft/exceptions"));
  return shown(found, ({ file, hash, exceptions }) => html`
    <section id="exceptions" class="card">
      <h2>${counted(exceptions.length, "exception")}</h2>
      ${exceptions.length === 0 ? "" : table(["Reason", "Hides", "Until", ""], exceptions.map(({ reason, until, ...scope }, index) => [
        reason, fields(scope), until ?? "no expiry",
        editable ? button("Remove", () => perform(async () => { await call("DELETE", `draft/exceptions/${index}?replaces=${hash}`); })) : "",
      ]))}
      <p class="buttons">${editable ? button("Add an exception", add) : ""}<a href=${linkTo("/rules/files", { file })}>${file}</a></p>
    </section>`);
}
