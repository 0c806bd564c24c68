"""How one version of a new character differs from another, in words."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.house import House
from nullpoint_tui.rules.static import PATHS, burn_track, ceiling, cost, noise_changes
from nullpoint_tui.text import listing, money


def differences(house: House, before: Character, after: Character) -> list[str]:
    return [*_numbers(before, after), *_static(house, before, after), *_lists(before, after)]


def _numbers(before: Character, after: Character) -> Iterator[str]:
    old, new = (
        {**one.attributes, **one.skills, "Standing": one.standing, "Resonance": one.resonance}
        for one in (before, after)
    )
    for name in {**after.attributes, **before.skills, **new}:
        if old.get(name, 0) != new.get(name, 0):
            yield f"{name} {old.get(name, 0)} → {new.get(name, 0)}"
    if before.funds != after.funds:
        yield f"Funds {money(before.funds)} → {money(after.funds)}"


def _static(house: House, before: Character, after: Character) -> Iterator[str]:
    if after.path and after.path != before.path:
        yield f"Ceiling {ceiling(house, after)}"
        yield f"Cost of a level 1 effect {cost(house, after, 1)}"
        yield f"Burn track {burn_track(house, after)}"
    yield from noise_changes(house, before, after)
    if after.resonance and not after.path:
        for path in PATHS:
            if changes := noise_changes(house, replace(before, path=path), replace(after, path=path))[1:]:
                yield f"As a {path}: {', '.join(changes).lower()}"


def _belongings(character: Character) -> Counter[str]:
    items = (*character.gear, *character.implants)
    names = [
        *(item.name for item in items for _ in range(item.quantity)),
        *(f"the {hook.kind} {hook.name}" for hook in character.hooks),
        *(f"the card {card.name}" for card in character.cards),
    ]
    return Counter(names)


def _lists(before: Character, after: Character) -> Iterator[str]:
    old, new = _belongings(before), _belongings(after)
    for verb, only in (("Gains", new - old), ("Loses", old - new)):
        if only:
            yield f"{verb} {listing(name + f' ×{times}' * (times > 1) for name, times in only.items())}"
    for card in after.cards:
        if card.in_play and replace(card, in_play=False) in before.cards:
            yield f"{card.name} comes into play"
