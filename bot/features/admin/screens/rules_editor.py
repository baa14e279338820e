"""/casino rules. The unsaved rules travel in the ids of the message's own controls."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from blackjack.rules import PRESETS, Rules
from bot.features.admin.rule_edits import Edit, Saved, Where, differences
from bot.tables.state import Place
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id

_YES_NO = {False: "No", True: "Yes"}
_HANDS = {1: "No split", 2: "2", 3: "3", 4: "4"}
# Ids hold places in these lists, so only ever add to their ends.
_SWITCHES: dict[str, tuple[str, dict[Any, str]]] = {
    "decks": ("Decks", {decks: str(decks) for decks in range(1, 9)}),
    "dealer_hits_soft_17": ("Dealer hits soft 17", _YES_NO),
    "blackjack_pays": ("Blackjack pays", {pays: pays for pays in ("3:2", "6:5", "1:1")}),
    "late_surrender": ("Surrender", _YES_NO),
    "surrender_after_split": ("Surrender after a split", _YES_NO),
    "double_after_split": ("Double after a split", _YES_NO),
    "max_hands": ("Most hands", _HANDS),
    "max_hands_aces": ("Most hands of aces", _HANDS),
    "split_aces": (
        "Split aces",
        {"one_card": "Get one card", "hit": "May hit", "free": "Play freely"},
    ),
    "ties_lose": ("Ties lose", _YES_NO),
    "face_down": ("Second card face down", _YES_NO),
    "penetration": (
        "Shuffle",
        {0: "Every round"} | {s: f"After {s:.0%}" for s in (0.25, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8)},
    ),
}
_SAVED = {
    Where.GUILD: "These are now the server's rules, in every channel that has none of its own.",
    Where.CHANNEL: "These are now this channel's rules.",
    Where.INHERIT: "This channel now follows the server's rules, which are these.",
    Where.PARENT: "These are now the rules of <#{parent}>, and of its threads that have none.",
}
_UNCHANGED = {
    Where.GUILD: "These were already the server's rules, so nothing was changed.",
    Where.CHANNEL: "These were already this channel's rules, so nothing was changed.",
    Where.INHERIT: "This channel already follows the server's rules, which are these.",
    Where.PARENT: "These were already the rules of <#{parent}>, so nothing was changed.",
}
_FOLLOWS_PARENT = "This thread follows the rules of <#{parent}>, which are these."


def encode(*edit: Rules | None) -> str:
    """A digit for each switch: of the rules on show, then of those that the editor opened on."""
    return "_".join(
        "".join(str(list(values).index(getattr(rules, n))) for n, (_, values) in _SWITCHES.items())
        for rules in edit
        if rules
    )


def decode(scope: str) -> Edit | None:
    def read(code: str) -> Rules:
        pairs = zip(_SWITCHES.items(), code, strict=True)
        return Rules(**{name: list(values)[int(digit)] for (name, (_, values)), digit in pairs})

    try:
        return Edit(*map(read, scope.split("_", 3)))
    except (ValueError, IndexError):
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

    name, (label, values) = list(_SWITCHES.items())[editing]
    presets = {leading_to(preset): f"Preset: {title}" for title, preset in PRESETS.items()}
    switches = {leading_to(rules, n): f"Change: {s[0]}" for n, s in enumerate(_SWITCHES.values())}
    # A value that another switch rules out leads to the same rules as a lower one, and is left out.
    options: dict[str, str] = {}
    for value, words in values.items():
        options.setdefault(leading_to(replace(rules, **{name: value})), f"{label}: {words}")
    here = leading_to(rules)
    buttons = [
        layout.button("Save for the server", Id("ruled", code, Where.GUILD), ButtonStyle.success),
        layout.button(
            "Save for this channel", Id("ruled", code, Where.CHANNEL), ButtonStyle.primary
        ),
    ]
    if place.parent_id:
        buttons.append(layout.button("Save for its parent", Id("ruled", code, Where.PARENT)))
    if place.channel_id in with_own:
        buttons.append(_follow_button(edit, of_parent=place.parent_id in with_own))
    return layout.screen(
        _rules_box(rules, house_edge),
        layout.menu(Id("rules", "preset"), presets, here, prompt="Start from a preset"),
        layout.menu(Id("rules", "switch"), switches, here),
        layout.menu(Id("rules", "value"), options, here),
        layout.row(*buttons),
        _whose(place, with_own),
    )


def saved(
    result: Saved, edit: Edit, with_own: Collection[int], house_edge: float | None
) -> layout.Screen:
    """The rules as they were saved, and what this channel will play by."""
    where, (channel_id, parent_id) = result.where, result.place
    said = [(_SAVED if result.changed else _UNCHANGED)[where].format(parent=parent_id)]
    if where is Where.INHERIT and result.source:
        said = [_FOLLOWS_PARENT.format(parent=parent_id)]
    if result.changed:
        said.append("They start with the next round.")
    if where is not Where.INHERIT and (theirs := differences(edit.rules, result.rules)):
        said.append(f"They include what was saved while your editor was open: {listed(theirs)}.")
    parts: list[layout.Part] = []
    own = listed(differences(result.rules, result.here))
    if where in (Where.GUILD, Where.PARENT) and result.source == channel_id:
        parts = [
            f"**This channel keeps its own rules**, and will play by them. They differ in {own}."
            if own
            else "**This channel keeps its own rules**, which are the same for now.",
            layout.row(_follow_button(Edit(result.rules), of_parent=parent_id in with_own)),
        ]
    elif where is Where.GUILD and result.source:
        parts = [
            f"**This thread follows the rules of <#{parent_id}>**. They differ in {own}."
            if own
            else f"**This thread follows the rules of <#{parent_id}>**, which are the same for now."
        ]
    elif where in (Where.GUILD, Where.PARENT):
        said.append("This channel will play by them.")
    return layout.screen(" ".join(said), _rules_box(result.rules, house_edge), *parts)


def listed(switches: Mapping[str, Any]) -> str:
    """Some switches and their values, on one line."""
    return ", ".join(
        f"`{label}: {values.get(switches[name], switches[name])}`"
        for name, (label, values) in _SWITCHES.items()
        if name in switches
    )


def _whose(place: Place, with_own: Collection[int]) -> str:
    """Whose rules this channel plays by."""
    if place.channel_id in with_own:
        said = ["This channel has its own rules, and keeps them if you save for the server."]
    elif place.parent_id in with_own:
        said = ["This channel follows its parent's rules, even if you save for the server."]
    else:
        said = ["This channel follows the server's rules."]
    if place.parent_id:
        said.insert(0, f"This channel is a thread, and its parent is <#{place.parent_id}>.")
    return " ".join(["-#", *said, "Nothing changes until you save."])


def _follow_button(edit: Edit, *, of_parent: bool) -> layout.Component:
    label = "Follow its parent" if of_parent else "Follow the server"
    return layout.button(label, Id("ruled", encode(*edit), Where.INHERIT))


def _rules_box(rules: Rules, house_edge: float | None) -> layout.Component:
    lines = "\n".join(
        f"{label}: **{values[getattr(rules, n)]}**" for n, (label, values) in _SWITCHES.items()
    )
    edge = "House edge: working it out…"
    if house_edge is not None:
        edge = f"House edge: **{house_edge:.3%}**"
    warnings = _warnings(rules, house_edge or 0)
    colour = layout.ALARM if warnings else layout.FELT
    return layout.box("### Rules", lines, edge, *warnings, colour=colour)


def _warnings(rules: Rules, house_edge: float) -> list[str]:
    warnings = []
    if house_edge < 0:
        warnings.append("⚠️ **Players would have the edge.** Good play will drain the house.")
    if rules.penetration:
        warnings.append(f"⚠️ **Players could get the edge by counting cards.** {text.COUNTING()}")
    return warnings
