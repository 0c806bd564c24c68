"""Reads the starter content, and lays a GM's packs over it. Packs are data and are never run."""

from pathlib import Path

from msgspec.structs import replace

from nullpoint_tui.documents import Mistakes
from nullpoint_tui.packs.layering import lay_over
from nullpoint_tui.packs.shelf import locate
from nullpoint_tui.packs.starter import starter
from nullpoint_tui.rules.content import Content


def load_content(packs: tuple[str, ...] = (), folder: Path | None = None) -> Content:
    """The starter content under the packs that the campaign in `folder` names, in their order.

    A missing or broken pack must not stop a game, so it is left out whole and told of in `problems`.
    """
    content, problems = starter(), []
    for name in packs:
        try:
            content = lay_over(content, locate(name, folder))
        except Mistakes as mistakes:
            problems.append(f'The pack "{name}" is not in use.\n{mistakes}')
    return replace(content, problems=tuple(problems)) if problems else content


def check_pack(path: Path) -> Content:
    """The starter content under one pack, a file or a folder of them. Raises `Mistakes` with all it has."""
    return lay_over(starter(), path)
