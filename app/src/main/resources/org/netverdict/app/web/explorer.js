// The list of incidents beside the open verdict, for the report and the console alike.

import { html } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { go, link, parameter, parameters } from "./address.js";
import { detail } from "./detail.js";
import { filters, period, periodOf, tabs } from "./filters.js";
import { clock, counted, dateTime, number } from "./format.js";
import { heading, tag, track } from "./heading.js";
import { hostCard } from "./host.js";
import { afterDrawing, focus, isTyping, loaded, redraw, shown } from "./screen.js";

const PAGE = 50;
const CURRENT = "#incidents [aria-current=true]";
const narrow = matchMedia("(max-width: 900px)");
let lastOpen = "";

/** @param {string} difference such as "severity high -> critical" */
const briefly = (difference) => (difference.length > 60 ? `${difference.split(" ")[0]} differs` : difference.replace(" -> ", " → "));

/** @param {Row} row */
const isOpen = (row) => row.id === parameter("open") && (!row.change || row.verdict === parameter("verdict"));

/** @param {Row} row */
const rowLink = (row) => link({ open: row.id, verdict: row.verdict });

/** @type {(row: Row, range: [number, number]) => View} */
function rowView(row, [from, until]) {
  const time = dateTime(from).slice(0, 10) === dateTime(until - 1).slice(0, 10) ? clock : dateTime;
  // The time shown is the one by which the list is ordered.
  const when = row.opened === row.updated ? time(row.opened)
    : parameter("order") === "newest" ? `until ${time(row.updated)}` : `from ${time(row.opened)}`;
  const state = html`${tag(row.resolution ?? (row.status === "open" ? "" : row.status))}${tag(row.assignee && `@${row.assignee}`)}`;
  return html`
    <a class="row" href=${rowLink(row)} aria-current=${isOpen(row)}>
      ${heading(row, when, state)}
      <span class="message">${row.message}</span>
      ${row.differences?.length ? html`<span class="changed">${row.differences.map(briefly).join(" · ")}</span>` : ""}
      ${track(row, from, until)}
    </a>`;
}

/** @type {(offset: number, total: number) => View} */
function pages(offset, total) {
  /** @type {(text: string, to: number) => View} */
  const page = (text, to) => html`<a class="button" href=${link({ offset: to > 0 ? String(to) : "", open: "", verdict: "" })}>${text}</a>`;
  return total <= PAGE && offset === 0 ? "" : html`<nav id="pages" aria-label="Pages">
    ${offset > 0 ? page("Previous", Math.min(offset, total) - PAGE) : ""}
    <span class="muted">${number(Math.min(offset + 1, total))} to ${number(Math.min(offset + PAGE, total))}</span>
    ${offset + PAGE < total ? page("Next", offset + PAGE) : ""}
  </nav>`;
}

function closeDetail() {
  const row = /** @type {HTMLElement | null} */ (document.querySelector(CURRENT));
  afterDrawing(() => row?.focus());
  if (narrow.matches) go(link({ open: "", verdict: "" }));
  else redraw();
}

/**
 * @template {Story} S
 * @param {Source<S>} source
 * @param {Additions<S>} additions
 */
export function explorer(source, additions) {
  const filter = parameters();
  for (const name of ["open", "verdict", "hide"]) filter.delete(name);
  filter.set("limit", String(PAGE));
  const found = loaded("list", `${source.path}?${filter}`, () => source.list(filter), true);
  const first = found.pending || found.error ? undefined : found.value?.rows[0];
  // The address names it, so that it stays open while the list changes beside it.
  if (first && !parameter("open") && !narrow.matches) afterDrawing(() => go(rowLink(first), true));
  if (narrow.matches && parameter("open") && parameter("open") !== lastOpen) afterDrawing(() => scrollTo(0, 0));
  lastOpen = parameter("open");
  const host = parameter("host");
  return html`
    <div class="explorer ${parameter("open") ? "open" : ""}">
      ${host ? hostCard(source, host, additions.card) : ""}
      ${shown(found, (listing) => html`
        ${tabs(listing)}
        ${filters(source, listing, additions.filters)}
        <div class="panes">
          <section id="overview" class="card" aria-label="List">
            ${host ? "" : additions.card}
            ${period(source, listing.timeline)}
            <div id="toolbar">
              <p id="count" role="status">${listing.total > 0 ? counted(listing.total, source.noun)
                : filter.size > 1 ? `No ${source.noun} matches the filters.` : `There is no ${source.noun}.`}</p>
              ${additions.toolbar?.(listing)}
            </div>
            <ol id="incidents">${repeat(listing.rows, (row) => (row.change ? row.id + row.verdict : row.id), (row) => html`
              <li>${additions.beforeRow?.(row)}${rowView(row, periodOf(listing.timeline))}</li>`)}</ol>
            ${pages(Number(parameter("offset")) || 0, listing.total)}
          </section>
          ${detail(source, additions, closeDetail)}
        </div>`)}
    </div>`;
}

/** @param {number} step */
function move(step) {
  const rows = /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll("#incidents .row")]);
  const focused = rows.findIndex((row) => row === document.activeElement);
  const at = document.activeElement?.id === "search" ? -1 : focused >= 0 ? focused : rows.findIndex((row) => row.matches(CURRENT));
  const next = rows[at + step];
  next?.focus();
  if (next && (!narrow.matches || parameter("open"))) go(next.hash, true);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const inDetail = target.closest("#detail") !== null;
  const key = target.id === "search" && event.key === "ArrowDown" ? "j" : isTyping(event) ? "" : event.key;
  if (!document.querySelector(".explorer")) return;
  if (key === "/") {
    focus("#search");
  } else if (key === "j" || (key === "ArrowDown" && !inDetail)) {
    move(1);
  } else if (key === "k" || (key === "ArrowUp" && !inDetail)) {
    move(-1);
  } else if (key === "ArrowRight" && target instanceof HTMLAnchorElement && target.matches("#incidents .row")) {
    afterDrawing(() => focus("#detail"));
    go(target.hash);
  } else if (key === "Escape" && parameter("open")) {
    closeDetail();
  } else {
    return;
  }
  event.preventDefault();
}

document.addEventListener("keydown", onKey);
narrow.addEventListener("change", redraw);
