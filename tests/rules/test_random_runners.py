from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from nullpoint_tui.packs import load_content
from nullpoint_tui.rules.choices import Choices
from nullpoint_tui.rules.lifepath.build import Lifepath
from nullpoint_tui.rules.lifepath.chance import filled, rolled
from nullpoint_tui.rules.lifepath.settling import settle
from nullpoint_tui.rules.lifepath.steps import missing
from nullpoint_tui.table.soundness import character_mistakes
from tests.balance import best_pool, simulate

CONTENT = load_content()


@pytest.mark.parametrize("game", ["both", "nullpoint", "netghosts"])
def test_every_random_character_is_whole_and_legal(game):
    dice = Random(3)
    for _ in range(60):
        path, undone = filled(Lifepath(CONTENT, game, Choices()), dice)
        one = path.character
        assert (undone, missing(path), settle(path)[1], list(character_mistakes(one))) == ([], [], [], [])
        assert sum(card.in_play for card in one.cards) == (0 if game == "nullpoint" else 4)
        if game != "netghosts":
            assert 6 <= best_pool(one) <= 8
            assert one.funds == sum(line.amount for line in one.ledger) >= 0
            assert bool(one.resonance) == bool(one.path) == bool(one.registration)
            assert {hook.kind for hook in one.hooks} > {"contact"}


def test_an_archetype_alone_gives_a_pool_of_six():
    for archetype in CONTENT.archetypes:
        runner = Lifepath(CONTENT, "both", Choices(archetype=archetype.name)).character
        assert max(runner.attributes[s.attribute] + runner.skills.get(s.name, 0) for s in CONTENT.skills) == 6


def test_stack_is_always_richest_and_least_trusted_and_heap_best_connected():
    def everyone(origin):
        pairs = product(CONTENT.backgrounds, CONTENT.events)
        paths = (Lifepath(CONTENT, "both", Choices(origin, job.name, event.name)) for job, event in pairs)
        return [path for path in paths if not path.origin_bar(path.entries["background"])]

    stack, buffer, heap = map(everyone, ("Stack", "Buffer", "Heap"))
    for richer, poorer in ((stack, buffer), (buffer, heap)):
        assert min(path.purse for path in richer) > max(path.purse for path in poorer) > 0
        assert richer[0].contacts_due < poorer[0].contacts_due
        assert richer[0].entries["origin"].standing < poorer[0].entries["origin"].standing


def test_filling_in_keeps_what_was_chosen():
    chosen = Choices(background="Pit Fighter", born=2050, skills={"Firearms": 3}, name="Old Tom")
    for seed in range(25):
        path, undone = filled(Lifepath(CONTENT, "both", chosen), Random(seed))
        runner = path.character
        assert (undone, runner.origin.name, runner.born, runner.resonance) == ([], "Heap", 2050, 0)
        assert (runner.name, path.choices.skills["Firearms"] >= 3) == ("Old Tom", True)


def test_a_reroll_gives_something_new_and_touches_no_other_decision():
    dice = Random(5)
    path, _ = filled(Lifepath(CONTENT, "both", Choices()), dice)
    for _ in range(20):
        again = rolled(path, "event", dice)
        assert again.choices.event != path.choices.event
        assert again.but(event=path.choices.event).choices == path.choices


def test_no_origin_or_archetype_is_a_trap_and_resonance_is_uncommon():
    records = simulate(CONTENT, crews=120)
    everyone = records["Everyone"]
    assert 0.08 < everyone.resonant < 0.22
    for name, record in records.items():
        assert abs(record.clean_d10 - everyone.clean_d10) < 0.05, name
        assert abs(record.clean_d6 - everyone.clean_d6) < 0.07, name
        assert 0.19 < record.leads < 0.31, name


def test_the_simulation_does_find_a_trap():
    trap = replace(CONTENT.archetypes[0], attributes={}, skills={"Firearms": 1}, gear=())
    records = simulate(replace(CONTENT, archetypes=(trap, *CONTENT.archetypes[1:4])), crews=40)
    assert records[trap.name].leads < 0.19


@pytest.mark.parametrize(("archetype", "way"), [("Dowser", "Technoshaman"), ("Netcutter", "TechMage")])
def test_a_random_path_suits_the_runners_skills(archetype, way):
    background = {"Dowser": "Shrine Keeper", "Netcutter": "Bounty Coder"}[archetype]
    choices = Choices(origin="Heap", background=background, event="Heard the Hum", archetype=archetype)
    made = [filled(Lifepath(CONTENT, "both", choices), Random(seed))[0].character for seed in range(10)]
    # Free points can land in the other path's Skills.
    assert [runner.path for runner in made].count(way) >= 8
