"""Death saving throws."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ...inputs import number, switch, whole
from ...markov import Distribution, End, Step
from ...markov.arrays import Floats
from ...result import Result
from ...words import Summary, amount, percent
from ..total import Total
from .basics import PAIRS, pairs

Tally = tuple[int, int]
"""Successes and failures."""


def death_saves(
    *,
    hurt: float = 0,
    aid: float = 0,
    dispirited: bool = False,
    successes: int = 0,
    failures: int = 0,
) -> DeathSaves:
    """The rounds at Vitality 0. ``hurt`` and ``aid`` are the chances of each in a round."""
    hit, helped = number("hurt", hurt, 0, 1), number("aid", aid, 0, 1)
    dispirited = switch("dispirited", dispirited)
    twenty, ten_up, two_up = (pairs(21 - least, dispirited) for least in (20, 10, 2))

    def tally(successes: int, failures: int) -> Tally | End:
        if failures >= 3:
            return End("dead")
        return End("stable") if successes == 3 else (successes, failures)

    def one_round(state: Tally) -> Iterator[Step[Tally]]:
        passed = state[0]
        for chance, failed in (hit, state[1] + 1), (1 - hit, state[1]):
            if failed == 3:
                yield chance, End("dead"), {}
                continue
            yield chance * helped, End("stable"), {}
            each = chance * (1 - helped) / PAIRS
            yield each * (PAIRS - two_up), tally(passed, failed + 2), {}
            yield each * (two_up - ten_up), tally(passed, failed + 1), {}
            yield each * (ten_up - twenty), tally(passed + 1, failed), {}
            yield each * twenty, End("revived"), {}

    return DeathSaves.of(
        (whole("successes", successes, 0, 2), whole("failures", failures, 0, 2)),
        one_round,
        ["dead", "stable", "revived"],
        label=lambda state: "{} passed, {} failed".format(*state),
        title="Death saves",
        readings={"dispirited": dispirited},
    )


class DeathSaves(Result):
    """It ends ``dead``, ``stable`` (awake after 1d4 hours) or ``revived`` (at once)."""

    step_name = "rounds"
    rounds = Total("The rounds until it is settled.")

    @cached_property
    def rescue(self) -> Distribution:
        """The round on which the doomed die: a rescue must come before it."""
        return self.given("dead").rounds

    def survival(self, rounds: int = 5) -> Floats:
        """The chance of being alive after each of the first rounds."""
        each = np.arange(whole("rounds", rounds, 1, 1_000)) + 1
        dead = self.chances["dead"]
        return 1 - dead * (self.rescue if dead else self.rounds).cdf(each)

    def summary(self) -> Summary:
        """How it ends and how long friends have, in plain words."""
        lines = [self._how_long()]
        if self.chances["dead"]:
            rescue = (
                f"Those who die do so in round {amount(self.rescue.mean)} on average. "
                f"Alive after two rounds: {percent(self.survival(2)[-1])}."
            )
            lines.append(("A rescue", rescue))
        return self._card(*lines)
