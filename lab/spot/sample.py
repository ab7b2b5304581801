#!/usr/bin/env python3
"""Makes sample-events/terminal-tcp.ndjson from two runs of chain.sh: sample.py RAW_DIR SETTING."""

import json
import sys
from pathlib import Path

STORY_START = 1798901010  # 14:43:30 UTC

for case, second in ("history", 20), ("access-flood", 220):
    lines = Path(sys.argv[1], f"{sys.argv[2]}.{case}.ndjson").read_text().splitlines()
    samples = [json.loads(line) for line in lines]
    upload = max(samples, key=lambda sample: sample["send_queue"])["client"]
    first = samples[0]["time"]
    for sample in [sample for sample in samples if sample["client"] == upload][:65]:
        sample["time"] = round(STORY_START + second + sample["time"] - first, 3)
        print(json.dumps(sample, separators=(",", ":")))
