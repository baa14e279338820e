"""/balance and /leaderboard."""

from bot.store.leaderboard import Page, Standing
from bot.store.wallets import Wallet
from bot.ui import layout, text
from bot.ui.ids import Id

BOTS_HAVE_NO_CHIPS = "Bots do not play, so they have no chips."
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def balance(wallet: Wallet, *, own: bool) -> str:
    chips = text.chips(wallet.balance)
    words = (
        f"You have **{chips}** chips."
        if own
        else f"{text.name(wallet.name)} has **{chips}** chips."
    )
    if staked := wallet.balance - wallet.free:
        words += f" That counts {text.chips(staked)} on the table."
    return words


def leaderboard(page: Page) -> layout.Screen:
    lines = "\n".join(map(_line, page.standings))
    footer = f"-# Page {page.number:,} of {page.last:,}. Chips on the table are counted."
    own = ""
    if page.own:
        own = (
            f"{text.name(page.own.name)}, you are **#{page.own.rank:,}** of {page.members:,}, "
            f"with {text.chips(page.own.score)} chips."
        )
    board = layout.box("### Most chips", lines, own, footer, colour=layout.GOLD)
    if page.last == 1:
        return layout.screen(board)
    turn = layout.row(
        layout.button("Previous", Id("board", "chips", page.number - 1), live=page.number > 1),
        layout.button("Next", Id("board", "chips", page.number + 1), live=page.number < page.last),
    )
    return layout.screen(board, turn)


def _line(standing: Standing) -> str:
    medal = f" {_MEDALS[standing.rank]}" if standing.rank in _MEDALS else ""
    return f"`#{standing.rank:,}` {text.name(standing.name)} · {text.chips(standing.score)}{medal}"
