"""seats.toml: who may sit at a campaign's table. It has its own lock, so it can change under a server."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.documents import parse_toml, read_bytes, to_record
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.record import Name, Record, Text
from nullpoint_tui.storage.credentials import checked_keys, hash_code, key_line, new_code, read_key_line
from nullpoint_tui.storage.door import Door, changing
from nullpoint_tui.storage.files import PRIVATE, shown, write_atomically
from nullpoint_tui.table.ports import GM, Doorway, Invitation, PublicKey, Seat
from nullpoint_tui.text import clean, fold, shorten, suggestion
from nullpoint_tui.versions import VERSION, take_version

# What every SSH client sends unchanged, and no shell reads as anything but a word.
_SEAT_NAME = re.compile(rf"[a-z0-9][a-z0-9._-]{{0,{limits.SEAT_NAME - 1}}}")


class Account(Record, frozen=True):
    name: Name
    code_hash: Text
    """New with every invite and reissue, so it also tells whether a login still stands."""
    gm: bool = False
    keys: Annotated[tuple[Text, ...], Meta(max_length=limits.SEAT_KEYS)] = ()

    @property
    def seat(self) -> Seat:
        return Seat(self.name, self.gm or self.name == GM.name)

    @property
    def public_keys(self) -> list[PublicKey]:
        return [read_key_line(line) for line in self.keys]

    def with_keys(self, keys: Iterable[PublicKey]) -> "Account":
        lines = {key.blob: key_line(key) for key in keys}
        if len(lines) > limits.SEAT_KEYS or any(len(line) > limits.TEXT for line in lines.values()):
            raise Refusal(f"A seat holds up to {limits.SEAT_KEYS} keys, of {limits.TEXT:,} characters each.")
        return replace(self, keys=tuple(lines.values()))


class _Document(Record, frozen=True):
    seats: Annotated[tuple[Account, ...], Meta(max_length=limits.SEATS)] = ()


def seat_name(typed: str) -> str:
    name = fold(clean(typed))
    if _SEAT_NAME.fullmatch(name):
        return name
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    nearest = "-".join(re.findall("[a-z0-9]+", plain))[: limits.SEAT_NAME] or "alice"
    raise Refusal(
        f'"{shorten(clean(typed))}" cannot name a seat, which is an SSH user name: up to {limits.SEAT_NAME} '
        f"of a-z and 0-9, with . _ or - inside. Try {nearest}."
    )


class SeatFile:
    def __init__(self, campaign_folder: Path) -> None:
        self.path = campaign_folder / "seats.toml"
        self.door = Door(campaign_folder)
        self._version: tuple[int, ...] | None = None
        self._accounts: dict[str, Account] = {}
        self._fault = ""

    def accounts(self) -> dict[str, Account]:
        """The seats as the file has them now. Raises `Refusal` while it is damaged."""
        try:
            stat = self.path.stat()
            version: tuple[int, ...] = (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        except OSError:
            version = ()
        if version != self._version:
            self._version, self._fault = version, ""
            try:
                self._accounts = self._read() if version else {}
            except Refusal as refusal:
                self._fault = f"{refusal}\nMend the file, or delete it and invite everyone again."
        if self._fault:
            raise Refusal(self._fault)
        return self._accounts

    def last_sound(self) -> dict[str, Account]:
        """As `accounts`, but a slip in a hand edit leaves those who are seated where they are."""
        with suppress(Refusal):
            self.accounts()
        return self._accounts

    def seats(self) -> list[Seat]:
        return [account.seat for account in self.last_sound().values()]

    def invite(self, name: str, *, gm: bool = False, keys: str = "") -> Invitation:
        name, public_keys, code = seat_name(name), checked_keys(keys), new_code()
        if name == GM.name and not gm:
            raise Refusal("The seat gm is always a GM's. Invite it as one, or give the player another name.")
        with self._editing() as accounts:
            if name in accounts:
                raise Refusal(f"{name} already has a seat. `reissue` gives it a new code.")
            if len(accounts) >= limits.SEATS:
                raise Refusal(f"A campaign holds up to {limits.SEATS} seats. `revoke` frees one.")
            accounts[name] = Account(name, hash_code(code), gm).with_keys(public_keys)
        return Invitation(accounts[name].seat, code)

    def reissue(self, name: str, *, keys: str = "") -> Invitation:
        public_keys, code = checked_keys(keys), new_code()
        with self._editing() as accounts:
            # The keys go too: whoever had the old code may have added one.
            account = replace(_find(accounts, name), code_hash=hash_code(code)).with_keys(public_keys)
            accounts[account.name] = account
        return Invitation(account.seat, code)

    def revoke(self, name: str) -> Seat:
        with self._editing() as accounts:
            return accounts.pop(_find(accounts, name).name).seat

    def keys(self, name: str) -> list[PublicKey]:
        return _find(self.accounts(), name).public_keys

    def add_keys(self, name: str, keys: str) -> list[PublicKey]:
        added = checked_keys(keys)
        if not added:
            raise Refusal("Give the line from a file such as ~/.ssh/id_ed25519.pub.")
        with self._editing() as accounts:
            account = _find(accounts, name)
            accounts[account.name] = account.with_keys([*account.public_keys, *added])
        return added

    def remove_key(self, name: str, key: PublicKey) -> None:
        with self._editing() as accounts:
            account = _find(accounts, name)
            accounts[account.name] = account.with_keys(k for k in account.public_keys if k.blob != key.blob)

    def doorway(self) -> Doorway:
        return self.door.doorway()

    def _read(self) -> dict[str, Account]:
        source = shown(self.path)
        data = parse_toml(read_bytes(self.path), source)
        take_version(data, source)
        accounts: dict[str, Account] = {}
        for account in to_record(data, _Document, source).seats:
            try:
                name = seat_name(account.name)
                if name in accounts:
                    raise Refusal(f"the seat {name} is there twice.")
                accounts[name] = replace(account, name=name).with_keys(account.public_keys)
            except Refusal as refusal:
                raise Refusal(f"{source}: {refusal}") from refusal
        return accounts

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Account]]:
        with changing(self.path):
            self._version = None
            accounts = dict(self.accounts())
            yield accounts
            self._write(accounts)

    def _write(self, accounts: dict[str, Account]) -> None:
        import tomli_w

        text = tomli_w.dumps({"version": VERSION, **msgspec.to_builtins(_Document(tuple(accounts.values())))})
        write_atomically(self.path, f"# Keep this file private.\n{text}".encode(), PRIVATE)
        self._version = None


def _find(accounts: dict[str, Account], typed: str) -> Account:
    name = fold(clean(typed))
    if name not in accounts:
        hint = suggestion(shorten(name), accounts) or " `invite` makes a seat."
        raise Refusal(f'No seat "{shorten(clean(typed))}" has been invited.{hint}')
    return accounts[name]
