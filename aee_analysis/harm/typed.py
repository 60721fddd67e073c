"""Harm and victims as they are typed into a box, or after a flag."""

import re
from itertools import combinations, islice
from typing import Any

from ..inputs import shown
from ..pairs import (
    LEVEL,
    LONGEST,
    NAME,
    NOTHING,
    QUOTED,
    WORD,
    pairs,
    quoted,
    read_number,
    straight,
    unquoted,
)
from .levels import DEFAULT_TYPE, Written, level_of, tidy
from .types import MOST_TYPES, kind

_ROW = r"""(?x)
    (?:k\ ?=?\ ?)?([0-9]{1,3})                           # its K
    (?:\ ?(?:[-–]|to)\ ?([0-9]{1,3})|\ ?\+|\ or\ more)?  # and the last, if it has a range
    (?:\ ones?)?(?:\ or\ more)?\ *[\t:=]\s*+([^\t=:]+)
"""


def read_points(name: str, line: str) -> dict[str, Any]:
    """Read points by damage type: ``END=36, 18 BODY``, or just ``100``."""
    if not isinstance(bare := read_number(name, line), str):
        return {DEFAULT_TYPE: bare}
    points = pairs(name, line, "HP=30 or 12 BODY", NAME)
    for one, other in combinations(islice(points, MOST_TYPES), 2):
        if kind(one) == kind(other):
            raise ValueError(f"{name} gives {shown(one)} twice, once as {shown(other)}. Keep one.")
    return points


def read_fatal(name: str, line: str) -> list[str] | None:
    """Read the pools that kill: ``BODY and CON``, or ``none``. It is None for ``all``."""
    if straight(line).casefold() in ("", "all"):
        return None
    return read_names(name, line, "points such as BODY, CON")


def read_names(name: str, line: str, example: str) -> list[str]:
    """Read a list of names: ``poison and fire``, or ``none``."""
    line = straight(line).removesuffix(".")
    if line.casefold() in NOTHING:
        return []
    if not re.fullmatch(rf"(?:{NAME}(?:(?:[ ,;&+/]|\band\b|\bor\b)+|$))+", line, re.I):
        raise ValueError(f"{name} must be {example}, or none, not {shown(line)}.")
    return [unquoted(each) for each in re.findall(rf"(?<!\w){NAME}", line, re.I)]


def read_drains(name: str, line: str) -> dict[str, Any]:
    """Read the pool that each type comes off: ``venom=BODY, delay=none``."""
    return pairs(name, line, "venom=BODY", NAME)


def read_harm(lines: str) -> Written:
    """Read harm as it is typed into a box: ``HP = 1, 5, 2d6`` or ``K2 = 2 x K1``, one to a line."""
    harm: dict[int | str, object] = {}
    for line in filter(None, map(straight, _untabled(lines))):
        for head, value in _entries(line):
            is_level = re.fullmatch(LEVEL, head, re.I)
            key = level_of(head) if is_level else unquoted(head)
            if key in harm:
                advice = "Keep one." if head in line else "Start each line with its K or its type."
                raise ValueError(f"harm gives {shown(head)} twice. {advice}")
            harm[key] = _unwrapped(value) if is_level else _listed(str(key), value)
    return tidy(harm)


def _untabled(lines: str) -> list[str]:
    """A book's table of levels as lines such as ``K2 = 2d6``. Other text stays as it is."""
    every = [line.strip() for line in lines.splitlines() if line.strip()]
    headed = bool(every) and "\t" in every[0] and not re.search("[0-9]", every[0])
    rows = [row for line in every[headed:] if (row := re.fullmatch(_ROW, line, re.I))]
    if len(rows) < max(len(every) - headed, 2):
        return every
    for row, following in zip(rows, [*(int(each[1]) for each in rows[1:]), None], strict=True):
        if row[2] and following != int(row[2]) + 1:
            raise ValueError(
                f"harm does not say what follows K={row[2]}. Add a line for {int(row[2]) + 1}+, "
                f"or write {row[1]}+."
            )
    return [f"K{row[1]} = {row[3]}" for row in rows]


def _entries(line: str) -> list[tuple[str, str]]:
    """Each type or level that a line gives, with what follows its = sign."""
    if len(line) > LONGEST:
        raise ValueError(f"A line of harm is longer than {LONGEST:,} characters, the limit.")
    starts = r"^|[,;] ?|(?<=[0-9\]]) (?![0-9])| (?=k ?=? ?[0-9])"
    found = re.finditer(rf'(?:{starts})({LEVEL}|{NAME}) ?[=:]|"(?:[^"\\]|\\.)*"', line, re.I)
    heads = [each for each in found if each[1]]
    if heads and heads[0].start() == 0:
        ends = [*(head.start() for head in heads[1:]), len(line)]
        return [(head[1], line[head.end() : end]) for head, end in zip(heads, ends, strict=True)]
    if named := re.match("[^=:]*(?=[=:])", line):
        raise ValueError(
            f"The harm line {shown(line)} starts with {shown(named[0].strip())}, which is neither "
            "one level, such as K2 or 3+, nor plain words. Any other name goes in quotes."
        )
    if re.search(WORD, re.sub(r"(?i)none|half|halved|[dwx](?![a-z])", "", line), re.I):
        raise ValueError(
            f"The harm line {shown(line)} has no = sign, to say which K each amount is for. List "
            "one type from K=0 up, as in HP = 1, 5, 10, or give each K a line: K1 = 1d6 poison."
        )
    return [(DEFAULT_TYPE, line)]


def _unwrapped(value: str) -> str:
    value = value.strip(" ,;")
    return unquoted(value) if re.fullmatch(QUOTED, value) else value


def _listed(name: str, value: str) -> list[str]:
    """The amounts of a list. A comma marks thousands only where the others have spaces."""
    value = value.strip(" ,;").removeprefix("[").removesuffix("]").strip(" ,;")
    if re.fullmatch(r"(?:[0-9]+(?:d[0-9]+(?:\+[0-9]+)?)?(?: |$))+", value, re.I):
        items = value.split()
    elif re.search(", |;", value) and not re.search(",(?! |[0-9]{3}(?![0-9d]))", value, re.I):
        items = re.split(", |;", value)
    else:
        items = re.split("[,;]", value)
    if any(re.fullmatch("0[0-9]{2}", item.strip()) for item in items):
        raise ValueError(
            f"Harm for {shown(name)} is {shown(value)}, where a mark between thousands looks like "
            "one between amounts. Write a thousand as 1000."
        )
    return [_unwrapped(item) for item in items]


def write_harm(harm: Written) -> str:
    """The lines that `read_harm` reads."""
    return "\n".join(
        f"{quoted(key)} = {', '.join(map(str, each))}"
        if isinstance(key, str)
        else f"K{key} = {' '.join(each.split())}"
        for key, each in harm.items()
    )
