"""Where faces come from: a random generator, or real dice that someone typed in."""

from collections.abc import Sequence
from random import Random

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.text import count


class Cup:
    """Hands out the faces of one roll, and remembers them in order."""

    def __init__(self, generator: Random | None, typed: Sequence[int] | None = None) -> None:
        self._generator = generator
        self._typed = typed
        self.faces: list[int] = []

    def throw(self, dice: int, sides: int, explode_on: Sequence[int] = ()) -> list[int]:
        """Each face in `explode_on` adds a die, which can explode too."""
        faces: list[int] = []
        wanted = dice
        while len(faces) < wanted:
            faces.append(self._next(sides, still_wanted=wanted - len(faces)))
            if faces[-1] in explode_on and wanted < dice + limits.EXPLOSIONS:
                wanted += 1
        return faces

    def finish(self) -> tuple[int, ...]:
        if self._typed is not None and len(self._typed) > len(self.faces):
            raise self._miscount(len(self.faces))
        return tuple(self.faces)

    def _next(self, sides: int, still_wanted: int) -> int:
        if self._typed is None:
            assert self._generator, "a cup needs a generator or typed faces"
            face = self._generator.randint(1, sides)
        elif len(self.faces) == len(self._typed):
            raise self._miscount(len(self.faces) + still_wanted)
        elif not 1 <= (face := self._typed[len(self.faces)]) <= sides:
            hint = " Type its 0 as 10." if (face, sides) == (0, 10) else ""
            raise Refusal(f"A d{sides} has no {face}: its faces are 1 to {sides}.{hint}")
        self.faces.append(face)
        return face

    def _miscount(self, dice: int) -> Refusal:
        given = count(len(self._typed or ()), "face")
        return Refusal(f"That is {given} for {count(dice, 'die', 'dice')}. Give one face for each die.")
