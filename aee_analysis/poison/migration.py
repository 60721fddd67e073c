"""Opens poison files of format 1, whose harm was read by looser rules.

Text that today's grammar reads is left alone. Any other is given the meaning that it had.
"""

import re
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ..dice import Dice
from ..harm.levels import Harm, by_level, resolve, tidy
from ..harm.victim import Victim
from ..inputs import plain, shown
from ..pairs import quoted

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"""\s*(?:(?P<unclear>[0-9]+(?:[.,][0-9]+)+)
      | K\ ?=?\ ?(?P<level>[0-9]+)
      | (?P<dice>[0-9]*\ ?d[0-9]+) | (?P<number>[0-9]+)
      | (?P<prose>(?:to|or|per|of|minus|less|[dw])\ ?(?=d?[0-9]))
      | (?P<times>[×*]|(?:x|times)(?!{_LETTER})|x(?=[kd][0-9]|k\ ?=))
      | (?P<plus>[+,;&]\ ?and\b|[+,;&]|(?:and|plus)(?!{_LETTER}))
      | (?P<minus>[-−–]) | (?P<open>\() | (?P<close>\))
      | (?P<word>{_LETTER}(?:{_LETTER}|[^\w\x00-\x7f\s×−–]|[-_'/](?={_LETTER}))*)
      | (?P<other>\S))""",
    re.VERBOSE | re.IGNORECASE,
)

Amounts = dict[str, Dice]
"""By damage type. Dice with no type are under the empty name."""


def from_format_1(keys: Mapping[str, Any]) -> dict[str, Any]:
    """A file's keys in format 2, with a warning for each thing that had to be rewritten."""
    keys = dict(keys)
    victim = {plain(key): each for key, each in _table(keys.get("victim")).items()}
    harm, pools = _table(keys.get("harm")), _table(victim.get("pools"))
    with suppress(ValueError):  # what format 1 refused is left for today's reader to refuse
        if harm and all(isinstance(each, list) for each in harm.values()):
            keys["harm"] = {name: list(map(_amount, each)) for name, each in harm.items()}
        elif harm:
            keys["harm"] = _levels(harm, [*pools, *_table(keys.get("heal"))])
        types = resolve(tidy(keys.get("harm")), False)
        if "drains" not in victim and (idle := _near_misses(types, pools)):
            keys["victim"] = keys["victim"] | {"drains": idle}
    return keys


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _warn(what: str, mend: str) -> None:
    warnings.warn(
        f"In this older file, {what}. If that is not what you meant, {mend}. If it is, save the "
        "poison again.",
        stacklevel=2,
    )


def _near_misses(types: Iterable[str], pools: Iterable[str]) -> dict[str, str]:
    victim, idle = Victim(dict.fromkeys(pools, 1)), {}
    for damage in types:
        try:
            victim.pool_of(damage)
        except ValueError:
            idle[damage] = ""
            _warn(
                f"the harm to {shown(damage)} still comes off no points",
                "name it as the victim's points are named",
            )
    return idle


def _rewritten(text: str, amounts: Amounts) -> str:
    if text != (meaning := _formula(amounts)):
        what = f"the harm {shown(text)} is still read as {meaning}"
        _warn(what, "write just the dice and their type, such as 2d6 HP")
    return meaning


def _formula(amounts: Amounts) -> str:
    """A type stays in it even if its amount is 0, as a pool may be named after it."""
    return " + ".join(f"{n} {quoted(name)}" if name else f"{n}" for name, n in amounts.items())


def _amount(value: object) -> object:
    if isinstance(value, str) and _read({0: value}) is None:
        old = _Reader(value, 0, {}).sum()
        return _rewritten(value, old) if set(old) == {""} else value
    return value


def _levels(harm: dict[str, Any], named: list[str]) -> dict[str, Any]:
    """Levels that open, and still have those of their types that the rest of the file names."""
    given = by_level(harm, "harm")
    texts = {k: str(each) for k, each in given.items()}
    old: dict[int, Amounts] = {}
    for k, text in texts.items():
        old[k] = _Reader(text, k, old).sum()
    had = {name.casefold() for amounts in old.values() for name in amounts} - {""}
    needed = (had or {"hp"}) & {" ".join(name.casefold().split()) for name in named}
    # Each level is tried alone, above one that does no harm.
    refused = [k for k in texts if _read({0: "0", k: texts[k]}) is None]
    for changed in [], refused, list(texts):
        found = _read(texts | {k: _formula(old[k]) for k in changed})
        if found is not None and all(map(found.named, needed)):
            given |= {k: _rewritten(texts[k], old[k]) for k in changed}
            return {str(k): each for k, each in given.items()}
    return harm


def _read(texts: dict[int, str]) -> Harm | None:
    with suppress(ValueError):
        return resolve(texts, False)
    return None


class _Reader:
    """Format 1's reading of a formula, in which any words are a name. A fault is a ValueError."""

    def __init__(self, text: str, k: int, lower: Mapping[int, Amounts]) -> None:
        line = " ".join(text.split()).removesuffix(".")
        if len(text) > 1_000:
            raise ValueError(text)
        line = "0" if line.casefold() in ("", "none", "nothing", "no harm", "-") else line
        line = re.sub(r"(?i)(?<![0-9k=])0+ ?d[0-9]+", "0 ", line)  # no dice could multiply
        self.tokens, self.k, self.lower = [*_TOKEN.finditer(line)], k, lower

    def ahead(self, *kinds: str, steps: int = 0) -> bool:
        return any(token.lastgroup in kinds for token in self.tokens[steps : steps + 1])

    def take(self, kind: str) -> str:
        return self.tokens.pop(0)[kind] if self.ahead(kind) else ""

    def sum(self, bracketed: bool = False) -> Amounts:
        total: Amounts = {}
        bare = Dice()
        self.take("plus")
        while True:
            part = self.part(bracketed)
            is_bare = set(part) == {""}
            bare += part.pop("", Dice())
            while is_bare and self.take("minus"):
                bare += Dice(-int(self.take("number")))
            if name := " ".join(iter(lambda: self.take("word"), "")):
                part, bare = {name: bare * self.times()} if is_bare else self.stuck(), Dice()
            for each, dice in part.items():
                each = next((key for key in total if key.casefold() == each.casefold()), each)
                total[each] = total.get(each, Dice()) + dice
            if self.take("close") if bracketed else not self.tokens:
                return total | ({"": bare} if bare or not total else {})
            if not self.take("plus") and not (name and " " not in name):
                self.stuck()

    def part(self, bracketed: bool) -> Amounts:
        times = 1
        if self.ahead("number") and self.ahead("times", "level", "open", steps=1):
            times = int(self.take("number"))
            self.take("times")
        if level := self.take("level"):
            below = [k for k in self.lower if k <= int(level) < self.k]
            found = self.lower[max(below)]
        elif dice := self.take("dice"):
            count, sides = dice.lower().replace(" ", "").split("d")
            found = {"": Dice(0, ((int(sides), 1),)) * int(count or 1)}
        elif not bracketed and self.take("open"):
            found = self.sum(bracketed=True)
        else:
            found = {"": Dice(int(self.take("number")))}
        times *= self.times()
        return {name: dice * times for name, dice in found.items()}

    def times(self) -> int:
        return int(self.take("number")) if self.take("times") else 1

    def stuck(self) -> Amounts:
        raise ValueError("Format 1 refused this too.")
