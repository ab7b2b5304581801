// Numbers, times and names as people read them. Times are UTC.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

const ANALYSES = new Map(Object.entries({
  correlation: "Correlation", custom: "Site rules", ddos: "Floods", health: "Service health", nat: "NAT devices",
  scan: "Scan diagnosis", situation: "Intrusions", spot: "Slow paths", traffic: "Traffic",
}));

const OUTCOMES = new Map(Object.entries({
  "correlation attack_behind_nat": "attack from behind a NAT device",
  "correlation compromise_behind_nat": "compromise behind a NAT device",
  "correlation compromised_host_floods": "compromised host sends a flood",
  "correlation congestion_from_flood": "congested by a flood",
  "correlation slow_path_from_flood": "slowed by a flood",
  "ddos attack": "flood",
  "ddos ended": "flood ended",
  "ddos expected": "flood expected",
  "nat nat": "NAT device",
  "nat not_nat": "no NAT device",
  "scan congestion": "congested cell",
  "scan low_snr": "weak radio signal",
  "scan port_blocking": "ports blocked",
  "situation suspected": "infection suspected",
  "spot access": "slow in the access network",
  "spot core": "slow in the core network",
  "spot server": "slow at the server",
  "spot undetermined": "slow, place unknown",
  "traffic beacon": "regular calls out",
  "traffic guessing": "password guessing",
  "traffic listed": "contact with a listed address",
  "traffic upload": "large upload",
}));

/** @type {Severity[]} */
export const SEVERITIES = ["quiet", "low", "medium", "high", "critical"];

export const MINUTE = 60_000;

/** @param {Severity} severity */
export const rank = (severity) => SEVERITIES.indexOf(severity);

/** @param {number} value */
export const number = (value) => (Math.abs(value) >= 100 ? WHOLE : SMALL).format(value);

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} name */
export const words = (name) => name.replaceAll("_", " ");

/** @param {number | string} time */
export const dateTime = (time) => new Date(time).toISOString().slice(0, -5).replace("T", " ");

/** @param {number} time */
export const clock = (time) => dateTime(time).slice(-8);

/** @param {string} analysis */
export const analysisName = (analysis) => ANALYSES.get(analysis) ?? analysis;

/** @param {{ analysis: string, outcome: string }} judgement */
export const outcomeName = ({ analysis, outcome }) => OUTCOMES.get(`${analysis} ${outcome}`) ?? words(outcome);

/** @param {unknown} failure */
export const reasonOf = (failure) => (failure instanceof Error ? failure.message : String(failure));
