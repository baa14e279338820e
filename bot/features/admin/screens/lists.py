"""The panel's lists: the channels with their own settings, and the barred members."""

from blackjack.rules import Rules
from bot.features.admin import overrides
from bot.features.admin.channels import overrides_page
from bot.features.admin.pages import Page
from bot.features.admin.rule_edits import differences, of_guild
from bot.features.admin.screens import rules_editor
from bot.features.admin.screens.labels import name_of, value_of
from bot.features.admin.screens.panel import page_of
from bot.store.chips.wallets import Member
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from bot.ui import text
from bot.ui.interactions import layout


def own_settings(host: TableSettings, settings: GuildSettings, number: int) -> layout.Screen:
    page, guilds = overrides_page(settings, number), of_guild(host, settings)

    def entry(channel_id: int) -> str:
        own = overrides.own(settings, channel_id)
        rules = own.pop("rules", None)
        said = []
        if own:
            listed = ", ".join(f"`{name_of(n)}: {value_of(n, value)}`" for n, value in own.items())
            said.append(f"<#{channel_id}> sets {listed}.")
        if rules is not None and (switches := differences(guilds, Rules.parse(rules))):
            said.append(f"<#{channel_id}> differs in {rules_editor.listed(switches)}.")
        elif rules is not None:
            said.append(f"<#{channel_id}> has the same rules as the server, for now.")
        return "\n".join(said)

    lines = "\n\n".join(map(entry, page.entries)) or "Every channel follows the server."
    note = "-# To change a channel, use `/casino settings` or `/casino rules` there."
    return page_of("own_rules", lines, _place(page), note, number=page.number, last=page.last)


def barred(page: Page[Member]) -> layout.Screen:
    # A mention of someone who has left shows only their id, so the stored name goes with it.
    lines = "\n".join(
        f"{text.name(member.name) if member.name else text.DELETED()} <@{member.user_id}>"
        for member in page.entries
    )
    note = "-# To let someone back, use `/casino bar` with `barred: False`."
    if not lines:
        return page_of("barred", "Nobody is barred.")
    return page_of("barred", lines, _place(page), note, number=page.number, last=page.last)


def _place(page: Page[int] | Page[Member]) -> str:
    if page.last == 1:
        return ""
    return f"-# Page {page.number:,} of {page.last:,}, with {page.total:,} in all."
