"""A guild's members, ranked. Ties share a rank, and those who have left are not counted."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from sqlalchemy import ColumnElement, Connection, func, select

from bot.store.chips import allowances, wallets
from bot.store.db.schema import allowances as allowance_rows
from bot.store.db.schema import tallies as tally_rows
from bot.store.db.schema import wallets as wallet_rows
from bot.store.db.schema.duels import duel_records
from bot.store.guilds.settings import WEEK, Guild
from bot.store.play import tallies
from bot.store.play.tallies import Period

PAGE_SIZE = 10
ROUNDS_NEEDED = 50  # to be ranked by bets won
_PODIUM = 3


class Board(StrEnum):
    """What members can be ranked by."""

    CHIPS = "chips"
    PROFIT = "profit"
    WIN = "win"
    STREAK = "streak"
    NATURALS = "naturals"
    ACCURACY = "accuracy"
    BETS = "bets"
    DUELS = "duels"


class Past(StrEnum):
    """A period that has ended, and can still be ranked."""

    WEEK = "last_week"


_SCORES = {
    Board.CHIPS: wallet_rows.c.balance,
    Board.PROFIT: tally_rows.c.net,
    Board.WIN: tally_rows.c.biggest_win,
    Board.STREAK: tally_rows.c.best_streak,
    Board.NATURALS: tally_rows.c.naturals,
    Board.ACCURACY: tally_rows.c.accuracy,
    Board.BETS: tally_rows.c.bets_won,
    Board.DUELS: duel_records.c.rating,
}
WITHOUT_PERIODS = (Board.CHIPS, Board.DUELS)
_SHOW_LOSSES = (Board.PROFIT, Board.BETS)


@dataclass(frozen=True, slots=True)
class Standing:
    """One member's place on a board."""

    rank: int
    user_id: int
    name: str
    score: int


class KeptOff(Enum):
    """Why a member who deleted their data is not on a board."""

    UNTIL_IT_ENDS = auto()  # they deleted during this week or season
    FOR_GOOD = auto()  # they deleted with an all-time loss


@dataclass(frozen=True, slots=True)
class Page:
    """One page of a board, with the viewer's own place."""

    board: Board
    period: Period | Past
    number: int
    last: int
    members: int
    standings: tuple[Standing, ...]
    own: Standing | None
    kept_off: KeptOff | None = None  # the viewer is
    rounds_counted: int = 0  # the viewer's, while they are not yet on the board of bets won


def page(
    connection: Connection,
    guild: Guild,
    board: Board,
    period: Period | Past,
    number: int,
    viewer_id: int | None = None,
    *,
    without_barred: bool = False,
) -> Page:
    """Read one page of a board."""
    span = Period.WEEK if isinstance(period, Past) else period
    guild = guild.in_week(guild.week - WEEK) if period is Past.WEEK else guild
    score = _SCORES[board]
    columns = score.table.c
    here = [columns.guild_id == guild.id]
    if board is Board.DUELS:
        left = select(wallet_rows.c.user_id).filter_by(guild_id=guild.id, present=False)
        here.append(columns.user_id.not_in(left))
    else:
        here.append(columns.present == True)  # noqa: E712
    if board not in WITHOUT_PERIODS:
        here += [columns.period == span, columns.epoch == tallies.epoch(connection, guild, span)]
    if board is Board.ACCURACY:
        here.append(columns.decisions >= max(1, guild.settings.accuracy_decisions))
    if board is Board.BETS:
        here.append(columns.bets_counted >= ROUNDS_NEEDED)
    flagged = select(allowance_rows.c.user_id).filter_by(guild_id=guild.id)
    if board in _SHOW_LOSSES and period is Period.ALL:
        here.append(columns.user_id.not_in(flagged.where(allowance_rows.c.deleted_at_loss)))
    if without_barred:
        here.append(columns.user_id.not_in(flagged.where(allowance_rows.c.barred)))
    entrants = select(columns.user_id, score).where(*here)

    def count(*which: ColumnElement[bool]) -> int:
        return connection.execute(select(func.count()).where(*here, *which)).scalar_one()

    own = connection.execute(entrants.where(columns.user_id == (viewer_id or 0))).first()
    members = count()
    last = max(1, -(-members // PAGE_SIZE))
    number = min(max(number, 1), last)
    skipped = (number - 1) * PAGE_SIZE
    best_first = entrants.order_by(score.desc(), columns.user_id)
    found = connection.execute(best_first.offset(skipped).limit(PAGE_SIZE)).all()
    names = wallets.find(connection, guild.id, [row[0] for row in (*found, own) if row])
    standings: list[Standing] = []
    for place, (user_id, points) in enumerate(found, skipped + 1):
        if not standings:
            shared = place - count(score == points, columns.user_id < user_id)
        elif points != standings[-1].score:
            shared = place
        standings.append(Standing(shared, user_id, names[user_id].name, points))
    mine = Standing(count(score > own[1]) + 1, own[0], names[own[0]].name, own[1]) if own else None
    shown = Page(board, period, number, last, members, tuple(standings), mine)
    if mine or not viewer_id or board is Board.DUELS or isinstance(period, Past):
        return shown
    return replace(
        shown,
        kept_off=_kept_off(connection, guild, board, period, viewer_id),
        rounds_counted=tallies.find(connection, guild, viewer_id, period).bets_counted,
    )


def podium(connection: Connection, guild: Guild, board: Board, period: Period) -> list[Standing]:
    """The top three places with a figure above zero, passing over anyone who is barred."""
    top = page(connection, guild, board, period, 1, without_barred=True).standings
    return [standing for standing in top if standing.rank <= _PODIUM and standing.score > 0]


def _kept_off(
    connection: Connection, guild: Guild, board: Board, period: Period, user_id: int
) -> KeptOff | None:
    used = allowances.today(connection, guild, user_id)
    if period is Period.ALL:
        return KeptOff.FOR_GOOD if board in _SHOW_LOSSES and used.deleted_at_loss else None
    deleted = used.deleted_week if period is Period.WEEK else used.deleted_season
    return KeptOff.UNTIL_IT_ENDS if deleted == tallies.epoch(connection, guild, period) else None
