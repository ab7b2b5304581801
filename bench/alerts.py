"""Seeded IDS alerts, with the skew of a real sensor, in each format."""

import itertools
import json
import random
import socket
import struct
import time
from typing import Iterator, NamedTuple

from flows import home

# Share of the signatures, message prefix, classification, priority.
KINDS = (
    (30, "ET SCAN Suspicious inbound probe", "Attempted Information Leak", 2),
    (25, "ET POLICY Outdated client observed", "Potential Corporate Privacy Violation", 1),
    (20, "ET INFO Observed unusual request", "Misc activity", 3),
    (15, "ET DROP Listed source traffic inbound", "Misc Attack", 2),
    (7, "ET WEB_SERVER Possible injection attempt", "Web Application Attack", 1),
    (3, "ET EXPLOIT Possible buffer overflow", "Attempted Administrator Privilege Gain", 1),
)
START = 1_780_000_000


class Alert(NamedTuple):
    second: int
    micros: int
    sid: int
    message: str
    classification: str
    priority: int
    source: str
    source_port: int
    destination: str
    destination_port: int


def generate(count: int, hosts: int = 2000, per_second: int = 200, seed: int = 1) -> Iterator[Alert]:
    """Alerts of 1,000 signatures from 50,000 sources. The n-th commonest of each has a share of 1/n."""
    rng = random.Random(seed)
    kinds = rng.choices(KINDS, [kind[0] for kind in KINDS], k=1000)
    signatures = [(2_000_000 + n, f"{kind[1]} M{n}", kind[2], kind[3]) for n, kind in enumerate(kinds)]
    sources = [_dotted((198 << 24 | 18 << 16) + n) for n in rng.sample(range(1 << 17), 50_000)]
    targets = [_dotted(home(n)) for n in range(hosts)]
    columns = (_skewed(rng, values) for values in (signatures, sources, targets, (443, 80, 22, 445, 3389, 25, 53, 8080)))
    for n, signature, source, target, port in zip(range(count), *columns):
        yield Alert(START + n // per_second, n % per_second * 1_000_000 // per_second, *signature,
                    source, 1024 + rng.getrandbits(15), target, port)


def _skewed(rng: random.Random, values) -> Iterator:
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(values) + 1)))
    while True:
        yield from rng.choices(values, cum_weights=weights, k=10_000)


def _dotted(address: int) -> str:
    return socket.inet_ntoa(struct.pack("!I", address))


def _time(pattern: str, a: Alert) -> str:
    return f"{time.strftime(pattern, time.gmtime(a.second))}.{a.micros:06d}"


def _ends(a: Alert) -> str:
    return (f"[Classification: {a.classification}] [Priority: {a.priority}] "
            f"{{TCP}} {a.source}:{a.source_port} -> {a.destination}:{a.destination_port}\n")


def fast(a: Alert) -> bytes:
    return f"{_time('%m/%d-%H:%M:%S', a)}  [**] [1:{a.sid}:1] {a.message} [**] {_ends(a)}".encode()


def syslog(a: Alert) -> bytes:
    return f"<33>1 {_time('%Y-%m-%dT%H:%M:%S', a)}Z sensor snort 812 - - [1:{a.sid}:1] {a.message} {_ends(a)}".encode()


def csv(a: Alert) -> bytes:
    return (f'{_time("%m/%d-%H:%M:%S", a)} ,1,{a.sid},1,"{a.message}",TCP,{a.source},{a.source_port},{a.destination},'
            f"{a.destination_port},00:50:56:9D:A5:BE,00:25:90:3A:05:13,0x3C,***A****,0x1F2E3D4C,0x5B6A7988,,0x200,"
            "64,0,4242,40,40960,,,,\n").encode()


def eve(a: Alert) -> bytes:
    return json.dumps({
        "timestamp": _time("%Y-%m-%dT%H:%M:%S", a) + "+0000", "flow_id": a.second * a.source_port, "in_iface": "eth0",
        "event_type": "alert", "src_ip": a.source, "src_port": a.source_port, "dest_ip": a.destination,
        "dest_port": a.destination_port, "proto": "TCP",
        "alert": {"action": "allowed", "gid": 1, "signature_id": a.sid, "rev": 1, "signature": a.message,
                  "category": a.classification, "severity": a.priority},
    }, separators=(",", ":")).encode() + b"\n"


def unified2(a: Alert) -> bytes:
    """An event record and its packet, as Snort 2 writes them."""
    event = struct.pack("!IIIIIIIII4s4sHHB3xI4x", 0, 1, a.second, a.micros, a.sid, 1, 1, 4, a.priority,
                        socket.inet_aton(a.source), socket.inet_aton(a.destination), a.source_port, a.destination_port, 6, 0)
    packet = struct.pack("!7I", 0, 1, a.second, a.second, a.micros, 1, 74) + bytes(74)
    return struct.pack("!II", 104, len(event)) + event + struct.pack("!II", 2, len(packet)) + packet


def table(a: Alert) -> bytes:
    return (f"{_time('%Y-%m-%dT%H:%M:%S', a)}Z,{a.source},{a.source_port},{a.destination},{a.destination_port},"
            f"{a.sid},{a.message},{a.classification},{a.priority}\n").encode()


def write(path, encode, count: int, **shape) -> None:
    with open(path, "wb") as out:
        if encode is table:
            out.write(b"time,src,sport,dst,dport,sid,signature,classification,priority\n")
        out.writelines(map(encode, generate(count, **shape)))
