"""Seats as rows: who is here, and the GM's keys for inviting, reissuing and revoking."""

from collections.abc import Iterator
from functools import partial

from nullpoint_tui.table.ports import Hosting, Seat
from nullpoint_tui.text import listing
from nullpoint_tui.ui.kit.dialogs import PaneDialog, action, choice
from nullpoint_tui.ui.kit.form import Pick, Text
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.pane import Pane, Row
from nullpoint_tui.ui.kit.spans import Line, dim, faint, good, plain, warn
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.words import quote


def presence_dot(here: bool) -> Line:
    return good("● ") if here else faint("○ ")


def listen_key(sitting: Sitting, names: str, *, hint: bool = True) -> Key:
    if sitting.hosting and sitting.hosting.open_to_network:
        return sitting.key(names, "close to the network", "listen local", hint=hint)
    return sitting.key(names, "open to the network", "listen network", hint=hint)


def who_is_here(sitting: Sitting) -> object:
    """What the rows about seats depend on."""
    return sitting.present(), sitting.seats(), sitting.hosting and sitting.hosting.summary


def open_seats(sitting: Sitting) -> None:
    sitting.desk.open(
        PaneDialog(Pane("Seats", partial(seat_rows, sitting), watch=partial(who_is_here, sitting)))
    )


def hosting_row(sitting: Sitting, hosting: Hosting) -> Row:
    guests = [seat.title for seat in sitting.seats() if hosting.is_connected(seat.name)]
    reach = warn("open to the network") if hosting.open_to_network else dim("this machine only")
    keys = [Key("enter", "seats", partial(open_seats, sitting)), listen_key(sitting, "L")]
    detail = f"Hosting on {hosting.summary}. Connected: {listing(guests) or 'nobody yet'}."
    return Row(
        plain(f"{len(guests)} connected" if guests else "Press i to invite"),
        reach,
        lambda: keys,
        "hosting",
        detail,
    )


def seat_rows(sitting: Sitting) -> Iterator[Row]:
    present = sitting.present()
    for seat in sitting.seats():
        here = seat.name in present
        played = listing(
            one.name for one in sitting.view.characters if one.seat == seat.name and not one.retired
        )
        detail = f"{seat.title} is {'connected' if here else 'away'}{played and f', and plays {played}'}."
        rights = dim(" (GM)" * (seat.gm and seat.name != "gm"))
        yield Row(
            presence_dot(here) + plain(seat.title) + rights,
            dim("here" if here else "away"),
            partial(_seat_keys, sitting, seat),
            seat.name,
            detail,
        )
    if sitting.gm:
        yield action(
            "Invite a player",
            partial(_invite_form, sitting),
            detail="Makes a seat, and shows its ssh line and its code.",
        )
    if sitting.desk.host.remote:
        add = sitting.asking("Your public key", "key add", placeholder="paste the line from your .pub file")
        yield action("Add my SSH key", add, detail="With a key, you need not type the code.")


def _seat_keys(sitting: Sitting, seat: Seat) -> Iterator[Key]:
    name = quote(seat.name)
    yield Key("enter", "whisper", sitting.asking(f"Whisper to {seat.title}", f"whisper {name}"))
    if sitting.gm:
        # Neither can be undone, so each takes a second key.
        for names, verb, told in (
            ("n", "reissue", "Make a new code"),
            ("delete backspace", "revoke", "Remove the seat"),
        ):
            confirm = [choice(f"{told}, and disconnect {seat.title}", sitting.do(f"{verb} {name}"))]
            yield Key(names, verb, partial(sitting.menu, verb.title(), confirm))


def _invite_form(sitting: Sitting) -> None:
    fields = [
        Text("Seat", placeholder="the player's name, as one word"),
        Pick("Rights", {"player": "", "GM": "gm"}),
    ]
    sitting.form("Invite", fields, lambda name, rights: f"invite {quote(name)} {rights}")


def give_menu(sitting: Sitting, name: str) -> None:
    sitting.menu(
        f"Hand {name} to",
        (
            choice(seat.title, sitting.do(f"give {quote(name)} {quote(seat.name)}"))
            for seat in sitting.seats()
        ),
    )
