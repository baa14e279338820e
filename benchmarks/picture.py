"""Times the table's picture, from the public view to PNG bytes: python -m benchmarks.picture

For each number of seats it draws 2,000 states of random rounds, with new names and bets each round.
Where the dealer has played, it also draws the reveal.
"""

import random
import statistics
import time
from collections.abc import Iterator
from itertools import islice

from blackjack.actions import Action
from blackjack.rules import Rules
from bot.store.chips.wallets import Wallet
from bot.tables import betting, dealing
from bot.tables.draft import Draft, new_table
from bot.tables.settings import TableSettings
from bot.tables.view import TableView, public_view
from bot.ui.art.reveal import render_reveal
from bot.ui.art.table import render
from bot.ui.table.picture import dealers_steps, scene
from bot.ui.table.reveal import without_results

STATES = 2_000


def states(seats: int) -> Iterator[TableView]:
    """Every state of random rounds, with new names and bets each round so that labels are cold."""
    chance, settings = random.Random(seats), TableSettings(rules=Rules(max_hands=4))
    while True:
        wallets = {n: Wallet(n, chance.randbytes(5).hex(), 10**8, 10**8) for n in range(seats)}
        draft = Draft(new_table(1, 1, settings), 0, settings)
        round_id = draft.table.round_id
        for wallet in wallets.values():
            betting.join(draft, wallet, str(chance.randrange(5, 2_000)))
        for wallet in wallets.values():
            betting.ready(draft, wallet, round_id, 1)
        yield public_view(draft.table, wallets)
        while play := draft.table.in_play:
            seat = play.round.waiting_for[0]
            legal = play.round.legal_actions(seat)
            action = Action.SPLIT if Action.SPLIT in legal else chance.choice(legal)
            dealing.act(draft, wallets[seat], round_id, draft.table.decision, action)
            yield public_view(draft.table, wallets)


def still(view: TableView) -> bytes:
    return render(scene(view, {}, four_colours=False))


def reveal(view: TableView) -> bytes | None:
    if view.round is None or not view.settled or not (before := without_results(view, view)):
        return None
    return render_reveal(scene(before, {}, four_colours=False), dealers_steps(view.round))


def main() -> None:
    for seats in (1, 3, 7):
        drawn: dict[str, list[tuple[float, float]]] = {"still": [], "reveal": []}
        for view in islice(states(seats), STATES):
            for draw in (reveal, still):  # in a table's order
                start = time.perf_counter()
                if file := draw(view):
                    taken = (time.perf_counter() - start) * 1000
                    drawn[draw.__name__].append((taken, len(file) / 1024))
        for name, figures in drawn.items():
            times, sizes = zip(*figures, strict=True)
            print(
                f"{seats} seats, {name}: median {statistics.median(times):.1f} ms, "
                f"99th percentile {statistics.quantiles(times, n=100)[98]:.1f} ms, "
                f"median {statistics.median(sizes):.0f} KiB, largest {max(sizes):.1f} KiB"
            )


if __name__ == "__main__":
    main()
