"""What a poison should do, and how far one is from doing it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..dice import MOST_AMOUNT
from ..harm.levels import DEFAULT_TYPE
from ..harm.types import ByType
from ..harm.victim import Victim
from ..inputs import number, shown, table, whole
from ..poison.poison import INPUTS
from ..words import percent

ROLLS_MARGIN = 0.25
HARM_MARGIN = 0.01
"""A share of the harm."""
DEAD_MARGIN = 0.005

MOST_MEAN_ROLLS = 200
MOST_RATIO = 10
MOST_TOP = 10


@dataclass(frozen=True)
class Brief:
    """A mean length, with mean harm by type, a chance of death, or some of each."""

    rolls: float
    harm: Mapping[str, float] = field(default_factory=dict)
    dead: float | None = None
    victim: Victim | None = None
    ratio: float = 3
    top: int = 3

    def __post_init__(self) -> None:
        own = vars(self)
        own["rolls"] = float(number("rolls", self.rolls, 1, MOST_MEAN_ROLLS))
        own["ratio"] = float(number("ratio", self.ratio, 1, MOST_RATIO))
        own["top"] = whole("top", self.top, 1, MOST_TOP)
        harm = {DEFAULT_TYPE: self.harm} if isinstance(self.harm, int | float) else self.harm
        own["harm"] = ByType(
            (name, float(number(f"The mean harm for {shown(name)}", mean, 0.01, MOST_AMOUNT // 10)))
            for name, mean in table("harm", harm, "{'HP': 100}").items()
        )
        own["victim"] = INPUTS["victim"].check("victim", self.victim)
        if self.dead is not None:
            own["dead"] = float(number("dead (0.1 is one death in ten)", self.dead, 0, 1))
            self._check_death()
        elif not self.harm:
            raise ValueError(
                "Say how bad it should be: give harm, such as 100 HP, or dead, a chance of death "
                "such as 0.1, with a victim."
            )

    def _check_death(self) -> None:
        if not self.victim:
            raise ValueError("A chance of death needs a victim. Give one, such as 12 BODY.")
        if not self.victim.fatal:
            raise ValueError("The victim has no fatal pool, so cannot die. Make one fatal.")
        if both := self.deadly_harm:
            raise ValueError(
                f"The harm to {both[0]!r} decides the chance of death, so ask for only one of the "
                "two. Beside dead, harm may name any type that is not fatal."
            )

    @property
    def killers(self) -> tuple[str, ...]:
        """The victim's fatal pools."""
        return self.victim.fatal if self.victim else ()

    @property
    def deadly_harm(self) -> list[str]:
        """The types in `harm` that can kill the victim."""
        drained = self.victim.drained_by(self.harm) if self.victim else ByType()
        return [name for pool in self.killers for name in drained.get(pool, ())]

    def pool_of(self, damage: str) -> str:
        """The victim's pool that a killer, or a type of deadly harm, comes off."""
        return (self.victim and self.victim.pool_of(damage)) or damage

    def miss(self, rolls: float, dead: float, harm: Mapping[str, float]) -> float:
        """The worst miss, counted in margins: 1 or less meets the brief."""
        misses = [abs(rolls - self.rolls) / ROLLS_MARGIN]
        misses += [abs(harm[name] / mean - 1) / HARM_MARGIN for name, mean in self.harm.items()]
        misses += [] if self.dead is None else [abs(dead - self.dead) / DEAD_MARGIN]
        return round(max(misses), 9)  # a miss of just one margin must not fail by rounding

    def __str__(self) -> str:
        wishes = [f"{self.rolls:.4g} {'roll' if self.rolls == 1 else 'rolls'}"]
        wishes += [f"{mean:,g} {name}" for name, mean in self.harm.items()]
        wishes += [] if self.dead is None else [f"{percent(self.dead)} dead"]
        if not self.victim:
            return ", ".join(wishes)
        pools = " and ".join(f"{size:,} {pool}" for pool, size in self.victim.pools.items())
        return f"{', '.join(wishes)}, for {self.victim.name or 'a victim'} with {pools}"
