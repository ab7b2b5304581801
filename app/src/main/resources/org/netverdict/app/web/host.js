// The head of a host's page.

import { html } from "lit-html";
import { plot } from "./chart.js";
import { ratesOf } from "./flood-picture.js";
import { MINUTE } from "./format.js";
import { situationSeries } from "./pictures.js";
import { loaded, shown } from "./screen.js";

/** @type {(caption: string, series: ChartSeries) => View} */
function curve(caption, series) {
  const { points } = series;
  return points.length === 0 ? ""
    : plot({ caption, height: 130, range: [points[0].from - MINUTE, points[points.length - 1].until + MINUTE], series: [series] });
}

/** @type {(source: Source, host: string, facts: View) => View} */
export function hostCard(source, host, facts) {
  return html`
    <section id="host" class="card">
      <h2>Host <bdi>${host}</bdi></h2>
      ${facts}
      ${shown(loaded("host curves", host, () => source.curves(host)), ({ situation = [], ddos = [] }) => html`
        <div class="columns">
          ${curve("Situation, from 0 (good) to 100", situationSeries(situation))}
          ${curve("Traffic to it, a second, while it was among the busiest", { label: "all traffic", tone: "accent", kind: "steps", points: ratesOf(ddos, MINUTE) })}
        </div>`)}
    </section>`;
}
