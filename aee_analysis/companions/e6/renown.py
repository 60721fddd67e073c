"""Honor: a walk, one game night at a time."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...inputs import number, switch, whole
from ...markov import Distribution, End, Ladder, Process, Step, TooLargeError, tabulate
from ...result import Result
from ...words import Summary
from ..total import Total
from .basics import MOST_POINTS, bonus_of

MOST_NIGHTS = 500
MOST_HELD = 20_000


def honor(
    *, level: int, low: int, high: int, modifier: int = 0, good: float = 0.5, wide: float = 0
) -> Honor:
    """Game nights until Honor reaches ``low`` or ``high``. ``modifier`` is Charisma's.

    It goes up with the chance ``good``, and by a d10 in place of a d6 with the chance ``wide``.
    """
    start = 5 * whole("level", level, 1, 100) + bonus_of("modifier", modifier)
    low = whole(f"As Honor starts at {start}, low", low, start - MOST_POINTS, start - 1)
    high = whole(f"As Honor starts at {start}, high", high, start + 1, start + MOST_POINTS)
    up, far = number("good", good, 0, 1), number("wide", wide, 0, 1)
    changes = {
        sign * face: way * (far / 10 + (1 - far) / 6 * (face <= 6))
        for sign, way in ((1, up), (-1, 1 - up))
        for face in range(1, 11)
    }
    common = 30 * up.denominator * far.denominator  # whole weights are much quicker to add
    return Honor(start, low, high, {change: int(way * common) for change, way in changes.items()})


class Honor(Result):
    """It ends ``high`` or ``low``."""

    step_name = "nights"
    nights = Total("The game nights until Honor reaches either bound.")

    def __init__(self, start: int, low: int, high: int, changes: Mapping[int, int]) -> None:
        self.start, self.low, self.high, self._changes = start, low, high, changes

        def night(honor: int) -> Iterator[Step[int]]:
            for change, ways in changes.items():
                after = honor + change
                yield ways, self._bound(after) or after, {}

        moves = tabulate(start, night, ["high", "low"], label="Honor {}".format)
        super().__init__(Ladder(moves), f"Honor, starting at {start}")

    def _bound(self, honor: int) -> End | None:
        return End("high") if honor >= self.high else End("low") if honor <= self.low else None

    def after(self, nights: int, stop: bool = False) -> Distribution:
        """Honor after so many nights. With ``stop``, it stays where it first reaches a bound."""
        self.require_all_runs("after")
        nights, stop = whole("nights", nights, 1, MOST_NIGHTS), switch("stop", stop)
        if stop:
            return self._held(nights)

        def night(played: int) -> Iterator[Step[int]]:
            then = End("over") if played + 1 == nights else played + 1
            for change, ways in self._changes.items():
                yield ways, then, {"honor": change + (0 if played else self.start)}

        return Process.of(0, night, ["over"], marks=["honor"]).total("honor")

    def _held(self, nights: int) -> Distribution:
        if nights * min(self.high - self.low, 20 * nights) > MOST_HELD:
            advice = "Ask for fewer nights, or bring low and high closer."
            raise TooLargeError("nights times points from low to high", MOST_HELD, advice)

        def night(state: tuple[int, int]) -> Iterator[Step[tuple[int, int]]]:
            played, honor = state
            for change, ways in self._changes.items():
                after = honor + change
                if played + 1 == nights or self._bound(after):
                    yield ways, End("over"), {"honor": after}
                else:
                    yield ways, (played + 1, after), {}

        return Process.of((0, self.start), night, ["over"], marks=["honor"]).at_the_end("honor")

    def summary(self) -> Summary:
        """Which bound comes first and how soon, in plain words."""
        labels = {"high": f"reaches {self.high} first", "low": f"falls to {self.low} first"}
        return self._card(self._how_long(), **labels)
