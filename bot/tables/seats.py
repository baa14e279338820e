"""Who has a seat: taking one, sitting out, and the queue for the next that comes free."""

from dataclasses import replace

from bot.core.refusals import Refusal, Why
from bot.store.chips.wallets import Wallet
from bot.tables.draft import Draft
from bot.tables.state import Player

LONGEST_QUEUE = 50


def take(draft: Draft, who: Wallet) -> Player:
    """A member's seat, or a new one. Those in the queue come first."""
    draft.betting = True
    serve_queue(draft)
    player = draft.table.player(who.user_id)
    if player and player.name == who.name:
        return player
    if player is None:
        if not _make_room(draft):
            raise Refusal(Why.TABLE_FULL)
        player = Player(who.user_id, who.name, unready_since=draft.now)
    player = replace(player, name=who.name)
    draft.update(player)
    return player


def awake(draft: Draft, player: Player) -> Player:
    """The player, no longer sitting out."""
    if player.sitting_out:
        back = replace(player, sitting_out=False, timed_out=False, missed=False, returned=0)
        return replace(back, unready_since=draft.now)
    return player


def sat_out(player: Player, *, timed_out: bool = False) -> Player:
    """The player, sitting out and with no bet down."""
    out = replace(player, bet=0, seed=None, sitting_out=True, timed_out=timed_out)
    return replace(out, missed=False, returned=0)


def join_queue(draft: Draft, who: Wallet, bet: int) -> None:
    """Wait for the next free seat, at which Deal will then put down this bet."""
    draft.betting, table = True, draft.table
    if table.player(who.user_id) or any(each.user_id == who.user_id for each in table.queue):
        return
    if len(table.queue) >= LONGEST_QUEUE:
        raise Refusal(Why.QUEUE_FULL)
    waiting = Player(who.user_id, who.name, unready_since=draft.now, last_bet=bet)
    draft.table = replace(table, queue=(*table.queue, waiting))


def leave_queue(draft: Draft, user_id: int) -> bool:
    """False if they were not in it."""
    queue = draft.table.queue
    draft.table = replace(draft.table, queue=tuple(p for p in queue if p.user_id != user_id))
    return len(draft.table.queue) < len(queue)


def serve_queue(draft: Draft) -> None:
    while draft.table.queue and _make_room(draft):
        first, *rest = draft.table.queue
        draft.table = replace(draft.table, queue=tuple(rest))
        draft.update(replace(first, unready_since=draft.now))


def _make_room(draft: Draft) -> bool:
    """Free a seat if need be, from whoever is sitting out or else has been unready longest."""
    table = draft.table

    def dawdling(player: Player) -> bool:
        waited = abs(draft.now - player.unready_since)  # the clock may have been set back
        # Nobody can be ready while a round is in play.
        return not (player.ready or table.in_play) and waited >= table.settings.unready_seconds

    needed = len(table.players) - table.settings.seats + 1
    if needed <= 0:
        return True
    spare = [player for player in table.players if player.sitting_out or dawdling(player)]
    if len(spare) < needed:
        return False
    for player in sorted(spare, key=lambda p: (not p.sitting_out, p.unready_since))[:needed]:
        draft.unseat(player)
    return True
