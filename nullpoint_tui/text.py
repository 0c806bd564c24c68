"""Users' text: made safe where it enters, and compared the way people mean it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Controls would reach a terminal as escape codes, bidi overrides reorder what is around them,
# and a lone surrogate cannot be written to a file.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
_LINE_BREAK = re.compile("\r\n?|[\u2028\u2029]")


def clean_prose(text: str) -> str:
    """Text that may run over several lines, safe to store and to show."""
    text = _LINE_BREAK.sub("\n", text).replace("\t", " ")
    return unicodedata.normalize("NFC", _UNSAFE.sub("", text)).strip()


def clean(text: str) -> str:
    """One line of text, safe to store and to show."""
    return clean_prose(text).replace("\n", " ")


def printable(text: str) -> str:
    """Text for one line of a screen, its spaces kept as they are."""
    return _UNSAFE.sub("", re.sub("\r\n|[\r\n\t\u2028\u2029]", " ", text))


def fold_letters(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def fold(text: str) -> str:
    """The form in which two spellings of a name are equal: case, spacing and accents' encoding aside."""
    return " ".join(fold_letters(text).replace("’", "'").split())


fold_name = lru_cache(maxsize=8192)(fold)
"""`fold` for the short names that are compared again and again."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known name, with a leading space, or nothing."""
    from difflib import get_close_matches

    spellings = {fold(name): name for name in known}
    nearest = get_close_matches(fold(word), spellings, n=1)
    return f" Did you mean {spellings[nearest[0]]}?" if nearest else ""


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listing(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def because(reason: str) -> str:
    """The end of a sentence, with its reason if it has one."""
    return f": {reason}" if reason else "."


def money(amount: int) -> str:
    return f"{'-' if amount < 0 else ''}¢{abs(amount):,}"
