"""The sample incident, which has every kind of input, amid seeded alerts and floods in many cells."""

import itertools
import random
import shutil
import struct
from pathlib import Path
from typing import Iterable, Iterator

import rig
import alerts
import flows

START = 1_798_901_010
SECONDS = 630
# One last alert comes so much later that every window closes without an end of input.
END = START + 7200


def write(folder: Path, alerts_per_second: int, flows_per_second: int) -> None:
    shutil.copytree(rig.measure.ROOT / "sample-events", folder, ignore=shutil.ignore_patterns("*.md"))
    write_alerts(folder / "many-alerts.log", alerts_per_second, SECONDS)
    write_flows(folder / "many-flows.pcap", flows_per_second, SECONDS, victims=24)


def write_alerts(path: Path, per_second: int, seconds: int, hosts: int = 5000) -> None:
    with open(path, "wb") as out:
        for alert in alerts.generate(per_second * seconds, hosts, per_second):
            out.write(alerts.syslog(alert._replace(second=alert.second - alerts.START + START)))
        out.write(alerts.syslog(alert._replace(second=END, destination="192.0.2.1")))


def write_flows(path: Path, per_second: int, seconds: int, victims: int, hosts: int = 5000) -> int:
    """Ordinary flows, and a one-minute SYN flood on each victim. Returns the number of flows."""
    rng = random.Random(2)
    floods = [(flows.home(rng.randrange(hosts)), rng.randrange(seconds // 10, max(seconds - 60, seconds // 5))) for _ in range(victims)]
    bodies = itertools.cycle(flows.pool("v5", hosts, max(2000, hosts // 5)))
    count = 0
    with open(path, "wb") as out:
        out.write(struct.pack("!IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 65535, 101))
        for second in range(seconds):
            hostile = (_flood(rng, victim) for victim, start in floods if start <= second < start + 60)
            for body in itertools.chain(itertools.islice(bodies, per_second // flows.PER_DATAGRAM), *hostile):
                out.write(flows._captured(flows.header("v5", START + second, flows.PER_DATAGRAM, len(body)) + body, START + second))
                count += flows.PER_DATAGRAM
    return count


def _flood(rng: random.Random, victim: int) -> Iterator[bytes]:
    """A second of it. A third comes from one host in another home network."""
    for _ in range(5):
        sources: Iterable[int] = [victim + 0x10700] * 10 + [(198 << 24 | 18 << 16) + rng.getrandbits(17) for _ in range(20)]
        yield flows.records("v5", [flows.Flow(source, victim, rng.randrange(1024, 65536), 443, 6, 2, 40, 2400) for source in sources])
