"""Notes what the channels showed, and holds the database to it after a crash.

Whatever was shown must have been committed first. So the database may be ahead of the screen,
but never behind it and never on another path.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from blackjack import replay
from blackjack.money import CHIP
from bot.store.chips import audit, wallets
from bot.store.guilds.settings import GuildSettings
from bot.store.play import rounds, tables
from bot.tables import keys, snapshot
from bot.ui import text
from bot.ui.interactions import ids
from bot.ui.table import decisions
from tests.support import messages
from tests.support.loopback.world import EPHEMERAL, text_of

_CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]")
_BET = re.compile(r"user(\d+) (?:has ([\d,]+) down|is ready with ([\d,]+))")
_NET = re.compile(r"(?i)(?:blackjack|wins|bust) ([+-][\d,.]+)|(?:loses|surrenders) ([\d,.]+)")


@dataclass
class Seen:
    """Of one round. The players only ever raise a bet, so the largest is the newest."""

    table_id: int
    kind: str  # of table: public, private, overflow or tournament
    bets: dict = field(default_factory=dict)
    ready: set = field(default_factory=set)
    moves: dict = field(default_factory=dict)  # each confirmed move, under its decision
    own_moves: dict = field(default_factory=dict)  # together: under its member and their count
    counts: set = field(default_factory=set)  # together: each seat's count of moves, as shown
    insured: dict = field(default_factory=dict)
    decisions: int = 0  # the most that had been made
    cards: Counter = field(default_factory=Counter)
    results: set = field(default_factory=set)  # each list of the hands' nets, once it was over


class Books(NamedTuple):
    audit: list
    tables: dict  # by id
    records: list  # each with its server
    balances: dict  # by server and member


def read_books(connection, members):
    """``members`` has each server's."""
    return Books(
        audit.faults(connection, snapshot.held_by),
        {row.id: snapshot.load(row) for row in tables.every(connection)},
        [(g, json.loads(r)) for g in members for r in rounds.oldest_first(connection, g)],
        {
            (guild, user): wallet.balance
            for guild, users in members.items()
            for user, wallet in wallets.find(connection, guild, users).items()
        },
    )


class Witness:
    def __init__(self, discord):
        self.checked = Counter()
        self.filed = {}  # the record of each round that has finished
        self.tournament_guilds = set()  # which have no other tables
        self._seen = {}
        discord.watchers.append(self._saw)

    def confirmed(self, channel, message, user, custom_id):
        """The click was answered with the table, which a refused one never is."""
        target = ids.parse(custom_id)
        round_id, decision = decisions.read(target)
        if target.verb in ("insure", "decline"):
            self._round(channel, message, round_id).insured[str(user)] = target.verb == "insure"
        elif target.verb in ("hit", "stand", "double", "split"):
            seen = self._round(channel, message, round_id)
            if isinstance(decision, int):
                seen.moves[decision] = target.verb
            else:
                seen.own_moves[str(user), decision] = target.verb

    def faults(self, books):
        """A sentence for each promise that is broken."""
        found = [*books.audit, *self._of_records(books), *_of_balances(books)]
        for round_id, seen in list(self._seen.items()):
            if seen.kind == "tournament" and not seen.cards:  # an ending returns an undealt bet
                continue
            lost = self._lost(round_id, seen, books.tables.get(seen.table_id))
            found += [f"Round {round_id}: {fault}." for fault in lost]
            if round_id in self.filed:
                del self._seen[round_id]
        return found

    def _round(self, channel, message, round_id):
        if message["flags"] & EPHEMERAL:
            owner = int(message["interaction_metadata"]["user"]["id"])
            entered = channel.guild in self.tournament_guilds
            kind = "tournament" if entered else "private"
            new = Seen(keys.of_member(channel.guild, owner, "t" if entered else "").id, kind)
        else:
            new = Seen(channel.id, "overflow" if channel.parent else "public")
        return self._seen.setdefault(round_id, new)

    def _saw(self, channel, message):
        words, buttons = text_of(message), messages.buttons(message["components"])
        targets = {label: ids.parse(button["custom_id"]) for label, button in buttons.items()}
        if not (main := targets.get("Deal") or targets.get("Stand") or targets.get("Insure")):
            return
        round_id, decision = decisions.read(main)
        seen = self._round(channel, message, round_id)
        cards = Counter(_CARD.findall(words))
        if "Deal" not in targets:
            seen.cards |= cards
            seen.decisions = max(seen.decisions, main.number)
            seen.counts |= set() if isinstance(decision, int) else {decision}
            return
        for user, down, ready in _BET.findall(words):
            seen.bets[user] = max(seen.bets.get(user, 0), int((down or ready).replace(",", "")))
            seen.ready |= {user} if ready else set()
        if "Verify" in targets:
            last = self._round(channel, message, targets["Verify"].scope)
            last.cards |= cards
            nets = (signed or f"-{lost}" for signed, lost in _NET.findall(words))
            last.results.add(tuple(net.replace(",", "") for net in nets))

    def _of_records(self, books):
        counted = Counter(record["round"] for _, record in books.records)
        for _, record in books.records:
            if self.filed.setdefault(record["round"], record) != record:
                yield f"Round {record['round']} finished in two ways."
            if record.get("void"):
                yield f"Round {record['round']} was voided."
        for round_id in self.filed:
            if counted[round_id] != 1:
                yield f"Round {round_id} is filed {counted[round_id]} times."

    def _lost(self, round_id, seen, table):
        moves = len(seen.moves) + len(seen.own_moves) + len(seen.insured)
        self.checked.update({f"{seen.kind} moves": moves, "moves together": len(seen.own_moves)})
        self.checked.update(bets=len(seen.bets), moves=moves, results=len(seen.results))
        if seen.kind == "tournament":
            self.checked["tournament results"] += len(seen.results)
        if record := self.filed.get(round_id):
            state, players = replay(record), record["players"]
        elif table is None or table.round_id != round_id:
            yield "it is neither open nor filed"
            return
        elif play := table.in_play:
            state, players = play.round, [str(member.user_id) for member in play.members]
        else:
            if seen.cards:
                yield "its deal was undone"
            yield from _lost_bets(seen.bets, {str(p.user_id): p.bet for p in table.players})
            if not seen.ready <= {str(p.user_id) for p in table.players if p.ready}:
                yield "a player is no longer ready"
            return
        seats = dict(zip(players, state.seats, strict=True))
        # Whoever was not ready when the cards came has had their bet back.
        dealt = {
            user: bet for user, bet in seen.bets.items() if user in seats or user in seen.ready
        }
        yield from _lost_bets(dealt, {user: seat.bet_cents // CHIP for user, seat in seats.items()})
        if any(
            user not in seats or seats[user].insured != said for user, said in seen.insured.items()
        ):
            yield "an answer to the insurance offer is gone"
        if missing := seen.cards - Counter(map(text.card, state.drawn)):
            yield f"the cards {list(missing)} were shown, and are gone"
        if len(state.moves) < seen.decisions:
            yield f"{seen.decisions} moves were shown, and {len(state.moves)} are left"
        for number, verb in seen.moves.items():
            if state.moves[number : number + 1] != (verb,):
                yield f"move {number} was confirmed as {verb}, and is not"
        yield from _lost_together(seen, state, players)
        if seen.results and not (state.over and seen.results == {_hand_nets(state)}):
            yield f"the results {seen.results} were shown, and are not those filed"


def _of_balances(books):
    won = Counter()
    for guild, record in books.records:
        for user, net in zip(record["players"], record["net"], strict=True):
            won[guild, int(user)] += int(Decimal(str(net)) * CHIP)
    for table in books.tables.values():
        # A natural or a bust is settled while the rest of its round plays on.
        for seat, member in enumerate(table.in_play.members if table.in_play else ()):
            won[table.guild_id, member.user_id] += table.in_play.round.net_cents(seat) or 0
    for whose, balance in books.balances.items():
        if balance != (due := GuildSettings().starting_chips * CHIP + won[whose]):
            yield f"Member {whose} has {balance} cents, but their rounds make it {due}."


def _lost_together(seen, state, players):
    made = [[] for _ in players]
    passed = {(0,) * len(players)}  # each list of the seats' counts that the round went through
    for seat, move in zip(state.movers, state.moves, strict=state.together):
        made[seat].append(move)
        passed.add(tuple(map(len, made)))
    if seen.counts and not (state.together and seen.counts <= passed):
        yield f"the seats' counts {seen.counts} were shown, and the moves took another order"
    for (user, counts), verb in seen.own_moves.items():
        seat = players.index(user) if user in players else None
        if seat is None or made[seat][counts[seat] : counts[seat] + 1] != [verb]:
            yield f"a move of member {user} was confirmed as {verb}, and is not"


def _lost_bets(seen, stored):
    for user, bet in seen.items():
        if stored.get(user, 0) < bet:
            yield f"member {user} saw a bet of {bet}, and has {stored.get(user, 0)}"


def _hand_nets(state):
    hands = (hand for seat in state.seats for hand in seat.hands)
    nets = (h.net_cents(h.outcome(state.dealer, state.rules), state.rules) for h in hands)
    return tuple(text.signed(net).replace(",", "") for net in nets if net)
