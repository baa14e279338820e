"""Stored snapshots must keep opening. Add samples for a new version; never change the old ones."""

import json
from pathlib import Path

import pytest

from bot.store.db.database import open_database
from bot.store.play import tables
from bot.store.play.tables import StoredTable
from bot.tables import dealing, snapshot
from bot.tables.draft import Draft
from tests.support import samples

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


async def test_a_released_snapshot_is_written_back_with_every_key_as_it_was(tmp_path):
    path = samples.load(tmp_path / "upcard.db", samples.DUMPS[0])
    async with open_database(path, owner=True) as database:
        stored = await database.read(tables.every)
    assert len(stored) == 7
    for table in stored:
        assert json.loads(snapshot.dump(snapshot.load(table))) == json.loads(table.snapshot)
