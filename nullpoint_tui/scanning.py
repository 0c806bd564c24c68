"""Cuts a command line into its words and its comment."""

import re
from typing import NamedTuple

_WORD = re.compile(
    r"""(?P<comment>\#.*)
      | "(?P<straight>(?:[^"\\]|\\.)*)"
      | [“„](?P<curled>[^“”„]*)[”“]
      | ['‘](?P<single>[^'‘]{1,200}?)['’](?=[\s,]|$)
      | (?P<bare>,|[^\s,]+)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r'\\(["\\n])')


class Word(NamedTuple):
    text: str
    quoted: bool
    start: int


def scan(line: str) -> tuple[list[Word], int]:
    """The words, and the place where they end: at the comment's `#`, or with the line."""
    words: list[Word] = []
    for match in _WORD.finditer(line):
        if match.lastgroup == "comment":
            return words, match.start()
        quoted = match.lastgroup != "bare"
        words.append(Word(_inside(match) if quoted else match[0], quoted, match.start()))
    return words, len(line)


def unwrap(text: str, *, prose: bool = False) -> str:
    """The text without the double quotes around the whole of it. In `prose`, they make `\\n` a line break."""
    whole = _WORD.fullmatch(text)
    return _inside(whole, prose) if whole and whole.lastgroup in ("straight", "curled") else text


def _inside(match: re.Match[str], prose: bool = False) -> str:
    meanings = {"n": "\n" if prose else "\\n"}
    return _ESCAPE.sub(lambda escape: meanings.get(escape[1], escape[1]), match[match.lastgroup or 0]).strip()
