"""The claims in the six scenarios. Each is tried on its preset, with a party of four."""

from collections.abc import Iterator
from itertools import pairwise, product

from ...poison import scenarios
from ...poison.scenarios import Scenario
from ...words import percent
from .claim import Claim, fact, figures, general, more


def _rolls(scenario: Scenario) -> float:
    return scenario.course.rolls.mean


def _success(scenario: Scenario) -> float:
    return scenario.course.chances["cured"]


def _longer(says: str, this: Scenario, that: Scenario) -> Claim:
    found = f"{figures(_rolls(this))} rolls on average, against {figures(_rolls(that))}"
    return fact(says, "longer", found, more(_rolls(this), _rolls(that)))


def _harder(says: str, this: Scenario, that: Scenario, words: str) -> Claim:
    found = f"{percent(_success(this))} {words}, against {percent(_success(that))}"
    return fact(says, "harder", found, more(_success(that), _success(this)))


def claims() -> Iterator[Claim]:
    """Going further."""
    yield _longer(
        "Weather: land that channels it towards the party makes it last (+2 T).",
        scenarios.weather(channel=2),
        scenarios.weather(),
    )
    yield _longer(
        "Product: a bad name is something to overcome.",
        scenarios.product(reputation=-1),
        scenarios.product(),
    )
    yield from _glacier()
    yield from _climb()
    yield from _library()
    yield from _code_breaker()


def _glacier() -> Iterator[Claim]:
    crossing = scenarios.glacier()
    chances = crossing.course.chances
    yield fact(
        "Glacier: burning out overshadows the usual way across.",
        "burns out more often",
        f"{percent(chances['burnt_out'])} burn out and {percent(chances['cured'])} get their sixes",
        more(chances["burnt_out"], chances["cured"]),
    )
    yield _harder(
        "Glacier: a character with no die is a liability.",
        scenarios.glacier(party=5, skilled=4),
        crossing,
        "get their sixes with such a fifth member",
    )


def _climb() -> Iterator[Claim]:
    climbs = product(range(2, 7), range(1, 5))
    yield general(
        "Climb: Exhaustion, with T set to the party plus the difficulty, models the ascent.",
        "the top can be reached",
        (
            _success(scenarios.climb(party, None, hard, as_written=True)) > 0
            for party, hard in climbs
        ),
        "climbs",
        "T is always more than N, and each die scores only once",
    )
    ordinary, difficult, supreme = (scenarios.climb(grade=grade) for grade in scenarios.GRADES)
    mended = "get up if spent dice are taken up again"
    yield _harder("Climb: Progressively Worse makes it harder.", difficult, ordinary, mended)
    yield _harder("Climb: Devastating instead is hardest of all.", supreme, difficult, mended)


def _library() -> Iterator[Claim]:
    search = scenarios.library()
    behind = [Scenario(search.poison.but(t=1 + gap), "") for gap in (2, 3)]
    yield general(
        "Library: while there are dice to roll there is a chance, even at −2 or −3.",
        "a chance",
        (_success(each) > 0 for each in behind),
        "cases",
        f"{' and '.join(percent(_success(each)) for each in behind)} for three searchers in "
        f"{search.poison.max_rolls} rolls",
    )
    yield _harder(
        "Library: a companion of low INT can get in the way.",
        scenarios.library((14, 12, 10, 6)),
        search,
        "find it when INT 6 joins INT 14, 12 and 10",
    )
    tidy = scenarios.library(order=3)
    yield _harder("Library: ill-kept shelves make it harder.", search, tidy, "find it")


def _code_breaker() -> Iterator[Claim]:
    devices = [scenarios.code_breaker(skill=3 * extra) for extra in range(7)]
    quickest = min(devices, key=_rolls)
    yield fact(
        "Code-breaker: Exhaustion suits it, as there is a die for every digit.",
        "the lock can open",
        f"with no extra die it opens {percent(_success(devices[0]))} of the time",
        _success(devices[0]) > 0,
    )
    yield general(
        "Code-breaker: its maker's skill, in extra dice, is what helps.",
        "quicker with each die",
        (more(_rolls(fewer), _rolls(extra)) for fewer, extra in pairwise(devices)),
        "steps up to six extra dice",
        f"four digits take {figures(_rolls(devices[0]))} rolls with no extra die, and "
        f"{figures(_rolls(quickest))} with {quickest.poison.n - quickest.poison.t}",
    )
