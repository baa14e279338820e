"""Ending a season, and the hall of fame that keeps its winners."""

from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import Connection, insert, select

from blackjack.money import CHIP
from bot.core.refusals import Refusal, Why
from bot.features.leaderboard.store import boards
from bot.features.leaderboard.store.boards import Board, Standing
from bot.features.tournaments.store import results
from bot.store.chips import ledger
from bot.store.db.schema import fame, seasons
from bot.store.guilds.settings import Guild, instant
from bot.store.play import tallies
from bot.store.play.tallies import Period

HONOURED = (Board.CHIPS, Board.PROFIT, Board.BETS)
_CHAMPIONS_BOARDS = (Board.BETS, Board.PROFIT)  # the first that has a winner decides
_PAGE_SIZE = 2  # seasons
_TOURNAMENTS_A_PAGE = 3


@dataclass(frozen=True, slots=True)
class Season:
    """A season that has ended, and its winners."""

    number: int
    ended: datetime
    winners: dict[Board, list[Standing]]

    @property
    def standings(self) -> list[Standing]:
        return [standing for podium in self.winners.values() for standing in podium]

    @property
    def champions_board(self) -> Board | None:
        return next((board for board in _CHAMPIONS_BOARDS if self.winners[board]), None)

    @property
    def champions(self) -> list[Standing]:
        board = self.champions_board
        return [standing for standing in self.winners[board] if standing.rank == 1] if board else []


@dataclass(frozen=True, slots=True)
class Hall:
    """One page of the hall of fame, newest first."""

    number: int
    last: int
    seasons: tuple[Season, ...]
    tournaments: tuple[results.Past, ...]


def as_it_stands(connection: Connection, guild: Guild) -> Season:
    """The season in play, as it would be if it ended now."""
    winners = {board: boards.podium(connection, guild, board, Period.SEASON) for board in HONOURED}
    return Season(tallies.season(connection, guild.id), instant(int(guild.now)), winners)


def end(connection: Connection, guild: Guild, number: int, *, reset: bool) -> Season:
    """End a season, and store its winners, passing over anyone who is barred.

    Naming the season makes a second click harmless. A reset needs empty tables.
    """
    season = as_it_stands(connection, guild)
    if number != season.number:
        raise Refusal(Why.SEASON_OVER)
    key = {"guild_id": guild.id, "season": number}
    for board, podium in season.winners.items():
        for standing in podium:
            connection.execute(insert(fame).values(**key, board=board, **asdict(standing)))
    connection.execute(insert(seasons).values(**key, ended=int(guild.now), reset=reset))
    if reset:
        ledger.reset_all(connection, guild, guild.settings.opening_chips * CHIP)
    return season


def find(connection: Connection, guild_id: int, number: int) -> Season:
    """A season that has ended."""
    key = {"guild_id": guild_id, "season": number}
    ended = connection.execute(select(seasons.c.ended).filter_by(**key)).scalar_one()
    honours = select(fame).filter_by(**key).order_by(fame.c.rank, fame.c.user_id)
    winners: dict[Board, list[Standing]] = {board: [] for board in HONOURED}
    for row in connection.execute(honours):
        winners[Board(row.board)].append(Standing(row.rank, row.user_id, row.name, row.score))
    return Season(number, instant(ended), winners)


def hall(connection: Connection, guild_id: int, number: int) -> Hall:
    ended, held = tallies.season(connection, guild_id) - 1, results.count_past(connection, guild_id)
    last = max(1, -(-ended // _PAGE_SIZE), -(-held // _TOURNAMENTS_A_PAGE))
    number = min(max(number, 1), last)
    older = range(ended - (number - 1) * _PAGE_SIZE, 0, -1)
    listed = (find(connection, guild_id, season) for season in older[:_PAGE_SIZE])
    skipped = (number - 1) * _TOURNAMENTS_A_PAGE
    past = results.past(connection, guild_id, skipped, _TOURNAMENTS_A_PAGE)
    return Hall(number, last, tuple(listed), tuple(past))
