"""The grammar of amounts and of harm levels, such as ``2 x K1 + 7 (2d6) poison damage``.

A formula is a sum. A damage type belongs to all the bare amounts just before it, as in
``1d6 + 1 HP``. Such an amount, or a sum in brackets, never comes to less than 0.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, NamedTuple, NoReturn

from lark import Lark, Token, Tree, UnexpectedInput
from lark.exceptions import VisitError
from lark.lexer import PatternRE, TerminalDef
from lark.visitors import Transformer_NonRecursive, v_args

from ..inputs import InputError, shown
from ..pairs import LETTER, NAME, NOTHING, overrun, straight, unquoted
from . import Dice

LONGEST = 1_000
USUAL_SIDES = (3, 4, 6, 8, 10, 12, 20, 100)

_GRAMMAR = """
    sum: _terms
    _terms: product (SIGN _terms | NAME (RUN_ON _terms | _scale* (SIGN _terms)?))?
    product: _factor _scale*
    _factor: _atom | repeated | averaged | half
    _atom: number | dice | span | level | _bracket
    _bracket: "(" sum ")"
    repeated: number (_TIMES _atom | level)
    averaged: number _bracket
    half: _HALF _atom
    _scale: times | over
    times: _TIMES number
    over: "/" number | _HALVED
    number: NUMBER
    dice: DICE
    span: SPAN
    level: LEVEL
    %ignore " "
"""
_END = rf"(?![-_]?{LETTER})"
_NUMBER = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![.,]?[0-9])"
_DICE = rf"""(?x:
    (?: ([0-9]{{1,9}})?\ ?(?:½|(?<![0-9])1[/\u2044]2|\.5)\ ?d6(?![0-9])
      | ([0-9]{{1,9}})?\ ?[dw]([0-9]{{1,9}}+|%)
      | ([0-9]{{1,9}})[dw](?:{_END}|(?=x\ ?[0-9])) )
    (?![.,]?[0-9] | (?:[a-wyz]|r[or]|c[sf]|min|max)(?!{LETTER}))  # dice rollers' suffixes
)"""
_TERMINALS = {  # where two match, the first wins
    "RUN_ON": r" (?=[0-9½]|d[0-9])",
    "DICE": _DICE,
    "_HALF": rf"(?:half(?: of)?{_END}|(?:½|1/2|0?\.5)(?= ?[x*(k]))(?: ?[x*])?",
    "SPAN": rf"{_NUMBER} ?(?:-|to) ?{_NUMBER}(?!½|/2 ?d| ?[dw][0-9%]|[dw]{_END})",
    "NUMBER": _NUMBER,
    "LEVEL": r"k ?=? ?[0-9]{1,9}(?![0-9])",
    "_TIMES": rf"\*|(?:x|times){_END}|x(?=[kd][0-9]|k ?=)",
    "_HALVED": rf"halved{_END}",
    "SIGN": rf"[+,;&] ?(?:and|plus){_END}|[-−+,;&]|(?:and|plus){_END}",
    "NAME": rf"(?!(?<=[0-9])(?-i:d[A-Z])){NAME}",  # in 2dHP, the d may be dice
}

_ADVICE = "Write amounts with their types, or lower levels, joined by +: '2 x K1 + 1d6 STUN'."
_EACH_ROLL = "Harm is dealt on each roll: leave that out, and give the time between rolls instead."
_CAUSES = {
    r"[0-9]*[.,][0-9]|[½¼¾]": "Use whole numbers, with no point: 1000, or 'half K1'.",
    r"[0-9]*d(?:f\b|[0-9]+[!<>a-z])|[!<>]|k[hl]|d[hl]\b|keep|drop(?!s)|\(?min|explod|reroll"
    r"|highest|lowest|(?:with )?(?:dis)?advantage": (
        "Dice that are kept, dropped, exploded, rerolled, limited or Fudge dice are not supported. "
        "Write plain dice, and a space before the type: '2d6 HP'."
    ),
    r"(?:per|each|every|an?|for|ongoing|persistent|daily)\b|/ ?[a-wyz]": _EACH_ROLL,
    r"-": "Harm cannot be negative: write a loss of 5 with no minus.",
}
"""Advice, by how the text that could not be read begins."""

Amounts = Mapping[str, Dice]
"""By damage type. Dice with no type are under the empty name."""


class _UnclearError(ValueError):
    """Its message goes on from "The text is ..., which"."""


def _refuse(fault: str, advice: str = _ADVICE) -> NoReturn:
    raise _UnclearError(f"{fault}. {advice}")


def _two_ways() -> NoReturn:
    _refuse(
        "can be worked out in two ways",
        "Use brackets, as in '(1d6 + 1) x 10', or put the number first: '2 x 1d6' is 2d6.",
    )


class _Part(NamedTuple):
    """What some of a formula comes to, and what its neighbours must know of how it was written."""

    amounts: Amounts
    has_level: bool = False
    leads: bool = False
    """It is unclear after another bare amount: ``1d6 + 1 x 10``."""
    closes: bool = False
    """It is unclear before another bare amount: ``half 2d6 + 1``."""

    @property
    def is_bare(self) -> bool:
        return not self.has_level and set(self.amounts) == {""}

    @property
    def is_rolled(self) -> bool:
        return any(dice.count for dice in self.amounts.values())

    def each(self, change: Callable[[Dice], Dice]) -> "_Part":
        return self._replace(amounts={name: change(dice) for name, dice in self.amounts.items()})


def _bare(dice: Dice, leads: bool = False) -> _Part:
    return _Part({"": dice}, leads=leads)


def _added(parts: Iterable[_Part]) -> _Part:
    total: dict[str, Dice] = {}
    has_level = False
    for part in parts:
        has_level |= part.has_level
        for name, dice in part.amounts.items():
            total[name] = total[name] + dice if name in total else dice
    return _Part(total, has_level)


def _amount(run: list[_Part]) -> Dice:
    """Bare amounts in a row, added up and held to 0 or more."""
    if any(part.leads for part in run[1:]) or any(part.closes for part in run[:-1]):
        _two_ways()
    dice = _added(run).amounts[""]
    if dice.least < 0 and dice.most <= 0:
        _refuse("never comes to more than 0", "Write no harm as 0.")
    return dice.scaled()


class _Scale(NamedTuple):
    times: int = 1
    divisor: int = 1

    def of(self, part: _Part) -> _Part:
        if part.has_level and self.divisor == 1:  # K1 x 2 is 2 x K1
            return part.each(lambda dice: dice * self.times)
        if self.divisor != 1 and not (part.has_level or part.is_rolled):
            _refuse("has a fraction", "Use whole numbers, or divide dice: '(2d6 + 1) / 2'.")
        scaled = part.each(lambda dice: dice.scaled(*self))
        if part.is_rolled and not part.has_level and not any(scaled.amounts.values()):
            _refuse("never comes to more than 0", "Write no harm as 0.")
        return scaled._replace(leads=True)


@v_args(inline=True)
class _Meaning(Transformer_NonRecursive[Token, _Part]):
    """Works out a parsed formula. Each method is a rule of the grammar."""

    def __init__(self, lower: Callable[[int], Amounts], spelled: Callable[[str], str]) -> None:
        super().__init__(visit_tokens=False)
        self.lower, self.spelled = lower, spelled

    def number(self, digits: str) -> _Part:
        return _bare(Dice(int(digits.replace(",", ""))))

    def dice(self, text: str) -> _Part:
        ((and_a_half, count, sides, sixes),) = re.findall(_DICE, text, re.I)
        if not sides:
            whole_dice = _die(6) * int(sixes or and_a_half or 0)
            return _bare(whole_dice if sixes else whole_dice + _die(3))
        if sides in ("66", "666"):  # a six-sided die for each digit
            die = sum((_die(6).scaled(10**place) for place in range(len(sides))), Dice())
        elif not (die := _die(100 if sides in ("%", "00") else int(sides))).most:
            _refuse("has a die with no sides", "Try d6.")
        return _bare(die * int(count or 1))

    def span(self, text: str) -> _Part:
        low, high = map(int, re.findall("[0-9]+", text.replace(",", "")))
        if low and high % low == 0 and high // low in USUAL_SIDES:
            return _bare(_die(high // low) * low, leads=True)
        if high - low + 1 not in (2, *USUAL_SIDES):
            _refuse(f"has {low} to {high}, a range that no usual dice give", "Write the dice.")
        return _bare(_die(high - low + 1) + Dice(low - 1), leads=True)

    def level(self, text: str) -> _Part:
        return _Part(self.lower(int(re.sub("[^0-9]", "", text))), has_level=True)

    def repeated(self, number: _Part, part: _Part) -> _Part:
        repeated = part.each(lambda dice: dice * number.amounts[""].bonus)
        return repeated._replace(leads=part.leads or not part.is_rolled)

    def averaged(self, number: _Part, part: _Part) -> _Part:
        if part.has_level or not part.is_rolled:
            return self.repeated(number, part)
        stated = number.amounts[""].bonus
        mean = math.floor(sum(dice.mean for dice in part.amounts.values()))
        if stated != mean:
            _refuse(
                f"has {stated} before dice whose average is {mean}",
                f"Leave the {stated} out, or to multiply write '{stated} x' before the bracket.",
            )
        return part

    def half(self, part: _Part) -> _Part:
        return _Scale(divisor=2).of(part)._replace(leads=False, closes=True)

    def times(self, number: _Part) -> _Scale:
        return _Scale(number.amounts[""].bonus)

    def over(self, number: _Part | None = None) -> _Scale:
        divisor = number.amounts[""].bonus if number else 2
        return _Scale(divisor=divisor or _refuse("divides by 0"))

    def product(self, part: _Part, *scales: _Scale) -> _Part:
        for scale in scales:
            part = scale.of(part)
        return part

    def sum(self, *items: Any) -> _Part:
        done: list[_Part] = []
        run: list[_Part] = []  # bare amounts that wait for their type
        sign, name, is_single = "", "", True
        for item in items:
            if isinstance(item, _Scale):
                done[-1] = item.of(done[-1]) if is_single else _two_ways()
            elif isinstance(item, _Part) and sign == "-":
                run.append(_penalty(item, run))
            elif isinstance(item, _Part) and item.is_bare:
                run.append(item)
            elif isinstance(item, _Part):
                done, run = [*done, *([_bare(_amount(run))] if run else []), item], []
            elif item.type == "NAME":
                name, is_single = unquoted(str(item)), len(run) == 1
                if not run:
                    _refuse(f"puts {shown(name)} after a level or another type")
                if name == item and (more := overrun(name)):
                    _refuse(
                        f"has {shown(more)} after its damage type",
                        f'Put "and" before an effect, or quotes round a longer name: "{name}".',
                    )
                done, run = [*done, _Part({self.spelled(name): _amount(run)})], []
            # The article writes '10 STUN 1 BODY'. After more words than one, it may be prose.
            elif item.type == "RUN_ON" and (" " in name or name.casefold() in ("min", "max")):
                _refuse(f"has a number after {shown(name)}")
            elif (sign := item.lower().replace("−", "-")) not in ("+", "-", "plus") and run:
                _refuse(f"has {shown(sign)} after an amount with no type")
        return _added([*done, *([_bare(_amount(run))] if run else [])])


def _die(sides: int) -> Dice:
    return Dice(0, ((sides, 1),))


def _penalty(part: _Part, run: list[_Part]) -> _Part:
    if not run or not part.is_bare:
        _refuse("has a negative amount", _CAUSES["-"])
    if part.is_rolled:
        _refuse("takes dice away", "Only a number can be taken off, as in '2d6 - 1 HP'.")
    return part.each(lambda dice: Dice(-dice.bonus))


@cache
def _parser() -> Lark:
    def define(terminal: TerminalDef) -> None:
        if terminal.name in _TERMINALS:
            terminal.pattern = PatternRE(f"(?i:{_TERMINALS[terminal.name]})")
            terminal.priority = len(_TERMINALS) - list(_TERMINALS).index(terminal.name)

    # The patterns are set afterwards, as lark's own files would need them escaped again.
    declared = "".join(f'{name}: "{name}"\n' for name in _TERMINALS)
    return Lark(_GRAMMAR + declared, start="sum", parser="lalr", edit_terminals=define)


def _dash(found: re.Match[str]) -> str:
    """A dash between two numbers is a range only if they rise. Otherwise it is a minus."""
    low, high = (int(each.replace(",", "")) for each in (found[1], found[3]))
    return found[1] + found[2] + ("-" if low < high else "−")


@lru_cache(maxsize=1024)
def _parsed(line: str) -> Tree[Token]:
    try:
        return _parser().parse(re.sub(rf"({_NUMBER})( ?)-(?= ?({_NUMBER}))", _dash, line))
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            _refuse("ends too soon")
        place = error.pos_in_stream or 0
    # Back to the start of the word or number that the reader stopped in.
    place -= len(re.findall(r"(?:/ ?)?[\w.]*$", line[:place])[0]) if line[place] != " " else 0
    rest = line[place:].strip()
    advice = (each for start, each in _CAUSES.items() if re.match(start, rest, re.I))
    _refuse(f"cannot be read from {shown(rest)} on", next(advice, _ADVICE))


def read_formula(
    text: str, name: str, lower: Callable[[int], Amounts], spelled: Callable[[str], str]
) -> Amounts:
    """What a formula deals. ``lower`` gives a level that it uses, and ``spelled`` a type's name."""
    if len(text) > LONGEST:
        raise ValueError(f"{name} is longer than {LONGEST:,} characters, the limit.")
    line = straight(text).removesuffix(".").strip()
    if line.casefold() in NOTHING:
        return {}
    try:
        try:
            tree = _parsed(line.lstrip("+,;& ").rstrip(",; "))
            return _Meaning(lower, spelled).transform(tree).amounts
        except VisitError as error:
            raise error.orig_exc from None
    except _UnclearError as error:
        raise InputError(name, f" is {shown(text.strip())}, which {error}") from None
    except ValueError as error:
        raise InputError(name, f" is {shown(text.strip())}. {error}") from None


def read_amount(text: str, name: str) -> Dice:
    """A formula with no level and no damage type."""

    def no_more(found: object) -> NoReturn:
        _refuse(f"has {shown(found)} in it" if isinstance(found, str) else "uses a level")

    with advising("Write a whole number of 0 or more, or dice such as 2d6+1."):
        if not text.strip():
            raise InputError(name, f" is empty. {_ADVICE}")
        return read_formula(text, name, no_more, no_more).get("", Dice())


@contextmanager
def advising(advice: str, *, is_harm: bool = True) -> Iterator[None]:
    """Give this advice in a refusal, in place of that about a level of harm."""
    try:
        yield
    except InputError as error:
        *start, words = error.args
        words = words if is_harm else words.replace(_EACH_ROLL, advice)
        raise InputError(*start, words.replace(_ADVICE, advice)) from None
