"""The benchmarks that go through `analyze` and the other commands that end."""

import statistics

import alerts
import flows
import measure
import peers
from measure import NETVERDICT, analyze, made


def alert_file(encode, count: int, **shape):
    name = "-".join([encode.__name__, str(count), *(f"{key}{value}" for key, value in shape.items())])
    return made(f"{name}.log", lambda path: alerts.write(path, encode, count, **shape))


def flow_file(version: str, count: int, hosts: int = 5000):
    return made(f"{version}-{count}-hosts{hosts}.pcap", lambda path: flows.write(path, version, count, hosts))


def _row(name: str, count: int, cost: measure.Cost, more: str = "") -> None:
    print(f"  {name:<28}{count / cost.cpu:>12,.0f} per CPU-second {cost.cpu:6.1f} CPU s {cost.wall:6.1f} s {cost.megabytes:5.0f} MB  {more}")


def snort(scale: float) -> None:
    """Snort fast lines, beside syslog-ng and SEC (median of the runs before, between and after theirs)"""
    count = int(3_000_000 * scale)
    path = alert_file(alerts.fast, count)
    runs, others = [analyze(path)], {}
    for program, work in (("syslog-ng", lambda: peers.syslog_ng(path, count)), ("sec", lambda: peers.sec(path))):
        if measure.installed(program):
            others[program] = work()
        runs.append(analyze(path))
    own = sorted(runs)[1]
    _row("netverdict", count, own, f"from {min(runs).cpu:.1f} to {max(runs).cpu:.1f} CPU s")
    for program, cost in others.items():
        _row(program, count, cost, f"netverdict is {cost.cpu / own.cpu:.1f}x")


def formats(scale: float) -> None:
    """Each format, in bytes per CPU-second against the best of its kind"""
    lines, records = int(2_000_000 * scale), int(15_000_000 * scale)
    for kind in (
        ((e.__name__, lines, alert_file(e, lines)) for e in (alerts.fast, alerts.eve, alerts.csv, alerts.unified2, alerts.table)),
        ((v, n, flow_file(v, n)) for v, n in (("v5", records), ("v9", records), ("ipfix", records), ("sflow", records // 4))),
    ):
        results = [(name, count, path.stat().st_size, analyze(path)) for name, count, path in kind]
        speeds = [size / cost.cpu / 1e6 for _, _, size, cost in results]
        for (name, count, _, cost), speed in zip(results, speeds):
            _row(name, count, cost, f"{speed:.0f} MB/CPU-s, {speed / max(speeds):.2f} of the best")


def growth(scale: float) -> None:
    """CPU time for ten times the work"""
    lines, records = int(300_000 * scale), int(6_000_000 * scale)
    with measure.scratch() as folder:
        for count in (100, 1000):
            (folder / str(count)).mkdir()
            (folder / str(count) / "site.drl").write_text("".join(
                f'rule "Signature {n}" when $s : SignatureGroup(sid == {2_000_000 + n}, countLastMinute >= 5)\n'
                f'then verdicts.raise("busy", $s); end\n' for n in range(count)))
            analyze(alert_file(alerts.fast, lines), "--rules", folder / str(count))
        large = alert_file(alerts.fast, 10 * lines)
        for name, small, big in (
            ("alerts", analyze(alert_file(alerts.fast, lines)), analyze(large)),
            ("hosts, 100,000 to 1,000,000", analyze(flow_file("v5", records, 100_000), heap="2g"), analyze(flow_file("v5", records, 1_000_000), heap="2g")),
            ("matching rules, 100 to 1,000", analyze(large, "--rules", folder / "100"), analyze(large, "--rules", folder / "1000")),
        ):
            print(f"  {name:<28}{small.cpu:6.1f} s to {big.cpu:6.1f} s: {big.cpu / small.cpu:4.1f}x, {big.megabytes:.0f} MB")


def commands(scale: float) -> None:
    """Seconds on the clock for each command, caches warm (median of five; large inputs once)"""
    small, large, samples = alert_file(alerts.fast, 10), alert_file(alerts.fast, int(1_000_000 * scale)), measure.ROOT / "sample-events"
    with measure.scratch() as folder:
        measure.run([NETVERDICT, "init", folder])
        rules, state, lab = folder / "rules", folder / "big-state", measure.ROOT / "lab"
        measure.run([NETVERDICT, "analyze", flow_file("v5", int(6_000_000 * scale), 1_000_000), "--state", state], "2g")
        for name, runs, arguments in (
            ("--help", 6, ["--help"]),
            ("analyze, ten lines", 6, ["analyze", small]),
            ("parse, ten lines", 6, ["parse", small]),
            ("demo, with its report", 6, ["demo", "--out", folder / "out", "--report", folder / "report.html"]),
            ("rules test, one case", 6, ["rules", "test", "--rules", rules]),
            ("explain, the samples", 6, ["explain", "--subject", "10.0.0.5", samples]),
            ("rules diff, the samples", 6, ["rules", "diff", "--rules", rules, samples]),
            ("parse, a million lines", 1, ["parse", large]),
            ("explain, a million lines", 1, ["explain", "--subject", "10.0.0.5", large]),
            ("rules diff, a million lines", 1, ["rules", "diff", "--rules", rules, large]),
            ("report, a million lines", 1, ["analyze", large, "--report", folder / "report.html"]),
            ("model train scan", 1, ["model", "train", "scan", lab / "scan/data/lte-set1.csv.gz", "--out", folder / "model"]),
            ("model train spot", 1, ["model", "train", "spot", *sorted(lab.glob("spot/data/[ci]*-train.csv.gz")), "--out", folder / "model"]),
            ("model train situation, large", 1, ["model", "train", "situation", large, "--out", folder / "model"]),
            ("restart, a million hosts", 1, ["analyze", small, "--state", state]),
        ):
            times = [measure.run([NETVERDICT, *arguments], "2g").wall for _ in range(runs)]
            print(f"  {name:<28}{statistics.median(times[-5:]):6.2f} s")
