"""Taking a seat, building a bet and saying that you are ready."""

from dataclasses import replace

from blackjack.money import CHIP
from blackjack.shoe import seed
from bot.core.amounts import BadAmount, read_amount
from bot.core.refusals import Refusal, Why
from bot.store.chips.wallets import Phrase, Wallet
from bot.tables import dealing, seats
from bot.tables.draft import Draft
from bot.tables.state import Player, ShoeLog
from bot.tables.state import round_id as id_of_round


def join(draft: Draft, who: Wallet, amount: str | None = None) -> None:
    """Sit down and, given an amount, make it the bet. Mid-round, both are for the next round."""
    if amount is None:
        player = seats.take(draft, who)
        if draft.table.in_play or player.timed_out:  # or the next deal could come without them
            draft.update(seats.awake(draft, player))
        return
    if draft.table.in_play and draft.bank.must_play:  # there may be no next round
        raise Refusal(Why.STALE)
    settings, (have, most) = draft.upcoming().settings, _means(draft, who)
    low, high = settings.min_bet, settings.max_bet
    try:
        # Max is at least the minimum, so that a loss limit with no room for that is what refuses.
        bet = read_amount(amount, have=have, most=max(low, most), least=low)
    except BadAmount as bad:
        raise Refusal(Why.NOT_AN_AMOUNT, cause=bad, low=low * CHIP, high=high * CHIP) from None
    try:
        _bet(draft, who, bet)
    except Refusal as refusal:
        if high < bet <= have and most >= low:
            refusal.facts["instead"] = most * CHIP  # which the refusal offers
        raise


def add_chip(draft: Draft, who: Wallet, round_id: str, chip: int) -> None:
    _check_open(draft, round_id)
    if chip not in draft.table.settings.chips:
        raise Refusal(Why.STALE)
    seated = draft.table.player(who.user_id)
    _bet(draft, who, chip + (draft.table.bet_of(who.user_id) if seated else 0))


def scale(draft: Draft, who: Wallet, round_id: str, *, twice: bool) -> None:
    """Double or halve a bet, as far as the limits and the wallet allow."""
    _check_open(draft, round_id)
    bet = draft.table.bet_of(who.user_id)
    wanted = 2 * bet if twice else bet // 2
    allowed = max(draft.table.settings.min_bet, min(wanted, *_means(draft, who)))
    # A bet that cannot move that way at all is refused, with the limit that it has reached.
    _bet(draft, who, allowed if (allowed > bet if twice else allowed < bet) else wanted)


def ready(draft: Draft, who: Wallet, round_id: str, click_id: int) -> bool:
    """Press Deal. False if those cards were already out, so that it only took a seat."""
    table, player = draft.table, draft.table.player(who.user_id)
    play = table.play
    if play and round_id == id_of_round(play.secret) and play.seat_of(who.user_id) is None:
        draft.update(seats.awake(draft, seats.take(draft, who)))
        return False
    _check_open(draft, round_id)
    if player and player.ready:
        raise Refusal(Why.ALREADY_READY)
    player = _bet(draft, who, table.bet_of(who.user_id))
    draft.update(_seeded(draft, player, click_id, Phrase(who.phrase, who.phrase_after)))
    dealing.deal_if_all_ready(draft)
    return True


def sit_out(draft: Draft, who: Wallet) -> None:
    """Keep the seat, and be waited for no more. A hand in play is still theirs to finish."""
    _check_may_choose(draft)
    if (player := draft.table.player(who.user_id)) is None:
        raise Refusal(Why.NOT_SEATED)
    draft.update(seats.sat_out(player))
    dealing.deal_if_all_ready(draft)


def set_pace(draft: Draft, who: Wallet, together: bool) -> None:
    """Choose how the next round is played. Anyone with a seat may."""
    _check_may_choose(draft)
    if draft.table.player(who.user_id) is None:
        raise Refusal(Why.NOT_SEATED)
    draft.table = replace(draft.table, together=together)


def reseed(draft: Draft, user_id: int, phrase: Phrase) -> None:
    """Mix a new phrase into a ready player's seed. It counts until the cards are out."""
    player = draft.table.player(user_id)
    if player and player.seed:
        draft.update(_seeded(draft, player, int(player.seed.partition(":")[0]), phrase))


def clear(draft: Draft, who: Wallet) -> None:
    """Take back any chips that are down, and start again from the table's minimum."""
    if (player := draft.table.player(who.user_id)) is None:
        raise Refusal(Why.NOT_SEATED)
    since = draft.now if player.ready else player.unready_since
    draft.update(replace(player, bet=0, last_bet=0, seed=None, unready_since=since))


def leave(draft: Draft, who: Wallet) -> None:
    """Give up the seat, or the place in the queue. A hand in play is still theirs to finish."""
    _check_may_choose(draft)
    if not _give_up_seat(draft, who.user_id):
        raise Refusal(Why.NOT_SEATED)


def withdraw(draft: Draft, user_id: int) -> None:
    """Take back a member's undealt bet and their seat, for a break, a limit or a bar."""
    if draft.bank.must_play:  # the clock plays on for them
        if player := draft.table.player(user_id):
            draft.return_bet(player)
        return
    _give_up_seat(draft, user_id)
    if draft.table.play is None and not draft.bank.may_leave:
        dealing.close(draft)  # with no card dealt, the bank may be about to take their chips back


def _give_up_seat(draft: Draft, user_id: int) -> bool:
    """False if they had neither a seat nor a place in the queue."""
    if player := draft.table.player(user_id):
        draft.unseat(player)
        dealing.deal_if_all_ready(draft)
    return seats.leave_queue(draft, user_id) or player is not None


def return_bet(draft: Draft, user_id: int) -> None:
    """Put an undealt bet back in a wallet that is about to change."""
    if (player := draft.table.player(user_id)) and player.bet and draft.bank.in_currency:
        draft.return_bet(player)


def adopt_settings(draft: Draft) -> None:
    """Take on new settings now, unless a round is in play: its end does that."""
    table = draft.table
    if not table.in_play:
        if draft.next_settings.rules != table.settings.rules:
            draft.table = replace(table, shoe=ShoeLog(table.round_id))
        draft.adopt_settings()


def forget(draft: Draft, user_id: int) -> None:
    """Leave no trace of a member at the table."""
    play = draft.table.play
    if play and play.seat_of(user_id) is not None:
        if draft.table.in_play:
            raise Refusal(Why.HAND_IN_PLAY)
        play = None
    draft.table = replace(draft.table, play=play)
    withdraw(draft, user_id)
    if draft.table.private_to == user_id or draft.bank.must_play:
        dealing.close(draft)


def clear_all(draft: Draft) -> None:
    """Leave no chip on the table: bets go back, and a dealt round is stood out."""
    dealing.stand_out(draft)
    for player in draft.table.players:
        draft.update(replace(player, bet=0, last_bet=0, seed=None))


def _means(draft: Draft, who: Wallet) -> tuple[int, int]:
    """The chips that a member has to bet with, and the most that any limit lets them bet."""
    seated, high = draft.table.player(who.user_id), draft.upcoming().settings.max_bet
    down = seated.bet if seated else 0
    room = draft.room.get(who.user_id, high * CHIP)
    return down + who.free // CHIP, min(high, down + room // CHIP)


def _seeded(draft: Draft, player: Player, click_id: int, phrase: Phrase) -> Player:
    fresh = phrase.after_round == draft.table.round_id
    return replace(player, seed=seed(click_id, phrase.words), fresh_phrase=fresh)


def _check_may_choose(draft: Draft) -> None:
    if draft.bank.must_play:
        raise Refusal(Why.STALE)  # no button offers it


def _check_open(draft: Draft, round_id: str) -> None:
    if draft.table.in_play or round_id != draft.table.round_id:
        raise Refusal(Why.STALE)


def _bet(draft: Draft, who: Wallet, bet: int) -> Player:
    """Seat a member with this bet. A bet that no table would take is refused before a seat is."""
    if who.standing and who.standing.no_bets:
        raise Refusal(who.standing.no_bets)
    table, seated = draft.upcoming(), draft.table.player(who.user_id)
    settings = table.settings
    low, high = settings.min_bet, settings.max_bet
    have = (seated.bet if seated else 0) * CHIP + who.free
    facts = {"low": low * CHIP, "high": high * CHIP, "have": have}
    if have < low * CHIP:
        raise Refusal(Why.BROKE, **facts)
    if not low <= bet <= high:
        raise Refusal(Why.OUTSIDE_LIMITS, **facts)
    if bet * CHIP > have:
        raise Refusal(Why.CANNOT_COVER_BET, bet=bet * CHIP, **facts)
    try:
        player = seats.awake(draft, seats.take(draft, who))
    except Refusal as full:
        full.facts["bet"] = bet * CHIP  # which goes with them to another table
        raise
    player = replace(player, bet=bet, all_in=have - bet * CHIP < CHIP)
    draft.update(player)
    return player
