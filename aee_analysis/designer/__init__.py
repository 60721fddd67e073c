"""Works backwards, from what a poison should do to the numbers that do it."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..harm.victim import Victim
from ..inputs import whole
from ..inputs.spans import Span
from ..poison.poison import Poison
from ..progress import Progress, watching
from .bench import Bench, work_for
from .bounds import Bounds
from .brief import Brief
from .designs import Designs
from .doubling import Doubling, doubling
from .search import Search
from .survey import Survey, survey

__all__ = ["Designs", "Doubling", "Survey", "design", "doubling", "survey"]


def design(
    rolls: float | None = None,
    harm: Mapping[str, float] | None = None,
    *,
    dead: float | None = None,
    drained: Mapping[str, float] | None = None,
    by: int | None = None,
    victim: Victim | None = None,
    like: Poison | None = None,
    damage: str = "",
    dice: bool = False,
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

    ``drained`` is the chance that a pool runs out, ``by`` some roll or at all. Levels grow by about
    ``ratio`` up to the K ``top``, and may be ``dice``. Or the poisons are ``like`` a given one,
    whose figures stand for any that are left out. ``damage`` names the type of harm that kills.

    ``n`` and ``t`` are each a number, or bounds such as ``"2-6"``. A poison may use any of the
    ``options``, and always has the other ``inputs``, such as ``name`` or ``exhaustion=True``. A
    search that finds nothing stops when its ``effort`` is spent.

    >>> found = design(rolls=6, harm={"HP": 100}, ratio=4)
    >>> found.met, found[0]
    (True, Poison(n=12, t=11, harm={'HP': [1, 3, 10, 40]}))
    """
    harm, drained = ({} if each is None else each for each in (harm, drained))
    brief = Brief(rolls, harm, dead, victim, ratio, top, drained, by, dice, like, damage=damage)
    bounds, count = Bounds(brief, n, t, options, **inputs), whole("count", count, 1, 100)
    # Only a search that could end in a proof is worth a long wait.
    most_work = work_for(effort) / (1 if bounds.is_orderly else 6 if like else 3)
    with watching(progress, most_work) as watch:
        return Search(Bench(brief, most_work, watch), bounds).best(count)
