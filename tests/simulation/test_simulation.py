import os
import subprocess
import sys
from pathlib import Path

import pytest

from blackjack import Action
from tests.simulation.backend import FAULTS
from tests.simulation.world import simulate

pytestmark = pytest.mark.xdist_group("simulation")  # so that one worker computes its strategies

STEPS = 1_000
REACHED = {
    *FAULTS,
    *(action.value for action in Action),
    *("join", "chip", "twice", "half", "clear", "leave", "deal", "hint"),
    *("duplicate", "race with a timeout"),
    *(
        "round",
        "round of seven",
        "shoe kept",
        "group",
        "short in a group",
        "bug in a group",
        "bug alone",
    ),
    *("round together", "move together", "move past another's", "timeout: one seat of several"),
    *("round in private", "moved", "moved to other settings", "late deal"),
    *("round at an overflow table", "thread opened", "thread refused"),
    *("queue", "seated from the queue", "resumed together", "resumed in private"),
    *("sat out mid-hand", "left mid-hand", "pace switched mid-hand"),
    *("daily", "rescue", "gift", "break", "limit", "forget", "phrase", "debt"),
    *("admin give", "admin take", "admin set", "admin close", "channel deleted", "bar"),
    *("configure", "season reset", "import", "undo"),
    *("entry", "entry withdrawn", "round in a tournament", "hand stood by an ending"),
    *(f"tournament stopped: {how}" for how in ("timer", "admin", "cancel")),
    *(f"entrant's {why}" for why in ("break", "bar", "deletion")),
    *("prizes shared", "fee returned", "fee lost to a reset", "crash in an ending"),
    *("post: announcement", "post: result", "post repeated by its nonce"),
    *("duel decided", "duel cut short", "duel forfeited", "duel's stakes lost to a reset"),
    *("timeout: a duel's bet", "role bought", "role refunded", "challenge paid"),
    *("timeout: turn", "timeout: unseen", "timeout: deal", "timeout: idle"),
    *("unseen", "seen again", "stall", "outage", "doubt, lasting", "resumed in play", "inspection"),
    *(
        f"refused: {why}"
        for why in (
            *("STALE", "NOT_YOUR_TURN", "CANNOT_COVER_MOVE", "ON_BREAK", "LOSS_LIMIT"),
            *("HAND_IN_PLAY", "TABLE_FULL", "StoreUnavailable"),
        )
    ),
}


@pytest.mark.both_databases
def test_a_run_meets_every_kind_of_trouble_and_keeps_every_promise(location):
    seed = 0 if isinstance(location, Path) else 1
    assert REACHED - simulate(location, seed, STEPS, REACHED).counts.keys() == set()


def trace_of(location, seed):
    return simulate(location, seed, 200).trace.hexdigest()


@pytest.fixture(scope="module")
def trace_of_five(tmp_path_factory):
    return trace_of(tmp_path_factory.mktemp("five") / "upcard.db", 5)


@pytest.mark.both_databases
def test_a_seed_reproduces_its_run_on_either_database(location, trace_of_five):
    assert trace_of(location, 5) == trace_of_five


def test_another_seed_makes_another_run(location, trace_of_five):
    assert trace_of(location, 6) != trace_of_five


def test_the_soak_does_not_depend_on_the_order_of_sets():
    def trace(hash_seed):
        command = [sys.executable, "-m", "tests.simulation", "--steps=300", "--seed=5"]
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        root = Path(__file__).parents[2]
        return subprocess.check_output(command, cwd=root, env=env, text=True).splitlines()[-1]

    first = trace("1")
    assert first.startswith("trace ")
    assert first == trace("2")
