#!/usr/bin/env python3
"""Writes the sample incident's Zeek and VPC logs. Usage: write_flow_logs.py START_EPOCH FOLDER"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

ATTACKER, TERMINAL, FILES, CLOUD = "203.0.113.66", "10.20.0.13", "10.30.0.22", "10.50.0.4"
FIELDS = (
    "ts uid id.orig_h id.orig_p id.resp_h id.resp_p proto duration conn_state history "
    "orig_pkts orig_ip_bytes resp_pkts resp_ip_bytes"
)
TYPES = "time string addr port addr port enum interval string string count count count count"


def connections(start: int) -> Iterator[tuple[float, str, str, int, float, str]]:
    """Yields the start, source, destination, port, duration and the rest of each connection."""
    for host in range(1, 61):
        address = f"10.30.0.{host}"
        rest = "SF ShAdFf 4 220 3 190" if address == FILES else "S0 S 1 60 0 0"
        yield start + 300 + host / 10, TERMINAL, address, 22, 0.01, rest
    for attempt in range(30):
        size = random.randint(2400, 2700)
        yield start + 330 + 3 * attempt, TERMINAL, FILES, 22, 2.6, f"SF ShADdafF 15 {size} 13 2950"
    yield start + 440, FILES, ATTACKER, 443, 120, "SF ShADadFf 830000 1240000000 415000 21600000"


def zeek_lines(start: int) -> Iterator[str]:
    yield "#separator \\x09"
    for header in ("unset_field -", "path conn", f"fields {FIELDS}", f"types {TYPES}"):
        yield "#" + header.replace(" ", "\t")
    for number, (time, source, destination, port, seconds, rest) in enumerate(connections(start)):
        ends = f"{source} {40000 + number} {destination} {port}"
        yield f"{time:.6f} C{number:04} {ends} tcp {seconds:.6f} {rest}".replace(" ", "\t")


def vpc_lines(start: int) -> Iterator[str]:
    yield (
        "version account-id interface-id srcaddr dstaddr srcport dstport protocol packets bytes "
        "start end action log-status tcp-flags"
    )
    for port in sorted(random.sample(range(20, 1024), 50)):
        ends = f"{ATTACKER} {CLOUD} 51515 {port}"
        yield f"3 111122223333 eni-0a1b2c3d {ends} 6 1 44 {start + 70} {start + 100} REJECT OK 2"


def main(start: str, folder: str) -> None:
    random.seed(1)
    for name, lines in (("office-conn.log", zeek_lines), ("cloud-vpc.log", vpc_lines)):
        Path(folder, name).write_text("".join(f"{line}\n" for line in lines(int(start))))


if __name__ == "__main__":
    main(*sys.argv[1:])
