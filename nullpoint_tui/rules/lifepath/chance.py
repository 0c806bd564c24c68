"""Leaves steps of the lifepath to the dice."""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Path
from nullpoint_tui.rules.choices import Choices, Slot, Writing
from nullpoint_tui.rules.content import Ware
from nullpoint_tui.rules.lifepath.build import DECISIONS, SHOPS, Decision, Lifepath, Shop
from nullpoint_tui.rules.lifepath.deck import SLOTS, copied, writing_bar, writing_in
from nullpoint_tui.rules.lifepath.settling import settle
from nullpoint_tui.rules.lifepath.steps import SLOT_OF, STEPS
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.static import PATHS, REGISTRATIONS, birth_bar, effect_dice, effects_of
from nullpoint_tui.text import fold_name, shorten

_CLEARED_BY = {"ratings": ("attributes", "skills"), "static": ("born", "path", "registration")}
_MOST_PURCHASES = {"gear": 4, "implants": 2}


def rolled(path: Lifepath, step: str, dice: Random, taken: Collection[str] = ()) -> Lifepath:
    """One step thrown afresh, to something new if possible. `taken` holds the keys of names in use."""
    if step in ("cards", "review"):
        raise Refusal(
            f"{STEPS[path.game][step]} has nothing to roll. `lifepath random` fills what is undecided."
        )
    for decision in DECISIONS:
        if step == decision:
            return _decide(path, decision, dice, careful=False)
    if step in SLOT_OF:
        return _deal(path, SLOT_OF[step], dice, keep=False)
    if step == "reserve":
        return path.but(reserve=tuple(dice.sample(list(SLOTS)[2:], 2)))
    if step in (*SHOPS, "contacts") and not path.choices.origin:
        raise Refusal("Choose an Origin first: it sets your funds and contacts.")
    blank = path.but(**{field: getattr(Choices(), field) for field in _CLEARED_BY.get(step, (step,))})
    return _fill(blank, step, dice, {*taken, fold_name(path.choices.name)})


def filled(path: Lifepath, dice: Random, taken: Collection[str] = ()) -> tuple[Lifepath, list[str]]:
    """Everything undecided left to the dice, and what that undid: nothing, unless no option allows it."""
    undone: list[str] = []
    has_shopped = bool(path.choices.gear or path.choices.implants)
    for step in STEPS[path.game]:
        if not (has_shopped and step in SHOPS):
            path, lost = settle(_fill(path, step, dice, taken))
            undone += lost
    return path, undone


def _fill(path: Lifepath, step: str, dice: Random, taken: Collection[str]) -> Lifepath:
    for decision in DECISIONS:
        if step == decision and decision not in path.entries:
            return _decide(path, decision, dice, careful=True)
    match step:
        case "ratings":
            return _spend_points(path, dice)
        case "static":
            return _static(path, dice)
        case "gear":
            return _shop(path, "gear", dice)
        case "implants":
            return _shop(path, "implants", dice)
        case "contacts":
            known = path.choices.contacts
            others = [c.name for c in path.content.contacts if c.name not in known and not path.origin_bar(c)]
            return path.but(contacts=(*known, *dice.sample(others, path.contacts_due - len(known))))
        case "name" if not path.choices.name:
            return path.but(name=_name(path, dice, taken))
    if step in SLOT_OF and not all(writing_in(path.choices, SLOT_OF[step]).tags):
        return _deal(path, SLOT_OF[step], dice, keep=True)
    return path


def _decide(path: Lifepath, decision: Decision, dice: Random, *, careful: bool) -> Lifepath:
    open_to = [entry for entry in path.offered(decision) if not path.origin_bar(entry)]
    fresh = [entry for entry in open_to if entry.name != getattr(path.choices, decision)] or open_to
    dice.shuffle(fresh)
    tries = (path.but(**{decision: entry.name}) for entry in fresh)
    first = path.but(**{decision: fresh[0].name})
    return next((one for one in tries if not settle(one)[1]), first) if careful else first


def _spend_points(path: Lifepath, dice: Random) -> Lifepath:
    """Leans toward what the runner is already good at, as a player would."""
    skills, house = path.points["skills"], path.content.house
    uses = {skill.name: skill.attribute for skill in path.content.skills}
    static = {fold_name(effect.skill) for effect in path.content.effects} if path.resonance else set()
    weights = {
        name: 1 + 6 * min(rating, 2) + 4 * (fold_name(name) in static)
        for name, rating in skills.given.items()
    }
    for attribute in path.points["attributes"].given:
        weights[attribute] = 1 + sum(skills.given[name] ** 2 for name in uses if uses[name] == attribute)
    weights["SEN"] += house.resonance_max * path.resonance
    for group, points in path.points.items():
        spent = dict(points.spent)
        for _ in range(points.left):
            room = [name for name, given in points.given.items() if given + spent.get(name, 0) < points.cap]
            (name,) = dice.choices(room, [weights[name] for name in room])
            spent[name] = spent.get(name, 0) + 1
        path = path.but(**{group: spent})
    return path


def _static(path: Lifepath, dice: Random) -> Lifepath:
    choices = path.choices
    years = [year for year in path.content.house.birth_years if not birth_bar(year, path.resonance)]
    # The later of two draws: it is a young person's trade.
    path = path.but(born=choices.born or max(dice.choices(years, k=2)))
    if not path.resonance:
        return path
    runner = path.character

    def dice_for(way: Path) -> float:
        effects = effects_of(path.content, replace(runner, path=way))
        return sum(effect_dice(path.content.house, runner, effect) for effect in effects) / (
            len(effects) or 1
        )

    def best_suited() -> Path:
        """The path whose effects suit their Skills, or either if both suit alike."""
        return max(dice.sample(list(PATHS), len(PATHS)), key=dice_for)

    return path.but(
        path=choices.path or best_suited(),
        registration=choices.registration or dice.choice(list(REGISTRATIONS)),
    )


def _shop(path: Lifepath, shop: Shop, dice: Random) -> Lifepath:
    """Spends up to two thirds of what is left, mostly on what adds dice to the runner's Skills."""
    if shop == "implants" and path.resonance and dice.random() < 0.75:
        return path
    runner, budget = path.character, path.funds * 2 // 3
    skills = {fold_name(name): rating for name, rating in runner.skills.items()}
    held: list[Ware] = [path.wares[shop][item.key] for item in getattr(runner, shop)]
    bought = list(path.bought(shop))
    for _ in range(_MOST_PURCHASES[shop]):
        best = {fold_name(ware.skill): ware.dice for ware in sorted(held, key=lambda ware: ware.dice)}
        gains = {
            ware: skills.get(fold_name(ware.skill), 0) ** 2
            * 4
            * (ware.dice - best.get(fold_name(ware.skill), 0))
            for ware in path.stock(shop)
            if ware.price <= budget and ware not in held
        }
        wanted = [ware for ware, gain in gains.items() if gain > 0 or not ware.skill]
        if not wanted:
            break
        (ware,) = dice.choices(wanted, [max(1, gains[ware]) for ware in wanted])
        held.append(ware)
        bought.append(ware.name)
        budget -= ware.price
    return path.but(**{shop: tuple(bought)})


def _deal(path: Lifepath, slot: Slot, dice: Random, *, keep: bool) -> Lifepath:
    """An example card. With `keep`, it only fills the blanks of what the player has written."""
    written = writing_in(path.choices, slot)
    own = {field: text for field in Writing.__struct_fields__ if (text := getattr(written, field))}
    examples = [copied(card) for card in path.content.cards if card.kind in SLOTS[slot]]
    if keep and slot in path.choices.deck:
        examples = [replace(card, **{"inherit": "", **own}) for card in examples]
    fitting = [card for card in examples if not writing_bar(path.choices, slot, card)]
    if not fitting:
        raise Refusal(
            f"No example is left for {STEPS[path.game][slot]}. Write it with `lifepath step {slot}`."
        )
    card = dice.choice([card for card in fitting if card != written] or fitting)
    return path.but(deck={**path.choices.deck, slot: card})


def _name(path: Lifepath, dice: Random, taken: Collection[str]) -> str:
    tables = (find(path.content.tables, name) for name in ("Names", "Handles"))
    names = [shorten(row, 70) for table in tables if table for row in table.rows if row] or ["Nobody"]
    free = [name for name in names if fold_name(name) not in taken]
    base = name = dice.choice(free or names)
    number = 1
    while fold_name(name) in taken:
        number += 1
        name = f"{base} {number}"
    return name
