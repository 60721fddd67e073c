"""Events a second time, turn by turn and die by die, on top of the oracle's one roll.

Where the engine keeps a hazard for a time that is rolled, this rolls it before the course starts.
"""

import itertools
import math
import re
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from types import SimpleNamespace

from . import oracle
from .oracle import State

TOUGHNESS = {
    "bonus": 0,
    "rerolls": 0,
    "armour": None,
    "resists": (),
    "immune": (),
    "vulnerable": (),
}


def rolled(amount):
    """The chance of each total of a number, or of dice such as 2d4+1."""
    dice = re.fullmatch(r"(\d+)d(\d+)([-+]\d+)?", str(amount))
    count, sides, bonus = (int(each or 0) for each in dice.groups()) if dice else (0, 1, amount)
    falls = itertools.product(range(1, sides + 1), repeat=count)
    totals = Counter(max(sum(fall) + bonus, 0) for fall in falls)
    return {total: Fraction(ways, totals.total()) for total, ways in totals.items()}


def lessened(p, wounds, pool, points):
    return tuple(
        max(lost - points, 0) if name == pool and lost is not None else lost
        for name, lost in zip(p.victim.pools, wounds, strict=True)
    )


def happen(p, event, poison, wounds, tough):
    """Each way that an event can leave the poison (a state, or how it ended) and the victim."""
    tough = tuple({**dict(tough), **event["toughness"]}.items()) if "toughness" in event else tough
    if event.get("dose") and isinstance(poison, str):
        poison = oracle.start(p)._replace(wounds=())
    elif event.get("dose"):
        dice = ["locked"] * poison.dice.count("locked") + ["live"]
        while len(dice) < p.n:
            dice.append(
                "held" if dice.count("held") < oracle.start(p).dice.count("held") else "live"
            )
        poison = State(poison.need + p.t, tuple(sorted(dice)))
    if not isinstance(poison, str):
        poison = poison._replace(need=poison.need - event.get("sixes", 0))
        poison = "cured" if poison.need <= 0 or event.get("cure") else poison
    found = [(1, wounds)]
    for pool in p.victim.pools if p.victim and "heal" in event else ():
        heal = event["heal"].get(pool, 0) if isinstance(event["heal"], dict) else event["heal"]
        found = [
            (chance * share, lessened(p, lost, pool, points))
            for chance, lost in found
            for points, share in rolled(heal).items()
        ]
    return [(chance, (poison, lost, tough)) for chance, lost in found]


class Play:
    """The first turns of a course whose ``events`` are plain tables, in fractions or in floats.

    ``now`` is a state to count from, and ``over`` the turns that are over by then.
    """

    def __init__(self, p, events, turns, now=None, over=None, kind=Fraction):
        self.p, self.events, self.kind = p, events, kind
        self.ends, self.ks, self.harm, self.drained = [], [], Counter(), Counter()
        self.roll = cache(self._roll)
        begin = now or oracle.start(p)
        tough = tuple((key, getattr(p.victim, key, usual)) for key, usual in TOUGHNESS.items())
        mass = defaultdict(kind)
        for each in itertools.product(*(self._times(event, over) for event in events)):
            times, chance = tuple(time for time, _ in each), math.prod(c for _, c in each)
            mass[times, begin._replace(wounds=()), begin.wounds, tough] += chance
        if over is None:
            mass = self._events(mass, 0)
        for turn in range((over or 0) + 1, (over or 0) + turns + 1):
            self.ends.append(Counter())
            self.ks.append(Counter())
            mass = self._events(self._over(self._rolls(mass, turn), turn), turn)
            mass = self._over(mass, turn + 1)
        self.left = sum(mass.values())
        self.outcomes = sum(self.ends, Counter())

    def _times(self, event, over):
        times = rolled(event["after"])
        later = {time: c for time, c in times.items() if over is None or time > over} or times
        return [(time, chance / sum(later.values())) for time, chance in later.items()]

    def _roll(self, poison, wounds, tough):
        p, victim, found = self.p, SimpleNamespace(**dict(tough)), []
        throws = oracle.throws(poison.dice.count("live"), *oracle.die_of(p, victim))
        for faces, chance in throws.items():
            after, k, spare = oracle.one_roll(p, poison, faces, lumps=False)
            after = after if isinstance(after, str) else after._replace(wounds=())
            for share, harm in oracle.harm_rolls(p, k, victim):
                lost, drained = oracle.wound(p, wounds, harm, spare) if p.victim else ((), set())
                dies = p.victim and drained & set(p.victim.fatal)
                ends = "dead" if dies else after
                found.append((self.kind(chance * share), ends, lost, k, harm, drained))
        return found

    def _rolls(self, mass, turn):
        p, following = self.p, defaultdict(self.kind)
        for (times, poison, wounds, tough), held in mass.items():
            if isinstance(poison, str):
                lost = wounds
                for pool, points in p.victim.recovery.items() if p.victim else ():
                    lost = lessened(p, lost, pool, points)
                following[times, poison, lost, tough] += held
                continue
            for chance, after, lost, k, harm, drained in self.roll(poison, wounds, tough):
                flow = held * chance
                self.ks[-1][k] += flow
                self.harm.update({name: flow * amount for name, amount in harm.items()})
                self.drained.update(dict.fromkeys(drained, flow))
                is_late = turn == p.max_rolls and not isinstance(after, str)
                following[times, "timed_out" if is_late else after, lost, tough] += flow
        return following

    def _over(self, mass, turn):
        """Take out the courses that have ended, if no dose is due from this turn on."""
        going = {}
        for key, held in mass.items():
            times, poison = key[:2]
            may_dose = poison in ("cured", "burnt_out", "out_of_dice") and any(
                event.get("dose") and turn <= time < (self.p.max_rolls or math.inf)
                for event, time in zip(self.events, times, strict=True)
            )
            if isinstance(poison, str) and not may_dose:
                self.ends[-1][poison] += held
            else:
                going[key] = held
        return going

    def _events(self, mass, turn):
        for place, event in enumerate(self.events):
            following, chance = defaultdict(self.kind), self.kind(Fraction(event.get("chance", 1)))
            for (times, *rest), held in mass.items():
                is_due = turn in range(times[place], turn + 1, event.get("every", turn + 1))
                if not is_due or chance < 1:
                    following[times, *rest] += held * (1 - chance * is_due)
                for share, after in happen(self.p, event, *rest) if is_due else ():
                    following[times, *after] += held * chance * share
            mass = following
        return mass
