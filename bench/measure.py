"""Runs programs and reads their CPU time, memory and dropped datagrams. Linux only."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
NETVERDICT = ROOT / "bin" / "netverdict"
INPUTS = ROOT / "bench" / "target"


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def made(name: str, write: Callable[[Path], None]) -> Path:
    """Returns a generated input, which is kept for later runs. It is read once, so that no program finds it cold."""
    path = INPUTS / name
    if not path.exists():
        INPUTS.mkdir(exist_ok=True)
        write(path.with_suffix(".part"))
        path.with_suffix(".part").rename(path)
    with open(path, "rb") as content:
        while content.read(1 << 20):
            pass
    return path


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="netverdict-bench-") as folder:
        yield Path(folder)


def run(command: list, heap: str = "512m", stdin=subprocess.DEVNULL) -> Cost:
    """Measures one whole process, start-up included."""
    with tempfile.TemporaryFile() as log:
        started = time.monotonic()
        process = subprocess.Popen(command, stdin=stdin, stdout=log, stderr=log, env={**os.environ, "JAVA_OPTS": f"-Xmx{heap}"})
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read()[-2000:].decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - started, usage.ru_maxrss / 1024)


def analyze(path: Path, *more, heap: str = "512m") -> Cost:
    """The whole job: every analysis and rule, durable state, and verdicts written."""
    with scratch() as folder:
        return run([NETVERDICT, "analyze", path, "--state", folder / "state", "--out", folder / "verdicts.ndjson", *more], heap)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition: Callable[[], bool], seconds: float = 120, pause: float = 0.02) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
    return True


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def udp_socket(port: int) -> list[str]:
    """The kernel's row for the socket bound to a port, or nothing."""
    rows = [line.split() for name in ("udp", "udp6") for line in Path("/proc/net", name).read_text().splitlines()[1:]]
    return next((row for row in rows if row[1].endswith(f":{port:04X}")), [])


def udp_drops(port: int) -> int:
    return int(udp_socket(port)[-1])


def installed(program: str) -> bool:
    if not shutil.which(program):
        print(f"  ({program} is not installed, so it is left out; see docs/performance.md)")
    return bool(shutil.which(program))


class Daemon:
    """A process that runs for the length of a `with` block."""

    def __init__(self, command: list, log: Path, environment: dict | None = None):
        with open(log, "wb") as out:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=out, env={**os.environ, **(environment or {})})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(60)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def cpu(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self) -> float:
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024


class Service(Daemon):
    """`netverdict run` with one input, durable state, and the file output."""

    def __init__(self, folder: Path, source: str, heap: str = "1g"):
        self.port = free_port()
        self.verdicts = folder / "verdicts.ndjson"
        config = folder / "netverdict.yaml"
        config.write_text(f"state: state\nhttp: 127.0.0.1:{self.port}\ninputs: {{in: {source}}}\noutputs: {{out: {{file: verdicts.ndjson}}}}\n")
        super().__init__([NETVERDICT, "run", "--config", config], folder / "netverdict.log", {"JAVA_OPTS": f"-Xmx{heap}"})

    def events(self) -> int:
        with urllib.request.urlopen(f"http://127.0.0.1:{self.port}/metrics") as reply:
            return sum(int(float(value)) for value in re.findall(r'^netverdict_events_total\{input="in"\S* (\S+)', reply.read().decode(), re.M))
