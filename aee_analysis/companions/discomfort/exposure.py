"""A schedule of hours, fights and reliefs in some conditions."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...inputs import switch, whole
from ...markov import Distribution, Ladder, Reward
from ...markov.arrays import Flags, Floats, Ints
from ...result import REACHED, Result, Wait, counting, in_words, signed
from ...words import Summary, amount
from ..total import Total
from .conditions import band, base, checked
from .rules import MARKS, OUTCOMES, Feeling, Rules
from .schedule import RELIEF, ROUND, Event, events_of

if TYPE_CHECKING:
    import pandas as pd

MOST_LIMIT = 200


def analyse(
    index: float | Fraction,
    schedule: str | Iterable[str] | None = None,
    *,
    die: int = 6,
    limit: int | None = None,
    start: int = 0,
    share: bool = False,
    wrap: bool = False,
    fight_clock: bool = False,
) -> Exposure:
    """Follow a schedule such as ``"4 hours, fight 3, relief"``, or until the modifier is ``limit``.

    With no schedule, the hours go on until the limit. ``start`` is already built up.
    """
    if schedule is None and limit is None:
        raise ValueError("Give a schedule such as '4 hours, fight 3', a limit, or both.")
    exact = checked(index)
    rules = Rules(
        () if schedule is None else events_of(schedule),
        (exact > 0) - (exact < 0),
        base(exact, die, share),
        int(die),
        None if limit is None else whole("limit", limit, 1, MOST_LIMIT),
        switch("wrap", wrap),
        switch("fight_clock", fight_clock),
    )
    most = rules.limit - 1 if rules.limit else MOST_LIMIT
    start = whole(f"With a limit of {limit}, start" if limit else "start", start, -most, most)
    if start and not exact:
        raise ValueError(f"start is {start}, but nothing builds up at an index of 0. Leave it out.")
    title = f"{band(exact)}: index {float(exact):g}, base {rules.base} on a d{rules.die}"
    return Exposure.of(
        Feeling(standing=start),
        rules.step,
        OUTCOMES,
        marks=MARKS,
        advice="Shorten the schedule, or put more relief in it.",
        rules=rules,
        title=title,
        readings={"share": share, "wrap": wrap, "fight_clock": fight_clock},
    )


class Exposure(Result):
    """It ends ``finished`` with the schedule, at the ``limit``, or ``never``."""

    step_name = "events"
    events = Total("The hours, rounds and reliefs that pass before the end.")
    hours = Total("The hours that pass before the end.")
    standing = Total("The built-up modifier at the end.")
    relief = Total("The minutes spent on relief, all told.")

    def __init__(self, ladder: Ladder, rules: Rules, title: str, readings: dict[str, bool]) -> None:
        super().__init__(ladder, title, readings)
        self.rules = rules

    @cached_property
    def schedule(self) -> list[Event]:
        """The events that can happen, in order."""
        last = self._place[self.flow > 0].max()
        return [self.rules.event(place) for place in range(last + 1)]

    @property
    def _place(self) -> Ints:
        return self.moves.marks["_place"]

    def modifier(self, event: int) -> Distribution:
        """The modifier on rolls in the first event, the second and so on, given that it comes."""
        place = whole("event", event, 1, len(self.schedule)) - 1
        return self._summed(place, place)

    def fight(self, number: int = 1) -> Distribution:
        """The modifiers of one fight's rounds added up, given that it comes."""
        fights = [event.number for event in self.schedule if event.round == 1]
        if not fights:
            raise ValueError("No fight comes in this schedule. Add one such as 'fight 3'.")
        number = whole("The number of the fight", number, 1, len(fights))
        places = [n for n, each in enumerate(self.schedule) if each[:2] == (ROUND, number)]
        return self._summed(places[0], places[-1])

    def _summed(self, first: int, last: int) -> Distribution:
        inside: Flags = (self._place >= first) & (self._place <= last)
        runs: Result = self
        missed = (self.flow[(self._place < first) & (self.moves.target < 0)] > 0).any()
        if missed:
            self.require_all_runs("fight or .modifier, past a limit,")
        if self.condition is None:  # what comes later need not be followed
            runs = Wait(self, "The event", np.equal(self._place, last))
            runs = runs.given(REACHED) if missed else runs
        return runs.total(Reward.of(self.moves.marks["_modifier"] * inside))

    @cached_property
    def _weights(self) -> Floats:
        """Each move's chance, given that its event comes. An endless hour counts as one."""
        flow = np.minimum(self.flow, 1)
        return flow / np.maximum(np.bincount(self._place, flow), 1e-300)[self._place]

    def _means(self, mark: str) -> Floats:
        means = np.bincount(self._place, self._weights * self.moves.marks[mark])
        return np.asarray(means[: len(self.schedule)], float)

    @property
    def modifiers(self) -> Floats:
        """The mean modifier in each event, given that it comes."""
        return self._means("_modifier")

    def spread(self) -> tuple[Ints, Floats]:
        """Every modifier from the lowest up, and its chance (down) in each event (across)."""
        live = self._weights > 0
        values = self.moves.marks["_modifier"][live]
        chances = np.zeros((np.ptp(values) + 1, len(self.schedule)))
        np.add.at(chances, (values - values.min(), self._place[live]), self._weights[live])
        return np.arange(values.min(), values.max() + 1), chances

    def by_event(self) -> pd.DataFrame:
        """The chance that each event comes and, if it does, its mean modifier and minutes."""
        import pandas as pd

        reached = np.bincount(self._place, self.flow)[: len(self.schedule)].clip(0, 1)
        columns = {"chance": reached, "modifier": self.modifiers, "relief": self._means("relief")}
        return pd.DataFrame(columns, pd.Index(list(map(str, self.schedule)), name="event"))

    def summary(self) -> Summary:
        """How bad it gets, in plain words."""
        lines = []
        if self.rules.limit:
            lines.append(("How long", in_words(self.hours, counting("hours"))))
        else:
            means = np.append(self.modifiers, self.standing.mean)  # the last hour's doses count too
            moments = [*(f"in {event}" for event in self.schedule), "at the end"]
            if peak := means[worst := int(abs(means).round(9).argmax())]:
                lines.append(("At its most", f"{signed(peak)} on average, {moments[worst]}."))
        if self.rules.events:
            lines.append(("At the end", _likely(self.standing)))
        fight_of = [event.number * (event.kind == ROUND) for event in self.schedule]
        fights = np.bincount(fight_of, self.modifiers)
        if len(fights) > 1:
            sums = ", ".join(map(signed, fights[1:]))
            lines.append(("Fights", f"The rounds' modifiers add up to {sums} on average."))
        if any(event.kind == RELIEF for event in self.schedule):
            lines.append(("Relief", f"{amount(self.relief.mean)} minutes in all, on average."))
        return self._card(*lines, finished="the schedule is done", limit="the limit is reached")


def _likely(total: Distribution) -> str:
    low, high = total.quantile(0.05), total.quantile(0.95)
    if not total.variance > 1e-18:
        return f"Always {signed(low)}."
    span = signed(low) if low == high else f"from {signed(low)} to {signed(high)}"
    return f"{signed(total.mean)} on average, and {span} at least nine times in ten."
