"""A challenge's message, and what becomes of it."""

from collections.abc import Mapping
from dataclasses import replace

from discord import ButtonStyle

from blackjack.money import CHIP
from bot.features.duels import terms
from bot.features.duels.store.records import Record
from bot.features.duels.store.stored import Duel
from bot.store.chips.wallets import Member
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import D_, N_, _, ngettext, number, pgettext
from bot.ui.text import currency

COMMAND = D_("Challenge a member to a duel: equal stacks, one dealer, and the larger stack wins.")
OPTIONS = {
    "member": D_("Whom to challenge. Leave it out to let anyone accept."),
    "stake": D_("What each of you puts up, such as 250. Leave it out to duel for honour."),
    "rounds": D_("How many rounds, from 1 to 20. Five, unless you choose."),
}
NOT_A_MEMBER = N_("You can only challenge a member of this server.")
NOT_POSTED = N_("The challenge could not be posted here, so it was withdrawn.")
POSTED = N_("Your challenge has been posted.")
MARK = "⚔️"


def challenge(duel: Duel, by: Member) -> layout.Screen:
    name, target = text.name(by.name), tuple(duel.user_ids[1:])
    asks = _("{name} challenges anyone to a duel.", name=name)
    if target:
        mention = f"<@{target[0]}>"
        asks = _("{name} challenges {target} to a duel.", name=name, target=mention)
    how = _(
        "Each gets a stack of {stack} to bet with, in secret. The larger stack wins.",
        stack=text.chips(terms.STACK * CHIP),
    )
    # Translators: {when} is a countdown, such as "in 5 minutes".
    lapses = _("It lapses {when}.", when=text.timestamp(duel.lapses, "R"))
    screen = layout.screen(
        layout.box(f"{MARK} {asks}\n{_terms(duel)}", f"-# {how} {lapses}", colour=layout.GOLD),
        layout.row(
            layout.button(
                pgettext("duel", "Accept"), Id("accept", "", duel.id), ButtonStyle.success
            ),
            layout.button(pgettext("duel", "Decline"), Id("refuse", "", duel.id)),
        ),
    )
    return replace(screen, notified=target)


def accepted(duel: Duel, challenger: Member, member: Member) -> layout.Screen:
    names = text.names({each.user_id: each.name for each in (challenger, member)})
    words = _(
        "{name} accepted a duel with {challenger}.",
        name=names[member.user_id],
        challenger=names[challenger.user_id],
    )
    return layout.screen(f"{MARK} {words} {_terms(duel)}")


def declined(duel: Duel, by: Member) -> layout.Screen:
    if by.user_id == duel.user_ids[0]:
        return _closed(_("{name} withdrew a challenge.", name=text.name(by.name)))
    return _closed(_("{name} declined a duel.", name=text.name(by.name)))


def lapsed() -> layout.Screen:
    return _closed(_("This challenge lapsed with no answer."))


def cut_short(duel: Duel, names: Mapping[int, str]) -> layout.Screen:
    winner = next((side.user_id for side in duel.sides if side.result == 1), None)
    if winner is None:
        return _closed(_("A duel was cut short with level stacks. Any stakes have gone back."))
    name = text.name(names[winner]) if winner in names else text.DELETED()
    return _closed(_("A duel was cut short, and {name} wins it, with any stakes.", name=name))


def under_stats(record: Record | None) -> layout.Addition:
    if record is None:
        return layout.Addition([], [])
    facts = {name: number(value) for name, value in record._asdict().items()}
    # Translators: how many duels they have won, lost and tied.
    words = _(
        "Duels won **{wins}** · lost **{losses}** · tied **{ties}** · rating **{rating}**", **facts
    )
    return layout.Addition([f"{MARK} {words}"], [])


def _terms(duel: Duel) -> str:
    if not duel.stake:
        return ngettext(
            "**{count}** round, for honour.", "**{count}** rounds, for honour.", duel.rounds
        )
    return ngettext(
        "**{count}** round, for {stake} each.",
        "**{count}** rounds, for {stake} each.",
        duel.rounds,
        stake=currency.amount(duel.stake, bold=True),
    )


def _closed(words: str) -> layout.Screen:
    return layout.screen(f"-# {MARK} {words}")
