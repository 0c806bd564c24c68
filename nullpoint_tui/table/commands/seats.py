"""Who may sit at the table. None of this is logged: codes are secret, and seats are not campaign state."""

from collections import Counter

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.table.action import Action, Reply
from nullpoint_tui.table.invitations import doorway_json, doorway_text, invitation_reply, revocation_reply
from nullpoint_tui.table.ports import Seat
from nullpoint_tui.table.registry import command
from nullpoint_tui.text import count, listing
from nullpoint_tui.words import Words


@command("invite", "SEAT [gm]", "Seats", gm=True)
def invite(act: Action, words: Words) -> None:
    """Makes a seat, and shows its ssh line and its code."""
    name = words.name("a name for the seat", "gm")
    gm = words.take("gm") is not None
    roster = act.table.roster

    def make_seat() -> Reply:
        doorway = roster.doorway()
        reply = invitation_reply(roster.invite(name, gm=gm), doorway)
        _seats_changed(act)
        return reply

    act.effect = make_seat


@command("reissue", "SEAT", "Seats", gm=True)
def reissue(act: Action, words: Words) -> None:
    """Gives a seat a new code. Its old code, its keys and its connections end."""
    seat = _other_seat(act, words, "reissue")
    roster = act.table.roster

    def renew() -> Reply:
        doorway = roster.doorway()
        reply = invitation_reply(roster.reissue(seat.name), doorway)
        _seats_changed(act)
        return reply

    act.effect = renew


@command("revoke", "SEAT", "Seats", gm=True)
def revoke(act: Action, words: Words) -> None:
    """Removes a seat and ends its connections. Its characters stay."""
    seat = _other_seat(act, words, "revoke")

    def remove() -> Reply:
        act.table.roster.revoke(seat.name)
        _seats_changed(act)
        return revocation_reply(seat)

    act.effect = remove


def _other_seat(act: Action, words: Words, verb: str) -> Seat:
    seat = words.pick({one.name: one for one in act.table.roster.seats()}, "an invited seat")
    if seat.name == act.seat.name and act.table.hosting and act.table.hosting.is_connected(seat.name):
        raise Refusal(f"That would cut off your own seat. Run `nullpoint {verb}` on the host's machine.")
    return seat


def _seats_changed(act: Action) -> None:
    if act.table.hosting:
        act.table.hosting.review_logins()
    act.table.announce()


@command("seats", "", "Seats")
def seats(act: Action, words: Words) -> None:
    """Lists the seats, who is connected, and whom they play."""
    present = Counter(one.seat.name for one in act.table.present if not one.seat.borrowed)
    lines, rows = [], []
    for seat in act.table.seats().values():
        played = [c.name for c in act.view.characters if c.seat.casefold() == seat.name and not c.retired]
        here = present[seat.name]
        state = "away" if not here else "connected" if here == 1 else f"connected {here} times"
        plays = f", plays {listing(played)}" if played else ""
        lines.append(f"{seat.name}: {'GM' if seat.gm else 'player'}, {state}{plays}")
        rows.append({"name": seat.name, "gm": seat.gm, "connected": here > 0, "characters": played})
    if act.seat.gm and act.table.hosting:
        lines.append(f"Hosting on {act.table.hosting.summary}.")
    if act.seat.gm and len(rows) == 1:
        lines.append("`invite NAME` makes a seat for a player.")
    act.reply = Reply("\n".join(lines), {"seats": rows})


@command("listen", "network|local", "Seats", gm=True)
def listen(act: Action, words: Words) -> None:
    """Opens the table to the network, or closes it to all but this machine. Nobody is cut off."""
    network = words.expect("network", "local") == "network"
    hosting = act.table.hosting
    if not hosting:
        raise Refusal("This table is not being hosted. Start it with `nullpoint host` or `nullpoint serve`.")

    def rebind() -> Reply:
        hosting.listen(network=network)
        act.table.announce()
        doorway = act.table.roster.doorway()
        return Reply(doorway_text(doorway), doorway_json(doorway))

    act.effect = rebind


@command("key add", "PUBLIC-KEY", "Seats")
def key_add(act: Action, words: Words) -> None:
    """Lets you in without the code. Paste the line from a file such as ~/.ssh/id_ed25519.pub."""
    line = words.rest("the line from your .pub file")

    def add() -> Reply:
        key = act.table.roster.add_keys(act.seat.name, line)[0]
        return Reply(f"Added the key {key.fingerprint}.", {"fingerprint": key.fingerprint})

    act.effect = add


@command("key list", "", "Seats")
def key_list(act: Action, words: Words) -> None:
    """Lists your seat's public keys."""
    keys = act.table.roster.keys(act.seat.name)
    lines = [f"{number}. {key.fingerprint} {key.comment}".strip() for number, key in enumerate(keys, 1)]
    rows = [{"fingerprint": key.fingerprint, "comment": key.comment} for key in keys]
    act.reply = Reply("\n".join(lines) or "This seat has no keys. `key add` adds one.", {"keys": rows})


@command("key remove", "NUMBER", "Seats")
def key_remove(act: Action, words: Words) -> None:
    """Removes one of your keys, by its number in `key list`. Your code still works."""
    keys = act.table.roster.keys(act.seat.name)
    number = words.number("the key's number in `key list`", 1, limits.SEAT_KEYS)
    if number > len(keys):
        raise Refusal(f"This seat has {count(len(keys), 'key')}. `key list` numbers them.")
    key = keys[number - 1]

    def remove() -> Reply:
        act.table.roster.remove_key(act.seat.name, key)
        return Reply(f"Removed the key {key.fingerprint}.", {"fingerprint": key.fingerprint})

    act.effect = remove
