// Draws the page as a function of its address and of the data that has been loaded for it.

import { html, render } from "lit-html";
import { reasonOf } from "./format.js";

/**
 * @template T
 * @typedef {{ value?: T, error?: string, pending: boolean }} Loaded
 */

/** @type {Map<string, Loaded<unknown> & { key: string, stale: boolean }>} */
const slots = new Map();
/** @type {Set<string>} */
const used = new Set();
/** @type {(() => void)[]} */
const tasks = [];
/** @type {() => View} */
let page = () => "";
let scheduled = false;

function draw() {
  scheduled = false;
  used.clear();
  render(page(), document.body);
  for (const slot of slots.keys()) {
    if (!used.has(slot)) slots.delete(slot);
  }
  document.body.ariaBusy = String([...slots.values()].some((slot) => slot.pending));
  for (const task of tasks.splice(0)) task();
}

export function redraw() {
  if (!scheduled) queueMicrotask(draw);
  scheduled = true;
}

/** @param {() => void} task runs once, when the page has next been drawn */
export function afterDrawing(task) {
  tasks.push(task);
}

/** Has all that is on screen loaded again. It stays there meanwhile. */
export function reload() {
  for (const slot of slots.values()) slot.stale = true;
  redraw();
}

/**
 * Returns what is known of some data, and loads it if the slot does not hold that of the key.
 * @template T
 * @param {string} name
 * @param {string} key
 * @param {(known?: unknown) => Promise<T>} load is given what it last gave for this key
 * @param {boolean} [keep] whether the last key's data is shown until this one's has come
 * @returns {Loaded<T>}
 */
export function loaded(name, key, load, keep = false) {
  used.add(name);
  const last = slots.get(name);
  if (last?.key === key && (!last.stale || last.pending)) return /** @type {Loaded<T>} */ (last);
  const value = /** @type {T | undefined} */ (keep || last?.key === key ? last?.value : undefined);
  /** @type {Loaded<T> & { key: string, stale: boolean }} */
  const slot = { key, value, pending: true, stale: false };
  slots.set(name, slot);
  load(last?.key === key ? last.value : undefined)
    .then((fresh) => { slot.value = fresh; }, (failure) => { slot.error = reasonOf(failure); })
    .finally(() => {
      slot.pending = false;
      redraw();
    });
  return slot;
}

/**
 * Draws loaded data, and why it could not be loaded.
 * @template T
 * @param {Loaded<T>} data
 * @param {(value: T) => View} view
 */
export function shown({ value, error }, view) {
  return html`${error && html`<p class="problem" role="alert">${error}</p>`}${value === undefined ? "" : view(value)}`;
}

/** @param {() => View} view */
export function start(view) {
  page = view;
  addEventListener("hashchange", redraw);
  redraw();
}

/**
 * Tells whether a key is meant for a field, a dialog or the browser, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target, ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey
    || (target instanceof Element && target.closest("input:not([type=checkbox]), textarea, select, dialog") !== null);
}

/** @param {string} selector */
export function focus(selector) {
  /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();
}

/** @param {Event} event of a field */
export const valueOf = (event) => /** @type {HTMLInputElement} */ (event.target).value;
