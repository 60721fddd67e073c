"""Poisons and victims of the size that game masters bring."""

import random

import aee_analysis as aee

OPTIONS = "exhaustion", "continual", "worse", "balm", "devastating", "bang"
DICE = (1, 4), (1, 6), (1, 8), (2, 4), (2, 6), (2, 8), (3, 6)


def realistic(seed):
    """N 3 to 10, T 2 to 8, up to three options, up to 12d6, and one to three pools."""
    draw = random.Random(seed)
    rules = dict.fromkeys(draw.sample(OPTIONS, draw.randint(0, 3)), True)
    if "bang" in rules:
        rules["bang"] = draw.choice(["fading", "bigger", "over-soon"])
    count, sides = draw.choice(DICE)
    harm = {
        "HP": [0, *(f"{count * times}d{sides}" for times in (1, 2, 4))],
        "CON": [0, 0, 1, "1d4"],
        "STR": [0, 1, "1d2", "1d4"],
    }
    pools = {"HP": draw.randint(10, 200), "CON": draw.randint(8, 18), "STR": draw.randint(8, 18)}
    names = list(pools)[: draw.randint(1, 3)]
    victim = aee.Victim(
        {name: pools[name] for name in names},
        fatal=names[:2],
        recovery={"HP": draw.choice([0, 0, 0, 1, 2, 5])},
    )
    harm = {name: harm[name] for name in names}
    return aee.Poison(draw.randint(3, 10), draw.randint(2, 8), harm=harm, victim=victim, **rules)
