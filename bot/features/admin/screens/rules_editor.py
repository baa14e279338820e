"""/casino rules. The unsaved rules travel in the ids of the message's own controls."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from blackjack.rules import PRESETS, Rules
from bot.features.admin.rule_edits import Edit, Saved, Where, differences
from bot.features.admin.screens.labels import some
from bot.tables.state import Place
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import N_, NP_, Message, Words, _, percent, translated

_YES_NO: dict[Any, Words] = {False: NP_("rule", "No"), True: NP_("rule", "Yes")}
_HANDS: dict[Any, Words] = {1: NP_("rule", "No split"), 2: "2", 3: "3", 4: "4"}
# Translators: when the shoe is shuffled. {share} is how much of it has been dealt, such as 75%.
_AFTER = NP_("rule", "After {share}")
# Ids hold places in these lists, so only ever add to their ends.
_SWITCHES: dict[str, tuple[Message, dict[Any, Words]]] = {
    "decks": (NP_("rule", "Decks"), {decks: str(decks) for decks in range(1, 9)}),
    "dealer_hits_soft_17": (NP_("rule", "Dealer hits soft 17"), _YES_NO),
    "blackjack_pays": (
        NP_("rule", "Blackjack pays"),
        {pays: pays for pays in ("3:2", "6:5", "1:1")},
    ),
    "late_surrender": (NP_("rule", "Surrender"), _YES_NO),
    "surrender_after_split": (NP_("rule", "Surrender after a split"), _YES_NO),
    "double_after_split": (NP_("rule", "Double after a split"), _YES_NO),
    # Translators: the largest number of hands that a player can split to.
    "max_hands": (NP_("rule", "Most hands"), _HANDS),
    "max_hands_aces": (NP_("rule", "Most hands of aces"), _HANDS),
    "split_aces": (
        # Translators: aces that have been split. They "Get one card", "May hit" or "Play freely".
        NP_("rule", "Split aces"),
        {
            "one_card": NP_("rule", "Get one card"),
            "hit": NP_("rule", "May hit"),
            "free": NP_("rule", "Play freely"),
        },
    ),
    "ties_lose": (NP_("rule", "Ties lose"), _YES_NO),
    "face_down": (NP_("rule", "Second card face down"), _YES_NO),
    "penetration": (
        NP_("rule", "Shuffle"),
        {
            0: NP_("rule", "Every round"),
            **dict.fromkeys((0.25, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8), _AFTER),
        },
    ),
}
PRESET_NAMES = {
    "classic": NP_("preset of rules", "classic"),
    "casino": NP_("preset of rules", "casino"),
    "vegas": NP_("preset of rules", "vegas"),
    "single-deck": NP_("preset of rules", "single-deck"),
}
_SAVED = {
    Where.GUILD: N_("These are now the server's rules, in every channel that has none of its own."),
    Where.CHANNEL: N_("These are now this channel's rules."),
    Where.INHERIT: N_("This channel now follows the server's rules, which are these."),
    Where.PARENT: N_("These are now the rules of {channel}, and of its threads that have none."),
}
_UNCHANGED = {
    Where.GUILD: N_("These were already the server's rules, so nothing was changed."),
    Where.CHANNEL: N_("These were already this channel's rules, so nothing was changed."),
    Where.INHERIT: N_("This channel already follows the server's rules, which are these."),
    Where.PARENT: N_("These were already the rules of {channel}, so nothing was changed."),
}


def encode(*edit: Rules | None) -> str:
    """A digit for each switch: of the rules on show, then of those that the editor opened on."""
    return "_".join(
        "".join(str(_values(name).index(getattr(rules, name))) for name in _SWITCHES)
        for rules in edit
        if rules
    )


def decode(scope: str) -> Edit | None:
    def read(code: str) -> Rules:
        pairs = zip(_SWITCHES, code, strict=True)
        return Rules(**{name: _values(name)[int(digit)] for name, digit in pairs})

    try:
        return Edit(*map(read, scope.split("_", 3)))
    except (ValueError, IndexError, TypeError):
        return None


def editor(
    edit: Edit, house_edge: float | None, editing: int, place: Place, with_own: Collection[int]
) -> layout.Screen:
    """The rules editor, with no ``house_edge`` while that is being worked out.

    Each menu's values are whole ids, of the editor that choosing them leads to. ``with_own`` has
    the channels that have rules of their own.
    """
    rules, code, editing = edit.rules, encode(*edit), editing % len(_SWITCHES)

    def leading_to(changed: Rules, switch: int = editing) -> str:
        return str(Id("rules", encode(*edit._replace(rules=changed)), switch))

    name = list(_SWITCHES)[editing]
    presets = {
        leading_to(preset): _("Preset: {preset}", preset=PRESET_NAMES[title]())
        for title, preset in PRESETS.items()
    }
    switches = {
        leading_to(rules, n): _("Change: {rule}", rule=_label(each))
        for n, each in enumerate(_SWITCHES)
    }
    # A value that another switch rules out leads to the same rules as a lower one, and is left out.
    options: dict[str, str] = {}
    for value in _values(name):
        options.setdefault(leading_to(replace(rules, **{name: value})), _with_value(name, value))
    here = leading_to(rules)
    buttons = [
        layout.button(
            _("Save for the server"), Id("ruled", code, Where.GUILD), ButtonStyle.success
        ),
        layout.button(
            _("Save for this channel"), Id("ruled", code, Where.CHANNEL), ButtonStyle.primary
        ),
    ]
    if place.parent_id:
        # Translators: a thread's parent is the channel that it lies in.
        buttons.append(layout.button(_("Save for its parent"), Id("ruled", code, Where.PARENT)))
    if place.channel_id in with_own:
        buttons.append(_follow_button(edit, of_parent=place.parent_id in with_own))
    return layout.screen(
        _rules_box(rules, house_edge),
        layout.menu(Id("rules", "preset"), presets, here, prompt=_("Start from a preset")),
        layout.menu(Id("rules", "switch"), switches, here),
        layout.menu(Id("rules", "value"), options, here),
        layout.row(*buttons),
        _whose(place, with_own),
    )


def saved(
    result: Saved, edit: Edit, place: Place, with_own: Collection[int], house_edge: float | None
) -> layout.Screen:
    """The rules as they were saved, and what this channel will play by."""
    where, (channel_id, parent_id) = result.where, place
    parent = f"<#{parent_id}>"
    said = [(_SAVED if result.changed else _UNCHANGED)[where](channel=parent)]
    if where is Where.INHERIT and parent_id in with_own:
        said = [_("This thread follows the rules of {channel}, which are these.", channel=parent)]
    if result.changed:
        # Translators: here and below, "they" are the rules.
        said.append(_("They start with the next round."))
    if where is not Where.INHERIT and (theirs := listed(differences(edit.rules, result.rules))):
        said.append(
            _("They include what was saved while your editor was open: {rules}.", rules=theirs)
        )
    parts: list[layout.Part] = []
    own = listed(differences(result.rules, result.here))
    if where in (Where.GUILD, Where.PARENT) and channel_id in with_own:
        parts = [
            # Translators: {rules} is a list, such as `Decks: 2`, `Surrender: No`.
            _(
                "**This channel keeps its own rules**, and will play by them. "
                "They differ in {rules}.",
                rules=own,
            )
            if own
            else _("**This channel keeps its own rules**, which are the same for now."),
            layout.row(_follow_button(edit, of_parent=parent_id in with_own)),
        ]
    elif where is Where.GUILD and parent_id in with_own:
        parts = [
            _(
                "**This thread follows the rules of {channel}**. They differ in {rules}.",
                channel=parent,
                rules=own,
            )
            if own
            else _(
                "**This thread follows the rules of {channel}**, which are the same for now.",
                channel=parent,
            )
        ]
    elif where in (Where.GUILD, Where.PARENT):
        said.append(_("This channel will play by them."))
    return layout.screen(" ".join(said), _rules_box(result.rules, house_edge), *parts)


def listed(switches: Mapping[str, Any], most: int | None = None) -> str:
    """Some switches and their values, on one line."""
    return some(
        [f"`{_with_value(name, switches[name])}`" for name in _SWITCHES if name in switches], most
    )


def _label(name: str) -> str:
    return _SWITCHES[name][0]()


def _values(name: str) -> list[Any]:
    return list(_SWITCHES[name][1])


def _worded(name: str, value: Any) -> str:
    words = _SWITCHES[name][1].get(value, str(value))
    return _AFTER(share=percent(value)) if words is _AFTER else translated(words)


def _with_value(name: str, value: Any) -> str:
    return f"{_label(name)}: {_worded(name, value)}"


def _whose(place: Place, with_own: Collection[int]) -> str:
    """Whose rules this channel plays by."""
    if place.channel_id in with_own:
        said = [_("This channel has its own rules, and keeps them if you save for the server.")]
    elif place.parent_id in with_own:
        said = [_("This channel follows its parent's rules, even if you save for the server.")]
    else:
        said = [_("This channel follows the server's rules.")]
    if place.parent_id:
        parent = f"<#{place.parent_id}>"
        said.insert(0, _("This channel is a thread, and its parent is {channel}.", channel=parent))
    return " ".join(["-#", *said, _("Nothing changes until you save.")])


def _follow_button(edit: Edit, *, of_parent: bool) -> layout.Component:
    # Translators: buttons that have a channel use its parent's rules, or the server's.
    label = _("Follow its parent") if of_parent else _("Follow the server")
    return layout.button(label, Id("ruled", encode(*edit), Where.INHERIT))


def _rules_box(rules: Rules, house_edge: float | None) -> layout.Component:
    lines = "\n".join(f"{_label(n)}: **{_worded(n, getattr(rules, n))}**" for n in _SWITCHES)
    edge = _("House edge: working it out…")
    if house_edge is not None:
        edge = _("House edge: **{edge}**", edge=percent(house_edge, 3))
    warnings = [f"⚠️ {words}" for words in _warnings(rules, house_edge or 0)]
    colour = layout.ALARM if warnings else layout.FELT
    return layout.box("### " + _("Rules"), lines, edge, *warnings, colour=colour)


def _warnings(rules: Rules, house_edge: float) -> list[str]:
    warnings = []
    if house_edge < 0:
        warnings.append(_("**Players would have the edge.** Good play will drain the house."))
    if rules.penetration:
        counting = _("Players could get the edge by counting cards.")
        warnings.append(f"**{counting}** {text.COUNTING()}")
    return warnings
