"""What a character's sheet says, section by section."""

from collections.abc import Iterator, Sequence

from nullpoint_tui.export.document import Document, Line, Section, Tile, Track, joined
from nullpoint_tui.export.sheet_cards import card_sections, point_tiles
from nullpoint_tui.rules import static
from nullpoint_tui.rules.character import ATTRIBUTES, Character, Item
from nullpoint_tui.rules.content import Content
from nullpoint_tui.rules.record import find
from nullpoint_tui.table.overview import role
from nullpoint_tui.table.ports import GM
from nullpoint_tui.table.state import Campaign, Meter, Settings
from nullpoint_tui.text import count, fold_name, money

_CREDIT = "An unofficial sheet for {}, made with nullpoint."
_LIFETIMES = {"scene": "for the scene", "session": "for the game session", "campaign": ""}


def meters_of(view: Campaign, character: Character) -> list[Meter]:
    return [meter for meter in view.meters if not meter.npc and fold_name(meter.owner) == character.key]


def sheet(view: Campaign, character: Character, content: Content) -> Document:
    settings, runner = view.settings, character.kind == "runner"
    sections = [
        *(_runner_sections(character, content, settings) if runner else ()),
        *(card_sections(character, settings) if settings.has_cards else ()),
        *_story_sections(character, meters_of(view, character)),
    ]
    games = ["Null_Point()"] * settings.has_runners + ["Netghosts"] * settings.has_cards
    return Document(
        title=character.name,
        subtitle=joined(
            role(character),
            character.born and f"born {character.born}",
            character.seat.casefold() not in ("", GM.name) and f"played by {character.seat}",
            character.retired and "retired",
        ),
        sections=tuple(one for one in sections if one.ruled or one.lines or not one.blank),
        kind="Null_Point() // runner" if runner else "Netghosts // Tamer",
        campaign=view.name,
        footer=_CREDIT.format(" and ".join(games)),
    )


def _runner_sections(runner: Character, content: Content, settings: Settings) -> Iterator[Section]:
    attributes = tuple(
        Tile(short, str(rating), full, Track(rating, content.house.attribute_max))
        for short, full in ATTRIBUTES.items()
        for rating in [runner.attributes.get(short, 0)]
    )
    tallies = (
        Tile("Funds", money(runner.funds)),
        Tile("Standing", f"{runner.standing:+}" if runner.standing else "0"),
        Tile("Experience", str(runner.experience)),
        *(point_tiles(runner) if settings.has_cards else ()),
    )
    hint = f"Roll Attribute + Skill in d{settings.die}s. 1 Hit is marginal, 2 or 3 clean, 4 exceptional."
    yield Section("Attributes", hint, tiles=(attributes, tallies))
    yield Section(
        "Skills", "Each with its usual Attribute and pool.", lines=_skills(runner, content), columns=3
    )
    steps = {
        "Origin": runner.origin,
        "Background": runner.background,
        "Inciting Event": runner.event,
        "Archetype": runner.archetype,
    }
    story = (Line(step.name, label, text=step.text, small=step.gave) for label, step in steps.items())
    yield Section("Lifepath", lines=tuple(line for line in story if line.name))
    if runner.resonance:
        yield _static(runner, content)
    yield Section("Gear", lines=_items(runner.gear) + (Line(spare=True),) * 2)
    if runner.implants:
        yield Section("Implants", f"Noise {runner.noise} in all.", lines=_items(runner.implants))


def _skills(runner: Character, content: Content) -> tuple[Line, ...]:
    """The untrained ones too, as they can be rolled and raised."""
    own = {fold_name(name): (name, rating) for name, rating in runner.skills.items()}
    lines = []
    for _, (name, rating) in sorted(({skill.key: (skill.name, 0) for skill in content.skills} | own).items()):
        pool = ""
        if usual := find(content.skills, name):
            dice = max(content.house.smallest_pool, runner.attributes.get(usual.attribute, 0) + rating)
            pool = joined(usual.attribute, count(dice, "die", "dice"))
        lines.append(Line(name, note=pool, track=Track(rating, content.house.skill_max), spare=not rating))
    return tuple(lines)


def _static(runner: Character, content: Content) -> Section:
    house = content.house
    ceiling, track = static.ceiling(house, runner), static.burn_track(house, runner)
    burn = Track(runner.burn, track, boxes=True)
    tiles = (
        Tile("Resonance", str(runner.resonance), track=Track(runner.resonance, house.resonance_max)),
        Tile("Path", runner.path or "None yet", runner.registration or ""),
        Tile("Ceiling", str(ceiling), f"Noise {runner.noise}"),
        Tile("Burn", str(runner.burn) if burn.cells else burn.words, "rest clears it", burn),
    )
    effects = tuple(
        Line(
            effect.name,
            f"Level {effect.level}",
            note=f"{static.cost(house, runner, effect.level)} burn",
            text=effect.text,
            small=joined(
                f"SEN+{effect.skill} vs {effect.difficulty}",
                count(static.effect_dice(house, runner, effect), "die", "dice"),
                effect.reach,
            ),
        )
        for effect in static.effects_of(content, runner)
        if effect.level <= ceiling
    )
    surge = static.surge_percent(house, runner)
    hint = "Burn past the end of the track causes backlash." + f" {surge}% of uses surge." * bool(surge)
    return Section("The Static", hint, tiles=(tiles,), lines=effects)


def _items(items: Sequence[Item]) -> tuple[Line, ...]:
    return tuple(
        Line(
            item.name + f" ×{item.quantity}" * (item.quantity > 1),
            note=joined(
                item.dice and f"{item.dice:+} {item.skill or 'dice'}", item.noise and f"Noise {item.noise}"
            ),
            text=item.text,
        )
        for item in items
    )


def _story_sections(character: Character, meters: Sequence[Meter]) -> Iterator[Section]:
    hooks = (Line(hook.name, hook.kind.title(), text=hook.text) for hook in character.hooks)
    yield Section("Hooks", "Loose ends for the GM to pull.", lines=tuple(hooks))
    # A sheet is made to be handed over, so not even the GM's copy has hidden Meters.
    shown = tuple(
        Line(meter.name, note=_LIFETIMES[meter.lifetime], track=Track(meter.value, meter.maximum, boxes=True))
        for meter in meters
        if not meter.hidden
    )
    spare = Line(track=Track(0, 6, boxes=True), spare=True)
    yield Section("Meters", lines=shown + (spare,) * (2 - len(shown) % 2))
    yield Section("Saved rolls", lines=tuple(Line(one.name, note=one.roll) for one in character.saved_rolls))
    yield Section("Notes", prose=character.notes, ruled=True)
