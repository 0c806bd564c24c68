"""After any change, takes back the choices that no longer stand, and says which and why."""

from collections.abc import Callable

from nullpoint_tui.rules.lifepath.build import DECISIONS, GROUPS, SHOPS, Lifepath
from nullpoint_tui.rules.record import find
from nullpoint_tui.rules.static import birth_bar, path_bar
from nullpoint_tui.text import count, fold_name, money

Undo = Callable[[str], None]
_GONE = "The campaign's content no longer has it."


def settle(path: Lifepath) -> tuple[Lifepath, list[str]]:
    """The choices that still stand, and a sentence on each that does not. The newest give way first."""
    undone: list[str] = []
    for check in (_decisions, _points, _static, _purchases, _contacts, _rewordings):
        path = check(path, undone.append)
    return path, [f"Undoes {what}" for what in undone]


def _keep(path: Lifepath, field: str, value: object) -> Lifepath:
    return path if getattr(path.choices, field) == value else path.but(**{field: value})


def _decisions(path: Lifepath, undo: Undo) -> Lifepath:
    for decision, title in DECISIONS.items():
        entry, name = path.entries.get(decision), getattr(path.choices, decision)
        bar = path.origin_bar(entry) if entry else _GONE
        if name and bar:
            undo(f"the {title} {name}. {bar}")
        path = _keep(path, decision, entry.name if entry and not bar else "")
    return path


def _points(path: Lifepath, undo: Undo) -> Lifepath:
    for group, title in GROUPS.items():
        points, kept = path.points[group], dict[str, int]()
        for name, spent in points.spent.items():
            room = points.cap - points.given.get(name, points.cap)
            stays = min(spent, room, points.budget - sum(kept.values()))
            if stays < spent:
                why = "There are fewer free points now."
                if stays == room:
                    why = f"A new runner's limit is {points.cap}, so spend it elsewhere."
                why = why if name in points.given else _GONE
                undo(f"{count(spent - stays, f'{title} point')} in {name}. {why}")
            if stays:
                kept[name] = stays
        path = _keep(path, group, kept)
    return path


def _static(path: Lifepath, undo: Undo) -> Lifepath:
    born, years = path.choices.born, path.content.house.birth_years
    outside = "" if born in years else f"Runners are born from {years[0]} to {years[-1]}."
    if born and (bar := outside or birth_bar(born, path.resonance)):
        undo(f"the birth year {born}. {bar}")
        path = path.but(born=0)
    for field in ("path", "registration"):
        if (chosen := getattr(path.choices, field)) and (bar := path_bar(path.resonance)):
            undo(f"the choice of {chosen}. {bar}")
            path = _keep(path, field, None)
    return path


def _purchases(path: Lifepath, undo: Undo) -> Lifepath:
    left = path.purse
    for shop in SHOPS:
        kept: list[str] = []
        for name in path.bought(shop):
            ware = path.wares[shop].get(fold_name(name))
            if not ware:
                undo(f"buying {name}. {_GONE}")
            elif shop == "implants" and (ware.key in path.granted[shop] or ware.name in kept):
                undo(f"buying {name}. You have it already, so {money(ware.price)} comes back.")
            elif ware.price > left:
                undo(f"buying {name}. Your funds no longer cover it.")
            else:
                kept.append(ware.name)
                left -= ware.price
        path = _keep(path, shop, tuple(kept))
    return path


def _contacts(path: Lifepath, undo: Undo) -> Lifepath:
    kept: list[str] = []
    for name in path.choices.contacts:
        contact = find(path.content.contacts, name)
        full = f"Your Origin gives {count(path.contacts_due, 'contact')}." * (len(kept) >= path.contacts_due)
        if bar := (path.origin_bar(contact) or full) if contact else _GONE:
            undo(f"the contact {name}. {bar}")
        elif contact and contact.name not in kept:
            kept.append(contact.name)
    return _keep(path, "contacts", tuple(kept))


def _rewordings(path: Lifepath, undo: Undo) -> Lifepath:
    dealt = {fold_name(tag): tag for entry in path.entries.values() for tag in entry.card.tags}
    kept: dict[str, str] = {}
    for tag, wording in path.choices.rewordings.items():
        if tag not in dealt.values():
            undo(f'the Tag "{wording}". Its card is gone.')
        elif dealt.get(fold_name(wording), tag) != tag:
            undo(f'rewording "{tag}". Another card now has the Tag "{wording}".')
        else:
            kept[tag] = wording
    return _keep(path, "rewordings", kept)
