"""Turns a typed roll into dice, using a character's sheet and the table's Meters."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules import cards, notation
from nullpoint_tui.rules.character import ATTRIBUTES, Attribute, Character, Item
from nullpoint_tui.rules.notation import Request
from nullpoint_tui.rules.record import by_name, find
from nullpoint_tui.rules.roll import Part, Roll, RollKind, TagRef
from nullpoint_tui.rules.tags import token_cost
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.lookup import pick_meter
from nullpoint_tui.table.state import Meter
from nullpoint_tui.table.views import is_open
from nullpoint_tui.text import count, fold
from nullpoint_tui.words import Words

_ATTRIBUTE_NAMES = {name: short for short, full in ATTRIBUTES.items() for name in (short, full)}
_KEYWORDS = ("vs", "faces", "dare", "overclock", "overpowered", "helps", "hinders")


def throw(act: Action, roll: Roll, typed: Sequence[int] | None = None) -> Roll:
    if typed is not None and not act.seat.gm and not act.state.settings.player_faces:
        raise Refusal("Players may type in real dice only if the GM allows it, with `setting faces on`.")
    if (
        typed
        and len(typed) > roll.dice
        and not roll.overpowered
        and f"capped at {roll.dice}" in roll.modifiers
    ):
        raise Refusal(f"The dice cap leaves {roll.dice} dice, so give {roll.dice} faces.")
    return notation.throw(roll, act.dice, typed)


def require_kind(act: Action, kind: RollKind | None) -> None:
    settings = act.view.settings
    if kind == "pool" and not settings.has_runners:
        raise Refusal("This is a Netghosts campaign, which has no pool rolls. Roll `tags`, or free dice.")
    if kind == "tags" and not settings.has_cards:
        raise Refusal("This is a Null_Point campaign, which has no Tag rolls. Roll a `pool`, or free dice.")


def part_of(character: Character, refs: Sequence[TagRef]) -> Part:
    """What these Tags bring to a roll, once each is known to be usable."""
    active = {card.key for card in cards.active_cards(character)}
    helping: list[TagRef] = []
    invoked: list[TagRef] = []
    for ref in refs:
        tag = cards.find_tag(character, ref)
        if not tag or fold(ref.card) not in active:
            raise Refusal(f"{ref.tag} is not on a card that {character.name} has in play.")
        if tag.broken:
            raise Refusal(f"{tag.name} is Broken until the GM mends it.")
        if ref in helping + invoked:
            raise Refusal(f"{tag.name} is named twice, and a Tag counts once.")
        (invoked if tag.kind == "negative" else helping).append(ref)
    return Part(character.name, tuple(helping), tuple(invoked))


def maybe_tag(words: Words, character: Character) -> TagRef | None:
    active = cards.tag_names(cards.active_cards(character))
    return words.maybe(cards.tag_names(character.cards) | active, offer=[r.tag for r in active.values()])


class RollReader:
    """Gathers one roll from one or more sources: a saved roll, a call, the command itself."""

    def __init__(self, act: Action, character: Character | None, kind: RollKind | None = None) -> None:
        self.act = act
        self.character = character
        self.request = Request(kind)
        self.attribute: Attribute | None = None
        self.skill = ""
        self.tags: list[TagRef] = []
        self._items: list[Item] = []
        self.meters: list[tuple[Meter, int]] = []

    def read(self, words: Words, also: Callable[[Words], bool] = lambda _: False) -> "RollReader":
        """`also` reads one of the command's own keywords, which may come anywhere among the roll's."""
        if self.request.kind is None:
            saved = words.maybe(by_name(self.character.saved_rolls)) if self.character else None
            if inner := saved.roll if saved else words.quoted():
                notation.read_request(Words(inner), self.request, self._from_sheet)
        notation.read_request(words, self.request, lambda words: also(words) or self._from_sheet(words))
        require_kind(self.act, self.request.kind)
        return self

    def _from_sheet(self, words: Words) -> bool:
        require_kind(self.act, self.request.kind)
        if self._read_tag(words) or (not words.at_number() and self._read_pool(words)):
            return True
        if direction := words.take("helps", "hinders"):
            meter = pick_meter(self.act, words, self.character)
            if any(meter == other for other, _ in self.meters):
                raise Refusal(f"{meter.name} is named twice, and a Meter counts once.")
            self.meters.append((meter, meter.value if direction == "helps" else -meter.value))
            return True
        return False

    def _read_tag(self, words: Words) -> bool:
        if self.request.kind != "tags" or not self.character:
            return False
        start, has_other_sense = words.position, words.at_number() or words.peek() in _KEYWORDS
        ref = maybe_tag(words, self.character)
        # A Tag may be called 3 or Overclock. Unquoted, that word is the Tag only if a comma follows.
        if ref and has_other_sense and words.position == start + 1 and words.peek() != ",":
            words.position = start
            return False
        self.tags += [ref] if ref else []
        return ref is not None

    def _read_pool(self, words: Words) -> bool:
        if self.request.kind != "pool" or words.peek() in ("vs", "faces"):
            return False
        if attribute := words.maybe(_ATTRIBUTE_NAMES, offer=() if self.attribute else ATTRIBUTES):
            if self.attribute:
                raise Refusal(f"A pool has one Attribute, and this one has {self.attribute} already.")
            self.attribute = attribute
            return True
        if self.request.count is not None:
            return False
        known = [
            *(skill.name for skill in self.act.content.skills),
            *(self.character.skills if self.character else ()),
        ]
        if not self.skill and (skill := words.maybe({name: name for name in known})):
            self.skill = skill
            return True
        if words.take("with"):
            runner = self.act.runner()
            item = words.pick(by_name(runner.gear + runner.implants), f"something that {runner.name} carries")
            if item in self._items:
                raise Refusal(f"{item.name} is named twice, and it counts once.")
            self._items.append(item)
            return True
        return False

    @property
    def formula(self) -> str:
        return "+".join(part for part in (self.attribute, self.skill) if part)

    @property
    def has_extras(self) -> bool:
        """Whether it holds more than ratings, Tags, a Difficulty and an attempt."""
        request = self.request
        bare = Request(request.kind, difficulty=request.difficulty, attempt=request.attempt)
        return bool(request != bare or self.meters or self._items)

    def plan(self, team: Sequence[Part] = ()) -> Roll:
        """The roll, all but its faces. `team` replaces the roller's own Tags."""
        request = self.request
        if request.count is not None and (self.formula or self.tags or team):
            raise Refusal(
                "Give a number of dice or a sheet's ratings and Tags, not both. For more dice, add `+1`."
            )
        extra = request.bonus + sum(dice for _, dice in self.meters)
        notes = [
            f"{m.name if is_open(self.act.state, m) else 'something unseen'} {dice:+}"
            for m, dice in self.meters
        ]
        parts = tuple(team)
        dice = None if request.count is None else request.count + extra
        if self._items and not self.formula:
            raise Refusal("Gear adds to a pool from the sheet, as in `REF+Firearms`. Name one, or add `+1`.")
        if self.formula:
            dice = max(self.act.content.house.smallest_pool, self._pool_dice() + extra)
            notes += [f"{item.name} {item.dice:+}" for item in self._items]
        elif request.kind == "tags" and dice is None and (team or self.character):
            parts = parts or (part_of(self.act.character(), self.tags),)
            dice = sum(self._part_dice(part) for part in parts) + extra
        if request.kind == "tags" and dice is not None and self.act.state.settings.dice_cap:
            rollers = [find(self.act.state.characters, part.character) for part in parts] or [self.character]
            if dice > (cap := cards.dice_cap([one for one in rollers if one])):
                dice, notes = cap, [*notes, f"capped at {cap}"]
        request.formula = self.formula or request.formula
        roll = notation.plan(request, self.act.state.settings.die, dice)
        # A GM's bare count is nobody's in particular, unless `as` says whose.
        mine = self.character and (self.act.named or not self.act.seat.gm or self.formula or parts)
        name = self.character.name if self.character and mine else ""
        return replace(roll, character=name, parts=parts, modifiers=(*roll.modifiers, *notes))

    def _pool_dice(self) -> int:
        runner = self.act.runner()
        if not self.attribute:
            usual = find(self.act.content.skills, self.skill)
            if not usual:
                raise Refusal(f"Give an Attribute too, as in `REF+{self.skill}`.")
            self.attribute = usual.attribute
        for item in self._items:
            if item.skill and fold(item.skill) != fold(self.skill):
                raise Refusal(
                    f"{item.name} helps with {item.skill}. For another use, agree on a `+1` with the GM."
                )
        rating = next((rating for name, rating in runner.skills.items() if fold(name) == fold(self.skill)), 0)
        return runner.attributes[self.attribute] + rating + sum(item.dice for item in self._items)

    def _part_dice(self, part: Part) -> int:
        character = find(self.act.state.characters, part.character)
        tags = [cards.find_tag(character, ref) for ref in part.tags] if character else []
        lost = len(part.invoked) * self.act.content.house.invoke_dice if part.invoked else 0
        # An Upgrade is text that the table applies: it is used, and can Break, but adds no die.
        return sum(tag is not None and tag.kind != "upgrade" for tag in tags) - lost

    def paid_for(self, roll: Roll) -> Roll:
        """The roll, once the party's tokens and the roller's points are known to cover it."""
        if (cost := token_cost(roll)) > (held := self.act.state.tokens.positive):
            raise Refusal(f"That costs {count(cost, 'Positive Token')}, and the party has {held}.")
        if not roll.overclock or (self.act.seat.gm and not roll.character):
            return roll
        roller = self.act.character()
        point = self.request.point or ("cool" if roller.cool else "trouble")
        if not getattr(roller, point):
            wanted = f"a {point.title()} Point" if self.request.point else "a Cool or Trouble Point"
            raise Refusal(f"Overclock costs {wanted}, and {roller.name} has none. A Dare earns one.")
        return replace(roll, overclock=point)
