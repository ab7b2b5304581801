"""Seeded, harmless flow traffic, and its encodings as export datagrams."""

import random
import struct
from typing import Iterator, NamedTuple

PER_DATAGRAM = 30
UPTIME = 3_600_000
CAPTURE_HEADER = struct.pack("!IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 65535, 101)
# Source, destination, ports, protocol, TCP flags, packets, bytes, first and last uptime.
FIELDS = ((8, 4), (12, 4), (7, 2), (11, 2), (4, 1), (6, 1), (2, 4), (1, 4), (22, 4), (21, 4))


class Flow(NamedTuple):
    source: int
    destination: int
    source_port: int
    destination_port: int
    protocol: int
    flags: int
    packets: int
    octets: int
    first: int = UPTIME - 1000
    last: int = UPTIME


def home(number: int) -> int:
    """An address in 10.0.0.0/8."""
    return (10 << 24) + 1 + number + number // 254 * 2


def ordinary(hosts: int, seed: int = 1) -> Iterator[Flow]:
    """Completed connections, both ways, between the home hosts and 131,072 outside addresses."""
    rng = random.Random(seed)
    while True:
        inside, outside = home(rng.randrange(hosts)), (198 << 24 | 18 << 16) + rng.getrandbits(17)
        protocol, flags, service = (6, 0x1B, rng.choice((443, 443, 80, 22))) if rng.random() < 0.8 else (17, 0, 443)
        port, packets, first = rng.randrange(32768, 61000), rng.randrange(4, 20), UPTIME - rng.randrange(3000)
        yield Flow(inside, outside, port, service, protocol, flags, packets, packets * rng.randrange(70, 300), first)
        yield Flow(outside, inside, service, port, protocol, flags, packets, packets * rng.randrange(400, 1400), first)


def records(version: str, flows: list[Flow]) -> bytes:
    """The part of a datagram after its header."""
    if version == "v5":
        return b"".join(
            struct.pack("!II8xIIIIHHxBB9x", f.source, f.destination, f.packets, f.octets, f.first, f.last,
                        f.source_port, f.destination_port, f.flags, f.protocol) for f in flows)
    if version == "sflow":
        return b"".join(map(_sample, flows))
    data = b"".join(struct.pack("!IIHHBBIIII", *flow) for flow in flows)
    return struct.pack("!HH", 256, 4 + len(data)) + data


def template(version: str) -> bytes:
    body = struct.pack("!HH", 256, len(FIELDS)) + b"".join(struct.pack("!HH", *field) for field in FIELDS)
    return struct.pack("!HH", 0 if version == "v9" else 2, 4 + len(body)) + body


def header(version: str, second: float, count: int, length: int) -> bytes:
    if version == "v5":
        return struct.pack("!HHIIII4x", 5, count, UPTIME, int(second), int(second % 1 * 1e9), 0)
    if version == "v9":
        return struct.pack("!HHIIII", 9, count, UPTIME, int(second), 0, 0)
    if version == "sflow":
        return struct.pack("!IIIIIII", 5, 1, 0x7F000001, 0, 0, UPTIME, count)
    return struct.pack("!HHIII", 10, 16 + length, int(second), 0, 0)


def announcement(version: str, second: float) -> bytes:
    """A datagram with the template, for the versions that need one."""
    return header(version, second, 1, len(template(version))) + template(version) if version in ("v9", "ipfix") else b""


def pool(version: str, hosts: int, datagrams: int = 20_000) -> list[bytes]:
    """Datagram bodies to send in turn."""
    flows = ordinary(hosts)
    return [records(version, [next(flows) for _ in range(PER_DATAGRAM)]) for _ in range(datagrams)]


def write(path, version: str, count: int, hosts: int, per_second: int = 100_000) -> None:
    """Writes a capture of export datagrams."""
    bodies, start = pool(version, hosts, max(20_000, hosts // 5)), 1_780_000_000
    with open(path, "wb") as out:
        out.write(CAPTURE_HEADER)
        if announcement(version, start):
            out.write(captured(announcement(version, start), start))
        for n in range(count // PER_DATAGRAM):
            body, second = bodies[n % len(bodies)], start + n * PER_DATAGRAM // per_second
            out.write(captured(header(version, second, PER_DATAGRAM, len(body)) + body, second))


def captured(datagram: bytes, second: int) -> bytes:
    length = 28 + len(datagram)
    return struct.pack("!IIIIBxH4xBB2xIIHHH2x", second, 0, length, length, 0x45, length, 64, 17,
                       0x7F000001, 0x7F000001, 40000, 2055, length - 20) + datagram


def _sample(f: Flow) -> bytes:
    size = f.octets // f.packets
    packet = struct.pack("!12xHBxH4xBB2xIIHH8xBB6x74x", 0x0800, 0x45, size, 64, f.protocol, f.source, f.destination,
                         f.source_port, f.destination_port, 0x50, f.flags & 0x18)
    record = struct.pack("!IIII", 1, size + 18, 4, len(packet)) + packet
    sample = struct.pack("!10I", 0, 0, 1, 0, 0, 1, 2, 1, 1, len(record)) + record
    return struct.pack("!II", 1, len(sample)) + sample
