"""The course of a poison that is met with saving throws."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, NamedTuple

from ..harm.victim import Victim
from ..inputs import InputError
from ..interval import Interval
from ..markov import Distribution, End, Ladder, Reward, Step, TooLargeError, tabulate
from ..markov.arrays import Floats
from ..markov.distributions.timeline import Timeline
from ..result import Result
from ..words import Summary
from .summary import summarise
from .throws import SavingThrows, Turn
from .until_cured import AGAIN

MOST_CASES = 100_000
"""States, times the ways to wound a pool that lowers the saves."""
ADVICE = "Use a shorter duration, fewer saves or fewer points."


class State(NamedTuple):
    """Where a course stands before a turn."""

    own: Hashable
    """The system's own state."""
    wounds: tuple[int, ...]
    """To each pool that lowers the saves. Other wounds are kept in gauges."""
    wait: int = 0
    """The intervals that pass before this turn."""


class Saving:
    """A system's step function, with the victim's bonus, toughness and weakening added."""

    def __init__(self, poison: SavingThrows, by_interval: bool) -> None:
        self.poison, self.by_interval = poison, by_interval
        self.victim = victim = poison.victim or Victim({"HP": 1})
        self.taken = victim.taken_levels(poison.levels)
        self.weak: dict[str, int] = {}
        for name, points in poison.penalties.items():
            if not poison.victim or not (pool := victim.pool_of(name)):
                raise InputError("weakens", " needs a ", "victim", f" with {name}.")
            self.weak[pool] = points
        self.start = State(poison.start, tuple(victim.wounds.get(pool, 0) for pool in self.weak))
        self.pool_of = {
            name: pool
            for name in self.taken
            if self.weak and (pool := victim.pool_of(name)) in self.weak
        }
        levels = range(max(*poison.level_names(), AGAIN) + 1)
        rolled = (prod(len(self.taken.amount(k, at).ways) for k in self.pool_of) for at in levels)
        if poison.most_states * prod(victim.pools[k] for k in self.weak) * max(rolled) > MOST_CASES:
            raise TooLargeError("cases", MOST_CASES, ADVICE)
        self.harm = {level: list(self._harm(level)) for level in levels}

    def step(self, state: State) -> Iterator[Step[State]]:
        """The marks are the save, the time before it, the rests after it, and its harm."""
        victim = self.victim
        if self.by_interval and state.wait > 1:
            yield 1, state._replace(wait=state.wait - 1), {"time": 1}
            return
        penalty = sum(a // b for a, b in zip(state.wounds, self.weak.values(), strict=True))
        needs = self.poison.dc - victim.save + penalty
        for turn in self.poison.step(state.own, needs, victim.advantage):
            marks = {"rolls": turn.is_save, "time": state.wait, "_rests": turn.wait}
            for chance, lost, paid in self.harm[turn.level]:
                yield turn.ways * chance, self._after(state, turn, lost), marks | paid

    def _harm(self, level: int) -> Iterator[tuple[Fraction | int, list[int], dict[str, Any]]]:
        """Each chance, with its loss to the pools that lower the saves, and its marks."""
        dice = {name: self.taken.amount(name, level) for name in self.taken}
        total = prod(sum(dice[name].ways.values()) for name in self.pool_of)
        for rolled in product(*(dice[name].ways for name in self.pool_of)):
            shown = dict(zip(self.pool_of, rolled, strict=True))
            ways = prod(dice[name].ways[each] for name, each in shown.items())
            lost = [sum(shown[k] for k in shown if self.pool_of[k] == pool) for pool in self.weak]
            paid = {f"_harm {name}": shown.get(name, each) for name, each in dice.items()}
            yield Fraction(ways, total) if total > 1 else 1, lost, paid | {"_level": level}

    def _after(self, state: State, turn: Turn, dealt: list[int]) -> State | End:
        victim, wounds = self.victim, []
        for pool, old, new in zip(self.weak, state.wounds, dealt, strict=True):
            lost = old + new
            if lost >= victim.pools[pool] and pool in victim.fatal:
                return End("dead")
            regained = turn.wait * victim.recovery.get(pool, 0)
            wounds.append(max(min(lost, victim.pools[pool]) - regained, 0))
        if isinstance(turn.after, str):
            return End(turn.after)
        return State(turn.after, tuple(wounds), turn.wait)


class SavesCourse(Result):
    """Each result is worked out when it is first asked for. An infinite mean is ``inf``."""

    step_name = "rolls"
    begins = 0

    def __init__(self, poison: SavingThrows, by_interval: bool = False) -> None:
        """A move is a save or, ``by_interval``, one interval of the wait for one."""
        self.poison, rules = poison, Saving(poison, by_interval)
        marks = ["rolls", "time", "_rests", "_level", *(f"_harm {name}" for name in rules.taken)]
        moves = tabulate(rules.start, rules.step, poison.outcomes, marks=marks, advice=ADVICE)
        harm = {name: moves.reward(f"_harm {name}") for name in rules.taken}
        super().__init__(Ladder(moves, 1, poison.most_saves), poison.title, {}, poison.victim, harm)
        self.endings = {outcome: poison.ending(outcome) for outcome in poison.outcomes}
        self.gauges = [gauge for gauge in self.gauges if gauge.name not in rules.weak]

    @property
    def clock(self) -> Interval:
        """The time that an interval takes."""
        return self.poison.clock

    def against(self, victim: Victim) -> SavesCourse:
        """The same poison in another victim."""
        return SavesCourse(self.poison.but(victim=victim))

    @property
    def rolls(self) -> Distribution:
        """The number of saves, the first one too."""
        return self.steps

    @cached_property
    def time(self) -> Distribution:
        """The intervals from the first save until the course ends."""
        return self.total("time")

    @cached_property
    def effects(self) -> dict[int, float]:
        """For each of the poison's effects, the chance that it is ever met."""
        level = self.moves.marks["_level"]
        return {at: self.total(Reward.of(level == at)).at_least_one for at in self.poison.effects}

    @cached_property
    def _by_interval(self) -> SavesCourse:
        if self.moves.marks["time"].max() <= 1:
            return self
        whole = SavesCourse(self.poison, by_interval=True)
        return whole.given(self.condition) if self.condition else whole

    @cached_property
    def _history(self) -> Callable[[int], Timeline]:
        return self._by_interval._first_steps(self._by_interval.moves.reward("rolls"))

    def drained_by(self, pool: str, rolls: int) -> Floats:
        """The chance that a pool has run out by each of the first turns."""
        return Result.drained_by(self._by_interval, pool, rolls)

    def _more_by_roll(self, line: Timeline) -> Mapping[str, Floats]:
        return {"rolled": line.reached * line.shares[0][:, 0]}

    def simulated_rewards(self) -> Mapping[str, Reward]:
        """The saves, the time, and the harm of each type under a name that no other column has."""
        own = super().simulated_rewards()
        taken = "outcome", *own
        return {**own, **{k + " harm" * (k in taken): each for k, each in self.rewards.items()}}

    def summary(self) -> Summary:
        """How long, how bad and how it ends, in plain words."""
        return summarise(self)
