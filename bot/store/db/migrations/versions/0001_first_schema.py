"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "admin_log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("admin_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("deed", sa.Text(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("details", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("admin_log_by_guild", "admin_log", ["guild_id", "id"])
    op.create_table(
        "allowances",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("day", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("given", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("received", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("net", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("daily_day", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("daily_streak", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("loss_limit", sa.BigInteger(), nullable=True),
        sa.Column("next_loss_limit", sa.BigInteger(), nullable=True),
        sa.Column("rescued_at", sa.BigInteger(), nullable=True),
        sa.Column("barred", sa.Boolean(), nullable=False),
        sa.Column("deleted_week", sa.BigInteger(), nullable=True),
        sa.Column("deleted_season", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("guild_id", "user_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("allowances_by_user", "allowances", ["user_id"])
    op.create_table(
        "breaks",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("until", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("user_id"),
    )
    op.create_table(
        "claims",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("shard_count", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("last_write", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("shards", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "drills",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("hand", sa.Text(), nullable=False),
        sa.Column("weight", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "hand"),
    )
    op.create_table(
        "errands",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("deed", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "facts",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "fame",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("rank", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("score", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("fame_by_season", "fame", ["guild_id", "season"])
    op.create_table(
        "import_rows",
        sa.Column("import_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("cents", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("before", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("import_id", "user_id"),
    )
    op.create_index("import_rows_by_member", "import_rows", ["guild_id", "user_id"])
    op.create_table(
        "imports",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("size", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("cursor", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "ledger",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("wallet", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("stake", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("house", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("grants", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("gifts", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("round_id", sa.Text(), nullable=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("wallet + stake + house + grants + gifts = 0", name="movement_balances"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ledger_by_member", "ledger", ["guild_id", "user_id", "id"])
    op.create_index(
        "ledger_by_round",
        "ledger",
        ["round_id"],
        sqlite_where=sa.text("round_id IS NOT NULL"),
        postgresql_where=sa.text("round_id IS NOT NULL"),
    )
    op.create_table(
        "plays",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("round_id", sa.Text(), nullable=False),
        sa.Column("net", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("profit", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "returns",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("rounds", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("voids", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("bet", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("net", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("house", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("mistakes", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("variance", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id"),
    )
    op.create_table(
        "rounds",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("round_id", sa.Text(), nullable=False),
        sa.Column("ended", sa.BigInteger(), nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.Column("notes", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("guild_id", "round_id", name="round_settles_once"),
    )
    op.create_index("rounds_by_guild", "rounds", ["guild_id", "id"])
    op.create_table(
        "seasons",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("ended", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("reset", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "season"),
    )
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("removed_at", sa.BigInteger(), nullable=True),
        sa.Column("pruned_to", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("guild_id"),
    )
    op.create_table(
        "tables",
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.Column("snapshot", sa.Text(), nullable=False),
        sa.Column("void_record", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("channel_id"),
    )
    op.create_table(
        "tallies",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("present", sa.Boolean(), nullable=False),
        sa.Column("epoch", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("rounds", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("wins", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("pushes", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("losses", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("naturals", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("doubles", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("splits", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("wagered", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("net", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("biggest_win", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("streak", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("best_streak", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("worst_streak", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("decisions", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("correct", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("accuracy", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("house", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("mistakes", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "period"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "tallies_by_accuracy",
        "tallies",
        [
            "guild_id",
            "period",
            "epoch",
            "present",
            sa.literal_column("accuracy DESC"),
            "user_id",
            "decisions",
        ],
    )
    op.create_index(
        "tallies_by_best_streak",
        "tallies",
        [
            "guild_id",
            "period",
            "epoch",
            "present",
            sa.literal_column("best_streak DESC"),
            "user_id",
        ],
    )
    op.create_index(
        "tallies_by_biggest_win",
        "tallies",
        [
            "guild_id",
            "period",
            "epoch",
            "present",
            sa.literal_column("biggest_win DESC"),
            "user_id",
        ],
    )
    op.create_index(
        "tallies_by_naturals",
        "tallies",
        ["guild_id", "period", "epoch", "present", sa.literal_column("naturals DESC"), "user_id"],
    )
    op.create_index(
        "tallies_by_net",
        "tallies",
        ["guild_id", "period", "epoch", "present", sa.literal_column("net DESC"), "user_id"],
    )
    op.create_table(
        "ungraded",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("week", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("round_id", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "wallets",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("free", sa.BigInteger(), nullable=False),
        sa.Column("balance", sa.BigInteger(), nullable=False),
        sa.Column("present", sa.Boolean(), nullable=False),
        sa.Column("visited", sa.Boolean(), nullable=False),
        sa.Column("owed", sa.BigInteger(), nullable=False),
        sa.Column("phrase", sa.Text(), nullable=False),
        sa.Column("phrase_after", sa.Text(), nullable=True),
        sa.CheckConstraint("free >= 0", name="wallet_not_negative"),
        sa.PrimaryKeyConstraint("guild_id", "user_id"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "wallets_by_balance",
        "wallets",
        ["guild_id", "present", sa.literal_column("balance DESC"), "user_id"],
    )
    op.create_table(
        "stakes",
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("amount > 0", name="stake_positive"),
        sa.ForeignKeyConstraint(
            ["guild_id", "user_id"],
            ["wallets.guild_id", "wallets.user_id"],
            name="stake_has_wallet",
        ),
        sa.PrimaryKeyConstraint("channel_id", "user_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("stakes_by_wallet", "stakes", ["guild_id", "user_id"])
