"""Discord's limits on messages and modals. Each function yields a sentence for each breach."""

from collections import Counter

_LAYOUT = 1 << 15  # the flag of Components V2
_ROW, _BUTTON, _MENU, _SECTION, _TEXT, _GALLERY, _FILE, _LABEL = 1, 2, 3, 9, 10, 12, 13, 18
_LONGEST = {"custom_id": 100, "label": 80, "placeholder": 150}
_MOST_CHILDREN = {_ROW: ("components", 5), _SECTION: ("components", 3), _GALLERY: ("items", 10)}
_MOST_CHILDREN[_MENU] = ("options", 25)
_LARGEST_FILE = 10 * 2**20


def of_message(body, files, flags_before=0):
    parts, content = list(_walk(body.get("components") or ())), body.get("content") or ""
    if ((body.get("flags") or 0) | flags_before) & _LAYOUT:
        if content or body.get("embeds"):
            yield "a layout has content or embeds"
    elif any(part["type"] in (_SECTION, _TEXT, _GALLERY, _FILE) for part in parts):
        yield "a layout lacks its flag"
    yield from _over("content", _length(content), 2_000)
    yield from _over("components", len(parts), 40)
    yield from _over("text", sum(_length(p["content"]) for p in parts if p["type"] == _TEXT), 4_000)
    yield from _of_parts(parts)
    for part in parts:
        for item in part["items"] if part["type"] == _GALLERY else ():
            yield from _over("alt text", _length(item.get("description") or ""), 1_024)
            yield from _missing(item["media"]["url"], files)
        if part["type"] == _FILE:
            yield from _missing(part["file"]["url"], files)
    for name, size in files.items():
        if not 0 < size <= _LARGEST_FILE:
            yield f"the upload {name} has {size} bytes"


def of_modal(body):
    parts = list(_walk(body["components"]))
    if not 1 <= len(body["components"]) <= 5:
        yield f"a modal has {len(body['components'])} components"
    yield from _over("title", _length(body["title"]), 45)
    yield from _over("custom_id", _length(body["custom_id"]), 100)
    yield from _of_parts(parts)
    for part in parts:
        if part["type"] == _LABEL:
            yield from _over("label", _length(part["label"]), 45)
            yield from _over("description", _length(part.get("description") or ""), 100)


def _of_parts(parts):
    for custom_id, uses in Counter(p["custom_id"] for p in parts if "custom_id" in p).items():
        if uses > 1 or not custom_id:
            yield f"the custom_id {custom_id!r} is empty or used twice"
    for part in parts:
        for key, most in _LONGEST.items():
            yield from _over(key, _length(part.get(key) or ""), most)
        if part["type"] == _TEXT and not part["content"]:
            yield "a text is empty"
        if part["type"] in _MOST_CHILDREN:
            key, most = _MOST_CHILDREN[part["type"]]
            if not 1 <= len(part[key]) <= most:
                yield f"a component of type {part['type']} has {len(part[key])} {key}"


def _walk(components):
    for part in components:
        yield part
        inner = [part[key] for key in ("accessory", "component") if key in part]
        yield from _walk([*part.get("components", ()), *inner])


def _missing(url, files):
    if url.startswith("attachment://") and url.removeprefix("attachment://") not in files:
        yield f"{url} was not uploaded"


def _over(what, size, most):
    if size > most:
        yield f"{what}: {size} is over the limit of {most}"


def _length(text):
    return len(text.encode("utf-16-le")) // 2
