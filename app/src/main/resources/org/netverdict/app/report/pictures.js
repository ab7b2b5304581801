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

async function ddosPicture(verdict, incident) {
  const told = await Promise.all([incident[0], verdict, incident.at(-1)].map(inFull));
  const evidence = Object.assign({}, ...told.map((each) => each.evidence));
  const start = Date.parse(evidence.attack_start) || incident[0].time;
  const around = Math.max(10 * MINUTE, incident.at(-1).time - start);
  const near = ([time]) => time >= start - around && time <= incident.at(-1).time + around;
  const inbound = evidence.direction !== "outbound";
  const all = inbound ? (await curve("ddos", verdict.subject)).filter(near) : [];
  const flood = inbound ? (await curve("ddos_flood", verdict.subject)).filter(near) : [];
  const unit = `${evidence.unit ?? "packets"} a second`;
  const rate = verdict.evidence.rate ?? evidence.peak_rate;
  const baseline = verdict.evidence.baseline ?? evidence.baseline;
  const top = Math.max(rate, baseline ?? 0);
  const end = Date.parse(evidence.attack_end) || (flood.at(-1)?.[0] ?? verdict.time);
  const values = (points, key) => points.map(([time, point]) => [time, point[key]]);
  const caption = `Traffic to ${verdict.subject}, in ${unit}; the attack is shaded`;
  return [
    all.length + flood.length > 1 && figure(caption, timePlot(caption, {
      series: [
        line("all traffic", "accent", { paths: uPlot.paths.stepped({ align: 1 }), points: { show: false } }),
        line("flood", "critical"),
        line("baseline", "muted", { dash: [6, 4], points: { show: false } }),
      ],
      hooks: marking(verdict.time, start, end),
    }, aligned(values(all, "rate"), values(flood, "rate"), values(all.length > 1 ? all : flood, "baseline")))),
    top > 0 && figure(`Rate against baseline, in ${unit}`, bars([
      { label: verdict.evidence.rate == null ? "peak" : "rate", parts: [["critical", rate / top]], text: number(rate) },
      ...(baseline == null ? [] : [{ label: "baseline", parts: [["low", baseline / top]], text: number(baseline) }]),
    ])),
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

function spotPicture({ outcome, evidence: { votes } }) {
  const cast = Object.entries(votes ?? {});
  const total = cast.reduce((sum, [, count]) => sum + count, 0);
  return [total > 0 && figure("The windows' vote on where the problem lies", bars(cast.map(([spot, count]) => (
    { label: spot, parts: [[spot === outcome ? "high" : "low", count / total]], text: percent(count / total) }
  ))))];
}

const PICTURES = new Map(Object.entries({
  scan: scanPicture, nat: natPicture, ddos: ddosPicture, situation: situationPicture, spot: spotPicture,
}));
