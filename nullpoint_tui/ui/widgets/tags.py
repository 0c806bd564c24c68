"""A Tag in a list."""

from nullpoint_tui.rules.character import Tag
from nullpoint_tui.ui.kit.spans import Line, bad, dim, plain, strong, warn

_KINDS = {
    "main": "The Main Tag",
    "positive": "A positive Tag",
    "negative": "A negative Tag: invoke it for Energy, at the cost of a die",
    "item": "An Item Tag",
    "upgrade": "An Upgrade",
}


def tag_name(tag: Tag) -> Line:
    sign = {"main": (), "negative": bad("− "), "upgrade": warn("▲ ")}.get(tag.kind, dim("+ "))
    name = ((tag.name, "struck"),) if tag.broken else (strong if tag.kind == "main" else plain)(tag.name)
    return sign + name


def tag_marks(tag: Tag) -> Line:
    return (warn("★") if tag.potential else ()) + (bad(" Broken") if tag.broken else ())


def tag_detail(tag: Tag) -> str:
    boxes = " ★ It has Potential." * tag.potential + " It is Broken until the GM mends it." * tag.broken
    return f"{tag.name}. {_KINDS[tag.kind]}.{boxes} {tag.text}".strip()
