"""A table has one deadline at a time: for the deal, for a decision, or for closing."""

from dataclasses import replace

from bot.tables.state import Table


def allowance(table: Table) -> int:
    """The seconds that a fresh clock gives to whatever the table is waiting for."""
    settings = table.settings
    if table.in_play:
        lone = sum(not player.sitting_out for player in table.players) == 1
        return settings.lone_turn_seconds if lone else settings.turn_seconds
    return settings.deal_seconds if table.counting_down else settings.idle_seconds


def wind(before: Table, after: Table, now: float) -> Table:
    """Set the deadline that follows a change. A wait that goes on can only get shorter."""
    deadline = now + allowance(after)
    if (after.in_play or after.counting_down) and wait(before) == wait(after):
        deadline = min(deadline, before.deadline)
    return replace(after, deadline=deadline)


def restart(table: Table, now: float) -> Table:
    """Fresh clocks, so that nobody pays for the time that the bot was away."""
    players = tuple(replace(player, unready_since=now) for player in table.players)
    return replace(table, players=players, deadline=now + allowance(table))


def wait(table: Table) -> tuple[object, ...]:
    """Names what the table is waiting for."""
    phase = table.in_play.round.phase if table.in_play else table.counting_down
    return (table.round_id, phase, table.decision)
