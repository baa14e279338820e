"""Badges: under /stats, in a list of them all, and at a table."""

from bot.features.rewards import badges
from bot.features.rewards.badges import BADGES, Badge
from bot.features.rewards.counting import Count, Counts
from bot.features.rewards.screens.challenges import GOALS, WHAT_COUNTS, fraction
from bot.tables.view import Note
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import N_, NP_, _, number, pgettext

MARK = "🏅"
_NEAREST = 3
# Each badge's name, and what earns it.
WORDS = {
    # Translators: a badge's name goes on a seat's line, so keep it to about 15 letters.
    Badge(Count.RIGHT_RUN, 10): (NP_("badge", "Steady"), GOALS[Count.RIGHT_RUN]),
    Badge(Count.RIGHT_RUN, 25): (NP_("badge", "Sharp"), N_("Make 25 right decisions in a row")),
    Badge(Count.RIGHT_RUN, 100): (
        NP_("badge", "Flawless"),
        N_("Make 100 right decisions in a row"),
    ),
    Badge(Count.RIGHT, 1_000): (NP_("badge", "Scholar"), N_("Make 1,000 right decisions")),
    Badge(Count.STIFF_HITS, 50): (
        NP_("badge", "Cool head"),
        N_("Correctly hit a hard 12 to 16, 50 times"),
    ),
    Badge(Count.SOFT_HANDS, 50): (
        NP_("badge", "Soft touch"),
        N_("Make 50 right decisions with an ace that counts 11"),
    ),
    Badge(Count.DOUBLES, 25): (NP_("badge", "Double down"), N_("Make 25 correct doubles")),
    Badge(Count.SPLITS, 10): (NP_("badge", "Splitter"), N_("Make 10 correct splits")),
    Badge(Count.INSURANCE, 10): (
        NP_("badge", "No sale"),
        N_("Answer 10 offers of insurance correctly"),
    ),
    Badge(Count.PERFECT_PUZZLE_RUN, 1): (
        NP_("badge", "Solver"),
        N_("Solve a daily puzzle without a mistake"),
    ),
    Badge(Count.PUZZLE_RUN, 7): (NP_("badge", "Regular"), N_("Finish the puzzle 7 days in a row")),
    Badge(Count.PERFECT_PUZZLE_RUN, 7): (
        NP_("badge", "Perfect week"),
        N_("Solve the puzzle without a mistake 7 days in a row"),
    ),
    Badge(Count.BLACKJACKS, 1): (NP_("badge", "First blackjack"), GOALS[Count.BLACKJACKS]),
    Badge(Count.SUITED_BLACKJACKS, 1): (NP_("badge", "Suited"), N_("Get a blackjack of one suit")),
    Badge(Count.BLACKJACK_RUN, 2): (NP_("badge", "Back to back"), N_("Get 2 blackjacks in a row")),
    Badge(Count.WIN_RUN, 5): (NP_("badge", "On a roll"), N_("Win 5 rounds in a row")),
    Badge(Count.PERFECT_SPLITS, 1): (NP_("badge", "Both hands"), N_("Win every hand of a split")),
    Badge(Count.FIVE_CARD_21S, 1): (
        NP_("badge", "The long way"),
        N_("Win with a 21 of five cards or more"),
    ),
    Badge(Count.SEVENS, 1): (NP_("badge", "Triple seven"), N_("Win with three sevens")),
    Badge(Count.WITH_COMPANY, 10): (
        NP_("badge", "Good company"),
        N_("Play 10 rounds with friends"),
    ),
    Badge(Count.SWEEPS, 1): (
        NP_("badge", "Clean sweep"),
        N_("Win a round in which three or more play, and all win"),
    ),
    Badge(Count.FULL_TABLES, 1): (
        NP_("badge", "Full table"),
        N_("Play a round at a table of seven"),
    ),
    Badge(Count.PODIUMS, 1): (NP_("badge", "Podium"), N_("Finish a tournament in the top three")),
    Badge(Count.TOURNAMENTS_WON, 1): (NP_("badge", "Champion"), N_("Win a tournament")),
}


def name(badge: Badge) -> str:
    return WORDS[badge][0]()


def note(badge: Badge) -> Note:
    return Note(MARK, lambda: _("New badge: {name}", name=name(badge)), is_moment=True)


def under_stats(counts: Counts, user_id: int, *, nudging: bool, sharing: bool) -> layout.Addition:
    held = badges.held(counts)
    parts = [_heading(len(held)), " · ".join(f"{MARK}\N{NO-BREAK SPACE}{name(b)}" for b in held)]
    if nudging and (nearest := badges.nearest(counts, _NEAREST)):
        parts.append("\n".join(["-# " + _("Next badges"), *(_ahead(b, counts) for b in nearest)]))
    buttons = [layout.button(_("All badges"), Id("badges", str(user_id)))]
    if sharing:
        buttons.append(layout.button(pgettext("button", "Share"), Id("showoff")))
    return layout.Addition([layout.box(*parts, colour=layout.GOLD)], buttons)


def under_puzzle(counts: Counts) -> layout.Addition:
    """The badges that the puzzle earns, which no table announces."""
    lines = (
        f"{MARK} {name(badge)}"
        if badge.is_held(counts)
        else f"{name(badge)} {fraction(badge.progress(counts), badge.goal)}"
        for badge in BADGES
        if badge.of in (Count.PUZZLE_RUN, Count.PERFECT_PUZZLE_RUN)
    )
    return layout.Addition(["-# " + " · ".join(lines)], [])


def every(counts: Counts, *, nudging: bool) -> layout.Screen:
    held = badges.held(counts)
    return layout.screen(
        layout.box(
            _heading(len(held)),
            "\n".join(f"{MARK} **{name(badge)}**: {WORDS[badge][1]()}" for badge in held),
            "\n".join(_ahead(badge, counts) for badge in BADGES if nudging and badge not in held),
            "-# "
            + _("Badges pay nothing. They unlock felts, in `/preferences`.")
            + f" {WHAT_COUNTS()}",
            colour=layout.GOLD,
        )
    )


def _heading(held: int) -> str:
    return "### " + _("Badges: {held} of {all}", held=number(held), all=number(len(BADGES)))


def _ahead(badge: Badge, counts: Counts) -> str:
    return f"- {name(badge)}: {WORDS[badge][1]()} · {fraction(badge.progress(counts), badge.goal)}"
