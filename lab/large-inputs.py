#!/usr/bin/env python3
"""Writes a large synthetic input to standard output, to check that it streams through a small heap.

    lab/large-inputs.py alerts 5000 | JAVA_OPTS=-Xmx512m bin/netverdict analyze --year 2023 -     (megabytes)
    lab/large-inputs.py scan 65536  | JAVA_OPTS=-Xmx512m bin/netverdict analyze -                 (hosts)
"""
import datetime
import random
import sys

START = datetime.datetime(2023, 3, 1)
LINES_AN_HOUR = 100_000
rng = random.Random(1)
out = sys.stdout.buffer


def alert(index):
    """One fast alert from anywhere to one of 1,000 home hosts, with HOUR in place of its hour."""
    rule = int(rng.random() ** 3 * 3000)
    micros = index * 3_600_000_000 // LINES_AN_HOUR
    source = ".".join(str(rng.randrange(11, 127)) for _ in range(4))
    return (
        f"HOUR:{micros // 60_000_000:02}:{micros // 1_000_000 % 60:02}.{micros % 1_000_000:06}  "
        f"[**] [1:{2_000_000 + rule}:3] ET POLICY Synthetic rule number {rule} seen in inbound traffic [**] "
        f"[Classification: Potentially Bad Traffic] [Priority: 2] {{TCP}} "
        f"{source}:{rng.randrange(1024, 65536)} -> 10.0.{rng.randrange(4)}.{rng.randrange(1, 251)}:443\n"
    )


def alerts(megabytes):
    block = "".join(map(alert, range(LINES_AN_HOUR))).encode()
    for hour in range(-(-megabytes * 1_000_000 // len(block))):
        stamp = (START + datetime.timedelta(hours=hour)).strftime("%m/%d-%H")
        out.write(block.replace(b"HOUR", stamp.encode()))


def host(index):
    """One host with ten open ports among 1,000, chosen at random so that hosts share little."""
    opened = sorted(rng.sample(range(1, 1001), 10))
    gaps = zip([0] + opened, opened + [1001])
    closed = ",".join(f"{low + 1}-{high - 1}" for low, high in gaps if high - low > 1)
    ports = "".join(
        f'<port protocol="tcp" portid="{port}"><state state="open" reason="syn-ack" reason_ttl="63"/></port>\n'
        for port in opened
    )
    return (
        '<host starttime="1700000001" endtime="1700000500"><status state="up" reason="echo-reply"/>\n'
        f'<address addr="10.{1 + (index >> 16)}.{index >> 8 & 255}.{index & 255}" addrtype="ipv4"/>\n'
        '<ports><extraports state="closed" count="990">'
        f'<extrareasons reason="reset" count="990" proto="tcp" ports="{closed}"/></extraports>\n{ports}</ports>\n'
        f'<times srtt="{rng.randrange(9000, 12000)}" rttvar="900" to="100000"/></host>\n'
    )


def scan(hosts):
    out.write(b'<nmaprun scanner="nmap" args="nmap -p 1-1000 10.1.0.0/16" start="1700000000" version="7.93">\n')
    out.write(b'<scaninfo type="syn" protocol="tcp" numservices="1000" services="1-1000"/>\n')
    for index in range(hosts):
        out.write(host(index).encode())
    out.write(b'<runstats><finished time="1700000600" exit="success"/>')
    out.write(f'<hosts up="{hosts}" down="0" total="{hosts}"/></runstats></nmaprun>\n'.encode())


{"alerts": alerts, "scan": scan}[sys.argv[1]](int(sys.argv[2]))
