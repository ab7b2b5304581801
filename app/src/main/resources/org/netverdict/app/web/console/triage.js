// Acknowledging, assigning, noting and closing: the open incident, or all that are ticked.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { go, link, linkTo, parameter } from "../address.js";
import { counted } from "../format.js";
import { focus, isTyping, redraw } from "../screen.js";
import { call, may, me, session } from "./api.js";
import { ask, button, perform } from "./commands.js";

/** @type {Set<string>} */
const ticked = new Set();
/** @type {Row[]} */
let listed = [];

/** @type {(ids: string[], done: string, change: { kind: string, text?: string, reason?: string }) => Promise<string>} */
async function submit(ids, done, change) {
  const { changed, refused } = await call("POST", "changes", { ids, ...change });
  for (const id of ids) ticked.delete(id);
  const reasons = Object.values(refused);
  return `${done} ${counted(changed, "incident")}.${reasons.length > 0 ? ` Not ${reasons.length}: ${reasons[0]}` : ""}`;
}

/** @param {string[]} ids */
const acknowledge = (ids) => perform(() => submit(ids, "Acknowledged", { kind: "acknowledge" }));

/** @param {string[]} ids */
const assign = (ids) => ask({
  title: `Assign ${counted(ids.length, "incident")}`,
  body: html`
    <label>To whom; nobody if blank <input name="text" list="analysts" maxlength="200" autocomplete="off" autofocus value=${me()}
      @focus=${(/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select()}></label>
    <datalist id="analysts">${session.overview?.analysts.map((name) => html`<option value=${name}></option>`)}</datalist>`,
  button: "Assign",
  run: ({ text }) => submit(ids, "Assigned", { kind: "assign", text }),
});

/** @param {string[]} ids */
const note = (ids) => ask({
  title: `Note on ${counted(ids.length, "incident")}`,
  body: html`<label>Note; Shift and Enter start a new line <textarea name="text" rows="4" maxlength="10000" required autofocus></textarea></label>`,
  button: "Add the note",
  run: ({ text }) => submit(ids, "Noted on", { kind: "note", text }),
});

/**
 * Opens the next incident in place of one that has been closed.
 * @param {string[]} closed
 * @param {Row[]} rows the list as it was
 */
function moveOn(closed, rows) {
  const at = rows.findIndex(({ id }) => id === parameter("open"));
  if (at >= 0 && closed.includes(rows[at].id)) {
    const next = [...rows.slice(at), ...rows.slice(0, at).reverse()].find(({ id }) => !closed.includes(id));
    if (next) go(link({ open: next.id, verdict: "" }));
    setTimeout(() => focus("#incidents [aria-current=true]"));
  }
}

/** @type {(ids: string[], falsePositive?: boolean) => void} */
function close(ids, falsePositive = false) {
  const rows = listed;
  ask({
    title: `Close ${counted(ids.length, "incident")}`,
    body: html`
      <label class="choice"><input type="radio" name="kind" value="close-resolved" ?checked=${!falsePositive}> Resolved: it was real, and is dealt with</label>
      <label class="choice"><input type="radio" name="kind" value="close-false-positive" ?checked=${falsePositive}> False positive: it should not have been raised</label>
      <label>Reason <input name="reason" maxlength="10000" autocomplete="off" required autofocus></label>`,
    button: "Close",
    async run({ kind, reason }) {
      const words = await submit(ids, "Closed", { kind, reason });
      // A false positive stays open, since the next step is its exception.
      if (kind === "close-resolved") moveOn(ids, rows);
      return words;
    },
  });
}

/** @param {string[]} ids */
const buttons = (ids) => html`${button("Assign", () => assign(ids))}${button("Note", () => note(ids))}`;

/** @param {Incident} incident */
export function incidentButtons({ id, status, resolution }) {
  const except = () => perform(async () => {
    await call("POST", `incidents/${id}/exception`);
    go(linkTo("/rules/drafts"));
  });
  return !may("analyst") ? "" : html`<p id="triage" class="buttons">
    ${status === "open" ? button("Acknowledge", () => acknowledge([id])) : ""}
    ${buttons([id])}
    ${status === "closed" ? button("Reopen", () => perform(() => submit([id], "Reopened", { kind: "reopen" }))) : ""}
    ${status !== "closed" || resolution === "ended" ? button(status === "closed" ? "Say what it was" : "Close", () => close([id])) : ""}
    ${resolution === "false-positive" ? button("Draft an exception", except, true) : ""}
  </p>`;
}

/** @param {string} id */
function toggle(id) {
  if (!ticked.delete(id)) ticked.add(id);
  redraw();
}

/** @param {Row} row */
export const tickBox = ({ id, subject }) => (!may("analyst") ? "" : html`
  <input type="checkbox" class="tick" aria-label="Select ${subject}" .checked=${live(ticked.has(id))} @change=${() => toggle(id)}>`);

function toggleAll() {
  const all = ticked.size < listed.length;
  ticked.clear();
  for (const { id } of all ? listed : []) ticked.add(id);
  redraw();
}

/**
 * Only what is on screen stays ticked, so that nothing unseen is changed.
 * @param {Listing} listing
 */
export function bulkButtons({ rows }) {
  listed = rows;
  for (const id of ticked.difference(new Set(rows.map((row) => row.id)))) ticked.delete(id);
  const ids = [...ticked];
  return !may("analyst") || rows.length === 0 ? "" : html`
    <label id="all"><input type="checkbox" aria-label="Select all on this page" .checked=${live(ids.length === rows.length)} @change=${toggleAll}>
      ${ids.length > 0 ? `${ids.length} selected` : ""}</label>
    <span id="bulk" class="buttons">${ids.length === 0 ? "" : html`
      ${button("Acknowledge", () => acknowledge(ids))}${buttons(ids)}${button("Close", () => close(ids))}`}</span>`;
}

/** @type {Map<string, (ids: string[]) => unknown>} */
const SHORTCUTS = new Map(Object.entries({
  a: acknowledge, i: assign, n: note, c: close,
  f: (/** @type {string[]} */ ids) => close(ids, true),
}));

document.addEventListener("keydown", (event) => {
  if (isTyping(event) || event.repeat || !may("analyst") || !document.getElementById("all")) return;
  const ids = ticked.size > 0 ? [...ticked] : [parameter("open")].filter(Boolean);
  if (event.key === "x" && parameter("open")) {
    toggle(parameter("open"));
  } else if (event.key === "*") {
    toggleAll();
  } else if (SHORTCUTS.has(event.key) && ids.length > 0) {
    SHORTCUTS.get(event.key)?.(ids);
  } else {
    return;
  }
  event.preventDefault();
});
