"""The article's six scenarios. Each works out N and T from the story, and answers in its words.

The article says what K stands for in each, but not how much it costs, so harm here is a count of
falls, alarms and the like. For other amounts, analyse ``scenario.poison.but(harm=...)``.
"""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice

from ..inputs import choice, number, shown, switch, whole
from ..words import Summarised, Summary
from .course import Course
from .poison import MOST_ROLLS, Poison

MOST_PARTY = 20
MOST_SKILL = 100
MOST_HOURS = 168
GRADES = ("ordinary", "difficult", "supreme")


@dataclass(frozen=True, repr=False)
class Scenario(Summarised):
    """A poison that stands for something else."""

    poison: Poison
    working: str
    """Where N and T come from."""

    @property
    def labels(self) -> Mapping[str, str]:
        """The story's words for the engine's outcomes."""
        return self.poison.endings

    @cached_property
    def course(self) -> Course:
        """All the engine's results."""
        return Course(self.poison)

    @property
    def chances(self) -> dict[str, float]:
        """The chance of each outcome that the story has words for."""
        return {label: self.course.chances[name] for name, label in self.labels.items()}

    def summary(self) -> Summary:
        """The dice, how long, how bad and how it ends."""
        told = self.course.summary()
        # Its kinds of harm are plural nouns, such as falls.
        after_one = r"(?<=[:+] 1 )((?:\w+ )??\w+)s\b"
        lines = [(head, re.sub(after_one, r"\1", line)) for head, line in told.lines]
        return replace(told, lines=(("The dice", self.working), *lines))


def weather(party: int = 4, channel: int = 0) -> Scenario:
    """Extreme weather. The land channels it towards the party (1 to 3) or away (-1 or -2)."""
    party, channel = _party(party), whole("channel", channel, -2, 3)
    poison = Poison(
        party,
        max(party + channel, 1),
        name="Extreme weather",
        worse=True,
        balm=True,
        spare="target",
        cancelled_ones_raise=True,
        harm={"rolls in the thick of it": [0, 0, 1], "rolls at its fringes": [0, 1, 0]},
    )
    working = _working(
        {"for the party": party},
        {
            "for the party": party,
            "for the lie of the land": channel,
            "to leave a target of 1": poison.t - party - channel,
        },
    )
    return Scenario(poison.but(endings={"cured": "blown over"}), working)


def product(
    skills: Iterable[int] = (5, 4, 4, 3, 3),
    reputation: int = 0,
    cutting_edge: float = 0,
    cut_throat: bool = False,
) -> Scenario:
    """Product development, by a team with these skills.

    A bad reputation is -1, and a good one is worth 1 to 3 dice. A cutting-edge product raises the
    target by a share of up to 1, and a cut-throat market by a quarter on top of that.
    """
    team, experts, novices = _team("skills", skills)
    reputation = whole("reputation", reputation, -1, 3)
    subtotal = team + 2 * (reputation < 0)
    market = Fraction(5, 4) if switch("cut_throat", cut_throat) else 1
    raised = math.ceil(subtotal * (1 + _share("cutting_edge", cutting_edge)) * market)
    dice = {"for the team": team, "for expertise": experts, "for a good name": max(reputation, 0)}
    target = {
        "for the team": team,
        "for a bad name": subtotal - team,
        "for the product and its market": raised - subtotal,
        "for weak links": novices,
    }
    n, t = sum(dice.values()), sum(target.values())
    harm = {"weeks of delay": [1, 2, 0], "points of fitness lost": _each_one(n)}
    poison = Poison(n, t, name="Product development", harm=harm)
    return Scenario(poison.but(endings={"cured": "launched"}), _working(dice, target))


def glacier(
    party: int = 4,
    skilled: int | None = None,
    difficulty: int = 2,
    fraction: float = 1,
    lowest_skill: int | None = None,
    dice_fraction: float = 1,
) -> Scenario:
    """Crossing a glacier. A ``fraction`` of the difficulty counts towards the target.

    There is a die for each skilled member (by default, all), or for each point of ``lowest_skill``
    if that is given; or a ``dice_fraction`` of those.
    """
    party = _party(party)
    source, count = "for the skilled", _able("skilled", skilled, party)
    if lowest_skill is not None:
        source, count = "for the lowest skill", whole("lowest_skill", lowest_skill, 1, MOST_PARTY)
    n = max(math.ceil(count * _share("dice_fraction", dice_fraction)), 1)
    hard = math.ceil(whole("difficulty", difficulty, 0, MOST_SKILL) * _share("fraction", fraction))
    harm = {"hardships": _each_one(n)}
    poison = Poison(n, party + hard, name="The glacier", continual=True, balm=True, harm=harm)
    working = _working({source: n}, {"for the party": party, "for the difficulty": hard})
    return Scenario(
        poison.but(endings={"cured": "across", "burnt_out": "the ordeal burns out"}), working
    )


def climb(
    party: int = 4,
    climbers: int | None = None,
    difficulty: int = 2,
    pressed: bool = False,
    grade: str = "ordinary",
    as_written: bool = False,
) -> Scenario:
    """A roped climb, with a die for each good climber (by default, all). Three ones break the rope.

    ``as_written`` no die comes back once it has scored, and nobody can get up. Otherwise the party
    takes up all its dice again when they run out.
    """
    party, grade = _party(party), choice("grade", grade, GRADES)
    n, refill = _able("climbers", climbers, party), not switch("as_written", as_written)
    target = {
        "for the party": party,
        "for the difficulty": whole("difficulty", difficulty, 1, 4),
        "for haste": 2 * switch("pressed", pressed),
    }
    poison = Poison(
        n,
        sum(target.values()),
        name="The roped climb",
        exhaustion=True,
        worse=grade == "difficult",
        devastating=grade == "supreme",
        fail=3,
        refill=refill,
        discounted_six_retires=refill and grade == "supreme",
        harm={"falls": _each_one(n)},
    )
    mend = "so spent dice are taken up again" if refill else "so as written nobody gets up"
    working = f"{_working({'for the good climbers': n}, target)} T is more than N, {mend}."
    if n < 3:
        working += (
            f" It takes three ones to break the rope, which {'one die' if n == 1 else 'two dice'} "
            "can never show: so this party is slower than a better one, but safer."
        )
    elif n < party:
        working += " Poor climbers roll no die, and fewer dice show three ones less often."
    labels = {
        "cured": "at the top",
        "failed": "the rope breaks",
        "out_of_dice": "stranded",
        "never": "stuck for ever",
    }
    return Scenario(poison.but(endings=labels), working)


def library(intelligence: Iterable[int] = (14, 12, 10), order: int = 0, hours: int = 8) -> Scenario:
    """Ransacking a library, an hour to a roll, until sixes outnumber ones or time is up.

    Dice are counted as for a `product`, and ``order`` adds up to 3 for well-kept shelves. Each
    searcher with under half the highest INT interrupts the others, and adds 1 to the target.
    """
    searchers, scholars, pests = _team("intelligence", intelligence)
    dice = {
        "for the searchers": searchers,
        "for scholarship": scholars,
        "for well-kept shelves": whole("order", order, 0, 3),
    }
    target = {"for sixes to outnumber ones": 1, "for interruptions": pests}
    poison = Poison(
        sum(dice.values()),
        sum(target.values()),
        name="The library",
        interval="1 hour",
        worse=True,
        max_rolls=whole("hours", hours, 1, MOST_HOURS),
        harm={"alarms": [0, 0, 0, 1]},
    )
    return Scenario(
        poison.but(endings={"cured": "found", "timed_out": "out of time"}), _working(dice, target)
    )


def code_breaker(
    digits: int = 4, skill: int = 6, fraction: float = 1 / 3, rounds: int | None = None
) -> Scenario:
    """A device that locks in a digit with each six, and loses them all on two ones or more.

    A ``fraction`` of its maker's skill adds dice. ``rounds`` is the time there is, if it is short.
    """
    digits = whole("digits", digits, 1, MOST_PARTY)
    extra = math.ceil(whole("skill", skill, 0, 2 * MOST_PARTY) * _share("fraction", fraction))
    poison = Poison(
        digits + extra,
        digits,
        name="The code-breaker",
        interval="1 round",
        exhaustion=True,
        reset=2,
        max_rolls=None if rounds is None else whole("rounds", rounds, 1, MOST_ROLLS),
        harm={"fresh starts": [0, 0, 1], "close calls": [0, 1, 0]},
    )
    working = _working(
        {"for the digits": digits, "for the maker's skill": extra}, {"for the digits": digits}
    )
    return Scenario(
        poison.but(endings={"cured": "the lock opens", "timed_out": "out of time"}), working
    )


def _party(size: int) -> int:
    return whole("party", size, 1, MOST_PARTY)


def _able(name: str, count: int | None, party: int) -> int:
    return party if count is None else whole(f"In a party of {party}, {name}", count, 1, party)


def _share(name: str, value: float) -> Fraction:
    """The simple fraction that was meant: five sixths of 6 must not round up to 6."""
    return number(name, value, 0, 1).limit_denominator(1_000)


def _team(name: str, skills: Iterable[int]) -> tuple[int, int, int]:
    """Its size, and how many have over twice the lowest skill, and under half the highest."""
    is_list = isinstance(skills, Iterable) and not isinstance(skills, str | Mapping)
    listed = list(islice(skills, MOST_PARTY + 1)) if is_list else []
    if not 1 <= len(listed) <= MOST_PARTY:
        raise ValueError(
            f"{name} must list a number for each of 1 to {MOST_PARTY} people, such as 12, 9, 5, "
            f"not {shown(skills)}."
        )
    levels = [whole(f"Each number in {name}", each, 0, MOST_SKILL) for each in listed]
    strong = sum(each > 2 * min(levels) for each in levels)
    return len(levels), strong, sum(2 * each < max(levels) for each in levels)


def _each_one(n: int) -> list[int]:
    return list(range(n + 1))


def _working(dice: Mapping[str, int], target: Mapping[str, int]) -> str:
    def added(letter: str, parts: Mapping[str, int]) -> str:
        terms = " + ".join(f"{count} {reason}" for reason, count in parts.items() if count)
        return f"{letter} = {terms.replace('+ -', '− ')}."

    return f"{added('N', dice)} {added('T', target)}"
