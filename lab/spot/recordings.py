"""Reads the output of chain.sh, and moves runs to other addresses and times."""

import json
import os
from pathlib import Path

NETVERDICT = os.environ.get("NETVERDICT", Path(__file__).resolve().parent / "../../bin/netverdict")
CASES = """history healthy other paced bursty chunked access-loss access-slow access-cross access-flood
    core-loss core-slow core-cross server-window server-slow""".split()
FIRST_SECOND = 1798848000


def settings_in(raw, split):
    return sorted(file.name.split(".")[0] for file in Path(raw).glob(f"{split}*.history.json"))


class Run:
    """One case of one link setting, as the collector and iperf3 saw it."""

    def __init__(self, raw, setting, case):
        self.name, self.case = f"{setting}.{case}", case
        self._samples, self._report = (
            file.read_text() if file.exists() else ""
            for file in (Path(raw, f"{self.name}.ndjson"), Path(raw, f"{self.name}.json"))
        )

    def samples(self, client, server, start):
        samples = [json.loads(line) for line in moved(self._samples, client, server).splitlines()]
        return [{**sample, "time": round(start + sample["time"] - samples[0]["time"], 3)} for sample in samples]

    def reports(self, client, server, start):
        """Returns the report in a list, which is empty if iperf3 measured nothing."""
        report = json.loads(moved(self._report, client, server) or "{}")
        if not report.get("intervals"):
            return []
        report["start"]["timestamp"]["timesecs"] = start
        return [report]


def moved(text, client, server):
    return text.replace('"10.20.0.11', f'"{client}').replace('"10.0.0.5', f'"{server}')


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)
