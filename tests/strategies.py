"""Random small poisons that use every input."""

from hypothesis import strategies as st

import aee_analysis as aee

from .oracle import COMBINATIONS

READINGS = "cancelled_ones_raise", "cure_first", "discounted_six_retires", "refill"


def sometimes(strategy):
    return st.one_of(st.none(), st.none(), strategy)


def toughness():
    types = st.lists(st.sampled_from(["HP", "STR"]), unique=True)
    some = {
        "bonus": st.integers(-2, 5),
        "rerolls": st.integers(0, 3),
        "armour": st.sampled_from([1, {"HP": 1}, {"HP": 2, "STR": 1}]),
        "resists": types,
        "immune": st.sampled_from([[], ["STR"], ["STR"], ["HP"]]),
        "vulnerable": types,
    }
    return st.one_of(st.just({}), st.fixed_dictionaries({}, optional=some))


@st.composite
def other_dice(draw):
    die = draw(st.sampled_from([2, 3, 4, 6, 10, 20]))
    cure_on = draw(st.integers(max(die // 2, 2), die))
    return {"die": die, "cure_on": cure_on, "harm_on": draw(st.integers(1, cure_on - 1))}


@st.composite
def victims(draw):
    pools = {"HP": draw(st.integers(1, 6))} | draw(st.sampled_from([{}, {"STR": 2}]))
    fatal = draw(st.sampled_from([None, ["HP"], []]))
    wounds = draw(st.integers(0, pools["HP"] - 1))
    return aee.Victim(
        pools, fatal, {"HP": draw(st.integers(0, 2))}, {"HP": wounds}, **draw(toughness())
    )


@st.composite
def poisons(draw, most_n=4, most_t=4):
    inputs = dict(draw(st.sampled_from(COMBINATIONS)))
    n = draw(st.integers(2 if inputs["bang"] else 1, most_n))
    k = st.integers(1, n)
    amounts = st.lists(st.sampled_from([0, 0, 1, 2, 3, "1d2"]), min_size=1, max_size=4)
    return aee.Poison(
        n,
        draw(st.integers(1, most_t)),
        **inputs,
        **draw(st.one_of(st.just({}), other_dice())),
        **{name: draw(st.booleans()) for name in READINGS},
        fixed=draw(st.integers(1, n - 1)) if inputs["bang"] else None,
        rises=draw(sometimes(st.dictionaries(k, st.integers(0, 3), max_size=2))),
        reset=draw(sometimes(k)),
        fail=draw(sometimes(k)),
        max_rolls=draw(sometimes(st.integers(1, 6))),
        spare=draw(st.sampled_from(["lost", "target", "heal"])),
        harm={"HP": draw(amounts), "STR": [0, 0, 1]},
        victim=draw(sometimes(victims())),
    )
