"""The Static: what a runner can reach, what it costs, and what overreaching does. House, but for the bars."""

from typing import NamedTuple

from nullpoint_tui.rules.character import Character, Path, Registration
from nullpoint_tui.rules.content import Content, Effect
from nullpoint_tui.rules.house import FIRST_RESONANT_YEAR, House, PathRules
from nullpoint_tui.text import fold_name

HARM = "Harm"
"""The Meter that backlash fills."""
PATHS: dict[Path, str] = {
    "TechMage": "Exact and protocol-driven: one target at a time, a high ceiling, and a high cost in burn.",
    "Technoshaman": "Intuitive: whole rooms and crowds for less burn, a lower ceiling, and surges.",
}
REGISTRATIONS: dict[Registration, str] = {
    "Brand": "Registered. Your work is lawful, and the Registry always knows where you are.",
    "Specter": "Unregistered. Nobody owns you, and every use of the Static is evidence.",
}


class Strain(NamedTuple):
    """What one use does to a runner."""

    cost: int
    burn: int
    """Their burn afterwards."""
    track: int
    overrun: int
    """Burn past the end of the track. Any at all causes backlash."""
    harm: int


def path_bar(resonance: int) -> str:
    """Why neither path nor a registration can be taken, or nothing."""
    return "" if resonance else "Resonance 0 bars both technomancer paths."


def birth_bar(born: int, resonance: int) -> str:
    """Why this year of birth and this Resonance cannot go together, or nothing."""
    too_early = resonance and 0 < born < FIRST_RESONANT_YEAR
    return f"Nobody born before {FIRST_RESONANT_YEAR} has Resonance." if too_early else ""


def path_rules(house: House, path: Path) -> PathRules:
    return house.techmage if path == "TechMage" else house.technoshaman


def ceiling(house: House, runner: Character) -> int:
    """The highest level of effect within reach: 0 without Resonance and a path."""
    if not (runner.resonance and runner.path):
        return 0
    rules = path_rules(house, runner.path)
    clear = rules.ceiling_base + rules.ceiling_per_resonance * runner.resonance
    return max(house.lowest_ceiling, clear - runner.noise // rules.noise_per_ceiling)


def cost(house: House, runner: Character, level: int) -> int:
    """The burn that an effect of this level costs: 0 without a path."""
    if not runner.path:
        return 0
    rules = path_rules(house, runner.path)
    rounded_up = (runner.noise + rules.noise_per_cost - 1) // rules.noise_per_cost
    return rules.cost_base + rules.cost_per_level * level + rounded_up


def burn_track(house: House, runner: Character) -> int:
    return min(99, house.burn_base + house.burn_per_resonance * runner.resonance) if runner.resonance else 0


def strain(house: House, runner: Character, effect: Effect) -> Strain:
    paid, track = cost(house, runner, effect.level), burn_track(house, runner)
    overrun = min(paid, max(0, runner.burn + paid - track))
    return Strain(paid, min(track, runner.burn + paid), track, overrun, overrun * house.harm_per_overrun)


def surge_percent(house: House, runner: Character) -> int:
    return path_rules(house, runner.path).surge_percent if runner.path else 0


def effects_of(content: Content, runner: Character) -> list[Effect]:
    """Every effect of the runner's path, lowest level first, within their ceiling or not."""
    return sorted((one for one in content.effects if one.path == runner.path), key=lambda one: one.level)


def static_bar(runner: Character) -> str:
    """Why the runner can use no effect at all, or nothing."""
    if not runner.resonance:
        return f"{runner.name} has Resonance 0, and cannot work the Static."
    if not runner.path:
        return f"{runner.name} has no path yet. Take one with `path TechMage` or `path Technoshaman`."
    return ""


def effect_bar(house: House, runner: Character, effect: Effect) -> str:
    """Why the runner cannot use an effect, or nothing."""
    if bar := static_bar(runner):
        return bar
    if effect.path != runner.path:
        return f"{effect.name} is a {effect.path}'s effect, and {runner.name} is a {runner.path}."
    if effect.level > (reach := ceiling(house, runner)):
        noise = f" at Noise {runner.noise}" if runner.noise else ""
        return f"{effect.name} is level {effect.level}, and {runner.name}'s ceiling is {reach}{noise}."
    return ""


def effect_dice(house: House, runner: Character, effect: Effect) -> int:
    """SEN + the effect's Skill."""
    wanted = fold_name(effect.skill)
    skill = next((rating for name, rating in runner.skills.items() if fold_name(name) == wanted), 0)
    return max(house.smallest_pool, runner.attributes["SEN"] + skill)


def noise_changes(house: House, before: Character, after: Character) -> list[str]:
    """What a change of implants does to the Static, in words."""
    if before.noise == after.noise:
        return []
    changes = [f"Noise {before.noise} → {after.noise}"]
    if before.path and after.path:
        changes.append(f"Ceiling {ceiling(house, before)} → {ceiling(house, after)}")
        changes.append(f"Cost of a level 1 effect {cost(house, before, 1)} → {cost(house, after, 1)}")
    return changes
