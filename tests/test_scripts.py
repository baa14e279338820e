"""The scripts' choice of Python, with stand-ins for other versions, and their line ends."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="they are shell scripts")
ROOT = Path(__file__).parents[1]
# This Python, claiming to be another version.
STAND_IN = """#!{python} -S
import sys, sysconfig
sysconfig.get_config_vars()
sys.version_info = (3, {minor}, 0)
option, *sys.argv = sys.argv[1:]
if option == "-c":
    exec(sys.argv[0])
elif option == "--version":
    print("Python 3.{minor}.0")
else:
    print("3.{minor}", *sys.argv, file=sys.stderr)
"""


def shell(folder, command, pythons, **environment):
    for name, minor in pythons.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(STAND_IN.format(python=sys.executable, minor=minor))
        (folder / name).chmod(0o755)
    return subprocess.run(
        [shutil.which("sh"), "-ec", f'. "$0"; {command}', ROOT / "scripts" / "venv.sh"],
        cwd=folder,
        env={"PATH": str(folder)} | environment,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    ("pythons", "chosen"),
    [
        ({"python3": 11, "python3.14": 14}, "python3"),
        ({"python3": 15, "python": 15, "python3.12": 12, "python3.14": 14}, "python3.14"),
        ({"python3": 10, "python3.11": 11}, "python3.11"),
    ],
)
def test_a_python_with_the_pinned_wheels_is_chosen(tmp_path, pythons, chosen):
    assert shell(tmp_path, "find_python", pythons).stdout == f"{chosen}\n"


def test_without_one_it_says_which_to_install(tmp_path):
    refused = shell(tmp_path, "find_python", {"python3": 15})
    assert refused.returncode == 1
    assert "found Python 3.15.0.\nInstall Python 3.14" in refused.stderr
    named = shell(tmp_path, "find_python", {"python": 12}, PYTHON="python3")
    assert (named.returncode, named.stdout) == (1, "")
    assert "PYTHON names python3" in named.stderr


def test_an_environment_made_with_another_is_made_again(tmp_path):
    made = shell(tmp_path, "prepare dev", {".venv/bin/python": 15, "python3": 13})
    assert "3.13 venv --clear .venv" in made.stderr


@pytest.mark.skipif(not shutil.which("git"), reason="git is not on the PATH")
def test_a_windows_checkout_keeps_the_scripts_line_feeds(tmp_path):
    for folder in ("scripts", "deploy", ".ci"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    for command in ("init", "add .", "checkout-index --all --prefix=out/"):
        git = ["git", "-c", "core.autocrlf=true", *command.split()]
        environment = {"PATH": os.environ["PATH"]}
        subprocess.run(git, cwd=tmp_path, env=environment, check=True, capture_output=True)
    files = [file for file in (tmp_path / "out").rglob("*") if file.is_file()]
    assert tmp_path / "out" / "scripts" / "run" in files
    assert [file.name for file in files if b"\r" in file.read_bytes()] == []
