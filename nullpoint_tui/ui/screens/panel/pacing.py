"""The top of the panel: tokens, the scene, the game session, and all that waits on someone."""

from collections.abc import Callable, Iterator
from functools import partial

from nullpoint_tui.rules.record import find
from nullpoint_tui.table.overview import call_text, offer_text, team_text
from nullpoint_tui.table.state import PHASES, Call, Offer
from nullpoint_tui.ui.dialogs.calls import review_call
from nullpoint_tui.ui.dialogs.meters import excess_form, token_form
from nullpoint_tui.ui.dialogs.potential import PotentialDialog
from nullpoint_tui.ui.dialogs.seats import hosting_row
from nullpoint_tui.ui.kit.dialogs import choice
from nullpoint_tui.ui.kit.keys import Key, adjust
from nullpoint_tui.ui.kit.pane import Row
from nullpoint_tui.ui.kit.spans import Line, accent, dim, faint, plain, strong, warn
from nullpoint_tui.ui.sitting import Sitting
from nullpoint_tui.ui.widgets.gauges import token_marks
from nullpoint_tui.words import quote

_POOLS = {
    "positive": "The party's common pool.",
    "negative": "The Facilitator's pool, to spend on trouble. It carries over between game sessions.",
}
_SPENDING_PROMPTS = "Negative Token"
_NEWEST_OFFERS = 4


def asking_scene(sitting: Sitting) -> Callable[[], None]:
    return sitting.asking("New scene", "scene", placeholder="its name")


def table_rows(sitting: Sitting) -> Iterator[Row]:
    view = sitting.view

    def row(text: Line, right: Line, row_id: str, detail: str, keys: Callable[[], Iterator[Key]]) -> Row:
        return Row(text, right, keys if sitting.gm else tuple, row_id, detail)

    for pool, about in _POOLS.items():
        yield row(
            plain(f"{pool.title()} Tokens"),
            token_marks(pool, getattr(view.tokens, pool)),
            pool,
            about,
            partial(_token_keys, sitting, pool),
        )
    about = (
        f"{view.scene}. Its end clears scene Meters, calls and turns."
        if view.scene
        else "No scene is under way."
    )
    yield row(
        plain("Scene"),
        strong(view.scene) if view.scene else dim("none yet"),
        "scene",
        about,
        partial(_scene_keys, sitting),
    )
    session = view.session
    at = PHASES.index(session.phase) + 1
    phase = strong(f"{session.phase} ") + accent("●" * at) + faint("○" * (len(PHASES) - at))
    about = f"The phases are {', '.join(PHASES)}."
    yield row(
        plain(f"Session {session.number}"),
        phase if session.running else dim("not started"),
        "session",
        about,
        partial(_session_keys, sitting),
    )
    if sitting.gm and sitting.hosting:
        yield hosting_row(sitting, sitting.hosting)
    for call in view.calls:
        text = f"{call.name}: {call_text(call)}"
        yield row(
            warn("? ") + plain(text),
            warn("review") if call.review == "proposed" else (),
            f"call {call.name}",
            f"Called on {text}",
            partial(_call_keys, sitting, call),
        )
    for team in view.teams:
        keys = [
            sitting.key("enter", "roll it", "team roll"),
            sitting.key("delete backspace", "cancel", "team cancel"),
        ]
        yield row(warn("& ") + plain(team_text(team)), (), "team", team_text(team), partial(iter, keys))
    for offer in view.offers[: -_NEWEST_OFFERS - 1 : -1]:
        sign = warn("+ " if offer.kind == "excess" else "★ ")
        yield Row(
            sign + plain(offer_text(offer)),
            (),
            partial(_offer_keys, sitting, offer),
            offer.key,
            offer_text(offer),
        )


def _token_keys(sitting: Sitting, pool: str) -> Iterator[Key]:
    yield from adjust("change|gain or spend a token", lambda step: sitting.run(f"tokens {pool} {step:+}"))
    yield Key("enter", "with reason|gain or spend, with a reason", partial(token_form, sitting, pool))
    if pool == "negative" and find(sitting.content.tables, _SPENDING_PROMPTS):
        yield sitting.key("p", "idea|suggest a way to spend one", f"secret draw {quote(_SPENDING_PROMPTS)}")


def _scene_keys(sitting: Sitting) -> Iterator[Key]:
    yield Key("enter s", "new scene", asking_scene(sitting))
    if sitting.view.scene:
        yield sitting.key("e delete", "end it", "scene end")


def _session_keys(sitting: Sitting) -> Iterator[Key]:
    session = sitting.view.session
    if not session.running:
        yield sitting.key("enter", "start", "session start")
        return
    phases = [choice(phase, sitting.do(f"phase {phase}")) for phase in PHASES if phase != session.phase]
    yield Key("enter", "phase", partial(sitting.menu, "Move to", phases))
    yield Key("e", "end it", partial(end_session_menu, sitting))


def end_session_menu(sitting: Sitting) -> None:
    def end() -> None:
        sitting.run("session end")
        sitting.run("recap")

    closure = "Closure Round, " * sitting.view.settings.has_cards
    about = "The recaps go in the campaign's folder: the group's, and one for each seat."
    sitting.menu("Game session", [choice(f"End it: {closure}backup and recaps", end, detail=about)])


def _call_keys(sitting: Sitting, call: Call) -> Iterator[Key]:
    if call.kind == "tags":
        yield Key("enter", "go over the Tags", partial(review_call, sitting, call.name))
    yield sitting.key("delete backspace", "cancel", f"call cancel {quote(call.name)}")


def _offer_keys(sitting: Sitting, offer: Offer) -> Iterator[Key]:
    if offer.kind == "potential":
        yield Key("enter", "mark", partial(PotentialDialog.show, sitting, offer))
    else:
        yield Key("enter", "make a Meter", partial(excess_form, sitting, offer))
        yield sitting.key("p delete backspace", "let pass", f"excess from {offer.entry} pass")


def settings_menu(sitting: Sitting) -> None:
    settings = sitting.view.settings
    switch = {True: "off", False: "on"}
    faces = switch[settings.player_faces]
    changes = {f"Turn players' real dice {faces}": f"faces {faces}"}
    if settings.has_runners:
        changes[f"Roll pools on d{16 - settings.die}"] = f"die {16 - settings.die}"
    if settings.has_cards:
        changes[f"Turn the dice cap {switch[settings.dice_cap]}"] = f"cap {switch[settings.dice_cap]}"
    games = {"both": "both games", "nullpoint": "Null_Point() only", "netghosts": "Netghosts only"}
    changes |= {f"Play {name}": f"rules {rules}" for rules, name in games.items() if rules != settings.rules}
    choices = [choice(label, sitting.do(f"setting {words}")) for label, words in changes.items()]
    sitting.menu(
        "Campaign settings",
        [*choices, choice("Add a content pack…", sitting.asking("The pack's name", "pack add"))],
    )
