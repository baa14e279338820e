import json

import pytest

RECORD = '{"bets": [100, 5], "cards": "TS AH 9C 6D KH 7S 5C 8D", "actions": ["hit"]}'


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_line_gets_one_answer_and_a_bad_one_fails_the_run(upcard):
    bad = [
        "{",
        "[]",
        "[" * 100_000,
        '{"bets": [' + "9" * 5000 + "]}",
        RECORD.replace("hit", "split"),
    ]
    result = upcard("replay", "--json", "-", input="\n".join([RECORD, *bad, RECORD]))
    assert [answer.get("net") for answer in answers(result)] == [
        [100, 7.5],
        *[None] * 5,
        [100, 7.5],
    ]
    assert all(set(answer) == {"error"} for answer in answers(result)[1:-1])
    assert result.exit_code == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_files_as_windows_saves_them(upcard, tmp_path, encoding):
    (tmp_path / "r.jsonl").write_bytes(f"{RECORD}\r\n\r\n{RECORD}\r\n".encode(encoding))
    result = upcard("replay", "--json", "r.jsonl")
    assert [answer["net"] for answer in answers(result)] == [[100, 7.5]] * 2
    assert result.exit_code == 0


def test_it_narrates(upcard):
    record = {
        "bets": [10],
        "cards": "8S AH 8D 6C 3H TC 9D",
        "actions": ["insure", "split", "double", "stand"],
    }
    assert upcard("replay", "-", input=json.dumps(record)).stdout.splitlines()[1:-1] == [
        "  Seat 1 bets 10 and gets 8♠ 8♦ (16).",
        "  The dealer shows A♥.",
        "  Seat 1 takes insurance.",
        "  Seat 1 splits: 8♠ 3♥ (11).",
        "  Seat 1 doubles: 8♠ 3♥ 10♣ (21).",
        "  Seat 1 stands on 8♦ 9♦ (17).",
        "  The dealer has A♥ 6♣ (soft 17).",
        "  Seat 1 wins with 8♠ 3♥ 10♣ (21): +20.",
        "  Seat 1 pushes with 8♦ 9♦ (17).",
        "  Seat 1 settles insurance: -5.",
        "  Seat 1 ends the round at +15.",
    ]


def test_whole_numbers_may_have_a_point(upcard):
    record = RECORD.replace('"bets": [100,', '"rules": {"decks": 2.0}, "bets": [100.0,')
    assert answers(upcard("replay", "--json", "-", input=record))[0]["net"] == [100, 7.5]


@pytest.mark.parametrize(
    "change",
    [
        {"rules": {"preset": "VEGAS"}},
        {"rules": {"Preset": " Vegas ", "split-aces": "One Card", "blackjack_pays": "3 : 2"}},
        {"actions": ["Hit "]},
        {"cards": "ts, ah, 9c, 6d,kh, 7s, 5c, 8d"},
    ],
)
def test_names_as_people_type_them(upcard, change):
    result = upcard("replay", "--json", "-", input=json.dumps(json.loads(RECORD) | change))
    assert [answer.get("net") for answer in answers(result)] == [[100, 7.5]]


TOGETHER = {
    "version": 2,
    "bets": [10, 20],
    "cards": "8S 5H 6D 8C 6S TC TH 3D TD 9C 7H",
    "actions": ["split", "double", "stand", "stand"],
    "seats": [0, 1, 0, 0],
}


def test_a_round_played_together_is_replayed_by_its_seats(upcard):
    records = [TOGETHER, TOGETHER | {"seats": [0, 1, 0]}]
    result = upcard("replay", "--json", "-", input="\n".join(map(json.dumps, records)))
    assert answers(result) == [
        {"net": [20, 40], "dealer": "6D TC 9C", "hands": [["8S TH", "8C TD"], ["5H 6S 3D"]]},
        {"error": "seats lists 3 and actions 4: each action needs its seat"},
    ]
    assert result.exit_code == 1


def test_it_narrates_moves_made_together_in_their_order(upcard):
    assert upcard("replay", "-", input=json.dumps(TOGETHER)).stdout.splitlines()[4:9] == [
        "  Everyone plays at once. The moves are in the order that the table took them.",
        "  Seat 1 splits: 8♠ 10♥ (18).",
        "  Seat 2 doubles: 5♥ 6♠ 3♦ (14).",
        "  Seat 1 stands on 8♠ 10♥ (18).",
        "  Seat 1 stands on 8♣ 10♦ (18).",
    ]
