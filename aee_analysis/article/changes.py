"""What the article should change, most important first, with words to put in its place.

First comes what would spoil a game, then what misleads about a poison's strength, and last the
slips of the pen. Every figure in a replacement is worked out here.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..poison import scenarios
from ..poison.cobra import Bite
from ..poison.course import Course, analyse
from ..poison.poison import Poison
from ..poison.presets import SCHEMES
from ..words import percent
from . import printed
from .claims.claim import figures
from .claims.examples import cost, counts_by_key
from .claims.table import count, mean, rounded
from .claims.trial import SAMPLE_HARM, harm, rolls


class Change(NamedTuple):
    """A heading, the new words, and the claims that they replace."""

    title: str
    replacement: str
    claims: dict[str, tuple[str, ...]]
    """For each part of the article, a few words from each claim. With none, all that fail there."""


def changes() -> list[Change]:
    """Every claim that differs, or holds only in part, falls under one of these."""
    return [*_grave(), *_misleading(), *_small()]


def _example(**inputs: Any) -> Course:
    return analyse(**{"n": 5, "t": 4, "harm": SAMPLE_HARM} | inputs)


def _length(**inputs: Any) -> str:
    return figures(rolls(_example(**inputs)), 1)


def _grave() -> Iterator[Change]:
    worse = _example(worse=True).rolls
    yield Change(
        "Progressively Worse has no average length",
        "Ones add to the target as fast as sixes take from it, so this option has no expected "
        f"number of rolls. At N = 5, T = 4, half of all courses end within {worse.median:,.0f} "
        f"rolls, but one in ten lasts beyond {worse.quantile(0.9):,.0f}. Set a last roll, or add "
        "Blessed Balm.",
        {"Progressively Worse": ()},
    )
    yield Change(
        "The roped climb cannot be finished",
        "Under Exhaustion each die scores only once, so T must not be more than N. For the climb, "
        "take the spent dice up again when the last of them has scored. Devastating need not make "
        "for a harder climb than Progressively Worse: for a party of four it is the easier.",
        {"The scenarios": ("Climb",)},
    )
    yield Change(
        "Exhaustion slows the cure",
        "Each six leaves fewer dice to find the next, so Exhaustion starts hard and then lingers: "
        f"N = 5, T = 4 takes {_length(exhaustion=True)} rolls on average, not {_length()}. It "
        "suits a poison with a long, mild tail. With T above N there is no cure.",
        {"Exhaustion": ()},
    )
    doubled = _example(n=12, t=12, harm={"HP": [3, 10, 25]})
    counts = [figures(count(12, 12, k), 1) for k in range(3)]
    yield Change(
        "Doubling a row finds little over half of the harm",
        f"Doubling N and T leaves the length much as it was ({figures(mean(12, 12), 1)} rolls at "
        "N = T = 12), but not the counts. Multiply the length by the chance of each K with the "
        f"larger pool: here that gives {counts[0]} rolls with no one, {counts[1]} with one, "
        f"{counts[2]} with two and {figures(doubled.k_means[3:].sum(), 1)} with more. Levels of 3, "
        f"10 and 25 HP deal {harm(doubled):.0f} HP.",
        {"Extending the table by doubling": ("Doubling ch", "steady", "so rare", "That ")},
    )
    five, six = (_example(n=n, t=t, fail=3).chances["failed"] for n, t in ((5, 4), (6, 3)))
    yield Change(
        "Three or more ones are not rare enough to ignore",
        f"A roll with three or more ones turns up in {percent(five)} of courses at N = 5, T = 4, "
        f"and in {percent(six)} at N = 6, T = 3. Always say what it does.",
        {"The worked examples": ("K=3 to",), "Setting levels from a target": ("Three or",)},
    )
    fours, fives = ([str(rounded(t, n)) for t in range(1, 9)] for n in (4, 5))
    yield Change(
        "The quick lists are too low",
        "Sixes beyond the target are wasted, so E is often more than 6T/N. From T = 1 to 8, it is "
        f"{', '.join(fours)} for N = 4, and {', '.join(fives)} for N = 5. [The whole of the new "
        "lists is under The quick lists.]",
        {"Setting N and T": ()},
    )


def _misleading() -> Iterator[Change]:
    yield Change(
        "The table rounds E up too soon, and has a few slips",
        "Each K cell is the mean number of rolls, before rounding, times the chance of exactly K "
        "ones. Only the E that is shown is rounded up. [The cells to mend are under Slips in the "
        "table and The recipe's bias.]",
        {"How the table was made": ("as printed",)},
    )
    spread = printed.plain(1, 3).rolls
    yield Change(
        "A course often strays far from its average",
        f"E is only an average. At N = 3, T = 1 it is {figures(spread.mean, 1)}, yet "
        f"{percent(spread.pmf(1))} of courses end on the first roll, and "
        f"{percent(1 - spread.cdf(3))} take four rolls or more.",
        {"How the table was made": ("mean of 2.6", "outside chance")},
    )
    yield Change(
        "Softening the levels makes a poison too weak",
        "Do not soften the levels for + and ++ cells: on the whole, they come up at least as often "
        "as the key says. Only +++ cells come up a little less often.",
        {"Extending the table by doubling": ("Soften",)},
    )
    yield Change(
        "The three Bangs change the length by other amounts",
        f"With N = 5, T = 4 and two fixed ones, a course of {_length()} rolls becomes "
        f"{_length(bang='fading')} under With-A-Bang, {_length(bang='bigger')} under Bigger Bang "
        f"and {_length(bang='over-soon')} under Over Soon. Bigger Bang is longer than raising T, "
        "as fewer dice are rolled. For the same reason, Over Soon may save no time at all.",
        {"With-A-Bang": (), "Bigger Bang": (), "Over Soon": ()},
    )
    yield Change(
        "Blessed Balm is mild",
        "It takes two sixes in one roll to undo a one, so the Balm helps only a little: at N = 5, "
        f"T = 4, levels of 1, 5 and 10 HP deal {figures(harm(_example(balm=True)), 1)} HP, not "
        f"{figures(harm(_example()), 1)}. The swings are as wide on the last roll as on the first.",
        {"Blessed Balm": ()},
    )
    continual = _example(continual=True)
    yield Change(
        "Continual depends on N and T",
        "The harm grows from roll to roll. A course most often burns out if T is N or more, and "
        "reaches its target if T is well below N, so more dice need not be worse. At N = 5, T = 4, "
        f"{percent(continual.chances['burnt_out'])} of courses burn out.",
        {"Continual": ("Harm builds", "Burning", "more dice", "number of rolls")},
    )
    row = printed.plain(4, 5)
    yield Change(
        "A code gives an average, not what will probably happen",
        f"At N = 5, T = 4, a single one comes up {figures(count(4, 5, 1), 1)} times on average, "
        f"though exactly twice in only {percent(row.k_count(1).pmf(2))} of courses. Two ones come "
        f"up at least once in {percent(row.k_count(2).at_least_one)}. A +++ means about an even "
        "chance of more than the number shown.",
        {"The worked examples": ("single one will", "Two ones"), "The key to the table": ()},
    )
    added = _example(harm={"HP": [2, 7, 17]})
    by_key = counts_by_key(4, 5)
    yield Change(
        "The worked examples count eight rolls, not six",
        f"Of the {rounded(4, 5)} rolls, {by_key[1]} have one 1, {by_key[2]} has two, and "
        f"{by_key[0]} have none. Levels of 1, 5 and 10 HP then come to {cost(by_key, (1, 5, 10))} "
        f"HP, and the added levels to {cost(by_key, (2, 7, 17))} HP and a point of STR. (The exact "
        f"averages are {figures(harm(_example()), 1)} and {figures(harm(added), 1)} HP.)",
        {"The worked examples": ("That leaves", "evels")},
    )
    unit = harm(_example(n=6, t=3, harm={"HP": [1, 4, 16]}))
    levels = [round(100 * each / unit) for each in (1, 4, 16)]
    yield Change(
        "The levels for 100 HP fall short",
        f"At N = 6, T = 3, levels of 1, 4 and 16 HP deal {figures(unit, 1)} HP on average. For "
        f"100, scale them up and round: {levels[0]}, {levels[1]} and {levels[2]} HP, which deal "
        f"{harm(_example(n=6, t=3, harm={'HP': levels})):.0f}.",
        {"Setting levels from a target": ("no one", "level for K=2", "true mean")},
    )


def _small() -> Iterator[Change]:
    hero = Poison(8, 1, harm=SCHEMES["Hero System, nested"]).levels
    yield Change(
        "Three of the nested Hero levels are added up wrongly",
        " ".join(f"K={k}: {hero.level(k).replace(' + ', ', ')}." for k in (3, 6, 7)),
        {"Nested damage types": ()},
    )
    totals = Bite().totals
    yield Change(
        "Three of the cobra's totals differ from its rounds",
        f"In all, one bite takes {totals['END']} END, {totals['STUN']} STUN and {totals['BODY']} "
        "BODY.",
        {"The cobra venom": ()},
    )
    devices = {extra: scenarios.code_breaker(skill=3 * extra).course for extra in range(7)}
    yield Change(
        "A code-breaker can have too many dice",
        "Extra dice help only up to a point, as they also bring the pairs of ones that start it "
        f"again. For four digits, {min(devices, key=lambda x: rolls(devices[x]))} extra are best.",
        {"The scenarios": ("Code-breaker",)},
    )
    yield Change(
        "Five dice leave three others",
        "Two given dice show ones in 1 roll of 36, and the other three show none in "
        f"{5**3} of {6**3}. That makes {5**3} in {6**5}, for each of the ten pairs of dice.",
        {"The worked examples": ("first two dice",)},
    )
    matching = sum(5 <= rounded(*pair) <= 7 for pair in printed.PAIRS)
    yield Change(
        "Four slips of the pen",
        f"[Choosing N and T:] {matching} entries match. [Extending the table:] 4-4: "
        f"{', '.join(printed.rows()[4, 4].values())}. [The options:] There are six more options. "
        "[Continual, with five dice locked:] K=5 on every roll.",
        {
            "Choosing N and T": (),
            "Extending the table by doubling": ("as quoted",),
            "The options": (),
            "Continual": ("The K of each",),
        },
    )
