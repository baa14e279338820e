"""What a duel's table says besides its cards: the round, both stacks, and who leads or has won."""

from collections.abc import Callable, Mapping, Sequence

from bot.features.duels import terms
from bot.features.duels.screens.challenge import MARK
from bot.features.duels.store.batch import Standing
from bot.tables.bank import Status
from bot.ui import text
from bot.ui.language import N_, NP_, _, number

CLOSED = N_("This duel's table has closed. `/duel` starts another.")
LABEL = NP_("in the history", "duel")
_REMATCH = NP_("duel", "Rematch")


def status(duel_id: int, sides: Sequence[Standing], tags: Mapping[int, str]) -> Status:
    """Its sides are gone if the table closed with no round to show."""
    if len(sides) < 2:
        return Status((), (), CLOSED())
    names = {side.user_id: text.name(side.name, tags.get(side.user_id, "")) for side in sides}
    stacks, state = _said(sides, names)
    plain = {side.user_id: tags.get(side.user_id) or text.plain_name(side.name) for side in sides}
    spoken = " ".join(_said(sides, plain))
    if not sides[0].over:
        return Status((f"{MARK} {stacks}", state), (), CLOSED(), alt_text=spoken)
    lines = (f"{MARK} {stacks}", f"🏆 {state}")
    return Status(lines, (), "\n".join(lines), (_REMATCH(), "rematch", duel_id), alt_text=spoken)


def _said(sides: Sequence[Standing], names: Mapping[int, str]) -> tuple[str, str]:
    def both(figure: Callable[[Standing], str]) -> str:
        return ", ".join(f"{names[side.user_id]} {figure(side)}" for side in sides)

    stacks = _("Stacks: {stacks}.", stacks=both(lambda side: text.chips(side.stack)))
    behind, ahead = sorted(sides, key=lambda side: side.stack)
    name, lead = names[ahead.user_id], ahead.stack - behind.stack
    if ahead.over:
        score = _("Head to head: {wins}.", wins=both(lambda side: number(side.wins)))
        return stacks, f"{_result(name if lead else None, ahead.pool)} {score}"
    leads = (
        _("{name} leads by {lead}.", name=name, lead=text.chips(lead))
        if lead
        else _("It is level.")
    )
    return stacks, f"{_round(ahead.played + 1, ahead.rounds)} {leads}"


def _round(current: int, rounds: int) -> str:
    if current <= rounds:
        return _("Round {number} of {rounds}.", number=current, rounds=rounds)
    extra = {"number": current - rounds, "rounds": terms.EXTRA_ROUNDS}
    return _("Extra round {number} of up to {rounds}.", **extra)


def _result(winner: str | None, pool: int) -> str:
    if winner is None:
        return _("The duel is tied, and the stakes go back.") if pool else _("The duel is tied.")
    if pool:
        return _("{name} wins the duel, and the pot of {pot}.", name=winner, pot=text.chips(pool))
    return _("{name} wins the duel.", name=winner)
