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
from tests.support.loopback import seats as seat_lines
from tests.support.loopback.world import EPHEMERAL, text_of

_CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]")
_NET = re.compile(r"^(?:user\d+|↳) (?:.* )?· ([+±-][\d,.]+)", re.MULTILINE)


def direction(round_id):
    """1 if the crowd only raises its bets for this round, and -1 if it only lowers them."""
    return 1 if int(round_id[-1], 16) % 2 else -1


@dataclass
class Seen:
    """Of one round. Its bets only ever move one way, so the furthest is the newest."""

    table_id: int
    kind: str  # of table: public, private, overflow or tournament
    direction: int
    bets: dict = field(default_factory=dict)
    ready: set = field(default_factory=set)
    moves: dict = field(default_factory=dict)  # each confirmed move, under its decision
    own_moves: dict = field(default_factory=dict)  # together: under its member and their count
    counts: set = field(default_factory=set)  # together: each seat's count of moves, as shown
    insured: dict = field(default_factory=dict)
    decisions: int = 0  # the most that had been made
    cards: Counter = field(default_factory=Counter)
    results: set = field(default_factory=set)  # each list of the lines' nets, once it was over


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
        self.unwatched = set()  # the servers whose bets are sealed, which have a check of their own
        self._seen = {}
        self._newest, self._previous = {}, {}  # each table's round, and the one before each round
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
            table_id = keys.of_member(channel.guild, owner, "t" if entered else "").id
            new = Seen(table_id, kind, 1 if entered else direction(round_id))
        else:
            new = Seen(channel.id, "overflow" if channel.parent else "public", direction(round_id))
        return self._seen.setdefault(round_id, new)

    def _saw(self, channel, message):
        words, buttons = text_of(message), messages.buttons(message["components"])
        targets = {label: ids.parse(button["custom_id"]) for label, button in buttons.items()}
        main = targets.get("Deal") or targets.get("Stand") or targets.get("Insure")
        if not main or channel.guild in self.unwatched:
            return
        round_id, decision = decisions.read(main)
        seen = self._round(channel, message, round_id)
        if round_id not in self._previous:  # none is skipped, as a deal needs its round's button
            self._previous[round_id] = self._newest.get(seen.table_id)
            self._newest[seen.table_id] = round_id
        cards = Counter(_CARD.findall(words))
        if "Deal" not in targets:
            seen.cards |= cards
            seen.decisions = max(seen.decisions, main.number)
            seen.counts |= set() if isinstance(decision, int) else {decision}
            return
        for name, bet in seat_lines.bets(words).items():
            user, furthest = name.removeprefix("user"), max if seen.direction > 0 else min
            seen.bets[user] = furthest(seen.bets.get(user, bet), bet)
        seen.ready |= {name.removeprefix("user") for name in seat_lines.ready(words)}
        if cards:
            last = self._round(channel, message, self._previous[round_id])
            last.cards |= cards
            if "reveal.gif" in str(message["components"][0]):  # which holds the results back
                self.checked["reveals"] += 1
            else:
                last.results.add(tuple(_NET.findall(words)))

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
            stored = {str(p.user_id): table.bet_of(p.user_id) for p in table.players}
            yield from _lost_bets(seen.bets, stored, seen.direction)
            if not seen.ready <= {str(p.user_id) for p in table.players if p.ready}:
                yield "a player is no longer ready"
            return
        seats = dict(zip(players, state.seats, strict=True))
        # Whoever was not ready when the cards came has had their bet back.
        dealt = {
            user: bet for user, bet in seen.bets.items() if user in seats or user in seen.ready
        }
        stored = {user: seat.bet_cents // CHIP for user, seat in seats.items()}
        yield from _lost_bets(dealt, stored, seen.direction)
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
        if seen.results and not (state.over and seen.results == {tuple(_nets(state))}):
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


def _lost_bets(seen, stored, way):
    for user, bet in seen.items():
        if user not in stored or (stored[user] - bet) * way < 0:
            yield f"member {user} saw a bet of {bet}, and has {stored.get(user, 0)}"


def _nets(state):
    """Each seat's, and after a split each of its hands'."""
    for index, seat in enumerate(state.seats):
        split = seat.hands if len(seat.hands) > 1 else ()
        nets = (h.net_cents(h.outcome(state.dealer, state.rules), state.rules) for h in split)
        yield from (text.signed(net) if net else "±0" for net in (state.net_cents(index), *nets))
