"""Carries a Yags venom over to the engine."""

from typing import Any

from ..companions import yags
from ..harm.victim import Victim
from ..inputs import shown
from ..words import amount
from . import Designs, design


def match(venom: yags.Course, victim: Victim, **choices: Any) -> Designs:
    """Poisons with a roll for each of a venom's checks, on average, and its chance of death.

    ``venom`` is its course in a Yags character, and ``victim`` is whom the poison is for. The
    other ``choices`` are those of `design`.
    """
    if not isinstance(venom, yags.Course):
        raise ValueError(
            f"match takes the course of a venom, such as yags.analyse('D'), not {shown(venom)}."
        )
    if (checks := venom.checks.mean) < 1 - 1e-9:
        raise ValueError(
            f"The venom calls for {amount(checks)} checks on average, but a poison makes at least "
            "one roll. Raise the dose, or take its delivery as done."
        )
    labels: dict[str, Any] = {"name": venom.venom.name, "interval": venom.venom.interval}
    return design(max(checks, 1), dead=venom.chances["dead"], victim=victim, **labels | choices)
