#!/usr/bin/env python3
"""Turns the output of chain.sh into labelled tables: compact.py RAW_DIR OUT_DIR SPLIT...

Each run is read by netverdict itself. Every link setting becomes a path with addresses of its
own, and its runs are laid a minute apart, the history first.
"""

import csv
import datetime
import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

from recordings import CASES, FIRST_SECOND, NETVERDICT, Run, json_lines, settings_in

FIELDS = """interval_s age_s throughput_mbps connections rtt_ms min_rtt_ms cwnd_bytes rwnd_bytes window_scale send_queue_bytes
    inter_arrival_ms rx_drops loss rwnd_limited backlog silence_ms segment_fill loss_based
    first_hop_rtt_ms first_hop_loss first_hop_probes""".split()
NETWORKS = {"train": 20, "validation": 21, "test": 22, "holdout": 23}


def without_control_connection(samples):
    carriers = {sample["client"] for sample in samples if re.search(r"bytes_\w+:\d{4}", sample["ss"])}
    return [sample for sample in samples if sample["client"] in carriers]


def rows_of(records):
    parsed = subprocess.run([NETVERDICT, "parse", "-"], input=json_lines(records), text=True, check=True, stdout=subprocess.PIPE)
    for event in map(json.loads, parsed.stdout.splitlines()):
        tcp = event["netverdict"]["tcp"]
        if "throughput_mbps" in tcp:
            time = datetime.datetime.fromisoformat(event["@timestamp"].replace("Z", "+00:00")).timestamp()
            case = CASES[int(time - FIRST_SECOND) // 60]
            label = case if "-" in case else f"normal-{case}"
            numbers = [f"{float(f'{tcp[field]:.3g}'):.10g}" if field in tcp else "" for field in FIELDS]
            yield [event["client"]["ip"], f"{time:.3f}", event["server"]["ip"], tcp["direction"], label, *numbers]


def main(raw, out, *splits):
    for split in splits:
        sources = {"collector": [], "iperf3": []}
        for setting in settings_in(raw, split):
            network = f"10.{NETWORKS[split]}.{int(setting[len(split):])}"
            for minute, case in enumerate(CASES):
                run, place = Run(raw, setting, case), (f"{network}.11", f"{network}.5", FIRST_SECOND + 60 * minute)
                sources["collector"] += without_control_connection(run.samples(*place))
                sources["iperf3"] += run.reports(*place)
        for source, records in sources.items():
            with gzip.open(Path(out, f"{source}-{split}.csv.gz"), "wt", newline="") as table:
                header = ["client", "time", "server", "direction", "label", *FIELDS]
                csv.writer(table).writerows([header, *sorted(rows_of(records), key=lambda row: row[:2])])


if __name__ == "__main__":
    main(*sys.argv[1:])
