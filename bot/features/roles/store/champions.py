"""Who should hold a guild's champion roles. A title is "tournament" or "season"."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, literal, select

from bot.features.roles.refusals import Reason, RoleRefusal
from bot.features.roles.store import holdings
from bot.store.chips.ledger import NOBODY
from bot.store.db import rows
from bot.store.db.schema import allowances
from bot.store.db.schema.roles import champion_roles, champions, member_roles, shop_roles
from bot.store.guilds import admin_log, stored
from bot.store.guilds.settings import Guild


def roles(connection: Connection, guild_id: int) -> dict[str, int]:
    """The role of each title that has one."""
    named = select(champion_roles).filter_by(guild_id=guild_id).order_by(champion_roles.c.title)
    return {row.title: row.role_id for row in connection.execute(named)}


def award(connection: Connection, guild: Guild, title: str, user_ids: Collection[int]) -> None:
    """Have a title's role move to these winners.

    Those who tie share it. With no winner, the last champions keep it.
    """
    if winners := set(user_ids) - {NOBODY}:
        key = {"guild_id": guild.id, "title": title}
        _recheck(connection, guild, title)
        connection.execute(delete(champions).where(*rows.matching(champions, key)))
        connection.execute(insert(champions), [key | {"user_id": each} for each in winners])
        _recheck(connection, guild, title)


def check_nameable(connection: Connection, guild_id: int, role_id: int) -> None:
    if rows.get(connection, shop_roles, {"guild_id": guild_id, "role_id": role_id}):
        raise RoleRefusal(Reason.IS_SOLD, role_id)


def name_role(
    connection: Connection, guild: Guild, admin_id: int, title: str, role_id: int, below: int | None
) -> None:
    """Give a title a role, in place of any other. The reigning champions get it."""
    check_nameable(connection, guild.id, role_id)
    stored.register(connection, guild.id)
    _recheck(connection, guild, title)
    role = {"role_id": role_id, "below": below}
    rows.put(connection, champion_roles, {"guild_id": guild.id, "title": title}, role)
    _recheck(connection, guild, title)
    admin_log.note(connection, guild, admin_id, f"{title}_role", role=role_id)


def clear_role(connection: Connection, guild: Guild, admin_id: int, title: str) -> None:
    """Leave a title with no role, and take back the one that it had."""
    _recheck(connection, guild, title)
    this = delete(champion_roles).filter_by(guild_id=guild.id, title=title)
    if connection.execute(this).rowcount:
        admin_log.note(connection, guild, admin_id, f"no_{title}_role")


def _recheck(connection: Connection, guild: Guild, title: str) -> None:
    """Make the title's role due for each of its champions, in two statements however many tie."""
    if (role_id := roles(connection, guild.id).get(title)) is None:
        return
    reigning = select(champions.c.user_id).filter_by(guild_id=guild.id, title=title)
    known = select(member_roles.c.user_id).filter_by(guild_id=guild.id, role_id=role_id)
    barred = select(allowances.c.user_id).filter_by(guild_id=guild.id, barred=True)
    new = reigning.where(champions.c.user_id.not_in(known.union(barred))).add_columns(
        champions.c.guild_id, literal(role_id, member_roles.c.role_id.type)
    )
    connection.execute(insert(member_roles).from_select(["user_id", "guild_id", "role_id"], new))
    theirs = (member_roles.c.role_id == role_id, member_roles.c.user_id.in_(reigning))
    holdings.make_due(connection, guild, *theirs)
