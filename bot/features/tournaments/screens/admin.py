"""What /casino tournament says."""

from datetime import datetime
from typing import Any

import discord
from babel import dates
from discord import ButtonStyle

from bot.core.amounts import BadAmount
from bot.features.tournaments.screens.terms import called_off, described, mention
from bot.features.tournaments.start_time import MOST_DAYS_AHEAD, BadTime, Cause
from bot.features.tournaments.store.starting import Series
from bot.features.tournaments.store.stored import Status, Tournament
from bot.features.tournaments.terms import Terms
from bot.ui import language, text
from bot.ui.interactions import layout
from bot.ui.interactions.layout import Question, Screen
from bot.ui.language import D_, N_, _, number, pgettext
from bot.ui.text import refusals

GROUP = D_("Start a tournament, or end one.")
COMMANDS = {
    "start": D_("Start a tournament, and announce it in this channel."),
    "end": D_("End the tournament now, and pay its winners."),
    "cancel": D_("Call the tournament off, and return every fee."),
    "stop": D_("Stop the weekly tournaments. The one in play goes on."),
}
OPTIONS = {
    "rounds": D_("How many rounds each member plays. 20, unless you choose."),
    "hours": D_("How many hours it is open for. 24, unless you choose."),
    "fee": D_("The chips that an entry costs, such as 100 or 2.5k. Free, unless you choose."),
    "prize": D_("The chips that the house adds to the fees, such as 5k."),
    "weekly": D_("True starts it again at this time every week."),
    "starts": D_(
        "When it starts in the server's time zone, such as 20:00 or fri 8pm. Otherwise, now."
    ),
    "role": D_("A role to mention in the announcement."),
}
SERIES_STOPPED = N_("No more weekly tournaments will start. One that is in play goes on.")
_OUT_OF_RANGE = {
    "rounds": N_("No tournament was started: its number of rounds must be from 1 to {most}."),
    "hours": N_(
        "No tournament was started: its number of hours must be from 1 to {most}. "
        "A weekly one must last under seven days."
    ),
    "fee": N_("No tournament was started: its fee can be at most {most}."),
    "prize": N_("No tournament was started: its prize can be at most {most}."),
}
_NOT_AN_AMOUNT = {
    "fee": N_("The fee is an amount, such as `100` or `2.5k`."),
    "prize": N_("The prize is an amount, such as `5000` or `5k`."),
}
_NOT_A_TIME = {
    Cause.UNREADABLE: N_("Upcard cannot read that as one day and one hour."),
    Cause.UNKNOWN_WORD: N_(
        "Upcard cannot read “{word}” in a starting time. If it is a time zone, leave it out."
    ),
    Cause.NO_HOUR: N_(
        "That starting time needs a clear hour of the day, which a number alone is not."
    ),
    Cause.TWO_READINGS: N_(
        "That starting time can be read in two ways. Name the month, and put a colon in the hour."
    ),
    Cause.WRONG_WEEKDAY: N_("That date falls on another day of the week."),
    Cause.CLOCKS_CHANGE: N_(
        "The clocks change that night, so that time is skipped or comes twice."
    ),
    Cause.PAST: N_("That starting time has passed."),
    Cause.TOO_FAR: N_("A tournament must start within the next {days} days."),
}


def not_a_time(bad: BadTime, zone: str) -> str:
    cause = _NOT_A_TIME[bad.cause](word=text.literal(bad.word[:20]), days=number(MOST_DAYS_AHEAD))
    # Translators: The examples must be accepted. Weekdays and months can be in your language.
    how = _(
        "Type it like **20:00**, **fri 8pm** or **8 jan 20:00**, in the server's time zone, "
        "{zone}.",
        zone=text.literal(zone),
    )
    return f"{cause} {how}"


def cannot_mention(interaction: discord.Interaction[Any], chosen: discord.Role) -> str | None:
    """Why the admin, or else the bot, could not notify this role here."""
    role = interaction.guild.get_role(chosen.id) if interaction.guild else None
    if role is None:
        return _("No tournament was started: that role has been deleted.")
    if role.mentionable and not role.is_default():
        return None
    named = mention(role.guild.id, role.id)
    if not interaction.permissions.mention_everyone:
        return _("No tournament was started: you may not mention {role} here yourself.", role=named)
    if not interaction.app_permissions.mention_everyone:
        return _(
            "No tournament was started: Upcard may not mention {role} here. Choose a role that "
            "anyone can mention, or give Upcard **Mention Everyone**.",
            role=named,
        )
    return None


def not_an_amount(option: str, bad: BadAmount) -> str:
    return f"{refusals.bad_amount(bad)} {_NOT_AN_AMOUNT[option]()}"


def out_of_range(option: str, most: int) -> str:
    return _OUT_OF_RANGE[option](most=number(most))


def confirm_start(
    planned: Tournament, terms: Terms, series: Series | None, starts: datetime | None
) -> Question:
    notes = [_("It will be announced here, and played by this channel's rules as they are now.")]
    if terms.role_id:
        role = mention(planned.guild_id, terms.role_id)
        notes.append(_("The announcement mentions {role}.", role=role))
    if terms.weekly:
        notes.append(_("It will start again at this time every week, unless another is running."))
    if terms.weekly and series:
        notes.append(_("That replaces the weekly tournament that this server has now."))
    elif series and series.next_start < planned.starts:
        notes.append(_("No weekly tournament will start until this one has ended."))
    elif series and series.next_start < planned.ends:
        when = text.timestamp(series.next_start, "f")
        notes.append(
            _(
                "The weekly tournament of {when} will be skipped if this is still running.",
                when=when,
            )
        )
    if terms.fee:
        notes.append(
            _(
                "Fees are outside the cap on gifts: members who lose on purpose can pass theirs "
                "to a friend."
            )
        )
    heading = "### " + _("Start tournament {number}?", number=number(planned.number))
    read_as = _read_as(starts) if starts else ""
    shown = layout.box(heading, described(planned), layout.DIVIDER, " ".join(notes), read_as)
    return Question(
        layout.screen(shown), pgettext("tournament button", "Start"), ButtonStyle.success
    )


def started(tournament: Tournament, *, weekly: bool) -> Screen:
    facts = {"number": number(tournament.number), "countdown": text.countdown(tournament.ends)}
    words = _("Tournament {number} has started, and ends {countdown}.", **facts)
    if tournament.starts:
        facts["countdown"] = text.countdown(tournament.starts)
        words = _("Tournament {number} starts {countdown}, and members can enter now.", **facts)
    if weekly:
        words += " " + _("`/casino tournament stop` stops it from repeating.")
    return layout.screen(words)


def confirm_stop(tournament: Tournament, status: Status) -> Question:
    which = number(tournament.number)
    if status is Status.CANCELLING:
        said = [_("Call off tournament {number}? Nobody wins.", number=which)]
        said += [_("Every fee goes back.")] if tournament.fee else []
        words = " ".join([*said, _("This cannot be undone.")])
        return layout.question(words, pgettext("tournament button", "Call it off"))
    words = _(
        "End tournament {number} now? Hands in play stand, each unplayed round counts as a "
        "lost minimum bet, and the winners are paid. This cannot be undone.",
        number=which,
    )
    return layout.question(words, pgettext("tournament button", "End it now"))


def stopped(tournament: Tournament, status: Status, series: Series | None) -> Screen:
    words = _(
        "Tournament {number} has ended. Its result goes to the channel where it began.",
        number=number(tournament.number),
    )
    if status is Status.CANCELLING:
        words = called_off(tournament)
    if series:
        words += " " + _(
            "The next weekly one starts on {when}, unless you use `/casino tournament stop`.",
            when=text.timestamp(series.next_start, "f"),
        )
    return layout.screen(words)


def still_stopping(tournament_number: int) -> Screen:
    return layout.screen(
        _(
            "Tournament {number} is over, but Upcard cannot reach its database. "
            "It will finish paying out as soon as it can.",
            number=number(tournament_number),
        )
    )


def _read_as(starts: datetime) -> str:
    """In the server's zone, since a timestamp would show it in the admin's own."""
    locale = language.current().locale
    return _(
        "It starts on **{day}** at **{hour}** in the server's time zone, {zone}. That is "
        "{countdown}, and members can enter before then.",
        day=dates.format_datetime(starts, locale.date_formats["full"].pattern, locale=locale),
        hour=starts.strftime("%H:%M"),
        zone=text.literal(str(starts.tzinfo)),
        countdown=text.countdown(starts.timestamp()),
    )
