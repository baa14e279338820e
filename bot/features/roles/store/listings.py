"""The roles that a guild's shop sells, and where each role came from."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, union

from bot.core.roles import Origin
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.store import champions, holdings
from bot.store.db import rows
from bot.store.db.schema.roles import champion_roles, made_roles, member_roles, shop_roles
from bot.store.guilds import admin_log, stored
from bot.store.guilds.settings import Guild

MOST_LISTED = 25
MOST_DAYS = 3_650
_NAMING = (shop_roles, champion_roles, made_roles)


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


def named(connection: Connection, guild_id: int) -> dict[int, Origin]:
    """Each role that is sold or awarded."""
    ours = made(connection, guild_id)
    return {
        row.role_id: Origin(row.below, row.role_id in ours)
        for table in (shop_roles, champion_roles)
        for row in connection.execute(select(table).filter_by(guild_id=guild_id))
    }


def origin(connection: Connection, guild_id: int, role_id: int) -> Origin:
    found = named(connection, guild_id).get(role_id)
    return found or Origin(made=role_id in made(connection, guild_id))


def made(connection: Connection, guild_id: int) -> set[int]:
    return set(connection.scalars(select(made_roles.c.role_id).filter_by(guild_id=guild_id)))


def note_made(connection: Connection, guild_id: int, role_id: int) -> None:
    stored.register(connection, guild_id)
    connection.execute(insert(made_roles).values(guild_id=guild_id, role_id=role_id))


def known(connection: Connection, guild_id: int) -> set[int]:
    """Each role that is sold, awarded, made or held."""
    tables = (*_NAMING, member_roles)
    each = (select(table.c.role_id).filter_by(guild_id=guild_id) for table in tables)
    return set(connection.scalars(union(*each)))


def check_listable(connection: Connection, guild_id: int, role_id: int) -> None:
    if role_id in champions.roles(connection, guild_id).values():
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


def withdraw(
    connection: Connection, guild: Guild, deleted: Collection[int], powerful: Collection[int]
) -> None:
    """Forget deleted roles, and make due their holders and those who were given a powerful one."""
    for table in _NAMING:
        connection.execute(
            delete(table).where(table.c.guild_id == guild.id, table.c.role_id.in_(deleted))
        )
    role, given = member_roles.c.role_id, member_roles.c.joined_ms.is_not(None)
    holdings.make_due(connection, guild, role.in_(deleted) | (role.in_(powerful) & given))
