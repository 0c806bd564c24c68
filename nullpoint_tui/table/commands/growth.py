"""Experience: awarded by the GM, and spent on Attributes and Skills."""

from msgspec.structs import replace

from nullpoint_tui import limits
from nullpoint_tui.errors import Refusal
from nullpoint_tui.rules.ratings import traits
from nullpoint_tui.table.action import Action
from nullpoint_tui.table.guards import require_packs
from nullpoint_tui.table.registry import command
from nullpoint_tui.text import listing
from nullpoint_tui.words import Words

NO_RESONANCE = "Only an Awakening changes Resonance. That is the GM's act, with `awaken`."


@command("xp", "RUNNER|all +N|-N [REASON]", "Runners", gm=True, needs="runners")
def award(act: Action, words: Words) -> None:
    """Award experience to a runner, or to all who are not retired."""
    if not act.named and words.take("all"):
        runners = [one for one in act.state.characters if one.kind == "runner" and not one.retired]
    else:
        act.named = act.named or act.pick_character(words)
        runners = [act.runner()]
    amount, reason = words.number("the experience", -999, 999), words.reason()
    if not (amount and runners):
        raise Refusal("Give some experience, as in `xp all +3`." if runners else "There are no runners yet.")
    for runner in runners:
        if not 0 <= runner.experience + amount <= limits.NUMBER:
            raise Refusal(
                f"{runner.name} has {runner.experience} experience, which cannot change by {amount:+}."
            )
        act.save(replace(runner, experience=runner.experience + amount))
    names = listing(one.name for one in runners) if len(runners) <= 8 else "every runner"
    told = (
        f"awards {amount} experience to {names}" if amount > 0 else f"takes {-amount} experience from {names}"
    )
    act.record("advance", f"{told}: {reason}" if reason else f"{told}.")


@command("advance", "[ATTRIBUTE|SKILL]", "Runners", needs="runners")
def advance(act: Action, words: Words) -> None:
    """Spend experience to raise an Attribute or a Skill by 1. Alone, it lists the costs."""
    runner, house = act.runner(), act.content.house
    known = traits(act.content, runner.skills)
    if words.done:
        words.offer(known)
        rising = [one for one in dict.fromkeys(known.values()) if one.rating(runner) < one.bounds(house)[1]]
        costs = {one.name: one.next_cost(house, runner) for one in rising}
        lines = [
            f"For {cost}: {listing((n for n in costs if costs[n] == cost), 'or')}."
            for cost in sorted({*costs.values()})
        ]
        act.reply.text = "\n".join([f"{runner.name} has {runner.experience} experience.", *lines])
        act.reply.data = {"experience": runner.experience, "costs": costs}
        return
    if words.peek() == "resonance":
        raise Refusal(NO_RESONANCE)
    require_packs(act)
    trait = words.pick(known, "an Attribute or a Skill")
    rating, cost = trait.rating(runner), trait.next_cost(house, runner)
    if rating >= trait.bounds(house)[1]:
        raise Refusal(f"{trait.name} is at {rating}, and goes no higher.")
    if cost > runner.experience:
        raise Refusal(
            f"{trait.name} {rating + 1} costs {cost} experience, and {runner.name} has {runner.experience}."
        )
    act.save(replace(trait.set(runner, rating + 1), experience=runner.experience - cost))
    act.record(
        "advance", f"advances {trait.name} {rating} → {rating + 1}, for {cost} experience.", who=runner.name
    )
