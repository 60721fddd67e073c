"""Each save moves the victim up or down a track of stages."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from ..inputs import InputError
from ..inputs.declared import declare
from ..inputs.kinds import Switch, Whole
from .d20 import CRITICAL_SUCCESS, SUCCESS, throw
from .kinds import MOST_INTERVALS, Amounts, Spans
from .printed import read_stages
from .throws import SavingThrows, Turn

MOVES = 2, 1, -1, -2
"""For each degree, from critical failure to critical success."""


class Track(NamedTuple):
    """Where a course stands before a save."""

    stage: int = 0
    passed: bool = False
    """Whether the last save was the first of two successes, against a virulent poison."""
    time: int = 0
    """Since the first save. It is kept only where there is a duration."""


@dataclass(frozen=True, repr=False)
class Stages(SavingThrows):
    """A poison or disease with stages, as in Pathfinder's second edition.

    >>> Stages(dc=17, stages=["1d6", "1d8", "1d12"], duration=6).title
    'DC 17, 3 stages, 6 intervals at most'
    """

    start = Track()

    # fmt: off
    stages: tuple[str, ...] = declare(
        "stages", Amounts(), "Stages",
        "The harm of each stage, such as 1d6, 1d8, 1d12, taken after every save that ends there.")
    _: KW_ONLY
    degrees: bool = declare(
        "stages", Switch(default=True), "Degrees of success",
        "Ten over or under the DC moves two stages, and a natural 20 or 1 shifts the degree.")
    virulent: bool = declare(
        "stages", Switch(), "Virulent",
        "Going down a stage takes two successes in a row, or one critical success.")
    lasts: tuple[int, ...] = declare(
        "stages", Spans(), "Each stage lasts",
        "For each stage, the intervals until the next save, such as 1, 2, 5. By default, 1.")
    duration: int | None = declare(
        "stages", Whole(1, MOST_INTERVALS, usual=20), "Duration",
        "It has run its course this many intervals after the first save.")
    top_kills: bool = declare(
        "stages", Switch(), "The top stage kills", "Reaching the top stage is death.")
    # fmt: on

    def step(self, state: Track, needs: int, advantage: int) -> Iterator[Turn]:
        """Each way that the next save can go."""
        if state.time == self.duration:
            yield Turn(1, "timed_out", is_save=False)
            return
        for degree, ways in throw(needs, advantage, self.degrees, self.degrees).items():
            move, passed = MOVES[degree], False
            if self.virulent and state.stage and degree >= SUCCESS:
                passed = degree != CRITICAL_SUCCESS and not state.passed
                move = 0 if passed else -1
            stage = min(state.stage + move, len(self.stages))
            if stage < 1:
                yield Turn(ways, "cured" if state.stage else "resisted")
            elif self.top_kills and stage == len(self.stages):
                yield Turn(ways, "dead", stage)
            elif self.duration:
                wait = min(self.lasts[stage - 1], self.duration - state.time)
                yield Turn(ways, Track(stage, passed, state.time + wait), stage, wait)
            else:
                yield Turn(ways, Track(stage, passed), stage, self.lasts[stage - 1])

    def _settle(self) -> dict[str, Any]:
        amounts, times = read_stages(self.stages, self.interval)
        count, given = len(amounts), vars(self)["lasts"] or times.get("lasts", 1)
        lasts = (given,) * count if isinstance(given, int) else given
        if len(lasts) != count:
            fault = f" lists {len(lasts)}, but ", "stages", f" lists {count}. Give one for each."
            raise InputError("lasts", *fault)
        if times.get("lasts", lasts) != lasts:
            raise InputError("lasts", " differs from the times in ", "stages", ". Give only one.")
        settled = self._settled(amounts) | times
        return settled | {"lasts": lasts, "duration": self.duration or self._deadline}

    @property
    def most_states(self) -> int:
        """Each stage, at each time that a save can fall."""
        times = (self.duration or 0) // math.gcd(*self.lasts) + 1
        return len(self.stages) * (1 + self.virulent) * times

    def level_names(self) -> Mapping[int, str]:
        """What each level of harm is called."""
        return {stage: f"Stage {stage}" for stage in range(1, len(self.stages) + 1)}

    def rules(self) -> list[str]:
        """Its rules, in a few words each."""
        said = [f"{len(self.stages)} stage{'s' * (len(self.stages) > 1)}"]
        said += ["the last fatal"] * self.top_kills + ["virulent"] * self.virulent
        return said + ([f"{self.clock(self.duration)} at most"] if self.duration else [])
