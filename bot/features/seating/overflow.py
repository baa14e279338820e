"""Finds a seat beside a full table: at an overflow table that has one, or else in a new thread."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from weakref import WeakValueDictionary

from bot.core.refusals import Refusal, Why
from bot.store.chips.wallets import Member
from bot.tables.live import LiveTable
from bot.tables.registry import TableRegistry
from bot.tables.state import Place

_OTHER_LIMITS = (Why.OUTSIDE_LIMITS, Why.BROKE)
# One member at a time is seated in a channel, so a rush opens no more threads than it fills.
_seating: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def seat(
    registry: TableRegistry,
    guild_id: int,
    full: Place,
    member: Member,
    bet: int,
    *,
    old_threads: Collection[int],
    locked_threads: Collection[int],
    new_thread: Callable[[int], Awaitable[int | None]],
    language: str = "",
) -> LiveTable | None:
    """Seat a member with their bet, if any. None if that needed a thread, and none would serve.

    ``old_threads`` are those opened before. ``new_thread`` is given the new table's number.
    """
    parent_id = full.parent_id or full.channel_id
    first = registry.at(full.channel_id)

    async def join(place: Place) -> LiveTable:
        return await registry.join(
            guild_id,
            place.channel_id,
            member,
            str(bet) if bet else None,
            parent_id=place.parent_id,
            together=first.view().together if first else None,
            overflow=place != full,
            language=language,
        )

    async with _seating.setdefault(parent_id, asyncio.Lock()):
        beside = [
            table
            for table in registry.tables(guild_id)
            if table.place.parent_id == parent_id
            and (table.overflow or table.id in old_threads)
            and not (table.private_to or table.id in locked_threads)
        ]
        # A second press finds the seat that the first one took. One may be free here by now.
        theirs = [table.place for table in beside if table.seats(member.user_id)]
        others = [table.place for table in beside] + [
            Place(each, parent_id) for each in old_threads
        ]
        for place in dict.fromkeys([*theirs, full, *others]):
            try:
                return await join(place)
            except Refusal as refusal:
                # A thread can have limits of its own, which are no reason to stop looking.
                unfit = refusal.why in _OTHER_LIMITS and place not in (*theirs, full)
                if refusal.why is not Why.TABLE_FULL and not unfit:
                    raise
        inherited = registry.context.settings_for(guild_id, Place(parent_id, None))
        if bet and not inherited.min_bet <= bet <= inherited.max_bet:
            return None
        thread_id = await new_thread(len(set(others)) + 2)
        return await join(Place(thread_id, parent_id)) if thread_id else None
