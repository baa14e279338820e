"""The text that people read in a request to Discord, with Discord's limit on each field."""

from typing import NamedTuple

_TEXT_DISPLAY = 10
_BY_TYPE = {
    2: {"label": ("A button", 80)},
    4: {"label": ("A field's label", 45), "placeholder": ("A field's placeholder", 100)},
    18: {"label": ("A field's label", 45), "description": ("A field's description", 100)},
    **{menu: {"placeholder": ("A menu's placeholder", 150)} for menu in (3, 5, 6, 7, 8)},
}
_OPTION = {"label": ("An option", 100), "description": ("An option's description", 100)}
_MEDIA = {"description": ("Alt text", 1024)}
_BODY = {"content": ("A message's content", 2000), "title": ("A form's title", 45)}


class Field(NamedTuple):
    kind: str
    limit: int
    text: str


def fields(request):
    """Those of a message, a form or a list of suggestions."""
    body = request.get("data") or request
    parts = list(_parts(body.get("components") or ()))
    found = _named(body, _BODY)
    for part in parts:
        found += _named(part, _BY_TYPE.get(part["type"], {}))
        for option in part.get("options", ()):
            found += _named(option, _OPTION)
        for item in part.get("items", ()):
            found += _named(item, _MEDIA)
    for choice in body.get("choices", ()):
        found += _named(choice, {"name": ("A suggestion", 100)})
    if texts := [part["content"] for part in parts if part["type"] == _TEXT_DISPLAY]:
        # The line breaks keep words apart. Discord does not count them.
        found.append(Field("A message's text", 4000 + len(texts) - 1, "\n".join(texts)))
    return found


def _named(holder, kinds):
    return [Field(*kind, holder[key]) for key, kind in kinds.items() if holder.get(key)]


def _parts(components):
    for part in components:
        yield part
        yield from _parts(part.get("components", ()))
        yield from _parts(part[key] for key in ("accessory", "component") if key in part)
