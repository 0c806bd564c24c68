"""Reads a command line word by word, and remembers what could have come next for completion."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.scanning import Word, scan, unwrap
from nullpoint_tui.text import clean, fold, fold_name, listing, shorten, suggestion

T = TypeVar("T")
Keyword = TypeVar("Keyword", bound=str)

_NUMBER = re.compile(r"=?([+-]?)([0-9]+)")
_SIGNED = re.compile(r"[+=]|-(?:[0-9-]|$)")
"""A word that can only be meant as an amount, however it goes on."""
_LONGEST_NAME = 16
"""Words that an unquoted name may span."""


def quote(text: str) -> str:
    """Any text as one word of a command."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def join_arguments(arguments: Sequence[str]) -> str:
    """A command that a shell has split, put back together with its several-word names intact."""
    if len(arguments) == 1:
        return arguments[0]
    return " ".join(
        quote(word) if not word or (" " in word and not word.startswith("#")) else word for word in arguments
    )


def _bounded(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(f"That is too long for {what}: {len(text):,} characters, and the limit is {limit:,}.")
    return text


class Words:
    """A cursor over one command. Keywords and names ignore letter case, and `#` starts a comment."""

    def __init__(self, line: str) -> None:
        self.line = clean(_bounded(line, "a command", limits.COMMAND))
        self.position = 0
        self.offered: list[tuple[int, Iterable[str]]] = []
        """What was looked for, and where in `line`."""
        self._words, self._end = scan(self.line)
        self._parts = 0

    @property
    def comment(self) -> str:
        return _bounded(unwrap(self.line[self._end + 1 :].strip()), "the text after #", limits.TEXT)

    @property
    def done(self) -> bool:
        return self.position >= len(self._words)

    @property
    def remainder(self) -> str:
        """The unread part, exactly as typed."""
        return self.line[self._offset :]

    @property
    def _offset(self) -> int:
        return self._end if self.done else self._words[self.position].start

    def peek(self) -> str:
        """The next word, folded. A quoted word is never a keyword or a number, so it reads as nothing."""
        if self.done or self._words[self.position].quoted:
            return ""
        word = fold(self._words[self.position].text)
        return "-" + word[1:] if word.startswith(("−", "–")) else word

    @property
    def attached(self) -> bool:
        """Whether the next word follows the last with no space between."""
        return not self.done and self.line[self._offset - 1 : self._offset].strip() != ""

    def split_further(self, piece: re.Pattern[str]) -> None:
        """Breaks the unread, unquoted words into pieces, as `REF+Firearms` into three."""
        unread, self._words = self._words[self.position :], self._words[: self.position]
        for word in unread:
            pieces = (Word(one[0], False, word.start + one.start()) for one in piece.finditer(word.text))
            self._words += [word] if word.quoted else pieces

    def quoted(self) -> str:
        """Reads the next word if it is in quotes."""
        if self.done or not self._words[self.position].quoted:
            return ""
        self.skip()
        return self._words[self.position - 1].text

    def offer(self, names: Iterable[str]) -> None:
        """Names that completion may suggest here, where any text would do."""
        self.offered.append((self._offset, names))

    def skip(self) -> None:
        self.position += 1

    def count_part(self) -> None:
        self._parts += 1
        if self._parts > limits.PARTS:
            raise Refusal(f"That is past the limit of {limits.PARTS} keywords and names in one command.")

    def missing(self, what: str, known: Iterable[str] = ()) -> Refusal:
        """The refusal for finding something other than `what` here."""
        if self.done:
            return Refusal(f"Give {what}.")
        found = shorten(self._words[self.position].text)
        known = list(known)
        phrase = shorten(" ".join(word.text for word in self._words[self.position : self.position + 2]))
        return Refusal(f'"{found}" is not {what}.{suggestion(found, known) or suggestion(phrase, known)}')

    def take(self, *keywords: Keyword) -> Keyword | None:
        """Reads the next word if it is one of these."""
        self.offer(keywords)
        word = self.peek()
        found = next((keyword for keyword in keywords if keyword == word), None)
        if found:
            self.count_part()
            self.skip()
        return found

    def take_last(self, *keywords: Keyword) -> Keyword | None:
        """As `take`, but only for the last word, so that `all` does not swallow the start of `All eyes`."""
        if self.position + 1 < len(self._words):
            self.offer(keywords)
            return None
        return self.take(*keywords)

    def expect(self, *keywords: Keyword) -> Keyword:
        if found := self.take(*keywords):
            return found
        raise self.missing(listing(keywords, "or"), keywords)

    def at_number(self, signs: str = "") -> bool:
        """Whether a number is next; with `signs`, one that starts with one of them."""
        word = self.peek()
        return _NUMBER.fullmatch(word) is not None and (not signs or word[0] in signs)

    def number(self, what: str, low: int = 0, high: int = limits.NUMBER) -> int:
        match = _NUMBER.fullmatch(self.peek())
        if not match:
            raise self.missing(f"a whole number for {what}")
        if len(match[2]) > 12 or not low <= int(match[1] + match[2]) <= high:
            raise Refusal(f"{what[0].upper()}{what[1:]} is {low:,} to {high:,}, not {shorten(match[0], 14)}.")
        self.skip()
        return int(match[1] + match[2])

    def amount(self, what: str, current: int) -> int:
        """The value after `+N` or `-N`, or the one that `N` or `=N` sets."""
        sign = self.peek() if self.peek() in ("+", "-", "=") else ""
        if sign:
            self.skip()
        if sign in ("+", "-"):
            return current + self.number(what) * (-1 if sign == "-" else 1)
        start = current if not sign and self.at_number("+-") else 0
        return start + self.number(what, -limits.NUMBER)

    def maybe(self, options: Mapping[str, T], offer: Iterable[str] | None = None) -> T | None:
        """Reads the longest run of words that spells one of the names. Completion gets `offer`, or all."""
        self.offer(options if offer is None else offer)
        by_name = {fold_name(name): value for name, value in options.items()}
        ahead = self._words[self.position : self.position + _LONGEST_NAME]
        span = next((index for index, word in enumerate(ahead) if word.quoted), len(ahead))
        for length in range(max(span, min(1, len(ahead))), 0, -1):
            last = ahead[length - 1]
            phrase = fold(self.line[ahead[0].start : last.start] + last.text)
            if phrase in by_name:
                self.count_part()
                self.position += length
                return by_name[phrase]
        return None

    def pick(self, options: Mapping[str, T], what: str) -> T:
        """Reads one of the names, or a first word that only one of them has."""
        if (found := self.maybe(options)) is not None:
            return found
        first = self.peek() + " "
        starting = [name for name in options if fold_name(name).startswith(first)]
        if len(starting) > 1:
            raise Refusal(f"That could be {listing(starting[:5], 'or')}. Give the whole name.")
        if not starting:
            raise self.missing(what, options)
        self.skip()
        return options[starting[0]]

    def word(self, what: str) -> str:
        """A new name that text follows: one word, or several in quotes."""
        if self.done or not (name := self._words[self.position].text):
            raise Refusal(f"Give {what}.")
        self.skip()
        return _bounded(name, what, limits.NAME)

    def name(self, what: str, *before: str, numbers: bool = True) -> str:
        """A new name: one quoted word, or the words up to a keyword, a signed number or the end.

        With `numbers` off, a plain number ends the name too.
        """
        if self.done or self.peek() == ",":
            raise self.missing(what)
        first = self._words[self.position]
        self.skip()
        name = first.text
        if not first.quoted:
            if name.startswith(('"', "“", "„")):
                raise Refusal(f"The quote before {shorten(name[1:])} is never closed.")
            while (word := self.peek()) not in ("", *before) and not _SIGNED.match(word):
                if not numbers and self.at_number():
                    break
                self.skip()
            name = self.line[first.start : self._offset]
        if not name.strip():
            raise Refusal(f"Give {what}.")
        return _bounded(" ".join(name.split()), what, limits.NAME)

    def rest(
        self, what: str, *, limit: int = limits.TEXT, prose: bool = False, optional: bool = False
    ) -> str:
        """All that is left, `#` included. In quoted `prose`, `\\n` breaks the line."""
        text = unwrap(self.remainder, prose=prose)
        if not text and not optional:
            raise Refusal(f"Give {what}.")
        self.position = len(self._words)
        return _bounded(text, what, limit)

    def reason(self) -> str:
        """All that is left, if anything, with or without a `#` before it."""
        return self.comment if self.done else self.rest("the reason")

    def end(self) -> None:
        """Refuses words that nothing read, so that a typo is never silently dropped."""
        if not self.done:
            known = [name for offset, names in self.offered if offset == self._offset for name in names]
            raise self.missing("understood here", known)
