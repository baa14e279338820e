"""Members' tallies, seasons and the hall of fame."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Table,
    Text,
    text,
)

from bot.store.db.ownership import GUILDS, OnDeletion, members
from bot.store.db.schema.columns import SERIAL, Words, metadata, numbers

tallies = Table(
    "tallies",
    metadata,
    *numbers("guild_id", "user_id", key=True),
    Column("period", Text, primary_key=True),
    Column("present", Boolean, nullable=False, default=True),
    *numbers("epoch", key=True),
    *numbers("rounds", "wins", "pushes", "losses", "naturals", "doubles", "splits"),
    *numbers("wagered", "net", "biggest_win", "streak", "best_streak", "worst_streak"),
    *numbers("decisions", "correct", "accuracy", "house", "mistakes"),
    *(
        Column(name, BigInteger, nullable=False, server_default=text("0"))
        for name in ("bets_won", "bets_counted")
    ),
    sqlite_with_rowid=False,
    info=members(OnDeletion.DELETE),
)
# The column that says whether a member has played enough to be on a board.
_ENOUGH = {"accuracy": "decisions", "bets_won": "bets_counted"}
for _score in ("net", "biggest_win", "best_streak", "naturals", "accuracy", "bets_won"):
    _board = tallies.c["guild_id", "period", "epoch", "present"]
    _filter = [tallies.c[_ENOUGH[_score]]] if _score in _ENOUGH else []
    Index(f"tallies_by_{_score}", *_board, tallies.c[_score].desc(), tallies.c.user_id, *_filter)

seasons = Table(
    "seasons",
    metadata,
    *numbers("guild_id", "season", key=True),
    *numbers("ended"),
    Column("reset", Boolean, nullable=False),
    info=GUILDS,
)

fame = Table(
    "fame",
    metadata,
    Column("id", SERIAL, primary_key=True),
    *numbers("guild_id", "season", "rank", "user_id", "score"),
    Column("board", Text, nullable=False),
    Column("name", Words, nullable=False),
    Index("fame_by_season", "guild_id", "season"),
    info=members(OnDeletion.ANONYMISE, name=""),
)
