"""The one way in for a poison or a result, of any system."""

from typing import Any

from ..harm.affliction import Affliction
from ..harm.victim import Victim
from ..inputs import shown
from ..result import Result
from .poison import INPUTS
from .systems import analyse

Source = Affliction | Result


def result_of(source: Source, victim: Victim | None = None) -> Result:
    """Its course, in this victim if one is given and the system takes one."""
    victim = INPUTS["victim"].check("victim", victim)
    if not isinstance(source, Source):
        raise ValueError(
            f"This takes a poison, such as load('my.toml'), or its analysis, not {shown(source)}."
        )
    if isinstance(source, Affliction):
        poison: Any = source.but(victim=victim) if victim else source
        course: Result = analyse(poison)
        return course
    return source.against(victim) if victim and hasattr(source, "poison") else source
