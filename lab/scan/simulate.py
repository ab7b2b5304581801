#!/usr/bin/env python3
"""Builds lte-cell.cc, simulates the paper's two sets and writes lte-set1.csv.gz and lte-set2.csv.gz."""

import argparse
import gzip
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
MODULES = "core network internet lte mobility point-to-point applications spectrum propagation".split()
HEADER = "time,cell,terminal,sent,answered,mean_rtt_ms,jitter,max_rtt_ms,min_rtt_ms,label\n"
FIRST_SCAN = datetime(2026, 1, 5)
SETS = {
    1: dict(probes=100, congestedSquare=250, scanSeconds=1, terminalPower=14.5, stationPower=21.5, minSnr=9.5, bufferBytes=10240),
    2: dict(probes=1000, congestedSquare=200, scanSeconds=2, terminalPower=7, stationPower=14.5, minSnr=10.5, bufferBytes=7500),
}

# 3GPP TS 36.104 annex B.2, Extended Pedestrian A, at 3 km/h and 2 GHz.
TAP_DELAYS_NS = [0, 30, 70, 90, 110, 190, 410]
TAP_POWERS_DB = [0, -1, -2, -3, -8, -17.2, -20.8]
DOPPLER_HZ = 5.6


def write_fading_trace(path):
    """Rayleigh taps as sums of sinusoids: a line of 10,000 one-millisecond gains in dB per resource block."""
    random = np.random.default_rng(1)
    seconds = np.arange(10_000) / 1000
    hertz = np.arange(25) * 180e3
    channel = 0
    for delay, power in zip(TAP_DELAYS_NS, TAP_POWERS_DB):
        angles, phases = random.uniform(0, 2 * np.pi, (2, 32, 1))
        tap = np.exp(1j * (2 * np.pi * DOPPLER_HZ * np.cos(angles) * seconds + phases)).sum(axis=0)
        channel = channel + 10 ** (power / 20) * np.outer(np.exp(-2j * np.pi * hertz * delay * 1e-9), tap)
    gain = np.abs(channel) ** 2
    np.savetxt(path, 10 * np.log10(gain / gain.mean()), fmt="%.2f")


def build(program):
    libraries = [f"-lns3-{module}" for module in MODULES]
    subprocess.run(["g++", "-std=c++17", HERE / "lte-cell.cc", "-o", program, *libraries], check=True)


def simulate_cell(program, fading, number, cell):
    options = {**SETS[number], "fading": fading, "RngRun": number * 100_000 + cell}
    command = [program, *(f"--{key}={value}" for key, value in options.items())]
    return table_rows(number, cell, subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout)


def table_rows(number, cell, output):
    """Gives each cell a /24 of its own, and dates its scans an hour apart."""
    rows = []
    for line in output.splitlines():
        scan, terminal, measurements = line.split(",", 2)
        time = FIRST_SCAN + timedelta(days=number - 1, hours=int(scan), seconds=cell)
        address = f"10.{number * 16 + cell // 256}.{cell % 256}.{terminal}"
        rows.append(f"{time.isoformat()}Z,set{number}-cell{cell:03},{address},{measurements}\n")
    return rows


def write_table(path, rows):
    path.write_bytes(gzip.compress((HEADER + "".join(sorted(rows))).encode(), mtime=0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, nargs=2, default=[36, 16], metavar=("SET1", "SET2"))
    parser.add_argument("--out", type=Path, default=HERE / "data")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        program, fading = Path(scratch, "lte-cell"), Path(scratch, "fading")
        build(program)
        write_fading_trace(fading)
        for number, count in zip(SETS, arguments.cells):
            cells = pool.map(lambda cell: simulate_cell(program, fading, number, cell), range(1, count + 1))
            write_table(arguments.out / f"lte-set{number}.csv.gz", [row for cell in cells for row in cell])


if __name__ == "__main__":
    main()
