"""The shop's sales."""

from typing import NamedTuple

from sqlalchemy import Connection, update

from bot.core.refusals import Refusal, Why
from bot.core.roles import Origin
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.store import champions, holdings, listings
from bot.features.roles.store.holdings import Holding, Key
from bot.features.roles.store.listings import Offer
from bot.store.chips import ledger, limits, wallets
from bot.store.chips.wallets import Member
from bot.store.db import shard_requests
from bot.store.db.schema.roles import member_roles
from bot.store.guilds.settings import Guild


class Stock(NamedTuple):
    """What a guild sells and awards, and what one member has."""

    offers: dict[int, Offer]
    titles: dict[str, int]
    named: dict[int, Origin]
    held: dict[int, Holding]
    free: int
    now: float


class Quote(NamedTuple):
    """What a member is asked to confirm. ``until`` ends the time that they have bought, or is 0."""

    offer: Offer
    until: int


def stock(connection: Connection, guild: Guild, member: Member) -> Stock:
    return Stock(
        listings.offers(connection, guild.id),
        champions.roles(connection, guild.id),
        listings.named(connection, guild.id),
        holdings.of_member(connection, guild.id, member.user_id),
        wallets.peek(connection, guild, member).free,
        guild.now,
    )


def quote(connection: Connection, guild: Guild, member: Member, role_id: int) -> Quote:
    """The terms on which a member can buy a role now. Raises the reason if they cannot."""
    _check_member(connection, guild, member.user_id)
    held = holdings.find(connection, Key(guild.id, member.user_id, role_id))
    if held and held.charge is not None:
        raise RoleRefusal(Reason.PENDING, role_id)
    if (offer := listings.offers(connection, guild.id).get(role_id)) is None:
        raise RoleRefusal(Reason.NOT_LISTED, role_id)
    if held and held.for_good:
        raise RoleRefusal(Reason.OWNED, role_id)
    until = (held and held.until) or 0
    if offer.days and until > guild.now + listings.MOST_DAYS * holdings.DAY:
        raise RoleRefusal(Reason.LONGEST_HELD, role_id)
    if (free := wallets.peek(connection, guild, member).free) < offer.price:
        raise RoleRefusal(Reason.TOO_FEW_CHIPS, role_id, price=offer.price, free=free)
    return Quote(offer, until)


def charge(connection: Connection, guild: Guild, member: Member, agreed: Quote) -> None:
    """Take the agreed price, and leave the role due, so that the purchase ends whatever happens."""
    role_id, price, days = agreed.offer
    current = quote(connection, guild, member, role_id)
    if current.until > agreed.until:  # two questions were agreed to at once
        raise RoleRefusal(Reason.BOUGHT_SINCE, role_id)
    if current.offer != agreed.offer:
        raise RoleRefusal(Reason.OFFER_CHANGED, role_id)
    wallets.welcome(connection, guild, member)
    ledger.post(connection, guild, [ledger.grant(member.user_id, -price, ledger.Reason.PURCHASE)])
    key, due = Key(guild.id, member.user_id, role_id), int(guild.now) + holdings.FIRST_RETRY_SECONDS
    holdings.save(connection, key, charge=price, charge_days=days, due=due, tries=0)


def ask_back(connection: Connection, guild: Guild, key: Key) -> None:
    """Make due a role that is still a member's, but that they lost, as leaving the guild does."""
    _check_member(connection, guild, key.user_id)
    held = holdings.find(connection, key)
    if held is None or not held.wanted(guild.now):
        raise RoleRefusal(Reason.NOT_THEIRS, key.role_id)
    if held.charge is not None:
        raise RoleRefusal(Reason.PENDING, key.role_id)
    if key.role_id not in listings.named(connection, guild.id):  # it may have another use by now
        raise RoleRefusal(Reason.NOT_LISTED, key.role_id)
    holdings.save(connection, key, due=int(guild.now) + holdings.FIRST_RETRY_SECONDS, tries=0)


def note_reset(connection: Connection, guild: Guild) -> None:
    """In a season's reset: no charge made before it may be refunded after it.

    The role is still given if it can be. If not, the reset would have taken those chips anyway.
    """
    pending = (member_roles.c.guild_id == guild.id, member_roles.c.charge.is_not(None))
    connection.execute(update(member_roles).where(*pending).values(charge=0))
    connection.execute(update(member_roles).filter_by(guild_id=guild.id).values(paid=0))


def _check_member(connection: Connection, guild: Guild, user_id: int) -> None:
    limits.check_bar(connection, guild, user_id)
    if shard_requests.being_deleted(connection, guild.id, user_id):
        raise Refusal(Why.BEING_DELETED)
