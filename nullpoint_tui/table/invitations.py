"""What a GM passes on to a player, within 72 columns so that it fits a dialog or a chat message."""

from typing import Any

from nullpoint_tui.table.action import Reply
from nullpoint_tui.table.ports import Doorway, Invitation, Seat

_REACH = {
    "nobody": (
        "Nobody can connect yet: the table is not being hosted. Start it with\n"
        "`nullpoint host` or `nullpoint serve`. Only this machine can reach it\n"
        "until you open it with `--listen network` or `listen network`."
    ),
    "machine": (
        "Only this machine can reach the table. For players elsewhere, open it\n"
        "with `listen network`, or give them a tunnel to this port."
    ),
    "network": (
        "The table is open to the network: anyone who can reach this address\n"
        "can try to log in, and only a seat's code or key lets them."
    ),
}


def ssh_line(doorway: Doorway, seat_name: str = "SEAT") -> str:
    return f"ssh -p {doorway.port} {seat_name}@{doorway.address}"


def doorway_text(doorway: Doorway) -> str:
    return f"Join with: {ssh_line(doorway)}\nHost key:  {doorway.fingerprint}\n{_REACH[doorway.reach]}"


def doorway_json(doorway: Doorway) -> dict[str, Any]:
    return {
        "host": doorway.address,
        "port": doorway.port,
        "fingerprint": doorway.fingerprint,
        "reach": doorway.reach,
    }


def invitation_reply(invitation: Invitation, doorway: Doorway) -> Reply:
    seat, code = invitation
    line = ssh_line(doorway, seat.name)
    text = f"""\
A {"GM's" if seat.gm else "player's"} seat for {seat.name}. To join:

  {line}

Code:      {code}  (type it as the password)
Host key:  {doorway.fingerprint}

The code is shown only now. If it is lost, `reissue` makes another.
{_REACH[doorway.reach]}"""
    return Reply(text, {"user": seat.name, "code": code, "gm": seat.gm, "ssh": line, **doorway_json(doorway)})


def revocation_reply(seat: Seat) -> Reply:
    return Reply(f"{seat.name} can no longer connect.", {"user": seat.name})
