"""Running a round at a table: the deal, the decisions, the payouts, and what a timeout does."""

from dataclasses import replace
from typing import NamedTuple

from blackjack.actions import INSURANCE_ANSWERS, Action
from blackjack.errors import IllegalAction
from blackjack.money import CHIP
from blackjack.record import next_action_number
from blackjack.round import Phase, Round
from blackjack.shoe import Shoe, seed
from blackjack.view import RoundView, view
from bot.core.refusals import Refusal, Why
from bot.store.chips import ledger
from bot.store.chips.wallets import Form, Member, Wallet
from bot.store.play.notes import Notes
from bot.store.play.tallies import Result
from bot.tables import clocks, counting, records, seats
from bot.tables.draft import Draft, new_secret
from bot.tables.state import Play, ShoeLog, Table, round_id

# Which decision a button is for: the round's count of moves or, together, each seat's.
Decision = int | tuple[int, ...]


def deal_if_all_ready(draft: Draft) -> None:
    table, may_sit_out = draft.table, not draft.bank.must_play
    if table.counting_down and all(
        p.ready or (p.sitting_out and may_sit_out) for p in table.players
    ):
        _deal(draft)


class HintAsked(NamedTuple):
    """What the coach needs to give a hint."""

    seen: RoundView
    seat: int
    dealt: str
    short: bool  # another stake is out of reach
    has_chips: bool  # so if it is, their loss limit or their break is why


def act(draft: Draft, who: Wallet, round_id: str, decision: Decision, action: Action) -> None:
    play, seat = _deciding(draft, who, round_id, decision, action)
    state = play.round
    if cost := state.cost_cents(seat, action):
        player = draft.table.player(who.user_id)
        if cost > (have := who.free + _next_bet(draft, who.user_id)):
            raise Refusal(Why.CANNOT_COVER_MOVE, cost=cost, have=have)
        # The hand in play comes before a bet on the next one.
        if player and cost > draft.may_add(who.user_id, who):
            draft.update(replace(player, bet=0))
        draft.movements.append(ledger.stake(who.user_id, cost))
    else:
        play = _note_if_short(draft, play, seat)
    _advance(draft, _moved(play, seat, action), state)


def ask_hint(draft: Draft, who: Wallet, round_id: str, decision: Decision) -> HintAsked:
    """Note that a hint was asked for, so that the decision earns no credit."""
    play, seat = _deciding(draft, who, round_id, decision, None)
    if play.round.together:  # others may move first, so the decision has no number yet
        notes = replace(play.notes, hint_pending=tuple(sorted({*play.notes.hint_pending, seat})))
    else:
        number = next_action_number(play.round, seat)
        notes = replace(play.notes, hinted=tuple(sorted({*play.notes.hinted, number})))
    draft.table = replace(draft.table, play=replace(play, notes=notes))
    has_chips = _dearest(play.round, seat) <= who.free + _next_bet(draft, who.user_id)
    short = _short(draft, play, seat)
    return HintAsked(view(play.round, seat), seat, play.shoe.dealt, short, has_chips)


def time_out(draft: Draft) -> None:
    """End the table's wait. Whoever it was waiting on for a move sits out from then on."""
    if play := draft.table.in_play:
        late = clocks.out_of_time(draft.table, draft.now)
        for seat in late:
            user_id = play.members[seat].user_id
            seats.leave_queue(draft, user_id)  # or the next deal would wait for them too
            if player := draft.table.player(user_id):
                # One who had chosen to sit out stays out, whatever they click.
                draft.update(
                    seats.sat_out(player, timed_out=player.timed_out or not player.sitting_out)
                )
        if play.round.phase is Phase.TURNS:
            play = replace(play, stood=(*play.stood, *late))
        _pass(draft, play, late)
    elif draft.bank.must_play and not draft.finished:
        for player in (each for each in draft.table.players if not each.ready):
            least = draft.table.settings.min_bet
            draft.update(replace(player, bet=least, seed=seed(0), all_in=False))
        _deal(draft)
    elif draft.table.counting_down:
        _deal(draft)
    elif draft.table.queue:
        seats.serve_queue(draft)  # from those who have not got ready in all that time
    else:
        close(draft)


def stand_out(draft: Draft) -> None:
    """Finish a round in play with no more stakes or cards for any player."""
    while play := draft.table.in_play:
        _pass(draft, play, play.round.waiting_for)


def close(draft: Draft) -> None:
    """Return the undealt bets. A dealt round is stood out and settled: closing is no way out."""
    stand_out(draft)
    for player in draft.table.players:
        draft.unseat(player)
    draft.table = replace(draft.table, closed=True, queue=())


def _deciding(
    draft: Draft, who: Wallet, round_id: str, decision: Decision, action: Action | None
) -> tuple[Play, int]:
    """The round and the member's seat, if this is their decision to make."""
    table, play = draft.table, draft.table.in_play
    if play is None or round_id != table.round_id:
        raise Refusal(Why.STALE)
    state, seat = play.round, play.seat_of(who.user_id)
    if not _is_current(table, decision, seat):
        raise Refusal(Why.STALE)
    action = action or _passing(state)
    if (state.phase is Phase.INSURANCE) != (action in INSURANCE_ANSWERS):
        raise Refusal(Why.STALE)
    if (turn := state.turn) and turn.seat != seat:
        name = play.members[turn.seat].name
        raise Refusal(Why.NAMESAKES_TURN if name == who.name else Why.NOT_YOUR_TURN, name=name)
    if seat is None:
        raise Refusal(Why.NOT_DEALT_IN)
    if action in INSURANCE_ANSWERS and seat in play.notes.unasked:
        raise Refusal(Why.NOT_OFFERED_INSURANCE)
    if objection := state.objection(seat, action):
        raise IllegalAction(action, objection)
    if (player := table.player(who.user_id)) and player.timed_out:
        draft.update(seats.awake(draft, player))
    return play, seat


def _is_current(table: Table, decision: Decision, seat: int | None) -> bool:
    """Together, only the clicker's own count has to match, so another's move refuses nobody."""
    counts = table.decisions
    if not counts or isinstance(decision, int):
        return not counts and decision == table.decision
    return len(decision) == len(counts) and (seat is None or decision[seat] == counts[seat])


def _pass(draft: Draft, play: Play, late: tuple[int, ...]) -> None:
    """Decline insurance for these seats, or stand on all of their hands."""
    before = play.round
    for seat in late:
        while play.round.phase is before.phase and seat in play.round.waiting_for:
            play = _note_if_short(draft, play, seat)
            noted = (*play.notes.timed_out, next_action_number(play.round, seat))
            play = _moved(play, seat, _passing(before))
            play = replace(play, notes=replace(play.notes, timed_out=noted))
    _advance(draft, play, before)


def _moved(play: Play, seat: int, action: Action) -> Play:
    """The round after a decision, with any hint that the seat had for it noted."""
    notes = play.notes
    if seat in notes.hint_pending:
        hinted = (*notes.hinted, next_action_number(play.round, seat))
        others = tuple(other for other in notes.hint_pending if other != seat)
        notes = replace(notes, hinted=hinted, hint_pending=others)
    return replace(play, round=play.round.play(seat, action), notes=notes)


def _passing(state: Round) -> Action:
    return Action.DECLINE if state.phase is Phase.INSURANCE else Action.STAND


def _short(draft: Draft, play: Play, seat: int) -> bool:
    """Whether a seat's chips, loss limit or break rule out another stake."""
    user_id = play.members[seat].user_id
    if user_id not in draft.free:
        return False
    means = draft.may_add(user_id) + _next_bet(draft, user_id)
    # No move costs more than the bet.
    return means < play.round.seats[seat].bet_cents and means < _dearest(play.round, seat)


def _dearest(state: Round, seat: int) -> int:
    return max(state.cost_cents(seat, action) for action in state.legal_actions(seat))


def _next_bet(draft: Draft, user_id: int) -> int:
    player = draft.table.player(user_id)
    return player.bet * CHIP if player else 0


def _note_if_short(draft: Draft, play: Play, seat: int) -> Play:
    """Note a double or split that a player could not make, so the coach does not blame them."""
    if not _short(draft, play, seat):
        return play
    short = (*play.notes.short, next_action_number(play.round, seat))
    return replace(play, notes=replace(play.notes, short=short))


def _deal(draft: Draft) -> None:
    for player in draft.table.players:
        if not (player.ready or player.sitting_out):
            last_bet = player.bet if player.bet and not player.all_in else player.last_bet
            out = seats.sat_out(player)
            draft.update(replace(out, missed=True, returned=player.bet, last_bet=last_bet))
    early = counting.before_deal(draft)
    table, rules = draft.table, draft.table.settings.rules
    dealt_in = [player for player in table.players if player.ready]
    seeds = tuple(player.seed for player in dealt_in if player.seed is not None)
    shoe = Shoe.shuffled(rules.decks, table.secret, seeds, table.shoe.dealt)
    state = Round.deal(rules, [player.bet for player in dealt_in], shoe, table.together)
    members = tuple(Member(player.user_id, player.name) for player in dealt_in)
    # The bets stay staked: they pass from the players to the round.
    players = tuple(
        replace(p, bet=0, seed=None, last_bet=0 if p.all_in else p.bet) if p.ready else p
        for p in table.players
    )
    draft.table, draft.dealt = replace(table, players=players), True
    notes = Notes(fresh=tuple(seat for seat, p in enumerate(dealt_in) if p.fresh_phrase))
    play = Play(state, members, table.secret, seeds, table.shoe, notes, shuffled_early=early)
    _advance(draft, _without_uninsurable(draft, play), None)


def _without_uninsurable(draft: Draft, play: Play) -> Play:
    """Decline insurance for whoever cannot pay for it, so that nobody waits for their answer."""
    if play.round.phase is not Phase.INSURANCE:
        return play
    unasked = tuple(seat for seat in play.round.waiting_for if _short(draft, play, seat))
    for seat in unasked:
        play = replace(play, round=play.round.play(seat, Action.DECLINE))
    # An answer's place among the record's actions is its seat's.
    return replace(play, notes=replace(play.notes, short=unasked, unasked=unasked))


def _advance(draft: Draft, play: Play, before: Round | None) -> None:
    """Adopt a round's new state, and pay the seats that it has just settled."""
    state = play.round
    for seat, member in enumerate(play.members):
        net = state.net_cents(seat)
        if net is not None and (before is None or before.net_cents(seat) is None):
            staked = state.seats[seat].staked_cents
            draft.movements.append(ledger.settle(member.user_id, staked, net, draft.table.round_id))
            hands = state.seats[seat].hands
            doubles = sum(hand.doubled for hand in hands)
            facts = (hands[0].natural, doubles, len(hands) - 1, state.seats[seat].bet_cents)
            draft.results.append(Result(member.user_id, staked, net, *facts))
            if net > 0 and (form := draft.forms.get(member.user_id)):
                play = _with_win(play, seat, net, form)
    draft.table = replace(draft.table, play=play)
    if state.over:
        draft.ended = records.ended(play, draft.now)
        _open_betting(draft, play)


def _with_win(play: Play, seat: int, net: int, form: Form) -> Play:
    """Note what a win adds to its member's record. A first win beats nothing."""
    run = [(seat, form.streak + 1)] if form.streak > 0 else []
    best = [seat] if net > form.biggest_win > 0 else []
    return replace(play, runs=(*play.runs, *run), bests=(*play.bests, *best))


def _open_betting(draft: Draft, play: Play) -> None:
    secret = new_secret()
    shoe = play.next_shoe()
    if shoe is None or draft.next_settings.rules != play.round.rules:
        shoe = ShoeLog(round_id(secret))
    draft.adopt_settings()
    players = tuple(replace(p, unready_since=draft.now) for p in draft.table.players)
    if draft.bank.must_play:  # whoever plays last has seen the most
        players = (*players[1:], *players[:1])
    draft.table = replace(draft.table, secret=secret, shoe=shoe, players=players)
