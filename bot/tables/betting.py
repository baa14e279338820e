"""Taking a seat, building a bet and saying that you are ready."""

from dataclasses import replace

from blackjack.money import CHIP
from blackjack.shoe import seed
from bot.core.amounts import BadAmount, read_amount
from bot.core.refusals import Refusal, Why
from bot.store.chips.wallets import Phrase, Wallet
from bot.tables import dealing
from bot.tables.draft import Draft
from bot.tables.state import Player, ShoeLog


def join(draft: Draft, who: Wallet, amount: str | None = None) -> None:
    """Sit down and, given an amount, make it the bet. Mid-round, both are for the next round."""
    player = _seat(draft, who)
    if amount is None:
        if draft.table.in_play:
            draft.update(_awake(draft, player))  # or the next deal could come before their click
        return
    table, have = draft.upcoming(), player.bet + who.free // CHIP
    low, high = table.settings.min_bet, table.max_bet(who.user_id)
    # At least the minimum, so that it is the loss limit that refuses a bet that it has no room for.
    most = max(low, min(high, player.bet + draft.room.get(who.user_id, high * CHIP) // CHIP))
    try:
        bet = read_amount(amount, have=have, most=most, least=low)
    except BadAmount as bad:
        raise Refusal(Why.NOT_AN_AMOUNT, cause=bad, low=low * CHIP, high=high * CHIP) from None
    try:
        _bet(draft, who, player, bet)
    except Refusal as refusal:
        if high < bet <= have:
            refusal.facts["instead"] = most * CHIP  # which the refusal offers
        raise


def add_chip(draft: Draft, who: Wallet, round_id: str, chip: int) -> None:
    _check_open(draft, round_id)
    if chip not in draft.table.settings.chips:
        raise Refusal(Why.STALE)
    player = _seat(draft, who)
    _bet(draft, who, player, player.bet + chip)


def ready(draft: Draft, who: Wallet, round_id: str, click_id: int) -> None:
    _check_open(draft, round_id)
    player = _seat(draft, who)
    if player.ready:
        raise Refusal(Why.ALREADY_READY)
    bet = player.bet or draft.table.repeat_bet(who.user_id)
    phrase = Phrase(who.phrase, who.phrase_after)
    _bet(draft, who, _seeded(draft, player, click_id, phrase), bet)
    dealing.deal_if_all_ready(draft)


def reseed(draft: Draft, user_id: int, phrase: Phrase) -> None:
    """Mix a new phrase into a ready player's seed. It counts until the cards are out."""
    player = draft.table.player(user_id)
    if player and player.seed:
        draft.update(_seeded(draft, player, int(player.seed.partition(":")[0]), phrase))


def clear(draft: Draft, who: Wallet, round_id: str) -> None:
    _check_open(draft, round_id)
    player = draft.table.player(who.user_id)
    if player is None or not player.bet:
        raise Refusal(Why.NO_BET)
    since = draft.now if player.ready else player.unready_since
    draft.update(replace(player, bet=0, seed=None, unready_since=since))


def leave(draft: Draft, who: Wallet, round_id: str) -> None:
    _check_open(draft, round_id)
    player = draft.table.player(who.user_id)
    if player is None:
        raise Refusal(Why.NOT_SEATED)
    draft.unseat(player)
    dealing.deal_if_all_ready(draft)


def withdraw(draft: Draft, user_id: int) -> None:
    """Take back a member's undealt bet and their seat. A hand that they hold plays on."""
    if player := draft.table.player(user_id):
        draft.unseat(player)
        dealing.deal_if_all_ready(draft)


def return_bet(draft: Draft, user_id: int) -> None:
    if (player := draft.table.player(user_id)) and player.bet:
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
    play = play and replace(play, shoe=play.shoe.without(user_id))
    draft.table = replace(draft.table, play=play, shoe=draft.table.shoe.without(user_id))
    withdraw(draft, user_id)


def clear_all(draft: Draft) -> None:
    """Leave no chip on the table: bets go back, and a dealt round is stood out."""
    while draft.table.in_play:
        dealing.time_out(draft)
    for player in draft.table.players:
        draft.update(replace(player, bet=0, last_bet=0, seed=None))


def _seeded(draft: Draft, player: Player, click_id: int, phrase: Phrase) -> Player:
    fresh = phrase.after_round == draft.table.round_id
    return replace(player, seed=seed(click_id, phrase.words), fresh_phrase=fresh)


def _check_open(draft: Draft, round_id: str) -> None:
    if draft.table.in_play or round_id != draft.table.round_id:
        raise Refusal(Why.STALE)


def _bet(draft: Draft, who: Wallet, player: Player, bet: int) -> None:
    table = draft.upcoming()
    settings = table.settings
    low, high = settings.min_bet, table.max_bet(who.user_id)
    have = player.bet * CHIP + who.free
    facts = {"low": low * CHIP, "high": high * CHIP, "have": have}
    if have < low * CHIP:
        raise Refusal(Why.BROKE, **facts)
    if not low <= bet <= high:
        by_shoe = high < settings.max_bet and bet > high
        raise Refusal(Why.OUTSIDE_SHOE_LIMIT if by_shoe else Why.OUTSIDE_LIMITS, **facts)
    if bet * CHIP > have:
        raise Refusal(Why.CANNOT_COVER_BET, bet=bet * CHIP, **facts)
    draft.update(replace(_awake(draft, player), bet=bet, all_in=have - bet * CHIP < CHIP))


def _awake(draft: Draft, player: Player) -> Player:
    if player.sitting_out:
        return replace(player, sitting_out=False, unready_since=draft.now)
    return player


def _seat(draft: Draft, who: Wallet) -> Player:
    draft.betting = True
    player = draft.table.player(who.user_id)
    if player is None:
        while len(draft.table.players) >= draft.table.settings.seats:
            draft.unseat(_least_missed(draft))
        player = Player(who.user_id, who.name, unready_since=draft.now)
    player = replace(player, name=who.name)
    draft.update(player)
    return player


def _least_missed(draft: Draft) -> Player:
    table = draft.table

    def dawdling(player: Player) -> bool:
        waited = abs(draft.now - player.unready_since)  # the clock may have been set back
        # Nobody can be ready while a round is in play.
        return not (player.ready or table.in_play) and waited >= table.settings.unready_seconds

    spare = [player for player in table.players if player.sitting_out or dawdling(player)]
    if not spare:
        raise Refusal(Why.TABLE_FULL)
    return min(spare, key=lambda player: (not player.sitting_out, player.unready_since))
