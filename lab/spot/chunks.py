#!/usr/bin/env python3
"""Sends at full speed and rests by turns, on one connection, as a video stream does.

Usage: chunks.py listen|ADDRESS send|receive SECONDS SEED
"""

import random
import socket
import sys
import time

PORT = 5201

address, role, seconds, seed = sys.argv[1:]
draw, end = random.Random(seed), time.monotonic() + float(seconds)
if address == "listen":
    connection = socket.create_server(("", PORT)).accept()[0]
else:
    time.sleep(0.3)
    connection = socket.create_connection((address, PORT))
while time.monotonic() < end:
    if role == "receive":
        if not connection.recv(1 << 20):
            break
    else:
        rest = min(end, time.monotonic() + draw.uniform(0.1, 2.5))
        while time.monotonic() < rest:
            connection.sendall(bytes(65536))
        time.sleep(max(0, min(end - time.monotonic(), draw.uniform(1, 6))))
