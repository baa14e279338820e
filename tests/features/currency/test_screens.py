import json
import re

import pytest

from tests.support.panels import press, set_limit
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(
    guild={"look": "text", "gift_account_days": 0, "gift_member_days": 0}
)


async def test_no_main_screen_calls_a_named_currency_chips(room, rig):
    ann, admin, seen = room.ann, room.admin(), []

    async def run(who, command, **options):
        answer = await room.slash(who, command, **options)
        seen.extend(map(text_of, filter(None, (answer.response, *answer.followups))))

    await admin.slash(room.channel, "casino currency", name="coins", emoji="💎")
    await room.join(ann)
    await run(room.bob, "blackjack")
    seen.append(json.dumps((await room.click(ann, "Bet…")).modal))
    await room.click(room.bob, "Leave")
    await run(ann, "blackjack", bet="2.5")
    rig("5 6", dealer="T T", then="2")
    await room.deal(ann, bet=25)
    for labels in (["Hint"], ["More…"], ["Double", "Review"]):
        seen += [words(await room.click(ann, *labels)), room.text]
    for command in ("rules", "balance", "daily", "daily", "stats", "history", "train"):
        await run(ann, command)
    for command in ("leaderboard", "break", "mydata"):
        await run(ann, command)
    for member, amount in ((room.bob, "1"), (room.bob, "lots"), (ann, "5")):
        await run(ann, "give", member=member, amount=amount)
    seen.append(await set_limit(room, ann, "lots"))
    seen.append(words(await press(room, ann, "mydata", "Delete…")))
    seen.append(words(await press(room, ann, "break", "A day", "Start my break")))
    await run(ann, "blackjack", bet="25")
    for amount in ("1", "0", "all", "all"):
        await run(admin, "casino chips", action="take", member=room.bob, amount=amount)
    await run(admin, "casino season", balances="keep")
    await run(admin, "casino log")

    said = "\n".join(seen)
    assert re.findall(r".*(?:\b[Cc]hip|(?<![\d,.])1 coins).*", said) == []
    assert "Ann gave Bob 1 💎." in said
    assert "You have 950 coins 💎." in said
