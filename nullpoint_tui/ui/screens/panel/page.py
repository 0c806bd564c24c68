"""The Facilitator panel. A player sees the same table, with what is open to them and few keys."""

from collections.abc import Callable
from functools import partial

from nullpoint_tui.ui.dialogs.calls import call_form
from nullpoint_tui.ui.dialogs.meters import new_meter_form
from nullpoint_tui.ui.dialogs.seats import listen_key, open_seats, seat_rows, who_is_here
from nullpoint_tui.ui.kit.dialogs import PaneDialog
from nullpoint_tui.ui.kit.keys import Key
from nullpoint_tui.ui.kit.page import TALL, WIDE, Column, Page
from nullpoint_tui.ui.kit.pane import Pane
from nullpoint_tui.ui.kit.stack import Section, Stacks
from nullpoint_tui.ui.screens.panel import meters, opposition, pacing, party, words
from nullpoint_tui.ui.sitting import Sitting


class Panel(Page):
    has_detail = True

    def __init__(self, sitting: Sitting, open_sheet: Callable[[], None]) -> None:
        super().__init__()
        self._sitting = sitting
        self._clock_room = 0
        self._tall = False

        def watching(*fields: str) -> Callable[[], object]:
            return lambda: [getattr(sitting.view, field) for field in fields]

        def table_facts() -> object:
            fields = watching("tokens", "scene", "session", "offers", "calls", "teams")
            return fields(), sitting.gm and sitting.hosting and who_is_here(sitting)

        self._sections = {
            "Table": Section(partial(pacing.table_rows, sitting), table_facts),
            "Meters": Section(partial(meters.rows, sitting), watching("meters")),
            "Clocks": Section(
                lambda: meters.clock_rows(sitting, self._clock_room),
                lambda: (sitting.view.meters, self._clock_room),
            ),
            "Party": Section(
                lambda: party.party_rows(sitting, open_sheet, roomy=self._tall),
                lambda: (sitting.view.characters, sitting.present(), self._tall),
            ),
            "Turns": Section(partial(party.turn_rows, sitting), watching("turns")),
            "Opposition": Section(partial(opposition.rows, sitting), watching("npcs", "meters")),
            "Seats": Section(
                partial(seat_rows, sitting), lambda: (sitting.view.characters, who_is_here(sitting))
            ),
            "Handouts": Section(partial(words.handout_rows, sitting), watching("handouts")),
            "Lines and veils": Section(partial(words.boundary_rows, sitting), watching("boundaries")),
        }
        self._stacks = Stacks(self._sections)
        self._has_clocks: tuple[object, bool] = (None, False)

    def columns(self, width: int, height: int) -> list[Column]:
        view = self._sitting.view
        left, right = ["Table", "Meters"], ["Party", *["Turns"] * bool(view.turns), "Opposition"]
        layout, stretch = [left, right], [1, -1]
        self._tall = height >= TALL
        if self._tall:
            if view.meters is not self._has_clocks[0]:
                self._has_clocks = view.meters, bool(meters.clocks(view))
            left += ["Clocks"] * self._has_clocks[1]
            if width >= WIDE:
                layout, stretch = [left, right, ["Seats", "Handouts", "Lines and veils"]], [1, -1, 1]
            else:
                layout, stretch = [[*left, "Handouts"], [*right, "Seats"]], [1, -2]
        self._clock_room = width // len(layout) - 4
        return [
            Column(1, self._stacks.panes(titles, apart=True), at)
            for titles, at in zip(layout, stretch, strict=True)
        ]

    def _dialog_key(self, names: str, title: str, *, hint: bool = False) -> Key:
        rows, watch = self._sections[title]
        return Key(
            names,
            title.lower(),
            lambda: self._sitting.desk.open(PaneDialog(Pane(title, rows, watch=watch))),
            hint,
        )

    def page_keys(self) -> list[Key]:
        sitting = self._sitting
        looking = [
            Key("i", "seats|seats and invitations", partial(open_seats, sitting), hint=False),
            self._dialog_key("h", "Handouts", hint=not sitting.gm),
            self._dialog_key("l", "Lines and veils", hint=not sitting.gm),
            sitting.key("R", "recap of the game session", "recap", hint=False),
            sitting.key("K", "luck: dice against the odds", "luck", hint=False),
        ]
        if not sitting.gm:
            return looking
        tables = partial(words.draw_menu, sitting)
        if not sitting.desk.host.remote:
            ask = partial(sitting.desk.ask, "The runner file", sitting.import_runner, "", "vex-sheet.toml")
            looking.append(Key("I", "import a character", ask, hint=False))
        return [
            Key("s", "scene|start a new scene", pacing.asking_scene(sitting)),
            Key("r", "call|call for a roll", partial(call_form, sitting)),
            Key("n", "Meter|new Meter", partial(new_meter_form, sitting)),
            Key("o", "NPC|add an NPC", partial(opposition.add_menu, sitting)),
            Key("k", "new clock", partial(new_meter_form, sitting, clock=True), hint=False),
            sitting.key(
                "g",
                *(("next turn", "turn") if sitting.view.turns else ("start a turn list", "turn add all")),
                hint=bool(sitting.view.turns),
            ),
            sitting.key("f", "next phase", "phase", hint=False),
            sitting.key("v", "reveal the last secret roll", "reveal", hint=False),
            Key("d", "draw from a random table", tables, hint=False),
            Key("N", "note, for your eyes only", sitting.asking("Note", "note"), hint=False),
            *looking,
            listen_key(sitting, "L", hint=False),
            Key("E", "end the game session", partial(pacing.end_session_menu, sitting), hint=False),
            Key("S", "campaign settings", partial(pacing.settings_menu, sitting), hint=False),
        ]
