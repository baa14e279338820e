"""Ending a season, and the hall of fame that keeps its winners."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import Connection, insert, select

from blackjack.money import CHIP
from bot.core.refusals import Refusal, Why
from bot.features.leaderboard.store import boards
from bot.features.leaderboard.store.boards import Board, Standing
from bot.store.chips import ledger
from bot.store.db.schema import fame, seasons
from bot.store.guilds.settings import Guild, instant
from bot.store.play import tallies
from bot.store.play.tallies import Period

HONOURED = (Board.CHIPS, Board.PROFIT)
_PODIUM = 3
_PAGE_SIZE = 3


@dataclass(frozen=True, slots=True)
class Season:
    """A season that has ended, and its winners."""

    number: int
    ended: datetime
    winners: dict[Board, list[Standing]]


@dataclass(frozen=True, slots=True)
class Hall:
    """One page of the hall of fame, newest first."""

    number: int
    last: int
    seasons: tuple[Season, ...]


def end(connection: Connection, guild: Guild, number: int, *, reset: bool) -> Season:
    """End a season, and store its winners, passing over anyone who is barred.

    Naming the season makes a second click harmless. A reset needs empty tables.
    """
    if number != tallies.season(connection, guild.id):
        raise Refusal(Why.SEASON_OVER)
    key = {"guild_id": guild.id, "season": number}
    for board in HONOURED:
        top = boards.page(connection, guild, board, Period.SEASON, 1, without_barred=True).standings
        for standing in top:
            if standing.rank <= _PODIUM and standing.score > 0:
                connection.execute(insert(fame).values(**key, board=board, **asdict(standing)))
    connection.execute(insert(seasons).values(**key, ended=int(guild.now), reset=reset))
    if reset:
        ledger.reset_all(connection, guild, guild.settings.opening_chips * CHIP)
    return next(_newest_first(connection, guild.id, 0))


def hall(connection: Connection, guild_id: int, number: int) -> Hall:
    last = max(1, -(-(tallies.season(connection, guild_id) - 1) // _PAGE_SIZE))
    number = min(max(number, 1), last)
    return Hall(number, last, tuple(_newest_first(connection, guild_id, (number - 1) * _PAGE_SIZE)))


def _newest_first(connection: Connection, guild_id: int, skipped: int) -> Iterator[Season]:
    ended = select(seasons).where(seasons.c.guild_id == guild_id).order_by(seasons.c.season.desc())
    for season in connection.execute(ended.offset(skipped).limit(_PAGE_SIZE)).all():
        honours = select(fame).where(fame.c.guild_id == guild_id, fame.c.season == season.season)
        winners: dict[Board, list[Standing]] = {board: [] for board in HONOURED}
        for row in connection.execute(honours.order_by(fame.c.rank, fame.c.user_id)):
            winners[Board(row.board)].append(Standing(row.rank, row.user_id, row.name, row.score))
        yield Season(season.season, instant(season.ended), winners)
