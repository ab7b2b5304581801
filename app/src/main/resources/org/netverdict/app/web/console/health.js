// The health of the service's inputs and outputs.

import { html } from "lit-html";
import { dateTime, number } from "../format.js";
import { fields, table } from "../tables.js";

/** @param {number} time */
const when = (time) => (time > 0 ? dateTime(time) : "never");

/** @param {string} trouble */
const condition = (trouble) => (trouble ? html`<span class="badge high">trouble</span> ${trouble}` : html`<span class="badge quiet">ok</span>`);

/** @param {Overview} overview */
export const healthPage = ({ problems, service }) => html`
  ${problems.map((problem) => html`<p class="problem">${problem}</p>`)}
  <section class="card">
    <h2>Inputs</h2>
    ${table(["Name", "State", "Events", "A second", "Lag", "Rejected", "Dropped", "Last event, UTC"], service.inputs.map((input) => [
      html`<strong>${input.name}</strong> <span class="muted">${input.source}</span>`, condition(input.trouble), number(input.events), number(input.perSecond),
      `${number(input.lagSeconds)} s`, number(input.rejected), number(input.dropped), when(input.lastEvent),
    ]))}
  </section>
  <section class="card">
    <h2>Outputs</h2>
    ${table(["Name", "State", "Delivered", "Waiting", "Refused", "Last delivery, UTC"], service.outputs.map((output) => [
      html`<strong>${output.name}</strong> <span class="muted">${output.kind}</span>`, condition(output.trouble || output.warning),
      number(output.delivered), number(output.waiting), number(output.refused), when(output.lastDelivery),
    ]))}
  </section>
  <section class="card">
    <h2>Service</h2>
    ${fields({
      "started, UTC": when(service.started), "event time reached": when(service.eventTime), "events judged late": number(service.late),
      "failures of rules or models": number(service.faults), "dropped from full stores": service.evictions,
    })}
  </section>`;
