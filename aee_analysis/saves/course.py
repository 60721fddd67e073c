"""The course of a poison that is met with saving throws."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, NamedTuple

from ..dice import Dice
from ..harm.victim import Victim
from ..inputs import InputError
from ..interval import Interval
from ..markov import Distribution, End, Ladder, Reward, Step, tabulate
from ..markov.arrays import Floats
from ..markov.distributions.timeline import Timeline
from ..result import Result
from ..words import Summary
from .summary import summarise
from .throws import SavingThrows, Turn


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
        if poison.penalties and not poison.victim:
            raise InputError("weakens", " needs a ", "victim", ", whose pool it wears down.")
        self.victim = victim = poison.victim or Victim({"HP": 1})
        self.taken = victim.taken_levels(poison.levels)
        pools = ((victim.pools.named(name), each) for name, each in poison.penalties.items())
        self.weak = {pool: points for pool, points in pools if pool}
        self.start = State(poison.start, tuple(victim.wounds.get(pool, 0) for pool in self.weak))
        self.pool_of = {
            name: pool for name in self.taken if (pool := victim.pool_of(name)) in self.weak
        }

    def step(self, state: State) -> Iterator[Step[State]]:
        """The marks are the save, the time before it, the rests after it, and its harm."""
        victim = self.victim
        if self.by_interval and state.wait > 1:
            yield 1, state._replace(wait=state.wait - 1), {"time": 1}
            return
        penalty = sum(a // b for a, b in zip(state.wounds, self.weak.values(), strict=True))
        needs = self.poison.dc - victim.save + penalty
        turns = list(self.poison.step(state.own, needs, victim.advantage))
        whole = prod({self._ways(turn.level) for turn in turns})
        for turn in turns:
            marks = {"rolls": turn.is_save, "time": state.wait, "_rests": turn.wait}
            for ways, dealt in self._dealt(turn.level):
                paid = {f"_harm {name}": each for name, each in dealt.items()}
                ways *= turn.ways * whole // self._ways(turn.level)
                yield ways, self._after(state, turn, dealt), marks | paid | {"_level": turn.level}

    def _ways(self, level: int) -> int:
        return prod(sum(self.taken.amount(name, level).ways.values()) for name in self.pool_of)

    def _dealt(self, level: int) -> Iterator[tuple[int, dict[str, Any]]]:
        """The harm of a level. Dice that lower the saves are rolled here, and the rest are not."""
        dice: dict[str, Dice] = {name: self.taken.amount(name, level) for name in self.taken}
        for rolled in product(*(dice[name].ways for name in self.pool_of)):
            shown = dict(zip(self.pool_of, rolled, strict=True))
            yield prod(dice[name].ways[each] for name, each in shown.items()), dice | shown

    def _after(self, state: State, turn: Turn, dealt: Mapping[str, Any]) -> State | End:
        victim, wounds = self.victim, []
        for pool, lost in zip(self.weak, state.wounds, strict=True):
            lost += sum(dealt[name] for name in self.pool_of if self.pool_of[name] == pool)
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
        advice = "Use a shorter duration, or a smaller pool where it weakens."
        moves = tabulate(rules.start, rules.step, poison.outcomes, marks=marks, advice=advice)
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

    def times_at(self, level: int) -> Distribution:
        """How many saves end at a level of harm: a stage, or 1 for `first` and 2 for `again`."""
        return self.total(Reward.of(self.moves.marks["_level"] == level))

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
