"""A table as versioned JSON.

This is a stored format, and tests/fixtures holds samples that every later version must finish.
Every key is written out, so that renaming a field cannot change it. The round is stored as it
stands, not as a log to replay, so a changed engine cannot change it either.
A key that the first release did not have is written only when it has a value.
"""

from typing import Any

import orjson

from blackjack.actions import Action
from blackjack.cards import format_cards, parse_cards
from blackjack.hands import Hand, Seat
from blackjack.round import Phase, Round
from blackjack.rules import Rules
from blackjack.shoe import Shoe
from blackjack.view import view
from bot.store.chips.wallets import Member
from bot.store.play.notes import Notes
from bot.store.play.tables import StoredTable
from bot.tables import keys
from bot.tables.records import to_json
from bot.tables.settings import TableSettings
from bot.tables.state import Play, Player, ShoeLog, Table

SNAPSHOT_VERSION = 1


class UnreadableSnapshot(Exception):
    """A snapshot is damaged. The message never quotes it, because it holds a secret."""


def dump(table: Table) -> str:
    return to_json(
        {
            "version": SNAPSHOT_VERSION,
            "settings": _dump_settings(table.settings),
            "secret": table.secret.hex(),
            "shoe": _dump_shoe(table.shoe),
            "players": [_dump_player(player) for player in table.players],
            "play": table.play and _dump_play(table.play),
            "deadline": table.deadline,
        }
        | _filled(
            parent_id=table.parent_id,
            name=table.key.name,
            owner_id=table.private_to,
            shown_in=table.channel_id != table.key.id and table.channel_id,
            overflow=table.overflow,
            language=table.language,
            felt=table.felt,
            together=table.together,
            deadlines=table.deadlines,
            queue=[_dump_player(player) for player in table.queue],
        )
    )


def load(stored: StoredTable) -> Table:
    try:
        data = orjson.loads(stored.snapshot)
        if data["version"] != SNAPSHOT_VERSION:
            raise UnreadableSnapshot("unknown version")
        table = Table(
            key=keys.Key(stored.id, data.get("name", "")),
            guild_id=stored.guild_id,
            channel_id=data.get("shown_in", stored.id),
            settings=_load_settings(data["settings"]),
            secret=bytes.fromhex(data["secret"]),
            shoe=_load_shoe(data["shoe"]),
            players=tuple(map(_load_player, data["players"])),
            play=data["play"] and _load_play(data["play"]),
            deadline=data["deadline"],
            parent_id=data.get("parent_id"),
            private_to=data.get("owner_id"),
            overflow=data.get("overflow", False),
            language=data.get("language", ""),
            felt=data.get("felt", ""),
            bank=stored.bank,
            together=data.get("together", False),
            deadlines=tuple(data.get("deadlines", ())),
            queue=tuple(map(_load_player, data.get("queue", ()))),
        )
        key = keys.of_channel(table.channel_id, table.key.name)
        if table.private_to:
            key = keys.of_member(table.guild_id, table.private_to, table.key.name)
        if key != table.key or len(table.deadlines) != len(table.decisions):
            raise UnreadableSnapshot("its owner or its clocks are not this table's")
        # Damage should show now, when the table can be voided, and not on some later click.
        table.held()
        if table.play:
            view(table.play.round)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UnreadableSnapshot(type(error).__name__) from None
    return table


def held_by(stored: StoredTable) -> dict[int, int] | None:
    """The cents that each member has on a stored table, or None if it cannot be read."""
    try:
        return load(stored).held()
    except UnreadableSnapshot:
        return None


def _filled(**keys: Any) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _dump_settings(settings: TableSettings) -> dict[str, Any]:
    return {
        "rules": settings.rules.switches(),
        "min_bet": settings.min_bet,
        "max_bet": settings.max_bet,
        "denominations": settings.denominations,
        "seats": settings.seats,
        "deal_seconds": settings.deal_seconds,
        "turn_seconds": settings.turn_seconds,
        "lone_turn_seconds": settings.lone_turn_seconds,
        "unready_seconds": settings.unready_seconds,
        "idle_seconds": settings.idle_seconds,
    }


def _load_settings(data: dict[str, Any]) -> TableSettings:
    return TableSettings(
        rules=Rules.parse(data["rules"]),
        min_bet=data["min_bet"],
        max_bet=data["max_bet"],
        denominations=tuple(data.get("denominations", ())),
        seats=data["seats"],
        deal_seconds=data["deal_seconds"],
        turn_seconds=data["turn_seconds"],
        lone_turn_seconds=data["lone_turn_seconds"],
        unready_seconds=data["unready_seconds"],
        idle_seconds=data["idle_seconds"],
    )


def _dump_player(player: Player) -> dict[str, Any]:
    return {
        "user_id": player.user_id,
        "name": player.name,
        "unready_since": player.unready_since,
        "bet": player.bet,
        "all_in": player.all_in,
        "last_bet": player.last_bet,
        "seed": player.seed,
        "fresh_phrase": player.fresh_phrase,
        "sitting_out": player.sitting_out,
    } | _filled(timed_out=player.timed_out, missed=player.missed, returned=player.returned)


def _load_player(data: dict[str, Any]) -> Player:
    return Player(
        user_id=data["user_id"],
        name=data["name"],
        unready_since=data["unready_since"],
        bet=data["bet"],
        all_in=data["all_in"],
        last_bet=data["last_bet"],
        seed=data["seed"],
        fresh_phrase=data.get("fresh_phrase", False),
        sitting_out=data["sitting_out"],
        timed_out=data.get("timed_out", False),
        missed=data.get("missed", False),
        returned=data.get("returned", 0),
    )


def _dump_play(play: Play) -> dict[str, Any]:
    state = play.round
    return {
        "members": [{"user_id": member.user_id, "name": member.name} for member in play.members],
        "secret": play.secret.hex(),
        "seeds": play.seeds,
        "shoe": _dump_shoe(play.shoe),
        "rules": state.rules.switches(),
        "phase": state.phase,
        "seats": [_dump_seat(seat) for seat in state.seats],
        "dealer": format_cards(state.dealer),
        "drawn": format_cards(state.drawn),
        "moves": state.moves,
        "notes": play.notes.as_json(),
    } | _filled(
        together=state.together,
        movers=state.movers,
        stood=play.stood,
        shuffled_early=play.shuffled_early,
        runs=play.runs,
        bests=play.bests,
    )


def _load_play(data: dict[str, Any]) -> Play:
    rules, log = Rules.parse(data["rules"]), _load_shoe(data["shoe"])
    secret, seeds = bytes.fromhex(data["secret"]), tuple(data["seeds"])
    drawn = parse_cards(data["drawn"])
    shoe = Shoe.shuffled(rules.decks, secret, seeds, log.dealt)
    for expected in drawn:
        card, shoe = shoe.draw()
        if card != expected:
            raise UnreadableSnapshot("the cards do not follow from the secret")
    state = Round(
        rules=rules,
        phase=Phase(data["phase"]),
        seats=tuple(_load_seat(seat) for seat in data["seats"]),
        dealer=parse_cards(data["dealer"]),
        drawn=drawn,
        shoe=shoe,
        moves=tuple(map(Action, data["moves"])),
        together=data.get("together", False),
        movers=tuple(data.get("movers", ())),
    )
    on_table = [card for seat in state.seats for hand in seat.hands for card in hand.cards]
    if sorted([*on_table, *state.dealer]) != sorted(drawn):
        raise UnreadableSnapshot("the cards on the table are not those drawn")
    if not (state.over or state.waiting_for):
        raise UnreadableSnapshot("the round is waiting for nobody")
    members = tuple(Member(member["user_id"], member["name"]) for member in data["members"])
    return Play(
        state,
        members,
        secret,
        seeds,
        log,
        notes=Notes.load(data.get("notes", {})),
        stood=tuple(data.get("stood", ())),
        shuffled_early=data.get("shuffled_early", False),
        runs=tuple((seat, wins) for seat, wins in data.get("runs", ())),
        bests=tuple(data.get("bests", ())),
    )


def _dump_seat(seat: Seat) -> dict[str, Any]:
    hands = [_dump_hand(hand) for hand in seat.hands]
    return {"bet_cents": seat.bet_cents, "hands": hands, "insured": seat.insured}


def _load_seat(data: dict[str, Any]) -> Seat:
    return Seat(data["bet_cents"], tuple(map(_load_hand, data["hands"])), data["insured"])


def _dump_hand(hand: Hand) -> dict[str, Any]:
    return {
        "cards": format_cards(hand.cards),
        "bet_cents": hand.bet_cents,
        "split": hand.split,
        "doubled": hand.doubled,
        "stood": hand.stood,
        "surrendered": hand.surrendered,
    }


def _load_hand(data: dict[str, Any]) -> Hand:
    return Hand(
        cards=parse_cards(data["cards"]),
        bet_cents=data["bet_cents"],
        split=data["split"],
        doubled=data["doubled"],
        stood=data["stood"],
        surrendered=data["surrendered"],
    )


def _dump_shoe(shoe: ShoeLog) -> dict[str, Any]:
    return {"id": shoe.id, "number": shoe.number, "dealt": shoe.dealt}


def _load_shoe(data: dict[str, Any]) -> ShoeLog:
    return ShoeLog(data["id"], data["number"], data["dealt"])
