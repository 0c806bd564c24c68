"""Reads a roll as it is typed, and throws its dice."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules import pool, tags
from nullpoint_tui.rules.dice import Cup
from nullpoint_tui.rules.free import parse_free, throw_free, too_many_dice
from nullpoint_tui.rules.roll import Point, Roll, RollKind
from nullpoint_tui.words import Words

_KINDS: dict[str, RollKind] = {"pool": "pool", "tags": "tags", "tag": "tags"}
_AGAINST = dict.fromkeys(("vs", "vs.", "versus", "against"), True)
_PIECE = re.compile(
    r"^[0-9]+(?=vs)|vs\.?(?=[0-9])|(?<=vs)[0-9]+|[+-][0-9]+|\+|(?:(?!\+|-[0-9]).)+", re.IGNORECASE
)
_MORE = "more"
"""A clause that a roll may have many of."""


@dataclass
class Request:
    """A roll as asked for, before a sheet has been consulted."""

    kind: RollKind | None = None
    count: int | None = None
    bonus: int = 0
    difficulty: int | None = None
    formula: str = ""
    attempt: str = ""
    faces: list[int] | None = None
    dare: bool = False
    overclock: bool = False
    point: Point | None = None
    overpowered: bool = False


def read_request(
    words: Words, request: Request, from_sheet: Callable[[Words], bool] = lambda _: False
) -> Request:
    """Adds what the words say to `request`. `from_sheet` reads one thing that only a table knows."""
    if request.kind is None:
        request.kind = words.maybe(_KINDS, offer=("pool", "tags")) or "free"
    if request.kind == "free":
        pieces = []
        while words.peek() not in ("", "faces"):
            pieces.append(words.peek())
            words.skip()
        request.formula = " ".join([request.formula, *pieces]).strip()
    else:
        words.split_further(_PIECE)
    said: set[str] = set()
    while True:
        if request.kind != "free" and _read_joiner(words, request):
            continue
        if request.kind != "free" and from_sheet(words):
            continue
        if not (clause := _read_clause(words, request)):
            break
        if clause in said and clause != _MORE:
            raise Refusal(f"The {clause} is given twice. Keep one.")
        said.add(clause)
    words.end()
    request.attempt = words.comment or request.attempt
    return request


def _read_joiner(words: Words, request: Request) -> bool:
    """Passes over a comma or a plus between two things, and tells whether it was a modifier's sign."""
    sign = words.peek() if words.peek() in (",", "+", "-") else ""
    if sign:
        words.skip()
    if sign == "-" or (sign == "+" and words.at_number()) or words.at_number("+-"):
        low = 0 if sign == "-" else -limits.DICE
        words.count_part()
        request.bonus += words.number("a modifier", low, limits.DICE) * (-1 if sign == "-" else 1)
        return True
    return False


def _read_clause(words: Words, request: Request) -> str:
    if words.take("faces"):
        request.faces = read_faces(words)
        return "list of faces"
    if request.kind == "free":
        return ""
    if words.maybe(_AGAINST, offer=("vs",)):
        request.difficulty = read_difficulty(words, request.kind)
        if words.attached and words.peek().startswith(("+", "-")):
            raise Refusal("Give the Difficulty as one number. For more or fewer dice, put `+1` before `vs`.")
        return "Difficulty"
    if words.at_number():
        if (count := words.number("the number of dice")) > limits.DICE:
            raise too_many_dice()
        request.count = count
        return "number of dice"
    return _MORE if request.kind == "tags" and _read_spend(words, request) else ""


def _read_spend(words: Words, request: Request) -> bool:
    match words.take("dare", "overclock", "overpowered"):
        case "dare":
            request.dare = True
        case "overclock":
            request.overclock, request.point = True, words.take("cool", "trouble")
        case "overpowered":
            request.overpowered = True
        case _:
            return False
    return True


def read_difficulty(words: Words, kind: RollKind | None) -> int:
    if kind == "pool":
        return words.number("a pool's Difficulty", pool.EASIEST, pool.HARDEST)
    return words.number("a Tag roll's Difficulty (at least 1)", 1, limits.DIFFICULTY)


def read_faces(words: Words) -> list[int]:
    faces = []
    while words.peek() == "," or (words.at_number() and not words.at_number("+-=")):
        if words.peek() == ",":
            words.skip()
        else:
            faces.append(words.number("a face"))
    return faces


def plan(request: Request, die: int, dice: int | None = None) -> Roll:
    """The roll, all but its faces. `dice` is what a sheet gives, in place of a bare count."""
    if request.kind == "free" or request.kind is None:
        terms = parse_free(request.formula)
        formula = request.formula.replace(" ", "")
        return Roll("free", sum(term.dice for term in terms), formula=formula, attempt=request.attempt)
    if dice is None:
        if request.count is None:
            raise Refusal(f"Give the number of dice, as in `{request.kind} 4 vs 3`.")
        dice = request.count + request.bonus
    if request.difficulty is None:
        raise Refusal("Give the Difficulty, as in `vs 3`.")
    if dice > limits.DICE:
        raise too_many_dice()
    if request.kind == "pool" and dice < 1:
        raise Refusal("A pool has at least one die.")
    if request.dare and request.difficulty < tags.DARE_FROM:
        raise Refusal(f"A Dare needs a Difficulty of {tags.DARE_FROM} or more.")
    return Roll(
        request.kind,
        dice=max(0, dice),
        die=die if request.kind == "pool" else tags.DIE,
        difficulty=request.difficulty,
        formula=request.formula,
        attempt=request.attempt,
        modifiers=(f"{request.bonus:+}",) if request.bonus else (),
        dare=request.dare,
        overclock=(request.point or "cool") if request.overclock else None,
        overpowered=request.overpowered,
    )


def require_unrolled(request: Request) -> None:
    if request.faces is not None:
        raise Refusal("Odds are for dice not yet rolled. Leave out `faces`.")


def throw(roll: Roll, generator: Random, typed: Sequence[int] | None = None) -> Roll:
    cup = Cup(generator, typed)
    if roll.kind == "free":
        throw_free(parse_free(roll.formula), cup)
    else:
        cup.throw(roll.dice, roll.die, tags.EXPLODING_FACES if roll.overpowered else ())
    return replace(roll, faces=cup.finish(), typed=typed is not None)
