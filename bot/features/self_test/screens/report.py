"""The self-test's button, and its report."""

import math
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from discord import ButtonStyle

from bot.features.self_test.steps import Fault, Result, Step
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import N_, Message, _, number


class Why(Enum):
    RUNNING = auto()


REFUSALS: dict[Enum, Message] = {
    Why.RUNNING: N_("A test is already running in this channel, and takes a few seconds."),
}
TESTING = N_("Testing… A table will appear in this channel for a moment.")
_STEPS = {
    # Translators: the steps of a test, each on one line of a phone. "It" is the table.
    Step.POST: N_("Post a table"),
    Step.CLICK: N_("Redraw it for a click"),
    Step.CHANNEL: N_("Redraw it without a click"),
    Step.REVEAL: N_("Send the dealer's reveal"),
    Step.DELETE: N_("Delete it"),
}
_CURES = {
    Fault.MAY_NOT_ATTACH: N_("Upcard may not send pictures. Give it **Attach Files** here."),
    Fault.UPLOADS_LIMITED: N_(
        "Discord limits uploads in this server, and only Discord can lift that."
    ),
    Fault.NO_ACCESS: N_(
        "Discord kept Upcard out. Give it **View Channel** and **Send Messages** here."
    ),
    Fault.REFUSED: N_("Discord refused, with error `{code}`. If it repeats, tell the bot's host."),
    Fault.NO_ANSWER: N_("Discord did not answer. If it repeats, tell the bot's host."),
    Fault.NOT_STORED: N_(
        "Discord accepted it but did not store it. If it repeats, tell the bot's host."
    ),
    Fault.SLOW: N_("That is too slow for play. If it repeats, tell the bot's host."),
    Fault.PRIVATE: N_(
        "Discord showed it only to you, so real tables come as separate messages. "
        "Allowing **Use External Apps** here may help."
    ),
    Fault.GONE: N_("Someone deleted the table. If a moderation bot did, have it ignore Upcard."),
}


def start_button() -> layout.Component:
    return layout.button(_("Test here"), Id("selftest"), ButtonStyle.primary)


def with_test_again(words: str, *buttons: layout.Component) -> layout.Screen:
    return layout.screen(
        words, layout.row(*buttons, layout.button(_("Test again"), Id("selftest", "again")))
    )


def blocked(obstacle: str) -> layout.Screen:
    return with_test_again(f"❌ {_STEPS[Step.POST]()}\n{obstacle}")


def report(
    steps: Sequence[Step], results: Mapping[Step, Result], link: str, look_of: int | None
) -> layout.Screen:
    """``look_of`` is the channel whose own look applies here, or None if the guild's does."""
    lines = [_line(step, results.get(step)) for step in steps]
    failed = {step: result for step, result in results.items() if result.fault}
    cures = dict.fromkeys(_cure(step, result, link) for step, result in failed.items())
    if not failed:
        cures[_("**Every step passed.**")] = None
    offers, plainer = [], {step for step, result in failed.items() if result.plainer_works}
    if plainer - {Step.REVEAL}:
        cures[_without_pictures(look_of)] = None
        offers = [layout.button(_("Use emojis"), Id("cure", "look"), ButtonStyle.success)]
    elif plainer:
        cures[_("A still picture worked, so you can turn the reveal off for this server.")] = None
        offers = [layout.button(_("Turn off reveal"), Id("cure", "reveal"), ButtonStyle.success)]
    return with_test_again("\n\n".join(["\n".join(lines), *cures]), *offers)


def cured(setting: str, channel_id: int | None) -> layout.Screen:
    if setting == "reveal":
        return with_test_again(_("The dealer's reveal is now off in this server."))
    if channel_id:
        channel = text.channel(channel_id)
        return with_test_again(_("Tables in {channel} now use emojis.", channel=channel))
    return with_test_again(_("This server's tables now use emojis."))


def _line(step: Step, result: Result | None) -> str:
    if result is None:
        return f"⬜ {_STEPS[step]()} · " + _("not tried")
    line = f"{'❌' if result.fault else '✅'} {_STEPS[step]()}"
    if result.seconds is None:
        return line
    # Translators: a time in milliseconds, such as 420 ms.
    return f"{line} · " + _("{time} ms", time=number(math.ceil(result.seconds * 1000)))


def _cure(step: Step, result: Result, link: str) -> str:
    assert result.fault is not None
    cure = _CURES[result.fault](code=result.code)
    if step is Step.DELETE and result.fault not in (Fault.SLOW, Fault.GONE):
        return f"{cure} " + _("Please delete [the test table]({link}) yourself.", link=link)
    return cure


def _without_pictures(channel_id: int | None) -> str:
    if channel_id:
        return _(
            "It worked without a picture, so you can switch {channel} to emojis.",
            channel=text.channel(channel_id),
        )
    return _("It worked without a picture, so you can switch this server to emojis.")
