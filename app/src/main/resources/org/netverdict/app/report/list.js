// The filters, the timeline and the list of incidents.

const PAGE = 50;
const ORDERS = {
  worst: (a, b) => b.worst.severity - a.worst.severity || a.worst.time - b.worst.time,
  oldest: (a, b) => a.group[0].time - b.group[0].time,
  newest: (a, b) => b.group.at(-1).time - a.group.at(-1).time,
};

const narrow = matchMedia("(max-width: 900px)");
const margin = Math.max((lastTime - firstTime) / 40, 5000);
const WHOLE_PERIOD = [firstTime - margin, lastTime + margin];

let analysis = "";
let period = WHOLE_PERIOD;
let listed = [];

/** Returns a test for one search word. A whole IPv4 address does not match a longer one. */
function wordTest(word) {
  if (!/^\d+(\.\d+){3}$/.test(word)) return (text) => text.includes(word);
  const address = new RegExp(`(?<!\\d)${word.replaceAll(".", "\\.")}(?!\\d)`);
  return (text) => address.test(text);
}

function searchText(verdict) {
  const { subject, outcome, rule, message, related, id } = verdict;
  return (verdict.text ??= [subject, verdict.analysis, outcome, words(outcome), rule, message, related, id].join(" ").toLowerCase());
}

function matching() {
  const tests = (byId("search").value.toLowerCase().match(/\S+/g) ?? []).map(wordTest);
  const [severity, outcome, change] = ["severity", "outcome", "change"].map((id) => byId(id).value);
  return verdicts.filter((verdict) =>
    verdict.severity >= Number(severity)
    && (!analysis || verdict.analysis === analysis)
    && (!outcome || verdict.outcome === outcome)
    && (!change || verdict.mark === change)
    && verdict.time >= period[0] && verdict.time <= period[1]
    && tests.every((test) => test(searchText(verdict))));
}

/** Returns the most severe verdict: the latest of equals, but not one that merely ends the incident. */
function worstOf(group) {
  const weight = (verdict) => (verdict.closing ? -1 : verdict.severity);
  return group.reduce((worst, verdict) => (weight(verdict) >= weight(worst) ? verdict : worst));
}

function timeline(shown) {
  const [from, until] = period;
  const buckets = narrow.matches ? 25 : 60;
  const width = (until - from) / buckets;
  const levels = [4, 3, 2, 1, 0].filter((level) => shown.some((verdict) => verdict.severity === level));
  // Each level's column includes the milder ones, which are then drawn over it.
  const stacks = levels.map(() => Array(buckets).fill(null));
  for (const { time, severity } of shown) {
    const bucket = Math.min(buckets - 1, Math.floor((time - from) / width));
    levels.forEach((level, row) => { if (severity <= level) stacks[row][bucket]++; });
  }
  const own = (row) => (_, total, series, bucket) => (total == null ? "" : number(total - (stacks[row + 1]?.[bucket] ?? 0)));
  const zoom = ({ select, posToVal }) => {
    const chosen = [select.left, select.left + select.width].map((x) => posToVal(x, "x") * 1000);
    if (chosen[1] - chosen[0] >= 1000) {
      period = chosen;
      setTimeout(refresh);
    }
  };
  return figure("Verdicts over time; drag to choose a period", timePlot("Verdicts over time, by severity", {
    height: 130,
    xScale: { range: [from / 1000, until / 1000] },
    yAxis: { incrs: [1, 10, 100, 1000, 10000].flatMap((power) => [power, 2 * power, 5 * power]), space: 20 },
    series: levels.map((level, row) => columns(SEVERITIES[level], SEVERITIES[level], {
      value: own(row),
      paths: uPlot.paths.bars({ size: [1, 8, 8] }),
    })),
    cursor: { y: false, points: { show: false }, drag: { setScale: false } },
    hooks: { setSelect: [zoom] },
  }, [Array.from({ length: buckets }, (_, bucket) => (from + (bucket + 0.5) * width) / 1000), ...stacks]));
}

function track({ worst, group }) {
  const place = (verdict) => (100 * (verdict.time - period[0])) / (period[1] - period[0]);
  const span = element("span", SEVERITIES[worst.severity]);
  span.style.left = `${place(group[0])}%`;
  span.style.width = `${place(group.at(-1)) - place(group[0])}%`;
  const dots = [...groupBy(group, (verdict) => Math.round(place(verdict))).values()].map(worstOf).map((verdict) => {
    const dot = element("span", `dot ${verdict.closing ? "quiet" : SEVERITIES[verdict.severity]}`);
    dot.style.left = `${place(verdict)}%`;
    return dot;
  });
  return element("span", "track", span, dots);
}

function row(incident) {
  const { worst, group } = incident;
  const last = group.at(-1);
  const when = shortTime(worst.time) + (last.closing && last !== worst ? `, closed ${shortTime(last.time)}` : "");
  const made = button("incident", () => choose(made, worst), heading(worst, "strong", when), element("span", "message", worst.message), track(incident));
  return element("li", "", made);
}

function choose(chosen, verdict) {
  byId("incidents").querySelector("[aria-current]")?.removeAttribute("aria-current");
  chosen.setAttribute("aria-current", "true");
  placeDetail();
  openVerdict(verdict).then(() => {
    if (narrow.matches && document.activeElement === chosen) chosen.scrollIntoView();
  });
}

/** Puts the open verdict under its row on a narrow screen, and else beside the list. */
function placeDetail() {
  const chosen = narrow.matches && byId("incidents").querySelector("[aria-current]");
  (chosen || byId("overview")).after(byId("detail"));
}

function showMore() {
  const shown = byId("incidents").childElementCount;
  byId("incidents").append(...listed.slice(shown, shown + PAGE).map(row));
  byId("more").hidden = shown + PAGE >= listed.length;
}

function refresh() {
  const shown = matching();
  listed = [...groupBy(shown, (verdict) => verdict.incident || verdict.id).values()]
    .map((group) => ({ group, worst: worstOf(group) }))
    .sort(ORDERS[byId("order").value]);
  for (const tab of byId("analyses").children) tab.setAttribute("aria-pressed", tab.value === analysis);
  byId("count").textContent = verdicts.length === 0 ? "There is nothing to report."
    : shown.length === 0 ? "No verdict matches the filters."
    : `${counted(listed.length, "incident")}, ${counted(shown.length, "verdict")}`;
  discardPlots(byId("timeline"));
  byId("timeline").replaceChildren(...(shown.length > 0 ? [timeline(shown)] : []));
  opened = null;
  byId("detail").hidden = true;
  byId("overview").after(byId("detail"));
  byId("incidents").replaceChildren();
  showMore();
  if (!narrow.matches) byId("incidents").querySelector(".incident")?.click();
}

function offer(id, anyLabel, values) {
  const options = [...new Set(values)].sort().map((value) => new Option(words(value), value));
  byId(id).replaceChildren(new Option(anyLabel, ""), ...options);
}

function chooseAnalysis(name) {
  analysis = name;
  offer("outcome", "Any outcome", verdicts.filter((verdict) => !name || verdict.analysis === name).map((verdict) => verdict.outcome));
  refresh();
}

function onKey(event) {
  const rows = [...byId("incidents").querySelectorAll(".incident")];
  const at = rows.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "/" && event.target !== byId("search")) {
    byId("search").focus();
  } else if (step && (at >= 0 || event.target === byId("search"))) {
    rows[at + step]?.focus();
    rows[at + step]?.click();
  } else if (event.key === "ArrowRight" && at >= 0) {
    byId("detail").focus();
  } else if (event.key === "Escape" && byId("detail").contains(event.target)) {
    byId("incidents").querySelector("[aria-current]").focus();
  } else {
    return;
  }
  event.preventDefault();
}

function start() {
  const theme = document.documentElement.classList;
  theme.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  byId("theme").onclick = () => {
    theme.toggle("dark");
    const chosen = listed.length > 0 && opened;
    discardPlots(byId("timeline"));
    if (listed.length > 0) byId("timeline").replaceChildren(timeline(matching()));
    if (chosen) openVerdict(chosen);
  };
  document.title = `netverdict: ${summary.title}`;
  byId("title").textContent = summary.title;
  if (verdicts.length > 0) byId("period").textContent = `${dateTime(firstTime)} to ${shortTime(lastTime)} UTC`;
  byId("left-out").hidden = summary.leftOut === 0;
  byId("left-out").textContent = `The page is full. Left out: ${counted(summary.leftOut, "verdict")}, none more severe than those shown.`;

  const analyses = [...groupBy(verdicts, (verdict) => verdict.analysis)].sort(([a], [b]) => a.localeCompare(b));
  for (const [name, group] of [["", verdicts], ...analyses]) {
    const tab = button("", () => chooseAnalysis(name), `${name || "All"} `, element("span", "muted", number(group.length)));
    tab.value = name;
    byId("analyses").append(tab);
  }
  byId("change").hidden = !verdicts[0]?.mark;
  offer("change", "Any change", verdicts.map((verdict) => verdict.mark));
  byId("search").oninput = refresh;
  for (const select of document.querySelectorAll("select")) select.onchange = refresh;
  byId("reset").onclick = () => {
    byId("search").value = byId("change").value = "";
    byId("severity").value = "0";
    period = WHOLE_PERIOD;
    chooseAnalysis("");
  };
  byId("more").onclick = showMore;
  narrow.onchange = placeDetail;
  document.onkeydown = onKey;
  chooseAnalysis("");
}

start();
