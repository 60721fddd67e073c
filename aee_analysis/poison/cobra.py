"""The article's cobra venom for the Hero System: a fixed schedule, with no dice."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..harm.types import ByType
from ..harm.victim import Victim
from ..harm.wounds import wounds
from ..inputs import shown, switch, whole
from ..markov import Reward
from ..markov.arrays import Ints
from ..words import Summarised, Summary
from .course import Course
from .poison import Poison

if TYPE_CHECKING:
    import pandas as pd

SCHEDULE = ByType(
    {
        "BODY": (1, 2, 3, 2, 2, 1, 2, 2, 1, 1, 1),
        "STUN": (10, 10, 5, 3, 3, 2, 3, 3, 2, 2, 2),
        "END": (10, 6, 4, 2, 2, 2, 2, 2, 2, 2, 2),
        "STATS": (5, 3, 2, 1, 1, 1, 1, 1, 1, 0, 0),
        "SKILLS": (1, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0),
        "PD": (2, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0),
        "ED": (2, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0),
        "OCV": (2, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0),
        "DCV": (2, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0),
    }.items()
)
"""What each step deals, from the bite on. STATS is the loss to every primary stat."""
STEPS = len(SCHEDULE["BODY"])
DAMAGE = ("BODY", "STUN", "END")
"""The rest are stats and skills, of which an antivenom gives some back."""

LATEST_ANTIVENOM = 1_000


@dataclass(frozen=True, repr=False)
class Bite(Summarised):
    """One bite, in round 1. An antivenom is given at the end of the round that it names.

    >>> Bite(tourniquet=True, antivenom=5).totals["BODY"]
    6
    """

    victim: Victim | None = None
    clothing: bool = False
    tourniquet: bool = False
    antivenom: int | None = None

    def __post_init__(self) -> None:
        own = vars(self)
        for name in "clothing", "tourniquet":
            own[name] = switch(name, own[name])
        if self.antivenom is not None:
            own["antivenom"] = whole("antivenom", self.antivenom, 1, LATEST_ANTIVENOM)
        # A victim must suit the schedule just as it must suit any poison with these damage types.
        Poison(1, 1, harm=SCHEDULE, victim=self.victim)

    @property
    def pace(self) -> int:
        """The rounds from one step to the next."""
        return 2 if self.tourniquet else 1

    def rounds_of(self, steps: int) -> Ints:
        """The round of each of so many steps, as far as they come before the antivenom."""
        rounds = 1 + self.clothing + self.pace * np.arange(steps)
        return rounds if self.antivenom is None else rounds[rounds <= self.antivenom]

    @cached_property
    def drained(self) -> ByType[int]:
        """The round in which each pool runs out, for those that do while the victim lives."""
        if self.victim is None:
            return ByType()
        found = {}
        steps, rounds = np.arange(STEPS), self.rounds_of(STEPS)
        harm = {name: Reward.of(np.array(each)) for name, each in SCHEDULE.items()}
        for pool, gauge in wounds(self.victim, harm, {}, 0 * steps + self.pace).items():
            drawn = {draw: draw.means[draw.kind].astype(int) for draw in gauge.draws}
            load = np.array(gauge.start)
            for step, when in enumerate(rounds):
                load = gauge.after(load, {draw: each[step] for draw, each in drawn.items()})
                if load == gauge.size:
                    found[pool] = int(when)
                    break
        end = min((found[pool] for pool in self.victim.fatal if pool in found), default=np.inf)
        return ByType((pool, when) for pool, when in found.items() if when <= end)

    @property
    def dies_in(self) -> int | None:
        """The round of the victim's death, if it comes."""
        fatal = self.victim.fatal if self.victim else ()
        return next((self.drained[pool] for pool in fatal if pool in self.drained), None)

    @cached_property
    def rounds(self) -> Ints:
        """The round of each step that is taken."""
        rounds = self.rounds_of(STEPS)
        return rounds if self.dies_in is None else rounds[rounds <= self.dies_in]

    @cached_property
    def totals(self) -> ByType[int]:
        """The harm of each type, before any healing."""
        return ByType((name, sum(each[: len(self.rounds)])) for name, each in SCHEDULE.items())

    @cached_property
    def restored(self) -> ByType[int]:
        """What the antivenom gives back: a quarter of each stat and skill lost, rounded down."""
        given = self.antivenom is not None and self.dies_in is None
        return ByType(
            (name, total // 4 if given and name not in DAMAGE else 0)
            for name, total in self.totals.items()
        )

    def by_round(self) -> pd.DataFrame:
        """A row for each step that is taken, with the harm so far of each type."""
        import pandas as pd

        taken = {name: np.cumsum(each)[: len(self.rounds)] for name, each in SCHEDULE.items()}
        return pd.DataFrame(taken, pd.Index(self.rounds, name="round"))

    def with_dice(self, poison: Poison) -> Course:
        """An engine poison in the same victim, with a roll wherever the schedule has a step."""
        if not isinstance(poison, Poison):
            raise ValueError(f"with_dice takes a Poison, not {shown(poison)}.")
        victim, most = self.victim, poison.max_rolls
        if victim:
            recovery = {pool: self.pace * each for pool, each in victim.recovery.items()}
            victim = victim.but(recovery=recovery)
        if self.antivenom is not None:
            most = len(self.rounds_of(most or self.antivenom))
        if most == 0:
            raise ValueError("The antivenom comes before the first roll. Give it a later round.")
        interval = "2 rounds" if self.tourniquet else "1 round"
        return Course(poison.but(victim=victim, max_rolls=most, interval=interval))

    def summary(self) -> Summary:
        """How long, how bad and what becomes of the victim."""
        care = [name for name in ("clothing", "tourniquet") if getattr(self, name)]
        care += [f"antivenom after round {self.antivenom}"] if self.antivenom else []
        last = f", the last in round {self.rounds[-1]}" if len(self.rounds) else ""
        lines = [
            ("How long", f"{len(self.rounds)} of its {STEPS} steps{last}."),
            ("How bad", _listed(self.totals) or "No harm."),
        ]
        if restored := _listed(self.restored):
            lines.append(("Given back", restored))
        if self.victim:
            fate = [f"Dies in round {self.dies_in}." if self.dies_in else "Lives."]
            fate += [
                f"{pool} runs out in round {when}."
                for pool, when in self.drained.items()
                if pool not in self.victim.fatal
            ]
            lines.append(("The victim", " ".join(fate)))
        title = f"Cobra venom, by the schedule: {', '.join(care) or 'untreated'}"
        return Summary(title, tuple(lines))


def _listed(amounts: ByType[int]) -> str:
    parts = ", ".join(f"{each} {name}" for name, each in amounts.items() if each)
    return parts and f"{parts}."
