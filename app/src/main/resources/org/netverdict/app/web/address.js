// The view lives in the address, as #/PATH?NAME=VALUE, so that it can be reloaded, linked and gone back to.

import { redraw } from "./screen.js";

/** @typedef {Record<string, string | undefined>} Changes a blank value removes its name */

export const path = () => location.hash.slice(1).split("?")[0] || "/";

export const parameters = () => new URLSearchParams(location.hash.replace(/^[^?]*\??/, ""));

/** @param {string} name */
export const parameter = (name) => parameters().get(name) ?? "";

/** @type {(to: string, values?: Changes) => string} */
export const linkTo = (to, values = {}) => {
  const query = new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return `#${to}${query.size > 0 ? `?${query}` : ""}`;
};

/** @param {Changes} changes to the present view */
export const link = (changes) => linkTo(path(), { ...Object.fromEntries(parameters()), ...changes });

/**
 * @param {string} address
 * @param {boolean} [replace] whether Back passes over the present view
 */
export function go(address, replace = false) {
  history[replace || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  redraw();
}
