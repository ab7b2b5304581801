// What a correlation joins: the incidents of the hosts that it names, on one time axis.

import { html } from "lit-html";
import { linkTo } from "./address.js";
import { figure } from "./chart.js";
import { MINUTE, clock, dateTime } from "./format.js";
import { heading, track } from "./heading.js";

const MOST_HOSTS = 12;

/** The analyses or outcomes that each shipped correlation reads. Of any other rule, all are shown. */
const JOINED = new Map(Object.entries({
  attack_behind_nat: ["nat", "situation", "ddos"],
  compromise_behind_nat: ["nat", "situation"],
  compromised_host_floods: ["situation", "ddos"],
  congestion_from_flood: ["congestion", "ddos"],
  lateral_movement: ["situation"],
  outbreak: ["situation"],
  port_opened_after_attack: ["situation", "scan"],
  slow_path_from_flood: ["access", "undetermined", "ddos"],
  sweep: ["situation"],
}));

/** @type {(verdict: Verdict, story: Story, source: Source) => Promise<View>} */
export async function joinedPicture(verdict, _, source) {
  const { flooded, target, targets, infected } = verdict.evidence;
  const named = [verdict.subject, flooded, target, targets, infected, verdict.related].flat().filter((host) => typeof host === "string");
  const hosts = [...new Set(named)].slice(0, MOST_HOSTS);
  const to = new Date(verdict.time).toISOString();
  const lists = await Promise.all(hosts.map((host) =>
    source.list(new URLSearchParams({ host, to, status: "all", side: verdict.old ? "old" : "new", order: "newest", limit: "20" }))));
  const joined = JOINED.get(verdict.outcome);
  const rows = lists
    .flatMap((listing, index) => listing.rows.filter(({ subject }) => subject === hosts[index]))
    .filter(({ analysis, outcome }) => joined?.some((name) => name === analysis || name === outcome) ?? analysis !== verdict.analysis)
    .sort((a, b) => a.opened - b.opened);
  if (rows.length === 0) return "";
  const first = Math.min(rows[0].opened, verdict.time - MINUTE);
  return figure("The incidents that it joins", html`<ol class="joined">${rows.map((row) => html`
    <li><a class="row" href=${linkTo(source.path, { open: row.id, verdict: row.verdict })}>
      ${heading(row, clock(row.opened))}${track(row, first, verdict.time)}
    </a></li>`)}</ol>`,
  `Each line runs from ${dateTime(first)} to this verdict. They are found by the hosts that it names.`);
}
