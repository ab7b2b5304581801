#!/usr/bin/env python3
"""Puts the output of chain.sh through "netverdict analyze": judge.py RAW_DIR SPLIT [INPUT...].

Each run follows its setting's history on a path of its own, with no other path to compare it to.
Prints the counts for each kind of input, and lists the runs that were judged wrongly on stderr.
"""

import collections
import json
import subprocess
import sys

from recordings import CASES, FIRST_SECOND, NETVERDICT, Run, json_lines, settings_in


def listings(samples, every):
    """Writes the collector's lines back as the output of "date +%s.%N; ss -tin"."""
    times = set(sorted({sample["time"] for sample in samples})[::every])
    text = []
    for sample in samples:
        if sample["time"] in times:
            if not text or sample["time"] != listed:
                listed = sample["time"]
                text.append(f"{listed:.9f}\nState Recv-Q Send-Q Local Address:Port Peer Address:Port Process\n")
            text.append(f"ESTAB 0 {sample['send_queue']} {sample['client']} {sample['server']}\n\t {sample['ss']}\n")
    return "".join(text)


INPUTS = {
    "collector": lambda run, place: json_lines(run.samples(*place)),
    "ss": lambda run, place: listings(run.samples(*place), 1),
    "ss-1s": lambda run, place: listings(run.samples(*place), 10),
    "iperf3": lambda run, place: json_lines(run.reports(*place)),
}


def alerts(text):
    done = subprocess.run([NETVERDICT, "analyze", "-", "--out", "-"], input=text, text=True, capture_output=True)
    if done.returncode:
        sys.exit(done.stderr)
    said = collections.defaultdict(list)
    for line in done.stdout.splitlines():
        verdict = json.loads(line)
        if verdict["netverdict"]["analysis"] == "spot" and verdict["netverdict"]["outcome"] != "normal":
            said[verdict["netverdict"]["subject"]].append(verdict)
    return said


def checks(case, direction, outcomes):
    spot = case.split("-")[0]
    if case in ("healthy", "other"):
        return {"healthy, no alert": not outcomes}
    if case in ("paced", "bursty", "chunked"):
        return {f"little to send, {direction}, no alert": not outcomes}
    kind = "loss" if case.endswith("-loss") else f"{case}, {direction}," if spot == "server" else "slow or shared link"
    result = {f"{kind} noticed": bool(outcomes), "fault, never a wrong spot": set(outcomes) <= {spot, "undetermined"}}
    if case == "server-window":
        result[f"{kind} named"] = outcomes[-1:] == [spot]
    return result


def judge(raw, split, source):
    runs, text = {}, []
    for setting in settings_in(raw, split):
        history = Run(raw, setting, "history")
        reverse = history.reports("", "", 0)[0]["start"]["test_start"]["reverse"]
        for run in (Run(raw, setting, case) for case in CASES[1:]):
            network, start = f"{len(runs) // 256}.{len(runs) % 256}", FIRST_SECOND + 120 * len(runs)
            ends = f"10.{network}.11", f"100.{network}.5"
            if later := INPUTS[source](run, (*ends, start + 60)):
                text += INPUTS[source](history, (*ends, start)), later
                runs[ends[0]] = run, "download" if reverse else "upload"
    said, counts = alerts("".join(text)), collections.defaultdict(list)
    for client, (run, direction) in runs.items():
        outcomes = [verdict["netverdict"]["outcome"] for verdict in said[client]]
        results = checks(run.case, direction, outcomes)
        if not all(results.values()):
            print(source, run.name, direction, *(verdict["message"] for verdict in said[client]), file=sys.stderr)
        if source == "collector" and "-" in run.case:
            results["fault, last alert names its spot"] = outcomes[-1:] == [run.case.split("-")[0]]
        for name, passed in results.items():
            counts[name].append(passed)
    for name, passed in sorted(counts.items()):
        print(f"{source:10} {name:40} {sum(passed)} of {len(passed)}")


if __name__ == "__main__":
    for chosen in sys.argv[3:] or INPUTS:
        judge(sys.argv[1], sys.argv[2], chosen)
