"""Seeded records of whole shoes, straight from the engine, and ways to save and forge them."""

import json

from blackjack import Action, Round, Rules, Shoe
from blackjack.cards import DECK, format_cards
from blackjack.record import net_chips, record_of, version_of
from blackjack.rules import PRESETS
from blackjack.shoe import commitment, needs_shuffle

SWITCHES = {
    "decks": range(1, 9),
    "blackjack_pays": ("3:2", "6:5", "1:1"),
    "max_hands": range(1, 5),
    "max_hands_aces": range(1, 5),
    "split_aces": ("one_card", "hit", "free"),
    "penetration": (0, 0.1, 0.25, 0.5, 0.8),
} | {name: (True, False) for name, value in Rules().switches().items() if type(value) is bool}


def random_rules(chance):
    names = chance.sample(sorted(SWITCHES), chance.randint(1, len(SWITCHES)))
    return {"preset": chance.choice(list(PRESETS))} | {n: chance.choice(SWITCHES[n]) for n in names}


def shoe_of(chance, switches, *, voids=0.0, favourite=Action.SPLIT, out=0, together=False):
    """Each round of one shoe, from ``out`` cards dealt to its end, or to a voided round."""
    rules, dealt, records = Rules.parse(switches), tuple(chance.sample(DECK, out)), []
    while not records or not (needs_shuffle(rules, len(dealt)) or "void" in records[-1]):
        bets = [chance.choice((1, 5, 7, 333, 10**12 - 1)) for _ in range(chance.randint(1, 7))]
        seeds = [f"{chance.getrandbits(60)}:{chance.choice(('', 'añejo🂡'))}" for _ in bets]
        secret, state = _deal(chance, rules, bets, seeds, format_cards(dealt), together)
        while not state.over and chance.random() >= voids:
            seat = chance.choice(state.waiting_for) if together else state.waiting_for[0]
            legal = state.legal_actions(seat)
            weights = [12 if action is favourite else 1 for action in legal]
            state = state.play(seat, chance.choices(legal, weights)[0])
        hashed = commitment(secret)
        proof = {"version": 1, "commitment": hashed, "secret": secret.hex(), "seeds": seeds}
        records.append(
            {"version": version_of(state), "round": hashed[:16]}
            | {"number": len(records) + 1 + bool(out)}
            | {"shoe": records[0]["round"] if records else hashed[:16]}
            | record_of(state)
            | {"rules": switches, "net": net_chips(state), "players": ["7"] * len(bets)}
            | {"proof": proof | {"dealt": format_cards(dealt)}}
            | ({} if state.over else {"void": True})
        )
        dealt += state.drawn
    return records


def _deal(chance, rules, bets, seeds, dealt, together):
    """A pair of aces is rare and has the most rules, so some deals are tried again for one."""
    for _ in range(chance.choice((1, 1, 1, 25))):
        secret = chance.randbytes(32)
        state = Round.deal(rules, bets, Shoe.shuffled(rules.decks, secret, seeds, dealt), together)
        if any(all(card.is_ace for card in seat.hands[0].cards) for seat in state.seats):
            break
    return secret, state


def forgeries(chance, record):
    """The record with one thing changed, under a name for each change."""

    def one_changed(items, change):
        at = chance.randrange(len(items))
        return [*items[:at], change(items[at]), *items[at + 1 :]]

    def another(options):
        return lambda old: chance.choice([new for new in options if new != old])

    cards, actions, proof = record["cards"].split(), record["actions"], record["proof"]
    switch, deck = chance.choice(sorted(SWITCHES)), list(map(str, DECK))
    changes = {
        "net": {"net": one_changed(record["net"], lambda net: net + 0.5)},
        "net lost": {"net": record["net"][1:]},
        "bet": {"bets": one_changed(record["bets"], lambda bet: bet + 1)},
        "seat added": {"bets": [*record["bets"], 5]},
        "action": {"actions": one_changed(actions or ["hit"], another([a.value for a in Action]))},
        "action lost": {"actions": actions[:-1]},
        "action added": {"actions": [*actions, "stand"]},
        "card": {"cards": " ".join(one_changed(cards, another(deck)))},
        "cards cut off": {"cards": " ".join(cards[: -chance.randint(1, 3)])},
        "card added": {"cards": " ".join([*cards, "AS"])},
        "void": {"void": "void" not in record},
        "voided early": {"void": True, "actions": [], "net": [0] * len(record["net"])},
        "rule": {"rules": record["rules"] | {switch: chance.choice(SWITCHES[switch])}},
        "number": {"number": record["number"] + chance.choice((-1, 1))},
        "round": {"round": "0" * 16},
        "secret": {"proof": proof | {"secret": chance.randbytes(32).hex()}},
        "seed": {"proof": proof | {"seeds": one_changed(proof["seeds"], lambda s: s + "0")}},
        "dealt": {"proof": proof | {"dealt": f"{proof['dealt']} {chance.choice(deck)}"}},
    }
    return {name: record | change for name, change in changes.items()}


def forged_seats(chance, record):
    """The same for the ``seats`` of a round in which several seats moved."""
    seats, count = record["seats"], len(record["bets"])
    at = chance.randrange(len(seats))
    moves = chance.sample(list(zip(seats, record["actions"], strict=True)), len(seats))

    def with_seat(seat):
        return {"seats": [*seats[:at], seat, *seats[at + 1 :]]}

    changes = {
        "another seat": with_seat((seats[at] + chance.randrange(1, count)) % count),
        "no such seat": with_seat(chance.choice((-1, count))),
        "seat lost": {"seats": seats[:-1]},
        "seat added": {"seats": [*seats, 0]},
        "seats sorted": {"seats": sorted(seats)},
        "moves reordered": {"seats": [s for s, _ in moves], "actions": [a for _, a in moves]},
    }
    unseated = {name: value for name, value in record.items() if name != "seats"}
    forged = {name: record | change for name, change in changes.items()}
    return forged | {"seats lost": unseated, "told as turns": unseated | {"version": 1}}


def as_lines(records):
    return "\n".join(map(json.dumps, records))


def as_export(*servers, **options):
    held = {str(n): {"ledger": [], "rounds": rounds} for n, rounds in enumerate(servers, 1)}
    return json.dumps({"user_id": "7", "break_until": None, "servers": held}, **options)


def as_people_save(records):
    """Texts that each hold just these records."""
    lines = [json.dumps(record) for record in records]
    indented = [json.dumps(record, indent=2) for record in records]
    return {
        "indented": "\n".join(indented),
        "indented and joined": "".join(indented),
        "not indented": "\n".join(json.dumps(record, indent=0) for record in records),
        "array": json.dumps(records),
        "indented array": json.dumps(records, indent="\t").replace("\n", "\r\n"),
        "array of lines": "[\n" + ",\n".join(lines) + "\n]",
        "lines with commas": ",\n".join(lines) + ",",
        "from a chat": f"```json\n{as_lines(records)}\n```",
        "one line": "".join(lines),
        "export": as_export(records[:1], [], records[1:]),
        "indented export": as_export(records, indent=1),
    }
