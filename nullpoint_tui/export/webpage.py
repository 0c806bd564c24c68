"""A document as one HTML file, with no scripts and no requests."""

from html import escape
from pathlib import Path

from nullpoint_tui.export.document import Document, Line, Marks, Panel, Section, Tile, Track

_STYLE = Path(__file__).with_name("sheet.css")
_RULED_LINES = 4
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def _words(tag: str, style: str, text: str) -> str:
    """The only way by which text enters the page."""
    return f'<{tag} class="{style}" dir="auto">{escape(text)}</{tag}>' if text else ""


def _cells(style: str, filled: list[bool], said: str) -> str:
    cells = "".join('<i class="on"></i>' if on else "<i></i>" for on in filled)
    return f'<span class="{style}" role="img" aria-label="{said}">{cells}</span>'


def _track(track: Track | None) -> str:
    if not track:
        return ""
    if not track.cells:
        return _words("b", "figure", track.words)
    return _cells("boxes" if track.boxes else "pips", track.cells, track.words)


def _marks(marks: Marks | None) -> str:
    if not marks:
        return ""
    said = f"{'' if marks.potential else 'no '}Potential, {'' if marks.broken else 'not '}Broken"
    return _cells("boxes", list(marks), said)


def _line(line: Line, style: str = "") -> str:
    if line.sign:
        label = f'<span class="sign" role="img" aria-label="{escape(line.label)}">{escape(line.sign)}</span>'
    else:
        label = _words("span", "label", line.label)
    name = _words("b", "name", line.name) or ('<b class="name write"></b>' if line.spare else "")
    head = label + name + _words("span", "note", line.note) + _track(line.track) + _marks(line.marks)
    body = _words("p", "text", line.text) + _words("p", "small", line.small)
    styles = " ".join(filter(None, (style, "spare" * line.spare, "long" * bool(body))))
    return f'<li class="{styles}"><div class="head">{head}</div>{body}</li>'


def _tile(tile: Tile) -> str:
    drawn = tile.track and tile.track.cells
    return (
        f"<li>{_words('span', 'label', tile.label)}{_words('span', 'note', tile.caption)}"
        f"{_words('b', 'value', tile.value)}{_track(tile.track) if drawn else ''}</li>"
    )


def _panel(panel: Panel) -> str:
    experience = f'<span class="label">xp</span>{_track(panel.experience)}' if panel.experience else ""
    lines = _line(panel.head, "title") + "".join(map(_line, panel.lines))
    return (
        f'<article><div class="head">{_words("span", "caption", panel.caption)}{experience}'
        f'<span class="key" aria-hidden="true"><i>P</i><i>B</i></span></div><ul>{lines}</ul></article>'
    )


def _section(section: Section) -> str:
    parts = [f"<header>{_words('h2', 'title', section.title)}{_words('p', 'hint', section.hint)}</header>"]
    parts += [f'<ul class="tiles">{"".join(map(_tile, row))}</ul>' for row in section.tiles]
    parts += [_words("p", "prose", paragraph or " ") for paragraph in section.prose.splitlines()]
    if section.lines:
        lines = "\n".join(map(_line, section.lines))
        parts.append(f'<ul class="lines" style="columns: 17em {section.columns}">{lines}</ul>')
    if section.panels:
        parts += ['<div class="cards">', *map(_panel, section.panels), "</div>"]
    # After long notes, empty lines alone could take another sheet of paper.
    parts += ['<div class="ruled"></div>'] * (1 if section.prose else _RULED_LINES) * section.ruled
    return "\n".join(["<section>", *parts, "</section>"])


def html(document: Document, paper: str = "") -> str:
    """With no `paper`, the browser's print dialog chooses it."""
    size = f"@page {{ size: {paper}; }}" if paper else ""
    sections = "\n".join(map(_section, document.sections))
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(document.title)}</title>
<style>
{_STYLE.read_text(encoding="utf-8")}{size}
</style>
</head>
<body>
<header class="top">
<div class="head">{_words("span", "label", document.kind)}{_words("span", "note", document.campaign)}</div>
{_words("h1", "title", document.title)}
{_words("p", "subtitle", document.subtitle)}
</header>
<main>
{sections}
</main>
{_words("footer", "small", document.footer)}
</body>
</html>
"""
