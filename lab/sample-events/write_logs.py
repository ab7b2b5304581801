#!/usr/bin/env python3
"""Writes the sample incident's Snort alerts and tables. Usage: write_logs.py START_EPOCH FOLDER"""

import random
import sys
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple

ATTACKER, SHOP = "203.0.113.66", "10.0.0.5"
HOLDS, FALLS, PROBED = "10.20.0.12", "10.20.0.13", "10.20.0.14"


class Signature(NamedTuple):
    sid: int
    message: str
    classification: str
    priority: int
    transport: str = "TCP"


# The sids are in Snort's range for local rules; the classifications and priorities are Snort's standard ones.
LEAK, WEB = "Attempted Information Leak", "Web Application Attack"
ADMIN, TROJAN = "Attempted Administrator Privilege Gain", "A Network Trojan was detected"
PING = Signature(1000001, "PROTOCOL-ICMP PING NMAP", LEAK, 2, "ICMP")
PORT_SCAN = Signature(1000002, "INDICATOR-SCAN TCP SYN port scan", "Detection of a Network Scan", 3)
WEB_SCAN = Signature(1000003, "INDICATOR-SCAN Nikto web scanner user agent", LEAK, 2)
INJECTION = Signature(1000004, "SERVER-WEBAPP ping.cgi command injection attempt", WEB, 1)
SHELLSHOCK = Signature(1000005, "OS-OTHER Bash CGI environment variable injection attempt", ADMIN, 1)
ROOT = Signature(1000006, "INDICATOR-COMPROMISE id check returned root", "Potentially Bad Traffic", 2)
SHELL = Signature(1000007, "INDICATOR-COMPROMISE reverse shell to remote host", "Successful Administrator Privilege Gain", 1)
CHECK_IN = Signature(1000008, "MALWARE-CNC Linux.Trojan.Mirai variant outbound connection", TROJAN, 1)
FLOOD = Signature(1000009, "DOS outbound TCP SYN flood", "Attempted Denial of Service", 2)


def alerts():
    """Yields (second, signature, source, source port, destination, destination port)."""
    for offset, target in enumerate([HOLDS, FALLS, PROBED]):
        yield 70 + offset, PING, ATTACKER, None, target, None
        for step, port in enumerate([21, 22, 23, 80, 443, 2323, 7547, 8080]):
            yield 75 + offset + step, PORT_SCAN, ATTACKER, 51234, target, port
        for step in range(4):
            yield 95 + offset + 3 * step, WEB_SCAN, ATTACKER, 41000 + 10 * offset + step, target, 80
    for first, target in [(120, HOLDS), (140, FALLS)]:
        for step, exploit in enumerate([INJECTION] * 3 + [SHELLSHOCK] * 3):
            yield first + 3 * step, exploit, ATTACKER, 42000 + first + step, target, 80
    yield 156, ROOT, FALLS, 80, ATTACKER, 42145
    yield 162, SHELL, FALLS, 38112, ATTACKER, 4444
    for second in range(175, 630, 60):
        yield second, CHECK_IN, FALLS, 38200 + second, ATTACKER, 48101
    for second in range(206, 260, 10):
        yield second, FLOOD, FALLS, 40000 + second % 8, SHOP, 443


def utc(epoch):
    return datetime.fromtimestamp(epoch, timezone.utc)


def endpoint(address, port):
    return address if port is None else f"{address}:{port}"


def snort_lines(start):
    timed = sorted((second + random.random(), *rest) for second, *rest in alerts())
    for second, rule, source, source_port, destination, port in timed:
        yield (
            f"{utc(start + second):%m/%d/%y-%H:%M:%S.%f}  [**] [1:{rule.sid}:1] {rule.message} [**] "
            f"[Classification: {rule.classification}] [Priority: {rule.priority}] {{{rule.transport}}} "
            f"{endpoint(source, source_port)} -> {endpoint(destination, port)}"
        )


def branch_alert_rows(start):
    yield "time,src,dst,dport,signature,classification,priority"
    for step, port in enumerate([21, 22, 23, 80, 443, 2323, 7547, 8080]):
        yield (
            f"{utc(start + 84 + step):%FT%TZ},{ATTACKER},10.40.0.7,{port},"
            f"{PORT_SCAN.message},{PORT_SCAN.classification},{PORT_SCAN.priority}"
        )


def branch_count_rows(start):
    yield "time,host,packets,bytes,syn,sources"
    for second in range(0, 630, 10):
        for host, visits, flooded in [("10.40.0.5", 20, 200 <= second < 260), ("10.40.0.6", 50, False)]:
            syn = round(random.gauss(visits, visits**0.5))
            packets, sources = syn * 12, round(syn * 0.8)
            size = packets * random.randint(90, 110)
            if flooded:
                flood = random.randint(7_800, 8_200)
                packets, size, syn, sources = packets + flood, size + flood * 40, syn + flood, sources + 120
            yield f"{utc(start + second):%FT%TZ},{host},{packets},{size},{syn},{sources}"


def main(start, folder):
    random.seed(1)
    for name, lines in [
        ("alert_fast.txt", snort_lines),
        ("branch-alerts.csv", branch_alert_rows),
        ("branch-counts.csv", branch_count_rows),
    ]:
        Path(folder, name).write_text("".join(f"{line}\n" for line in lines(int(start))))


if __name__ == "__main__":
    main(*sys.argv[1:])
