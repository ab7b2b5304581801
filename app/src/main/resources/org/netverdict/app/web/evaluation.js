// The page that "model evaluate --report" writes.

import { html } from "lit-html";
import { figure, plot } from "./chart.js";
import { words } from "./format.js";
import { start } from "./screen.js";
import { table } from "./tables.js";
import { themeButton } from "./theme.js";

/**
 * @typedef {{ title: string, columns: string[], rows: string[][] }} Table
 * @typedef {{ name: string, count: number, auc: string, roc: [number, number][] }} ClassResult
 * @typedef {{ table: Table, classes: ClassResult[], confusion: number[][] }} Method
 */

const TONES = ["accent", "high", "quiet", "critical", "medium", "low"];

/** @type {{ analysis: string, notes: string[], summary: Table, methods: Method[], tables: Table[] }} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {Table} shown */
const titled = ({ title, columns, rows }) => html`<h2>${title}</h2>${table(columns, rows)}`;

/**
 * The table's last columns are the confusion matrix, which is drawn apart.
 * @type {(method: Method) => Table}
 */
const withoutConfusion = ({ table: { title, columns, rows }, classes: { length } }) => (
  { title, columns: columns.slice(0, -length), rows: rows.map((row) => row.slice(0, -length)) });

/** @param {Method} method */
const confusionMatrix = ({ classes, confusion }) => figure("Confusion matrix: the true class in rows, the predicted one in columns", html`
  <div class="wide"><table class="matrix">
    <tr><td></td>${classes.map(({ name }) => html`<th scope="col">${words(name)}</th>`)}</tr>
    ${classes.map(({ name, count }, row) => html`<tr><th scope="row">${words(name)}</th>${confusion[row].map((found) => html`
      <td .style=${`--share: ${(55 * found) / Math.max(1, count)}%`}>${found}</td>`)}</tr>`)}
  </table></div>`);

/** @param {Method} method */
function rocCurves({ classes }) {
  /** @type {ChartSeries[]} */
  const series = classes.filter(({ roc }) => roc.length > 0).map(({ name, auc, roc }, index) => {
    const sorted = roc.toSorted(([x1, y1], [x2, y2]) => x1 - x2 || y1 - y2);
    // A curve rises straight up in places, and the plot takes one y for each x.
    const xs = sorted.map(([x], step) => x + (step + 1) * 1e-12);
    return {
      label: `${name}, AUC ${auc}`, tone: TONES[index % TONES.length], kind: "line", dashed: index >= TONES.length,
      points: sorted.map(([, value], step) => ({ from: xs[step], until: xs[step + 1] ?? 2, value })),
    };
  });
  return series.length === 0 ? ""
    : plot({ caption: "ROC curves: the true-positive rate", height: 260, range: [-0.01, 1.01], x: { label: "false-positive rate" }, series });
}

document.title = `netverdict: evaluation of ${data.analysis}`;
start(() => html`
  <header><h1>netverdict <span>Evaluation of ${data.analysis}</span></h1>${themeButton}</header>
  <main>
    <section class="card">
      ${data.notes.map((note) => html`<p>${note}</p>`)}
      ${data.methods.length > 0 ? titled(data.summary) : ""}
    </section>
    ${data.methods.map((method) => html`
      <section class="card">${titled(withoutConfusion(method))}<div class="columns">${confusionMatrix(method)}${rocCurves(method)}</div></section>`)}
    ${data.tables.map((each) => html`<section class="card">${titled(each)}</section>`)}
  </main>`);
