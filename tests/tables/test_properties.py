import json
import random
from contextlib import suppress
from dataclasses import replace
from functools import partial
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack import Action, BlackjackError, replay
from blackjack.record import net_chips
from bot.core.refusals import Refusal
from bot.store.play.tables import StoredTable
from bot.tables import betting, dealing, snapshot
from tests.blackjack.strategies import rule_sets
from tests.support.bare_table import BareTable


def anything(bare, chance):
    user, table = chance.randrange(1, 10), bare.table
    who = bare.wallet(user)
    bare.now += chance.choice([0, 1, 30])
    choices = [
        lambda: bare.bet(user, chance.choice(["5", "33", "half", "all", "max", "x"])),
        lambda: bare.apply(betting.add_chip, who, table.round_id, 25),
        lambda: bare.apply(chance.choice([betting.clear, betting.leave]), who),
        lambda: bare.apply(partial(betting.scale, twice=bool(user % 2)), who, table.round_id),
        lambda: bare.ready(user),
        lambda: bare.ready(user),
    ]
    if table.in_play or table.counting_down:
        choices.append(lambda: bare.apply(dealing.time_out))
    if play := table.in_play:
        due = play.members[chance.choice(play.round.waiting_for)].user_id
        choices += [lambda: bare.act(due, chance.choice(list(Action)))] * 8
    with suppress(Refusal, BlackjackError):
        chance.choice(choices)()


@settings(max_examples=40)
@given(rule_sets, st.sampled_from([0, 0.8]), st.integers())
def test_chips_are_conserved_and_every_state_survives_a_restart(rules, penetration, seed):
    chance = random.Random(seed)
    with patch("secrets.token_bytes", chance.randbytes):
        bare = BareTable(replace(rules, penetration=penetration))
        for _ in range(120):
            anything(bare, chance)
            table = bare.table
            assert table.held() == +bare.staked
            assert len(table.players) <= 7
            assert snapshot.load(StoredTable(2, 1, None, snapshot.dump(table), None)) == table
            assert table.secret.hex() not in repr(table) + repr(bare.view())
            assert repr(table.secret) not in repr(table) + repr(bare.view())
        bare.apply(dealing.close)
    records = [json.loads(record) for record in bare.records]
    assert set(bare.staked.values()) <= {0}
    assert all(record["net"] == net_chips(replay(record)) for record in records)
    won = sum(round(net * 100) for record in records for net in record["net"])
    assert bare.moved.total() == won == -bare.house
