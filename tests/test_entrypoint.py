"""The container's entrypoint, with stand-ins for `upcard` and `sleep`."""

import os
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it is a shell script")
ENTRYPOINT = Path(__file__).parents[1] / "deploy" / "entrypoint"


def start(folder, upcard, *arguments):
    for name, body in {"upcard": upcard, "sleep": 'echo "sleep $1"'}.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    environment = {"PATH": f"{folder}:{os.defpath}"}
    command = ["sh", ENTRYPOINT, *arguments]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    ("command", "status", "waits"), [("run", 0, ""), ("run", 3, "sleep 90\n"), ("doctor", 1, "")]
)
def test_only_a_failed_run_waits(tmp_path, command, status, waits):
    process = start(tmp_path, f'echo "$@"; exit {status}', command, "--flag")
    assert process.communicate(timeout=30)[0] == f"{command} --flag\n{waits}"
    assert process.returncode == status


def test_a_stop_reaches_the_bot_and_waits_for_it(tmp_path):
    pause = "command -p sleep 0.2"
    bot = f"trap '{pause}; echo stopped; exit' TERM; {pause}; echo up; while :; do {pause}; done"
    process = start(tmp_path, bot, "run")
    assert process.stdout.readline() == "up\n"
    process.terminate()
    assert process.communicate(timeout=30)[0] == "stopped\n"
    assert process.returncode == 0
