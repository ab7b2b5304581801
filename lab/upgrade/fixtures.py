#!/usr/bin/env python3
"""Has a release write the files that UpgradeTest goes on from.

    lab/upgrade/fixtures.py RELEASE_CHECKOUT app/src/test/resources/released/VERSION.zip
"""

import http.server
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import events

INPUTS = """\
rules: rules
inputs:
  ids: {file: alerts.log, timezone: UTC}
  flows: {file: flows.csv, timezone: UTC}
  drop: {directory: drop}
outputs:
  local: {file: verdicts.ndjson}
  down: {webhook: "${DOWN}", max_per_minute: 0}
"""
SITE = INPUTS + '  refusing: {webhook: "${REFUSING}", max_per_minute: 0, analyses: [custom]}\n'
CLUSTER = (
    INPUTS
    + """\
cluster:
  kafka: "${KAFKA}"
  member: one
  partitions: 2
  threads: "${THREADS}"
  properties: {topic.retention.ms: -1}
"""
)
RULES = {
    "rules/ssh.drl": """\
rule "Burst of SSH alerts on one host"
when
    $alerts : AlertGroup(destinationPort == 22, countLastMinute >= thresholds.of(this, "custom.ssh_alerts"),
                         !lists.has("bastions", destination))
then
    verdicts.raise("ssh_burst", $alerts).severity(HIGH);
end
""",
    "rules/thresholds.yaml": "custom: {ssh_alerts: 4}\nscan: {d_thres: 0.6}\n",
    "rules/exceptions.yaml": "- {analysis: ddos, subject: 10.0.0.9, reason: nightly backup}\n",
    "rules/lists/bastions.txt": "10.0.9.0/29\n",
}


class Refusing(http.server.BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_error(400)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def append(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("a") as file:
            file.write(text)


def until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 300
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("the release did not get there in time")
        time.sleep(0.2)


def holds(file: Path, text: str) -> bool:
    return file.exists() and text in file.read_text()


@contextmanager
def running(command: list[str], folder: Path, log: Path, **variables: str) -> Iterator[None]:
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, env=os.environ | variables, stdout=output, stderr=output)
        try:
            yield
        finally:
            process.terminate()
            process.wait()


def judge_first_part(launcher: str, folder: Path, configuration: str, **variables: str) -> None:
    append(folder, events.before() | RULES | {"netverdict.yaml": configuration})
    time.sleep(2)
    with running([launcher, "run"], folder, folder.parent / "run.log", **variables):
        until(lambda: holds(folder / "verdicts.ndjson", "ssh_burst") and holds(folder / "verdicts.ndjson", '"attack"'))
        time.sleep(10)


def write_site(launcher: str, work: Path, down: str) -> None:
    with http.server.HTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        judge_first_part(launcher, work / "site", SITE, DOWN=down, REFUSING=f"http://127.0.0.1:{server.server_port}/")
        server.shutdown()
    append(work / "later", events.after())


def write_cluster(release: Path, work: Path, down: str) -> None:
    """Leaves the later events in the topics, collected and not yet judged."""
    launcher, port, member, log = str(release / "bin/netverdict"), free_port(), work / "member", work / "run.log"
    broker = [str(release / "deploy/local-kafka"), str(port), str(work / "broker"), str(free_port())]
    with running(broker, work, work / "broker.log"):
        until(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0)
        judge_first_part(launcher, member, CLUSTER, DOWN=down, KAFKA=f"127.0.0.1:{port}", THREADS="1")
        append(member, events.after())
        time.sleep(2)
        with running([launcher, "run"], member, log, DOWN=down, KAFKA=f"127.0.0.1:{port}", THREADS="0"):
            until(lambda: holds(log, "netverdict: running"))
            time.sleep(15)


def write_models(release: Path, work: Path) -> None:
    append(work, {"data/ports.csv": events.port_responses(), "data/counts.csv": events.labelled_counts()})
    (work / "models").mkdir()
    training = {
        "ddos": ["data/counts.csv"],
        "nat": ["data/ports.csv"],
        "scan": [str(release / "lab/scan/data/lte-set2.csv.gz")],
        "situation": [str(release / "sample-events/alert_fast.txt")],
        "spot": [str(release / "lab/spot/data/iperf3-validation.csv.gz"), "--algorithm", "J48"],
    }
    for analysis, arguments in training.items():
        command = [str(release / "bin/netverdict"), "model", "train", analysis, *arguments]
        subprocess.run([*command, "--data-name", "made up", "--out", f"models/{analysis}.model"], cwd=work, check=True)


def copy_shipped_rules(release: Path, work: Path) -> None:
    """A site changes a shipped rule by copying it, so every one of them has to go on compiling."""
    (work / "copied").mkdir()
    for file in (release / "rules/packs").glob("*/*.drl"):
        shutil.copy(file, work / "copied" / f"{file.parent.name}-{file.name}")


def main() -> None:
    release = Path(sys.argv[1]).resolve()
    down = f"http://127.0.0.1:{free_port()}/"
    with tempfile.TemporaryDirectory(prefix="netverdict-") as name:
        work = Path(name)
        write_models(release, work)
        write_site(str(release / "bin/netverdict"), work, down)
        copy_shipped_rules(release, work)
        write_cluster(release, work, down)
        with zipfile.ZipFile(sys.argv[2], "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
            for part in ("site", "later", "models", "copied", "member", "broker/data"):
                for file in sorted((work / part).rglob("*")):
                    if file.is_file() and not {"native", "compiled", "cache"} & set(file.parts):
                        archive.write(file, file.relative_to(work))


if __name__ == "__main__":
    main()
