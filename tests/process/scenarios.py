"""What can go wrong between a table and Discord. ``Table.check`` judges how each one ends."""

import asyncio
import math
from functools import partial

from tests.process.stage import ANN, BOB
from tests.support import messages
from tests.support.loopback.faults import EDITS

SCENARIOS = {}
_IDENTIFY, _RESUME = 2, 6


def scenario(*cases):
    """Register it once, or once for each case, which is a dictionary of its arguments."""

    def register(work):
        for case in cases or [{}]:
            name = "-".join([work.__name__, *(f"{key}={value}" for key, value in case.items())])
            SCENARIOS[name] = partial(work, **case)
        return work

    return register


async def outlasts_its_clock(table):
    before = await table.stored()
    await table.stage.until_a_timeout_elsewhere()
    assert (await table.stored()).play == before.play


async def in_thread(table):
    thread = await table.discord.add_channel(table.channel.guild, parent=table.id)
    table.id, table.channel = thread, table.discord.channels[thread]


# Interactions and tokens.


@scenario()
async def a_callback_misses_the_deadline(table):
    await table.deal()
    table.channel.deadline_seconds = 3
    table.fail("callback", wait=3.1)
    await table.stand()
    await table.shows_newest()
    assert table.channel.counts[10062] == 1


@scenario({"error": 502}, {"hang_up": True})
async def a_callback_takes_effect_and_seems_to_fail(table, **how):
    await table.deal()
    table.fail("callback", afterwards=True, **how)
    if (await table.send("Stand")).type == 7:  # a busy bot acknowledges first
        await table.until(lambda: table.channel.counts[40060])
    await table.settles()


@scenario({"error": 50027}, {"error": 10015})
async def a_dead_token_is_tried_once(table, error):
    await table.deal()
    table.fail("callback", error=10062, times=2)
    dead = table.fail("token_edit", error=error, times=math.inf)
    await table.stand()
    await table.shows_newest()
    await table.add_five(down=15)
    tried = [
        r.path for r in table.discord.requests if (r.channel, r.kind) == (table.id, "token_edit")
    ]
    assert 0 < dead.hits == len(set(tried[-dead.hits :]))


# Errors that pass.


@scenario(
    {"error": 429},
    {"error": 429, "scope": "global"},
    {"error": 429, "scope": "cloudflare"},
    {"error": 500},
    {"error": 503, "times": 2},
    {"hang_up": True},
    {"wait": 4},
)
async def a_channel_edit_fails_for_a_while(table, **how):
    await table.deal()
    table.force_channel()
    fault = table.fail("channel_edit", **how)
    await table.stand()
    await table.shows_newest()
    assert fault.hits == fault.times


@scenario({"error": 429}, {"error": 502}, {"hang_up": True})
async def each_way_in_fails_once(table, **how):
    await table.deal()
    for kind in EDITS:
        table.fail(kind, **how)
    await table.stand()


@scenario()
async def clicks_outrun_the_channels_rate_limit(table):
    await table.open()
    table.channel.token_seconds = 0
    table.fail("callback", error=10062, times=math.inf)
    for down in range(15, 50, 5):
        await table.add_five(down)
    assert table.channel.counts["channel_edit"] == 7


@scenario({"error": 400001}, {"error": 40005})
async def a_refused_picture_gives_way_to_text(table, error):
    await table.deal()
    refusal = table.fail(error=error, uploads_only=True, times=math.inf)
    await table.stand()
    await table.shows_newest()
    await table.add_five(down=15)
    assert refusal.hits <= 1
    assert table.discord.table(table.id)["components"][0]["type"] != 12


@scenario()
async def an_invalid_request_is_logged_and_not_repeated(table):
    await table.deal()
    table.force_channel()
    invalid = table.fail("channel_edit", error=50035, times=math.inf)
    await table.stand()
    await table.stage.log.shows("[error    ] A table was not redrawn")
    hits = invalid.hits
    await table.stage.until_a_retry_elsewhere()
    assert invalid.hits == hits
    invalid.end()
    table.send("Stand")  # stale, which brings the table up to date


# Slow and reordered requests.


@scenario()
async def seven_at_once_all_count(table):
    discord, users = table.discord, range(11, 18)
    table.fail(wait=0.05, times=math.inf)
    await asyncio.gather(*(discord.slash(user, "blackjack", table.id) for user in users))
    await table.until(lambda: all(table.bet(user) == 5 for user in users))
    await asyncio.gather(*(discord.click(user, "+25", table.id) for user in users))
    await table.until(lambda: all(table.bet(user) == 30 for user in users))
    assert len(table.channel.messages) == 1


@scenario()
async def a_change_is_undone_while_it_is_being_shown(table):
    await table.deal()
    await table.discord.slash(BOB, "blackjack", table.id, bet="10")
    await table.until(lambda: "user8 (10)" in table.text)
    slow = table.fail("token_edit", "channel_edit", tables_only=True, wait=asyncio.Event())
    await table.discord.slash(BOB, "blackjack", table.id, bet="100")
    await table.until(lambda: slow.hits)
    undone = await table.discord.slash(BOB, "blackjack", table.id, bet="10")
    await table.until(lambda: undone.words)
    slow.end()
    await table.until(lambda: "user8 (100)" in table.text)
    await table.until(lambda: "user8 (10)" in table.text)
    await table.stand()


@scenario()
async def a_hung_edit_is_overtaken_and_then_lands(table):
    await table.deal()
    hung = table.fail(*EDITS, tables_only=True, wait=asyncio.Event())
    await table.stand()
    await table.until(lambda: hung.hits)
    await table.discord.slash(BOB, "blackjack", table.id, bet="20")
    await table.until(lambda: table.bet(BOB) == 20)
    shown = []
    table.discord.watchers.append(
        lambda channel, _: channel is table.channel and shown.append(table.text)
    )
    hung.wait.set()
    await table.until(lambda: shown)
    assert "user8" not in shown[0]


@scenario()
async def an_edit_fails_and_then_lands_on_a_newer_one(table):
    await table.deal()
    table.force_channel()
    ghost = table.fail("channel_edit", error=503, lands_on=asyncio.Event())
    await table.stand()
    await table.until(lambda: ghost.hits)
    await table.discord.slash(BOB, "blackjack", table.id, bet="20")
    await table.until(lambda: table.bet(BOB) == 20)
    ghost.lands_on.set()
    await table.until(lambda: "user8" not in table.text)


@scenario({"error": 502}, {"hang_up": True})
async def a_post_takes_effect_and_seems_to_fail(table, **how):
    await table.deal()
    await table.summon(afterwards=True, **how)
    stray = table.discord.table(table.id)
    await table.until(lambda: not messages.live(stray["components"]))
    await table.shows_newest()
    await table.stand()


@scenario({"retry_after": 0.1}, {"retry_after": 600})
async def an_old_message_runs_out_of_edits(table, retry_after):
    table.channel.age_seconds = 3_601
    await table.deal()
    old, table.channel.age_seconds = table.discord.table(table.id), 0
    table.force_channel()
    # The limit is on the old message alone, and it is the only one that is edited here.
    table.fail(
        "channel_edit", error=30046, retry_after=retry_after, times=5 if retry_after < 1 else 1
    )
    await table.stand()
    await table.until(lambda: table.discord.table(table.id) is not old)
    await table.knows_its_message()
    # It keeps its buttons until it can be edited, or is clicked.
    if messages.live(old["components"]):
        await table.discord.click(ANN, "Stand", table.id, message=old)


# Things that go.


@scenario({"heard": True}, {"heard": False})
async def the_message_is_deleted(table, heard):
    await table.deal()
    old = table.discord.table(table.id)
    await table.discord.say(BOB, channel=table.id)
    if not heard:
        table.send("Stand")
    await table.discord.delete_messages(*table.channel.messages.values(), heard=heard)
    await table.until(lambda: table.discord.table(table.id) not in (None, old))
    if heard:
        await table.stand()


@scenario()
async def the_message_is_deleted_before_its_edit_is_answered(table):
    await table.deal()
    slow = table.fail("token_edit", "channel_edit", afterwards=True, wait=asyncio.Event())
    await table.discord.slash(BOB, "blackjack", table.id, bet="20")
    await table.until(lambda: slow.hits and "user8" in table.text)
    await table.discord.delete_messages(table.discord.table(table.id))
    await table.catch_up()
    slow.wait.set()
    await table.until(lambda: "user8" in table.text)
    await table.stand()


@scenario()
async def the_message_is_deleted_before_its_post_is_answered(table):
    await table.deal()
    slow = await table.summon(afterwards=True, wait=asyncio.Event())
    await table.discord.delete_messages(table.discord.table(table.id))
    await table.catch_up()
    slow.end()
    await table.shows_newest()
    await table.stand()


@scenario(
    *(
        {"what": what, "heard": heard}
        for what in ("channel", "thread", "parent", "server")
        for heard in (True, False)
    )
)
async def the_place_is_deleted(table, what, heard):
    parent = table.id
    if what in ("thread", "parent"):
        await in_thread(table)
    await table.deal()
    await table.discord.slash(BOB, "blackjack", table.id, bet="20")
    await table.until(lambda: "user8" in table.text)
    if not heard:
        table.send("Join", user=9)
    if what == "server":
        await table.discord.delete_guild(table.channel.guild, heard=heard)
    else:
        await table.discord.delete_channel(parent if what == "parent" else table.id, heard=heard)
    await table.settles()
    assert (await table.records())[-1]["actions"][-1] == "stand"


@scenario({"heard": True}, {"heard": False})
async def the_thread_is_archived(table, heard):
    await in_thread(table)
    await table.deal()
    await table.discord.archive(table.id, heard=heard)
    if heard:
        await table.until(lambda: not table.channel.archived)
        await table.shows_newest()
    await table.stand()


@scenario()
async def the_thread_is_locked_for_a_while(table):
    await in_thread(table)
    await table.deal()
    await table.discord.archive(table.id, locked=True, heard=False)
    await table.stand()
    await table.until(lambda: table.channel.counts[160005])
    await table.stage.until_a_retry_elsewhere()
    assert table.channel.counts[160005] == 1
    await table.discord.archive(table.id, False)


# Permissions.


@scenario(
    {"lost": "view_channel", "name": "View Channel", "code": 50001},
    {"lost": "send_messages", "name": "Send Messages", "code": 50013},
)
async def a_permission_is_lost_mid_round(table, lost, name, code):
    await table.deal()
    await table.discord.permit(table.id, heard=False, **{lost: False})
    table.force_channel()
    table.send("Stand")
    await table.discord.delete_messages(table.discord.table(table.id), heard=False)
    await table.settles()
    await table.until(lambda: table.channel.counts[code])
    await table.stage.until_a_retry_elsewhere()
    assert table.channel.counts[code] <= (2 if code == 50013 else 1)  # with the picture, or without
    table.channel.token_seconds = None
    asked = await table.discord.slash(ANN, "blackjack", table.id)
    await table.until(lambda: name in asked.words)
    await table.discord.permit(table.id, **{lost: True})
    await table.until(lambda: table.text)


@scenario()
async def a_turn_that_cannot_be_shown_waits_for_the_permission(table):
    await table.shorten_clocks()
    refusal = await table.deal_unseen(lambda: table.fail(error=50001, times=math.inf))
    await outlasts_its_clock(table)
    # The update, the acknowledgement, the token and the channel.
    assert refusal.hits <= 4, table.channel.counts
    refusal.end()
    await table.discord.permit(table.id, view_channel=True)
    await table.until(lambda: "Deal" not in table.discord.live(table.id))
    await table.settles()


# The gateway.


async def deal_into_an_outage(table, cut_off):
    await table.shorten_clocks()
    held = await table.deal_unseen(lambda: table.fail(*EDITS, wait=asyncio.Event(), times=math.inf))
    await cut_off()
    held.end()
    await table.until(lambda: "Deal" not in table.discord.live(table.id))
    await outlasts_its_clock(table)


@scenario()
async def a_turn_waits_while_its_server_is_unavailable(table):
    available = partial(table.discord.set_available, table.channel.guild)
    await deal_into_an_outage(table, lambda: available(False))
    await available(True)
    await table.settles()


@scenario()
async def the_gateway_drops(table):
    """On the second shard, while the first plays on."""
    stage = table.stage
    gateway = stage.discord.gateway
    await gateway.until(lambda: 1 in gateway.connected())
    resumed, replaced = await stage.table(shard=1), await stage.table(shard=1)

    await deal_into_an_outage(resumed, lambda: gateway.drop(1))
    missed = resumed.send("Stand" if "Stand" in stage.discord.live(resumed.id) else "No insurance")
    await gateway.restore(1)
    assert (await missed).type in (6, 7)
    await resumed.settles()
    assert gateway.log[-1]["op"] == _RESUME

    await deal_into_an_outage(replaced, lambda: gateway.drop(1, resumable=False))
    await stage.discord.delete_messages(stage.discord.table(replaced.id))  # never heard of
    await gateway.restore(1)
    await replaced.until(lambda: replaced.text)
    await replaced.settles()
    assert gateway.log[-1]["op"] == _IDENTIFY
    await resumed.check()
    await replaced.check()
