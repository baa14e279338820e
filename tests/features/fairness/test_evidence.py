"""Gathering a round's evidence reads no more of a long history than of a short one."""

import pytest

from bot.features.fairness.store import evidence
from bot.store.db import schema
from bot.tables.records import to_json

GUILD, ANN, SHOE, ROUND = 5, 7, "a" * 16, "b" * 16


def fill(connection, others):
    """Two rounds of a shoe, many other rounds of Ann's, and a third that has lost her name."""
    places = [(SHOE, SHOE, 1), ("c" * 16, SHOE, 2)]
    places += [(f"{n:016x}", f"{n // 9:016x}", 2) for n in range(others)]
    places += [(ROUND, SHOE, 3), ("d" * 16, "e" * 16, 2)]  # the last one's shoe is not there
    rows = []
    for at, (round_id, shoe, number) in enumerate(places, 1):
        record = to_json({"round": round_id, "shoe": shoe, "number": number, "players": ["0"]})
        row = {"guild_id": GUILD, "round_id": round_id, "record": record, "number": at}
        row["shoe"] = shoe if number > 1 else None
        amounts = ("ended", "net", "profit", "at", "wallet", "stake", "house", "grants", "gifts")
        rows.append(row | {"user_id": ANN, "reason": ""} | dict.fromkeys(amounts, 0))
    for table in (schema.rounds, schema.plays, schema.ledger):
        connection.execute(table.insert(), rows)
    if connection.dialect.name != "sqlite":
        connection.exec_driver_sql("ANALYZE")


def work_of(connection, round_id):
    """The evidence, and the steps that SQLite took for it or the rows that PostgreSQL read."""
    if connection.dialect.name == "sqlite":
        steps = []
        raw = connection.connection.dbapi_connection
        raw.set_progress_handler(lambda: steps.append(1), 1)
        found = evidence.gather(connection, GUILD, round_id)
        raw.set_progress_handler(None, 1)
        return found, len(steps)
    read = "SELECT sum(seq_tup_read + coalesce(idx_tup_fetch, 0)) FROM pg_stat_xact_user_tables"
    before = connection.exec_driver_sql(read).scalar()
    found = evidence.gather(connection, GUILD, round_id)
    return found, connection.exec_driver_sql(read).scalar() - before


@pytest.mark.both_databases
async def test_no_query_walks_the_history(database):
    await database.write(fill, 5_000)
    found, work = await database.read(work_of, ROUND)
    assert '"number":2' in found.previous
    assert SHOE in found.previous
    assert found.settled.keys() == {ANN}
    lost, more = await database.read(work_of, "d" * 16)
    assert lost.previous is None
    assert 0 < max(work, more) < 2_500
    second, _ = await database.read(work_of, "c" * 16)
    assert '"number":1' in second.previous
