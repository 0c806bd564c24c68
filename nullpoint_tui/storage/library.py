"""The saves folder. A typed name is only compared with its listing, so no name can reach outside it."""

import os
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from nullpoint_tui import shipped
from nullpoint_tui.errors import Refusal
from nullpoint_tui.storage import founding, upkeep
from nullpoint_tui.storage.appender import Appender
from nullpoint_tui.storage.backups import Backup, list_backups
from nullpoint_tui.storage.files import expanded, make_folder, move, refusing, shown
from nullpoint_tui.storage.frames import frame
from nullpoint_tui.storage.lock import HOLDER, locked
from nullpoint_tui.storage.naming import ARCHIVE, campaign_name, free_slug, slug
from nullpoint_tui.storage.snapshot import CAMPAIGN, LAST_GOOD
from nullpoint_tui.storage.store import ReadingStore, writing
from nullpoint_tui.storage.summary import Summary, summarise
from nullpoint_tui.table.state import Campaign
from nullpoint_tui.text import clean, fold, listing, shorten, suggestion

DEMO = "Neon Rain (demo)"
_ENTRIES_AN_APPEND = 200


def saves_folder(option: Path | None) -> Path:
    if chosen := option or os.environ.get("NULLPOINT_SAVES"):
        return expanded(Path(chosen))
    if Path("saves").is_dir():
        return Path("saves")
    from platformdirs import user_data_path

    return user_data_path("nullpoint", appauthor=False) / "saves"


def is_campaign(folder: Path) -> bool:
    """A folder that cannot be entered counts, so that it is listed with its problem."""
    shut = os.path.isdir(folder) and not os.access(folder, os.X_OK)  # noqa: PTH112 - Path's would raise
    return shut or any(os.path.lexists(folder / name) for name in (CAMPAIGN, LAST_GOOD))


class Library:
    """Every method raises `Refusal` for what a user can put right."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def archived(self) -> "Library":
        return Library(self.folder / ARCHIVE)

    def listing(self) -> list[Summary]:
        """The most recently played first."""
        return sorted(map(summarise, self._campaigns()), key=lambda summary: summary.played, reverse=True)

    def find(self, name: str) -> Path:
        """By its name, its folder's name, or the path that a shell completes for a folder in this library."""
        if found := self._matching(name):
            if len(found) > 1:
                folders = listing((clean(path.name) for path in found), "or")
                raise Refusal(f'Several campaigns are called "{clean(name)}". Give the folder: {folders}.')
            return found[0]
        typed = shorten(clean(name), 80)
        path = Path(clean(name))
        path = path.parent if path.name == CAMPAIGN else path
        if name.strip() and is_campaign(path):
            if inside := [folder for folder in self._campaigns() if folder.resolve() == path.resolve()]:
                return inside[0]
            raise Refusal(f"{typed} is outside {shown(self.folder)}. Name the folder it is in with --saves.")
        if self.archived._matching(name):
            raise Refusal(f'"{typed}" is archived. `nullpoint unarchive` brings it back.')
        hint = suggestion(typed, (summary.name for summary in self.listing()))
        hint = (
            hint or f" `nullpoint list{' --archived' * (self.folder.name == ARCHIVE)}` shows those there are."
        )
        raise Refusal(f'There is no campaign "{typed}" in {shown(self.folder)}.{hint}')

    def create(self, campaign: Campaign) -> Path:
        name = self._unused(campaign.name)
        with (
            refusing(f"make a campaign in {shown(self.folder)}"),
            founding.building_site(self.folder) as site,
        ):
            founding.write_state(site, replace(campaign, name=name), 0)
            return self._move_in(site, name)

    def duplicate(self, folder: Path, name: str) -> Path:
        """A copy with the log and the packs, but no seats, backups or recaps."""
        name = self._unused(name)
        source = ReadingStore(folder, lambda text: None)
        with refusing(f"make a copy in {shown(self.folder)}"), founding.building_site(self.folder) as site:
            founding.write_state(site, replace(source.state, name=name), source.last_id)
            founding.copy_journal(folder, site)
            founding.copy_packs(folder, source.state, site)
            return self._move_in(site, name)

    def demo(self) -> Path:
        """A copy of the example campaign, made on first use and then kept."""
        found = self._matching(slug(DEMO)) or self._matching(DEMO)
        return found[0] if found else self.duplicate(shipped.EXAMPLE_CAMPAIGN, DEMO)

    def rename(self, folder: Path, name: str) -> Path:
        """Gives the campaign's folder, which takes the new name too."""
        name = self._unused(name, besides=folder)
        with writing(folder, "rename", lambda text: None) as store:
            if name != store.state.name:
                upkeep.log_change(store, replace(store.state, name=name), f"renamed the campaign {name}.")
            store.close()
            with refusing(f"rename the folder {shown(folder)}"):
                return folder if folder.name == slug(name) else self._move_in(folder, name)

    def archive(self, folder: Path) -> Path:
        """Takes a campaign, broken or not, out of the listing. Nothing in it changes."""
        with locked(folder, "archive"), refusing(f"archive {shown(folder)}"):
            make_folder(self.archived.folder)
            return self.archived._move_in(folder, folder.name)

    def unarchive(self, folder: Path) -> Path:
        """`folder` is from `archived`. If its name has been taken since, the folders tell them apart."""
        with locked(folder, "unarchive"), refusing(f"bring back {shown(folder)}"):
            return self._move_in(folder, folder.name)

    def backups(self, folder: Path) -> list[Backup]:
        """Newest first."""
        return list_backups(folder)

    def restore(self, folder: Path, number: int) -> list[str]:
        """Gives sentences on what was done, as does `recover`."""
        return upkeep.restore(folder, number)

    def recover(self, folder: Path) -> list[str]:
        return upkeep.recover(folder)

    def export(self, folder: Path, target: Path) -> list[str]:
        """Gives sentences on whatever had to be left out."""
        from nullpoint_tui.storage.bundle import write_bundle

        return write_bundle(folder, target)

    def import_campaign(self, path: Path, name: str | None = None) -> Path:
        """From an export, or from a campaign.toml or a backup by itself."""
        from nullpoint_tui.storage.bundle import Bundle

        bundle = Bundle(path)
        name = self._unused(name or bundle.state.name, way_out="Import it with --name and another.")
        with refusing(f"import into {shown(self.folder)}"), founding.building_site(self.folder) as site:
            appender, frames = Appender(site, lambda text: None), map(frame, bundle.entries())
            while run := b"".join(islice(frames, _ENTRIES_AN_APPEND)):
                appender.append(run)
            for file_name, data in bundle.pack_files.items():
                founding.write_pack_file(site, file_name, data)
            founding.write_state(site, replace(bundle.state, name=name), bundle.last_entry)
            return self._move_in(site, name)

    def _contents(self) -> list[Path]:
        try:
            return sorted(self.folder.iterdir())
        except FileNotFoundError:
            return []
        except OSError as error:
            raise Refusal(
                f"{shown(self.folder)}: cannot be read as a saves folder: {error.strerror}."
            ) from error

    def _campaigns(self) -> list[Path]:
        return [path for path in self._contents() if not path.name.startswith(".") and is_campaign(path)]

    def _matching(self, name: str) -> list[Path]:
        """Folder names are tried first, so that the usual case reads at most one campaign."""
        folders, wanted = self._campaigns(), fold(clean(name))

        def called_so(folder: Path) -> bool:
            return fold(summarise(folder).name) == wanted

        home = [folder for folder in folders if fold(folder.name) == slug(wanted)]
        return (
            [folder for folder in folders if folder.name == name]
            or [folder for folder in folders if fold(folder.name) == wanted]
            or list(filter(called_so, home))
            or list(filter(called_so, folders))
            or [folder for folder in home if summarise(folder).problem]
        )

    def _unused(self, typed: str, besides: Path | None = None, way_out: str = "Choose another name.") -> str:
        name = campaign_name(typed)
        if taken := [folder for folder in self._matching(name) if folder != besides]:
            raise Refusal(f'There is already a campaign "{name}", in {shown(taken[0])}. {way_out}')
        return name

    def _move_in(self, source: Path, name: str) -> Path:
        """Renaming onto a folder with anything in it fails, so not even a race can overwrite a campaign."""
        others = [path for path in self._contents() if path != source]
        folder = self.folder / free_slug(name, (path.name for path in others))
        (source / HOLDER).unlink(missing_ok=True)
        move(source, folder)
        return folder
