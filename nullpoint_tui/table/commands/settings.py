"""The campaign's settings."""

from msgspec.structs import replace

from nullpoint_tui.table.action import Action
from nullpoint_tui.table.registry import command
from nullpoint_tui.words import Words


@command("setting", "die 10|6 | cap on|off | faces on|off | rules both|nullpoint|netghosts", "Table", gm=True)
def setting(act: Action, words: Words) -> None:
    """Change the pool die, the Tag dice cap, whether players may type in real dice, or the games played."""
    settings = act.state.settings
    match words.expect("die", "cap", "faces", "rules"):
        case "die":
            sides = 6 if words.expect("10", "6", "d10", "d6").endswith("6") else 10
            settings, text = replace(settings, die=sides), f"Pools now roll d{sides}."
        case "cap":
            switch = words.expect("on", "off")
            settings, text = replace(settings, dice_cap=switch == "on"), f"The dice cap is {switch}."
        case "faces":
            allowed = words.expect("on", "off") == "on"
            settings = replace(settings, player_faces=allowed)
            text = f"Players may {'' if allowed else 'not '}type in real dice."
        case _:
            rules = words.expect("both", "nullpoint", "netghosts")
            settings, text = replace(settings, rules=rules), f"The rules are now: {rules}."
    act.update(settings=settings)
    act.record("setting", text)
