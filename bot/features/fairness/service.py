"""Checks a stored round against its proof, and sets a member's phrase."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from blackjack.proof import break_in_shoe, differences, link, recomputed_cards
from blackjack.record import replay
from blackjack.round import Round
from bot.features.fairness.store import phrases
from bot.features.fairness.store.evidence import Evidence
from bot.store.chips.wallets import Member, Phrase
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from bot.tables.registry import TableRegistry


@dataclass(frozen=True, slots=True)
class Sound:
    """A round that has passed every check."""

    record: dict[str, Any]
    round: Round  # played again, on cards drawn again from the secret


def examine(evidence: Evidence, shown: str) -> Sound | list[str]:
    """Check a stored round: gives it, or what is wrong with it.

    ``shown`` is as much of its commitment as the player gave.
    """
    try:
        record = json.loads(evidence.record)
        if found := differences(record) or list(_at_odds(evidence, record, shown)):
            return found
        return Sound(record, replay(record | {"cards": recomputed_cards(record)}))
    except (ValueError, LookupError, TypeError, RecursionError):
        return ["the stored record cannot be read"]


def _at_odds(evidence: Evidence, record: dict[str, Any], shown: str) -> Iterator[str]:
    if not all(map(record["proof"]["commitment"].startswith, (evidence.round_id, shown))):
        yield "its commitment is not the one that you asked about"
    if record["round"] != evidence.round_id:
        yield "it names another round"
    if record["number"] > 1 and not evidence.previous_pruned:
        previous = _read(evidence.previous)
        if differences(previous):
            yield "the round before it in its shoe is missing or damaged"
        elif broken := break_in_shoe(link(previous), link(record)):
            yield broken
    state, due = replay(record), dict[int, tuple[int, int]]()
    for seat, player in zip(range(len(state.seats)), map(int, record["players"]), strict=True):
        if (net := state.net_cents(seat)) is not None:
            staked, won = due.get(player, (0, 0))  # deleted players share one id
            due[player] = (staked + state.seats[seat].staked_cents, won + net)
    if due != evidence.settled:
        yield "its players, stakes or nets are not those that the ledger settled"


def _read(stored: str | None) -> Any:
    try:
        return json.loads(stored or "")
    except ValueError:
        return None


async def set_phrase(
    registry: TableRegistry, guild_id: int, member: Member, phrase: Phrase
) -> None:
    """Store a member's phrase, and reseed with it each of their bets that is not dealt yet."""
    guild = registry.context.guild_settings.today(guild_id)
    await change_in_bulk(
        registry.context,
        partial(registry.tables_of, member.user_id, guild_id),
        partial(betting.reseed, user_id=member.user_id, phrase=phrase),
        partial(phrases.keep, guild=guild, member=member, phrase=phrase),
    )
