import random

import numpy as np
import pytest

import aee_analysis as aee

from .oracle import play

INTERVALS = 14
POOLS = ["HP", "CON"]


def mix(seed):
    rng = random.Random(seed)

    def maybe(chance=0.5):
        return rng.random() < chance

    def some(chance):
        return [pool for pool in POOLS if maybe(chance)]

    def harm():
        return {
            pool: (rng.randint(0, 2), rng.randint(2, 3), rng.randint(1, 2)) for pool in some(0.6)
        }

    poison = {"dc": rng.randint(5, 28)}
    if seed % 2:
        count = rng.randint(1, 4)
        poison |= {name: maybe() for name in ("degrees", "virulent")} | {
            "stages": [harm() for _ in range(count)],
            "lasts": [rng.choice([1, 1, 2, 3]) for _ in range(count)],
            "duration": rng.randint(1, 12) if maybe(0.7) else None,
            "top_kills": maybe(0.25),
        }
    else:
        cure = rng.randint(1, 3) if maybe(0.8) else None
        poison |= {name: maybe() for name in ("half", "naturals")} | {
            "first": harm(),
            "again": harm(),
            "cure": cure,
            "consecutive": bool(cure) and maybe(),
            "max_rolls": rng.randint(1, 12) if maybe(0.7) else None,
            "weakens": {pool: rng.randint(1, 3) for pool in some(0.35)},
        }
    victim = {
        "pools": {pool: rng.randint(4, 11) for pool in POOLS},
        "fatal": some(0.7),
        "save": rng.randint(-2, 12),
        "advantage": rng.randint(-1, 1),
        **{
            name: {k: rng.randint(1, 2) for k in some(0.3)}
            for name in ("recovery", "wounds", "armour")
        },
        **{name: some(0.12) for name in ("resists", "immune", "vulnerable")},
    }
    return poison, victim


def written(harm):
    return " + ".join(
        f"{n}d{s}+{b} {pool}" if n else f"{b} {pool}" for pool, (n, s, b) in harm.items()
    )


def analysed(poison, victim):
    inputs = poison | {name: written(poison[name]) for name in ("first", "again") if name in poison}
    if "stages" in poison:
        return aee.analyse(
            aee.Stages(**inputs | {"stages": list(map(written, poison["stages"]))}), victim=victim
        )
    return aee.analyse(aee.Saves(**inputs, victim=aee.Victim(**victim)))


@pytest.mark.parametrize("seed", range(120))
def test_a_random_mix(seed):
    poison, victim = mix(seed)
    ended, saves, harm, going = play(poison, victim, INTERVALS)
    course, times = analysed(poison, victim), range(INTERVALS)

    def same(found, expected):
        assert found == pytest.approx(expected, abs=1e-9)

    table = course.by_roll(INTERVALS)
    over = np.cumsum([sum(ended[end, time] for end in course.chances) for time in times])
    same(table["rolled"].to_numpy(), saves)
    same(table["ended"].to_numpy(), over)
    same(course.time.cdf(list(times)), over)
    same(table["survival"].to_numpy(), 1 - np.cumsum([ended["dead", time] for time in times]))
    for pool in course.harm:
        same(table[f"{pool} so far"].to_numpy(), np.cumsum([harm[pool, time] for time in times]))
    for end, chance in course.chances.items():
        by_now = sum(ended[end, time] for time in times)
        assert by_now - 1e-9 <= chance <= by_now + going + 1e-9
    if not going:
        same(course.rolls.mean, sum(saves))
        for pool in course.harm:
            same(course.harm[pool].mean, sum(harm[pool, time] for time in times))
    assert str(course).startswith(f"DC {poison['dc']}")
