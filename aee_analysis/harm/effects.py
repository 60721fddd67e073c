"""What happens besides harm: the words that follow an amount, and the Ks that bring each."""

import re
from collections.abc import Mapping

from ..pairs import NOTHING, QUOTED, WORD, straight
from .levels import MOST_K, Written
from .types import ALIASES, D20_DAMAGE

_JOINT = rf"(?:[,;] ?(?:and |plus )?| and | & |(?<=[a-z]) plus )(?={WORD})"
_TYPE = "|".join(sorted({*ALIASES, *ALIASES.values(), *D20_DAMAGE})) + "|(?-i:[A-Z]{2,})"
_AMOUNT = r"(?:[0-9]+|\b(?:an?|one|two|three|four|five|six|ten))"
_TIME = "second|round|turn|minute|hour|day|week|month|year"
_HARM = rf"""(?xi)
    ^(?:{_TYPE})\b                                          # STR 1
  | {_AMOUNT}\ ?(?:points?\b|(?:{_TYPE})\b(?!\ (?:check|sav)))  # loses 2 STR
  | (?:[,;+&]|\band|\bplus)\ ?[0-9]                         # sickened and 3 stun
  | (?<![a-z])d[0-9]++(?:\ ?[-+]\ ?[0-9]+)?+(?!\ (?:{_TIME}))  # dice that are not a time
  | \b(?:k\ ?[0-9]|damage\b|negates|for\ half|half\.?$)
"""
"""Words that may deal harm, or change it. They stay in the formula, which refuses them."""


def split(formula: str) -> tuple[str, str]:
    """A formula's amounts, and any words that follow them.

    >>> split("2d6 poison and sickened 1")
    ('2d6 poison', 'sickened 1')
    """
    line = straight(formula)
    for found in re.finditer(rf"(?<!\w)(?:{QUOTED})|({_JOINT})", line, re.I):
        amounts, words = line[: found.start()], line[found.end() :].removesuffix(".")
        if found[1] and amounts and amounts.count("(") == amounts.count(")"):
            return (formula, "") if re.search(_HARM, words) else (amounts, words)
    return formula, ""


def parted(harm: Written, effects: Mapping[int, str]) -> tuple[Written, dict[int, str]]:
    """Harm without the words after its amounts, and the effects with them."""
    amounts, every = dict(harm), dict(effects)
    for k, formula in harm.items():
        if isinstance(k, int):
            amounts[k], words = split(formula)
            if words not in every.get(k, ""):
                every[k] = f"{words}; {every[k]}" if k in every else words
    return amounts, dict(sorted(every.items()))


def spans(effects: Mapping[int, str], cumulative: bool) -> dict[int, range]:
    """The Ks that bring each effect: up to the next one or, if cumulative, all from its own."""
    ends = [*effects, MOST_K + 1][1:]
    return {
        k: range(k, MOST_K + 1 if cumulative else end)
        for k, end in zip(effects, ends, strict=True)
        if effects[k].casefold() not in NOTHING
    }
