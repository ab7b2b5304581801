// A report's own data as a source: all verdicts are at hand, and their evidence is unpacked when it is asked for.

import { MINUTE, SEVERITIES, outcomeName, rank, words } from "./format.js";
import { worstOf } from "./heading.js";

const BUCKETS = 60;
const MOST_TERMINALS = 1024;
const UNLISTED = "unlisted";

/** @typedef {ReturnType<typeof entryOf>} Entry */

/** @type {Record<string, (a: Row, b: Row) => number>} */
const ORDERS = {
  worst: (a, b) => rank(b.severity) - rank(a.severity) || a.opened - b.opened,
  oldest: (a, b) => a.opened - b.opened,
  newest: (a, b) => b.updated - a.updated,
};

/**
 * @param {ReportData["rows"][number]} row
 * @param {number} index
 */
function entryOf([id, time, severity, analysis, outcome, subject, incident, closing, rule, message, related, signatures, scan, old, mark, differences], index) {
  const group = (old ? "old-" : "") + (incident || id);
  const change = mark === UNLISTED ? "" : mark;
  return { index, id, time, severity, analysis, outcome, subject, group, closing, rule, message, related, signatures, scan, old, listed: mark !== UNLISTED, change, differences, text: "" };
}

/**
 * A whole IPv4 address does not match a longer one.
 * @param {string} word
 * @returns {(text: string) => boolean}
 */
function wordTest(word) {
  if (!/^\d+(\.\d+){3}$/.test(word)) return (text) => text.includes(word);
  const address = new RegExp(`(?<!\\d)${word.replaceAll(".", "\\.")}(?!\\d)`);
  return (text) => address.test(text);
}

/** @param {Entry} entry */
function searchText(entry) {
  const { subject, analysis, outcome, rule, message, related, signatures, id } = entry;
  return (entry.text ||= [subject, analysis, outcome, words(outcome), outcomeName(entry), rule, message, related, signatures, id].join(" ").toLowerCase());
}

/**
 * Returns a test of all filters but those of the analysis and its outcome.
 * @param {URLSearchParams} filter
 * @returns {(entry: Entry) => boolean}
 */
function testOf(filter) {
  const tests = (filter.get("q")?.toLowerCase().match(/\S+/g) ?? []).map(wordTest);
  const least = rank(/** @type {Severity} */ (filter.get("severity")));
  const [from, to] = ["from", "to"].map((name) => Date.parse(filter.get(name) ?? ""));
  const [host, change] = [filter.get("host"), filter.get("change")];
  return (entry) => rank(entry.severity) >= least && !(entry.time < from || entry.time > to)
    && (!change || entry.change === change)
    && (!host || entry.subject === host || entry.related.split(" ").includes(host))
    && tests.every((test) => test(searchText(entry)));
}

/**
 * @param {Entry[]} entries
 * @param {(entry: Entry) => string} keyOf
 * @returns {Row[]}
 */
function rowsOf(entries, keyOf) {
  return [...Map.groupBy(entries, keyOf).values()].map((group) => {
    const { id, group: incident, subject, analysis, outcome, severity, message, change, differences } = worstOf(group);
    const marks = group.map(({ time, closing, severity: own }) => ({ time, severity: closing ? "quiet" : own }));
    return { id: incident, verdict: id, subject, analysis, outcome, severity, message, change, differences, marks, opened: group[0].time, updated: group[group.length - 1].time };
  });
}

/** @type {(entries: Entry[], from: number, until: number) => Timeline} */
function timelineOf(entries, from, until) {
  const step = Math.max(1000, Math.ceil((until - from) / BUCKETS / 1000) * 1000);
  const length = Math.max(1, Math.ceil((until - from) / step));
  const counts = Object.fromEntries(SEVERITIES.map((severity) => [severity, Array(length).fill(0)]));
  for (const { time, severity } of entries) counts[severity][Math.min(length - 1, Math.floor((time - from) / step))]++;
  return { from, step, counts };
}

/**
 * Resolves to the values in one compressed block.
 * @param {string} packed
 */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const lines = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  return lines.trimEnd().split("\n").map((line) => JSON.parse(line));
}

/**
 * @param {ReportData} data
 * @param {string} path
 * @returns {Source & { listed: Entry[] }}
 */
export function reportSource(data, path) {
  const entries = data.rows.map(entryOf).sort((a, b) => a.time - b.time);
  const listed = entries.filter((entry) => entry.listed);
  const groups = Map.groupBy(entries, (entry) => entry.group);
  const [first, last] = [listed.at(0), listed.at(-1)].map((entry) => Math.floor((entry?.time ?? Date.now()) / 1000) * 1000);
  const margin = last - first < MINUTE ? MINUTE / 2 : 0;
  const whole = [first - margin, last + margin + 1000];
  /** @type {Map<string, Promise<any[]>>} */
  const blocks = new Map();
  /** @param {string} packed */
  const block = (packed) => {
    const values = blocks.get(packed) ?? unpack(packed);
    blocks.set(packed, values);
    return values;
  };
  /** @type {(entry: Entry) => Promise<Verdict>} */
  const inFull = async (entry) => {
    const details = (await block(data.details[Math.floor(entry.index / data.blockSize)]))[entry.index % data.blockSize];
    return { ...entry, related: entry.related.split(" ").filter(Boolean), ...details };
  };

  return {
    path,
    listed,
    noun: data.comparison ? "change" : "incident",
    timelineCaption: `${data.comparison ? "Changes" : "Verdicts"} over time; drag to choose a period`,
    async list(filter) {
      // A picture asks for one side of a comparison, with what did not change.
      const side = data.comparison && filter.get("side");
      const keyOf = (/** @type {Entry} */ entry) => (data.comparison && !side ? String(entry.index) : entry.group);
      const passed = (side ? entries.filter(({ old }) => old === (side === "old")) : listed).filter(testOf(filter));
      const byAnalysis = Map.groupBy(passed, ({ analysis }) => analysis);
      const [analysis, outcome] = [filter.get("analysis"), filter.get("outcome")];
      const inTab = analysis ? byAnalysis.get(analysis) ?? [] : passed;
      const chosen = outcome ? inTab.filter((entry) => entry.outcome === outcome) : inTab;
      const rows = rowsOf(chosen, keyOf).sort(ORDERS[filter.get("order") ?? ""] ?? ORDERS.worst);
      const offset = Math.max(0, Number(filter.get("offset")) || 0);
      const from = Date.parse(filter.get("from") ?? "");
      const until = Date.parse(filter.get("to") ?? "") + 1 || Math.max(whole[1], from + 1000 || 0);
      return {
        rows: rows.slice(offset, offset + Number(filter.get("limit"))),
        total: rows.length,
        analyses: Object.fromEntries([...byAnalysis].map(([name, found]) => [name, new Set(found.map(keyOf)).size])),
        outcomes: [...new Set(inTab.map((entry) => entry.outcome))],
        timeline: timelineOf(chosen, from || Math.min(whole[0], until - 1000), until),
      };
    },
    async story(id) {
      const group = groups.get(id);
      if (!group) throw new Error("This report holds no such incident.");
      return { verdicts: await Promise.all(group.map(inFull)) };
    },
    async curves(subject, old) {
      const { subjects } = (await block(data.curves))[old ? 1 : 0];
      return Object.hasOwn(subjects, subject) ? subjects[subject] : {};
    },
    async terminals({ id, old }) {
      const scan = entries.find((entry) => entry.id === id && entry.old === old)?.scan;
      return Promise.all(entries.filter((entry) => entry.scan === scan && entry.old === old).slice(0, MOST_TERMINALS).map(inFull));
    },
  };
}
