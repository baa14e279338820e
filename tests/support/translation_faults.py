"""What can be wrong with a catalogue, or with the way that the source marks its text."""

import ast
import re
from collections import Counter
from string import Formatter

from tests.support.catalogues import forms

# Each function, with how many of its arguments Babel reads.
_LITERALS = {"_": 1, "N_": 1, "D_": 1, "NP_": 2, "pgettext": 2, "ngettext": 2}
_TRANSLATE_NOW = {"_", "pgettext", "ngettext"}
_KEPT = {
    "code": re.compile(r"`[^`]+`"),
    "commands": re.compile(r"(?<![\w/}])/[a-z]{2,}"),
    "links": re.compile(r"https?://[^\s)>]*[^\s)>.,]|\]\("),
    "mentions": re.compile(r"<[@#t][^<>]*>"),
    "markdown": re.compile(r"\*+|__|~~|\|\||`|^(?:-#|#+|>|-) |\n", re.MULTILINE),
    "spaces at the ends": re.compile(r"\A +| +\Z"),
}
AN_AMOUNT = re.compile(r"`(?:[\d.,\s]+[km%]?|all|half|quarter|max|min)`")


def in_catalogue(source, catalog):
    """A sentence for each way in which a catalogue does not match the source's messages."""
    wanted, found = (
        {(message.context, message.id): message for message in each if message.id}
        for each in (source, catalog)
    )
    for message in (*map(found.get, found.keys() - wanted.keys()), *catalog.obsolete.values()):
        yield f"No longer in the source: {message.id!r}"
    for key, message in wanted.items():
        translated = forms(found[key].string) if key in found else ("",)
        if not all(translated) or len(translated) != (
            catalog.num_plurals if message.pluralizable else 1
        ):
            yield f"Missing: {message.id!r}"
        elif found[key].fuzzy:
            yield f"Marked fuzzy: {message.id!r}"
        elif message.context != "typed words":
            # Only the singular may leave the count out, and not where 21 takes it, as in Russian.
            singular = catalog.locale.plural_form(21) != "one"
            for index, form in enumerate(translated):
                for what in _differences(forms(message.id), form, singular and index == 0):
                    yield f"Its {what} differ from the English: {form!r}"


def in_module(code, extracted):
    """The line and a sentence for each use of a translation function that would not work."""
    tree = ast.parse(code)
    imported = {
        alias.asname or alias.name
        for node in tree.body
        if isinstance(node, ast.ImportFrom) and node.module == "bot.ui.language"
        for alias in node.names
    }
    for node, parents in _walk(tree):
        if "_" in imported and _binds_underscore(node):
            yield node.lineno, "_ is bound to something else"
        if not isinstance(node, ast.Call) or (name := _called(node, imported)) not in _LITERALS:
            continue
        literals = [each.value for each in node.args[: _LITERALS[name]] if _is_text(each)]
        if len(literals) < _LITERALS[name]:
            yield node.lineno, "The message is not a literal"
        elif ast.JoinedStr in parents:
            yield node.lineno, "Babel does not look inside an f-string"
        elif not _is_in(extracted, name, literals):
            yield node.lineno, "Babel does not extract it"
        elif (
            name in _TRANSLATE_NOW
            and not {ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda} & parents
        ):
            yield node.lineno, "It is translated on import"
        elif name in _TRANSLATE_NOW and all(keyword.arg for keyword in node.keywords):
            given = {each.arg for each in node.keywords} | (
                {"count"} if name == "ngettext" else set()
            )
            if unfilled := {field for each in literals for field, _ in _fields(each)} - given:
                yield node.lineno, f"Nothing fills {sorted(unfilled)}"


def _is_in(catalog, function, literals):
    if function in ("NP_", "pgettext"):
        return catalog.get(literals[1], literals[0]) is not None
    message = catalog.get(literals[0])
    return message is not None and forms(message.id) == tuple(literals)


def _differences(english, form, singular):
    try:
        fields = _fields(form)
    except ValueError:
        fields = None
    allowed = set().union(*map(_fields, english))
    needed = set.intersection(*map(_fields, english)) if singular else _fields(english[-1])
    if len(english) > 1:
        allowed.add(("count", ""))
    if fields is None or not needed <= fields <= allowed:
        yield "placeholders"
    for what, pattern in _KEPT.items():
        if not any(_same(pattern.findall(each), pattern.findall(form)) for each in english):
            yield what


def _same(english, translated):
    """An example of an amount may change. test_catalogues.py checks that it can be read."""
    lost = Counter(english) - Counter(translated)
    return len(english) == len(translated) and all(map(AN_AMOUNT.fullmatch, lost))


def _fields(message):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(message) if name is not None}


def _walk(node, parents=frozenset()):
    yield node, parents
    inside = parents | {type(node)}
    for child in ast.iter_child_nodes(node):
        yield from _walk(child, inside)


def _called(call, imported):
    if isinstance(call.func, ast.Name) and call.func.id in imported:
        return call.func.id
    if isinstance(call.func, ast.Attribute) and getattr(call.func.value, "id", "") == "language":
        return call.func.attr
    return None


def _is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _binds_underscore(node):
    if isinstance(node, ast.Name):
        return node.id == "_" and isinstance(node.ctx, ast.Store)
    return isinstance(node, ast.arg) and node.arg == "_"
