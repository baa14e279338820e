"""/rules."""

from blackjack.money import CHIP
from blackjack.rules import Rules
from bot.tables.settings import TableSettings
from bot.ui import language, text
from bot.ui.interactions import layout
from bot.ui.language import D_, N_, _, ngettext
from bot.ui.text import currency

COMMAND = D_("Read the rules of this channel's table.")
CARD_VALUES = N_("Picture cards count 10. An ace counts 11, or 1 if 11 would take you past 21.")

_SPLIT_ACES = {
    "one_card": N_("Split aces get one card each."),
    "hit": N_("Split aces may hit, but not double or surrender."),
    "free": N_("Split aces play like any other split hand."),
}


def rules_screen(settings: TableSettings, house_edge: float) -> layout.Screen:
    sections = (
        (_("The game"), _game(settings.rules)),
        (_("Your choices"), _choices(settings.rules)),
        (_("The table"), _table(settings)),
    )
    parts = (
        f"### {title}\n" + "\n".join(f"- {line}" for line in lines) for title, lines in sections
    )
    percent = language.percent(abs(house_edge), 2)
    edge = _(
        "With best play from a fresh shoe, the **house edge is {percent}** of your bet.",
        percent=percent,
    )
    if house_edge < 0:
        edge = _(
            "With best play from a fresh shoe, **you have an edge of {percent}**.", percent=percent
        )
    return layout.screen(layout.box(*parts, edge))


def _game(rules: Rules) -> list[str]:
    return [
        CARD_VALUES(),
        _(
            "Blackjack, an ace and a ten-value card as dealt, pays {odds}.",
            odds=rules.blackjack_pays,
        ),
        _("Any other win pays 1:1. A hand that reaches 21 stands by itself."),
        _("A tie loses, but two blackjacks push.")
        if rules.ties_lose
        else _("A tie is a push: your bet comes back."),
        _("The dealer draws to 16 and hits a soft 17.")
        if rules.dealer_hits_soft_17
        else _("The dealer draws to 16 and stands on every 17."),
        _("The dealer checks for blackjack under an ace or a ten, before anyone plays."),
    ]


def _table(settings: TableSettings) -> list[str]:
    return [
        ngettext(
            "Bets run from {low} to {high}, with a seat for {count}.",
            "Bets run from {low} to {high}, with seats for {count}.",
            settings.seats,
            low=text.chips(settings.min_bet * CHIP),
            high=currency.figure(settings.max_bet * CHIP),
        ),
        *_shoe(settings.rules),
        ngettext(
            "Cards come when everyone is ready, or {count} second after the first Deal.",
            "Cards come when everyone is ready, or {count} seconds after the first Deal.",
            settings.deal_seconds,
        ),
        ngettext(
            "You have {count} second for each decision, and longer if nobody is waiting. "
            "Then the hand stands.",
            "You have {count} seconds for each decision, and longer if nobody is waiting. "
            "Then the hand stands.",
            settings.turn_seconds,
        ),
    ]


def _choices(rules: Rules) -> list[str]:
    lines = [_("You may double on any two cards.")]
    if rules.max_hands == 1:
        lines.append(_("You may not split."))
    else:
        lines.append(
            ngettext(
                "You may split two cards of equal value, up to {count} hand.",
                "You may split two cards of equal value, up to {count} hands.",
                rules.max_hands,
            )
        )
        lines.append(
            _("You may double after a split.")
            if rules.double_after_split
            else _("You may not double after a split.")
        )
        if rules.max_hands_aces == 1:
            lines.append(_("You may not split aces."))
        else:
            if rules.max_hands_aces < rules.max_hands:
                lines.append(
                    ngettext(
                        "Aces split up to {count} hand.",
                        "Aces split up to {count} hands.",
                        rules.max_hands_aces,
                    )
                )
            lines.append(_SPLIT_ACES[rules.split_aces]())
        lines.append(_("An ace and a ten after a split is an ordinary 21."))
    if not rules.late_surrender:
        lines.append(_("You may not surrender."))
    elif rules.surrender_after_split:
        lines.append(_("You may surrender any two cards, even after a split, for half your bet."))
    else:
        lines.append(_("You may surrender your first two cards for half your bet."))
    lines.append(_("Under a dealer's ace, insurance costs half your bet and pays 2:1."))
    return lines


def _shoe(rules: Rules) -> list[str]:
    lines = [
        _("The shoe holds one deck.")
        if rules.decks == 1
        else ngettext("The shoe holds {count} deck.", "The shoe holds {count} decks.", rules.decks)
    ]
    if rules.penetration:
        lines += [
            # Translators: "it" is the shoe.
            _(
                "It is shuffled once {percent} of it has been dealt.",
                percent=language.percent(rules.penetration),
            ),
            text.COUNTING(),
        ]
    else:
        lines.append(_("It is shuffled before every round."))
    if rules.face_down:
        lines.append(
            _(
                "Your second card is dealt face down. "
                "**My cards** or **More…** shows it to you alone."
            )
        )
    return lines
