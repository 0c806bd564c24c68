"""Finds letters that an entry must hold on disk to match a search, so that the rest need not be parsed."""

import re

from nullpoint_tui.text import fold

_LETTERS = re.compile(r"[^\W\d_]+")
_ADDED_IN_TELLING = """
    secret note whisper private undone no real dice typed in vs team attack dare overclock overpowered
    invoked total the gm has result hits dramatic failure marginal clean exceptional success power excess
    double infinite positive negative spent a cool trouble point tags break
"""
"""What `entry_line` may say that the entry does not hold. A test keeps this complete."""


def clue(words: str) -> str:
    """The longest run of letters that cannot come of the telling, or nothing."""
    runs = (run for run in _LETTERS.findall(fold(words)) if run not in _ADDED_IN_TELLING)
    return max(runs, key=len, default="")
