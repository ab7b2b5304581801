#!/usr/bin/env python3
"""Scores `netverdict analyze`, with default settings, on labelled count tables.

Usage: lab/ddos/measure.py TABLE...    The tables are analysed together, and each is scored by itself.
"""
import csv
import json
import subprocess
import sys
from collections import defaultdict
from datetime import datetime
from pathlib import Path

NETVERDICT = Path(__file__).resolve().parents[2] / "bin" / "netverdict"
GREAT_BURST = 20
LARGE_FLOOD = 1000
PAUSE_SECONDS = 120


def second(text):
    return datetime.fromisoformat(text.replace("Z", "+00:00")).timestamp()


def incidents(tables):
    """Returns, by host, each incident's start, end and rise over its baseline."""
    run = subprocess.run([NETVERDICT, "analyze", *tables, "--out", "-"], capture_output=True, text=True, check=True)
    by_host, by_id = defaultdict(list), {}
    for verdict in (json.loads(line)["netverdict"] for line in run.stdout.splitlines()):
        evidence = verdict["evidence"]
        if verdict["outcome"] == "attack" and verdict["incident"] not in by_id:
            ratio = evidence["rate"] / max(evidence["baseline"], 1e-9)
            by_id[verdict["incident"]] = {"start": second(evidence["attack_start"]), "end": float("inf"), "ratio": ratio}
            by_host[verdict["subject"]].append(by_id[verdict["incident"]])
        elif verdict["outcome"] == "ended":
            incident = by_id[verdict["incident"]]
            incident["end"] = second(evidence["attack_end"])
            incident["ratio"] = max(incident["ratio"], evidence["peak_rate"] / max(evidence["baseline"], 1e-9))
    return by_host


def score(table, by_host):
    with open(table, newline="") as lines:
        rows = list(csv.DictReader(lines))
    hits = misses = extra = 0
    true, touched, floods = set(), {}, defaultdict(list)
    for row in rows:
        time, host, attack = second(row["time"]), row["host"], row["label"] == "attack"
        covering = [incident for incident in by_host[host] if incident["start"] <= time < incident["end"]]
        touched.update({id(incident): incident for incident in covering})
        hits += attack and bool(covering)
        misses += attack and not covering
        extra += bool(covering) and not attack
        if attack:
            true.update(map(id, covering))
            if not floods[host] or time - floods[host][-1]["last"] > PAUSE_SECONDS:
                floods[host].append({"peak": 0, "found": False})
            flood = floods[host][-1]
            flood.update(last=time, peak=max(flood["peak"], float(row["flows"])), found=flood["found"] or bool(covering))
    large = [flood for runs in floods.values() for flood in runs if flood["peak"] >= LARGE_FLOOD]
    false = [incident["ratio"] > GREAT_BURST for key, incident in touched.items() if key not in true]
    days = (second(rows[-1]["time"]) - second(rows[0]["time"])) / 86400
    print(f"{Path(table).stem[:32]:<33}{days:5.1f} days  large floods {sum(flood['found'] for flood in large)}/{len(large)}"
          f"  false incidents {false.count(False)}, and {false.count(True)} over {GREAT_BURST} times"
          f"  intervals: {hits} found, {misses} missed, {extra} extra")
    return hits, misses, extra


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    found = incidents(sys.argv[1:])
    hit, missed, wrong = map(sum, zip(*(score(table, found) for table in sys.argv[1:])))
    if hit + missed:
        print(f"F1 by interval: {2 * hit / (2 * hit + missed + wrong):.4f}")
