import json
import random
from contextlib import suppress
from dataclasses import replace
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack import Action, BlackjackError, replay
from blackjack.record import net_chips
from bot.core.refusals import Refusal
from bot.store.play.tables import StoredTable
from bot.tables import betting, dealing, snapshot
from tests.blackjack.strategies import rule_sets
from tests.support.table_helper import Pit


def anything(pit, chance):
    user, table = chance.randrange(1, 10), pit.table
    who = pit.wallet(user)
    pit.now += chance.choice([0, 1, 30])
    choices = [
        lambda: pit.bet(user, chance.choice(["5", "33", "half", "all", "max", "x"])),
        lambda: pit.apply(betting.add_chip, who, table.round_id, 25),
        lambda: pit.apply(chance.choice([betting.clear, betting.leave]), who, table.round_id),
        lambda: pit.ready(user),
        lambda: pit.ready(user),
    ]
    if table.in_play or table.counting_down:
        choices.append(lambda: pit.apply(dealing.time_out))
    if play := table.in_play:
        due = play.members[chance.choice(play.round.waiting_for)].user_id
        choices += [lambda: pit.act(due, chance.choice(list(Action)))] * 8
    with suppress(Refusal, BlackjackError):
        chance.choice(choices)()


@settings(max_examples=40)
@given(rule_sets, st.sampled_from([0, 0.8]), st.integers())
def test_chips_are_conserved_and_every_state_survives_a_restart(rules, penetration, seed):
    chance = random.Random(seed)
    with patch("secrets.token_bytes", chance.randbytes):
        pit = Pit(replace(rules, penetration=penetration))
        for _ in range(120):
            anything(pit, chance)
            table = pit.table
            assert table.held() == +pit.staked
            assert len(table.players) <= 7
            assert snapshot.load(StoredTable(2, 1, None, snapshot.dump(table), None)) == table
            assert table.secret.hex() not in repr(table) + repr(pit.view())
            assert repr(table.secret) not in repr(table) + repr(pit.view())
        pit.apply(dealing.close)
    records = [json.loads(record) for record in pit.records]
    assert set(pit.staked.values()) <= {0}
    assert all(record["net"] == net_chips(replay(record)) for record in records)
    won = sum(round(net * 100) for record in records for net in record["net"])
    assert pit.moved.total() == won == -pit.house
