"""Time from the first flood record to a verdict, beside FastNetMon's time to ban, on the same datagrams."""

import contextlib
import json
import random
import socket
import time

import flows
import measure
import peers

BAN_THRESHOLD = 20_000
TICKS_A_SECOND = 10
QUIET_SECONDS = 12
LONGEST_SECONDS = 12
OUTSIDE = 198 << 24 | 18 << 16
TCP, UDP, SYN, DATA, COMPLETED = 6, 17, 0x02, 0x18, 0x1B

# What is added to a host's usual 50 connections a second:
# protocol, flags, records a tick, packets a record, packet size, sources.
CASES = {
    "UDP flood, 1.5 times the threshold": (UDP, 0, 30, BAN_THRESHOLD * 3 // 2 // 300, 100, 5000),
    "UDP flood, 2 times": (UDP, 0, 25, BAN_THRESHOLD * 2 // 250, 100, 5000),
    "UDP flood, 10 times": (UDP, 0, 25, BAN_THRESHOLD * 10 // 250, 100, 5000),
    "SYN flood, 500 packets/s": (TCP, SYN, 50, 1, 44, 100_000),
    "download, 60,000 packets/s": (TCP, DATA, 1, 6000, 1500, 1),
    "eightfold crowd": (TCP, COMPLETED, 35, 60, 500, 100_000),
}
USUAL = (TCP, COMPLETED, 5, 60, 500, 100_000)


def _records(rng: random.Random, host: int, traffic: tuple) -> list[flows.Flow]:
    protocol, flags, count, packets, size, sources = traffic
    return [flows.Flow(OUTSIDE + rng.randrange(sources), host, 443 if sources == 1 else rng.randrange(32768, 61000), 8080,
                       protocol, flags, packets, packets * size, flows.UPTIME - 1000 // TICKS_A_SECOND) for _ in range(count)]


def _attacked(verdicts) -> set[str]:
    lines = verdicts.read_text().split("\n")[:-1] if verdicts.exists() else []
    return {own["subject"] for own in (json.loads(line)["netverdict"] for line in lines) if own["outcome"] == "attack"}


def _banned(folder) -> set[str]:
    path = folder / "banned"
    return set(path.read_text().split()) if path.exists() else set()


def detection(_: float) -> None:
    """Seconds from the first flood record to a written verdict, or to FastNetMon's ban"""
    rng = random.Random(1)
    hosts = {name: flows.home(254 * number) for number, name in enumerate(CASES)}
    with measure.scratch() as folder, contextlib.ExitStack() as running, socket.socket(type=socket.SOCK_DGRAM) as out:
        ports = [measure.free_port()]
        service = running.enter_context(measure.Service(folder, f"{{udp: '127.0.0.1:{ports[0]}'}}"))
        programs = {"netverdict": lambda: _attacked(service.verdicts)}
        if measure.installed("fastnetmon"):
            ports.append(measure.free_port())
            running.enter_context(peers.fastnetmon(folder, ports[1]))
            programs["FastNetMon"] = lambda: _banned(folder)
        measure.wait_for(lambda: all(map(measure.udp_socket, ports)))

        def send(seconds: float, case: str | None) -> dict[str, float]:
            started, found, tick = time.monotonic(), {}, 0
            address = socket.inet_ntoa(hosts[case].to_bytes(4, "big")) if case else ""
            while (elapsed := time.monotonic() - started) < seconds and len(found) < len(programs):
                if elapsed * TICKS_A_SECOND >= tick:
                    tick += 1
                    batch = [flow for host in hosts.values() for flow in _records(rng, host, USUAL)]
                    batch += _records(rng, hosts[case], CASES[case]) if case else []
                    for at in range(0, len(batch), flows.PER_DATAGRAM):
                        some = batch[at:at + flows.PER_DATAGRAM]
                        datagram = flows.header("v5", time.time(), len(some), 0) + flows.records("v5", some)
                        for port in ports:
                            out.sendto(datagram, ("127.0.0.1", port))
                for name, subjects in programs.items():
                    if address in subjects():
                        found.setdefault(name, elapsed)
                time.sleep(0.01)
            return found

        send(QUIET_SECONDS, None)
        for case in CASES:
            # Both programs work in whole seconds, so each case starts at another point of one.
            send(1 + rng.random(), None)
            found = send(LONGEST_SECONDS, case)
            print(f"  {case:<36}" + "".join(
                f"{name} {f'{found[name]:.2f} s' if name in found else 'nothing':<10}" for name in programs))
