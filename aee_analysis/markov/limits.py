"""How large a job may be. The figures keep an answer to seconds, and a gigabyte or two."""

import re

MOVES = 4_000_000
"""Rows in a table of moves."""

STEPPED_MOVES = 1_000_000
"""Rows in a table that is built by calling a step function for each state."""

MARK = 10_000_000
"""What one move of a step function pays."""

EDGES = 10_000_000
"""Transitions in a chain that is solved in floats."""

KEYS = 200_000_000
"""States that could exist, whether or not they can be reached."""

EXACT_EDGES = 1_000_000
"""Transitions in a chain that is solved in fractions."""

EXACT_CLASS = 1_500
"""States that all lead to one another, in a chain that is solved in fractions."""

EXACT_WORK = 2e11
"""Transitions times the bits in a numerator, in one exact solution."""

DENSE_STATES = 3_000
"""States in a matrix that is written out in full."""

BLOCK = 2_000
"""Phases times the longest jump, in the part of an infinite chain that repeats."""

CYCLE_WORK = 3e11
"""Multiplications to factor the cycles of a chain, were they a band matrix."""

MEAN = 1e90
"""A mean number of steps. A variance sums its cube."""

SERIES = 3e10
"""Multiplications of dense matrices in one Neumann series."""

CELLS = 20_000_000
"""States times loads, in a chain with gauges that is kept factored."""

WORK = 2e10
"""Multiplications spent on one distribution."""

BRIEF = 8e9
"""The same, or about four seconds, for a victim's figure that a sentence waits for."""

_INNER = re.compile(
    "moves|transitions|multiplications|bits|digits|levels|cases|units of work|ways for one step|"
    "combinations|(possible )?states(?! in a (picture|formula))|steps in"
)
"""What is counted inside a solver, and means nothing to a game master."""


class TooLargeError(ValueError):
    """A job is past a limit. The message says what to lower."""

    def __init__(self, what: str, limit: float, advice: str) -> None:
        super().__init__(what, limit, advice)
        if _INNER.match(what):  # only a traceback shows a note
            self.add_note(f"It needs more than {limit:,.0f} {what}, the limit.")

    def __str__(self) -> str:
        what, limit, advice = self.args
        if _INNER.match(what):
            return f"This is too large to work out. {advice}"
        return f"This is too large: it needs more than {limit:,.0f} {what}, the limit. {advice}"
