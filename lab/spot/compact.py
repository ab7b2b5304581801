#!/usr/bin/env python3
"""Turns the output of chain.sh into labelled tables: compact.py RAW_DIR OUT_DIR.

Each run is read by netverdict itself. Every link setting becomes a path with addresses of its
own, and its runs are laid a minute apart, the history first. A run in which the collector was
kept waiting is left out: the machine was too busy to trust it.
"""

import collections
import csv
import datetime
import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
NETVERDICT = os.environ.get("NETVERDICT", HERE / "../../bin/netverdict")
CASES = """history healthy paced bursty access-loss access-slow access-cross access-flood
    core-loss core-slow core-cross server-window server-slow""".split()
FIELDS = """interval_s age_s throughput_mbps rtt_ms min_rtt_ms cwnd_bytes rwnd_bytes
    inter_arrival_ms rx_drops loss rwnd_limited backlog silence_ms segment_fill loss_based
    first_hop_rtt_ms first_hop_loss first_hop_probes""".split()
FIRST_SECOND = 1798848000
LONGEST_WAIT_S = 0.35


def label_of(case):
    return case if "-" in case else f"normal-{case}"


def stage(raw, work):
    """Copies the runs with new addresses and times, and returns each path's split."""
    splits = {}
    settings = [line.split() for line in (HERE / "settings.txt").read_text().splitlines()]
    for number, (name, split, *_) in enumerate(words for words in settings if words[0] != "#"):
        client, server = f"10.20.{number}.11", f"10.0.{number}.5"
        splits[client] = split
        for minute, case in enumerate(CASES):
            run, start = raw / f"{name}.{case}.ndjson", FIRST_SECOND + 60 * minute
            if not run.exists():
                continue
            samples, report = (
                file.read_text().replace("10.20.0.11", client).replace("10.0.0.5", server)
                for file in (run, run.with_suffix(".json"))
            )
            samples = [json.loads(line) for line in samples.splitlines()]
            times = [sample["time"] for sample in samples]
            if max((b - a for a, b in zip(times, times[1:])), default=1) > LONGEST_WAIT_S:
                print(f"left out: {name} {case}", file=sys.stderr)
                continue
            with open(work / "collector", "a") as out:
                for sample in samples:
                    sample["time"] = round(start + sample["time"] - times[0], 3)
                    print(json.dumps(sample), file=out)
            report = json.loads(report or "{}")
            if report.get("intervals"):
                report["start"]["timestamp"]["timesecs"] = start
                report.pop("server_output_json", None)
                with open(work / "iperf3", "a") as out:
                    print(json.dumps(report), file=out)
    return splits


def rows_of(file):
    parsed = subprocess.run([NETVERDICT, "parse", file], check=True, stdout=subprocess.PIPE)
    for event in map(json.loads, parsed.stdout.splitlines()):
        tcp = event["netverdict"]["tcp"]
        idle_control_connection = tcp.get("backlog") == 0 and tcp.get("cwnd_bytes", 0) == 0 and "silence_ms" in tcp
        if "throughput_mbps" not in tcp or idle_control_connection:
            continue
        time = datetime.datetime.fromisoformat(event["@timestamp"].replace("Z", "+00:00")).timestamp()
        label = label_of(CASES[int(time - FIRST_SECOND) // 60])
        numbers = [f"{float(f'{tcp[field]:.3g}'):.10g}" if field in tcp else "" for field in FIELDS]
        yield [event["client"]["ip"], f"{time:.3f}", event["server"]["ip"], tcp["direction"], label, *numbers]


def main(raw, out):
    with tempfile.TemporaryDirectory() as work:
        splits = stage(raw, Path(work))
        for source in ("collector", "iperf3"):
            tables = collections.defaultdict(list)
            for row in sorted(rows_of(Path(work) / source)):
                tables[splits[row[0]]].append(row)
            for split, rows in tables.items():
                with gzip.open(out / f"{source}-{split}.csv.gz", "wt", newline="") as table:
                    csv.writer(table).writerows([["client", "time", "server", "direction", "label", *FIELDS], *rows])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
