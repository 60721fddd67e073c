"""A victim's wounds, as gauges that any system's moves can fill."""

from collections.abc import Mapping

import numpy as np

from ..markov import Gauge, Reward
from ..markov.arrays import Ints
from .types import ByType
from .victim import Victim

DEAD = "dead"


def wounds(
    victim: Victim, harm: Mapping[str, Reward], healed: Mapping[str, Reward], rests: Ints
) -> ByType[Gauge]:
    """A gauge for each pool that is harmed.

    ``harm`` is what each move deals of each type, and ``healed`` what it takes off each pool at the
    same time. ``rests`` is how many times the victim recovers after each move.
    """
    nothing = np.zeros_like(rests)
    return ByType(
        (
            pool,
            Gauge(
                name=pool,
                size=victim.pools[pool],
                start=victim.wounds.get(pool, 0),
                outcome=DEAD,
                gains=tuple(harm[damage] for damage in types),
                relief=healed.get(pool) or Reward(nothing, [{0: 1}]),
                decay=Reward.of(rests * victim.recovery.get(pool, 0)),
            ),
        )
        for pool, types in victim.drained_by(harm).items()
    )
