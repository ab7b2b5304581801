// The open verdict: its words, picture, rule and evidence.

const MOST_STEPS = 24;

let opened = null;

function heading(verdict, tag, when) {
  return element(
    "span", `heading ${SEVERITIES[verdict.severity]}`,
    element("span", "badge", SEVERITIES[verdict.severity]),
    verdict.mark && element("span", "mark", verdict.mark),
    element(tag, "", element("bdi", "", verdict.subject), ` ${words(verdict.outcome)}`),
    element("span", "muted", verdict.analysis),
    element("time", "", when),
  );
}

function describe(value) {
  if (Array.isArray(value)) {
    if (value.length === 0) return "none";
    return value.some((item) => typeof item === "object")
      ? element("ol", "", value.map((item) => element("li", "", inOneLine(item))))
      : inOneLine(value);
  }
  return inOneLine(value);
}

function inOneLine(value) {
  if (Array.isArray(value)) return value.map(inOneLine).join(", ");
  if (typeof value === "object") return Object.entries(value).map(([name, item]) => `${name}: ${inOneLine(item)}`).join(" · ");
  // Whole numbers stay bare, since many are ports and signature ids.
  return typeof value === "number" && !Number.isInteger(value) ? number(value) : String(value);
}

function fields(values) {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== "");
  return element("dl", "", given.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", describe(value))]));
}

/** Returns buttons for the incident's verdicts, or for those round the open one if it has many. */
function steps(verdict, incident) {
  const from = Math.max(0, incident.indexOf(verdict) - MOST_STEPS / 2);
  return element("div", "steps", incident.slice(from, from + MOST_STEPS).map((step) => {
    const choose = () => openVerdict(step).then(() => byId("detail").querySelector("[aria-pressed=true]").focus());
    const made = button("", choose, `${shortTime(step.time)} ${words(step.outcome)}`);
    made.setAttribute("aria-pressed", step === verdict);
    return made;
  }));
}

async function openVerdict(verdict) {
  opened = verdict;
  const incident = incidents.get(verdict.incident || verdict.id);
  const full = await inFull(verdict);
  const content = element(
    "div", "",
    heading(verdict, "h2", `${dateTime(verdict.time)} UTC`),
    incident.length > 1 && steps(verdict, incident),
    full.differences.map((difference) => element("p", "", `Changed: ${difference}`)),
    element("p", "", verdict.message),
    full.advice && element("p", "advice", full.advice),
    await PICTURES.get(verdict.analysis)?.(full, incident),
    element("h3", "", "Rule that fired"),
    fields({
      rule: verdict.rule,
      "rules version": full.rulesVersion,
      model: full.model,
      "ATT&CK tactic": full.tactic,
      "verdict id": verdict.id,
    }),
    element("h3", "", "Evidence"),
    fields(full.evidence),
  );
  const detail = byId("detail");
  // Another verdict may have been chosen while this one was unpacked.
  discardPlots(opened === verdict ? detail : content);
  if (opened === verdict) {
    detail.replaceChildren(...content.childNodes);
    detail.hidden = false;
    detail.scrollTop = 0;
  }
}
