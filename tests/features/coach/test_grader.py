"""Grading gives way to clicks, and still ends."""

from itertools import count
from types import SimpleNamespace

import pytest

from bot.features.coach import grader


@pytest.mark.parametrize(
    ("overlap", "cpu_share", "waits"),
    [(False, 1.0, 0), (True, 0.1, 1), (True, 1.0, grader._MOST_WAITS)],
)
async def test_grading_waits_only_while_many_clicks_fill_a_core(
    monkeypatch, overlap, cpu_share, waits
):
    wall, cpu = count(), count(step=cpu_share)
    clocks = SimpleNamespace(perf_counter=wall.__next__, process_time=cpu.__next__)
    monkeypatch.setattr(grader, "time", clocks)
    monkeypatch.setattr(grader, "_GATHER_SECONDS", 0)
    await grader.Grader(
        None, SimpleNamespace(stopping=False), overlapping=lambda: overlap
    )._give_way()
    assert next(wall) == 2 * waits
