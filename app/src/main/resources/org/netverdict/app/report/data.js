// The report's data, and the few helpers that every part of the page uses.

const SEVERITIES = ["quiet", "low", "medium", "high", "critical"];

const byId = (id) => document.getElementById(id);
const summary = JSON.parse(byId("summary").textContent);

const everyVerdict = summary.rows.map(
  ([id, time, severity, analysis, outcome, subject, incident, closing, rule, message, related, scan, mark], index) =>
    ({ index, id, time, severity, analysis, outcome, subject, incident, closing, rule, message, related, scan, mark }),
);
const verdicts = everyVerdict.filter((verdict) => verdict.mark !== "background").sort((a, b) => a.time - b.time);
const incidents = groupBy(verdicts, (verdict) => verdict.incident || verdict.id);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

const unpacked = new Map();

/** Resolves to the values in one compressed block. */
function block(id) {
  if (!unpacked.has(id)) {
    const bytes = Uint8Array.from(atob(byId(id).textContent), (letter) => letter.charCodeAt(0));
    const text = new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text();
    unpacked.set(id, text.then((lines) => lines.trimEnd().split("\n").map((line) => JSON.parse(line))));
  }
  return unpacked.get(id);
}

/** Resolves to the verdict with its advice and evidence. */
async function inFull(verdict) {
  const details = await block(`details-${Math.floor(verdict.index / summary.blockSize)}`);
  return { ...verdict, ...details[verdict.index % summary.blockSize] };
}

/** Resolves to a subject's chart points, each as [milliseconds, values]. */
async function curve(series, subject) {
  const [{ curves }] = await block("curves-0");
  return curves[`${series} ${subject}`] ?? [];
}

/** Makes an element. Strings among its children become text, never markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.flat().filter(Boolean));
  return made;
}

function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.onclick = onClick;
  return made;
}

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

const number = (value) => (Math.abs(value) >= 100 ? WHOLE : SMALL).format(value);
const percent = (share) => `${Math.round(share * 100)}%`;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const words = (name) => name.replaceAll("_", " ");
const dateTime = (time) => new Date(time).toISOString().slice(0, -5).replace("T", " ");

const firstTime = verdicts[0]?.time ?? 0;
const lastTime = verdicts.at(-1)?.time ?? 0;
const withinOneDay = dateTime(firstTime).slice(0, 10) === dateTime(lastTime).slice(0, 10);
const shortTime = (time) => dateTime(time).slice(withinOneDay ? 11 : 0);
