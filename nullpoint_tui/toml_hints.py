"""Says in plain words why a line is not TOML, where the parser only says where."""

import re

_PLACE = re.compile(r"at line ([0-9]+), column")
_LONGEST = 2_000
# The line itself is never quoted: it may be a secret, or a seat's credentials.
_CAUSES = (
    (r"\r(?!$)", "Its lines end in a lone carriage return. Save it with Unix or Windows line ends."),
    (r"^\s*```", "That line is a Markdown code fence. Remove it."),
    (r"^(<{7}|={7}|>{7})", "That line is the mark of a merge conflict. Keep one side, and remove the marks."),
    (r"^[^\"'#]*[“”‘’„«]", 'That line has curly quotes. Use straight ones: ".'),
    (r"^[^\"'#]*[^\S \t\r]", "That line has a no-break or other special space. Retype it as a plain one."),
    (r"^[^\"'#=]*=\s*(?i:true|false)(?<!true)(?<!false)\s*(#|$)", "Write true and false in lower case."),
    (r"^[^\"'#=]*=\s*[+-]?[0-9]+[, ][0-9]", "Write a number without commas or spaces."),
    (r"^[^\"'#=]*=\s*(?!true\b|false\b)[^\W\d]", 'Text goes in quotes, as in name = "Vex".'),
    (r"^[^\"'#=]*=\s*(#|$)", "That line has no value after its =."),
    (r"^\s*\w+:", "Write = between a key and its value, in place of the colon."),
)


def hint(text: str, error: ValueError) -> str:
    """A sentence on the line that the parser stopped at, with a leading space, or nothing."""
    place = _PLACE.search(str(error))
    lines = text.split("\n", int(place[1])) if place else text.rsplit("\n", 1)
    line = lines[int(place[1]) - 1 if place else -1][:_LONGEST]
    return next((f" {cause}" for pattern, cause in _CAUSES if re.search(pattern, line)), "")
