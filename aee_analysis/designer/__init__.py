"""Works backwards, from what a poison should do to the numbers that do it."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..harm.victim import Victim
from ..inputs import number, whole
from ..inputs.spans import Span
from .bench import Bench
from .bounds import Bounds
from .brief import Brief
from .designs import Designs
from .doubling import Doubling, doubling
from .progress import Progress, watching
from .search import Search
from .survey import Survey, survey

__all__ = ["Designs", "Doubling", "Survey", "design", "doubling", "survey"]

_WORK = 10_000


def design(
    rolls: float,
    harm: Mapping[str, float] | None = None,
    *,
    dead: float | None = None,
    victim: Victim | None = None,
    ratio: float = 3,
    top: int = 3,
    n: Span | None = None,
    t: Span | None = None,
    options: Iterable[str] = (),
    count: int = 5,
    effort: float = 1,
    progress: Progress = True,
    **inputs: Any,
) -> Designs:
    """Poisons that last so many ``rolls``, and deal a mean ``harm`` or leave a share ``dead``.

    Levels grow by about ``ratio`` up to the K ``top``. ``n`` and ``t`` are each a number, or
    bounds such as ``"2-6"``. A poison may use any of the ``options``, and always has the other
    ``inputs``, such as ``name`` or ``exhaustion=True``. A search that finds nothing stops when its
    ``effort`` is spent.

    >>> found = design(rolls=6, harm={"HP": 100}, ratio=4)
    >>> found.met, found[0]
    (True, Poison(n=12, t=11, harm={'HP': [1, 3, 10, 40]}))
    """
    brief = Brief(rolls, {} if harm is None else harm, dead, victim, ratio, top)
    bounds, count = Bounds(brief, n, t, options, inputs), whole("count", count, 1, 100)
    most_work = _WORK * float(number("effort", effort, 0.1, 1_000))
    with watching(progress, most_work) as watch:
        search = Search(Bench(brief, most_work, watch), bounds)
    return Designs(brief, search.best(count), search.exhausted)
