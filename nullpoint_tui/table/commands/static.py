"""The Static in play: effects, burn, rest, Awakening and paths."""

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules import static
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.content import Effect
from nullpoint_tui.rules.forecast import odds_json, odds_text
from nullpoint_tui.rules.notation import Request, require_unrolled
from nullpoint_tui.rules.record import by_name, put
from nullpoint_tui.rules.roll import Roll
from nullpoint_tui.table.action import Action, Reply
from nullpoint_tui.table.drafting.edits import read_path
from nullpoint_tui.table.guards import refuse
from nullpoint_tui.table.registry import command
from nullpoint_tui.table.rolling import RollReader, throw
from nullpoint_tui.table.settling import record_roll
from nullpoint_tui.table.state import Meter
from nullpoint_tui.text import count, listing, shorten
from nullpoint_tui.words import Words

_USAGE = "EFFECT [vs N] [+N|-N] [with GEAR]"


@command("static", "", "Runners", needs="runners")
def list_effects(act: Action, words: Words) -> None:
    """List your Static effects, with their dice and cost in burn."""
    if not words.done:
        words.expect("use", "odds")
    runner, house = act.runner(), act.content.house
    refuse(static.static_bar(runner))
    reach, track = static.ceiling(house, runner), static.burn_track(house, runner)
    lines = [
        f"{runner.name}, {runner.path}: Resonance {runner.resonance}, Noise {runner.noise}, "
        f"ceiling {reach}, burn {runner.burn} of {track}."
    ]
    effects = static.effects_of(act.content, runner)
    for effect in effects:
        dice = count(static.effect_dice(house, runner, effect), "die", "dice")
        terms = f"SEN+{effect.skill}, {dice} vs {effect.difficulty}"
        terms += f", {static.cost(house, runner, effect.level)} burn"
        terms = "past your ceiling" if effect.level > reach else terms
        lines.append(f"{effect.name} (level {effect.level}, {effect.reach}; {terms}). {effect.text}")
    act.reply.text = "\n".join(lines)
    usable = [effect.name for effect in effects if effect.level <= reach]
    act.reply.data = {
        "ceiling": reach,
        "noise": runner.noise,
        "burn": runner.burn,
        "track": track,
        "effects": usable,
    }


def _plan(act: Action, words: Words) -> tuple[Character, Effect, Roll, Request]:
    runner = act.runner()
    refuse(static.static_bar(runner))
    own = by_name(static.effects_of(act.content, runner))
    effect = words.maybe(by_name(act.content.effects), offer=own) or words.pick(own, "one of your effects")
    refuse(static.effect_bar(act.content.house, runner, effect))
    reader = RollReader(act, runner, "pool")
    reader.attribute, reader.skill, reader.request.difficulty = "SEN", effect.skill, effect.difficulty
    planned = reader.read(words).plan()
    attempt = f"{effect.name}: {planned.attempt}" if planned.attempt else effect.name
    planned = replace(planned, attempt=shorten(attempt, limits.TEXT), effect=effect.name)
    return runner, effect, planned, reader.request


@command("static odds", _USAGE, "Runners", needs="runners")
def effect_odds(act: Action, words: Words) -> None:
    """An effect's odds, and what it would cost you."""
    runner, effect, planned, request = _plan(act, words)
    require_unrolled(request)
    strain = static.strain(act.content.house, runner, effect)
    surge = static.surge_percent(act.content.house, runner)
    price = f"It costs {strain.cost} burn, for {strain.burn} of {strain.track}."
    price += f" That overruns the track: backlash, and {strain.harm} Harm." * bool(strain.overrun)
    price += f" It surges {surge}% of the time." * bool(surge)
    data = strain._asdict() | {"surge_percent": surge}
    act.reply.job = lambda: Reply(f"{odds_text(planned)}\n{price}", odds_json(planned) | data)


@command("static use", f"{_USAGE} [faces N...] [# at what]", "Runners", needs="runners")
def use_effect(act: Action, words: Words) -> None:
    """Work the Static: roll SEN and the effect's Skill, and pay its burn whatever the outcome."""
    runner, effect, planned, request = _plan(act, words)
    roll = throw(act, planned, request.faces)
    act.record("roll", pay_burn(act, runner, effect), who=runner.name, roll=roll)


@command("secret static use", _USAGE, "Runners", needs="runners")
def use_in_secret(act: Action, words: Words) -> None:
    """Work the Static for you and the GM to see. Burn, backlash and surges wait until the GM reveals it."""
    _, _, planned, request = _plan(act, words)
    record_roll(act, throw(act, planned, request.faces), "secret")


@command("blind static use", _USAGE, "Runners", needs="runners")
def use_blind(act: Action, words: Words) -> None:
    """Work the Static with dice that only the GM sees."""
    _, _, planned, request = _plan(act, words)
    record_roll(act, throw(act, planned, request.faces), "blind")


def pay_burn(act: Action, runner: Character, effect: Effect) -> str:
    """Applies one use's burn, backlash and surge, and tells of them."""
    content = act.content
    strain = static.strain(content.house, runner, effect)
    act.save(replace(runner, burn=strain.burn))
    told = [f"Burn +{strain.cost}, now {strain.burn}/{strain.track}."]
    if strain.overrun:
        _harm(act, runner, strain.harm)
        told += [f"Backlash, for {strain.harm} Harm.", content.draw("Backlash", act.dice)]
    surged = act.dice.randrange(100) < static.surge_percent(content.house, runner)
    if surged:
        told += ["Surge!", content.draw("Surges", act.dice)]
    act.reply.data = {"effect": effect.name, "surge": surged, **strain._asdict()}
    return " ".join(filter(None, told))


def _harm(act: Action, runner: Character, amount: int) -> None:
    fresh = Meter(static.HARM, 0, owner=runner.name, lifetime="campaign")
    meter = next((one for one in act.state.meters if one.key == fresh.key), fresh)
    value = min(meter.value + amount, meter.maximum or limits.NUMBER)
    if amount:
        act.update(meters=put(act.state.meters, replace(meter, value=value)))


@command("rest", "[all]", "Runners", needs="runners")
def rest(act: Action, words: Words) -> None:
    """Clear your burn. The GM can rest the whole party."""
    everyone = words.take("all")
    if everyone:
        act.require_gm("rest the whole party")
    burned = [one for one in (act.state.characters if everyone else [act.runner()]) if one.burn]
    if not burned:
        raise Refusal("There is no burn to clear.")
    for runner in burned:
        act.save(replace(runner, burn=0))
    if everyone:
        act.record("static", f"rests the party, clearing the burn of {listing(one.name for one in burned)}.")
    else:
        act.record("static", f"rests, and clears {burned[0].burn} burn.", who=burned[0].name)


@command("awaken", "RUNNER [RESONANCE] REASON", "Runners", gm=True, needs="runners")
def awaken(act: Action, words: Words) -> None:
    """Raise a runner's Resonance by 1, or set it. Nothing else changes it in play."""
    if not act.named:
        act.named = act.pick_character(words)
    runner, house = act.runner(), act.content.house
    resonance = words.amount("Resonance", runner.resonance) if words.at_number() else runner.resonance + 1
    reason = words.reason()
    if not reason:
        raise Refusal("Give the reason, for the log.")
    if not 0 <= resonance <= house.resonance_max:
        raise Refusal(
            f"Resonance runs from 0 to {house.resonance_max}, and {runner.name} has {runner.resonance}."
        )
    if resonance == runner.resonance:
        raise Refusal(f"{runner.name} already has Resonance {resonance}.")
    if bar := static.birth_bar(runner.born, resonance):
        raise Refusal(f"{bar} {runner.name} was born in {runner.born}; `set born` changes that.")
    changed = replace(runner, resonance=resonance)
    changed = replace(changed, burn=min(changed.burn, static.burn_track(house, changed)))
    act.save(changed if resonance else replace(changed, path=None, registration=None))
    verb = "awakens" if resonance > runner.resonance else "quiets"
    act.record("static", f"{verb} {runner.name}, Resonance {runner.resonance} → {resonance}: {reason}")


@command("path", "TechMage|Technoshaman|Brand|Specter", "Runners", needs="runners")
def take_path(act: Action, words: Words) -> None:
    """Take a path once you have Resonance, or say whether you are registered."""
    runner = act.runner()
    chosen = read_path(words)
    refuse(static.path_bar(runner.resonance))
    changed = replace(runner, **chosen)
    if runner.path and changed.path != runner.path:
        act.require_gm("change a path once it is taken")
    # Nobody is registered until they go and register.
    changed = replace(changed, registration=changed.registration or "Specter")
    standing = "carries the Brand" if changed.registration == "Brand" else "is a Specter"
    told = f"walks the {changed.path}'s path, and {standing}" if changed.path else standing
    if changed == runner:
        raise Refusal(f"{runner.name} already {told}.")
    act.save(changed)
    act.record("static", f"{told}.", who=runner.name)
