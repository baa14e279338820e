"""All that a table knows, as frozen data. Bets are whole chips; times are Unix seconds."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from blackjack.cards import format_cards
from blackjack.money import CHIP
from blackjack.round import Phase, Round
from blackjack.shoe import commitment, needs_shuffle
from bot.store.chips.wallets import Member
from bot.store.play.notes import Notes
from bot.tables.keys import Key
from bot.tables.settings import TableSettings

ID_DIGITS = 16


@lru_cache(maxsize=1024)  # a click asks a dozen times
def round_id(secret: bytes) -> str:
    """A round's id: the start of its commitment, so a button with it proves that it was shown."""
    return commitment(secret)[:ID_DIGITS]


class Place(NamedTuple):
    """A channel, or a thread and the channel that it lies in."""

    channel_id: int
    parent_id: int | None = None


@dataclass(frozen=True, slots=True)
class Player:
    """Someone with a seat. ``bet`` is what they have down for the next deal."""

    user_id: int
    name: str
    unready_since: float
    bet: int = 0
    all_in: bool = False  # that bet is all they had
    last_bet: int = 0
    seed: str | None = None  # set by Deal
    fresh_phrase: bool = False  # that seed's phrase was set after this round's commitment
    sitting_out: bool = False
    timed_out: bool = False  # which is why they sit out, until any click
    missed: bool = False  # or else because the cards came before they were ready
    returned: int = 0  # the bet that they got back then

    @property
    def ready(self) -> bool:
        return self.seed is not None


@dataclass(frozen=True, slots=True)
class ShoeLog:
    """A shoe as it stands before round ``number``. Its id is that of its first round."""

    id: str
    number: int = 1
    dealt: str = ""


@dataclass(frozen=True, slots=True)
class Play:
    """A dealt round, who is in it, and what its cards were drawn from."""

    round: Round
    members: tuple[Member, ...]
    secret: bytes = field(repr=False)
    seeds: tuple[str, ...]
    shoe: ShoeLog
    notes: Notes = field(default_factory=Notes)
    stood: tuple[int, ...] = ()  # the seats that ran out of time
    shuffled_early: bool = False  # a bet would have gained too much from the last shoe
    runs: tuple[tuple[int, int], ...] = ()  # each seat that won again, and its wins in a row
    bests: tuple[int, ...] = ()  # the seats that beat their member's biggest win

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, m in enumerate(self.members) if m.user_id == user_id), None)

    def next_shoe(self) -> ShoeLog | None:
        """The shoe as this round leaves it so far, or None if it is due a shuffle."""
        dealt = f"{self.shoe.dealt} {format_cards(self.round.drawn)}".strip()
        if needs_shuffle(self.round.rules, len(dealt.split())):
            return None
        return ShoeLog(self.shoe.id, self.shoe.number + 1, dealt)


@dataclass(frozen=True, slots=True)
class Table:
    """One table's whole state, which is what a snapshot stores."""

    key: Key
    guild_id: int
    channel_id: int  # for a private table, wherever it was last shown
    settings: TableSettings
    secret: bytes = field(repr=False)  # of the round in play, or else of the next one
    shoe: ShoeLog
    players: tuple[Player, ...] = ()
    play: Play | None = None  # kept after it ends, as the result to show
    deadline: float = 0
    closed: bool = False
    parent_id: int | None = None  # of its channel, if that is a thread
    private_to: int | None = None  # its audience: this one member, or else the channel
    overflow: bool = False  # it was opened for those whom a full table had no seat for
    together: bool = False  # the pace of the next deal
    deadlines: tuple[float, ...] = ()  # each seat's own, while they play together
    queue: tuple[Player, ...] = ()  # those who wait for a seat
    language: str = ""  # the code of the one that its opener reads
    felt: str = ""  # its opener's
    bank: str = ""  # the name of the one whose chips are staked

    @property
    def place(self) -> Place:
        return Place(self.channel_id, self.parent_id)

    @property
    def round_id(self) -> str:
        return round_id(self.secret)

    @property
    def in_play(self) -> Play | None:
        return self.play if self.play and not self.play.round.over else None

    @property
    def decision(self) -> int:
        """How many moves the round in play has seen. Insurance answers do not count."""
        return len(play.round.moves) if (play := self.in_play) else 0

    @property
    def decisions(self) -> tuple[int, ...]:
        """How many moves each seat has made, while they play together. Otherwise it is empty."""
        state = play.round if (play := self.in_play) else None
        if state is None or not state.together or state.phase is not Phase.TURNS:
            return ()
        return tuple(map(state.movers.count, range(len(state.seats))))

    @property
    def counting_down(self) -> bool:
        return any(player.ready for player in self.players)

    def player(self, user_id: int) -> Player | None:
        return next((player for player in self.players if player.user_id == user_id), None)

    def bet_of(self, user_id: int) -> int:
        """A member's one bet, which Deal plays: what is down, or their last, or the minimum."""
        player = self.player(user_id)
        return (player and (player.bet or player.last_bet)) or self.settings.min_bet

    def held(self) -> dict[int, int]:
        """The cents that each member has on this table."""
        held = Counter({player.user_id: player.bet * CHIP for player in self.players})
        if play := self.in_play:
            for index, member in enumerate(play.members):
                if play.round.net_cents(index) is None:
                    held[member.user_id] += play.round.seats[index].staked_cents
        return dict(+held)

    def user_ids(self) -> set[int]:
        """Everyone whom the table shows."""
        shown = {player.user_id for player in (*self.players, *self.queue)}
        shown.update(member.user_id for member in (self.play.members if self.play else ()))
        return shown | {self.private_to} if self.private_to else shown
