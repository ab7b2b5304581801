// Doing something: at once, or after a question. What comes of it is said in one place.

import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { reasonOf } from "../format.js";
import { afterDrawing, redraw, reload } from "../screen.js";
import { refreshStatus } from "./api.js";

const NOTICE_MILLIS = 4000;

/** @typedef {{ title: string, body: View, button: string, run: (answers: Record<string, string>) => Promise<string | void> }} Question */

/** @type {(Question & { error?: string, sent?: boolean }) | undefined} */
let question;
/** @type {{ text: string, failed: boolean } | undefined} */
let notice;

/** @type {(text: string | void, failed?: boolean) => void} */
export function tell(text, failed = false) {
  const told = text ? { text, failed } : undefined;
  notice = told;
  if (!failed) setTimeout(() => notice === told && tell(undefined, true), NOTICE_MILLIS);
  redraw();
}

/** @param {() => Promise<string | void>} run may resolve to words for the user */
export async function perform(run) {
  try {
    tell(await run());
  } catch (failure) {
    tell(reasonOf(failure), true);
  }
  reload();
  await refreshStatus();
}

/** @param {Question} asked */
export function ask(asked) {
  question = asked;
  afterDrawing(() => document.querySelector("dialog")?.showModal());
  redraw();
}

/**
 * Returns a form's fields, and keeps the browser from sending it.
 * @param {Event} event
 */
export function answersOf(event) {
  event.preventDefault();
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target))));
}

/** @param {Event} event */
async function answer(event) {
  const answers = answersOf(event);
  const asked = question;
  if (!asked || asked.sent) return;
  asked.sent = true;
  redraw();
  try {
    const words = await asked.run(answers);
    document.querySelector("dialog")?.close();
    await perform(async () => words);
  } catch (failure) {
    Object.assign(asked, { error: reasonOf(failure), sent: false });
    redraw();
  }
}

/** @param {KeyboardEvent} event */
function sendOnEnter(event) {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target instanceof HTMLTextAreaElement) {
    event.preventDefault();
    event.target.form?.requestSubmit();
  }
}

export function overlays() {
  const asked = question;
  const closed = () => {
    if (question === asked) question = undefined;
    redraw();
  };
  return html`
    <div id="notice" role="status">${notice && html`
      <p class=${notice.failed ? "failed" : ""}>${notice.text} <button type="button" aria-label="Dismiss" @click=${() => tell()}>×</button></p>`}</div>
    ${asked && keyed(asked, html`
      <dialog aria-labelledby="question" @close=${closed}>
        <form @submit=${answer} @keydown=${sendOnEnter}>
          <h2 id="question">${asked.title}</h2>
          ${asked.body}
          ${asked.error && html`<p class="problem" role="alert">${asked.error}</p>`}
          <p class="buttons">
            <button type="button" @click=${() => document.querySelector("dialog")?.close()}>Cancel</button>
            <button class="primary" ?disabled=${asked.sent}>${asked.button}</button>
          </p>
        </form>
      </dialog>`)}`;
}

/** @type {(text: string, onClick: () => unknown, primary?: boolean) => View} */
export const button = (text, onClick, primary) => html`<button type="button" class=${primary ? "primary" : ""} @click=${onClick}>${text}</button>`;
