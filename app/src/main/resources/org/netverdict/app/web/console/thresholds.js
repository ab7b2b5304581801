// The thresholds as a form.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { go, link, linkTo, parameter } from "../address.js";
import { analysisName } from "../format.js";
import { tag } from "../heading.js";
import { loaded, shown, valueOf } from "../screen.js";
import { call, get } from "./api.js";
import { perform } from "./commands.js";

/** @type {(label: string) => View} */
export const searchField = (label) => html`<input id="search" type="search" aria-label=${label} placeholder=${label} autocomplete="off"
  .value=${live(parameter("q"))} @input=${(/** @type {Event} */ event) => go(link({ q: valueOf(event) }), true)}>`;

/** @type {(threshold: ThresholdValue, editable: boolean) => View} */
function field({ key, about, range, min, max, shipped, value, inForce, fixed }, editable) {
  const set = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.reportValidity()) {
      perform(async () => { await call("PUT", `draft/thresholds/${key}`, { value: input.value === "" ? undefined : input.valueAsNumber }); });
    }
  };
  const typed = value?.replaceAll("_", "");
  const differs = inForce !== undefined && Number(typed ?? shipped) !== inForce;
  return html`
    <label class="threshold">
      <span><code>${key}</code> ${tag(fixed ? `--set holds it at ${inForce}` : differs ? `in force: ${inForce}` : "")}<br>${about}</span>
      <input name=${key} type="number" step="any" min=${min ?? ""} max=${max ?? ""} placeholder=${shipped ?? ""} .value=${typed ?? ""}
        ?disabled=${!editable} @change=${set}>
      <span class="note">${range}${shipped === undefined ? "" : `; shipped: ${shipped}`}</span>
    </label>`;
}

/** @param {boolean} editable */
export function thresholdsPage(editable) {
  /** @type {import("../screen.js").Loaded<{ file: string, thresholds: ThresholdValue[] }>} */
  const found = loaded("thresholds", "", () => get("draft/thresholds"));
  const sought = parameter("q").toLowerCase().split(/\s+/);
  return shown(found, ({ file, thresholds }) => {
    const matching = thresholds.filter(({ key, about }) => sought.every((word) => `${key} ${about}`.toLowerCase().includes(word)));
    return html`
      <div id="filters">${searchField("Search thresholds")}</div>
      <p class="note">These hold for the whole site; a blank one has its shipped value. Values for one network, cell or asset are in
        <a href=${linkTo("/rules/files", { file })}>${file}</a>.</p>
      ${repeat(Map.groupBy(matching, ({ key }) => key.split(".")[0]), ([pack]) => pack, ([pack, group]) => html`
        <section class="card"><h2>${analysisName(pack)}</h2>${repeat(group, ({ key }) => key, (threshold) => field(threshold, editable))}</section>`)}`;
  });
}
