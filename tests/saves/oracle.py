"""Both systems, die by die and interval by interval. It shares no code with the package.

Harm is a table of ``(count, sides, bonus)`` by pool, and a victim is a plain table.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product


@cache
def _rolled(count, sides, bonus):
    faces = list(product(range(1, sides + 1), repeat=count))
    return {total + bonus: n / len(faces) for total, n in Counter(map(sum, faces)).items()}


@cache
def _d20(advantage):
    pick = {1: max, 0: lambda a, b: a, -1: min}[advantage]
    faces = Counter(pick(a, b) for a in range(1, 21) for b in range(1, 21))
    return {face: n / 400 for face, n in faces.items()}


def _taken(victim, pool, amount, half):
    amount = max((amount // 2 if half else amount) - victim["armour"].get(pool, 0), 0)
    amount = amount // 2 if pool in victim["resists"] else amount
    return 0 if pool in victim["immune"] else amount * (1 + (pool in victim["vulnerable"]))


def _saves(poison, face, total, state):
    """The outcome if any, the next state, the harm, whether it is halved, and the wait."""
    made, passes = state or (0, 0)
    passed = total >= poison["dc"]
    if poison["naturals"] and face in (1, 20):
        passed = face == 20
    if made == 0 and passed:
        return "resisted", None, poison["first"] if poison["half"] else {}, True, 0
    harm = {} if passed else poison["again" if made else "first"]
    passes = passes + 1 if passed else 0 if poison["consecutive"] else passes
    most = poison["max_rolls"] or (None if poison["again"] or poison["cure"] else 1)
    outcome = "cured" if passes == poison["cure"] else "timed_out" if made + 1 == most else None
    return outcome, (made + 1 if most else 1, passes if poison["cure"] else 0), harm, False, 1


def _stages(poison, face, total, state):
    stage, streak = state or (0, 0)
    over = total - poison["dc"]
    degree = 2 if over >= 0 else 1
    if poison["degrees"]:
        degree = 3 if over >= 10 else 0 if over <= -10 else degree
        degree = min(degree + 1, 3) if face == 20 else max(degree - 1, 0) if face == 1 else degree
    move, streak = [2, 1, -1, -2][degree], streak + 1 if degree == 2 else 0
    if poison["virulent"] and state and degree >= 2:
        move = -1 if degree == 3 or streak == 2 else 0
    stage = min(stage + move, len(poison["stages"]))
    if stage < 1:
        return "cured" if state else "resisted", None, {}, False, 0
    outcome = "dead" if poison["top_kills"] and stage == len(poison["stages"]) else None
    return (
        outcome,
        (stage, streak % 2),
        poison["stages"][stage - 1],
        False,
        poison["lasts"][stage - 1],
    )


def play(poison, victim, intervals):
    """For the first intervals: the chance of each outcome on each, the saves and the harm."""
    pools, rule = list(victim["pools"]), _stages if "stages" in poison else _saves
    ended, saves, harm = defaultdict(float), [0.0] * intervals, defaultdict(float)
    going = {(None, 0, tuple(victim["wounds"].get(pool, 0) for pool in pools)): 1.0}
    for time in range(intervals):
        after = defaultdict(float)
        for (state, wait, wounds), chance in going.items():
            if time == poison.get("duration"):
                ended["timed_out", time] += chance
                continue
            if wait:
                after[state, wait, wounds] += chance
                continue
            saves[time] += chance
            lost = dict(zip(pools, wounds, strict=True))
            bonus = victim["save"] - sum(lost[k] // n for k, n in poison.get("weakens", {}).items())
            for face, share in _d20(victim["advantage"]).items():
                outcome, new, dice, half, wait = rule(poison, face, face + bonus, state)
                for rolled in product(*(_rolled(*each).items() for each in dice.values())):
                    now, weight = dict(lost), chance * share
                    for _, each in rolled:
                        weight *= each
                    for pool, (amount, _) in zip(dice, rolled, strict=True):
                        taken = _taken(victim, pool, amount, half)
                        now[pool] = min(now[pool] + taken, victim["pools"][pool])
                        harm[pool, time] += weight * taken
                    is_dead = any(now[pool] == victim["pools"][pool] for pool in victim["fatal"])
                    if is_dead or outcome:
                        ended["dead" if is_dead else outcome, time] += weight
                    else:
                        after[new, wait, tuple(now.values())] += weight
        going = defaultdict(float)
        for (state, wait, wounds), chance in after.items():
            regained = (victim["recovery"].get(pool, 0) for pool in pools)
            rested = tuple(max(a - b, 0) for a, b in zip(wounds, regained, strict=True))
            going[state, wait - 1, rested] += chance
    return ended, saves, harm, sum(going.values())
