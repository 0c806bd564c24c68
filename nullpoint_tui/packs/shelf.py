"""Finds a campaign's packs.

A name is only ever compared with a listing, never joined to a path, so no name can reach another file.
"""

from pathlib import Path

from nullpoint_tui.documents import Mistakes
from nullpoint_tui.text import clean, fold, shorten, suggestion

_OWN_FILES = ("campaign", "seats")
"""How the names of a campaign's own files start. They hold secrets, and are never packs."""


def pack_key(name: str) -> str:
    """The form in which `Docks`, `docks.toml` and `packs/docks.toml` are the same pack."""
    return (
        fold(name)
        .replace("\\", "/")
        .removeprefix("./")
        .removeprefix("packs/")
        .rstrip("/")
        .removesuffix(".toml")
    )


def visible(folder: Path) -> list[Path]:
    """What a folder holds, without hidden files or links that lead out of it."""
    if not folder.is_dir():
        return []
    try:
        inside = folder.resolve()
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
        return sorted(path for path in paths if path.exists() and path.resolve().is_relative_to(inside))
    except OSError as error:
        raise Mistakes([f"{clean(folder.name)}: cannot be read: {error.strerror}."]) from error


def is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and path.is_file()


def _shelf(campaign: Path) -> list[Path]:
    loose = [path for path in visible(campaign) if is_toml(path) and not _is_own(path)]
    shelved = visible(campaign / "packs") + visible(campaign.absolute().parent / "packs")
    return loose + [path for path in shelved if (is_toml(path) or path.is_dir()) and not _is_own(path)]


def _is_own(path: Path) -> bool:
    # A campaign may itself be called "packs", which would put its files on every other one's shelf.
    in_campaign = (path.parent / "campaign.toml").exists()
    return in_campaign and (path.is_dir() or path.resolve().name.lower().startswith(_OWN_FILES))


def locate(name: str, campaign: Path | None) -> Path:
    shelf = _shelf(campaign) if campaign else []
    for path in shelf:
        if pack_key(path.name) == pack_key(name):
            return path
    hint = suggestion(pack_key(name), (clean(path.stem) for path in shelf))
    where = "in the campaign's folder, its packs folder, or the packs folder beside it"
    raise Mistakes([f'There is no pack "{shorten(name)}" {where}.{hint}'])
