"""The panel's lists: the channels with their own settings, and the barred members."""

from blackjack.rules import Rules
from bot.features.admin import overrides
from bot.features.admin.channels import overrides_page
from bot.features.admin.pages import Page
from bot.features.admin.rule_edits import differences
from bot.features.admin.screens import rules_editor
from bot.features.admin.screens.labels import PAGES, fitted, name_of, some, value_of
from bot.features.admin.screens.panel import page_of
from bot.store.chips.wallets import Member
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from bot.ui import language, text
from bot.ui.interactions import layout
from bot.ui.language import _, ngettext


def own_settings(host: TableSettings, settings: GuildSettings, number: int) -> layout.Screen:
    page, guilds = overrides_page(settings, number), host.under(settings, 0).rules

    def entry(channel_id: int, most: int) -> str:
        own, channel = overrides.own(settings, channel_id), f"<#{channel_id}>"
        rules = own.pop("rules", None)
        said = []
        if own:
            listed = some(
                [f"`{name_of(n)}: {value_of(n, value)}`" for n, value in own.items()], most
            )
            # Translators: {settings} is a list, such as `Seats: 3`, `Minimum bet: 50`.
            said.append(_("{channel} sets {settings}.", channel=channel, settings=listed))
        if rules is not None and (switches := differences(guilds, Rules.parse(rules))):
            listed = rules_editor.listed(switches, most)
            # Translators: {rules} is a list, such as `Decks: 2`, `Surrender: No`.
            said.append(_("{channel} differs in {rules}.", channel=channel, rules=listed))
        elif rules is not None:
            said.append(_("{channel} has the same rules as the server, for now.", channel=channel))
        return "\n".join(said)

    note = "-# " + _("To change a channel, use `/casino settings` or `/casino rules` there.")
    # All of it fits in English. A longer language may need its lists cut short.
    lines = fitted(
        lambda most: "\n\n".join(entry(each, most) for each in page.entries),
        beside=f"### {PAGES['own_rules']()}{_place(page)}{note}",
    )
    lines = lines or _("Every channel follows the server.")
    return page_of("own_rules", lines, _place(page), note, number=page.number, last=page.last)


def barred(page: Page[Member]) -> layout.Screen:
    # A mention of someone who has left shows only their id, so the stored name goes with it.
    lines = "\n".join(
        f"{text.name(member.name) if member.name else text.DELETED()} <@{member.user_id}>"
        for member in page.entries
    )
    note = "-# " + _("To let someone back, use `/casino bar` with `barred: False`.")
    if not lines:
        return page_of("barred", _("Nobody is barred."))
    return page_of("barred", lines, _place(page), note, number=page.number, last=page.last)


def _place(page: Page[int] | Page[Member]) -> str:
    if page.last == 1:
        return ""
    return "-# " + ngettext(
        "Page {page} of {last}, with {count} in all.",
        "Page {page} of {last}, with {count} in all.",
        page.total,
        page=language.number(page.number),
        last=language.number(page.last),
    )
