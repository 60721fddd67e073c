"""Charts for the article's scenarios and its cobra venom."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..markov.arrays import Array, Ints
from ..poison.cobra import SCHEDULE, STEPS, Bite
from ..poison.poison import Poison
from ..poison.scenarios import Scenario
from .chart import Chart
from .course import harm_chart, length_chart
from .distributions import outcome_chart
from .layers import Line

_MOST_ROLLS = 60


def scenario_charts(scenario: Scenario) -> list[Chart]:
    """How long it takes, and how it ends or, where that is not in doubt, what it costs."""
    course, length = scenario.course, length_chart(scenario.course)
    possible = {label: chance for label, chance in scenario.chances.items() if chance}
    if len(possible) > 1:
        return [length, outcome_chart("How it ends", possible)]
    return [length, replace(harm_chart(course), title="What it costs")]


def schedule_chart(bites: Mapping[str, Bite], damage: str = "BODY") -> Chart:
    """The harm of one type so far, round by round, for several bites by name."""
    end = 1 + max(int(bite.rounds.max(initial=1)) for bite in bites.values())
    layers = [
        _steps(bite.rounds, _so_far(bite, damage), 0, end, name, tint)
        for tint, (name, bite) in enumerate(bites.items())
    ]
    return Chart(f"Harm so far: {damage}", layers, "round", damage, whole_y=True)


def comparison_charts(bite: Bite, poison: Poison, damage: str = "BODY") -> list[Chart]:
    """The schedule beside an engine poison, in the same victim and with the same treatment."""
    course = bite.with_dice(poison)
    rolls = int(min(course.rolls.quantile(0.99), _MOST_ROLLS))
    rounds = bite.rounds_of(rolls)
    end = 1 + int(max(rounds[-1], bite.rounds_of(STEPS)[-1]))
    harm = [
        _steps(bite.rounds, _so_far(bite, damage), 0, end, "schedule", 0),
        _steps(rounds, course.harm_so_far(damage, rolls), 0, end, "dice, on average", 1),
    ]
    alive = [
        _steps(bite.rounds, bite.rounds != bite.dies_in, 1, end, "schedule", 0),
        _steps(rounds, course.survival(rolls), 1, end, "dice", 1),
    ]
    return [
        Chart(f"Harm so far: {damage}", harm, "round", damage),
        Chart("Is the victim alive?", alive, "round", "chance", percent=True),
    ]


def _so_far(bite: Bite, damage: str) -> Array:
    return np.cumsum(SCHEDULE[damage])[: len(bite.rounds)]


def _steps(rounds: Ints, values: Array, first: int, end: int, name: str, tint: int) -> Line:
    heights = np.append(first, values)
    x, y = np.concatenate([[0], rounds, [end]]), np.append(heights, heights[-1])
    return Line(x, y, name, tint, steps=True)
