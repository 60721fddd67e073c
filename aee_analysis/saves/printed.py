"""Stages as a book prints them: ``Stage 2 1d8 poison and sickened 1 (2 rounds)``."""

import re
from collections.abc import Sequence
from typing import Any

from ..inputs import InputError, shown, whole
from .kinds import MOST_INTERVALS

_SECONDS = {"round": 6, "minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800}
_TIME = rf"(?:^| )\(([0-9][0-9d+ ]*) ({'|'.join(_SECONDS)}|turn|month|year)s?\)\.?$"


def read_stages(stages: Sequence[str], interval: str) -> tuple[dict[str, str], dict[str, Any]]:
    """Each stage's harm by its name, and the ``lasts`` and ``interval`` that any times give."""
    amounts, times = {}, []
    for place, text in enumerate(stages, 1):
        name = f"Stage {place}"
        line = re.sub(rf"(?i)^{name}\b[:.]? ?", "", text)
        found = re.search(_TIME, line, re.I)
        amounts[name] = line[: found.start()] if found else line
        times.append(found and (found[1], found[2].lower()))
    if not any(times):
        return amounts, {}
    times = [*times[:-1], times[-1] or times[-2]]  # books give none for a last stage of death
    spans = [each for each in times if each and each[0].isdigit()]
    if len(spans) < len(times):
        raise InputError(
            "stages", " must give each stage a fixed time, or none: see ", "lasts", "."
        )
    interval = interval or f"1 {min((x for _, x in spans), key=lambda x: _SECONDS.get(x, 0))}"
    return amounts, {"interval": interval, "lasts": tuple(_count(*x, interval) for x in spans)}


def _count(count: str, unit: str, interval: str) -> int:
    """How many intervals make so long."""
    from ..interval import Interval  # it imports numpy, which `aee --help` must not

    clock = Interval.parse(interval)
    known = unit in _SECONDS and clock.unit in _SECONDS
    ratio = _SECONDS[unit] / _SECONDS[clock.unit] if known else unit == clock.unit
    intervals = round(float(count) * ratio / clock.length, 9)
    if not intervals or intervals % 1:
        fault = f" has a time of {shown(f'{count} {unit}s')}: no whole number of {shown(interval)}."
        raise InputError("stages", fault, " Take the times out, and give ", "lasts", ".")
    return whole("The intervals in a stage", int(intervals), 1, MOST_INTERVALS)
