"""What is in sight on every screen: the campaign, the tokens, the tabs, what waits, and the log."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from nullpoint_tui.table.state import Session, Tokens
from nullpoint_tui.text import shorten
from nullpoint_tui.ui.feed import Feed
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import box
from nullpoint_tui.ui.kit.spans import (
    Line,
    accent,
    clip,
    dim,
    faint,
    fit,
    heading,
    on,
    plain,
    spread,
    strong,
    warn,
    width_of,
    wrap,
)
from nullpoint_tui.ui.widgets.entries import newest_lines
from nullpoint_tui.ui.widgets.gauges import token_pools

_MOST_BANNERS = 3


class Banner(NamedTuple):
    """Something that waits for this seat. It never takes the focus."""

    text: str
    key: Key | None = None


@lru_cache(maxsize=64)
def header(name: str, scene: str, tokens: Tokens, width: int) -> Line:
    pools = token_pools(tokens) + plain(" ")
    room = width - width_of(pools) - 2
    title = clip(heading(f" {name.upper()}"), room // 2 if scene else room)
    return on("bar", fit(title + (dim(" · ") + strong(scene) if scene else ()), room + 2) + pools)


@lru_cache(maxsize=256)
def tabs(titles: tuple[str, ...], current: int, session: Session, seat: str, width: int) -> Line:
    line: Line = ()
    for index, title in enumerate(titles):
        label = f"{index + 1} {title}"
        line += (
            on("cursor", strong(f"[{label}]"))
            if index == current
            else accent(f" {label[0]}") + dim(f"{label[1:]} ")
        )
    when = (
        f"session {session.number}, {session.phase}"
        if session.running
        else f"before session {session.number}"
    )
    status = dim(f"{when} · ") + plain(f"{seat} ")
    room = width - width_of(line)
    return line + spread((), status if width_of(status) < room else plain(f"{seat} "), room)


def tab_at(titles: Sequence[str], x: int) -> int | None:
    for index, title in enumerate(titles):
        if (x := x - len(title) - 4) < 0:
            return index
    return None


def _banner_key(banner: Banner) -> Line:
    return ((f" {banner.key.symbol} {banner.key.brief} ", "alert"),) if banner.key else ()


def banner_buttons(log: Sequence[Line], banners: Sequence[Banner]) -> Iterator[tuple[int, Key]]:
    """The line on which each banner's key was drawn."""
    lines = (y for y, line in enumerate(log) if any(role.startswith("alert") for _, role in line))
    for key, y in zip((one.key for one in banners if one.key), lines, strict=False):
        yield y, key


def _banner_lines(banner: Banner, width: int) -> list[Line]:
    lines = wrap(warn(f"▶ {shorten(banner.text, 2 * width)}"), width, 2)
    return [*lines, plain("  ") + _banner_key(banner)] if banner.key else lines


def log_strip(feed: Feed, banners: Sequence[Banner], width: int, height: int) -> list[Line]:
    top = [spread(warn(f" ▶ {one.text}"), _banner_key(one), width) for one in banners[: max(1, height - 2)]]
    lines = newest_lines(feed.entries, width - 1, height - len(top), "strip")
    return [on("bar", line) for line in top] + [faint("▌") + line for line in lines]


def log_column(feed: Feed, banners: Sequence[Banner], width: int, height: int) -> list[Line]:
    waiting = [
        plain(" ") + fit(line, width - 3)
        for banner in banners[:_MOST_BANNERS]
        for line in _banner_lines(banner, width - 4)
    ][: height // 2]
    top = box(waiting, width, warn("Waiting")) if waiting else []
    return top + box(
        newest_lines(feed.entries, width - 2, height - len(top) - 2, "column"), width, plain("Log")
    )
