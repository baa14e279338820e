"""/leaderboard, and the hall of fame."""

from collections.abc import Sequence

from blackjack.money import CHIP
from bot.features.leaderboard.store.boards import (
    ROUNDS_NEEDED,
    WITHOUT_PERIODS,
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
from bot.ui.language import D_, N_, Message, _, ngettext, number
from bot.ui.text import currency

COMMAND = D_("See who leads this server, by balance, profit and more.")
FAME = "fame"
BOARDS = {
    Board.CHIPS: N_("Highest balance"),
    Board.PROFIT: N_("Net profit"),
    Board.BETS: N_("Most bets won"),
    Board.WIN: N_("Biggest win"),
    Board.STREAK: N_("Longest winning streak"),
    Board.NATURALS: N_("Most blackjacks"),
    Board.ACCURACY: N_("Best accuracy"),
    Board.DUELS: N_("Duel rating"),
}
PERIODS: dict[Period | Past, Message] = {
    Period.WEEK: N_("This week"),
    Past.WEEK: N_("Last week"),
    Period.SEASON: N_("This season"),
    Period.ALL: N_("All time"),
}
FAME_TITLE = N_("Hall of fame")
SEASON_ENDS = N_("This season ends on {when}.")
BOARD_OPTION = D_("What to rank by. Balance, unless you choose.")
PERIOD_OPTION = D_("Over what time, for the boards other than balance.")
_KEPT_OFF = {
    KeptOff.UNTIL_IT_ENDS: N_(
        "{name}, you deleted your data, so you are off this board until it ends."
    ),
    KeptOff.FOR_GOOD: N_(
        "{name}, you deleted your data while at a loss, so you stay off this board."
    ),
}
_COUNTED = {
    Board.CHIPS: N_("Bets on the table are counted."),
    Board.DUELS: N_(
        "Everyone starts at 1,000. No one opponent is worth 100, however often you beat them."
    ),
    Board.BETS: N_(
        "Each round counts as its net divided by its first bet, so a large bet is no help."
    ),
}
_NAMELESS = N_("*An imported player*")
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_WINNERS = 4
_NO_FAME = N_("No season has ended yet, and no tournament has been won.")
_MORE = N_("More winners are not shown.")
_TIED = N_("Others tied with them.")


def scope(board: str, period: Period | Past) -> str:
    return f"{board}_{period}"


def parse_scope(words: str) -> tuple[Board | None, Period | Past]:
    """The board and the period that an id names. No board means the hall of fame."""
    board, _mark, period = words.partition("_")
    known = Board(board) if board in BOARDS else Board.CHIPS
    span = next((each for each in PERIODS if each == period), Period.ALL)
    return None if board == FAME else known, span


def champions_rule() -> str:
    return "-# " + ngettext(
        "A season's champion is whoever wins the most bets, over at least {count} round. "
        "If nobody is ahead on that board, net profit decides.",
        "A season's champion is whoever wins the most bets, over at least {count} rounds. "
        "If nobody is ahead on that board, net profit decides.",
        ROUNDS_NEEDED,
    )


def leaderboard(page: Page, viewer: str, decisions: int, ends: int | None = None) -> layout.Screen:
    """``ends`` is when the season ends, if it does so by itself."""
    board, title = page.board, BOARDS[page.board]()
    if board not in WITHOUT_PERIODS:
        title += f" · {PERIODS[page.period]()}"
    nobody = _("Nobody was on it.") if page.period is Past.WEEK else _("Nobody is on it yet.")
    lines = "\n".join(_lines(board, page.standings)) or nobody
    counted = _COUNTED[board]() if board in _COUNTED else _("Only play counts.")
    paging = _("Page {page} of {last}.", page=number(page.number), last=number(page.last))
    footer = f"-# {paging} {counted}"
    if ends and (board is Board.CHIPS or page.period is Period.SEASON):
        footer += "\n-# " + SEASON_ENDS(when=text.timestamp(ends, "f"))
    own = _own_place(page, text.name(viewer), decisions)
    return layout.screen(
        layout.box(f"### {title}", lines, own, footer, colour=layout.GOLD),
        *_choices(board, page.period),
        *layout.pager("board", scope(board, page.period), page.number, page.last),
    )


def hall_of_fame(hall: Hall, period: Period | Past) -> layout.Screen:
    title = f"### {FAME_TITLE()}"
    # Podiums are cut short only if the page would not fit otherwise.
    for most in range(_MOST_WINNERS, 0, -1):
        listed = [_season(season, most) for season in hall.seasons]
        listed += [tournament_winners(tournament, most) for tournament in hall.tournaments]
        if text.length(title + "".join(listed)) < layout.MOST_TEXT:
            break
    parts = [part for each in listed or [_NO_FAME()] for part in (dict(layout.DIVIDER), each)]
    return layout.screen(
        layout.box(title, *parts[1:], colour=layout.GOLD),
        *_choices(FAME, period),
        *layout.pager("board", scope(FAME, period), hall.number, hall.last),
    )


def season_ended(season: Season, starting_chips: int | None) -> layout.Screen:
    after = _("Everyone keeps their balance.")
    if starting_chips is not None:
        amount = currency.amount(starting_chips * CHIP)
        after = _("Everyone starts again with {amount}.", amount=amount)
    title = "### " + _("Season {number} has begun", number=number(season.number + 1))
    champion = f"🏆 {_champions(season)}" if season.champions_board else ""
    parts = (title, champion, after, layout.DIVIDER, _season(season), champions_rule())
    return layout.screen(layout.box(*parts, colour=layout.GOLD))


def podium(board: Board, winners: Sequence[Standing], most: int = _MOST_WINNERS) -> list[str]:
    """The lines for a board's winners, under its name. There are none if it has no winner."""
    return [f"-# {BOARDS[board]()}", *_top(board, winners, most)] if winners else []


def _champions(season: Season) -> str:
    names, by_bets = _names(season.champions), season.champions_board is Board.BETS
    if len(names) == 1 and by_bets:
        said = N_("{names} is the champion of season {number}, for winning the most bets.")
    elif len(names) == 1:
        said = N_("{names} is the champion of season {number}, by net profit.")
    elif by_bets:
        said = N_("{names} are the champions of season {number}, for winning the most bets.")
    else:
        said = N_("{names} are the champions of season {number}, by net profit.")
    return said(names=", ".join(names), number=number(season.number))


def _own_place(page: Page, who: str, decisions: int) -> str:
    board = page.board
    if page.own:
        score = _score(board, page.own.score)
        if board is Board.CHIPS:
            score = currency.amount(page.own.score)
        return _(
            "{name}, you are **#{rank}** of {members}, with {score}.",
            name=who,
            rank=number(page.own.rank),
            members=number(page.members),
            score=score,
        )
    if page.kept_off:
        return _KEPT_OFF[page.kept_off](name=who)
    if board is Board.DUELS:
        return _("{name}, play a `/duel` to get on this board.", name=who)
    if page.period is Past.WEEK:
        return _("{name}, you are not on this board.", name=who)
    if board is Board.ACCURACY:
        return ngettext(
            "{name}, you need {count} decision without a hint to get on this board.",
            "{name}, you need {count} decisions without a hint to get on this board.",
            decisions,
            name=who,
        )
    if board is Board.BETS:
        return ngettext(
            "{name}, you need {count} round to get on this board, and you have played {played}.",
            "{name}, you need {count} rounds to get on this board, and you have played {played}.",
            ROUNDS_NEEDED,
            name=who,
            played=number(page.rounds_counted),
        )
    return _("{name}, play a round to get on this board.", name=who)


def _season(season: Season, most: int = _MOST_WINNERS) -> str:
    facts = {"number": number(season.number), "when": text.moment(season.ended)}
    lines = [_("**Season {number}** ended on {when}.", **facts)]
    for board, winners in season.winners.items():
        lines += podium(board, winners, most)
    return "\n".join(lines)


def tournament_winners(past: results.Past, most: int) -> str:
    winners = [Standing(each.rank, each.user_id, each.name, each.score) for each in past.podium]
    facts = {"number": number(past.number), "when": text.timestamp(past.ended, "f")}
    title = _("**Tournament {number}** ended on {when}.", **facts)
    stacks = "-# " + _("Biggest stack · Entrants: {entrants}", entrants=number(past.entrants))
    with currency.none():  # a tournament's chips are its own
        return "\n".join([title, stacks, *_top(Board.CHIPS, winners, most)])


def _top(board: Board, winners: Sequence[Standing], most: int) -> list[str]:
    lines = _lines(board, winners[:most])
    if len(winners) > most:
        lines.append(_TIED() if winners[most].rank == winners[most - 1].rank else _MORE())
    return lines


def _choices(board: str, period: Period | Past) -> list[layout.Component]:
    boards = {scope(key, period): name for key, name in (*BOARDS.items(), (FAME, FAME_TITLE))}
    menus = [layout.menu(Id("board", "by"), boards, scope(board, period))]
    if board not in (*WITHOUT_PERIODS, FAME):
        periods = {scope(board, key): name for key, name in PERIODS.items()}
        menus.append(layout.menu(Id("board", "over"), periods, scope(board, period)))
    return menus


def _names(standings: Sequence[Standing]) -> list[str]:
    names = text.names({each.user_id: each.name for each in standings if each.name})
    # The hall of fame can hold someone whom an import named only by their id.
    names |= {each.user_id: _NAMELESS() for each in standings if each.name == str(each.user_id)}
    return [names.get(each.user_id, text.DELETED()) for each in standings]


def _lines(board: Board, standings: Sequence[Standing]) -> list[str]:
    return [_line(board, *each) for each in zip(standings, _names(standings), strict=True)]


def _line(board: Board, standing: Standing, name: str) -> str:
    medal = f" {_MEDALS[standing.rank]}" if standing.rank in _MEDALS and standing.score > 0 else ""
    return f"`#{number(standing.rank)}` {name} · {_score(board, standing.score)}{medal}"


def _score(board: Board, score: int) -> str:
    if board is Board.ACCURACY:
        return text.accuracy(score)
    if board is Board.BETS:
        return text.signed(score * CHIP // ONE_BET)
    if board in (Board.STREAK, Board.NATURALS, Board.DUELS):
        return number(score)
    return currency.brief(score, signed=board is not Board.CHIPS)
