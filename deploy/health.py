#!/usr/bin/env python3
"""The container's health check: prints the bot's /health, and fails unless it is healthy.

It imports nothing of Upcard's, which would take a second and 100 MB at every check.
"""

import os
import sys
from http.client import HTTPConnection, HTTPException

host, _, port = os.environ.get("UPCARD_METRICS", "").strip().rpartition(":")
try:
    connection = HTTPConnection(host.strip("[]") or "127.0.0.1", int(port), timeout=8)
    connection.request("GET", "/health")
    answer = connection.getresponse()
except (ValueError, OSError, HTTPException) as error:
    sys.exit(f"The bot does not answer at the address in UPCARD_METRICS: {error}")
print(answer.read().decode())
sys.exit(answer.status != 200)
