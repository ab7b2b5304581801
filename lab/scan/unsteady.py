#!/usr/bin/env python3
"""Measures the scan analysis on generated cells whose round-trip times scatter.

Usage: lab/scan/unsteady.py [SEED]. Prints two Markdown tables.
"""

import collections
import datetime
import json
import pathlib
import random
import subprocess
import sys
import tempfile

NETVERDICT = pathlib.Path(__file__).resolve().parents[2] / "bin/netverdict"
START = datetime.datetime(2027, 1, 4)
SCANS = 12
TERMINALS = 1200
SIZES = (4, 12, 50)
PHASES = ((0, 1), (1, 4), (4, SCANS))
FAULT_SCANS = (0, 1, 8)
dice = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)

# Each takes a terminal's fixed draw from 0 to 1, and the whole cell's normal draw for this scan.
LINKS = {
    "63 ms, sd 2": lambda own, cell: dice.gauss(63, 2),
    "63 ms, sd 5": lambda own, cell: dice.gauss(63, 5),
    "63 ms, sd 10": lambda own, cell: dice.gauss(63, 10),
    "63 ms, sd 10, 0.5% loss": lambda own, cell: dice.gauss(63, 10),
    "150 ms, sd 30": lambda own, cell: max(1, dice.gauss(150, 30)),
    "40 ms plus an exponential 10": lambda own, cell: 40 + dice.expovariate(0.1),
    "Each steady, from 40 to 80 ms": lambda own, cell: dice.gauss(40 + 40 * own, 1),
    "A quarter at sd 10, the rest at 1": lambda own, cell: dice.gauss(63, 10 if own < 0.25 else 1),
    "The whole cell moves, sd 6": lambda own, cell: dice.gauss(63 + 6 * cell, 3),
}
FAULTS = (("63 ms, sd 2", 20), ("63 ms, sd 5", 40), ("63 ms, sd 10", 60), ("63 ms, sd 10", 100))


def cell_rows(name, link, size, scans, last_delay=lambda terminal: 0):
    draws = [dice.random() for _ in range(size)]
    for scan in range(scans):
        time = START + datetime.timedelta(hours=scan)
        common = dice.gauss(0, 1)
        for terminal, own in enumerate(draws):
            lost = sum(dice.random() < 0.005 for _ in range(100)) if "loss" in link else 0
            rtt = LINKS[link](own, common) + (last_delay(terminal) if scan == scans - 1 else 0)
            yield f"{time.isoformat()}Z,{name},{scan},t{terminal},100,{100 - lost},{rtt:.2f}"


def judge(rows):
    """Yields each verdict as its cell, scan number, terminal and outcome."""
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as table:
        print("time,cell,scan,terminal,sent,answered,mean_rtt_ms", *sorted(rows), sep="\n", file=table, flush=True)
        run = subprocess.run([NETVERDICT, "analyze", table.name, "--out", "-"], capture_output=True, check=True)
    for line in run.stdout.splitlines():
        document = json.loads(line)
        verdict = document["netverdict"]
        if verdict["outcome"] in ("low_snr", "congestion"):
            time = datetime.datetime.fromisoformat(document["@timestamp"][:19])
            scan = (time - START) // datetime.timedelta(hours=1)
            yield verdict["evidence"]["cell"], scan, verdict["subject"], verdict["outcome"]


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def false_verdicts():
    row("Healthy links", *(f"Cells of {size}" for size in SIZES))
    print("|---" * (len(SIZES) + 1) + "|")
    for link in LINKS:
        rows = [r for size in SIZES for n in range(TERMINALS // size) for r in cell_rows(f"{size}-{n}", link, size, SCANS)]
        wrong = collections.Counter((int(cell.split("-")[0]), scan) for cell, scan, _, _ in judge(rows))
        row(link, *(
            " / ".join(f"{100 * sum(wrong[size, s] for s in range(a, b)) / TERMINALS / (b - a):.1f}" for a, b in PHASES)
            for size in SIZES))


def faults_found():
    row("Links", "Delay added", "`low_snr`", "`congestion`")
    print("|---" * 4 + "|")
    for link, ms in FAULTS:
        delays = {"low_snr": lambda terminal: ms * (terminal == 0), "congestion": lambda _: ms * dice.uniform(0.7, 1.3)}
        rows = [r for cause, delay in delays.items() for at in FAULT_SCANS for n in range(100)
                for r in cell_rows(f"{cause}-{at}-{n}", link, 12, at + 1, delay)]
        found = collections.Counter(
            (outcome, scan) for cell, scan, terminal, outcome in judge(rows)
            if terminal == "t0" and cell.startswith(f"{outcome}-{scan}-"))
        row(link, f"{ms} ms", *(" / ".join(str(found[cause, at]) for at in FAULT_SCANS) for cause in delays))


false_verdicts()
print()
faults_found()
