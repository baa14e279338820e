"""Checks a stored round against its proof, and sets a member's phrase."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from blackjack.proof import Finding, break_in_shoe, findings, link, recomputed_cards
from blackjack.record import replay
from blackjack.round import Round
from blackjack.shoe import phrase_hash
from bot.features.fairness.store import phrases
from bot.features.fairness.store.evidence import Evidence
from bot.store.chips.wallets import Member, Phrase
from bot.store.db.database import Database
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from bot.tables.registry import TableRegistry


class StoredFault(Enum):
    """What can be wrong with a round, beyond what its own proof shows."""

    UNREADABLE = auto()
    OTHER_COMMITMENT = auto()
    OTHER_ROUND = auto()
    PREVIOUS_DAMAGED = auto()
    LEDGER = auto()


@dataclass(frozen=True, slots=True)
class Sound:
    """A round that has passed every check."""

    record: dict[str, Any]
    round: Round  # played again, on cards drawn again from the secret


class Standing(Enum):
    """What the bot knows of a member's phrase in one round."""

    NONE = auto()
    OLD = auto()  # it was set, here or anywhere, before the commitment was shown
    UNTRACKED = auto()  # it was set after, but there is no telling whether for the first time
    NEW = auto()  # it was set after, and no earlier use is on record


@dataclass(frozen=True, slots=True)
class OwnSeed:
    """The viewer's phrase in a round that they played."""

    standing: Standing
    current: bool  # it is still their phrase


def examine(evidence: Evidence) -> Sound | list[Finding]:
    """Check a stored round: gives it, or what is wrong with it."""
    try:
        record = json.loads(evidence.record)
        if found := findings(record) or [*_at_odds(evidence, record)]:
            return found
        return Sound(record, replay(record | {"cards": recomputed_cards(record)}))
    except (ValueError, LookupError, TypeError, RecursionError):
        return [Finding(StoredFault.UNREADABLE)]


def _at_odds(evidence: Evidence, record: dict[str, Any]) -> Iterator[Finding]:
    if not record["proof"]["commitment"].startswith(evidence.round_id):
        yield Finding(StoredFault.OTHER_COMMITMENT)
    if record["round"] != evidence.round_id:
        yield Finding(StoredFault.OTHER_ROUND)
    if record["number"] > 1 and not evidence.previous_pruned:
        previous = _read(evidence.previous)
        if findings(previous):
            yield Finding(StoredFault.PREVIOUS_DAMAGED)
        elif broken := break_in_shoe(link(previous), link(record)):
            yield broken
    state, due = replay(record), dict[int, tuple[int, int]]()
    for seat, player in zip(range(len(state.seats)), map(int, record["players"]), strict=True):
        if (net := state.net_cents(seat)) is not None:
            staked, won = due.get(player, (0, 0))  # deleted players share one id
            due[player] = (staked + state.seats[seat].staked_cents, won + net)
    if due != evidence.settled:
        yield Finding(StoredFault.LEDGER)


def _read(stored: str | None) -> Any:
    try:
        return json.loads(stored or "")
    except ValueError:
        return None


async def own_seed(
    database: Database, guild_id: int, user_id: int, evidence: Evidence, sound: Sound
) -> OwnSeed | None:
    """None for someone who did not play the round, and for a voided one."""
    if str(user_id) not in sound.record["players"] or not sound.round.over:
        return None
    seat = sound.record["players"].index(str(user_id))
    hashed = sound.record["proof"]["seeds"][seat].partition(":")[2]
    held = await database.read(phrases.find, guild_id, user_id)
    after = evidence.round_id if seat in evidence.notes.fresh else None
    known = await _standing(database, user_id, hashed, after)
    return OwnSeed(known, phrase_hash(held.words) == hashed)


async def is_new_in(database: Database, user_id: int, phrase: Phrase, round_id: str) -> bool:
    after = round_id if phrase.after_round == round_id else None
    return await _standing(database, user_id, phrase_hash(phrase.words), after) is Standing.NEW


async def _standing(database: Database, user_id: int, hashed: str, after: str | None) -> Standing:
    if not hashed:
        return Standing.NONE
    if after is None:
        return Standing.OLD
    # A round or a wallet from before used phrases were stored can have the mark without the proof.
    new = after in await database.read(phrases.uses, user_id, hashed)
    return Standing.NEW if new else Standing.UNTRACKED


def as_stored(typed: str) -> str:
    """A phrase as it will be shown, stored and hashed."""
    return " ".join(typed.replace("\0", "").encode(errors="replace").decode().split())


async def set_phrase(
    registry: TableRegistry, guild_id: int, member: Member, words: str, shown: str | None
) -> bool:
    """Set a member's phrase. True if they had used it before.

    ``shown`` is the round whose commitment was on show when they sent it.
    """
    uses = await registry.context.database.read(phrases.uses, member.user_id, phrase_hash(words))
    # The host already knew a repeated phrase, unless it was first set under this same commitment.
    reused = bool(uses) and (shown is None or shown not in uses)
    await _keep(registry, guild_id, member, Phrase(words, None if reused else shown))
    return reused


async def remove_phrase(registry: TableRegistry, guild_id: int, member: Member) -> None:
    if (await registry.context.database.read(phrases.find, guild_id, member.user_id)).words:
        await _keep(registry, guild_id, member, Phrase())


async def _keep(registry: TableRegistry, guild_id: int, member: Member, phrase: Phrase) -> None:
    """Store a member's phrase, and reseed with it each of their bets that is not dealt yet."""
    guild = registry.context.guild_settings.today(guild_id)
    await change_in_bulk(
        registry.context,
        partial(registry.tables_of, member.user_id, guild_id),
        partial(betting.reseed, user_id=member.user_id, phrase=phrase),
        partial(phrases.keep, guild=guild, member=member, phrase=phrase),
    )
