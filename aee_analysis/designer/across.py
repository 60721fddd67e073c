"""Carries a Yags venom over to the engine."""

from typing import Any

from ..companions import yags
from ..harm.victim import Victim
from ..inputs import shown
from .conversion import Conversions, convert


def match(venom: yags.Course, victim: Victim, **choices: Any) -> Conversions:
    """`convert` for a venom's course in Yags, with no options unless you allow them."""
    if not isinstance(venom, yags.Course):
        raise ValueError(
            f"match takes the course of a venom, such as yags.analyse('D'), not {shown(venom)}."
        )
    return convert(venom, victim, **{"options": (), **choices})
