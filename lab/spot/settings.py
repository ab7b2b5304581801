#!/usr/bin/env python3
"""Draws the link settings of one split, one a line, as chain.sh takes them: settings.py SPLIT."""

import random
import sys

COUNTS = {"train": 84, "validation": 24, "test": 36, "holdout": 36}
# Downloads are the harder half, so the settings from this one on are all downloads.
BOTH_WAYS = 60
# Each sixth setting is fast. The first settings of a split have the lowest and the highest rate.
SLOW_MBPS = 5, 60
FAST_MBPS = 80, 1000


def setting(split, number):
    draw = random.Random(f"{split} {number}")
    fast = number % 12 in (2, 3)
    lowest, highest = FAST_MBPS if fast else SLOW_MBPS
    mbps = [lowest, lowest, highest, highest][number] if number < 4 else round(lowest * (highest / lowest) ** draw.random())
    narrow_core = draw.random() < 0.25
    delayed = draw.random() < 0.65
    return {
        "name": f"{split}{number:02}",
        "direction": "down" if number % 2 or number >= BOTH_WAYS else "up",
        "congestion": draw.choice(["cubic", "cubic", "bbr", "bbr", "reno"]),
        "access_mbps": mbps * (2 if narrow_core else 1),
        "core_mbps": mbps * (1 if narrow_core else draw.choice([2, 3, 5, 10])),
        "access_ms": draw.choice([0, 0, 0, 2, 5]) if delayed and not fast else 0,
        "core_ms": draw.choice([1, 2, 5, 8] if fast else [2, 5, 10, 15, 20, 30, 40]) if delayed else 0,
        "buffer_ms": draw.choice([15, 25, 40, 60, 100, 200]),
        "uplink_queue": draw.choice(["client", "modem"]),
        "offloaded_segments": 64 if mbps > 30 else draw.choice([1, 64]),
        "shaper": draw.choice(["tbf", "tbf", "bucket", "htb"]),
        "streams": draw.choice([1, 1, 1, 1, 2, 4]),
        "iperf_interval": draw.choice([1, 1, 1, 0.5, 0.2, 0.1]),
    }


if __name__ == "__main__":
    for index in range(COUNTS[sys.argv[1]]):
        print(*setting(sys.argv[1], index).values())
