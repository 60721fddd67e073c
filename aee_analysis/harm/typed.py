"""Harm and victims as they are typed into a box, or after a flag."""

import re
from typing import Any

from ..inputs import shown, typed
from ..pairs import NAME, NOTHING, pairs, read_number, straight, unquoted
from .levels import DEFAULT_TYPE, Written, tidy


def read_points(name: str, line: str) -> dict[str, Any]:
    """Read points by damage type: ``END=36, 18 BODY``, or just ``100``."""
    if not isinstance(bare := read_number(name, line), str):
        return {DEFAULT_TYPE: bare}
    return pairs(name, line, "HP=30 or 12 BODY", NAME)


def read_fatal(name: str, line: str) -> list[str] | None:
    """Read the pools that kill: ``BODY and CON``, or ``none``. It is None for ``all``."""
    line = straight(line)
    if line.casefold() in ("all", *NOTHING):
        return None if line.casefold() in ("", "all") else []
    if not re.fullmatch(rf"(?:{NAME}(?:(?:[ ,;&+]|\band\b|\bor\b)+|$))+", line, re.I):
        raise ValueError(f"{name} must be pools such as BODY, CON, or none, not {shown(line)}.")
    return [unquoted(each) for each in re.findall(rf"(?<!\w){NAME}", line, re.I)]


def read_drains(name: str, line: str) -> dict[str, Any]:
    """Read the pool that each type comes off: ``venom=BODY, delay=none``."""
    return pairs(name, line, "venom=BODY", NAME)


def read_harm(lines: str) -> Written:
    """Read harm as it is typed into a box: ``HP = 1, 5, 2d6`` or ``K2 = 2 x K1``, one to a line."""
    harm: dict[str, object] = {}
    for line in filter(None, map(str.strip, lines.splitlines())):
        level = re.fullmatch(r"(?:k\s*=?\s*)?([0-9]+)\s*[=:](.*)", line, re.I)
        found = level or re.fullmatch(r"(.+)[=:](.*)", line)
        if not found and re.match(r"[^\W\d]{2}", line):
            raise ValueError(
                f"The harm line {shown(line)} has no = sign. Write it as HP = 1, 5, 10."
            )
        key, value = (part.strip() for part in found.groups()) if found else (DEFAULT_TYPE, line)
        if key in harm:
            raise ValueError(f"harm gives {shown(f'K={key}' if level else key)} twice. Keep one.")
        harm[key] = (
            value.strip("\"'")
            if level
            else [typed(each.strip(" \"'")) for each in value.strip("[], ").split(",")]
        )
    return tidy(harm)


def write_harm(harm: Written) -> str:
    """The lines that `read_harm` reads."""
    return "\n".join(
        f"{key} = {', '.join(map(str, each))}" if isinstance(key, str) else f"K{key} = {each}"
        for key, each in harm.items()
    )
