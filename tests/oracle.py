"""The rules a second time, die by die, sharing no code with the engine. It checks the first."""

import itertools
import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
import scipy.sparse
import scipy.sparse.linalg

SWITCHES = "exhaustion", "continual", "worse", "balm", "devastating"
COMBINATIONS = [
    dict(zip(SWITCHES, on, strict=True), bang=bang)
    for on in itertools.product([False, True], repeat=5)
    for bang in (None, "fading", "bigger", "over-soon")
]


def name_of(options):
    return "+".join(key if on is True else on for key, on in options.items() if on) or "none"


class State(NamedTuple):
    need: int
    dice: tuple
    """Each is "live", "locked", "held" or "auto"."""
    wounds: tuple = ()


def die_of(p, victim):
    """The sides, the lowest face that cures, the highest that harms, and the rerolls."""
    cure_on = p.cure_on - (victim.bonus if victim else 0)
    cure_on = sorted([p.harm_on + 1, cure_on, p.die])[1]
    return p.die, cure_on, p.harm_on, victim.rerolls if victim else 0


@cache
def throws(count, sides=6, cure_on=6, harm_on=1, rerolls=0):
    """Every way that the dice can land, in order of size, each read as a 1, a 6 or a blank (3)."""
    reads = [1 if face <= harm_on else 6 if face >= cure_on else 3 for face in range(1, sides + 1)]
    found = Counter({((), rerolls): Fraction(1)})
    for _ in range(count):
        before, found = found, Counter()
        for ((faces, left), chance), face in itertools.product(before.items(), reads):
            again = face == 1 and left > 0
            for final in reads if again else [face]:
                found[tuple(sorted([*faces, final])), left - again] += chance / sides ** (1 + again)
    merged = Counter()
    for (faces, _), chance in found.items():
        merged[faces] += chance
    return merged


def suffered(victim, name, harm):
    """What one roll's harm of a type comes to."""
    if victim:
        armour = victim.armour or 0
        harm = max(harm - (armour if isinstance(armour, int) else armour.get(name, 0)), 0)
        harm = harm // 2 if name in victim.resists else harm
        harm = 0 if name in victim.immune else harm
        harm = harm * 2 if name in victim.vulnerable else harm
    return harm


def start(p):
    held = (p.fixed or p.n // 2) if p.bang else 0
    wounds = tuple(p.victim.wounds.get(pool, 0) for pool in p.victim.pools) if p.victim else ()
    return State(p.t, ("held",) * held + ("live",) * (p.n - held), wounds)


def one_roll(p, state, faces, lumps=True):
    """The outcome or next state, K, and the spare points, leaving the victim aside."""
    held = state.dice.count("held")
    sixes = ["auto"] * state.dice.count("auto") + ["rolled"] * faces.count(6)
    if p.devastating and sixes:
        sixes.pop()
    spent = 0
    while p.bang == "bigger" and sixes and spent < held:
        sixes.pop()
        spent += 1

    showing = ["fresh"] * faces.count(1) + ["locked"] * state.dice.count("locked") + ["held"] * held
    cancelled, spare = [], 0
    for _ in sixes[1:] if p.balm else []:
        if showing:
            cancelled.append(showing.pop(0))
        else:
            spare += 1
    k = len(showing)

    fall = len(sixes) + (spare if p.spare == "target" else 0)
    need = state.need - fall
    if p.worse:
        need += faces.count(1) if p.cancelled_ones_raise else showing.count("fresh")
    if reached := [level for level in p.rises if k >= level]:
        need += p.rises[max(reached)]

    leaving = min(len(sixes), faces.count(6))
    if p.discounted_six_retires:
        leaving = max(faces.count(6) - spent, 0)
    dice = ["live"] * (len(faces) - faces.count(6) - showing.count("fresh"))
    dice += ["live"] * (faces.count(6) - (leaving if p.exhaustion else 0))
    dice += ["locked" if p.continual else "live"] * showing.count("fresh")
    dice += ["locked"] * showing.count("locked") + ["live"] * cancelled.count("locked")
    for die in range(held):
        if p.bang == "bigger":
            dice.append("live" if die < spent else "held")
        else:
            dice.append("held" if die else {"fading": "live", "over-soon": "auto"}[p.bang])

    if p.cure_first and fall >= state.need:
        return "cured", k, spare
    if p.fail and k >= p.fail:
        return "failed", k, spare
    if p.reset and k >= p.reset:
        return start(p), k, spare
    if need <= 0:
        return "cured", k, spare
    if p.continual and all(face in (1, 6) for face in faces):
        return "burnt_out", k, spare
    if not {"live"} & set(dice) and (p.bang == "bigger" or not {"held", "auto"} & set(dice)):
        if not p.refill:
            return "out_of_dice", k, spare
        dice = ["held"] * dice.count("held") + ["live"] * (p.n - dice.count("held"))
    if lumps and p.exhaustion and not p.refill and need > 2 * p.n:
        need = 1000  # far out of reach, where its value does not matter
    return State(need, tuple(sorted(dice))), k, spare


def harm_rolls(p, k, victim):
    """Every way that the harm for a K can come out: its chance, and the amount of each type."""
    by_type = []
    for name in p.levels:
        amount = p.levels.amount(name, k)
        dice = [range(1, sides + 1) for sides, count in amount.dice for _ in range(count)]
        totals = Counter(
            suffered(victim, name, amount.bonus + sum(faces)) for faces in itertools.product(*dice)
        )
        by_type.append([(Fraction(ways, totals.total()), total) for total, ways in totals.items()])
    for each in itertools.product(*by_type):
        yield math.prod(c for c, _ in each), dict(zip(p.levels, (a for _, a in each), strict=True))


def wound(p, wounds, harm, spare):
    """The wounds before the next roll, and the pools that this roll drained."""
    after, drained = [], set()
    for (pool, size), taken in zip(p.victim.pools.items(), wounds, strict=True):
        if taken is not None and pool in harm:
            heal = math.floor(p.levels.amount(pool, 1).mean) if p.heal is None else p.heal
            taken = max(taken + harm[pool] - (spare * heal if p.spare == "heal" else 0), 0)
            if taken >= size:
                drained.add(pool)
                taken = None
            else:
                taken = max(taken - p.victim.recovery.get(pool, 0), 0)
        after.append(taken)
    return tuple(after), drained


class Move(NamedTuple):
    chance: Fraction
    after: object
    k: int
    harm: dict
    drained: set


def moves(p, state):
    found = []
    for faces, chance in throws(state.dice.count("live"), *die_of(p, p.victim)).items():
        rolled, k, spare = one_roll(p, state, faces)
        for share, harm in harm_rolls(p, k, p.victim):
            after, drained = rolled, set()
            if p.victim:
                wounds, drained = wound(p, state.wounds, harm, spare)
                if drained & set(p.victim.fatal):
                    after = "dead"
                elif isinstance(after, State):
                    after = after._replace(wounds=wounds)
            found.append(Move(chance * share, after, k, harm, drained))
    return found


def first_rolls(p, rolls):
    """For each roll, the exact chance of each outcome on it, and of each K."""
    mass, ends, ks = {start(p): Fraction(1)}, [], []
    for roll in range(1, rolls + 1):
        following, ended, shown = defaultdict(Fraction), Counter(), Counter()
        for state, held in mass.items():
            for move in moves(p, state):
                shown[move.k] += held * move.chance
                if isinstance(move.after, str) or roll == p.max_rolls:
                    outcome = move.after if isinstance(move.after, str) else "timed_out"
                    ended[outcome] += held * move.chance
                else:
                    following[move.after] += held * move.chance
        mass = following
        ends.append(ended)
        ks.append(shown)
    return ends, ks


class Truth:
    """The whole chain, by plain linear algebra. A need above ``top`` is held there, or dropped."""

    def __init__(self, p, top=2000, drop=False):
        number, rows = {(start(p), 0): 0}, []
        states = list(number)
        known = cache(lambda state: moves(p, state))
        for source, (state, made) in enumerate(states):
            for move in known(state):
                after = move.after
                if isinstance(after, State) and made + 1 == p.max_rolls:
                    after = "timed_out"
                if isinstance(after, State) and drop and after.need > top:
                    after = "dropped"
                if isinstance(after, State):
                    after = (
                        after._replace(need=min(after.need, top)),
                        bool(p.max_rolls) * (made + 1),
                    )
                    if after not in number:
                        number[after] = len(states)
                        states.append(after)
                    after = number[after]
                rows.append((source, after, move))
        self.size, self.moves = len(states), [move for _, _, move in rows]
        self.source = np.array([source for source, _, _ in rows])
        self.ending = np.array([after if isinstance(after, str) else "" for _, after, _ in rows])
        self.target = np.array([-1 if isinstance(after, str) else after for _, after, _ in rows])
        self.chance = np.array([float(move.chance) for move in self.moves])
        ends = np.bincount(self.source[self.target < 0], minlength=self.size) > 0
        backward = self._matrix(self.chance)
        while ((wider := ends | (backward @ ends > 0)) != ends).any():
            ends = wider
        self.stuck = ~ends

    def _matrix(self, weight):
        on = self.target >= 0
        entries = weight[on], (self.source[on], self.target[on])
        return scipy.sparse.csr_array(entries, (self.size, self.size))

    def _solver(self, weight):
        moving = self._matrix(weight * ~self.stuck[self.source])
        return scipy.sparse.linalg.splu((scipy.sparse.eye_array(self.size) - moving).tocsc()).solve

    def _ahead(self, values, weight, at_end=0.0):
        gain = weight * np.where(self.target < 0, at_end, values[self.target])
        return np.bincount(self.source, gain * ~self.stuck[self.source], self.size)

    def moments(self, amount, outcome):
        """The chance of an outcome, and the first two moments of a total jointly with it."""
        paid = np.array([amount(move) for move in self.moves], float)
        solve, ends = self._solver(self.chance), self.ending == outcome
        zeroth = solve(self._ahead(np.zeros(self.size), self.chance, ends))
        first = solve(self._ahead(zeroth, self.chance * paid, ends))
        second = self._ahead(zeroth, self.chance * paid**2, ends)
        second = solve(second + 2 * self._ahead(first, self.chance * paid))
        return zeroth[0], first[0], second[0]

    def pmf(self, amount, outcome, count):
        """The chance of each total below ``count``, jointly with an outcome."""
        paid = np.array([amount(move) for move in self.moves])
        solve, ends, found = self._solver(self.chance * (paid == 0)), self.ending == outcome, []
        for total in range(count):
            gain = self._ahead(np.zeros(self.size), self.chance * (paid == total), ends)
            for each in np.unique(paid[(paid > 0) & (paid <= total)]):
                gain += self._ahead(found[total - each], self.chance * (paid == each))
            found.append(solve(gain))
        return np.array(found)[:, 0]
