"""/leaderboard, and the hall of fame."""

from collections.abc import Sequence

from blackjack.money import CHIP
from bot.features.leaderboard.store.boards import (
    ROUNDS_NEEDED,
    Board,
    KeptOff,
    Page,
    Past,
    Standing,
)
from bot.features.leaderboard.store.seasons import Hall, Season
from bot.features.tournaments.store import results
from bot.store.play.tallies import ONE_BET, Period
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.text import currency

COMMAND = "See who leads this server, by chips, profit and more."
FAME = "fame"
BOARDS = {
    Board.CHIPS: "Most chips",
    Board.PROFIT: "Net profit",
    Board.BETS: "Most bets won",
    Board.WIN: "Biggest win",
    Board.STREAK: "Longest winning streak",
    Board.NATURALS: "Most blackjacks",
    Board.ACCURACY: "Best accuracy",
}
PERIODS: dict[Period | Past, str] = {
    Period.WEEK: "This week",
    Past.WEEK: "Last week",
    Period.SEASON: "This season",
    Period.ALL: "All time",
}
FAME_TITLE = "Hall of fame"
BOARD_OPTION = "What to rank by. Chips, unless you choose."
PERIOD_OPTION = "Over what time, for the boards other than chips."
_KEPT_OFF = {
    KeptOff.UNTIL_IT_ENDS: "{who}, you deleted your data, so you are off this board until it ends.",
    KeptOff.FOR_GOOD: "{who}, you deleted your data while at a loss, so you stay off this board.",
}
_COUNTED = {
    Board.CHIPS: "Chips on the table are counted.",
    Board.BETS: "Each round counts as its net divided by its first bet, so a large bet is no help.",
}
# For one champion, and for several who tied.
_CHAMPIONS = {
    Board.BETS: (
        "🏆 {names} is the champion of season {number}, for winning the most bets.",
        "🏆 {names} are the champions of season {number}, for winning the most bets.",
    ),
    Board.PROFIT: (
        "🏆 {names} is the champion of season {number}, by net profit.",
        "🏆 {names} are the champions of season {number}, by net profit.",
    ),
}
CHAMPIONS_RULE = (
    f"-# A season's champion is whoever wins the most bets, over at least {ROUNDS_NEEDED} rounds. "
    "If nobody is ahead on that board, net profit decides."
)
_NAMELESS = "*An imported player*"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_WINNERS = 4
_NO_FAME = "No season has ended yet, and no tournament has been won."
_MORE = "More winners are not shown."
_TIED = "Others tied with them."


def scope(board: str, period: Period | Past) -> str:
    return f"{board}_{period}"


def parse_scope(words: str) -> tuple[Board | None, Period | Past]:
    """The board and the period that an id names. No board means the hall of fame."""
    board, _, period = words.partition("_")
    known = Board(board) if board in BOARDS else Board.CHIPS
    span = next((each for each in PERIODS if each == period), Period.ALL)
    return None if board == FAME else known, span


def leaderboard(page: Page, viewer: str, decisions: int, ends: int | None = None) -> layout.Screen:
    """``ends`` is when the season ends, if it does so by itself."""
    board = page.board
    title = BOARDS[board] if board is Board.CHIPS else f"{BOARDS[board]} · {PERIODS[page.period]}"
    nobody = "Nobody was on it." if page.period is Past.WEEK else "Nobody is on it yet."
    lines = "\n".join(_lines(board, page.standings)) or nobody
    counted = _COUNTED.get(board, "Only play counts.")
    footer = f"-# Page {page.number:,} of {page.last:,}. {counted}"
    if ends and (board is Board.CHIPS or page.period is Period.SEASON):
        footer += f"\n-# This season ends on {text.timestamp(ends, 'f')}."
    own = _own_place(page, text.name(viewer), decisions)
    return layout.screen(
        layout.box(f"### {title}", lines, own, footer, colour=layout.GOLD),
        *_choices(board, page.period),
        *layout.pager("board", scope(board, page.period), page.number, page.last),
    )


def hall_of_fame(hall: Hall, period: Period | Past) -> layout.Screen:
    title = f"### {FAME_TITLE}"
    # Podiums are cut short only if the page would not fit otherwise.
    for most in range(_MOST_WINNERS, 0, -1):
        listed = [_season(season, most) for season in hall.seasons]
        listed += [_tournament(tournament, most) for tournament in hall.tournaments]
        if text.length(title + "".join(listed)) < layout.MOST_TEXT:
            break
    parts = [part for each in listed or [_NO_FAME] for part in (dict(layout.DIVIDER), each)]
    return layout.screen(
        layout.box(title, *parts[1:], colour=layout.GOLD),
        *_choices(FAME, period),
        *layout.pager("board", scope(FAME, period), hall.number, hall.last),
    )


def season_ended(season: Season, starting_chips: int | None) -> layout.Screen:
    after = "Everyone keeps their chips."
    if starting_chips is not None:
        after = f"Everyone starts again with {currency.amount(starting_chips * CHIP)}."
    champion = ""
    if board := season.champions_board:
        names = _names(season.champions)
        champion = _CHAMPIONS[board][len(names) > 1].format(
            names=", ".join(names), number=season.number
        )
    title = f"### Season {season.number + 1} has begun"
    parts = (title, champion, after, layout.DIVIDER, _season(season), CHAMPIONS_RULE)
    return layout.screen(layout.box(*parts, colour=layout.GOLD))


def podium(board: Board, winners: Sequence[Standing], most: int = _MOST_WINNERS) -> list[str]:
    """The lines for a board's winners, under its name. There are none if it has no winner."""
    return [f"-# {BOARDS[board]}", *_top(board, winners, most)] if winners else []


def _own_place(page: Page, who: str, decisions: int) -> str:
    board = page.board
    if page.own:
        score = _score(board, page.own.score)
        if board is Board.CHIPS:
            score = currency.amount(page.own.score)
        return f"{who}, you are **#{page.own.rank:,}** of {page.members:,}, with {score}."
    if page.kept_off:
        return _KEPT_OFF[page.kept_off].format(who=who)
    if page.period is Past.WEEK:
        return f"{who}, you are not on this board."
    if board is Board.ACCURACY:
        return f"{who}, you need {decisions:,} decisions without a hint to get on this board."
    if board is Board.BETS:
        return (
            f"{who}, you need {ROUNDS_NEEDED} rounds to get on this board, "
            f"and you have played {page.rounds_counted:,}."
        )
    return f"{who}, play a round to get on this board."


def _season(season: Season, most: int = _MOST_WINNERS) -> str:
    lines = [f"**Season {season.number}** ended on {text.moment(season.ended)}."]
    for board, winners in season.winners.items():
        lines += podium(board, winners, most)
    return "\n".join(lines)


def _tournament(past: results.Past, most: int) -> str:
    winners = [Standing(each.rank, each.user_id, each.name, each.score) for each in past.podium]
    title = f"**Tournament {past.number}** ended on {text.timestamp(past.ended, 'f')}."
    stacks = f"-# Biggest stack · Entrants: {past.entrants:,}"
    with currency.none():  # a tournament's chips are its own
        return "\n".join([title, stacks, *_top(Board.CHIPS, winners, most)])


def _top(board: Board, winners: Sequence[Standing], most: int) -> list[str]:
    lines = _lines(board, winners[:most])
    if len(winners) > most:
        lines.append(_TIED if winners[most].rank == winners[most - 1].rank else _MORE)
    return lines


def _choices(board: str, period: Period | Past) -> list[layout.Component]:
    boards = {scope(key, period): name for key, name in (*BOARDS.items(), (FAME, FAME_TITLE))}
    menus = [layout.menu(Id("board", "by"), boards, scope(board, period))]
    if board not in (Board.CHIPS, FAME):
        periods = {scope(board, key): name for key, name in PERIODS.items()}
        menus.append(layout.menu(Id("board", "over"), periods, scope(board, period)))
    return menus


def _names(standings: Sequence[Standing]) -> list[str]:
    names = text.names({each.user_id: each.name for each in standings if each.name})
    # The hall of fame can hold someone whom an import named only by their id.
    names |= {each.user_id: _NAMELESS for each in standings if each.name == str(each.user_id)}
    return [names.get(each.user_id, text.DELETED()) for each in standings]


def _lines(board: Board, standings: Sequence[Standing]) -> list[str]:
    return [_line(board, *each) for each in zip(standings, _names(standings), strict=True)]


def _line(board: Board, standing: Standing, name: str) -> str:
    medal = f" {_MEDALS[standing.rank]}" if standing.rank in _MEDALS and standing.score > 0 else ""
    return f"`#{standing.rank:,}` {name} · {_score(board, standing.score)}{medal}"


def _score(board: Board, score: int) -> str:
    if board is Board.ACCURACY:
        return text.accuracy(score)
    if board is Board.BETS:
        return text.signed(score * CHIP // ONE_BET)
    if board in (Board.STREAK, Board.NATURALS):
        return f"{score:,}"
    return currency.brief(score, signed=board is not Board.CHIPS)
