// What the playbooks do and propose, with what each would hit.

import { html } from "lit-html";
import { link, linkTo, parameter } from "../address.js";
import { hostLink } from "../detail.js";
import { counted, dateTime } from "../format.js";
import { tag } from "../heading.js";
import { loaded, shown } from "../screen.js";
import { table } from "../tables.js";
import { call, get, may } from "./api.js";
import { ask, button } from "./commands.js";
import { service } from "./source.js";

/** @type {(action: PlaybookAction, verb: string) => View} */
const decision = ({ id, effect, responder }, verb) => button(verb, () => ask({
  title: `${verb} this action?`,
  body: html`
    <p class="advice">${effect}${responder && `, with ${responder}`}</p>
    <label>Reason, if you wish <input name="reason" maxlength="10000" autocomplete="off" autofocus></label>`,
  button: verb,
  async run({ reason }) {
    await call("POST", `actions/${id}/${verb.toLowerCase()}`, { reason });
  },
}), verb === "Approve");

/** @param {PlaybookAction} action */
function state(action) {
  const { status, reason, trouble, pending, until, reference, history } = action;
  const who = history.at(-1)?.who;
  const lasts = (status === "proposed" || status === "active") && Date.parse(until) < 2 ** 42;
  return html`
    ${tag(status)} ${who && `by ${who}`}
    <span class="muted">${[lasts && `until ${dateTime(until)}`, reference, reason, pending && "the responder has yet to do it"].filter(Boolean).join("; ")}</span>
    ${trouble && html`<p class="problem">${trouble}</p>`}
    ${!may("approver") ? "" : status === "proposed" ? html`<p class="buttons">${decision(action, "Approve")}${decision(action, "Reject")}</p>`
      : status === "active" && ["block", "isolate", "filter"].includes(action.kind) ? html`<p class="buttons">${decision(action, "Undo")}</p>` : ""}`;
}

/** @param {PlaybookAction[]} actions */
export const actionTable = (actions) => html`<div class="actions">${table(["Action", "Hits", "Status"], actions.map((action) => [
  html`${action.effect}<br><a href=${linkTo("/", { open: action.incident })}>${action.playbook}</a>
    <span class="muted">${action.responder && `with ${action.responder}`}</span>`,
  html`<span class="whole">${hostLink(service, action.target)}</span>`,
  state(action),
]))}</div>`;

export function actionsPage() {
  const offset = Number(parameter("offset")) || 0;
  /** @type {import("../screen.js").Loaded<{ actions: PlaybookAction[], total: number }>} */
  const found = loaded("actions", String(offset), () => get(`actions?offset=${offset}`));
  return shown(found, ({ actions, total }) => html`
    <section class="card">
      <h2>${counted(total, "action")}</h2>
      ${total > 0 ? actionTable(actions) : html`<p>No playbook has proposed or done anything. They are written in
        <a href=${linkTo("/rules/files", { file: "playbooks.yaml" })}>playbooks.yaml</a>.</p>`}
      ${offset + actions.length < total ? html`<p><a class="button" href=${link({ offset: String(offset + actions.length) })}>Older ones</a></p>` : ""}
    </section>`);
}
