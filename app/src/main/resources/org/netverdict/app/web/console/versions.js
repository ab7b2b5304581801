// The versions of the rule folder, and restoring one.

import { html } from "lit-html";
import { go, link, linkTo, parameter } from "../address.js";
import { dateTime } from "../format.js";
import { tag } from "../heading.js";
import { loaded, shown } from "../screen.js";
import { fileDiffs } from "../tables.js";
import { call, get } from "./api.js";
import { button, perform } from "./commands.js";

/** @param {Version} version */
const people = ({ author, approver }) => (!author ? "" : author === approver ? `by ${author}` : `by ${author}, approved by ${approver}`);

/** @type {(number: number, restorable: boolean) => View} */
function changes(number, restorable) {
  /** @type {import("../screen.js").Loaded<{ files: FileDiff[] }>} */
  const found = loaded("version", String(number), () => get(`versions/${number}`));
  const restore = () => perform(async () => {
    await call("POST", `versions/${number}/restore`);
    go(linkTo("/rules/drafts"));
  });
  return shown(found, ({ files }) => html`<div class="version">
    ${fileDiffs(files)}
    ${restorable ? html`<p class="buttons">${button("Restore this version in a draft", restore)}</p>` : ""}
  </div>`);
}

/** @param {boolean} editable */
export function versionsPage(editable) {
  /** @type {import("../screen.js").Loaded<{ versions: Version[], latest: number, inForce: boolean }>} */
  const found = loaded("versions", parameter("below"), () => get(`versions?below=${encodeURIComponent(parameter("below"))}`));
  return shown(found, ({ versions, latest, inForce }) => {
    const last = versions.at(-1)?.number ?? 1;
    return html`
      <ol id="versions" class="card">${versions.map((version) => {
        const open = String(version.number) === parameter("number");
        return html`<li>
          <a class="row" href=${link({ number: open ? "" : String(version.number) })} aria-current=${open}>
            <span class="heading">
              <strong>${version.number}. ${version.reason}</strong>${tag(version.number !== latest ? "" : inForce ? "live" : "not in force")}
              <span class="muted">${people(version)}</span><time>${dateTime(version.time)} UTC</time>
            </span>
            <span class="message">${version.changed.join(", ")}</span>
          </a>
          ${open ? changes(version.number, editable && version.number !== latest) : ""}
        </li>`;
      })}</ol>
      ${last > 1 ? html`<a class="button" href=${link({ below: String(last), number: "" })}>Older ones</a>` : ""}`;
  });
}
