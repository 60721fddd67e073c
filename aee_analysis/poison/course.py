"""The course of a poison: how long it lasts, what it does and how it ends."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..harm.victim import Victim
from ..inputs import shown, whole
from ..interval import Interval
from ..markov import Distribution, Ladder, Reward
from ..markov.arrays import Floats, Ints
from ..markov.distributions.timeline import Timeline
from ..result import Result
from ..words import Summary
from .poison import Poison
from .pools import moves_of
from .roll import Rules
from .summary import summarise, title

if TYPE_CHECKING:
    import pandas as pd

MOST_ROLLS_SHOWN = 200


def analyse(poison: Poison | None = None, /, **inputs: Any) -> Course:
    """The course of a poison, given as a `Poison`, as its inputs, or as one with inputs changed.

    >>> round(analyse(n=5, t=4, exhaustion=True).rolls.mean, 6)
    7.538835
    """
    if poison is None:
        return Course(Poison.of(**inputs))
    if not isinstance(poison, Poison):
        raise ValueError(
            f"analyse takes a Poison, or named inputs such as n=5, t=4, not {shown(poison)}. "
            "To read a poison file, use load."
        )
    return Course(poison.but(**inputs) if inputs else poison)


class Course(Result):
    """Each result is worked out when it is first asked for. An infinite mean is ``inf``."""

    step_name = "rolls"

    def __init__(self, poison: Poison) -> None:
        self.poison, levels, moves = poison, poison.taken, moves_of(Rules.of(poison))
        ks, marks = range(min(poison.n, levels.top) + 1), moves.marks
        level = np.minimum(marks["k"], ks[-1])
        harm = {
            name: Reward.rolled(level, [levels.amount(name, k).ways for k in ks]) for name in levels
        }
        healed = {
            pool: Reward.of(marks["spare"] * points)
            for pool in poison.harmed
            if (points := poison.healing(pool))
        }
        ladder = Ladder(moves, poison.t, poison.max_rolls)
        super().__init__(ladder, victim=poison.victim, harm=harm, healed=healed)

    @property
    def title(self) -> str:
        """The poison's name, dice and options."""
        return title(self.poison)

    @property
    def clock(self) -> Interval:
        """The time between two rolls."""
        return Interval.parse(self.poison.interval)

    def against(self, victim: Victim) -> Course:
        """The same poison in another victim."""
        return Course(self.poison.but(victim=victim))

    @property
    def rolls(self) -> Distribution:
        """E: the number of rolls until the course ends, by any outcome."""
        return self.steps

    @property
    def by_k(self) -> tuple[Ints, int]:
        """The K of each move, and how many Ks there are."""
        return self.moves.marks["k"], self.poison.n + 1

    @cached_property
    def k_means(self) -> Floats:
        """The mean number of rolls with each K, from 0 to N."""
        return self.counts(*self.by_k)

    @cached_property
    def k_counts(self) -> pd.Series[float]:
        """`k_means`, as a Series."""
        return _by_k(self.k_means, "mean count")

    @cached_property
    def exact_k_counts(self) -> pd.Series[Any]:
        """`k_counts`, as fractions."""
        return _by_k(self.exact.counts(*self.by_k), "mean count", object)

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
        return self.timeline(rolls, [self.by_k]).shares[0]

    def k_on_roll(self, roll: int) -> pd.Series[float]:
        """The chance of each K on one roll, given that the roll is made."""
        shares = self.k_by_roll(whole("roll", roll, 1))
        if len(shares) < roll:
            raise ValueError(f"There is no roll {roll}: the course is over by roll {len(shares)}.")
        return _by_k(shares[-1], "chance")

    @cached_property
    def _history(self) -> Callable[[int], Timeline]:
        """The first rolls, sorted by K and then by each type's harm. It keeps its last answer."""
        return lru_cache(1)(lambda rolls: self.timeline(rolls, [self.by_k, *self.rewards.values()]))

    def survival(self, rolls: int) -> Floats:
        """The chance that the victim is alive after each of the first rolls."""
        line = self._history(whole("rolls", rolls, 1))
        deaths = line.ended[:, self.moves.outcomes.index("dead")]
        return np.asarray(1 - _padded(deaths, rolls).cumsum().clip(0, 1))

    def harm_so_far(self, damage: str, rolls: int) -> Floats:
        """The mean harm of one type that has been dealt after each of the first rolls."""
        reward, line = self.rewards[damage], self._history(whole("rolls", rolls, 1))
        shares = line.shares[1 + list(self.rewards.values()).index(reward)]
        return _padded(line.reached * shares[:, 0], rolls).cumsum()

    def by_roll(self, rolls: int | None = None) -> pd.DataFrame:
        """A row for each roll: whether it is made, who is alive after it, its K, and harm so far.

        By default it runs until 99% of the courses that end have ended, up to 200 rolls.
        """
        import pandas as pd

        if rolls is None:
            ended = self.rolls.cdf(np.arange(MOST_ROLLS_SHOWN))
            rolls = int(ended.searchsorted(0.99 * self.rolls.finite)) or MOST_ROLLS_SHOWN
        rolls = whole("rolls", rolls, 1)
        line = self._history(rolls)
        columns = {
            "rolled": _padded(line.reached, rolls),
            "ended": _padded(line.ended.sum(1), rolls).cumsum().clip(0, 1),
            "survival": self.survival(rolls),
            **{f"K={k}": _padded(share, rolls) for k, share in enumerate(line.shares[0].T)},
            **{f"{name} so far": self.harm_so_far(name, rolls) for name in self.rewards},
        }
        return pd.DataFrame(columns, pd.RangeIndex(1, rolls + 1, name="roll"))

    def simulated_rewards(self) -> Mapping[str, Reward]:
        """The harm of each type, under a name that no other column has."""
        taken = "outcome", self.step_name, *self.simulated_counts()[1]
        return {name + " harm" * (name in taken): each for name, each in self.rewards.items()}

    def simulated_counts(self) -> tuple[Ints, Sequence[str]]:
        """The rolls with each K."""
        return self.moves.marks["k"], [f"K={k}" for k in range(self.poison.n + 1)]

    def summary(self, labels: Mapping[str, str] | None = None) -> Summary:
        """How long, how bad and how it ends, in plain words. ``labels`` renames outcomes."""
        return summarise(self, self.poison, labels or {})


def _by_k(values: Floats | Sequence[Any], name: str, kind: Any = float) -> pd.Series[Any]:
    import pandas as pd

    return pd.Series(values, pd.RangeIndex(len(values), name="K"), kind, name)


def _padded(each_roll: Floats, rolls: int) -> Floats:
    """With zeros for the rolls that are never made."""
    return np.pad(each_roll, (0, int(rolls) - len(each_roll)))
