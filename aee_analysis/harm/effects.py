"""What happens besides harm: the words that follow an amount, and the Ks that bring each."""

import re
from collections.abc import Mapping

from ..inputs import shown
from ..pairs import KNOWN_TYPES, NOTHING, QUOTED, WORD, straight
from .levels import MOST_K, Written

_JOINT = rf"(?:[,;] ?(?:and |plus )?| and | & |(?<=[a-z]) plus )(?={WORD})"
_TYPE = "|".join(sorted(KNOWN_TYPES)) + "|(?-i:[A-Z]{2,})"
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
_DEATH = r"""(?xi)
    (?:^|\b(?:target|victim|creature|he|she|it|they|you|and)\ )
    (?:dies?|is\ (?:killed|slain|dead))(?:\ instantly|\ outright)?$
  | ^(?:instant\ |sudden\ )?(?:death|dead)$
"""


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
    halves = {k: split(formula) for k, formula in harm.items() if isinstance(k, int)}
    if not halves:
        return amounts, dict(sorted(every.items()))
    sums = " + ".join(amount for amount, _ in halves.values())
    dealt = "|".join(map(re.escape, re.findall(rf"[0-9)] ?({WORD})(?![0-9])", sums, re.I)))
    for k, (amount, words) in halves.items():
        # "Stun 3" is an effect, unless some level deals Stun.
        if dealt and re.search(rf"(?i)\b(?:{dealt}) [0-9]|{_AMOUNT} ?(?:{dealt})$", words):
            continue
        if re.search(_DEATH, words):
            raise ValueError(
                f"Harm at K={k} says {shown(words)}, but words change no figure. For sudden death, "
                f"leave them out, let the course fail at a K of {k}, and call that ending death."
            )
        amounts[k] = amount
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
