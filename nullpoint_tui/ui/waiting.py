"""What waits for a seat, most pressing first, each with the key that deals with it."""

from collections.abc import Callable, Iterator
from functools import partial

from nullpoint_tui.rules.record import find
from nullpoint_tui.table.overview import call_text, offer_text, team_text
from nullpoint_tui.table.state import Call
from nullpoint_tui.ui.chrome import Banner
from nullpoint_tui.ui.dialogs.calls import review_call
from nullpoint_tui.ui.dialogs.meters import excess_form
from nullpoint_tui.ui.dialogs.potential import PotentialDialog
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.sitting import Sitting


def banners(
    sitting: Sitting, answer: Callable[[Call], None], join_team: Callable[[], None]
) -> Iterator[Banner]:
    view = sitting.view
    if view.paused and sitting.gm:
        yield Banner("The table is paused.", sitting.key("!", "resume", "resume", hint=False))
    elif view.paused:
        yield Banner("The table is paused. You can still talk; the GM resumes play.")

    def is_mine(name: str) -> bool:
        """A GM is not prompted for what a player has a screen to answer."""
        character = find(view.characters, name) if sitting.gm else None
        return not character or character.seat == sitting.seat.name or character.seat not in sitting.present()

    for call in view.calls:
        if call.review == "proposed" and sitting.gm:
            key = Key("a", "review", partial(review_call, sitting, call.name), hint=False)
            yield Banner(f"{call.name} has proposed {call_text(call)}", key)
        elif call.review == "proposed":
            yield Banner(f"The GM is going over {call.name}'s Tags.")
        elif is_mine(call.name):
            yield Banner(
                f"{call.name}, roll {call_text(call)}", Key("a", "answer", partial(answer, call), hint=False)
            )
    for team in view.teams:
        yield Banner(team_text(team), Key("j", "join or roll", join_team, hint=False))
    for offer in reversed(view.offers):
        if offer.kind == "excess":
            yield Banner(
                offer_text(offer), Key("x", "Meter or pass", partial(excess_form, sitting, offer), hint=False)
            )
        elif is_mine(offer.character):
            yield Banner(
                offer_text(offer), Key("m", "mark", partial(PotentialDialog.show, sitting, offer), hint=False)
            )
