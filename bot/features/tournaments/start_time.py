"""Reads a starting time as people type it, in any of Upcard's languages.

dateutil guesses at whatever it is given. So it gets the hour and the date apart, only once every
word is known, and a date counts only if each way of reading it agrees.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum, auto

from dateutil import parser, tz

from bot.ui.language import catalogues

MOST_DAYS_AHEAD = 28
_EVENING = time(17)

_HOUR = re.compile(
    r"""
    (?<![\d./:+-]) (?P<hour>\d\d?)
    (?= [:.h]\d\d | \s?(?:[ap]\.?m|h|uhr)\b )  # a number alone is not an hour
    (?: (?P<mark>[:h]|\.(?!\d\d\.)) (?P<minute>\d\d) (?::00)? )?  # 13.01. is a date
    (?![./:]?\d)
    \s? (?: (?P<half>[ap])\.?m\b | h\b | uhr\b )?
    """,
    re.VERBOSE,
)
_WORD = re.compile(r"[+-]?\d+(?:[./:-]\d+)*|[^\W\d]+(?:'\w+)?")
# dateutil fills in what is missing from a default. These differ in every part, to show which.
_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 2, tzinfo=UTC))


class Cause(Enum):
    """Why a typed time was not taken."""

    UNREADABLE = auto()
    UNKNOWN_WORD = auto()
    NO_HOUR = auto()
    TWO_READINGS = auto()
    WRONG_WEEKDAY = auto()
    CLOCKS_CHANGE = auto()
    PAST = auto()
    TOO_FAR = auto()


class BadTime(Exception):
    def __init__(self, cause: Cause, word: str = "") -> None:
        super().__init__(cause.name)
        self.cause, self.word = cause, word


def read(typed: str, now: datetime) -> datetime | None:
    """The next time that fits, in the zone of ``now``. None means at once. Raises BadTime."""
    plain, listed = _plain(typed).strip(), _listed()
    if not plain or plain in listed["now"]:
        return None
    # 8.10 could be a date, so it is the hour only if nothing clearer or later is.
    hours = sorted(_HOUR.finditer(plain), key=lambda found: found["mark"] != ".")
    if not hours:
        raise BadTime(Cause.NO_HOUR)
    hour = hours[-1]
    rest = f"{plain[: hour.start()]} {plain[hour.end() :]}"
    words = [word for word in _WORD.findall(rest) if word not in listed["filler"]]
    if hour["mark"] == "." and 1 <= int(hour["minute"]) <= 12 and not (words or hour["half"]):
        raise BadTime(Cause.TWO_READINGS)
    if evening := not listed["evening"].isdisjoint(words):
        words = [word for word in words if word not in listed["evening"]] or ["today"]
    try:
        at, days = _time(hour, evening=evening), _days(words, now.date())
    except (ValueError, OverflowError) as error:
        raise BadTime(Cause.UNREADABLE) from error
    fitting = (datetime.combine(day, at, now.tzinfo) for day in days)
    if (start := next((each for each in fitting if each > now), None)) is None:
        raise BadTime(Cause.PAST)
    if start - now > timedelta(days=MOST_DAYS_AHEAD):
        raise BadTime(Cause.TOO_FAR)
    if not tz.datetime_exists(start) or tz.datetime_ambiguous(start):
        raise BadTime(Cause.CLOCKS_CHANGE)
    return start


def _time(hour: re.Match[str], *, evening: bool) -> time:
    letter = hour["half"] or ("p" if evening else "")
    half = f"{letter}m" if letter and int(hour["hour"]) <= 12 else ""
    at = parser.parse(f"{hour['hour']}:{hour['minute'] or '00'} {half}").time()
    if evening and at < _EVENING:  # such as 1:00 tonight, which is tomorrow
        raise BadTime(Cause.TWO_READINGS)
    return at


def _days(words: list[str], today: date) -> list[date]:
    """The days that these words could mean, the soonest first."""
    week = [today + timedelta(days=n) for n in range(8)]
    for name, days in (("today", week[:1]), ("tomorrow", week[1:2])):
        if len(words) == 1 and words[0] in _listed()[name]:
            return days
    # Alone, "mar" is Tuesday in Spanish and French. With a number it is March.
    is_month = bool(words[1:]) and words[0] in _months()
    weekday = _weekday(words[0]) if words and not is_month else None
    if weekday is None:
        return _dates(words, today) if words else week
    days = _dates(words[1:], today) if words[1:] else week
    if not (fitting := [day for day in days if day.weekday() == weekday]):
        raise BadTime(Cause.WRONG_WEEKDAY)
    return fitting


def _dates(words: list[str], today: date) -> list[date]:
    """The next such date, unless it names its year. Raises ValueError too."""
    months = _months()
    for word in words:
        if not (word[0].isdigit() or word in months):
            raise BadTime(Cause.UNKNOWN_WORD, word)
    english = " ".join(months.get(word, word) for word in words)
    day_first = [True] if "." in english else [False, True]
    if re.match(r"\d{4}", english):
        day_first = [False]
    readings, slashed = set(), english.replace(".", "/")
    for order in day_first:
        with suppress(ValueError):  # 13/01 has only one reading
            readings.add(tuple(parser.parse(slashed, default=d, dayfirst=order) for d in _DEFAULTS))
    if len(readings) != 1:
        raise BadTime(Cause.TWO_READINGS if readings else Cause.UNREADABLE)
    first, second = readings.pop()
    if first.replace(year=second.year) != second or first.time() != time():
        raise BadTime(Cause.UNREADABLE)  # it lacks a day or a month, or has a second hour
    if first == second:
        return [first.date()]
    passed = (first.month, first.day) < (today.month, today.day)
    return [first.date().replace(year=today.year + passed)]


def _weekday(word: str) -> int | None:
    """By its abbreviation, its first letters, or its name with another case's ending."""
    for language in catalogues.available().values():
        names = language.locale.days["format"]
        for day in range(7):
            short, full = (_plain(names[width][day]) for width in ("abbreviated", "wide"))
            begins = len(word) >= 3 and full.startswith(word)
            if begins or word == short.rstrip(".") or word[:-1] == full[:-1]:
                return day
    return None


def _months() -> dict[str, str]:
    """Each language's names for the months, with the English one that dateutil knows."""
    english = catalogues.ENGLISH.locale.months["format"]["wide"]
    return {
        _plain(name).rstrip("."): english[month]
        for language in catalogues.available().values()
        for width in ("abbreviated", "wide")
        for month, name in language.locale.months["format"][width].items()
    }


def _listed() -> dict[str, set[str]]:
    """The words that Babel lacks, from every catalogue."""
    found: dict[str, set[str]] = {}
    for language in catalogues.available().values():
        pgettext = language.translations.pgettext
        for meaning, words in {
            # Translators: Each "starting time" entry is a list of single words, with commas
            # between, and is never shown. This one starts a tournament at once.
            "now": pgettext("starting time", "now"),
            # Translators: A list of single words for today, in a starting time.
            "today": pgettext("starting time", "today"),
            # Translators: A list of single words for the evening, as in "tonight at 8:00".
            "evening": pgettext("starting time", "tonight, evening, night"),
            # Translators: A list of single words for tomorrow, in a starting time.
            "tomorrow": pgettext("starting time", "tomorrow"),
            # Translators: A list of the small words that add nothing to a day and an hour, as in
            # "on the 8th of May at 20:00". Leave out "in" and "next", which change the meaning.
            "filler": pgettext("starting time", "at, on, the, of, this, st, nd, rd, th, t"),
        }.items():
            found.setdefault(meaning, set()).update(_plain(words).replace(",", " ").split())
    return found


def _plain(words: str) -> str:
    """Without capitals or accents."""
    letters = unicodedata.normalize("NFKD", words.casefold().replace("\u2019", "'"))
    return "".join(each for each in letters if not unicodedata.combining(each))
