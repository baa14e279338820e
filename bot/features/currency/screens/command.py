"""What /casino currency says."""

from enum import Enum

from blackjack.money import CHIP
from bot.features.currency.choices import LONGEST_NAME, Fault
from bot.store.guilds.settings import GuildSettings
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import D_, N_, Message, _, ngettext, word_for_none
from bot.ui.text import currency

COMMAND = D_("Name this server's currency and give it an emoji, or go back to chips.")
OPTIONS = {
    # Translators: "chips" is typed, and stays in English.
    "name": D_("The word that follows amounts, such as gold. Type chips to go back."),
    # Translators: "none" is typed, and stays in English.
    "emoji": D_("An emoji, or one of this server's own as :name:. Type none to remove it."),
}
_REFUSALS: dict[Enum, Message] = {
    Fault.NO_LETTER: N_(
        "A currency's name needs a letter or a currency sign. An emoji goes in the `emoji` option."
    ),
    Fault.READS_AS_NUMBER: N_(
        "That name would read as part of an amount. A name cannot start with a digit, "
        "or be a word such as `k`, `million` or `half`."
    ),
    Fault.EMOJI_IN_NAME: N_("An emoji goes in the `emoji` option, and not in the name."),
    Fault.NOT_AN_EMOJI: N_(
        "The emoji must be a single one that is not a digit: one such as 💎, "
        "or one of this server's own as `:name:`. Type `{none}` to have none."
    ),
    Fault.NOT_OURS: N_(
        "This server has no such emoji of its own, and another server's cannot be used. "
        "For a standard emoji, pick or paste the emoji itself."
    ),
    Fault.NAMESAKES: N_(
        "This server has several emojis of that name. Pick one from the emoji menu."
    ),
    Fault.UNUSABLE: N_(
        "Upcard cannot use that emoji: it is kept for certain roles, or needs more server boosts."
    ),
    Fault.NOT_LISTED: N_("Discord did not list this server's emojis. Try again shortly."),
}
IN_ONE_FIELD = N_("A name and an emoji, such as gold 💎. Leave it empty for chips.")
_EXAMPLE = 1_250 * CHIP


def why_not(fault: Enum) -> str:
    if fault is Fault.TOO_LONG:
        return ngettext(
            "A currency's name can have up to {count} character.",
            "A currency's name can have up to {count} characters.",
            LONGEST_NAME,
        )
    return _REFUSALS[fault](none=word_for_none())


def refused(fault: Enum) -> str:
    return " ".join([why_not(fault), _("Nothing was changed.")])


def shown(settings: GuildSettings, *, changed: bool) -> layout.Screen:
    """The currency as it stands."""
    with currency.of(settings):
        example, typed = currency.amount(_EXAMPLE, bold=True), currency.brief(500 * CHIP)
    title, words = "### " + _("Currency"), _("Amounts here read {example}.", example=example)
    if changed:
        words = _("Amounts now read {example}.", example=example)
    if not (settings.currency_name or settings.currency_emoji):
        note = _("To use this server's own money, give `/casino currency` a `name` or an `emoji`.")
        return layout.screen(layout.box(title, words, f"-# {note}"))
    note = _(
        "Members can type amounts such as {example}. Only the name differs: no balance changes, "
        "and a tournament still plays with chips.",
        example=typed,
    )
    back = layout.button(_("Go back to chips"), Id("currency"))
    return layout.screen(layout.box(title, words, f"-# {note}"), layout.row(back))
