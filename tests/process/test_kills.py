import os
import random
import shutil

import pytest

from tests.soak.kills import Broken, soaking
from tests.soak.tournaments import ENDINGS

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="The soak forks its bots")

KINDS = ("public moves", "private moves", "overflow moves", "moves together")
FEATURES = (
    *(f"tournaments {ending}" for ending in ENDINGS),
    "prizes",
    "tournament results",
    "roles bought",
    "duels paid",
)


async def test_kills_lose_nothing_and_the_check_would_notice(tmp_path):
    (live := tmp_path / "live").mkdir()
    async with soaking(live, random.Random(1)) as soak:
        async with soak.playing():  # long enough for every kind of table to get going
            await soak.crowd.answered(300)
        await soak.check()
        while soak.counts["kills"] < 3 or not all(soak.counts[kind] for kind in KINDS):
            assert soak.counts["kills"] < 30, soak.counts
            await soak.kill_at_random()
        await soak.finish_rounds()
        assert min(soak.counts[what] for what in ("bets", "moves", "results", "rounds")) > 0
        assert all(soak.counts[what] for what in FEATURES), soak.counts

        # A database that is sound in itself, but has forgotten what it last did.
        shutil.copytree(live, tmp_path / "earlier")
        async with soak.playing():
            await soak.crowd.answered(100)
        for file in live.glob("upcard.db*"):
            file.unlink()
        shutil.copytree(tmp_path / "earlier", live, dirs_exist_ok=True)
        assert (await soak.books()).audit == []
        with pytest.raises(Broken, match=r"Round \w+: "):
            await soak.check()
