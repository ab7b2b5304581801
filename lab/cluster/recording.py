"""The sample incident, which has every kind of input, amid seeded alerts and floods in many cells."""

import functools
import itertools
import random
import shutil
from pathlib import Path
from typing import Iterator

import rig
import alerts
import flows

START = 1_798_901_010
SECONDS = 630
# One last alert comes so much later that every window closes without an end of input.
END = START + 7200


def write(folder: Path, alerts_per_second: int, flows_per_second: int) -> None:
    shutil.copytree(rig.measure.ROOT / "sample-events", folder, ignore=shutil.ignore_patterns("*.md"))
    with open(folder / "many-alerts.log", "wb") as out:
        for _, lines in zip(range(SECONDS), alert_seconds(START, alerts_per_second, 5000)):
            out.writelines(lines)
        out.write(alerts.syslog(next(alerts.generate(1))._replace(second=END, destination="192.0.2.1")))
    rng = random.Random(2)
    floods = {flows.home(rng.randrange(5000)): rng.randrange(60, SECONDS - 60) for _ in range(24)}
    with open(folder / "many-flows.pcap", "wb") as out:
        out.write(flows.CAPTURE_HEADER)
        for second, datagrams in zip(range(START, START + SECONDS), flow_seconds(START, flows_per_second, 5000, floods)):
            out.writelines(flows.captured(datagram, second) for datagram in datagrams)


def alert_seconds(start: int, per_second: int, hosts: int) -> Iterator[list[bytes]]:
    """Each second's alerts, as syslog lines."""
    stream = alerts.generate(1 << 40, hosts, per_second)
    for second in itertools.count(start):
        yield [alerts.syslog(alert._replace(second=second)) for alert in itertools.islice(stream, per_second)]


def flow_seconds(start: int, per_second: int, hosts: int, floods: dict[int, int]) -> Iterator[list[bytes]]:
    """Each second's datagrams: ordinary flows, and a minute's SYN flood on each victim from its second on."""
    rng = random.Random(3)
    bodies = itertools.cycle(_pool(hosts))
    for second in itertools.count():
        hostile = (_flood(rng, victim) for victim, first in floods.items() if first <= second < first + 60)
        yield [flows.header("v5", start + second, flows.PER_DATAGRAM, len(body)) + body
               for body in itertools.chain(itertools.islice(bodies, per_second // flows.PER_DATAGRAM), *hostile)]


@functools.cache
def _pool(hosts: int) -> list[bytes]:
    return flows.pool("v5", hosts, max(2000, hosts // 5))


def _flood(rng: random.Random, victim: int) -> Iterator[bytes]:
    """A second of it. A third comes from one host in another home network."""
    for _ in range(5):
        sources = [victim + 0x10700] * 10 + [(198 << 24 | 18 << 16) + rng.getrandbits(17) for _ in range(20)]
        yield flows.records("v5", [flows.Flow(source, victim, rng.randrange(1024, 65536), 443, 6, 2, 40, 2400) for source in sources])
