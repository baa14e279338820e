"""/strategy, as a picture and as text."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from blackjack.actions import Action
from blackjack.coach.strategy import UP_CARDS, Cell, Strategy
from bot.ui import language
from bot.ui.art.grid import Section, grid
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import D_, N_, NP_, _, pgettext
from bot.ui.text.plain import plain_words

_LETTERS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
}
_SHOWN_AS = {
    # Translators: each move's one letter in the strategy chart. All five must differ.
    "H": NP_("letter for hit", "H"),
    "S": NP_("letter for stand", "S"),
    "D": NP_("letter for double", "D"),
    "P": NP_("letter for split", "P"),
    "R": NP_("letter for surrender", "R"),
    # Translators: the first move's letter, and then the second's in lower case.
    "Ds": NP_("letters for double, else stand", "Ds"),
    "Dp": NP_("letters for double, else split", "Dp"),
    "Rs": NP_("letters for surrender, else stand", "Rs"),
    "Rp": NP_("letters for surrender, else split", "Rp"),
}
# Translators: kinds of hand. The picture has room for about eight letters.
_HEADINGS = {
    "hard": NP_("strategy chart", "Hard"),
    "soft": NP_("strategy chart", "Soft"),
    "pair": NP_("strategy chart", "Pairs"),
}
_COLUMNS = tuple("A" if card == 1 else str(card) for card in UP_CARDS)
_TITLE = N_("Your hand, and the dealer's card")
_MOVES = {
    "H": NP_("strategy chart", "hit"),
    "S": NP_("strategy chart", "stand"),
    "D": NP_("strategy chart", "double"),
    "P": NP_("strategy chart", "split"),
    "R": NP_("strategy chart", "surrender"),
    "Ds": NP_("strategy chart", "double (else stand)"),
    "Dp": NP_("strategy chart", "double (else split)"),
    "Rs": NP_("strategy chart", "surrender (else stand)"),
    "Rp": NP_("strategy chart", "surrender (else split)"),
}
COMMAND = D_("See the best move for every hand at this table.")
_HARD_AND_SOFT = N_(
    "A **soft** hand counts an ace as 11. A **hard** hand has no ace, or counts it as 1."
)


def chart_picture(found: Strategy) -> layout.Picture:
    """Draw the strategy chart. It is slow enough to belong in a thread."""
    alt_text = _("The strategy chart for this table. The As text button gives it in words.")
    letters = tuple((each, shown()) for each, shown in _SHOWN_AS.items())
    png = grid(_TITLE(), _COLUMNS, _sections(found), letters)
    return layout.Picture("strategy.png", png, alt_text)


def as_picture(found: Strategy, picture: layout.Picture) -> layout.Screen:
    listed = filter(_used(found).__contains__, _MOVES)
    key = " · ".join(f"**{_SHOWN_AS[letters]()}** {_MOVES[letters]()}" for letters in listed)
    return layout.screen(
        f"{key}\n{_HARD_AND_SOFT()}\n-# {_basis(found)}",
        layout.row(layout.button(_("As text"), Id("chart"))),
        picture=picture,
    )


def as_text(found: Strategy) -> layout.Screen:
    """The chart in words: a grid is too wide for a phone, and noise to a screen reader."""
    if plain_words():
        return _as_sentences(found)
    blocks = (
        f"### {heading}\n" + "\n".join(f"**{label}** {_in_words(cells)}" for label, cells in lines)
        for heading, lines in _sections(found)
    )
    return layout.screen(
        layout.box(f"{_TITLE()}. {_HARD_AND_SOFT()}", *blocks, f"-# {_basis(found)}")
    )


def _used(found: Strategy) -> set[str]:
    return {_letters(cell) for cells in found.chart.values() for cell in cells}


def _basis(found: Strategy) -> str:
    if any(letters.startswith(_LETTERS[Action.SURRENDER]) for letters in _used(found)):
        return _(
            "If you cannot double or surrender, hit, unless a second move is given. Never insure. "
            "This is computed for this table's rules and a fresh shoe."
        )
    return _(
        "If you cannot double, hit, unless a second move is given. Never insure. "
        "This is computed for this table's rules and a fresh shoe."
    )


def _in_words(cells: tuple[str, ...]) -> str:
    runs = []
    for letters, run in groupby(zip(cells, _COLUMNS, strict=True), key=lambda cell: cell[0]):
        first, *rest = (cell[1] for cell in run)
        move = _MOVES[letters]()
        runs.append(f"{move} {first}-{rest[-1]}" if rest else f"{move} {first}")
    return ", ".join(runs)


def _as_sentences(found: Strategy) -> layout.Screen:
    """For a screen reader, which reads "2-6" as a sum and "A" as a word."""
    blocks = []
    for kind, heading in _HEADINGS.items():
        lines = [
            f"**{_hand(kind, numbers)}**. {_rule(cells)}" for numbers, cells in _rows(found, kind)
        ]
        blocks.append("\n".join([f"### {heading()}", *lines]))
    return layout.screen(layout.box(_HARD_AND_SOFT, *blocks, _basis(found)))


def _hand(kind: str, numbers: list[int]) -> str:
    first, last = numbers[0], numbers[-1]
    if kind == "pair":
        # Translators: {value} is each card's, from 2 to 10.
        return _("Pair of aces") if first == 1 else _("Pair of {value}s", value=first)
    # Translators: a hand's total, or a range of totals such as "13 to 16".
    totals = str(first) if first == last else _("{first} to {last}", first=first, last=last)
    return _("Hard {total}", total=totals) if kind == "hard" else _("Soft {total}", total=totals)


def _rule(cells: tuple[str, ...]) -> str:
    """The exceptions, and then the move for every other card of the dealer's."""
    usual = Counter(cells).most_common(1)[0][0]
    said = [
        # Translators: {cards} lists the dealer's cards, such as "2 to 6 or an ace".
        _(
            "Against {cards}: {move}.",
            cards=language.listed(list(_up_cards(cells, letters)), either=True),
            move=_MOVES[letters](),
        )
        for letters in dict.fromkeys(cells)
        if letters != usual
    ]
    move = _MOVES[usual]()
    said.append(_("Otherwise: {move}.", move=move) if said else _("Always: {move}.", move=move))
    return " ".join(said)


def _up_cards(cells: tuple[str, ...], letters: str) -> Iterator[str]:
    """The dealer's cards that call for this move, with three or more in a row as a range."""
    chosen = [card for card, cell in zip(UP_CARDS, cells, strict=True) if cell == letters]
    for wanted, run in groupby(range(2, 11), key=chosen.__contains__):
        values = list(run) if wanted else []
        if len(values) > 2:
            yield _("{first} to {last}", first=values[0], last=values[-1])
        else:
            yield from map(str, values)
    if 1 in chosen:
        yield pgettext("the dealer's card, after 'Against'", "an ace")


def _sections(found: Strategy) -> tuple[Section, ...]:
    return tuple(
        (heading(), tuple((_label(kind, numbers), cells) for numbers, cells in _rows(found, kind)))
        for kind, heading in _HEADINGS.items()
    )


def _rows(found: Strategy, kind: str) -> list[tuple[list[int], tuple[str, ...]]]:
    """Each line's totals, or its pair's card, and its cells. Totals that play alike share one."""
    rows = [(r.number, tuple(map(_letters, c))) for r, c in found.chart.items() if r.kind == kind]
    if kind == "pair":
        return [([card], cells) for card, cells in (*rows[1:], rows[0])]
    return [([row[0] for row in run], cells) for cells, run in groupby(rows, lambda row: row[1])]


def _label(kind: str, numbers: list[int]) -> str:
    first, *rest = numbers
    if kind == "pair":
        card = _COLUMNS[UP_CARDS.index(first)]
        return f"{card},{card}"
    return f"{first}-{rest[-1]}" if rest else str(first)


def _letters(cell: Cell) -> str:
    plain = cell.otherwise in (cell.best, Action.HIT)
    return _LETTERS[cell.best] + ("" if plain else _LETTERS[cell.otherwise].lower())
