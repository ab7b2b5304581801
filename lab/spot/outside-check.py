#!/usr/bin/env python3
"""Judges the JitterTrap project's receiver and network faults: outside-check.py FOLDER.

Each row there sums up one run and has no healthy run beside it. A row becomes eight equal seconds,
after a stand-in history at the offered rate, at the shortest round trip, with no loss.
"""

import collections
import csv
import json
import os
import subprocess
import sys
from pathlib import Path

NETVERDICT = os.environ.get("NETVERDICT", Path(__file__).resolve().parent / "../../bin/netverdict")

table = ["time,client,server,throughput_mbps,rtt_ms,min_rtt_ms,loss,rwnd_limited,backlog"]
outcomes = {}
for kind in "receiver", "network":
    with open(Path(sys.argv[1], f"diag-{kind}-pure.csv")) as file:
        for number, row in enumerate(row for row in csv.DictReader(file) if row["success"] == "True"):
            name = f"{kind}-{number}"
            outcomes[name] = "none"
            shortest = float(row["rtt_min_us"]) / 1000
            healthy = [8 * float(row["send_rate_mbps"]), shortest, shortest, 0, 0, 1]
            faulty = [
                8e-6 * float(row["bytes_transferred"]) / float(row["duration_actual"]),
                float(row["rtt_mean_us"]) / 1000,
                shortest,
                float(row["retransmit_count"]) / float(row["total_packets"]),
                min(1, float(row["window_full_count"]) / max(1, float(row["rtt_samples"]))),
                1,
            ]
            for start, values in (1798848000, healthy), (1798848060, faulty):
                table += [f"{start + s},{name},to-{name},{','.join(f'{v:.6f}' for v in values)}" for s in range(8)]

verdicts = subprocess.run(
    [NETVERDICT, "analyze", "-", "--out", "-"], input="\n".join(table), text=True, check=True, stdout=subprocess.PIPE
)
for line in verdicts.stdout.splitlines():
    verdict = json.loads(line)["netverdict"]
    if verdict["analysis"] == "spot":
        outcomes[verdict["subject"]] = verdict["outcome"]
counts = collections.Counter((name.split("-")[0], outcome) for name, outcome in outcomes.items())
for (kind, outcome), count in sorted(counts.items()):
    print(kind, outcome, count)
