"""The lifepath wizard: the choices, and beside them the sheet as it would be with the highlighted one."""

from collections.abc import Callable, Iterator
from functools import partial

from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.character import Character
from nullpoint_tui.table import wizard
from nullpoint_tui.table.wizard import Option
from nullpoint_tui.ui.kit.dialogs import choice
from nullpoint_tui.ui.kit.keys import Key, adjust
from nullpoint_tui.ui.kit.page import TALL, WIDE, Column, Page
from nullpoint_tui.ui.kit.pane import Pane, Row, paragraph, section
from nullpoint_tui.ui.kit.spans import accent, bad, dim, faint, good, heading, join, plain, unbroken
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.ui.widgets.forming import forming_rows
from nullpoint_tui.ui.widgets.gauges import radio
from nullpoint_tui.words import quote

_LEAST_ABOUT_HEIGHT = 8


class Wizard(Page):
    def __init__(self, sitting: Sitting, finished: Callable[[], None]) -> None:
        super().__init__()
        self._sitting = sitting
        self._finished = finished
        self._cached: tuple[object, wizard.Page | None] = (None, None)
        self._previewed: tuple[object, tuple[Character, list[str]] | None] = (None, None)
        self._step = ""
        self._tall = False
        self._about_height = _LEAST_ABOUT_HEIGHT
        self._steps = Pane("Steps", self._step_rows, watch=lambda: self._page)
        self._prompt = Pane(
            self._step_title, lambda: [paragraph(plain(self._page.prompt))], watch=lambda: self._page
        )
        self._options = Pane("Choose", self._option_rows, watch=lambda: self._page)
        self._about = Pane(
            lambda: self._option.label if self._option else "", self._about_rows, watch=lambda: self._page
        )
        self._sheet = Pane("The sheet so far", self._sheet_rows, watch=lambda: (self._page, self._tall))

    @property
    def _page(self) -> wizard.Page:
        view, content = self._sitting.view, self._sitting.content
        stamp = (view.drafts, view.settings, id(content))
        if stamp != self._cached[0] or not self._cached[1]:
            self._cached = stamp, wizard.wizard_page(content, view, self._sitting.seat)
        assert self._cached[1]
        return self._cached[1]

    @property
    def _option(self) -> Option | None:
        row = self._options.row
        return next((one for one in self._page.options if row and _id(one) == row.id), None)

    def _preview(self) -> tuple[Character, list[str]]:
        page, option = self._page, self._option
        if self._previewed[0] != (page, option) or not self._previewed[1]:
            found = (
                option
                and not option.picked
                and wizard.preview(self._sitting.content, self._sitting.view, self._sitting.seat, option)
            )
            self._previewed = (page, option), found or (page.character, [])
        assert self._previewed[1]
        return self._previewed[1]

    def columns(self, width: int, height: int) -> list[Column]:
        self._tall = height >= TALL
        choosing = [self._prompt, self._options]
        steps = [Column(7, [self._steps])] * (width >= WIDE)
        if self._page.step == "review":
            beneath = [self._about, *[self._steps] * (not steps)]
            return [*steps, Column(9, choosing + beneath), Column(10, [self._sheet])]
        # Within a step it only grows, so that the sheet does not jump about as the cursor moves.
        wanted = self._about.height_wanted(width * 10 // (26 if steps else 19), height)
        self._about_height = min(max(self._about_height, wanted), height * 2 // 3)
        seeing = Column(10, [self._about, self._sheet], heights=[self._about_height])
        if steps:
            return [*steps, Column(9, choosing), seeing]
        if self._tall:
            return [Column(9, [*choosing, self._steps], 1, [None, None, len(self._page.steps) + 2]), seeing]
        return [Column(9, choosing), seeing]

    def refresh(self, epoch: int) -> None:
        if (page := self._page).step != self._step:
            self._step = page.step
            self._about_height = _LEAST_ABOUT_HEIGHT
            self._about.rewind()
            self._options.rewind()
            self.point_at(
                self._options, next((_id(one) for one in page.options if one.picked and not one.more), "")
            )
        super().refresh(epoch)

    def _step_title(self) -> str:
        steps = self._page.steps
        at = [step.key for step in steps].index(self._page.step)
        return f"{at + 1}/{len(steps)} {steps[at].title}"

    def _step_rows(self) -> Iterator[Row]:
        for step in self._page.steps:
            current = step.key == self._page.step
            mark = accent("▶ ") if current else good("✓ ") if step.done else faint("· ")
            yield Row(mark + (heading if current else plain)(step.title) + dim(f"  {step.summary}"))

    def _option_rows(self) -> Iterator[Row]:
        group = ""
        for option in self._page.options:
            if group != (group := option.heading) and group:
                yield section(group)
            barred = option.barred and not option.picked
            text = (faint("✗ ") if barred and not option.more else radio(option.picked)) + (
                dim if barred else plain
            )(option.label)
            yield Row(text, dim(option.note), partial(self._option_keys, option), _id(option))
        if not self._page.options:
            yield paragraph(dim("Nothing to choose here yet. The earlier steps come first: press ←."))

    def _option_keys(self, option: Option) -> list[Key]:
        def pick() -> None:
            if option.asks:
                # What can be stepped up and down is a number, and a number is never quoted.
                word = str if option.more else quote
                title, about = (option.label, option.asks) if "?" in option.asks else (option.asks, "")
                self._sitting.desk.ask(
                    title,
                    lambda typed: self._run(f"{option.command} {word(typed)}"),
                    option.value,
                    about=about,
                )
            else:
                self._run(option.command)

        def shift(step: int) -> None:
            if step < 0 and not option.less:
                raise Refusal("There is nothing of yours to take back here.")
            self._run(option.more if step > 0 else option.less)

        return [Key("enter space", "choose", pick), *(adjust("more or less", shift) if option.more else ())]

    def _run(self, line: str) -> None:
        seen = self._sitting.run(line).seen
        if seen and seen.kind == "runner":
            self._finished()

    def _about_rows(self) -> Iterator[Row]:
        if not (option := self._option):
            return
        # A change in a number never breaks across lines.
        changes = [unbroken(good(one)) if "→" in one else plain(one) for one in self._preview()[1]]
        parts = (
            bad(option.barred) if option.barred else (),
            plain(option.text) if option.text else (),
            join(dim(" · "), changes),
        )
        yield from (paragraph(part) for part in parts if part)

    def _sheet_rows(self) -> Iterator[Row]:
        before = self._page.character
        in_full = self._tall or (self._page.step, before.kind) == ("review", "tamer")
        return forming_rows(self._preview()[0], before, self._sitting.content.house, in_full=in_full)

    def page_keys(self) -> list[Key]:
        sitting = self._sitting
        steps = (
            choice(step.title, sitting.do(f"lifepath step {quote(step.title)}"), step.summary)
            for step in self._page.steps
        )
        return [
            Key("right tab", "step", sitting.do("lifepath next"), shown="←→"),
            sitting.key("left shift+tab", "", "lifepath back"),
            sitting.key("r", "roll this", "lifepath roll"),
            sitting.key("R", "roll the rest", "lifepath random"),
            Key("g", "go to a step", partial(sitting.menu, "Go to", steps), hint=False),
        ]


def _id(option: Option) -> str:
    return f"{option.heading}/{option.command if option.asks else option.label}"
