"""Adds graded rounds to their players' tallies and their guilds' returns."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection

from bot.features.fairness.store import returns
from bot.store.play.cursors import Finished
from bot.store.play.tallies import Grade, Period, TallyBatch


def file(connection: Connection, graded: Sequence[tuple[Finished, Sequence[Grade]]]) -> None:
    counted = [(item, json.loads(item.record), grades) for item, grades in graded]
    returns.add(connection, [(item.guild_id, record, grades) for item, record, grades in counted])
    seats = [
        (item, int(player), grade)
        for item, record, grades in counted
        for player, grade in zip(record["players"], grades, strict=False)
    ]
    sheet = TallyBatch(connection, {(item.guild_id, user_id) for item, user_id, _ in seats})
    for item, user_id, grade in seats:
        epochs = {Period.WEEK: item.week or 0, Period.SEASON: item.season or 0, Period.ALL: 0}
        sheet.grade(item.guild_id, user_id, epochs, grade)
    sheet.write_grades(connection)
