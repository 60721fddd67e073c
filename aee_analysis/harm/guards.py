"""Refuses toughness against a damage type that is mistyped, and so would guard against nothing."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ..inputs import InputError, shown
from ..pairs import KNOWN_TYPES
from .types import is_slip, kind


def check_guards(toughness: Mapping[str, Any], types: Iterable[str], pools: Iterable[str]) -> None:
    """One victim meets many poisons, so a type that is not dealt is refused only as a near miss."""
    dealt = {kind(each): each for each in types}
    known = {*dealt, *KNOWN_TYPES, *map(kind, pools)}
    for name in "armour", "resists", "immune", "vulnerable":
        listed = toughness.get(name)
        for given in () if isinstance(listed, int | None) else listed:
            for meant in () if kind(given) in known else dealt:
                if _is_near(kind(given), meant, known):
                    fault = f" names {shown(given)}, but the harm is to {shown(dealt[meant])}."
                    raise InputError(name, f"{fault} Write it so, and list each type on its own.")


def _is_near(given: str, meant: str, known: set[str]) -> bool:
    """``posion``, ``poisoned``, or ``fire poison`` with no comma."""
    words = {kind(word) for word in re.findall(r"\w+", given)} - {"and", "or"}
    endings = rf"{re.escape(meant)}(?:.|ed|ous|ing)"
    runs_on = meant in words and (words <= known or "," in given)
    return is_slip(given, meant) or bool(re.fullmatch(endings, given)) or runs_on
