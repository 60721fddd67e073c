"""What kind of answer a result is."""

import math
from dataclasses import dataclass

TOLERANCE = 1e-9
"""Floats are good to this: relative, but absolute for a chance below 0.001."""


@dataclass(frozen=True)
class Accuracy:
    """How a chain was solved, and how far its figures can be trusted."""

    outright: bool
    """The whole of a finite chain was solved, so that the only error is rounding."""
    bound: float
    """0 if solved outright, or else a bound on the error of each figure."""
    finite_chain: bool
    always_ends: bool
    has_mean: bool
    """Whether the mean length is finite."""

    @property
    def in_words(self) -> str:
        """The same for a game master."""
        if self.outright:
            return "Worked out exactly."
        return f"Worked out to {int(round(-math.log10(max(self.bound, TOLERANCE)), 6))} digits."

    def __str__(self) -> str:
        chain = "A finite chain" if self.finite_chain else "An infinite chain"
        how = "outright" if self.outright else f"to within {self.bound:.0e}".replace("e-0", "e-")
        mean = "" if self.has_mean else " The mean length is infinite."
        return f"{chain}, solved {how}.{mean}"
