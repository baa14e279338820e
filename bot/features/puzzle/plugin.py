"""What the puzzle adds to the other features."""

from bot.features.plugins import Plugin
from bot.features.puzzle import screens, store
from bot.store.db.database import Connection
from bot.store.guilds.settings import Guild


def _badge_counts(connection: Connection, guild: Guild, user_id: int) -> dict[str, int]:
    play = store.play_of(connection, guild, user_id)
    return {
        "puzzle_run": play.best_streak,
        "puzzle_run_now": play.streak,
        "perfect_puzzle_run": play.best_perfect_streak,
        "perfect_puzzle_run_now": play.perfect_streak,
    }


PLUGIN = Plugin(badge_counts=_badge_counts, lobby_buttons=[(screens.LABEL, screens.VERB)])
