"""The roles that a guild's shop sells."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.store import champions, holdings
from bot.store.db import rows
from bot.store.db.schema.roles import champion_roles, member_roles, shop_roles
from bot.store.guilds import admin_log, stored
from bot.store.guilds.settings import Guild

MOST_LISTED = 25
MOST_DAYS = 3_650


class Offer(NamedTuple):
    """A role, its price in cents, and the days that it is sold for. None is for good."""

    role_id: int
    price: int
    days: int | None


def offers(connection: Connection, guild_id: int) -> dict[int, Offer]:
    """Each offer under its role, cheapest first."""
    query = select(*shop_roles.c["role_id", "price", "days"]).filter_by(guild_id=guild_id)
    ordered = query.order_by(shop_roles.c.price, shop_roles.c.role_id)
    return {row.role_id: Offer(*row) for row in connection.execute(ordered)}


def named(connection: Connection, guild_id: int) -> dict[int, int | None]:
    """Each role that is sold or awarded, with the highest role of the admin who named it."""
    return {
        row.role_id: row.below
        for table in (shop_roles, champion_roles)
        for row in connection.execute(select(table).filter_by(guild_id=guild_id))
    }


def check_listable(connection: Connection, guild_id: int, role_id: int) -> None:
    if any(role.role_id == role_id for role in champions.roles(connection, guild_id).values()):
        raise RoleRefusal(Reason.IS_CHAMPIONS, role_id)
    if len(offers(connection, guild_id).keys() - {role_id}) >= MOST_LISTED:
        raise RoleRefusal(Reason.SHOP_FULL, role_id)


def add(
    connection: Connection, guild: Guild, admin_id: int, offer: Offer, below: int | None
) -> None:
    """List a role, or change its terms. What has been bought stays as it is."""
    check_listable(connection, guild.id, offer.role_id)
    stored.register(connection, guild.id)
    terms = {"price": offer.price, "days": offer.days, "below": below}
    rows.put(connection, shop_roles, {"guild_id": guild.id, "role_id": offer.role_id}, terms)
    details = {"role": offer.role_id, "cents": offer.price, "days": offer.days}
    admin_log.note(connection, guild, admin_id, "role_listed", None, **details)


def remove(connection: Connection, guild: Guild, admin_id: int, role_id: int) -> None:
    """Stop selling a role. Its holders keep it for the time that they have bought."""
    this = delete(shop_roles).filter_by(guild_id=guild.id, role_id=role_id)
    if not connection.execute(this).rowcount:
        raise RoleRefusal(Reason.NOT_LISTED, role_id)
    admin_log.note(connection, guild, admin_id, "role_delisted", role=role_id)


def forget_deleted(connection: Connection, guild: Guild, role_ids: Collection[int]) -> None:
    """Drop roles that Discord no longer has. A row with a charge stays, for its refund."""
    for table in (shop_roles, champion_roles, member_roles):
        gone = delete(table).where(table.c.guild_id == guild.id, table.c.role_id.in_(role_ids))
        connection.execute(gone.where(table.c.charge.is_(None)) if "charge" in table.c else gone)
    holdings.make_due(connection, guild, member_roles.c.role_id.in_(role_ids))
