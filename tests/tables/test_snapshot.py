"""Stored snapshots must keep opening. Add samples for a new version; never change the old ones."""

import json
from pathlib import Path

import pytest

from bot.store.tables import StoredTable
from bot.tables import dealing, snapshot
from bot.tables.draft import Draft

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAMPLES = [
    json.loads(line)
    for path in sorted(FIXTURES.glob("snapshots-*.jsonl"))
    for line in path.read_text().splitlines()
]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["name"])
def test_a_stored_table_finishes_its_round(sample):
    table = snapshot.load(StoredTable(2, 1, None, json.dumps(sample["snapshot"]), None))
    draft = Draft(table, 0, table.settings)
    while draft.ended is None:
        dealing.time_out(draft)
    record = json.loads(draft.ended.record)
    assert (record["cards"], record["net"]) == (sample["cards"], sample["net"])
