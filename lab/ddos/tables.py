#!/usr/bin/env python3
"""Turns the public DARPA 1998, CTU-13 and NAB series into labelled count tables.

Usage: lab/ddos/tables.py DATA_FOLDER OUT_FOLDER
"""
import csv
import gzip
import sys
from datetime import datetime, timedelta
from pathlib import Path

FLOOD_CONNECTIONS = 100
CTU_FLOOD_SCENARIO = "10"
CTU_FLOOD_FLOWS = 500
# Its first half is for training, its second for testing.
CTU_HALVED_SCENARIO = "03"


def rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        yield from csv.DictReader(lines)


def write(path, header, table):
    with open(path, "w", newline="") as out:
        csv.writer(out).writerows([header, *table])


def label(flood):
    return "attack" if flood else "normal"


def main(data, out):
    out.mkdir(parents=True, exist_ok=True)
    for week in sorted(data.glob("darpa98/week*.csv.gz")):
        write(out / f"darpa-{week.name[:5]}.csv", ["time", "host", "flows", "label"], (
            [row["minute"] + ":00Z", row["dst"], row["sessions"],
             label(int(row["flood"]) >= FLOOD_CONNECTIONS)]
            for row in rows(week) if row["dst"].startswith("172.16.")))
    for scenario in sorted(data.glob("ctu13/scenario*.csv.gz")):
        number = scenario.name[8:10]
        start = datetime(2011, 1, 1) + timedelta(weeks=int(number))
        table = list(
            [f"{start + timedelta(seconds=10 * int(row['window'])):%Y-%m-%dT%H:%M:%SZ}", f"ctu-{number}",
             row["flows"], row["tcp"], row["udp"], row["icmp"],
             label(number == CTU_FLOOD_SCENARIO and int(row["botnet"]) >= CTU_FLOOD_FLOWS)]
            for row in rows(scenario))
        half = len(table) // 2
        parts = {"a": table[:half], "b": table[half:]} if number == CTU_HALVED_SCENARIO else {"": table}
        for part, some in parts.items():
            write(out / f"ctu-{number}{part}.csv", ["time", "host", "flows", "tcp", "udp", "icmp", "label"], some)
    for series in sorted(data.glob("nab/*_*_*.csv")):
        unit = "flows" if "request" in series.name else "bytes"
        write(out / f"nab-{series.name}", ["time", "host", unit, "label"], (
            [row["timestamp"].replace(" ", "T") + "Z", series.stem, row["value"], label(False)]
            for row in rows(series)))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
