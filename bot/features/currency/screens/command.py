"""What /casino currency says."""

from blackjack.money import CHIP
from bot.features.currency.choices import CHIPS, LONGEST_NAME, NO_EMOJI, Fault
from bot.store.guilds.settings import GuildSettings
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.text import currency

COMMAND = "Name this server's currency and give it an emoji, or go back to chips."
OPTIONS = {
    "name": f"The word that follows amounts, such as gold. Type {CHIPS} to go back.",
    "emoji": f"An emoji, or one of this server's own as :name:. Type {NO_EMOJI} to remove it.",
}
REFUSALS = {
    Fault.TOO_LONG: f"A currency's name can have up to {LONGEST_NAME} characters.",
    Fault.NO_LETTER: (
        "A currency's name needs a letter or a currency sign. An emoji goes in the `emoji` option."
    ),
    Fault.READS_AS_NUMBER: (
        "That name would read as part of an amount. A name cannot start with a digit, "
        "or be a word such as `k`, `million` or `half`."
    ),
    Fault.EMOJI_IN_NAME: "An emoji goes in the `emoji` option, and not in the name.",
    Fault.NOT_AN_EMOJI: (
        "The emoji must be a single one that is not a digit: one such as 💎, "
        f"or one of this server's own as `:name:`. Type `{NO_EMOJI}` to have none."
    ),
    Fault.NOT_OURS: (
        "This server has no such emoji of its own, and another server's cannot be used. "
        "For a standard emoji, pick or paste the emoji itself."
    ),
    Fault.NAMESAKES: "This server has several emojis of that name. Pick one from the emoji menu.",
    Fault.UNUSABLE: (
        "Upcard cannot use that emoji: it is kept for certain roles, or needs more server boosts."
    ),
    Fault.NOT_LISTED: "Discord did not list this server's emojis. Try again shortly.",
}
_EXAMPLE = 1_250 * CHIP


def refused(fault: Fault) -> str:
    return f"{REFUSALS[fault]} Nothing was changed."


def shown(settings: GuildSettings, *, changed: bool) -> layout.Screen:
    """The currency as it stands."""
    with currency.of(settings):
        example, typed = currency.amount(_EXAMPLE, bold=True), currency.brief(500 * CHIP)
    words = f"Amounts now read {example}." if changed else f"Amounts here read {example}."
    if not (settings.currency_name or settings.currency_emoji):
        note = "-# To use this server's own money, give `/casino currency` a `name` or an `emoji`."
        return layout.screen(layout.box("### Currency", words, note))
    note = (
        f"-# Members can type amounts such as {typed}. Only the name differs: no balance changes, "
        "and a tournament still plays with chips."
    )
    back = layout.button("Go back to chips", Id("currency"))
    return layout.screen(layout.box("### Currency", words, note), layout.row(back))
