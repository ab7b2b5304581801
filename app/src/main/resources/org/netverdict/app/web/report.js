// The page that "--report" writes.

import { html } from "lit-html";
import { dateTime } from "./format.js";
import { reportSource } from "./report-source.js";
import { reportView } from "./report-view.js";
import { start } from "./screen.js";
import { themeButton } from "./theme.js";

/** @type {ReportData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const source = reportSource(data, "/");
const [first, last] = [source.listed.at(0), source.listed.at(-1)];

document.title = `netverdict: ${data.title}`;
start(() => html`
  <header>
    <h1>netverdict <span>${data.title}</span></h1>
    <p class="muted">${first && last && `${dateTime(first.time)} to ${dateTime(last.time)} UTC`}</p>
    ${themeButton}
  </header>
  <main>${reportView(data, source)}</main>`);
