"""The made-up events of the upgrade fixtures: what a release judges, and what follows the upgrade."""

import random
import time

# The moment of the upgrade, in event time.
T = 1_780_308_000

FLOW_HEADER = "StartTime,Dur,Proto,SrcAddr,Sport,Dir,DstAddr,Dport,State,TotPkts,TotBytes,SrcBytes,SrcPkts\n"
SCAN_HEADER = "time,cell,terminal,sent,answered,mean_rtt_ms\n"
COUNT_HEADER = "time,host,packets\n"


def stamp(second: int, layout: str = "%Y-%m-%dT%H:%M:%SZ") -> str:
    return time.strftime(layout, time.gmtime(second))


def alert(second: int, sid: int, name: str, kind: str, source: str, destination: str) -> str:
    return (
        f"{stamp(second, '%m/%d/%y-%H:%M:%S')}.000000  [**] [1:{sid}:1] {name} [**] "
        f"[Classification: {kind}] [Priority: 1] {{TCP}} {source} -> {destination}\n"
    )


def exploit(second: int, host: str) -> str:
    name = "WEB-ATTACKS shell command attempt"
    return alert(second, 1000001, name, "Web Application Attack", "198.51.100.7:4000", f"{host}:80")


def check_in(second: int, host: str) -> str:
    name = "ET MALWARE Example Bot CnC Checkin"
    return alert(second, 1000002, name, "A Network Trojan was detected", f"{host}:49152", "198.51.100.7:443")


def ssh(second: int, host: str) -> str:
    return alert(second, 1000003, "SSH login seen", "Misc activity", "203.0.113.7:40000", f"{host}:22")


def flows(first: int, end: int, flood: bool) -> str:
    """Ordinary connections to one server and, if asked for, a SYN flood beside them."""
    draw = random.Random(first)
    rows = []
    for second in range(first, end):
        start = stamp(second, "%Y/%m/%d %H:%M:%S")
        rows.append(f"{start}.000000,0.5,tcp,192.0.2.{second % 20 + 1},50000,->,10.0.0.80,80,FSPA_FSPA,20,9000,900,10\n")
        for _ in range(60 if flood else 0):
            source = f"198.18.{draw.randrange(256)}.{draw.randrange(1, 255)},{draw.randrange(1024, 65536)}"
            rows.append(f"{start}.000000,0.9,tcp,{source},->,10.0.0.80,80,S_,100,6000,6000,100\n")
    return "".join(rows)


def scan(second: int, rtt_ms: int) -> str:
    return "".join(f"{stamp(second)},plant,10.20.0.{n},100,100,{rtt_ms + n % 3}\n" for n in range(1, 9))


def counts(first: int, end: int, packets: int) -> str:
    return "".join(f"{stamp(s)},10.0.1.9,{packets + s // 60 % 7 * packets // 50}\n" for s in range(first, end, 60))


def before() -> dict[str, str]:
    alerts = [exploit(T - 600, "10.0.0.5"), check_in(T - 540, "10.0.0.5"), "not an alert\n"]
    alerts += [ssh(T - 20 + n, "10.0.0.22") for n in range(5)]
    alerts += [ssh(T - 10 + n, "10.0.0.23") for n in range(3)]
    return {
        "alerts.log": "".join(alerts),
        "flows.csv": FLOW_HEADER + flows(T - 60, T - 20, False) + flows(T - 20, T, True),
        "drop/scans.csv": SCAN_HEADER + "".join(scan(T - 3600 * n, 200) for n in range(6, 0, -1)),
        "drop/counts.csv": COUNT_HEADER + counts(T - 3 * 3600, T - 60, 60_000),
    }


def after() -> dict[str, str]:
    alerts = [ssh(T + 1, "10.0.0.22"), ssh(T + 2, "10.0.0.23"), check_in(T + 60, "10.0.0.5")]
    return {
        "alerts.log": "".join([*alerts, exploit(T + 900, "10.0.0.6")]),
        "flows.csv": flows(T, T + 20, True) + flows(T + 20, T + 900, False),
        "drop/later-scans.csv": SCAN_HEADER + scan(T + 30, 400),
        "drop/later-counts.csv": COUNT_HEADER + counts(T - 60, T + 240, 60_000) + counts(T + 240, T + 600, 1_200_000),
    }


def labelled_counts() -> str:
    def labelled(rows: str, label: str) -> str:
        return rows.replace("\n", f",{label}\n")

    rows = ["time,host,packets,label\n"]
    for start in range(T, T + 12 * 3600, 7200):
        rows.append(labelled(counts(start, start + 6600, 60_000), "normal"))
        rows.append(labelled(counts(start + 6600, start + 7200, 1_200_000), "attack"))
    return "".join(rows)


def port_responses() -> str:
    """Hosts that answer every probe, and NAT devices that answer few."""
    draw = random.Random(1)
    numbers = (21, 22, 23, 25, 53, 80, 110, 111, 135, 139, 143, 443, 445, 993, 995, 1723, 3306, 3389, 5900, 8080)
    ports = [f"tcp{port}" for port in numbers]
    rows = [",".join([*ports, "nat"])]
    for n in range(60):
        rows.append(",".join([*(str(draw.choice((0, 1 + n % 2, 1 + n % 2))) for _ in ports), str(n % 2)]))
    return "\n".join(rows) + "\n"
