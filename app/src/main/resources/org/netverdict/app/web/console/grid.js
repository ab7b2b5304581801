// A decision table as a grid.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { valueOf } from "../screen.js";
import { button } from "./commands.js";

/**
 * @param {string[][]} rows which it changes in place
 * @param {(row: number) => RuleMistake[]} mistakesOf
 * @param {(() => void) | undefined} edited without it, the grid is only read
 */
export function grid(rows, mistakesOf, edited) {
  const width = Math.max(1, ...rows.map((cells) => cells.length));
  const columns = Array.from({ length: width }, (_, column) => column);
  const header = rows.findIndex((cells) => cells.some((cell) => /^\s*when\s/i.test(cell)));
  /** @param {() => unknown} change */
  const editing = (change) => () => {
    change();
    edited?.();
  };
  /** @type {(cells: string[], column: number) => (event: Event) => void} */
  const typing = (cells, column) => (event) => editing(() => {
    while (cells.length < column) cells.push("");
    cells[column] = valueOf(event);
  })();
  /** @param {number} column */
  const size = (column) => Math.min(36, Math.max(8, ...rows.map((cells) => (cells[0]?.startsWith("#") ? 0 : cells[column]?.length ?? 0))));
  const sizes = columns.map(size);
  return html`
    <div class="wide"><table id="grid">${rows.map((cells, row) => html`
      <tr class="${row === header ? "header" : ""} ${mistakesOf(row).length > 0 ? "mistaken" : ""}">
        <th scope="row">${row + 1}</th>
        ${columns.map((column) => html`<td><input aria-label="Row ${row + 1}, ${rows[header]?.[column] || `column ${column + 1}`}" size=${sizes[column]}
          .value=${live(cells[column] ?? "")} ?readonly=${!edited} @input=${typing(cells, column)}></td>`)}
        <td class="whole">${!edited || row <= header ? "" : html`
          <button type="button" aria-label="Move row ${row + 1} up" ?disabled=${row - 1 <= header} @click=${editing(() => rows.splice(row - 1, 2, cells, rows[row - 1]))}>↑</button>
          <button type="button" aria-label="Delete row ${row + 1}" @click=${editing(() => rows.splice(row, 1))}>×</button>`}</td>
      </tr>
      ${mistakesOf(row).map(({ message }) => html`<tr><td></td><td class="remark" colspan=${width}><span>${message}</span></td></tr>`)}`)}
    </table></div>
    ${edited && html`<p class="buttons">
      ${button("Add a row", editing(() => rows.push(columns.map(() => ""))))}
      ${button("Add a column", editing(() => rows.forEach((cells) => cells.push(...Array(width + 1 - cells.length).fill("")))))}
    </p>`}`;
}
