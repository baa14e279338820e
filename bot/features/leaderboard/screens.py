"""/leaderboard, and the hall of fame."""

from collections.abc import Sequence

from bot.features.leaderboard.store.boards import Board, KeptOff, Page, Standing
from bot.features.leaderboard.store.seasons import Hall, Season
from bot.store.play.tallies import Period
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id

COMMAND = "See who leads this server, by chips, profit and more."
FAME = "fame"
BOARDS = {
    Board.CHIPS: "Most chips",
    Board.PROFIT: "Net profit",
    Board.WIN: "Biggest win",
    Board.STREAK: "Longest winning streak",
    Board.NATURALS: "Most blackjacks",
    Board.ACCURACY: "Best accuracy",
}
PERIODS = {Period.WEEK: "This week", Period.SEASON: "This season", Period.ALL: "All time"}
FAME_TITLE = "Hall of fame"
BOARD_OPTION = "What to rank by. Chips, unless you choose."
PERIOD_OPTION = "Over what time, for the boards other than chips."
_KEPT_OFF = {
    KeptOff.UNTIL_IT_ENDS: "{who}, you deleted your data, so you are off this board until it ends.",
    KeptOff.FOR_GOOD: "{who}, you deleted your data while at a loss, so you stay off this board.",
}
_NAMELESS = "*An imported player*"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_WINNERS = 4


def scope(board: str, period: Period) -> str:
    return f"{board}_{period}"


def parse_scope(words: str) -> tuple[Board | None, Period]:
    """The board and the period that an id names. No board means the hall of fame."""
    board, _, period = words.partition("_")
    known = Board(board) if board in BOARDS else Board.CHIPS
    return None if board == FAME else known, Period(period) if period in PERIODS else Period.ALL


def leaderboard(page: Page, viewer: str, decisions: int) -> layout.Screen:
    board, who = page.board, text.name(viewer)
    title = BOARDS[board] if board is Board.CHIPS else f"{BOARDS[board]} · {PERIODS[page.period]}"
    lines = "\n".join(_lines(board, page.standings))
    own = f"{who}, play a round to get on this board."
    if board is Board.ACCURACY:
        own = f"{who}, you need {decisions:,} decisions without a hint to get on this board."
    if page.kept_off:
        own = _KEPT_OFF[page.kept_off].format(who=who)
    if page.own:
        score = _score(board, page.own.score)
        if board is Board.CHIPS:
            score += " chips"
        own = f"{who}, you are **#{page.own.rank:,}** of {page.members:,}, with {score}."
    counted = "Chips on the table are counted." if board is Board.CHIPS else "Only play counts."
    footer = f"-# Page {page.number:,} of {page.last:,}. {counted}"
    return layout.screen(
        layout.box(
            f"### {title}", lines or "Nobody is on it yet.", own, footer, colour=layout.GOLD
        ),
        *_choices(board, page.period),
        *layout.pager("board", scope(board, page.period), page.number, page.last),
    )


def hall_of_fame(hall: Hall, period: Period) -> layout.Screen:
    listed = [*map(_season, hall.seasons)] or ["No season has ended yet."]
    return layout.screen(
        layout.box(f"### {FAME_TITLE}", *listed, colour=layout.GOLD),
        *_choices(FAME, period),
        *layout.pager("board", scope(FAME, period), hall.number, hall.last),
    )


def season_ended(season: Season, starting_chips: int | None) -> layout.Screen:
    after = "Everyone keeps their chips."
    if starting_chips is not None:
        after = f"Everyone starts again with {starting_chips:,} chips."
    title = f"### Season {season.number + 1} has begun"
    return layout.screen(layout.box(title, _season(season), after, colour=layout.GOLD))


def _season(season: Season) -> str:
    lines = [f"**Season {season.number}** ended on {text.moment(season.ended)}."]
    for board, winners in season.winners.items():
        if winners:
            lines += [f"-# {BOARDS[board]}", *_lines(board, winners[:_MOST_WINNERS])]
        if len(winners) > _MOST_WINNERS:
            lines.append("Others tied with them.")
    return "\n".join(lines)


def _choices(board: str, period: Period) -> list[layout.Component]:
    boards = {scope(key, period): name for key, name in (*BOARDS.items(), (FAME, FAME_TITLE))}
    menus = [layout.menu(Id("board", "by"), boards, scope(board, period))]
    if board not in (Board.CHIPS, FAME):
        periods = {scope(board, key): name for key, name in PERIODS.items()}
        menus.append(layout.menu(Id("board", "over"), periods, scope(board, period)))
    return menus


def _lines(board: Board, standings: Sequence[Standing]) -> list[str]:
    names = text.names({each.user_id: each.name for each in standings if each.name})
    # The hall of fame can hold someone whom an import named only by their id.
    names |= {each.user_id: _NAMELESS for each in standings if each.name == str(each.user_id)}
    return [_line(board, each, names.get(each.user_id, text.DELETED())) for each in standings]


def _line(board: Board, standing: Standing, name: str) -> str:
    medal = f" {_MEDALS[standing.rank]}" if standing.rank in _MEDALS and standing.score > 0 else ""
    return f"`#{standing.rank:,}` {name} · {_score(board, standing.score)}{medal}"


def _score(board: Board, score: int) -> str:
    if board is Board.ACCURACY:
        return text.accuracy(score)
    if board in (Board.STREAK, Board.NATURALS):
        return f"{score:,}"
    return text.chips(score) if board is Board.CHIPS else text.signed(score)
