"""How amounts are typed in a language other than English."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

_NUMBER_AND_WORD = re.compile(r"(?P<number>-?[\d.,_' ]*\d[.,]?) ?(?P<word>.*)")
_ONE_MARK = re.compile(r"-?(?!0)\d{1,3}[.,]\d{3}")  # thousands to some, and a decimal to others
_NO_CENTS = re.compile(r"-?\d,00")


class Notation:
    """A language's marks and words. Each list of words is under the English one that it means."""

    def __init__(
        self,
        *,
        group: str,
        point: str,
        words: Mapping[str, Iterable[str]],
        scales: Mapping[str, Iterable[str]],
        units: Iterable[str],
    ) -> None:
        self._group, self._point = group, point
        self._words, self._scales = _meanings(words), _meanings(scales)
        self._units = sorted(filter(None, map(simplified, units)), key=len, reverse=True)

    def meaning(self, word: str) -> str | None:
        """The English for one of the language's words, such as half."""
        return self._words.get(simplified(word))

    def in_english(self, text: str) -> str | None:
        """An amount in lower case, as it would be typed in English. None if it is no amount."""
        if (match := _NUMBER_AND_WORD.fullmatch(text)) is None:
            return self.meaning(text) or self.meaning(self._without_unit(simplified(text)))
        number, word = match["number"], self._without_unit(simplified(match["word"]))
        if word in self._scales:
            if self._point == "," and _ONE_MARK.fullmatch(number):
                # 2,500k is English in every language, so 2,500 Mio could be meant either way.
                return number.replace(",", ".")  # which English refuses for the same cause
            return number + self._scales[word]
        if word:  # an English one, such as k, if the word for chips followed it
            return None if word == simplified(match["word"]) else f"{number} {word}"
        if self._group == "." and _ONE_MARK.fullmatch(number):
            return number.replace(".", "")
        return number[:-3] if self._point == "," and _NO_CENTS.fullmatch(number) else number

    def _without_unit(self, words: str) -> str:
        for unit in self._units:
            if words == unit or words.endswith(f" {unit}"):
                return words.removesuffix(unit).rstrip()
        return words


def simplified(words: str) -> str:
    """Words without what people leave off: capitals, accents, hyphens and a closing point."""
    letters = unicodedata.normalize("NFD", words.casefold())
    plain = re.sub("[\u0300-\u036f¡!]", "", letters).replace("\u2019", "'")
    return " ".join(re.sub(r"(?<=[^\W\d])(-(?=[^\W\d])|\.(?!\S))", " ", plain).split())


def _meanings(lists: Mapping[str, Iterable[str]]) -> dict[str, str]:
    return {
        word: english
        for english, words in lists.items()
        for word in filter(None, map(simplified, words))
    }
