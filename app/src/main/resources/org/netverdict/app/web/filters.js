// The tabs, the search, the period and its timeline.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { go, link, linkTo, parameter } from "./address.js";
import { plot } from "./chart.js";
import { SEVERITIES, analysisName, dateTime, number, outcomeName } from "./format.js";
import { valueOf } from "./screen.js";

/**
 * Another filter makes another list, in which nothing is open yet.
 * @param {import("./address.js").Changes} changes
 */
const filterLink = (changes) => link({ ...changes, open: "", verdict: "", offset: "" });

/** @type {(name: string, label: string, options: string[][]) => View} */
export const choice = (name, label, options) => html`
  <select id=${name} aria-label=${label} autocomplete="off" @change=${(/** @type {Event} */ event) => go(filterLink({ [name]: valueOf(event) }))}>
    ${options.map(([value, text]) => html`<option value=${value} .selected=${live(value === parameter(name))}>${text}</option>`)}
  </select>`;

/** @param {Listing} listing */
export function tabs({ analyses }) {
  const chosen = parameter("analysis");
  const counts = Object.entries({ ...(chosen && { [chosen]: 0 }), ...analyses })
    .sort(([a], [b]) => analysisName(a).localeCompare(analysisName(b)));
  /** @type {[string, number][]} */
  const all = [["", counts.reduce((sum, [, count]) => sum + count, 0)], ...counts];
  return html`<nav id="analyses" aria-label="Analysis">${all.map(([analysis, count]) => html`
    <a class="button" data-analysis=${analysis} href=${filterLink({ analysis, outcome: "" })} aria-current=${analysis === chosen}>
      ${analysis ? analysisName(analysis) : "All"} <span class="muted">${number(count)}</span>
    </a>`)}</nav>`;
}

/** @type {(source: Source, listing: Listing, more: View) => View} */
export function filters(source, { outcomes }, more) {
  const analysis = parameter("analysis");
  const offered = [...new Set([...outcomes, parameter("outcome")])].filter(Boolean)
    .map((outcome) => [outcome, outcomeName({ analysis, outcome })])
    .sort(([, a], [, b]) => a.localeCompare(b));
  // Back passes over the letters of a search, and returns to the view before it.
  const search = (/** @type {Event} */ event) => go(filterLink({ q: valueOf(event) }), parameter("q") !== "");
  return html`
    <div id="filters" role="search">
      <input id="search" type="search" aria-label="Search" autocomplete="off" placeholder="Search address, signature, message or rule  ( / )"
        .value=${live(parameter("q"))} @input=${search}>
      ${more}
      ${choice("severity", "Severity", [["", "Any severity"], ["medium", "Medium or worse"], ["high", "High or worse"], ["critical", "Critical"]])}
      ${analysis || parameter("outcome") ? choice("outcome", "Outcome", [["", "Any outcome"], ...offered]) : ""}
      ${choice("order", "Order", [["", "Worst first"], ["oldest", "Oldest first"], ["newest", "Newest first"]])}
      <a id="reset" class="button" href=${linkTo(source.path)}>Clear filters</a>
    </div>`;
}

/**
 * A period starts with the first moment of what is typed, and ends with its last.
 * @type {(name: "from" | "to", label: string, edge: number) => View}
 */
function periodField(name, label, edge) {
  const set = (/** @type {Event} */ event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const typed = field.value.trim().replace(/\s*(UTC|Z)$/i, "").replace(/\s+/, "T");
    const day = /^\d\d:/.test(typed) ? `${dateTime(edge).slice(0, 10)}T` : "";
    const time = day + typed + (name === "from" ? "0000-00-00T00:00:00.000Z" : "0000-00-00T23:59:59.999Z").slice(Math.max(10, day.length + typed.length));
    field.setCustomValidity(typed && Number.isNaN(Date.parse(time)) ? `Write a day or a time, such as ${dateTime(edge)}` : "");
    if (field.reportValidity()) go(filterLink({ [name]: typed && time }));
  };
  const chosen = Date.parse(parameter(name));
  return html`<label>${label} <input id=${name} size="18" autocomplete="off" placeholder=${dateTime(edge)}
    .value=${Number.isNaN(chosen) ? "" : dateTime(chosen)} @change=${set}></label>`;
}

/** @param {Timeline} timeline */
export function periodOf({ from, step, counts }) {
  return /** @type {[number, number]} */ ([from, from + step * (Object.values(counts)[0]?.length ?? 1)]);
}

/** @type {(source: Source, timeline: Timeline) => View} */
export function period(source, timeline) {
  const { from, step, counts } = timeline;
  const range = periodOf(timeline);
  const hidden = parameter("hide").split(",").filter(Boolean);
  const present = SEVERITIES.filter((severity) => counts[severity]?.some(Boolean));
  /** @type {ChartSeries[]} */
  const series = present.map((severity, level) => {
    // Each bar is as high as its own and the milder ones that are shown, which are then drawn over it.
    const stacked = present.slice(0, level + 1).filter((milder) => !hidden.includes(milder));
    const isHidden = hidden.includes(severity);
    return {
      label: severity, tone: severity, kind: "bars", hidden: isHidden,
      toggle: link({ hide: (isHidden ? hidden.filter((other) => other !== severity) : [...hidden, severity]).join(",") }),
      points: (counts[severity] ?? []).flatMap((value, bucket) => (value === 0 ? [] : [{
        from: from + bucket * step, until: from + (bucket + 1) * step, value,
        top: stacked.reduce((sum, each) => sum + (counts[each]?.[bucket] ?? 0), 0),
      }])),
    };
  });
  /** @type {(start: number, end: number) => void} */
  const onSelect = (start, end) => go(filterLink({
    from: new Date(Math.floor(start / 1000) * 1000).toISOString(),
    to: new Date(Math.floor(end / 1000) * 1000 + 999).toISOString(),
  }));
  return html`
    <div id="timeline">
      ${plot({ caption: source.timelineCaption, height: 120, range, wholeNumbers: true, series: series.reverse(), onSelect })}
      <p id="period">
        ${periodField("from", "From", range[0])} ${periodField("to", "to", range[1] - 1)} UTC
        ${parameter("from") || parameter("to") ? html`<a href=${filterLink({ from: "", to: "" })}>Whole period</a>` : ""}
      </p>
    </div>`;
}
