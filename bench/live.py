"""The benchmarks that go through the service."""

import itertools
import socket
import time
import urllib.request

import alerts
import flows
import measure
import peers
from files import alert_file
from measure import Service, wait_for


def send(port: int, version: str, bodies: list[bytes], rate: int, seconds: float) -> int:
    """Sends flows to loopback at an even rate, stamped with the present, and returns how many."""
    total, sent, turn = int(rate * seconds / flows.PER_DATAGRAM), 0, itertools.cycle(bodies)
    with socket.socket(type=socket.SOCK_DGRAM) as out:
        out.connect(("127.0.0.1", port))
        if flows.announcement(version, time.time()):
            out.send(flows.announcement(version, time.time()))
        started = time.monotonic()
        while sent < total:
            due = min(total, sent + 64, int((time.monotonic() - started) * rate / flows.PER_DATAGRAM))
            head = flows.header(version, time.time(), flows.PER_DATAGRAM, len(bodies[0]))
            for body in itertools.islice(turn, due - sent):
                out.send(head + body)
            if due - sent < 64:
                time.sleep(0.0005)
            sent = due
    return sent * flows.PER_DATAGRAM


def _load(start, version: str, bodies: list[bytes], rate: int, seconds: float, warm_up: float) -> tuple[float, float, float]:
    """Returns the flows taken per CPU-second, the share lost, and megabytes, after the warm-up."""
    port = measure.free_port()
    with measure.scratch() as folder, start(folder, port) as daemon:
        wait_for(lambda: bool(measure.udp_socket(port)), pause=0.005)
        before = send(port, version, bodies, rate, warm_up)
        cpu, drops = daemon.cpu(), measure.udp_drops(port)
        sent = send(port, version, bodies, rate, seconds)
        time.sleep(2)
        taken = sent - (measure.udp_drops(port) - drops) * flows.PER_DATAGRAM
        if isinstance(daemon, Service):
            # What the kernel passed on must also have reached the pipeline.
            expected = before - drops * flows.PER_DATAGRAM + taken
            wait_for(lambda: daemon.events() >= expected, 10, 0.2)
            taken -= expected - daemon.events()
        return taken / (daemon.cpu() - cpu), 1 - taken / sent, daemon.megabytes()


def _netverdict(folder, port: int) -> Service:
    return Service(folder, f"{{udp: '127.0.0.1:{port}'}}")


def udp(scale: float) -> None:
    """Flows over UDP at 500,000 a second, after 15 s of warm-up, beside FastNetMon"""
    programs = [("netverdict", _netverdict)]
    if measure.installed("fastnetmon"):
        programs += [("FastNetMon", peers.fastnetmon), ("FastNetMon, no tracking", lambda folder, port: peers.fastnetmon(folder, port, False))]
    for version in ("v5", "v9", "ipfix"):
        bodies = flows.pool(version, 5000)
        results = [_load(start, version, bodies, 500_000, 20 * scale, 15 if start is _netverdict else 3) for _, start in programs]
        for (name, _), (speed, lost, megabytes) in zip(programs, results):
            print(f"  {version:<6}{name:<25}{speed:>11,.0f} per CPU-second, {lost:7.2%} lost, {megabytes:5.0f} MB"
                  + ("" if name == "netverdict" else f"  netverdict is {results[0][0] / speed:.1f}x"))


def loss(scale: float) -> None:
    """Flows lost over UDP, with the sender on the same cores"""
    bodies = flows.pool("v9", 5000)
    for rate, warm_up in ((200_000, 0), (1_000_000, 10)):
        _, lost, megabytes = _load(_netverdict, "v9", bodies, rate, 20 * scale, warm_up)
        print(f"  {rate:>9,} a second, from {warm_up:2} s after the port opens: {lost:.3%} lost, {megabytes:.0f} MB")


def _post(port: int, path) -> None:
    with open(path, "rb") as lines:
        while body := b"".join(lines.readlines(4 << 20)):
            urllib.request.urlopen(f"http://127.0.0.1:{port}/", body).close()


def _stream(port: int, path) -> None:
    with socket.create_connection(("127.0.0.1", port)) as out, open(path, "rb") as lines:
        out.sendfile(lines)


def transports(scale: float) -> None:
    """Alerts through each transport of the service, start-up included"""
    count, port, broker = int(2_000_000 * scale), measure.free_port(), measure.free_port()
    fast, syslog = alert_file(alerts.fast, count), alert_file(alerts.syslog, count)
    cases = [
        ("followed file", fast, f"{{file: '{fast}'}}", None),
        ("syslog over TCP", syslog, f"{{tcp: '127.0.0.1:{port}'}}", _stream),
        ("HTTP", fast, f"{{http: '127.0.0.1:{port}'}}", _post),
    ]
    with measure.scratch() as logs, measure.Daemon([measure.ROOT / "deploy/local-kafka", str(broker)], logs / "kafka") if measure.installed("kcat") else measure.scratch() as kafka:
        if isinstance(kafka, measure.Daemon):
            wait_for(lambda: measure.listens(broker), 300)
            measure.run(["kcat", "-P", "-b", f"127.0.0.1:{broker}", "-t", "alerts", "-l", fast])
            cases.append(("Kafka", fast, f"{{kafka: '127.0.0.1:{broker}', topic: alerts}}", None))
        speeds = [_transport(path, source, feed, port, count) for _, path, source, feed in cases]
    for (name, *_), speed in zip(cases, speeds):
        print(f"  {name:<28}{speed:5.0f} MB per CPU-second, {speed / max(speeds):.2f} of the best")


def _transport(path, source: str, feed, port: int, count: int) -> float:
    with measure.scratch() as folder, Service(folder, source) as service:
        wait_for(lambda: measure.listens(service.port) and (feed is None or measure.listens(port)))
        if feed:
            feed(port, path)
        if not wait_for(lambda: service.events() >= count, 300, 0.25):
            raise SystemExit(f"{source}: only {service.events()} of {count} events arrived")
        return path.stat().st_size / service.cpu() / 1e6
