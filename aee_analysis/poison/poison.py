"""Everything that defines a poison, checked as it is made."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..dice import MOST_AMOUNT
from ..harm.levels import MOST_K, Harm, Written, by_level, resolve, tidy
from ..harm.types import ByType
from ..harm.victim import Victim
from ..inputs import choice, nearest, plain, shown, switch, table, text, whole

MOST_N = 100
MOST_T = 1_000
MOST_RISE = 100
MOST_ROLLS = 10_000

OPTIONS = {
    "exhaustion": "Exhaustion",
    "continual": "Continual",
    "worse": "Progressively Worse",
    "balm": "Blessed Balm",
    "devastating": "Devastating",
}
BANGS = {"fading": "With-A-Bang", "bigger": "Bigger Bang", "over-soon": "Over Soon"}
SPARES = ("lost", "target", "heal")
READINGS = ("cancelled_ones_raise", "cure_first", "discounted_six_retires", "refill")
"""The readings that are on or off. The other one is ``spare``."""


@dataclass(frozen=True, repr=False)
class Poison:
    """N dice, a target of T sixes, and whatever options, harm and victim go with them."""

    n: int
    t: int
    _: dataclasses.KW_ONLY
    exhaustion: bool = False
    continual: bool = False
    worse: bool = False
    balm: bool = False
    devastating: bool = False
    bang: str | None = None
    fixed: int | None = field(default=None, compare=False)
    rises: Mapping[int, int] = field(default_factory=dict, hash=False)
    reset: int | None = None
    fail: int | None = None
    max_rolls: int | None = None
    spare: str = "lost"
    cancelled_ones_raise: bool = False
    cure_first: bool = False
    discounted_six_retires: bool = False
    refill: bool = False
    harm: Written = field(default_factory=dict, compare=False)
    cumulative: bool = False
    victim: Victim | None = None
    heal: int | Mapping[str, int] | None = None
    name: str = ""
    interval: str = ""
    description: str = ""
    held: int = field(init=False)
    """The ones fixed at the start: `fixed`, or its default, or 0 without a bang."""
    levels: Harm = field(init=False)
    """`harm`, worked out."""

    def __post_init__(self) -> None:
        own = vars(self)
        own["n"], own["t"] = whole("n", self.n, 1, MOST_N), whole("t", self.t, 1, MOST_T)
        for name in (*OPTIONS, *READINGS, "cumulative"):
            own[name] = switch(name, own[name])
        for name, most in ("reset", MOST_K), ("fail", MOST_K), ("max_rolls", MOST_ROLLS):
            own[name] = None if own[name] is None else whole(name, own[name], 1, most)
        own["spare"] = choice("spare", self.spare, SPARES)
        own["bang"] = self._checked_bang()
        own["held"] = self._checked_held()
        own["fixed"] = None if self.fixed is None else self.held
        own["rises"] = {
            whole("A K in rises", k, 1, MOST_K): whole(f"The rise at K={k}", rise, 0, MOST_RISE)
            for k, rise in by_level(table("rises", self.rises, "{3: 1}"), "rises").items()
        }
        own["harm"] = tidy(self.harm)
        own["levels"] = resolve(self.harm, self.cumulative)
        own["heal"] = self._checked_heal()
        own["name"], own["interval"] = text("name", self.name), text("interval", self.interval, 60)
        own["description"] = text("description", self.description, 2_000)
        self._check_victim()

    def _checked_bang(self) -> str | None:
        if self.bang is None or (isinstance(self.bang, str) and plain(self.bang) == "none"):
            return None
        bang = choice("bang", self.bang, BANGS)
        if self.n < 2:
            raise ValueError(
                f"bang {bang!r} needs an n of 2 or more, not 1: one die must be rolled."
            )
        return bang

    def _checked_held(self) -> int:
        if self.fixed is None:
            return self.held_of(self.n)
        if not self.bang:
            raise ValueError(
                f"fixed is {shown(self.fixed)}, but there is no bang to fix ones. Leave it out, "
                f"or set bang to one of {', '.join(map(repr, BANGS))}."
            )
        return whole(f"With n = {self.n}, fixed", self.fixed, 1, self.n - 1)

    def _checked_heal(self) -> int | Mapping[str, int] | None:
        if not isinstance(self.heal, Mapping):
            return None if self.heal is None else whole("heal", self.heal, 0, MOST_AMOUNT)
        if not self.heal:
            return None
        heals = [
            (choice("A type in heal", key, self.levels), each) for key, each in self.heal.items()
        ]
        return ByType(
            ((key, whole(f"heal for {key!r}", each, 0, MOST_AMOUNT)) for key, each in heals), "heal"
        )

    def _check_victim(self) -> None:
        victim = self.victim
        if victim is not None and not isinstance(victim, Victim):
            raise ValueError(f"victim must be like Victim({{'HP': 30}}), not {shown(victim)}.")
        if victim and self.levels and not self.harmed:
            raise ValueError(
                f"The victim's pools are {', '.join(map(repr, victim.pools))}, but the harm is to "
                f"{', '.join(map(repr, self.levels))}. Give them a pool that the harm reaches."
            )

    @property
    def harmed(self) -> Mapping[str, tuple[str, ...]]:
        """For each of the victim's pools that it harms, the damage types that come off it."""
        return self.victim.drained_by(self.levels) if self.victim else {}

    def held_of(self, n: int) -> int:
        """The ones that would be fixed at the start, in a pool of n dice."""
        return self.fixed or (n // 2 if self.bang else 0)

    def healing(self, pool: str) -> int:
        """The wounds to one pool that a spare point of Balm heals."""
        if self.spare != "heal":
            return 0
        heal = self.heal.get(pool, 0) if isinstance(self.heal, Mapping) else self.heal
        means = (self.levels.amount(damage, 1).mean for damage in self.harmed.get(pool, [pool]))
        return math.floor(sum(means)) if heal is None else heal

    @classmethod
    def of(cls, **inputs: Any) -> Poison:
        """Make a poison, with a helpful message for an input that is unknown or missing."""
        for name, value in inputs.items():
            if name not in INPUTS:
                hint = nearest(name, INPUTS) or f" The inputs are: {', '.join(INPUTS)}."
                raise ValueError(
                    f"There is no input {shown(name)} (given as {shown(value)}).{hint}"
                )
        for name, meaning in ("n", "dice in the pool"), ("t", "sixes needed"):
            if name not in inputs:
                raise ValueError(
                    f"{name} is missing. Give the number of {meaning}, such as {name} = 4."
                )
        return cls(**inputs)

    def inputs(self) -> dict[str, Any]:
        """The inputs that differ from their defaults."""
        values = {name: getattr(self, name) for name in INPUTS}
        return {name: value for name, value in values.items() if value not in (_DEFAULTS[name], {})}

    def but(self, **changes: Any) -> Poison:
        """The same poison with some inputs changed."""
        kept = self.inputs()
        if "bang" in changes and not changes["bang"]:
            kept.pop("fixed", None)
        return self.of(**kept | changes)

    def options(self) -> list[str]:
        """The options and triggers in use, in the article's words."""
        words = [title for name, title in OPTIONS.items() if getattr(self, name)]
        words += [f"{BANGS[self.bang]} ({self.held} fixed)"] if self.bang else []
        words += [f"T rises by {rise} at K of {k} or more" for k, rise in self.rises.items()]
        words += [f"starts again at K of {self.reset} or more"] if self.reset else []
        words += [f"fails at K of {self.fail} or more"] if self.fail else []
        return words + ([f"stops after roll {self.max_rolls:,}"] if self.max_rolls else [])

    def readings(self) -> list[str]:
        """The readings that differ from the default, by name."""
        spare = [f"spare = {self.spare}"] if self.spare != "lost" else []
        return spare + [name for name in READINGS if getattr(self, name)]

    def __repr__(self) -> str:
        return f"Poison({', '.join(f'{name}={value!r}' for name, value in self.inputs().items())})"


_DEFAULTS = {each.name: each.default for each in dataclasses.fields(Poison) if each.init}
INPUTS = tuple(_DEFAULTS)
