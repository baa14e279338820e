"""``--shards`` and ``--shard-count``."""

import re

import click

from bot.store.db.shards import Shards

_RANGE = re.compile(r"\s*([0-9]{1,6})\s*(?:-\s*([0-9]{1,6})\s*)?")


def shards_from(listed: str | None, count: int | None) -> Shards | None:
    """The shards that the options name. None leaves their number to Discord."""
    if count is None:
        if listed is not None:
            raise click.UsageError("--shards needs --shard-count, the total across all processes.")
        return None
    if listed is None:
        return Shards(frozenset(range(count)), count)
    ids: set[int] = set()
    for part in listed.split(","):
        match = _RANGE.fullmatch(part)
        if not match or (first := int(match[1])) > (last := int(match[2] or first)):
            raise click.UsageError("--shards takes numbers and ranges, such as 0-3 or 0,2,4.")
        if last >= count:
            raise click.UsageError(f"With --shard-count {count}, shards run from 0 to {count - 1}.")
        ids.update(range(first, last + 1))
    return Shards(frozenset(ids), count)
