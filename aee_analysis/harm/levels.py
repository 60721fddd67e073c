"""What each K costs: from harm as it was written to an amount for each damage type and K."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import lru_cache, partial
from itertools import accumulate, groupby
from typing import Any

from ..dice import Dice
from ..inputs import shown, table, text, whole
from ..pairs import LEVEL, quoted
from .types import ByType, kind

MOST_K = 100
DEFAULT_TYPE = "HP"

_NO_AMOUNT = r"(?i) *(?!half|k ?=? ?[0-9]|[dw][0-9%])[a-z]"
_WORDS_FIRST = (
    "A level starts with its amount: '1 STR', or '0 and blinded' for an effect alone. For sudden "
    "death, let the course fail at that K."
)

Written = Mapping[Any, Any]
"""Lists by damage type, or formulas by level."""


class Harm(ByType[tuple[Dice, ...]]):
    """For each damage type, the amounts from K=0 up. The last serves for every higher K."""

    def amount(self, name: str, k: int) -> Dice:
        """What a roll with this K deals of one type."""
        amounts = self[name]
        return amounts[min(k, len(amounts) - 1)]

    def level(self, k: int, spelled: Callable[[str], str] = str) -> str:
        """What a roll with this K deals. With names `quoted`, it always reads back as a formula."""
        parts = [f"{dice} {spelled(name)}" for name in self if (dice := self.amount(name, k))]
        return " + ".join(parts) or "nothing"

    def in_words(self, most: int = MOST_K) -> list[tuple[str, str]]:
        """What each K up to ``most`` deals, in rows such as ``("K=3 or more", "2d6 HP")``."""
        rows = []
        for level, run in groupby(range(min(self.top, most) + 1), self.level):
            first, *later = run
            last = max([first, *later])
            ks = range(first, (most if last == self.top else last) + 1)
            rows.append((f"K={span_in_words(ks, most)}", level))
        return rows

    @property
    def top(self) -> int:
        """The K from which harm no longer changes."""
        return max(map(len, self.values()), default=1) - 1


def span_in_words(ks: Sequence[int], most: int) -> str:
    """Some Ks, of those up to ``most``: ``2``, ``2 to 3`` or ``2 or more``."""
    if ks[0] in (ks[-1], most):
        return str(ks[0])
    return f"{ks[0]} or more" if ks[-1] >= most else f"{ks[0]} to {ks[-1]}"


def level_of(key: object, field: str = "harm") -> int:
    """The K that a key names: ``2``, ``"2"``, ``"K2"``, ``"K=2"`` or ``"2+"``."""
    if isinstance(key, str) and re.fullmatch(LEVEL, " ".join(key.split()), re.I):
        key = int(re.sub("[^0-9]", "", key))
    return whole(f"A K in {field}", key, 0, MOST_K)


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
                "HP = [1, 5, 10], or a formula for each K, as in K1 = '5 HP'."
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
    return [str(each) if each.count or each.bonus < 0 else each.bonus for each in rolled]


def resolve(written: Written, cumulative: bool) -> Harm:
    """Work out formulas, add up the levels if cumulative, and fill in those left out."""
    if all(isinstance(key, str) for key in written):
        stated = {name: dict(enumerate(map(Dice.parse, each))) for name, each in written.items()}
    else:
        stated = _evaluate(*written.items())
    return Harm((name, _fill(levels, cumulative)) for name, levels in stated.items())


def _fill(levels: dict[int, Dice], cumulative: bool) -> tuple[Dice, ...]:
    if cumulative:
        levels = dict(zip(levels, accumulate(levels.values()), strict=True))
    amounts = [levels.get(0, Dice())]
    for k in range(1, max(levels) + 1):
        amounts.append(levels.get(k, amounts[-1]))
    while len(amounts) > 1 and amounts[-1] == amounts[-2]:
        amounts.pop()
    return tuple(amounts)


@lru_cache(maxsize=256)
def _evaluate(*formulas: tuple[int, str]) -> dict[str, dict[int, Dice]]:
    from ..dice.formulas import advising, read_formula

    levels: dict[int, Mapping[str, Dice]] = {}
    spellings: dict[str, str] = {}

    def spelled(name: str) -> str:
        if not (name := text("A damage type", name, 60)):
            raise ValueError("A damage type has no name. Call it HP, say.")
        return spellings.setdefault(kind(name), name)

    for k, each in formulas:
        with advising(_WORDS_FIRST) if re.match(_NO_AMOUNT, each) else nullcontext():
            levels[k] = read_formula(each, f"Harm at K={k}", partial(_lower, levels, k), spelled)
    types = {name: name for name in spellings.values()} or {DEFAULT_TYPE: ""}
    for k, amounts in levels.items():
        if spellings and (bare := amounts.get("")):
            raise ValueError(
                f"Harm at K={k} has {bare} with no damage type. "
                f"Write '{bare} {quoted(next(iter(types)))}', say."
            )
    return {name: {k: levels[k].get(key, Dice()) for k in levels} for name, key in types.items()}


def _lower(levels: Mapping[int, Mapping[str, Dice]], k: int, used: int) -> Mapping[str, Dice]:
    if used >= k:
        fault = "itself" if used == k else f"K{used}, a later level"
    elif below := [level for level in levels if level <= used]:
        return levels[max(below)]
    else:
        fault = f"K{used}, which has no harm"
    raise ValueError(f"It refers to {fault}. A level may use only lower ones.")
