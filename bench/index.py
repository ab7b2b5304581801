"""Indexing, against the posting of ready-made bulk bodies."""

import json
import time
import urllib.request

import measure
from measure import NETVERDICT, made

BULK = 2000


def _scans(path, count: int) -> None:
    """A table of terminals that never answer, which is one verdict a row."""
    with open(path, "w") as out:
        out.write("time,cell,terminal,sent,answered,mean_rtt_ms\n")
        out.writelines(f"{1_780_000_000 + n // 2000 * 60},cell{n // 8 % 250},10.0.{n // 8 % 250}.{n % 8 + 1},100,0,\n" for n in range(count))


def _call(url: str, method: str, body: bytes | None = None) -> dict:
    with urllib.request.urlopen(urllib.request.Request(url, body, {"Content-Type": "application/json"}, method=method)) as reply:
        return json.load(reply)


def indexing(scale: float) -> None:
    """Seconds that indexing adds to a run, beside posting the same verdicts ready-made (best of three)"""
    count, port = int(200_000 * scale), measure.free_port()
    url, table = f"http://127.0.0.1:{port}", made(f"scans-{count}.csv", lambda path: _scans(path, count))
    index = "netverdict-verdicts-2026.05"
    with measure.scratch() as folder, measure.Daemon([measure.ROOT / "deploy/local-elasticsearch", str(port)], folder / "log"):
        measure.wait_for(lambda: b"started" in (folder / "log").read_bytes(), 300)
        measure.run([NETVERDICT, "analyze", table, "--out", folder / "out", "--elasticsearch", url])
        lines = [b'{"create":{"_id":"%s"}}\n%s' % (json.loads(line)["event"]["id"].encode(), line.replace(b'"event":{', b'"event":{"ingested":"2026-06-01T00:00:00Z",', 1))
                 for line in (folder / "out").read_bytes().splitlines(keepends=True)]
        bodies = [b"".join(lines[start:start + BULK]) for start in range(0, len(lines), BULK)]
        alone, own, ready = [], [], []
        for _ in range(3):
            alone.append(measure.run([NETVERDICT, "analyze", table]).wall)
            _call(f"{url}/{index}", "DELETE")
            own.append(measure.run([NETVERDICT, "analyze", table, "--elasticsearch", url]).wall)
            _call(f"{url}/{index}", "DELETE")
            started = time.monotonic()
            for body in bodies:
                assert not _call(f"{url}/{index}/_bulk?filter_path=errors", "POST", body)["errors"]
            ready.append(time.monotonic() - started)
    print(f"  {len(lines):,} verdicts: the run takes {min(own):.1f} s with indexing and {min(alone):.1f} s without;"
          f" ready-made bodies take {min(ready):.1f} s: {(min(own) - min(alone)) / min(ready):.2f}x")
