// For each analysis, the figures that explain a verdict. Each takes the verdict and its incident's verdicts.

const STATE_TONES = { good: "quiet", probed: "medium", attacked: "high", compromised: "critical" };
const MOST_TERMINALS = 1024;
const MINUTE = 60_000;

async function scanPicture(verdict) {
  const { cell, d_count: slow, terminals, d_thres: limit } = verdict.evidence;
  const others = everyVerdict.filter((other) => other.scan === verdict.scan && other.subject !== verdict.subject);
  const scanned = await Promise.all([verdict, ...others.slice(0, MOST_TERMINALS - 1)].map(inFull));
  const timed = [...new Map(scanned.map((each) => [each.subject, each])).values()]
    .filter(({ evidence }) => evidence.rtt_ms != null)
    .sort((a, b) => a.subject.localeCompare(b.subject, "en", { numeric: true }));
  const rtts = (isSlow) => timed.map(({ evidence }) => (evidence.d_score < 0 === isSlow ? evidence.rtt_ms : null));
  const name = (index) => timed[index]?.subject ?? "";
  const tick = (index) => (name(index) === verdict.subject ? "▲ " : "") + name(index).replace(/^(\d+\.){2}\d+(?=\.)|^.*(?=:)/, "");
  const caption = `Round-trip time of each terminal in ${cell}, in ms`;
  return [
    timed.length > 0 && figure(caption, plot(caption, {
      xScale: { time: false, range: [-0.6, timed.length - 0.4] },
      xAxis: { grid: { show: false }, incrs: [1, 2, 5, 10, 20, 50, 100, 200], size: 28, values: (_, ticks) => ticks.map(tick) },
      series: [
        { label: "terminal", value: (_, index) => name(index) },
        columns("slower", "high"),
        columns("as usual", "low"),
        line("baseline", "text", { paths: () => null, points: { show: true, size: 9, fill: colour("card") } }),
      ],
    }, [timed.map((_, index) => index), rtts(true), rtts(false), timed.map(({ evidence }) => evidence.usual_rtt_ms)])),
    terminals > 0 && figure(
      `Terminals slower than usual${limit == null ? "" : `; congestion from ${number(limit * terminals)}`}`,
      bars([{ label: "D_count", parts: [["high", slow / terminals]], limit, text: `${slow} of ${terminals}` }]),
    ),
  ];
}

function natPicture({ evidence: { probability, min_probability: limit } }) {
  return [probability != null && figure(
    `Probability of a NAT device${limit == null ? "" : `; reported from ${percent(limit)}`}`,
    bars([{ label: "NAT", parts: [["medium", probability]], limit, text: percent(probability) }]),
  )];
}

/** Returns a verdict's latest rates as points, of which the last is at the given time. */
function recentRates({ recent_rate: rates = [], recent_step_s: step }, last) {
  return rates.map((rate, index) => [last - (rates.length - 1 - index) * step * 1000, rate]);
}

/** Returns the flood's rate over time: what led up to it, the chart points, and how it ended. */
async function floodCurve(opening, closing, start, end) {
  const during = (await curve("ddos_flood", opening.subject))
    .filter(([time]) => time >= start - MINUTE && time <= end)
    .map(([time, { rate }]) => [time, rate]);
  const step = closing.evidence.recent_step_s * 1000;
  const ending = end < Infinity ? recentRates(closing.evidence, Math.ceil(end / step - 1) * step) : [];
  const earlier = [...recentRates(opening.evidence, during[0]?.[0] ?? start), ...during];
  return [...earlier.filter(([time]) => time < (ending[0]?.[0] ?? Infinity)), ...ending];
}

async function ddosPicture(verdict, incident) {
  const [opening, closing] = await Promise.all([incident[0], incident.at(-1)].map(inFull));
  const evidence = { ...opening.evidence, ...verdict.evidence };
  const unit = `${evidence.unit ?? "packets"} a second`;
  const rate = verdict.evidence.rate ?? evidence.peak_rate;
  const { baseline = 0 } = evidence;
  const inbound = evidence.direction === "inbound";
  const top = Math.max(rate, baseline);
  const comparison = top > 0 && figure(`Rate against baseline, in ${unit}`, bars([
    { label: verdict.evidence.rate == null ? "peak" : "when raised", parts: [["critical", rate / top]], text: number(rate) },
    { label: inbound ? "baseline" : "victim's baseline", parts: [["low", baseline / top]], text: number(baseline) },
  ]));
  if (!inbound) return [comparison];

  const start = Date.parse(evidence.attack_start);
  const end = Date.parse(closing.evidence.attack_end) || Infinity;
  const flood = await floodCurve(opening, closing, start, end);
  const around = Math.max(10 * MINUTE, flood.at(-1)?.[0] - start || 0);
  const all = (await curve("ddos", verdict.subject)).filter(([time]) => time >= start - around && time <= end + around);
  const times = [...flood, ...all].map(([time]) => time).concat(verdict.time).sort((a, b) => a - b);
  const caption = `Traffic to ${verdict.subject}, in ${unit}; the attack is shaded`;
  const steps = { paths: uPlot.paths.stepped({ align: 1 }), points: { show: false } };
  return [
    times.length > 2 && figure(caption, timePlot(caption, {
      series: [
        line("all traffic, by the minute", "accent", { ...steps, width: 1 }),
        line(evidence.flood, "critical", { points: { size: 4 } }),
        line("its baseline", "muted", { ...steps, dash: [6, 4] }),
      ],
      hooks: marking(verdict.time, start, Math.min(end, times.at(-1))),
    }, aligned(all.map(([time, point]) => [time, point.rate]), flood, [[times[0], baseline], [times.at(-1), baseline]]))),
    comparison,
  ];
}

async function situationPicture(verdict) {
  const { probabilities, forecast = [] } = verdict.evidence;
  const row = (states, minutes) => {
    const [likeliest, share] = Object.entries(states).sort(([, a], [, b]) => b - a)[0];
    return {
      label: minutes === 0 ? "now" : `in ${minutes} min`,
      parts: Object.entries(STATE_TONES).map(([state, tone]) => [tone, states[state]]),
      text: `${percent(share)} ${likeliest}`,
    };
  };
  const key = Object.entries(STATE_TONES).map(([state, tone]) => element("span", tone, state));
  const points = (await curve("situation", verdict.subject)).filter(([time]) => Math.abs(time - verdict.time) < 120 * MINUTE);
  const [time, then] = points.findLast(([at]) => at <= verdict.time) ?? [];
  const ahead = then ? [then.value, then.forecast, then.forecast_2, then.forecast_3] : [];
  const caption = `Situation of ${verdict.subject}, and its forecast from the verdict's minute`;
  return [
    probabilities && figure(
      "State probabilities and forecast",
      bars([probabilities, ...forecast].map(row)),
      element("p", "key", key),
      element("p", "key", "Each bar is one minute's activity. A quiet minute does not clear a host."),
    ),
    points.length > 0 && figure(caption, timePlot(caption, {
      height: 170,
      series: [line("situation", "accent"), line("forecast", "high", { dash: [6, 4] })],
      hooks: marking(verdict.time),
    }, aligned(points.map(([at, { value }]) => [at, value]), ahead.map((value, minutes) => [time + minutes * MINUTE, value])))),
  ];
}

function spotPicture({ outcome, evidence }) {
  const cast = ["normal", "access", "core", "server"].map((spot) => [spot, evidence[`${spot}_windows`] ?? 0]);
  const total = cast.reduce((sum, [, count]) => sum + count, 0);
  return [total > 0 && figure("The windows' vote on where the problem lies", bars(cast.map(([spot, count]) => (
    { label: spot, parts: [[spot === outcome ? "high" : "low", count / total]], text: `${count} of ${total}` }
  ))))];
}

/** Returns a figure of the parts of a whole, each given as label, tone and count. */
function shares(caption, parts) {
  const total = parts.reduce((sum, [, , count]) => sum + count, 0);
  return total > 0 && figure(caption, bars(parts.map(([label, tone, count]) => (
    { label, parts: [[tone, count / total]], text: number(count) }
  ))));
}

function trafficPicture({ outcome, evidence }) {
  const answers = (what, failed, answered) => shares(what, [["failed", "high", failed], ["answered", "low", answered]]);
  if (evidence.failed_targets != null) {
    return [answers(outcome === "port_scan" ? "Ports tried" : "Hosts tried", evidence.failed_targets, evidence.answered_targets)];
  }
  if (evidence.mail_servers != null) {
    return [answers("Mail servers called", evidence.failed_mail_servers, evidence.mail_servers - evidence.failed_mail_servers)];
  }
  if (evidence.connections == null) return [];
  return [
    outcome === "beacon" && evidence.regularity > 0 && figure(
      `How alike the gaps between calls are, at about ${number(evidence.interval_s)} s; chance gives 35%`,
      bars([{ label: "regularity", parts: [["high", evidence.regularity]], text: percent(evidence.regularity) }]),
    ),
    outcome !== "upload" && answers("Connections", evidence.failures, evidence.connections - evidence.failures),
    shares("Bytes", [["sent", "high", evidence.bytes_out], ["received", "low", evidence.bytes_in]]),
  ];
}

const PICTURES = new Map(Object.entries({
  scan: scanPicture, nat: natPicture, ddos: ddosPicture, situation: situationPicture, spot: spotPicture,
  traffic: trafficPicture,
}));
