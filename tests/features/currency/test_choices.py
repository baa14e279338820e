import pytest

from bot.core.amounts import BadAmount, allowing_currency, read_amount
from bot.core.refusals import Refusal
from bot.features.currency.choices import Fault, GuildEmoji, read_emoji, read_name
from bot.features.currency.screens.command import refused

OURS = [
    GuildEmoji(1, "Gem", "<:Gem:1>", True),
    GuildEmoji(2, "twin", "<:twin:2>", True),
    GuildEmoji(3, "twin", "<a:twin:3>", True),
    GuildEmoji(4, "staff", "<:staff:4>", False),
]
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def test_every_fault_is_worded():
    assert len({refused(fault) for fault in Fault}) == len(Fault)


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except Refusal as bad:
        return bad.why


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (" Gold\n\u202ecoins ", "Gold coins"),
        *((name, name) for name in ("$", "金币", "V-Bucks", "x" * 20)),
        ("Chips", ""),
        ("x" * 21, Fault.TOO_LONG),
        *((name, Fault.NO_LETTER) for name in ("", "\u3164", "💎", "%", "000")),
        *((name, Fault.READS_AS_NUMBER) for name in ("K", "million", "half", "e3", "24k gold")),
        ("gems <:Gem:1>", Fault.EMOJI_IN_NAME),
    ],
)
def test_names(typed, expected):
    assert outcome(read_name, typed) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((one, one) for one in ("💎", "⭐", "❤️", "👍🏽", "🏴‍☠️", "👨‍👩‍👧‍👦", "🇧🇷", SCOTLAND)),
        *((typed, "<:Gem:1>") for typed in (":Gem:", " :gem: ", "<:renamed:1>")),
        ("<a:twin:3>", "<a:twin:3>"),
        ("None", ""),
        *((typed, Fault.NOT_AN_EMOJI) for typed in ("💎💎", "gem", "1️⃣", "🇧", "<@1>", "💎 **")),
        *((typed, Fault.NOT_OURS) for typed in (":other:", "<:Gem:99>")),
        (":twin:", Fault.NAMESAKES),
        (":staff:", Fault.UNUSABLE),
    ],
)
def test_emojis(typed, expected):
    assert outcome(read_emoji, typed, OURS) == expected


@pytest.mark.parametrize(
    ("name", "emoji", "typed"),
    [
        *(
            ("Gold", "💎", typed)
            for typed in (
                *("500 gold", "500GOLD", "500 💎", "💎500", "500 gold 💎", "💎 500 Gold!"),
                *("0.5k gold", "half gold", "500 :gem:", "500 chips", "500 💎 gold"),
            )
        ),
        ("gems", "", "500 gem"),
        ("", "❤️", "500 ❤"),
        ("R$", "", "R$500"),
        ("金币", "", "0.5k金币"),
        ("x", "", "max"),
        ("ks", "", "0.5k"),
        ("a.b (c)", "", "500 a.b (c)"),
        (
            "Galactic Credit Bars",
            "<a:bar:1>",
            "500 Galactic Credit Bars <a:bar:123456789012345678>",
        ),
    ],
)
def test_an_amount_can_be_typed_with_the_currency(name, emoji, typed):
    with allowing_currency(name, emoji):
        assert read_amount(typed, have=1000, most=500) == 500


@pytest.mark.parametrize("typed", ["gold", "💎", "500 silver", "5 gold 5", "-500 gold", "500 🍎"])
def test_the_currency_makes_nothing_else_an_amount(typed):
    with allowing_currency("gold", "💎"), pytest.raises(BadAmount):
        read_amount(typed, have=1000)
