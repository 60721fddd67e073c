"""The claims about amounts of harm: the cobra's totals, nested levels and healing."""

from collections.abc import Iterator

from ...harm.victim import Victim
from ...poison.cobra import Bite
from ...poison.course import analyse
from ...poison.poison import Poison
from ...poison.presets import SCHEMES
from ...words import percent
from .claim import Claim, fact, general, same
from .trial import FAR_MORE, SAMPLE_HARM

_COBRA = {
    "STATS": ("each primary stat", (5, 3, 2, 2, 1, 2, 1), 16),
    "PD": ("PD", (2, 1, 1, 1), 5),
    "ED": ("ED", (2, 1, 1, 1), 5),
    "END": ("END", (10, 6, 4, 2, 2, 2, 2, 2, 2, 2), 32),
    "SKILLS": ("every skill", (1, 1, 1, 1, 1), 5),
    "OCV": ("OCV", (2, 1, 1, 1, 1), 6),
    "DCV": ("DCV", (2, 1, 1, 1, 1), 6),
    "STUN": ("STUN", (10, 10, 5, 3, 3, 2, 3, 3, 2, 2), 43),
    "BODY": ("BODY", (1, 2, 3, 2, 2, 1, 2, 2, 1, 1), 17),
}
"""For each damage type, the terms and the total that the article prints."""

_HERO_TYPES = "END", "STUN", "BODY", "STAT"
_HERO = (
    (5, 0, 0, 0),
    (5, 5, 0, 0),
    (10, 10, 5, 0),
    (15, 15, 10, 5),
    (20, 20, 10, 5),
    (30, 30, 15, 5),
    (45, 45, 25, 10),
    (65, 65, 35, 10),
    (90, 90, 45, 15),
)
"""The nested levels as the article prints them, from K=0."""


def cobra() -> Iterator[Claim]:
    """The venom's totals, against its own rounds."""
    bite = Bite()
    yield same("The venom works for this many rounds after the bite.", 10, len(bite.rounds) - 1)
    for name, (words, terms, stated) in _COBRA.items():
        total = bite.totals[name]
        aside = f"the sum as printed comes to {sum(terms)}" if sum(terms) != total else ""
        yield same(f"In all, one bite takes this much from {words}.", stated, total, aside)


def _amounts(amounts: tuple[int, ...]) -> str:
    return ", ".join(
        f"{each} {name}" for each, name in zip(amounts, _HERO_TYPES, strict=True) if each
    )


def nested() -> Iterator[Claim]:
    """The three schemes."""
    formulas = SCHEMES["Hero System, nested"]
    levels = Poison(8, 1, harm=formulas).levels
    for k, stated in enumerate(_HERO):
        found = tuple(levels.amount(name, k).least for name in _HERO_TYPES)
        yield same(f"The Hero level K={k} is {formulas[k]}.", _amounts(stated), _amounts(found))
    simple = Poison(8, 1, harm=SCHEMES["Hero System, simplified"]).levels
    yield general(
        "The simplified levels follow the advice to grow geometrically.",
        "half as much again, or more",
        (
            FAR_MORE.test(*(simple.amount("END", each).least for each in (k + 1, k)))
            for k in range(8)
        ),
        "steps",
    )


def healing() -> Iterator[Claim]:
    """The article gives no figures, so these are those of its first example, with a victim."""

    def dead(pool: int, recovery: int) -> float:
        victim = Victim({"HP": pool}, recovery={"HP": recovery})
        return analyse(n=5, t=4, harm=SAMPLE_HARM, victim=victim).chances["dead"]

    healed, unhealed = dead(30, 2), dead(30, 0)
    yield fact(
        "Without healing, the effects are much nastier.",
        f"far more deaths ({FAR_MORE.meaning})",
        f"at N = 5, T = 4, a victim with 30 HP dies {percent(unhealed)} of the time, against "
        f"{percent(healed)} if 2 HP come back between rolls",
        FAR_MORE.test(unhealed, healed),
    )
    halved = dead(2 * 30, 0)  # twice the pool is half the harm, and keeps the amounts whole
    yield fact(
        "Halving the levels makes up for it.",
        "no more deaths",
        f"{percent(halved)} with half the harm and no healing, against {percent(healed)}",
        halved <= healed,
    )
