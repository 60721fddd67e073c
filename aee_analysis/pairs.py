"""Reads a table that is typed on one line."""

import re

from .inputs import shown, typed


def pairs(name: str, line: str, example: str) -> dict[str, int | float | str]:
    """Read a table that is typed on one line: ``BODY=12, STUN: 30`` or ``12 BODY, STUN 30``."""
    found: dict[str, int | float | str] = {}
    for part in filter(None, map(str.strip, re.split(r"[,;\n]", line))):
        forms = (
            r"(?P<key>[^=:]+)[=:](?P<value>.+)",
            r"(?P<value>[-0-9.]+) ?(?P<key>[^0-9. ].*)",
            r"(?P<key>.+) (?P<value>[-0-9.]+)",
        )
        match = next(filter(None, (re.fullmatch(form, part[:200]) for form in forms)), None)
        if not match:
            raise ValueError(f"{name} must be pairs such as {example}, not {shown(part)}.")
        if (key := match["key"].strip()) in found:
            raise ValueError(f"{name} gives {shown(key)} twice. Keep one.")
        found[key] = typed(match["value"])
    return found
