"""Sliders for the article's scenarios and its cobra venom, each in its own terms."""

import re
from collections.abc import Callable, Mapping
from inspect import signature

from ..harm.victim import Victim
from ..inputs import typed
from ..plots.scenarios import comparison_charts, scenario_charts
from ..poison import scenarios
from ..poison.cobra import Bite
from ..poison.poison import Poison
from ..poison.scenarios import Scenario
from ..words import Summary, amount, percent
from .controls import Control, line, menu, slider, switch
from .dashboard import Dashboard, Settings, View
from .files import poison_links
from .party import PartyBoard

_FRACTIONS = {
    "all": 1,
    "three quarters": 3 / 4,
    "half": 1 / 2,
    "a third": 1 / 3,
    "a quarter": 1 / 4,
}


def weather() -> Dashboard:
    """Sliders for extreme weather."""
    controls = {
        "party": slider("Party", 4, 1, 12, "Everyone rolls a die."),
        "channel": slider("Channel", 0, -2, 3, "Above 0, the land guides the weather at them."),
    }
    return _dashboard(scenarios.weather, controls)


def product() -> Dashboard:
    """Sliders for product development."""
    names = {"bad": -1, "none": 0, "fair (1 die)": 1, "good (2 dice)": 2, "great (3 dice)": 3}
    edges = {"ordinary": 0, "cutting-edge (+50%)": 0.5, "unheard of (+100%)": 1}
    controls = {
        "skills": line("Skills", "5, 4, 4, 3, 3", "A number for each member of the team."),
        "reputation": menu("Reputation", names, 0, "A good one adds dice, a bad one 2 sixes."),
        "cutting_edge": menu("Product", edges, help="A bold one needs more sixes."),
        "cut_throat": switch("Cut-throat market", help="A quarter more sixes on top."),
    }
    return _dashboard(scenarios.product, controls, lambda now: {"skills": _numbers(now["skills"])})


def glacier() -> Dashboard:
    """Sliders for crossing a glacier."""
    controls = {
        "party": slider("Party", 4, 1, 12, "Each needs a six, skilled or not."),
        "unskilled": slider("Unskilled", 0, 0, 11, "They roll no die."),
        "difficulty": slider("Difficulty", 2, 0, 20, "Adds to the sixes needed."),
        "fraction": menu("Fraction", _FRACTIONS, help="How much of the difficulty counts."),
        "by_skill": switch("Take the dice from the lowest skill instead"),
        "lowest_skill": slider("Lowest skill", 5, 1, 20),
        "dice_fraction": menu("Dice used", _FRACTIONS, help="How many of those dice are rolled."),
    }

    def inputs(now: Settings) -> Settings:
        if now["by_skill"]:
            return {}
        return {"skilled": _the_rest(now["party"], now["unskilled"]), "lowest_skill": None}

    def idle(now: Settings) -> set[str]:
        return {"unskilled" if now["by_skill"] else "lowest_skill"}

    return _dashboard(scenarios.glacier, controls, inputs, idle)


def climb() -> Dashboard:
    """Sliders for the roped climb."""
    controls = {
        "party": slider("Party", 4, 1, 12, "Everyone on the rope."),
        "poor": slider("Poor climbers", 0, 0, 11, "Climbing under +2, and STR + DEX under 16."),
        "difficulty": slider("Difficulty", 2, 1, 4, "Adds to the sixes needed."),
        "pressed": switch("Under attack, or in haste", help="Two more sixes."),
        "grade": menu(
            "Grade",
            scenarios.GRADES,
            help="Difficult adds Progressively Worse; supreme adds Devastating.",
        ),
        "as_written": switch("As the article has it", help="Spent dice never come back."),
    }
    return _dashboard(
        scenarios.climb, controls, lambda now: {"climbers": _the_rest(now["party"], now["poor"])}
    )


def library() -> Dashboard:
    """Sliders for ransacking a library."""
    controls = {
        "intelligence": line("INT", "14, 12, 10", "A number for each searcher."),
        "order": slider("Order", 0, 0, 3, "Extra dice for well-kept shelves."),
        "hours": slider("Hours", 8, 1, 48, "The time there is, at a roll an hour."),
    }
    return _dashboard(
        scenarios.library, controls, lambda now: {"intelligence": _numbers(now["intelligence"])}
    )


def code_breaker() -> Dashboard:
    """Sliders for the code-breaker."""
    controls = {
        "digits": slider("Digits", 4, 1, 10, "Each needs a six."),
        "skill": slider("Maker's skill", 6, 0, 20, "Of whoever built the device."),
        "fraction": menu("Fraction", _FRACTIONS, 1 / 3, "This much of the skill adds dice."),
        "hurried": switch("Time is short"),
        "rounds": slider("Rounds", 10, 1, 60),
    }
    return _dashboard(
        scenarios.code_breaker,
        controls,
        lambda now: {} if now["hurried"] else {"rounds": None},
        lambda now: set() if now["hurried"] else {"rounds"},
    )


def cobra(poison: Poison) -> Dashboard:
    """Sliders for one hero, bitten by the article's cobra and by an engine poison like it."""
    controls = {
        "body": slider("BODY", 20, 1, 40, "The hero dies when it is gone."),
        "stun": slider("STUN", 40, 1, 80, "The hero is knocked out when it is gone."),
        "recovery": slider("Recovery", 0, 0, 5, "STUN regained each round."),
        "clothing": switch("Clothing", help="Delays the venom by a round."),
        "tourniquet": switch("Tourniquet", help="Doubles the time between its steps."),
        "treated": switch("Antivenom", help="Stops it, and gives back some stats and skills."),
        "antivenom": slider("After round", 6, 2, 24),
    }

    def view(now: Settings) -> View:
        pools = {"BODY": now["body"], "STUN": now["stun"]}
        hero = Victim(pools, ["BODY"], {"STUN": now["recovery"]})
        antivenom = now["antivenom"] if now["treated"] else None
        bite = Bite(hero, now["clothing"], now["tourniquet"], antivenom)
        told, course = bite.summary(), bite.with_dice(poison)
        body = amount(course.harm["BODY"].mean)
        dice = (
            f"Chance of death: {percent(course.chances['dead'])}. Chance that STUN runs out: "
            f"{percent(course.drained['STUN'])}. {body} BODY on average."
        )
        summary = Summary(told.title, (*told.lines, ("With dice", dice)))
        return View(summary, comparison_charts(bite, poison))

    return Dashboard(controls, view, idle=lambda now: set() if now["treated"] else {"antivenom"})


def cobra_party(poison: Poison) -> PartyBoard:
    """Sliders for four heroes, all bitten by an engine poison like the cobra's."""
    party = {
        "Giant": Victim({"BODY": 36, "STUN": 60}, ["BODY"]),
        "Knight": Victim({"BODY": 26, "STUN": 45}, ["BODY"], recovery={"STUN": 2}),
        "Hurt scout": Victim({"BODY": 26, "STUN": 35}, ["BODY"], wounds={"BODY": 10}),
        "Scholar": Victim({"BODY": 20, "STUN": 25}, ["BODY"]),
    }
    return PartyBoard(poison, party)


def _dashboard(
    make: Callable[..., Scenario],
    controls: Mapping[str, Control],
    inputs: Callable[[Settings], Settings] = lambda _: {},
    idle: Callable[[Settings], set[str]] = lambda _: set(),
) -> Dashboard:
    """A control goes to the input of the same name, unless ``inputs`` works that one out."""
    names = signature(make).parameters

    def view(now: Settings) -> View:
        scenario = make(**{name: now[name] for name in names if name in now} | dict(inputs(now)))
        link = poison_links(scenario.poison, "Save as a poison file")
        return View(scenario.summary(), scenario_charts(scenario), link)

    return Dashboard(controls, view, idle=idle)


def _numbers(text: str) -> list[int | float | str]:
    return [typed(each) for each in re.split(r"[,;\s]+", text) if each]


def _the_rest(party: int, unable: int) -> int:
    if unable >= party:
        raise ValueError(
            f"In a party of {party}, at most {party - 1} can go without a die, not {unable}: "
            "someone has to roll."
        )
    return party - unable
