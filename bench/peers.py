"""The peers, set up for the same input. Each stays on loopback and reports to nobody."""

import re
import subprocess
from pathlib import Path

import measure

FAST_LINE = (r"^(?<time>\S+)\s+\[\*\*\] \[(?<gid>\d+):(?<sid>\d+):(?<rev>\d+)\] (?<msg>.*) \[\*\*\] "
             r"\[Classification: (?<class>[^]]*)\] \[Priority: (?<priority>\d+)\] \{(?<proto>\w+)\} "
             r"(?<src>[\d.]+):(?<sport>\d+) -> (?<dst>[\d.]+):(?<dport>\d+)")


def fastnetmon(folder: Path, port: int, tracking: bool = True) -> measure.Daemon:
    """FastNetMon with its shipped settings, but for where it listens and writes. A ban makes folder/banned."""
    script = folder / "notify"
    script.write_text(f'#!/bin/sh\necho "$@" >> "{folder}/banned"\ncat > /dev/null\n')
    script.chmod(0o755)
    (folder / "networks").write_text("10.0.0.0/12\n")
    settings = dict(re.findall(r"^(\w+)\s*=\s*(.*)$", Path("/etc/fastnetmon.conf").read_text(), re.M))
    settings.update(
        disable_usage_report="on", enable_api="off", prometheus="off", netflow="on", netflow_host="127.0.0.1",
        netflow_port=port, enable_connection_tracking="on" if tracking else "off", networks_list_path=folder / "networks",
        notify_script_path=script, cli_stats_file_path=folder / "stats", cli_stats_ipv6_file_path=folder / "stats6")
    config = folder / "fastnetmon.conf"
    config.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()))
    command = ["fastnetmon", "--configuration_file", config, "--log_file", folder / "fastnetmon.log", "--disable_pid_logic"]
    return measure.Daemon(command, folder / "fastnetmon.out")


def syslog_ng(alerts: Path, lines: int) -> measure.Cost:
    """Parses each Snort line and writes it as JSON."""
    with measure.scratch() as folder:
        (folder / "conf").write_text(
            "@version: 3.38\n"
            "log { source { stdin(flags(no-parse) log-fetch-limit(1000) log-iw-size(10000)); };\n"
            f"  parser {{ regexp-parser(patterns('{FAST_LINE}') prefix('ids.')); }};\n"
            f"  destination {{ file('{folder}/out' template(\"$(format-json --key ids.*)\\n\")); }}; flags(flow-control); }};\n")
        with subprocess.Popen(["cat", alerts], stdout=subprocess.PIPE) as feed:
            cost = measure.run(["syslog-ng", "-F", "--no-caps", "-f", folder / "conf", "-R", folder / "persist",
                                "-p", folder / "pid", "-c", folder / "control"], stdin=feed.stdout)
        with open(folder / "out", "rb") as out:
            written = sum(1 for _ in out)
        if written < 0.99 * lines:
            raise SystemExit(f"syslog-ng wrote {written} of {lines} lines")
        return cost


def sec(alerts: Path) -> measure.Cost:
    """Parses each Snort line and applies one threshold rule."""
    with measure.scratch() as folder:
        (folder / "rule").write_text(
            f"type=SingleWithThreshold\nptype=RegExp\npattern={FAST_LINE}\ndesc=burst on $+{{dst}}\n"
            f"action=write {folder}/out\nwindow=60\nthresh=20\n")
        return measure.run(["sec", f"--conf={folder}/rule", f"--input={alerts}", "--notail"])
