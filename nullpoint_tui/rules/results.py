"""A thrown roll in words and in JSON. With the Difficulty hidden, nothing that depends on it is told."""

from typing import Any, Literal

from nullpoint_tui.rules.free import score_free
from nullpoint_tui.rules.pool import OUTCOMES, score_pool
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.rules.tags import face_power, score_tags, token_cost
from nullpoint_tui.text import count

Mark = Literal["plain", "hit", "one", "eight", "dropped"]


def face_marks(roll: Roll) -> list[Mark]:
    if roll.kind == "free":
        dropped = score_free(roll.formula, roll.faces).dropped
        return ["dropped" if index in dropped else "plain" for index in range(len(roll.faces))]
    return [_mark(roll, face) for face in roll.faces]


def _mark(roll: Roll, face: int) -> Mark:
    if face == 1:
        return "one"
    if roll.kind == "pool":
        return "hit" if 0 < roll.difficulty <= face else "plain"
    return "eight" if face == 8 else "hit" if face_power(face, roll.dare) else "plain"


def succeeded(roll: Roll) -> bool | None:
    """None where there is no Difficulty to go by."""
    if not roll.difficulty:
        return None
    return (score_pool(roll.faces, roll.difficulty) if roll.kind == "pool" else score_tags(roll)).success


def roll_title(roll: Roll) -> str:
    """What was rolled, such as `REF+Firearms 5d10 vs 4`."""
    if roll.kind == "free":
        return roll.formula
    spends = {"Dare": roll.dare, "Overclock": roll.overclock, "Overpowered": roll.overpowered}
    name = "Team Attack" if len(roll.parts) > 1 else roll.formula
    title = f"{name} {roll.dice}d{roll.die} vs {roll.difficulty or '?'}".strip()
    return ", ".join([title, *(spend for spend, used in spends.items() if used)])


def roll_sources(roll: Roll) -> str:
    """The Tags and modifiers that made up the dice."""
    used = [ref.tag for part in roll.parts for ref in part.tags]
    invoked = [f"{ref.tag} invoked" for part in roll.parts for ref in part.invoked]
    return ", ".join([*used, *invoked, *roll.modifiers])


def roll_outcome(roll: Roll) -> str:
    if roll.kind == "free":
        return f"total {score_free(roll.formula, roll.faces).total}"
    if roll.kind == "pool":
        if not roll.difficulty:
            return "the GM has the result"
        hits, outcome = score_pool(roll.faces, roll.difficulty)
        return f"{count(hits, 'Hit')}, {OUTCOMES[outcome]}"
    result = score_tags(roll)
    if not roll.difficulty:
        return f"Power {result.power}"
    excess = f", excess {result.excess}" if result.excess else ""
    return f"Power {result.power}, {'success' if result.success else 'failure'}{excess}"


def roll_fallout(roll: Roll) -> str:
    """What a Tag roll earns and costs beside its outcome."""
    if roll.kind != "tags":
        return ""
    result = score_tags(roll)
    has_tags = any(part.tags for part in roll.parts)
    fallout = {
        "Double Infinite": result.double_infinite,
        f"+{result.positive_tokens} Positive": result.positive_tokens,
        f"+{result.negative_tokens} Negative": result.negative_tokens,
        f"{token_cost(roll)} Positive spent": token_cost(roll),
        f"a {'Cool' if result.success else 'Trouble'} Point": roll.dare and roll.character,
        "the Tags Break": result.breaks and has_tags,
    }
    return ", ".join(text for text, happened in fallout.items() if happened)


def roll_line(roll: Roll) -> str:
    marked = zip(roll.faces, face_marks(roll), strict=True)
    faces = " ".join(f"({face})" if mark == "dropped" else str(face) for face, mark in marked) or "no dice"
    title = roll_title(roll) + (f" ({sources})" if (sources := roll_sources(roll)) else "")
    parts = [
        roll.attempt,
        title,
        faces + " (real dice, typed in)" * roll.typed,
        roll_outcome(roll),
        roll_fallout(roll),
    ]
    return " · ".join(part for part in parts if part) + "."


def roll_json(roll: Roll) -> dict[str, Any]:
    data: dict[str, Any] = {"roll": roll.kind, "faces": list(roll.faces), "typed": roll.typed}
    data |= {"attempt": roll.attempt, "formula": roll.formula}
    if roll.kind == "free":
        return data | {"total": score_free(roll.formula, roll.faces).total}
    data |= {"die": roll.die, "difficulty": roll.difficulty or None, "modifiers": list(roll.modifiers)}
    if roll.kind == "pool":
        data |= score_pool(roll.faces, roll.difficulty)._asdict()
    else:
        data |= score_tags(roll)._asdict()
        data |= {"dare": roll.dare, "overclock": bool(roll.overclock), "overpowered": roll.overpowered}
        data["tags"] = [ref.tag for part in roll.parts for ref in part.tags]
    if not roll.difficulty:
        data |= {key: None for key in ("hits", "outcome", "success", "excess") if key in data}
    return data
