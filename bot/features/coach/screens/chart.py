"""/strategy, as a picture and as text."""

from itertools import groupby

from blackjack.actions import Action
from blackjack.coach.strategy import UP_CARDS, Cell, Strategy
from bot.ui.art.grid import Section, grid
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id

_LETTERS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
}
_HEADINGS = {"hard": "Hard", "soft": "Soft", "pair": "Pairs"}
_COLUMNS = tuple("A" if card == 1 else str(card) for card in UP_CARDS)
_TITLE = "Your hand, and the dealer's card"
_WORDS = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}
_BASIS = (
    "If you cannot double or surrender, hit, unless a second move is given. Never insure. "
    "This is computed for this table's rules and a fresh shoe."
)
COMMAND = "See the best move for every hand at this table."
_HARD_AND_SOFT = (
    "A **soft** hand counts an ace as 11. A **hard** hand has no ace, or counts it as 1."
)


def chart_picture(found: Strategy) -> layout.Picture:
    """Draw the strategy chart. It is slow enough to belong in a thread."""
    alt_text = "The strategy chart for this table. The As text button gives it in words."
    return layout.Picture("strategy.png", grid(_TITLE, _COLUMNS, _sections(found)), alt_text)


def as_picture(found: Strategy, picture: layout.Picture) -> layout.Screen:
    used = {cell for _, lines in _sections(found) for _, cells in lines for cell in cells}
    listed = [*_WORDS, *sorted(used - _WORDS.keys())]
    key = " · ".join(f"**{letters}** {_move(letters)}" for letters in listed)
    return layout.screen(
        f"{key}\n{_HARD_AND_SOFT}\n-# {_BASIS}",
        layout.row(layout.button("As text", Id("chart"))),
        picture=picture,
    )


def as_text(found: Strategy) -> layout.Screen:
    """The chart in words: a grid is too wide for a phone, and noise to a screen reader."""
    blocks = (
        f"### {heading}\n" + "\n".join(f"**{label}** {_in_words(cells)}" for label, cells in lines)
        for heading, lines in _sections(found)
    )
    return layout.screen(layout.box(f"{_TITLE}. {_HARD_AND_SOFT}", *blocks, f"-# {_BASIS}"))


def _in_words(cells: tuple[str, ...]) -> str:
    runs = []
    for letters, run in groupby(zip(cells, _COLUMNS, strict=True), key=lambda cell: cell[0]):
        first, *rest = (column for _, column in run)
        move = _move(letters)
        runs.append(f"{move} {first}-{rest[-1]}" if rest else f"{move} {first}")
    return ", ".join(runs)


def _move(letters: str) -> str:
    return _WORDS[letters[0]] + (f" (else {_WORDS[letters[1].upper()]})" if letters[1:] else "")


def _sections(found: Strategy) -> tuple[Section, ...]:
    sections = []
    for kind, heading in _HEADINGS.items():
        rows = [
            (r.number, tuple(map(_letters, c))) for r, c in found.chart.items() if r.kind == kind
        ]
        if kind == "pair":
            names = dict(zip(UP_CARDS, _COLUMNS, strict=True))
            lines = [
                (f"{names[card]},{names[card]}", cells) for card, cells in (*rows[1:], rows[0])
            ]
        else:
            lines = []
            for cells, run in groupby(rows, key=lambda row: row[1]):
                first, *rest = (total for total, _ in run)
                lines.append((f"{first}-{rest[-1]}" if rest else str(first), cells))
        sections.append((heading, tuple(lines)))
    return tuple(sections)


def _letters(cell: Cell) -> str:
    plain = cell.otherwise in (cell.best, Action.HIT)
    return _LETTERS[cell.best] + ("" if plain else _LETTERS[cell.otherwise].lower())
