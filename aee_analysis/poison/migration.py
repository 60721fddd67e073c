"""Opens poison files of format 1, whose harm was read by looser rules.

Text that today's grammar reads is left alone. Any other is given the meaning that it had.
"""

import re
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ..dice import Dice
from ..harm.levels import DEFAULT_TYPE, Harm, by_level, level_of, resolve, tidy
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


def from_format_1(document: Mapping[str, Any]) -> dict[str, Any]:
    """The same poison in format 2, with a warning for each thing that was rewritten."""
    new = dict(document) | {_key(document, "format"): 2}
    harm, victim = _key(new, "harm"), _key(new, "victim")
    pools = list(_table(_table(new, "victim"), "pools"))
    with suppress(ValueError):  # what format 1 refused is left for today's reader to refuse
        if _table(new, "harm"):
            new[harm] = _mended(new[harm], [*pools, *_table(new, "heal")])
        if pools and _key(new[victim], "drains") not in new[victim]:
            idle = _near_misses(resolve(tidy(new.get(harm)), False), pools)
            new[victim] = new[victim] | ({"drains": idle} if idle else {})
    return new


def _key(table: Mapping[str, Any], name: str) -> str:
    return next((key for key in table if plain(key) == name), name)


def _table(table: Mapping[str, Any], name: str) -> dict[str, Any]:
    return found if isinstance(found := table.get(_key(table, name)), dict) else {}


def _near_misses(types: Iterable[str], pools: list[str]) -> dict[str, str]:
    victim, idle = Victim(dict.fromkeys(pools, 1)), {}
    for damage in types:
        try:
            victim.pool_of(damage)
        except ValueError:
            idle[damage] = ""
            warnings.warn(
                f"In this older file, the harm to {shown(damage)} still comes off no pool, though "
                "it looks meant for one. If it is, mend its spelling. If not, save the poison.",
                stacklevel=2,
            )
    return idle


def _mended(harm: dict[str, Any], named: list[str]) -> dict[str, Any]:
    """Harm that opens, and still has those of its types that the rest of the file names."""
    if any(isinstance(each, list) for each in harm.values()):
        return harm  # lists were saved as plain numbers and dice
    texts = {k: str(each) for k, each in by_level(harm, "harm").items()}
    old: dict[int, Amounts] = {}
    for k, text in texts.items():
        old[k] = _Reader(text, k, old).sum()
    had = {name.casefold() for amounts in old.values() for name in amounts} - {""}
    if had and any(amounts.get("") for amounts in old.values()):
        return harm
    needed = had & {" ".join(name.casefold().split()) for name in named}
    spelled = {
        k: " + ".join(
            f"{dice} {quoted(name or DEFAULT_TYPE)}"
            for name, dice in amounts.items()
            if name or dice
        )
        or "0"
        for k, amounts in old.items()
    }
    # Each level is tried among lower ones that are known to read.
    refused = [
        k for k in texts if _read({j: spelled[j] for j in old if j < k} | {k: texts[k]}) is None
    ]
    for rewritten in [], refused, list(texts):
        found = _read(texts | {k: spelled[k] for k in rewritten})
        if found is not None and all(map(found.named, needed)):
            break
    else:
        return harm
    changed = [k for k in rewritten if texts[k] != spelled[k]]
    for k in changed:
        warnings.warn(
            f"In this older file, the harm at K={k}, {shown(texts[k])}, is still read as "
            f"{spelled[k]}. If that is not what you meant, type it again as amounts and their "
            "types, such as 2d6 HP. If it is, save the poison.",
            stacklevel=2,
        )
    return {key: spelled[k] if (k := level_of(key)) in changed else harm[key] for key in harm}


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
