// Values of any shape, as text in lists and tables.

import { html } from "lit-html";
import { number } from "./format.js";

/**
 * Whole numbers stay bare, since many are ports and signature ids.
 * @param {Json | undefined} value
 * @returns {string}
 */
export function inOneLine(value) {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return value.length === 0 ? "none" : value.map(inOneLine).join(value.some((item) => typeof item === "object") ? "; " : ", ");
  if (typeof value === "object") return Object.entries(value).map(([name, item]) => `${name}: ${inOneLine(item)}`).join(" · ");
  return typeof value === "number" && !Number.isInteger(value) ? number(value) : String(value);
}

/** @param {Record<string, Json | undefined>} values those that are blank are left out */
export const fields = (values) => html`<dl>${Object.entries(values)
  .filter(([, value]) => inOneLine(value) !== "")
  .map(([name, value]) => html`<dt>${name}</dt><dd>${inOneLine(value)}</dd>`)}</dl>`;

/**
 * On a narrow screen each row becomes a list of its cells under their columns' names.
 * @type {(columns: string[], rows: View[][]) => View}
 */
export const table = (columns, rows) => html`
  <table class="list">
    <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => html`<tr>${cells.map((cell, index) => html`<td data-column=${columns[index]}><div>${cell}</div></td>`)}</tr>`)}</tbody>
  </table>`;

/** @param {FileDiff[]} files */
export const fileDiffs = (files) => files.map(({ name, lines }) => html`
  <h3>${name}</h3>
  <pre class="diff">${lines.map((line) => html`<span class=${{ "+": "plus", "-": "minus", "@": "muted" }[line[0]] ?? ""}>${line}</span>`)}</pre>`);
