"""Each guild's puzzle of the day, and each member's answers and streaks."""

import json
from dataclasses import asdict, dataclass, fields, replace

from sqlalchemy import Connection

from blackjack.actions import Action
from blackjack.rules import Rules
from bot.features.coach.store import drills
from bot.features.coach.training import Drill, Marked
from bot.features.puzzle.hands import HANDS, Puzzle
from bot.store.chips.allowances import is_still_current
from bot.store.chips.wallets import Member
from bot.store.db import rows
from bot.store.db.schema.rewards import puzzle_plays, puzzles
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild


@dataclass(frozen=True, slots=True)
class Play:
    """A member's go at one day's puzzle. Each field is a column."""

    day: int = 0
    mistakes: int = 0
    answers: str = ""
    streak: int = 0
    perfect_streak: int = 0
    best_streak: int = 0
    best_perfect_streak: int = 0

    @property
    def moves(self) -> list[Action]:
        return [Action(word) for word in self.answers.split()]

    @property
    def finished(self) -> bool:
        return len(self.moves) == HANDS

    def on(self, day: int) -> "Play":
        """As it stands on a day. The streaks run on only from a puzzle finished the day before."""
        if self.day == day:
            return self
        fresh = replace(self, day=day, mistakes=0, answers="")
        unbroken = self.finished and self.day == day - 1
        return fresh if unbroken else replace(fresh, streak=0, perfect_streak=0)

    def after(self, answer: Marked) -> "Play":
        answers, mistakes = f"{self.answers} {answer.answer}", self.mistakes + (not answer.right)
        play = replace(self, answers=answers.strip(), mistakes=mistakes)
        if not play.finished:
            return play
        streak, perfect = self.streak + 1, 0 if mistakes else self.perfect_streak + 1
        return replace(
            play,
            streak=streak,
            perfect_streak=perfect,
            best_streak=max(streak, self.best_streak),
            best_perfect_streak=max(perfect, self.best_perfect_streak),
        )


def current(connection: Connection, guild: Guild) -> Puzzle | None:
    row = rows.get(connection, puzzles, {"guild_id": guild.id})
    if row is None or not is_still_current(row["day"], guild.day):
        return None
    hands = tuple(map(Drill, row["hands"].split()))
    return Puzzle(row["day"], hands, Rules.parse(json.loads(row["rules"])))


def keep(connection: Connection, guild: Guild, drawn: Puzzle) -> Puzzle:
    """Make this the day's puzzle, unless another member's has just become it."""
    if earlier := current(connection, guild):
        return earlier
    stored.register(connection, guild.id)
    hands, rules = " ".join(each.code for each in drawn.hands), json.dumps(drawn.rules.switches())
    values = {"day": drawn.day, "hands": hands, "rules": rules}
    rows.put(connection, puzzles, {"guild_id": guild.id}, values)
    return drawn


def play_of(connection: Connection, guild: Guild, user_id: int) -> Play:
    """Their go at the current puzzle, whose day a change of time zone may have left ahead."""
    row = rows.get(connection, puzzle_plays, {"guild_id": guild.id, "user_id": user_id})
    day = puzzle.day if (puzzle := current(connection, guild)) else guild.day
    return (Play(*(row[each.name] for each in fields(Play))) if row else Play()).on(day)


def answer(connection: Connection, guild: Guild, member: Member, place: int, given: Marked) -> Play:
    """Store the answer to a hand, unless it has had one. A miss also comes back in /train."""
    play = play_of(connection, guild, member.user_id)
    if place != len(play.moves):
        return play
    drills.answered(connection, guild, member, given.drill.code, given.right)
    play = play.after(given)
    key = {"guild_id": guild.id, "user_id": member.user_id}
    rows.put(connection, puzzle_plays, key, asdict(play))
    return play
