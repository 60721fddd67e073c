"""Reads one harm level as people write it, such as ``2 x K1 + 1d6 STUN + 3HP``.

A formula is a sum of parts. A part is an amount, a lower level or a sum in brackets, which a number
may multiply. A damage type belongs to all the bare amounts just before it, as in ``1d6 + 1 HP``.
"""

import re
from typing import NamedTuple, NoReturn

from ..dice import TERM, Dice
from ..inputs import shown

LONGEST = 1_000

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<unclear>[0-9]+(?:[.,][0-9]+)+)
      | (?P<level>K\ ?=?\ ?[0-9]{{1,9}}(?![0-9]))
      | (?P<amount>{TERM}(?![0-9]))
      | (?P<prose>(?:to|or|per|of|minus|less|[dw])\ ?(?=d?[0-9]))
      | (?P<times>[×*]|(?:x|times)(?!{_LETTER})|x(?=[kd][0-9]|k\ ?=))
      | (?P<plus>[+,;&]\ ?and\b|[+,;&]|(?:and|plus)(?!{_LETTER}))
      | (?P<minus>[-−–])
      | (?P<open>\() | (?P<close>\))
      | (?P<word>{_LETTER}(?:{_LETTER}|[^\w\x00-\x7f\s×−–]|[-_'/](?={_LETTER}))*)
      | (?P<other>\S)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_ADVICE = (
    "Write amounts with their types, or lower levels, joined by +: '2 x K1 + 1d6 STUN + 3 HP'."
)


class Amount(NamedTuple):
    """So much of a damage type. The type is empty if none was written."""

    dice: Dice
    type: str


class Lower(NamedTuple):
    """So many times another level."""

    times: int
    k: int


Terms = list[Amount | Lower]


def terms(formula: str, k: int) -> Terms:
    """The parts that are added up at level k."""
    if len(formula) > LONGEST:
        raise ValueError(f"Harm at K={k} is longer than {LONGEST:,} characters, the limit.")
    formula = " ".join(formula.split()).removesuffix(".")
    if formula.casefold() in ("", "none", "nothing", "no harm", "-"):
        return []
    return _Reader(formula, k).sum()


class _Reader:
    """Takes the tokens of a formula from left to right."""

    def __init__(self, formula: str, k: int) -> None:
        self.formula, self.name = formula, f"Harm at K={k}"
        self.tokens, self.place = list(_TOKEN.finditer(formula)), 0

    def ahead(self, steps: int = 0) -> str | None:
        """The kind of a coming token, or None past the end."""
        place = self.place + steps
        return self.tokens[place].lastgroup if place < len(self.tokens) else None

    def take(self, kind: str) -> str:
        """The next token if it is of this kind, or else nothing."""
        if self.ahead() != kind:
            return ""
        self.place += 1
        return self.tokens[self.place - 1][kind]

    def sum(self, bracketed: bool = False) -> Terms:
        """Parts up to the end, or up to the closing bracket."""
        done: Terms = []
        bare: Terms = []
        self.take("plus")
        while True:
            bare += self.part(bracketed)
            while self.ahead() == "minus" and _all_bare(bare):
                bare.append(self.penalty())
            if name := " ".join(iter(lambda: self.take("word"), "")):
                if not _all_bare(bare):
                    self.refuse(f"puts {shown(name)} after a level or another type")
                bare = self.multiplied([Amount(_total(bare), name)], len(bare) == 1)
            if not _all_bare(bare):
                done, bare = done + bare, []
            if self.take("close") if bracketed else self.ahead() is None:
                return done + bare
            # The article writes '10 STUN 1 BODY'. After more words than one, it may be prose.
            runs_on = len(name.split()) == 1 and self.ahead() == "amount"
            if not self.take("plus") and not runs_on:
                self.stuck()

    def part(self, bracketed: bool) -> Terms:
        """An amount, a level or a bracket, with the numbers that multiply it."""
        times = 1
        if self.ahead() == "amount" and self.ahead(1) in ("times", "level", "open"):
            times = self.multiplier()
            self.take("times")
        found: Terms
        if level := self.take("level"):
            found = [Lower(1, int(level.lstrip("Kk\N{KELVIN SIGN}= ")))]
        elif amount := self.take("amount"):
            found = [Amount(Dice.parse(amount, self.name), "")]
        elif not bracketed and self.take("open"):
            found = self.sum(bracketed=True)
        else:
            self.stuck()
        return _scaled(self.multiplied(found), times)

    def multiplied(self, found: Terms, is_clear: bool = True) -> Terms:
        """Apply a multiplier that comes last, as in ``K1 x 2``."""
        if not self.take("times"):
            return found
        if not is_clear or any(isinstance(each, Amount) and each.dice.dice for each in found):
            self.unclear_product()
        return _scaled(found, self.multiplier())

    def multiplier(self) -> int:
        """A plain number."""
        amount = Dice.parse(self.take("amount") or self.stuck(), self.name)
        return self.unclear_product() if amount.dice else amount.bonus

    def penalty(self) -> Amount:
        """A number that is taken off the amount before it, as in ``1d6 - 1``."""
        self.take("minus")
        amount = Dice.parse(self.take("amount") or self.stuck(), self.name)
        if amount.dice:
            self.refuse("takes dice away", "Only a number can be taken off, as in '2d6 - 1 HP'.")
        return Amount(Dice(-amount.bonus), "")

    def unclear_product(self) -> NoReturn:
        """At many tables ``1d6 x 10`` is one die, scaled; here it would be ten dice."""
        self.refuse(
            "can be multiplied out in two ways",
            "Put the number first, as in '2 x (1d6 + 1) HP', where twice 1d6 is 2d6.",
        )

    def stuck(self) -> NoReturn:
        """Say why the next token will not do."""
        if self.ahead() is None:
            self.refuse("ends too soon")
        if self.ahead() == "minus":
            self.refuse("has a negative amount", "Harm is 0 or more: write a loss of 5 as '5 HP'.")
        if unclear := self.take("unclear"):
            self.refuse(f"has {shown(unclear)}", "Use whole numbers, with no point or comma.")
        rest = self.formula[self.tokens[self.place].start() :].strip()
        self.refuse(f"cannot be read from {shown(rest)} on")

    def refuse(self, fault: str, advice: str = _ADVICE) -> NoReturn:
        """Name the level, the formula, its fault and what would do."""
        raise ValueError(f"{self.name} is {shown(self.formula)}, which {fault}. {advice}")


def _all_bare(found: Terms) -> bool:
    return all(isinstance(each, Amount) and not each.type for each in found)


def _total(found: Terms) -> Dice:
    return sum((each.dice for each in found if isinstance(each, Amount)), Dice())


def _scaled(found: Terms, times: int) -> Terms:
    return [
        Amount(each.dice * times, each.type)
        if isinstance(each, Amount)
        else Lower(each.times * times, each.k)
        for each in found
    ]
