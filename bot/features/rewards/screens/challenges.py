"""The day's challenges, under /daily's answer."""

from discord import ButtonStyle

from blackjack.money import CHIP
from bot.features.rewards.counting import Count
from bot.features.rewards.store.claims import Day
from bot.store.guilds.settings import Guild
from bot.tables.view import Note
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import N_, _, number, pgettext
from bot.ui.text import currency

GOALS = {
    Count.ROUNDS: N_("Play 10 rounds"),
    Count.DEALT_ACE: N_("Be dealt an ace in 2 rounds"),
    Count.DEALT_PAIR: N_("Be dealt a pair"),
    Count.DEALT_SUITED: N_("Be dealt two cards of one suit in 3 rounds"),
    Count.DEALT_TWENTY: N_("Be dealt a total of twenty"),
    Count.BLACKJACKS: N_("Get a blackjack"),
    Count.WINS: N_("Win 5 hands"),
    Count.WIN_RUN: N_("Win 3 rounds in a row"),
    Count.DOUBLES_WON: N_("Win a double"),
    Count.WON_WITH_21: N_("Draw to 21, and win"),
    Count.WON_AGAINST_TEN: N_("Win 2 hands against a ten or an ace"),
    Count.DEALER_BUSTS: N_("Win 3 hands on a dealer's bust"),
    Count.PUSHES: N_("Tie with the dealer"),
    Count.WITH_COMPANY: N_("Play a round with a friend"),
    Count.RIGHT_RUN: N_("Make 10 right decisions in a row"),
    Count.PERFECT_RUN: N_("Play 5 rounds in a row without a mistake"),
    Count.STIFF_HITS: N_("Correctly hit a hard 12 to 16, 3 times"),
    Count.STIFF_STANDS: N_("Correctly stand on a hard 12 to 16, 3 times"),
    Count.SOFT_HANDS: N_("Make 2 right decisions with an ace that counts 11"),
    Count.DOUBLES: N_("Double when it is right"),
    Count.SURRENDERS: N_("Surrender when it is right"),
}
WHAT_COUNTS = N_("A hinted move is not counted as right, and a win is not counted after a mistake.")
NOTHING_TO_COLLECT = N_("You have nothing to collect from today's challenges.")
# Translators: this goes on a seat's line, so keep it to about 15 letters.
DONE = Note("🎯", N_("Challenge done"))


def under_daily(day: Day, guild: Guild) -> layout.Addition:
    cents, lines = guild.settings.free(guild.settings.challenge_chips) * CHIP, []
    for place, each in enumerate(day.challenges):
        if each.is_done(day.counts) or day.is_collected(place):
            mark = "🎁" if cents and not day.is_collected(place) else "✅"
            lines.append(f"{mark} {GOALS[each.of]()} · " + pgettext("challenge", "done"))
        else:
            lines.append(
                f"🎯 {GOALS[each.of]()} · {fraction(each.progress(day.counts), each.goal)}"
            )
    when = text.timestamp(guild.tomorrow.timestamp(), "R")
    # Translators: {when} is a countdown, such as "in 5 hours".
    terms = _("New ones come {when}.", when=when)
    if cents:
        # Translators: {when} is a countdown, such as "in 5 hours".
        terms = _(
            "Each pays {amount}. Collect before the day ends, {when}.",
            amount=currency.amount(cents),
            when=when,
        )
    words = layout.box(
        "### " + _("Today's challenges"), "\n".join(lines), f"-# {terms} {WHAT_COUNTS()}"
    )
    label, live = pgettext("button", "Collect"), bool(day.to_collect)
    collect = layout.button(label, Id("collect"), ButtonStyle.success, live=live)
    return layout.Addition([words], [collect] if cents else [])


def fraction(reached: int, goal: int) -> str:
    return f"**{number(reached)}/{number(goal)}**"
