"""A Kafka broker and members of a netverdict cluster, as processes on loopback."""

import json
import os
import signal
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))
import measure  # noqa: E402

PARTITIONS = 12


class Broker(measure.Daemon):
    def __init__(self, folder: Path):
        port = measure.free_port()
        self.address, self.data = f"127.0.0.1:{port}", folder / "kafka" / "data"
        command = [measure.ROOT / "deploy" / "local-kafka", str(port), folder / "kafka", str(measure.free_port())]
        super().__init__(command, folder / "kafka.log")
        if not measure.wait_for(lambda: self.process.poll() is not None or measure.listens(port), 300) or self.process.poll() is not None:
            self.process.kill()
            raise SystemExit("Kafka did not start:\n" + (folder / "kafka.log").read_text()[-2000:])

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def bytes(self, topics: str) -> int:
        return sum(segment.stat().st_size for segment in self.data.glob(f"{topics}-[0-9]*/*.log"))


class Member(measure.Daemon):
    """`netverdict run`, with a state folder of its own and the given lines of configuration."""

    def __init__(self, folder: Path, name: str, brokers: str, cluster: str, threads: int, lines: str, java: str):
        self.name, self.log, self.state = name, folder / f"{name}.log", folder / f"state-{name}"
        config = folder / f"{name}.yaml"
        config.write_text(f"state: {self.state.name}\n{lines}\ncluster: "
                          f"{{kafka: '{brokers}', id: {cluster}, member: {name}, threads: {threads}, partitions: {PARTITIONS}}}\n")
        super().__init__([measure.NETVERDICT, "run", "--config", config], self.log, {"JAVA_OPTS": java})

    def __exit__(self, *_):
        self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def pause(self, paused: bool) -> None:
        os.kill(self.process.pid, signal.SIGSTOP if paused else signal.SIGCONT)

    def status(self) -> dict:
        """What `netverdict status --json` prints, or nothing while the member starts."""
        if self.process.poll() is not None:
            raise SystemExit(f"{self.name} has ended:\n{self.log.read_text()[-2000:]}")
        file = self.state / "status.json"
        return json.loads(file.read_text())["status"] if file.exists() else {}

    def own(self) -> dict:
        """Its own row among the cluster's members."""
        members = self.status().get("cluster", {}).get("members", [])
        return next((row for row in members if row["name"] == self.name), {"partitions": 0, "eventTime": 0, "lag": 0, "unsent": 0})


def have_reached(workers: list[Member], second: float) -> bool:
    """Whether every partition, and the site-wide stage, is being judged and has got so far."""
    rows = [row for row in (worker.own() for worker in workers) if row["partitions"]]
    return sum(row["partitions"] for row in rows) == PARTITIONS + 1 and all(row["eventTime"] >= second * 1000 for row in rows)


def require(what: str, condition, seconds: float) -> None:
    if not measure.wait_for(condition, seconds, 0.1):
        raise SystemExit(f"after {seconds} s, still waiting until {what}")
