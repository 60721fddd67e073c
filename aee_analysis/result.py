"""What the result of any dice system has in common, and all that plots and cards ask of one."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, overload

import numpy as np

from .dice import Dice
from .harm import points
from .harm.types import ByType
from .harm.victim import Victim
from .harm.wounds import DEAD, wounds
from .inputs import whole
from .interval import Interval
from .markov import NEVER, Distribution, Gauge, Ladder, Process, Reward
from .markov.arrays import Array, Flags, Floats
from .markov.distributions.timeline import Sorting, Timeline
from .markov.model.tabulation import stopped
from .words import Summarised, Summary, amount, how_it_ends, how_long, how_much, percent

if TYPE_CHECKING:
    import pandas as pd

REACHED = "reached"
MOST_ROLLS_SHOWN = 200


def counting(plural: str) -> Interval:
    """Words for a count of checks, days or the like."""
    return Interval(1, plural.removesuffix("s"), plural)


def signed(modifier: float) -> str:
    """A figure with its sign."""
    return ("−" if modifier < 0 else "+" if modifier else "") + amount(abs(modifier))


def takes_ages(count: Distribution) -> bool:
    """Whether the mean is finite, but so large that the spread is of no use to anyone."""
    return 10_000 < count.mean < math.inf


def in_words(count: Distribution, clock: Interval) -> str:
    """How long something takes, with no talk of averages if it is always the same."""
    if takes_ages(count):
        return f"{clock.mean(count.mean)} on average, which no game will live to see."
    return f"Always {clock(count.median)}." if count.variance < 1e-18 else how_long(count, clock)


def padded(each_turn: Floats, turns: int) -> Floats:
    """With zeros for the turns that are never reached."""
    return np.pad(each_turn, (0, int(turns) - len(each_turn)))


class Result(Summarised, Process):
    """A process in a game's words.

    Plots, cards, parties and comparisons take any system by asking only for `title`, `clock`,
    `time`, `chances`, `harm`, `drained`, `survival`, `summary` and `against`.
    """

    endings: Mapping[str, str] = {}
    """Its own names for outcomes."""
    begins = 1
    """The `time` at the first turn: the engine counts an interval for it, and a save none."""

    def __init__(
        self,
        ladder: Ladder,
        title: str = "A run",
        readings: Mapping[str, bool] = {},
        victim: Victim | None = None,
        harm: Mapping[str, Reward] = {},
        healed: Mapping[str, Reward] = {},
    ) -> None:
        """``harm`` is by type, by default the marks that roll dice, and ``healed`` is by pool.

        A ``victim`` recovers after each move, or as often as its mark ``_rests`` says.
        """
        moves, self.victim = ladder.moves, victim
        self.rewards = ByType((harm or moves.dice).items())
        """What each move deals of each damage type."""
        self.wounds: Mapping[str, Gauge] = {}
        """For each of the victim's pools that is harmed."""
        if victim:
            rests = moves.marks.get("_rests", np.ones_like(moves.source))
            self.wounds = wounds(victim, self.rewards, healed, rests)
        fatal = victim.fatal if victim else ()
        super().__init__(ladder, [self.wounds[pool] for pool in fatal if pool in self.wounds])
        self._title = title
        self.readings = [name for name, on in readings.items() if on]
        """The readings that are switched on."""

    @property
    def title(self) -> str:
        """What is being rolled, on one line."""
        return self._title

    @property
    def clock(self) -> Interval:
        """The time that a step takes."""
        return counting(self.step_name)

    @property
    def time(self) -> Distribution:
        """How long it lasts, in the intervals of its `clock`."""
        return self.steps

    @cached_property
    def harm(self) -> ByType[Distribution]:
        """The total of each damage type, before any healing."""
        return ByType((name, self.total(reward)) for name, reward in self.rewards.items())

    @cached_property
    def drained(self) -> ByType[float]:
        """For each of the victim's pools, the chance that it is drained before the end."""
        pools = self.victim.pools if self.victim else ()
        return ByType((pool, self.chance_drained(pool)) for pool in pools)

    def chance_drained(self, pool: str) -> float:
        """One pool's entry in `drained`, without waiting for the others."""
        return self.chance_to_fill(self.wounds[pool]) if pool in self.wounds else 0.0

    def drained_by(self, pool: str, rolls: int) -> Floats:
        """The chance that a pool has run out by each of the first rolls."""
        return points.drained_by(self, pool, rolls)

    def points_left(self, pool: str) -> Distribution:
        """The points in a pool after the last roll."""
        return points.points_left(self, pool)

    def time_to_regain(self, pool: str, amount: int | str | Dice) -> Distribution:
        """How many rests a survivor needs to fill a pool, where each gives back this amount."""
        return points.time_to_regain(self, pool, amount)

    def against(self, victim: Victim) -> Result:
        """The same rolls, made by another victim."""
        raise ValueError(f"{self.title} takes no victim with points.")

    def _first_steps(self, *sortings: Sorting) -> Callable[[int], Timeline]:
        """The first steps, sorted so and then by each type's harm. It keeps its last answer."""
        return lru_cache(1)(lambda steps: self.timeline(steps, [*sortings, *self.rewards.values()]))

    @cached_property
    def _history(self) -> Callable[[int], Timeline]:
        return self._first_steps()

    def ended_on(self, turns: int) -> Floats:
        """The chance of each outcome (across) on each of the first turns that can be reached."""
        return self._history(whole("rolls", turns, 1)).ended

    def survival(self, rolls: int) -> Floats:
        """The chance that the victim is alive after each of the first turns."""
        deaths = self.ended_on(rolls)[:, np.array(self.moves.outcomes) == DEAD].sum(1)
        return np.asarray(1 - padded(deaths, rolls).cumsum().clip(0, 1))

    def harm_so_far(self, damage: str, rolls: int) -> Floats:
        """The mean harm of one type that has been dealt after each of the first turns."""
        reward, line = self.rewards[damage], self._history(whole("rolls", rolls, 1))
        shares = line.shares[list(self.rewards.values()).index(reward) - len(self.rewards)]
        return padded(line.reached * shares[:, 0], rolls).cumsum()

    def _more_by_roll(self, line: Timeline) -> Mapping[str, Floats]:
        """A system's own columns of `by_roll`."""
        return {}

    def turns_to_end(self, most: int) -> int:
        """Enough turns for 99% of the runs that end to have ended, up to ``most``."""
        ended = self.time.cdf(np.arange(most) + self.begins - 1)
        return int(ended.searchsorted(0.99 * self.time.finite)) or most

    def by_roll(self, rolls: int | None = None) -> pd.DataFrame:
        """A row for each turn: whether it is reached, who is alive after it, and harm so far.

        By default it runs until 99% of the courses that end have ended, up to 200 turns.
        """
        import pandas as pd

        rolls = self.turns_to_end(MOST_ROLLS_SHOWN) if rolls is None else whole("rolls", rolls, 1)
        line = self._history(rolls)
        own = {"rolled": line.reached, **self._more_by_roll(line)}
        columns = {
            "rolled": padded(own.pop("rolled"), rolls),
            "ended": padded(line.ended.sum(1), rolls).cumsum().clip(0, 1),
            "survival": self.survival(rolls),
            **{name: padded(each, rolls) for name, each in own.items()},
            **{f"{name} so far": self.harm_so_far(name, rolls) for name in self.rewards},
        }
        return pd.DataFrame(columns, pd.RangeIndex(1, rolls + 1, name="roll"))

    @cached_property
    def flow(self) -> Floats:
        """The mean number of times that each move is made."""
        size = len(self.moves.source)
        return self.counts(np.arange(size), size)

    def _chance_of(self, flags: Flags) -> float:
        """The chance of a flagged move, where no run makes two."""
        chance = float(self.flow[flags].sum())
        return 1.0 if chance > 1 - 1e-14 else chance  # a certainty may add up a rounding short

    def _how_long(self) -> tuple[str, str]:
        return "How long", in_words(self.steps, self.clock)

    def _card(self, *lines: tuple[str, str], **labels: str) -> Summary:
        """A summary that closes with the outcomes, under any ``labels``, and the accuracy."""
        if len(self.chances) > 2 and self.chances[NEVER] < 1:  # else it has all been said
            lines += (("How it ends", how_it_ends(self.chances, {**labels, **self.endings})),)
        given = f" (given: {self.condition.replace('_', ' ')})" if self.condition else ""
        readings = f"Readings: {', '.join(self.readings)}." if self.readings else ""
        return Summary(self.title + given, lines, readings, self.accuracy)

    def summary(self) -> Summary:
        """How long, how bad and how it ends, in plain words."""
        harm = [("How bad", how_much(total, name)) for name, total in self.harm.items()]
        return self._card(self._how_long(), *harm)


class Wait(Result):
    """A run that stops, with the outcome ``"reached"``, when an event first happens."""

    def __init__(self, whole: Result, event: str, flags: Flags, counted: str = "") -> None:
        """``counted`` is the mark that keeps time, if the steps of the whole run do not."""
        whole.require_all_runs("until")
        self.step_name = whole.step_name
        clock = whole.moves.marks.get(counted or whole.step_name)
        moves = replace(
            whole.moves, dice={}, marks={} if clock is None else {self.step_name: clock}
        )
        super().__init__(replace(whole.ladder, moves=stopped(moves, flags, REACHED)), event)

    @property
    def chance(self) -> float:
        """The chance that the event happens at all."""
        return self.chances[REACHED]

    @cached_property
    def when(self) -> Distribution:
        """The check, attack or spell on which it happens, given that it does."""
        if not self.chance:
            raise ValueError(f"{self.title} cannot happen here, so it has no time.")
        return self.given(REACHED).steps

    @overload
    def by(self, steps: float) -> float: ...
    @overload
    def by(self, steps: Sequence[float] | Array) -> Floats: ...
    def by(self, steps: float | Sequence[float] | Array) -> float | Floats:
        """The chance that it has happened within so many steps."""
        return self.chance * (self.when if self.chance else self.steps).cdf(steps)

    @property
    def words(self) -> str:
        """The chance and the time, in a line."""
        if not self.chance:
            return "It cannot happen."
        unit = self.clock.unit
        return f"{percent(self.chance)}. If so, on {unit} {amount(self.when.mean)} on average."

    def summary(self) -> Summary:
        """The chance and the time, in plain words."""
        return Summary(self.title, (("Chance", self.words),), accuracy=self.accuracy)
