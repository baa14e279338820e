"""Which table is which. The ids and the names are stored, and buttons carry the names."""

from hashlib import blake2b
from typing import NamedTuple


class Key(NamedTuple):
    """One of a channel's tables, or one of a member's.

    The name tells it from their others. It is lower-case letters and digits, and empty for the
    ordinary one.
    """

    id: int  # what it is stored under
    name: str = ""


def of_channel(channel_id: int, name: str = "") -> Key:
    return Key(_hashed(f"#{channel_id}:{name}") if name else channel_id, name)


def of_member(guild_id: int, user_id: int, name: str = "") -> Key:
    member = f"{guild_id}:{user_id}"
    return Key(_hashed(f"{member}:{name}" if name else member), name)


def _hashed(words: str) -> int:
    """Negative, so that it cannot be a channel's id."""
    return -1 - (int.from_bytes(blake2b(words.encode(), digest_size=8).digest()) >> 1)
