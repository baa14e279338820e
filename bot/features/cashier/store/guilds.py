"""What a guild's cashier is worth, what may not go with it, and what a restore does to it."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, func, select

from blackjack.coach.strategy import strategy
from blackjack.rules import Rules
from bot.core.refusals import Refusal, Why
from bot.features.cashier.refusals import Reason
from bot.features.cashier.store import transfers
from bot.features.import_export.store import imports
from bot.features.plugins import RestoreStep
from bot.store.chips.audit import POOLS
from bot.store.db.schema import ledger, servers, wallets
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild, GuildSettings

_WITH_ONE = select(servers.c.guild_id).where(servers.c.settings.contains('"cashier_rate": "'))


def with_one(connection: Connection, user_id: int) -> list[int]:
    theirs = servers.c.guild_id.in_(stored.of_member(connection, user_id))
    return list(connection.scalars(_WITH_ONE.where(theirs)))


def cents_in_existence(connection: Connection, guild_id: int) -> int:
    columns = (wallets.c.balance, *(table.c.pool for table in POOLS))
    sums = (select(func.sum(each)).where(each.table.c.guild_id == guild_id) for each in columns)
    return sum(int(connection.scalar(each) or 0) for each in sums)


def rules_to_check(before: GuildSettings, after: GuildSettings) -> Sequence[Rules]:
    """Those that are new to the cashier. A host's own rules are a preset, which has its edge."""

    def chosen(settings: GuildSettings) -> list[dict[str, Any]]:
        every = (settings.rules, *settings.channel_rules.values())
        return list(filter(None, every)) if settings.cashier_rate else []

    return [Rules.parse(each) for each in chosen(after) if each not in chosen(before)]


def check_settings(connection: Connection, guild: Guild, before: GuildSettings) -> None:
    """Refuse settings under which chips would be made or destroyed wholesale."""
    if before.cashier_rate and guild.settings.cashier_rate != before.cashier_rate:
        if guild.settings.cashier_rate:
            raise Refusal(Why.CASHIER_IS_ON)
        if before.cashier_suspended is not None or transfers.find(connection, guild.id):
            raise Refusal(Reason.UNSETTLED)
    if guild.settings.cashier_rate is None:
        return
    if guild.settings.season_reset:
        raise Refusal(Why.CASHIER_IS_ON if before.cashier_rate else Reason.RESETS_BY_ITSELF)
    if any(strategy(each).house_edge <= 0 for each in rules_to_check(before, guild.settings)):
        raise Refusal(Reason.PLAYERS_HAVE_THE_EDGE)
    if not before.cashier_rate and imports.find(
        connection, guild.id, imports.Status.APPLYING, imports.Status.UNDOING
    ):
        raise Refusal(Why.IMPORT_RUNNING)


def suspend_selling(connection: Connection) -> None:
    """In a restored backup, which has the chips again of whoever has sold them since."""
    for guild_id in connection.scalars(_WITH_ONE).all():
        _suspend(connection, guild_id)


def opened_in(replaced: Connection) -> list[RestoreStep]:
    """For a restore, whose backup may be from before a guild's cashier opened."""
    return [(each, lambda c, guild: _suspend(c, guild.id)) for each in replaced.scalars(_WITH_ONE)]


def _suspend(connection: Connection, guild_id: int) -> None:
    if stored.chosen(connection, guild_id).get("cashier_suspended") is None:
        latest = select(func.max(ledger.c.at)).where(ledger.c.guild_id == guild_id)
        stored.change(connection, guild_id, {"cashier_suspended": connection.scalar(latest) or 0})
