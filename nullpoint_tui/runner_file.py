"""One character and its Meters as a TOML file, to carry from one campaign to another."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
import tomli_w
from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.documents import Mistakes, parse_toml, read_bytes, to_record
from nullpoint_tui.rules.character import Character
from nullpoint_tui.rules.record import Record
from nullpoint_tui.table.soundness import campaign_mistakes
from nullpoint_tui.table.state import Campaign, Meter
from nullpoint_tui.text import clean
from nullpoint_tui.versions import VERSION, take_version

_HEADER = "# A nullpoint runner. Bring it into a campaign with: nullpoint import FILE --into CAMPAIGN\n"


class RunnerFile(Record, frozen=True):
    character: Character
    meters: Annotated[tuple[Meter, ...], msgspec.Meta(max_length=limits.METERS)] = ()


def runner_toml(character: Character, meters: Iterable[Meter]) -> bytes:
    document = {"version": VERSION, **msgspec.to_builtins(RunnerFile(character, tuple(meters)))}
    return (_HEADER + tomli_w.dumps(document, multiline_strings=True)).encode()


def parse_runner(data: bytes, source: str) -> RunnerFile:
    document = parse_toml(data, source)
    take_version(document, source)
    found = to_record(document, RunnerFile, source)
    # Every Meter in the file is the character's, so renaming the character by hand is one edit.
    meters = tuple(replace(meter, owner=found.character.name, npc=False) for meter in found.meters)
    alone = Campaign(name=found.character.name, characters=(found.character,), meters=meters)
    if mistakes := [f"{source}: {mistake}." for mistake in campaign_mistakes(alone)]:
        raise Mistakes(mistakes)
    return RunnerFile(found.character, meters)


def read_runner(path: Path) -> RunnerFile:
    return parse_runner(read_bytes(path), clean(str(path)))
