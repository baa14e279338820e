"""Pays a member's finished challenges: each once, and only on its own day."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from bot.core.refusals import Refusal, Why
from bot.features.economy.store import Granted, grant
from bot.features.rewards.challenges import Challenge
from bot.features.rewards.counting import Counts
from bot.features.rewards.store import progress
from bot.store.chips import allowances, ledger, limits, wallets
from bot.store.chips.wallets import Member
from bot.store.db import rows, shard_requests
from bot.store.db.schema.rewards import challenge_claims
from bot.store.guilds.settings import Guild


@dataclass(frozen=True, slots=True)
class Day:
    """How a member stands with the day's challenges."""

    challenges: Sequence[Challenge]
    counts: Counts
    collected: int  # a bit for each challenge

    def is_collected(self, place: int) -> bool:
        return bool(self.collected >> place & 1)

    @property
    def to_collect(self) -> list[int]:
        """The places of those that are finished and unpaid."""
        done = (n for n, each in enumerate(self.challenges) if each.is_done(self.counts))
        return [place for place in done if not self.is_collected(place)]


def today(
    connection: Connection, guild: Guild, user_id: int, challenges: Sequence[Challenge]
) -> Day:
    counts = progress.find(connection, guild.id, user_id).on(guild.day)
    return Day(challenges, counts, _claimed(connection, guild, user_id)[1])


def collect(
    connection: Connection, guild: Guild, member: Member, challenges: Sequence[Challenge]
) -> Granted | None:
    """None if there is nothing to collect."""
    user_id = member.user_id
    limits.check_break(connection, user_id, guild.now)
    limits.check_bar(connection, guild, user_id)
    if shard_requests.being_deleted(connection, guild.id, user_id):
        raise Refusal(Why.BEING_DELETED)
    places = today(connection, guild, user_id, challenges).to_collect
    if not (chips := guild.settings.free(len(places) * guild.settings.challenge_chips)):
        return None
    wallet = wallets.welcome(connection, guild, member)
    cents = grant(connection, guild, wallet, chips, ledger.Reason.CHALLENGE)
    day, collected = _claimed(connection, guild, user_id)
    claimed = {"day": day, "collected": collected | sum(1 << place for place in places)}
    rows.put(connection, challenge_claims, {"guild_id": guild.id, "user_id": user_id}, claimed)
    return Granted(cents, wallet.balance + cents, guild.tomorrow)


def _claimed(connection: Connection, guild: Guild, user_id: int) -> tuple[int, int]:
    row = rows.get(connection, challenge_claims, {"guild_id": guild.id, "user_id": user_id})
    if row and allowances.is_still_current(row["day"], guild.day):
        return row["day"], row["collected"]
    return guild.day, 0
