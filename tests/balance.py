"""Plays random crews through random obstacles, to find any Origin or Archetype that is a trap.

`python -m tests.balance` prints the figures in docs/runners.md.
"""

from collections import defaultdict
from random import Random
from statistics import mean
from typing import NamedTuple

from nullpoint_tui.packs import load_content
from nullpoint_tui.rules.choices import Choices
from nullpoint_tui.rules.lifepath.build import Lifepath
from nullpoint_tui.rules.lifepath.chance import filled
from nullpoint_tui.rules.pool import score_pool

CREW, OBSTACLES, APPROACHES = 4, 40, 3


def best_pool(runner):
    return max(runner.attributes.values()) + max(runner.skills.values())


class Record(NamedTuple):
    clean_d10: float
    clean_d6: float
    leads: float
    """How often theirs is the crew's best pool. Ties are shared."""
    best_pool: float
    funds: float
    resonant: float


def _pools(content, runner):
    def bonus(items, skill):
        return max((item.dice for item in items if item.skill == skill), default=0)

    return {
        skill.name: runner.attributes[skill.attribute]
        + runner.skills.get(skill.name, 0)
        + bonus(runner.gear, skill.name)
        + bonus(runner.implants, skill.name)
        for skill in content.skills
    }


def _play(content, dice):
    crew = [filled(Lifepath(content, "both", Choices()), dice)[0].character for _ in range(CREW)]
    pools = [_pools(content, runner) for runner in crew]
    tallies = [[0, 0, 0] for _ in crew]
    for _ in range(OBSTACLES):
        approaches, difficulty = dice.sample(list(pools[0]), APPROACHES), dice.randint(4, 6)
        best = [max(pool[skill] for skill in approaches) for pool in pools]
        for size, tally in zip(best, tallies, strict=True):
            for column, die in enumerate((10, 6)):
                tally[column] += score_pool(dice.choices(range(1, die + 1), k=size), difficulty).hits >= 2
            tally[2] += (size == max(best)) / best.count(size)
    for runner, tally in zip(crew, tallies, strict=True):
        shares = (total / OBSTACLES for total in tally)
        yield runner, Record(*shares, best_pool(runner), runner.funds, bool(runner.resonance))


def simulate(content, crews, seed=1):
    """The mean record of each Origin, each Archetype, and everyone."""
    dice, records = Random(seed), defaultdict(list)
    for _ in range(crews):
        for runner, record in _play(content, dice):
            for name in ("Everyone", runner.origin.name, runner.archetype.name):
                records[name].append(record)
    names = ["Everyone", *(one.name for one in content.origins + content.archetypes)]
    return {name: Record(*map(mean, zip(*records[name], strict=True))) for name in names}


if __name__ == "__main__":
    for name, row in simulate(load_content(), 1500).items():
        print(
            f"| {name} | {row.clean_d10:.0%} | {row.clean_d6:.0%} | {row.leads:.0%} "
            f"| {row.best_pool:.1f} | ¢{row.funds:,.0f} | {row.resonant:.0%} |"
        )
