"""The course of a poison: how long it lasts, what it does and how it ends."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..harm.affliction import ENDINGS
from ..harm.types import ByType
from ..harm.victim import Victim
from ..inputs import whole
from ..interval import Interval
from ..markov import NEVER, Distribution, Gauge, Reward
from ..markov.arrays import Floats, Ints
from ..markov.distributions.timeline import Timeline
from ..markov.process import MOST_STEPS
from ..result import Result
from ..words import Summary
from .events import Events
from .moment import Moment, named, stated, turns_over, wounded
from .poison import Poison
from .replay import replayed
from .state import State
from .summary import summarise, title
from .systems import engine_only
from .timetable import Timetable
from .turns import Turns, plain_ladder

if TYPE_CHECKING:
    import pandas as pd


def analyse(poison: Poison | None = None, /, **inputs: Any) -> Course:
    """The course of a poison, given as a `Poison`, as its inputs, or as one with inputs changed.

    >>> round(analyse(n=5, t=4, exhaustion=True).rolls.mean, 6)
    7.538835
    """
    if poison is None:
        return Course(Poison.of(**inputs))
    poison = engine_only(poison)
    return Course(poison.but(**inputs) if inputs else poison)


class Course(Result):
    """Each result is worked out when it is first asked for. An infinite mean is ``inf``."""

    step_name = "rolls"

    def __init__(self, poison: Poison, moment: Moment | None = None) -> None:
        """It counts from the ``moment``, if there is one: see `now`."""
        self.poison, self.moment, self.endings = poison, moment, {**ENDINGS, **poison.endings}
        self._timetable = timetable = Timetable(poison, moment)
        start = moment.state if moment else State.start(poison)
        if start.outcome and not timetable.may_dose(timetable.first):
            ending = poison.ending(start.outcome)
            raise ValueError(f"The course is over: {ending}, with no dose to come.")
        turns = None if timetable.is_empty else Turns(poison, start, timetable)
        ladder = turns.ladder if turns else plain_ladder(poison, start, timetable)
        victims = turns.victims if turns else [timetable.first.victim]
        marks = ladder.moves.marks
        harm = _harm(poison, victims, turns.toughness if turns else 0, marks["k"])
        healed = {
            pool: Reward.of(marks["spare"] * points)
            for pool in poison.harmed
            if (points := poison.healing(pool))
        }
        super().__init__(ladder, victim=poison.victim, harm=harm, healed=healed)
        empty = moment.empty if moment else ()
        gauges = (replace(x, start=x.size) if x.name in empty else x for x in self.wounds.values())
        self.wounds = ByType((x.name, turns.tended(x) if turns else x) for x in gauges)
        self.gauges = [self.wounds[gauge.name] for gauge in self.gauges]

    def now(
        self,
        need: int | None = None,
        *,
        live: int | None = None,
        locked: int | None = None,
        held: int | None = None,
        auto: int | None = None,
        wounds: Mapping[str, int] | None = None,
        rolls: int = 0,
        done: Sequence[str | int] | str = (),
        outcome: str | None = None,
        then: Any = (),
    ) -> Course:
        """The course from this state on, when ``rolls`` turns are over.

        ``done`` names events that have happened, and ``then`` adds events that count from now.
        ``outcome`` is how the poison went idle, if it has: a need of 0 is a cure.

        >>> round(analyse(n=1, t=4).now(need=1).rolls.mean, 9)
        6.0
        """
        self.require_all_runs("now")
        poison = self.poison
        dice = {"need": need, "live": live, "locked": locked, "held": held, "auto": auto}
        state, over = stated(poison, dice, outcome), turns_over(poison, rolls)
        more = Events().check("then", then)
        poison.check_events(more, poison.levels)
        before, past = self.moment or Moment(state), named(poison.events, done)
        moment = replace(before, state=state, rolls=over, done=past, then=more)
        return Course(*wounded(poison, moment, wounds))

    def after(self, *rolls: Sequence[int], wounds: Mapping[str, int] | None = None) -> Course:
        """The course from here on, given the faces of each roll so far, after any rerolls.

        Where the harm is dice, it takes the ``wounds`` as they are now.
        """
        self.require_all_runs("after")
        return Course(*replayed(self.poison, self.moment, rolls, wounds))

    @property
    def title(self) -> str:
        """The poison's name, dice and options."""
        return title(self.poison)

    @property
    def clock(self) -> Interval:
        """The time between two rolls. With no interval, it counts turns if some have no roll."""
        clock = Interval.parse(self.poison.interval)
        is_turns = self.idles and clock.unit == "roll"
        return replace(clock, unit="turn", plural="turns") if is_turns else clock

    def against(self, victim: Victim) -> Course:
        """The same poison in another victim."""
        moment = self.moment and replace(self.moment, drained=frozenset(), empty=frozenset())
        return Course(self.poison.but(victim=victim), moment)

    def _has_run_out(self, pool: str) -> bool:
        return bool(self.moment and pool.casefold() in map(str.casefold, self.moment.drained))

    def chance_drained(self, pool: str) -> float:
        """One pool's entry in `drained`, without waiting for the others."""
        return 1.0 if self._has_run_out(pool) else super().chance_drained(pool)

    def filled_by(self, gauge: Gauge, steps: int) -> Floats:
        """The chance that a pool's gauge has filled by each of the first turns, or before them."""
        if self._has_run_out(gauge.name):
            return np.ones(whole(self.step_name, steps, 1, MOST_STEPS))
        return super().filled_by(gauge, steps)

    def last_loads(self, gauge: Gauge) -> dict[str, Floats]:
        """For each way to end, the chance of ending so with each number of points lost."""
        if gauge.start < gauge.size or gauge.can_fall:
            return super().last_loads(gauge)
        full = np.eye(1, gauge.size + 1, gauge.size)[0]
        return {end: chance * full for end, chance in self.chances.items() if end != NEVER}

    @property
    def rolls(self) -> Distribution:
        """E: the number of rolls until the course ends, by any outcome."""
        return self.steps

    @property
    def idles(self) -> bool:
        """Whether a turn can pass with no roll."""
        return self.step_name in self.moves.marks

    @cached_property
    def time(self) -> Distribution:
        """The number of turns until the course ends: its rolls, and any idle turns."""
        return self.total(Reward.of(np.ones_like(self.moves.source))) if self.idles else self.steps

    @property
    def by_k(self) -> tuple[Ints, int]:
        """The kind of each move and how many there are: each K, and last any idle turn."""
        return self.moves.marks["k"], self.poison.n + 1 + self.idles

    @cached_property
    def effects(self) -> dict[int, float]:
        """For each K that has an effect, the chance that it is ever met."""
        spans, ks = self.poison.effect_spans, self.moves.marks["k"]
        met = {k: np.isin(ks, span) & (ks <= self.poison.n) for k, span in spans.items()}
        return {k: self.total(Reward.of(flags)).at_least_one for k, flags in met.items()}

    @cached_property
    def k_means(self) -> Floats:
        """The mean number of rolls with each K, from 0 to N."""
        return self.counts(*self.by_k)[: self.poison.n + 1]

    @cached_property
    def k_counts(self) -> pd.Series[float]:
        """`k_means`, as a Series."""
        return _by_k(self.k_means, "mean count")

    @cached_property
    def exact_k_counts(self) -> pd.Series[Any]:
        """`k_counts`, as fractions."""
        return _by_k(self.exact.counts(*self.by_k)[: self.poison.n + 1], "mean count", object)

    def k_count(self, k: int) -> Distribution:
        """The number of rolls whose K is exactly k."""
        return self.total(Reward.of(self.moves.marks["k"] == whole("k", k, 0, self.poison.n)))

    @cached_property
    def k_at_least_one(self) -> pd.Series[float]:
        """For each K, the chance of at least one roll with exactly that K."""
        return _by_k([self.k_count(k).at_least_one for k in range(self.poison.n + 1)], "chance")

    def k_by_roll(self, rolls: int) -> Floats:
        """The chance of each K (across) on each roll (down), given that the roll is made.

        It stops short if the course is certain to be over sooner.
        """
        return self._rolled(self.timeline(rolls, [self.by_k]))[1]

    def _rolled(self, line: Timeline) -> tuple[Floats, Floats]:
        """For each turn, the chance that it has a roll, and of each K if it does."""
        shares = line.shares[0][:, : self.poison.n + 1]
        rolled = shares.sum(1) if self.idles else np.ones(len(shares))
        return line.reached * rolled, shares / np.where(rolled, rolled, 1)[:, None]

    def k_on_roll(self, roll: int) -> pd.Series[float]:
        """The chance of each K on one roll, given that the roll is made."""
        shares = self.k_by_roll(whole("roll", roll, 1))
        if len(shares) < roll:
            raise ValueError(f"There is no roll {roll}: the course is over by roll {len(shares)}.")
        if not shares[-1].any():
            raise ValueError(f"There is no roll on turn {roll}: the poison is idle then.")
        return _by_k(shares[-1], "chance")

    @cached_property
    def _history(self) -> Callable[[int], Timeline]:
        return self._first_steps(self.by_k)

    def _more_by_roll(self, line: Timeline) -> Mapping[str, Floats]:
        rolled, shares = self._rolled(line)
        return {"rolled": rolled, **{f"K={k}": share for k, share in enumerate(shares.T)}}

    def simulated_rewards(self) -> Mapping[str, Reward]:
        """The harm of each type, under a name that no other column has."""
        taken = "outcome", self.step_name, *self.simulated_counts()[1]
        harm = {name + " harm" * (name in taken): each for name, each in self.rewards.items()}
        return {self.step_name: self.moves.reward(self.step_name), **harm} if self.idles else harm

    def simulated_counts(self) -> tuple[Ints, Sequence[str]]:
        """The rolls with each K."""
        ks = [f"K={k}" for k in range(self.poison.n + 1)]
        return self.moves.marks["k"], ks + ["idle turns"] * self.idles

    def simulate(
        self, runs: int = 10_000, seed: int | None = None, limit: int | None = None
    ) -> pd.DataFrame:
        """A row for each random run, as `Process.simulate` gives. ``limit`` counts turns."""
        return super().simulate(runs, seed, MOST_STEPS if limit is None and self.idles else limit)

    def summary(self, labels: Mapping[str, str] | None = None) -> Summary:
        """How long, how bad and how it ends, in plain words. ``labels`` renames outcomes."""
        return summarise(self, self.poison, labels or {})


def _harm(
    poison: Poison, victims: Sequence[Victim | None], toughness: Ints | int, k: Ints
) -> dict[str, Reward]:
    """What each move deals of each type, as it is taken under the move's toughness."""
    levels, top = poison.levels, min(poison.n, poison.levels.top)
    taken = [victim.taken_levels(levels) if victim else levels for victim in victims]
    level = np.where(k > poison.n, 0, 1 + toughness * (top + 1) + np.minimum(k, top))
    idle = [{0: 1}] if (k > poison.n).any() else []
    return {
        name: Reward.rolled(
            level - (not idle),
            idle + [each.amount(name, k).ways for each in taken for k in range(top + 1)],
        )
        for name in levels
    }


def _by_k(values: Floats | Sequence[Any], name: str, kind: Any = float) -> pd.Series[Any]:
    import pandas as pd

    return pd.Series(values, pd.RangeIndex(len(values), name="K"), kind, name)
