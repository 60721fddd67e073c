"""What each K costs: from harm as it was written to an amount for each damage type and K."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby
from typing import Any

from ..dice import Dice
from ..inputs import shown, table, whole
from .formulas import Amount, Lower, terms
from .types import ByType

MOST_K = 100
DEFAULT_TYPE = "HP"

Written = Mapping[Any, Any]
"""Lists by damage type, or formulas by level."""


class Harm(ByType[tuple[Dice, ...]]):
    """For each damage type, the amounts from K=0 up. The last serves for every higher K."""

    def amount(self, name: str, k: int) -> Dice:
        """What a roll with this K deals of one type."""
        amounts = self[name]
        return amounts[min(k, len(amounts) - 1)]

    def level(self, k: int) -> str:
        """What a roll with this K deals, as a formula."""
        parts = [f"{self.amount(name, k)} {name}" for name in self if self.amount(name, k)]
        return " + ".join(parts) or "nothing"

    def in_words(self, most: int = MOST_K) -> list[tuple[str, str]]:
        """What each K up to ``most`` deals, in rows such as ``("K=3 or more", "2d6 HP")``."""
        rows = []
        for level, run in groupby(range(min(self.top, most) + 1), self.level):
            first, *later = run
            last = max([first, *later])
            is_open = last == min(self.top, most) and first < most
            span = " or more" if is_open else f" to {last}" if later else ""
            rows.append((f"K={first}{span}", level))
        return rows

    @property
    def top(self) -> int:
        """The K from which harm no longer changes."""
        return max(map(len, self.values()), default=1) - 1


def level_of(key: object, field: str = "harm") -> int:
    """The K that a key names: ``2``, ``"2"``, ``"K2"`` or ``"K=2"``."""
    found = (
        re.fullmatch(r"\s*(?:k\s*=?\s*)?([0-9]{1,9})\s*", key, re.I)
        if isinstance(key, str)
        else None
    )
    return whole(f"A K in {field}", int(found[1]) if found else key, 0, MOST_K)


def by_level(value: Mapping[Any, Any], field: str) -> dict[int, Any]:
    """A table with its keys read as levels, in order."""
    levels: dict[int, Any] = {}
    for key, each in value.items():
        if (k := level_of(key, field)) in levels:
            raise ValueError(f"{field} gives K={k} twice. Keep one.")
        levels[k] = each
    return dict(sorted(levels.items()))


def tidy(harm: object) -> Written:
    """Harm in the form it was given, with plain keys and values."""
    if isinstance(harm, list | tuple):
        harm = {DEFAULT_TYPE: harm}
    written = table("harm", harm, "{'HP': [1, 5, 10]}")
    listed = [_is_list(each) for each in written.values()]
    if any(listed):
        if not all(listed):
            raise ValueError(
                "harm mixes lists with single levels. Give a list for each damage type, as in "
                "{'HP': [1, 5, 10]}, or a formula for each K, as in {1: '5 HP'}."
            )
        return dict(ByType((name, _tidy_list(name, list(each))) for name, each in written.items()))
    for key, each in written.items():
        if isinstance(key, str) and not re.search("[0-9]", key):
            raise ValueError(
                f"Harm for {shown(key)} must be a list from K=0 up, such as [1, 5, 10], "
                f"not {shown(each)}."
            )
    return {
        k: each if isinstance(each, str) else str(Dice.parse(each, f"Harm at K={k}"))
        for k, each in by_level(written, "harm").items()
    }


def _is_list(value: object) -> bool:
    """A set has no order, and a Series may have its own idea of K."""
    return isinstance(value, list | tuple | range) or (
        getattr(value, "ndim", 0) == 1 and not hasattr(value, "index")
    )


def _tidy_list(name: object, amounts: Sequence[object]) -> list[int | str]:
    if not 1 <= len(amounts) <= MOST_K + 1:
        raise ValueError(
            f"Harm for {shown(name)} must list 1 to {MOST_K + 1} amounts, not {len(amounts)}."
        )
    rolled = [
        Dice.parse(each, f"Harm for {shown(name)} at K={k}") for k, each in enumerate(amounts)
    ]
    return [str(each) if each.dice or each.bonus < 0 else each.bonus for each in rolled]


def resolve(written: Written, cumulative: bool) -> Harm:
    """Work out formulas, add up the levels if cumulative, and fill in those left out."""
    if all(isinstance(key, str) for key in written):
        stated = {name: dict(enumerate(map(Dice.parse, each))) for name, each in written.items()}
    else:
        stated = _evaluate(written)
    return Harm((name, _fill(name, levels, cumulative)) for name, levels in stated.items())


def _fill(name: str, levels: dict[int, Dice], cumulative: bool) -> tuple[Dice, ...]:
    for k, each in levels.items():
        if each.least < 0:
            raise ValueError(
                f"Harm for {name!r} at K={k} is {each}, which can be below 0. Raise it."
            )
    if cumulative:
        levels = dict(zip(levels, accumulate(levels.values()), strict=True))
    amounts = [levels.get(0, Dice())]
    for k in range(1, max(levels) + 1):
        amounts.append(levels.get(k, amounts[-1]))
    while len(amounts) > 1 and amounts[-1] == amounts[-2]:
        amounts.pop()
    return tuple(amounts)


def _evaluate(formulas: Mapping[int, str]) -> dict[str, dict[int, Dice]]:
    parsed = {k: list(terms(formula, k)) for k, formula in formulas.items()}
    named = [term.type for each in parsed.values() for term in each if isinstance(term, Amount)]
    spelling = {name.casefold(): name for name in reversed(named)}
    types = [spelling[name] for name in dict.fromkeys(map(str.casefold, named)) if name]
    stated = ByType((name, dict.fromkeys(formulas, Dice())) for name in types or [DEFAULT_TYPE])
    for k, each in parsed.items():
        for term in each:
            if isinstance(term, Lower):
                _check_lower(k, term.k, formulas)
                below = [level for level in formulas if level <= term.k]
                for levels in stated.values():
                    levels[k] += levels[below[-1]] * term.times
            elif term.type or not types:
                stated[term.type or DEFAULT_TYPE][k] += term.dice
            elif term.dice:
                raise ValueError(
                    f"Harm at K={k} has {term.dice} with no damage type. "
                    f"Write '{term.dice} {types[0]}', say."
                )
    return dict(stated)


def _check_lower(k: int, used: int, formulas: Mapping[int, str]) -> None:
    if used >= k:
        fault = "itself" if used == k else f"K{used}, a later level"
    elif used < min(formulas):
        fault = f"K{used}, which has no harm"
    else:
        return
    raise ValueError(
        f"Harm at K={k} is {shown(formulas[k])}, which refers to {fault}. "
        "A level may use only lower ones."
    )
