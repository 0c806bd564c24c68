"""Campaigns' names, and the folder names made from them."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.text import clean, fold

SHARED_PACKS = "packs"
ARCHIVE = "_archive"
"""No campaign's folder is given an underscore."""
_SLUG_BYTES = 120


def campaign_name(typed: str) -> str:
    name = " ".join(clean(typed).split())
    if not name:
        raise Refusal("Give the campaign a name.")
    if len(name) > limits.NAME:
        raise Refusal(f"A campaign's name is up to {limits.NAME} characters, and that one has {len(name):,}.")
    return name


def slug(name: str) -> str:
    """Letters, marks and digits of any script, joined by hyphens: never a dot or a separator of paths."""
    kept = (
        letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in fold(name).replace("'", "")
    )
    joined = "-".join("".join(kept).split())
    return joined.encode()[:_SLUG_BYTES].decode(errors="ignore").rstrip("-") or "campaign"


def free_slug(name: str, taken: Iterable[str]) -> str:
    """A folder name that no file system could confuse with one of `taken`."""
    used = {SHARED_PACKS, *map(fold, taken)}
    candidates = (slug(name) + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(candidate for candidate in candidates if fold(candidate) not in used)
