"""Odds put in words, with what a Dare or a spend would buy."""

from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from nullpoint_tui.rules import odds
from nullpoint_tui.rules.free import parse_free
from nullpoint_tui.rules.pool import OUTCOMES
from nullpoint_tui.rules.results import roll_title
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.rules.tags import DARE_FROM, difficulty_name

Chances = dict[str, Fraction]
_MOST_ROWS = 24


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that it is not."""
    text = f"{float(chance):.1%}"
    if 0 < chance < 1 and text in ("0.0%", "100.0%"):
        return "<0.1%" if text == "0.0%" else ">99.9%"
    return text


def bar(chance: Fraction, width: int) -> str:
    filled = round(chance * width)
    return "█" * filled + "░" * (width - filled)


def chances(roll: Roll) -> Chances:
    """Each thing that can come of the roll, by its name in words. A hidden Difficulty decides none."""
    if roll.kind == "pool":
        if not roll.difficulty:
            return {}
        by_outcome = odds.pool_odds(roll.dice, roll.die, roll.difficulty)
        return {"success": odds.success_chance(roll)} | {
            OUTCOMES[outcome].removesuffix(" success"): chance
            for outcome, chance in reversed(by_outcome.items())
        }
    if roll.kind == "tags":
        tag = odds.tag_odds(roll)
        named = {"success": tag.success} if roll.difficulty else {}
        named |= {"Double Infinite": tag.double_infinite, "Power 0": tag.zero_power}
        named |= {"Power below 0": tag.negative_power}
        return named | ({"Tags Break": tag.breaks} if roll.overclock else {})
    at_least, rows = Fraction(1), {}
    for total, chance in odds.free_odds(roll.formula).items():
        if at_least >= Fraction(1, 1000):
            rows[f"{total} or more"] = at_least
        at_least -= chance
    return dict(list(rows.items())[:: -(-len(rows) // _MOST_ROWS)])


def alternatives(roll: Roll) -> Chances:
    """The chance of success with each Dare or spend that a Tag roll does not have yet."""
    if roll.kind != "tags" or not roll.difficulty:
        return {}
    variants = {}
    if not roll.dare and roll.difficulty >= DARE_FROM:
        variants["Dare"] = replace(roll, dare=True)
    if not roll.overclock:
        variants["Overclock"] = replace(roll, overclock="cool")
    if not roll.overpowered and roll.dice <= odds.MOST_EXPLODING:
        variants["Overpowered"] = replace(roll, overpowered=True)
    found = {name: odds.success_chance(variant) for name, variant in variants.items()}
    return found if roll.overpowered else found | {"nudge": odds.success_with_nudge(roll)}


def is_exact(roll: Roll) -> bool:
    if roll.kind == "free":
        return not any(term.explode for term in parse_free(roll.formula))
    return not roll.overpowered


def odds_text(roll: Roll) -> str:
    lines = [roll_title(roll) + (f", {difficulty_name(roll.difficulty)}" if roll.kind == "tags" else "")]
    lines += [f"  {name:<17}{bar(chance, 20)} {percent(chance):>6}" for name, chance in chances(roll).items()]
    if others := alternatives(roll):
        lines.append(
            "Success with " + ", ".join(f"{name} {percent(chance)}" for name, chance in others.items())
        )
    if not is_exact(roll):
        lines.append("Dice explode, so these are right to one part in a million.")
    return "\n".join(lines)


def odds_json(roll: Roll) -> dict[str, Any]:
    data: dict[str, Any]
    if roll.kind == "pool":
        data = {
            name: str(chance) for name, chance in odds.pool_odds(roll.dice, roll.die, roll.difficulty).items()
        }
    elif roll.kind == "tags":
        data = {name: str(chance) for name, chance in odds.tag_odds(roll)._asdict().items()}
        if not roll.overclock:
            del data["breaks"]
    else:
        totals = odds.free_odds(roll.formula)
        mean = sum(total * chance for total, chance in totals.items())
        data = {"totals": {str(total): str(chance) for total, chance in totals.items()}, "mean": str(mean)}
    return data if is_exact(roll) else data | {"precision": str(odds.PRECISION)}
