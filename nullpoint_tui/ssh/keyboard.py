"""Turns what a client's terminal sends into key, mouse and paste events, whatever it sends."""

import codecs

from textual import events
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.message import Message

from nullpoint_tui import limits
from nullpoint_tui.text import clean_prose

_ESCAPE = "\x1b"
# A terminal sends a whole sequence in one write, so an Escape with nothing behind it is soon known to be
# the key. Anything longer is surely unfinished, and can wait out a slow network.
_ESCAPE_KEY_SECONDS = 0.02
_SEQUENCE_SECONDS = 0.25
_PASTE_SECONDS = 5.0


class PasteTooLong(Message):
    """Stands in for a paste that was dropped."""


class Keyboard:
    """Pastes are gathered here, because Textual's parser would buffer one that never ends."""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._parser = XTermParser()
        self._held = ""
        """The end of the input, while it may be the start of a paste marker."""
        self._paste: str | None = None

    @property
    def patience(self) -> float | None:
        """How long to wait for more before calling `give_up`. None if nothing is unfinished."""
        if self._paste is not None:
            return _PASTE_SECONDS
        if self._held == _ESCAPE:
            return _ESCAPE_KEY_SECONDS
        return _SEQUENCE_SECONDS if self._held or self._parser._timeout_time else None

    def feed(self, data: bytes) -> list[Message]:
        found: list[Message] = []
        text = self._held + self._decode(data)
        while True:
            marker = BRACKETED_PASTE_START if self._paste is None else BRACKETED_PASTE_END
            before, marked, text = text.partition(marker)
            if not marked:
                start = before.rfind(_ESCAPE)
                cut = start if start >= 0 and marker.startswith(before[start:]) else len(before)
                self._held = before[cut:]
                return _without_stale_moves(found + self._take(before[:cut]))
            found += self._take(before)
            pasting = self._paste is not None
            found += self._finish()
            self._paste = None if pasting else ""

    def give_up(self) -> list[Message]:
        """Takes what is unfinished as it stands."""
        held, self._held = self._held, ""
        return self._take(held) + self._finish()

    def _take(self, text: str) -> list[Message]:
        if self._paste is not None:
            self._paste += text[: limits.COMMAND + 1 - len(self._paste)]
            return []
        found: list[Message] = []
        try:
            for event in self._parser.feed(text) if text else ():
                # Size reports are left out: only SSH's own, which is bounded, may resize a seat.
                if isinstance(event, events.InputEvent):
                    found.append(event)
        except (ValueError, ArithmeticError):
            # A sequence with impossible numbers in it ends the parser's generator.
            self._parser = XTermParser()
        return found

    def _finish(self) -> list[Message]:
        paste, self._paste = self._paste, None
        if paste is not None:
            return [PasteTooLong() if len(paste) > limits.COMMAND else events.Paste(_printable(paste))]
        if self._parser._timeout_time:
            self._parser._timeout_time = float("-inf")
        return list(self._parser.tick())


def _printable(paste: str) -> str:
    """As `clean_prose` leaves it, but for the spaces at its ends, which matter in the middle of a line."""
    return clean_prose(f"|{paste}|")[1:-1]


def _without_stale_moves(found: list[Message]) -> list[Message]:
    moves = [isinstance(event, events.MouseMove) for event in found] + [False]
    return [event for index, event in enumerate(found) if not (moves[index] and moves[index + 1])]
