"""A spreadsheet's number as its format shows it."""

import operator
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext

_TOKEN = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].|general|.', re.IGNORECASE)
_CONDITION = re.compile(r"\[([<>=]{1,2}) *([-+]?[0-9]*\.?[0-9]+(?:[Ee][-+]?[0-9]+)?)]")
_TESTS = {"<": operator.lt, ">": operator.gt, "=": operator.eq}


def as_shown(value: float, number_format: str) -> str:
    """The digits that show, without units or thousands marks.

    >>> [as_shown(each, '[<0.01]"<0.01";0.00') for each in (0.002, 0.125)]
    ['<0.01', '0.13']
    >>> as_shown(0.00066876, "0.0E+00"), as_shown(0.5549, "0.0%")
    ('6.7e-4', '55.5%')
    """
    tokens = _section(value, number_format)
    pattern = "".join(each for each in tokens if len(each) == 1).upper()
    words = "".join(each.strip('"\\') for each in tokens if each[0] not in "[_*")
    digits = re.search(r"([0#?,]*)(?:\.([0#?]*))?(E[-+])?", pattern.lstrip("<( -"))
    if "general" in words.lower() or set(pattern) & set("/@"):
        return repr(value)
    if not set(pattern) & set("0#"):
        return words.replace("?", "").strip()
    if not (digits and digits[0]):
        return repr(value)
    places, percent = len(digits[2] or ""), "%" * ("%" in pattern)
    with localcontext(rounding=ROUND_HALF_UP):
        number = Decimal(repr(value)) * (100 if percent else 1)
        text = f"{number:.{places}{'e' if digits[3] else 'f'}}"
    return "<" * words.startswith("<") + text + percent


def _section(value: float, number_format: str) -> list[str]:
    """With no conditions, the sections are for numbers above 0, below 0 and equal to it."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    conditions = [next(filter(None, map(_CONDITION.fullmatch, each)), None) for each in sections]
    if not any(conditions):
        return sections[2 if value == 0 and len(sections) > 2 else 0]
    for section, condition in zip(sections, conditions, strict=True):
        if not condition or any(_TESTS[sign](value, float(condition[2])) for sign in condition[1]):
            return section
    return ["General"]
