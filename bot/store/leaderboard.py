"""A server's members, ranked. Ties share a rank."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from bot.store.schema import wallets

PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    name: str
    score: int


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    last: int
    members: int
    standings: tuple[Standing, ...]
    own: Standing | None


def page(connection: Connection, guild_id: int, number: int, viewer_id: int) -> Page:
    here = wallets.c.guild_id == guild_id
    count = select(func.count()).where(here)
    entrants = select(wallets.c.user_id, wallets.c.name, wallets.c.balance).where(here)

    def rank(score: int) -> int:
        return 1 + connection.execute(count.where(wallets.c.balance > score)).scalar_one()

    members = connection.execute(count).scalar_one()
    last = max(1, -(-members // PAGE_SIZE))
    number = min(max(number, 1), last)
    skipped = (number - 1) * PAGE_SIZE
    ordered = entrants.order_by(wallets.c.balance.desc(), wallets.c.user_id)
    standings: list[Standing] = []
    for place, row in enumerate(connection.execute(ordered.offset(skipped).limit(PAGE_SIZE))):
        if not standings:
            shared = rank(row.balance)
        elif row.balance != standings[-1].score:
            shared = skipped + place + 1
        standings.append(Standing(shared, *row))
    own = connection.execute(entrants.where(wallets.c.user_id == viewer_id)).first()
    mine = Standing(rank(own.balance), *own) if own else None
    return Page(number, last, members, tuple(standings), mine)
