"""One roll of the dice: the rules of the engine, written once.

Every number here is an array, so that one call covers every way that many pools can fall.
"""

from typing import NamedTuple

from numpy import maximum, minimum, where

from ..harm.victim import Victim
from ..markov.arrays import Flags, Ints
from .faces import Faces
from .poison import Poison


class Rules(NamedTuple):
    """The inputs that a roll depends on. T, the harm and the pools are not among them."""

    n: int
    exhaustion: bool
    continual: bool
    worse: bool
    balm: bool
    devastating: bool
    bang: str | None
    held: int
    rises: tuple[tuple[int, int], ...]
    reset: int | None
    fail: int | None
    spare: str
    cancelled_ones_raise: bool
    cure_first: bool
    discounted_six_retires: bool
    refill: bool
    faces: Faces

    @classmethod
    def of(cls, poison: Poison, victim: Victim | None = None) -> "Rules":
        """A poison's rules, with the toughness of its own victim or of another."""
        rules = cls(*(getattr(poison, name) for name in cls._fields))
        faces = poison.faces.rolled_by(victim or poison.victim)
        return rules._replace(rises=tuple(poison.rises.items()), faces=faces)


class Pool(NamedTuple):
    """Where the dice are between rolls."""

    live: Ints
    """Dice to roll."""
    locked: Ints
    """Ones kept by Continual."""
    held: Ints
    """Ones kept by With-A-Bang."""
    auto: Ints
    """1 if an automatic six shows on the next roll."""


class Roll(NamedTuple):
    """What a roll comes to. The cure, where it applies, comes before the other endings."""

    pool: Pool
    k: Ints
    spare: Ints
    """Points of Balm that found no one to cancel."""
    change: Ints
    """In the sixes still needed."""
    cures: Ints
    """The roll is a cure if no more than this many sixes were still needed."""
    fails: Flags
    resets: Flags
    burns_out: Flags
    runs_out: Flags


def roll(rules: Rules, pool: Pool, ones: Ints, sixes: Ints) -> Roll:
    """Apply the rules to live dice that show so many ones and sixes."""
    live, locked, held, auto = pool
    none = 0 * ones
    blanks = live - ones - sixes

    # Which sixes count.
    good = maximum(sixes + auto - 1, 0) if rules.devastating else sixes + auto
    spent = minimum(good, held) if rules.bang == "bigger" else none
    counted = good - spent

    # Balm cancels this roll's ones, then locked ones, then held ones.
    points = maximum(counted - 1, 0) if rules.balm else none
    fresh, points = maximum(ones - points, 0), maximum(points - ones, 0)
    released = minimum(points, locked)
    muted = minimum(points - released, held)
    spare = points - released - muted
    k = fresh + (locked - released) + (held - muted)

    # The need falls and rises.
    fall = counted + spare if rules.spare == "target" else counted
    rise = none
    for level, amount in rules.rises:
        rise = where(k >= level, amount, rise)
    if rules.worse:
        rise = rise + (ones if rules.cancelled_ones_raise else fresh)

    # Dice move.
    if rules.exhaustion:
        retired = (
            maximum(sixes - spent, 0) if rules.discounted_six_retires else minimum(counted, sixes)
        )
        live = live - retired
    if rules.continual:
        live, locked = live - fresh + released, locked + fresh - released
    freed = spent if rules.bang == "bigger" else minimum(held, 1)
    held = held - freed
    live, auto = (live, freed) if rules.bang == "over-soon" else (live + freed, none)

    # How it ends, if it does.
    fails = k >= (rules.fail or rules.n + 1)
    resets = k >= (rules.reset or rules.n + 1)
    cures = fall if rules.cure_first else where(fails | resets, 0, maximum(fall - rise, 0))
    burns_out = (blanks == 0) & rules.continual
    runs_out = (live if rules.bang == "bigger" else live + held + auto) == 0
    if rules.refill:
        live, runs_out = where(runs_out, rules.n - held, live), none > 0
    after = Pool(live, locked, held, auto)
    return Roll(after, k, spare, rise - fall, cures, fails, resets, burns_out, runs_out)
