// The running service as a source of incidents.

import { parameter } from "../address.js";
import { get } from "./api.js";

const FILTERS = ["status", "severity", "analysis", "outcome", "assignee", "caseId", "host", "q", "from", "to", "order", "offset", "limit"];

/**
 * @param {ApiVerdict} verdict
 * @returns {Verdict & { incident: string }}
 */
export const verdictOf = (verdict) => ({
  ...verdict,
  time: Date.parse(verdict.time),
  severity: verdict.quiet ? "quiet" : verdict.severity,
  model: verdict.model && `${verdict.model.name} ${verdict.model.version}`,
});

/** @type {(host: string) => Promise<HostFacts>} */
export const hostFacts = (host) => get(`hosts/${encodeURIComponent(host)}`);

/** @type {Source<IncidentStory>} */
export const service = {
  path: "/",
  noun: "incident",
  timelineCaption: "Incidents by when they opened; drag to choose a period",
  async list(filter) {
    const query = new URLSearchParams([...filter].filter(([name]) => FILTERS.includes(name)));
    if (!query.has("status") && (query.has("host") || query.has("caseId"))) query.set("status", "all");
    const found = await get(`incidents?${query}`);
    /** @type {Incident[]} */
    const incidents = found.incidents;
    return { ...found, rows: incidents.map((each) => ({ ...each, severity: each.level, opened: Date.parse(each.opened), updated: Date.parse(each.updated) })) };
  },
  async story(id) {
    const found = await get(`incidents/${encodeURIComponent(id)}`);
    return { ...found, verdicts: found.verdicts.map(verdictOf) };
  },
  async curves(subject) {
    const bySeries = Map.groupBy((await hostFacts(subject)).points, ({ series }) => series);
    return Object.fromEntries([...bySeries].map(([series, points]) => [series, points.map(({ time, values }) => [Date.parse(time), values])]));
  },
  async terminals({ id }) {
    return (await get(`incidents/${encodeURIComponent(parameter("open"))}/verdicts/${id}/terminals`)).terminals;
  },
};
