"""The part of a group commit that is about tournaments' tables."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from blackjack.money import CHIP
from bot.core.refusals import Refusal
from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.store import entrants
from bot.features.tournaments.store.entrants import Entrant, Key
from bot.features.tournaments.store.entries import NO_PLACE, Entry
from bot.store.chips import ledger, limits, stacks
from bot.store.chips.wallets import Wallet
from bot.store.db import batches
from bot.store.db.schema.tournaments import entries
from bot.store.guilds.settings import Guild, instant
from bot.store.play.change import Change

_PROGRESS = ("played", "score", "finished")
_SAVE = batches.updating(entries, *_PROGRESS)


class EntryBatch:
    """Some members' entries: read at once, changed in memory, and written at once."""

    def __init__(self, connection: Connection, changes: Sequence[Change]) -> None:
        self._connection = connection
        self._entrants = entrants.read(connection, {key for c in changes for key in _keys(c)})
        self._movements: list[stacks.StackMovement] = []
        self._changed: dict[Key, Entry] = {}

    def check(self, change: Change) -> None:
        """Raise if a change is refused. A timeout or a closing never is."""
        for key in _keys(change):
            if change.member:
                _admit(change, self._entrants.get(key))
            if change.movements:
                ledger.check_cover({key[2]: self._entrants[key].entry.free}, change.movements)

    def apply(self, change: Change) -> None:
        for key in _keys(change) if change.movements or change.dealt else ():
            entrant = self._entrants[key]
            entry = _after(entrant, change)
            self._movements += (
                stacks.StackMovement(change.guild, entry.id, each) for each in change.movements
            )
            if _progress(entry) != _progress(entrant.entry):
                self._changed[key] = entry
            self._entrants[key] = entrant._replace(entry=entry)

    def write(self) -> None:
        connection = self._connection
        stacks.post(connection, self._movements)
        _SAVE(connection, [(entry.id, *_progress(entry)) for entry in self._changed.values()])
        self._entrants |= entrants.read(connection, self._changed.keys())  # for their new places

    def season(self, guild: Guild) -> None:
        return None

    def wallets(self, change: Change) -> dict[int, Wallet]:
        found = filter(None, map(self._entrants.get, _keys(change)))
        return {each.entry.user_id: each.wallet() for each in found}


def _keys(change: Change) -> Collection[Key]:
    """The key of the table's owner, who is the only member that a change can concern."""
    number = int(change.bank.partition(":")[2])
    return {(change.guild.id, number, user_id) for user_id in change.concerned()}


def _progress(entry: Entry) -> tuple[int, int, bool]:
    return entry.played, entry.score, entry.finished


def _after(entrant: Entrant, change: Change) -> Entry:
    tournament, entry = entrant.tournament, entrant.entry
    free = entry.free + sum(m.wallet for m in change.movements)
    stack = entry.stack + sum(m.wallet + m.stake for m in change.movements)
    played = entry.played + change.dealt
    return entry._replace(
        free=free,
        stack=stack,
        played=played,
        score=tournament.score(stack, played) if played and not entrant.barred else NO_PLACE,
        finished=played == tournament.rounds or stack < tournament.min_bet * CHIP,
    )


def _admit(change: Change, entrant: Entrant | None) -> None:
    if entrant is None:
        raise Refusal(Reason.NOT_ENTERED)
    if entrant.tournament.yet_to_start(change.guild.now):  # the host's clock has stepped back
        raise Refusal(Reason.NOT_STARTED, when=instant(entrant.tournament.starts))
    if not entrant.tournament.takes_moves(change.guild.now):
        raise Refusal(Reason.TOURNAMENT_OVER)
    limits.admit(
        change.guild,
        betting=(betting := change.betting or change.dealt > 0),
        staking=any(m.reason is ledger.Reason.STAKE for m in change.movements),
        being_deleted=entrant.being_deleted,
        barred=entrant.barred,
        until=entrant.break_until,
    )
    if betting and entrant.entry.finished:
        raise Refusal(Reason.NO_ROUNDS_LEFT)
