"""A table as versioned JSON.

This is a stored format, and tests/fixtures holds samples that every later version must finish.
The round is stored as it stands, not as a log to replay, so a changed engine cannot change it.
"""

from functools import lru_cache
from typing import Any

import orjson

from blackjack.actions import Action
from blackjack.cards import format_cards, parse_cards
from blackjack.hands import Hand, Seat
from blackjack.round import Phase, Round
from blackjack.rules import Rules
from blackjack.shoe import Shoe
from blackjack.view import view
from bot.store.notes import Notes
from bot.store.tables import StoredTable
from bot.store.wallets import Member
from bot.tables.records import to_json
from bot.tables.settings import TableSettings
from bot.tables.state import Play, Player, ShoeLog, Table

SNAPSHOT_VERSION = 1


class UnreadableSnapshot(Exception):
    """The message never quotes the snapshot, which holds a secret."""


def dump(table: Table) -> str:
    return to_json(
        {
            "version": SNAPSHOT_VERSION,
            "settings": _plain(table.settings, rules=table.settings.rules.switches()),
            "secret": table.secret.hex(),
            "shoe": _plain(table.shoe),
            "players": [_plain(player) for player in table.players],
            "play": table.play and _dump_play(table.play),
            "deadline": table.deadline,
        }
    )


def load(stored: StoredTable) -> Table:
    try:
        data = orjson.loads(stored.snapshot)
        if data["version"] != SNAPSHOT_VERSION:
            raise UnreadableSnapshot("unknown version")
        settings = data["settings"]
        settings["denominations"] = tuple(settings.get("denominations", ()))
        table = Table(
            guild_id=stored.guild_id,
            channel_id=stored.channel_id,
            settings=_shared(TableSettings(**settings | {"rules": _rules(settings["rules"])})),
            secret=bytes.fromhex(data["secret"]),
            shoe=_load_shoe(data["shoe"]),
            players=tuple(Player(**player) for player in data["players"]),
            play=data["play"] and _load_play(data["play"]),
            deadline=data["deadline"],
        )
        # Damage should show now, when the table can be voided, and not on some later click.
        table.held()
        if table.play:
            view(table.play.round)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UnreadableSnapshot(type(error).__name__) from None
    return table


def held_by(stored: StoredTable) -> dict[int, int] | None:
    try:
        return load(stored).held()
    except UnreadableSnapshot:
        return None


@lru_cache(maxsize=256)
def _shared(settings: TableSettings) -> TableSettings:
    """Most tables have the same, so they share one copy."""
    return settings


def _rules(switches: dict[str, Any]) -> Rules:
    return _parsed(to_json(switches))


@lru_cache(maxsize=256)
def _parsed(switches: str) -> Rules:
    return Rules.parse(orjson.loads(switches))


def _plain(value: Any, **spelt_out: Any) -> dict[str, Any]:
    return {name: getattr(value, name) for name in value.__slots__} | spelt_out


def _dump_play(play: Play) -> dict[str, Any]:
    state = play.round
    return {
        "members": [_plain(member) for member in play.members],
        "secret": play.secret.hex(),
        "seeds": play.seeds,
        "shoe": _plain(play.shoe),
        "rules": state.rules.switches(),
        "phase": state.phase,
        "seats": [
            _plain(seat, hands=[_plain(h, cards=format_cards(h.cards)) for h in seat.hands])
            for seat in state.seats
        ],
        "dealer": format_cards(state.dealer),
        "drawn": format_cards(state.drawn),
        "moves": state.moves,
        "notes": _plain(play.notes),
    }


def _load_play(data: dict[str, Any]) -> Play:
    rules, log = _rules(data["rules"]), _load_shoe(data["shoe"])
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
    )
    on_table = [card for seat in state.seats for hand in seat.hands for card in hand.cards]
    if sorted([*on_table, *state.dealer]) != sorted(drawn):
        raise UnreadableSnapshot("the cards on the table are not those drawn")
    if not (state.over or state.waiting_for):
        raise UnreadableSnapshot("the round is waiting for nobody")
    members = tuple(Member(**member) for member in data["members"])
    return Play(state, members, secret, seeds, log, Notes.load(data.get("notes", {})))


def _load_seat(data: dict[str, Any]) -> Seat:
    hands = tuple(Hand(**hand | {"cards": parse_cards(hand["cards"])}) for hand in data["hands"])
    return Seat(data["bet_cents"], hands, data["insured"])


def _load_shoe(data: dict[str, Any]) -> ShoeLog:
    smallest = {int(user_id): bet for user_id, bet in data["smallest_bets"].items()}
    return ShoeLog(data["id"], data["number"], data["dealt"], smallest)
