"""Rules out many poisons with each trial.

On the same dice, a higher T makes a course longer and deadlier, and higher levels make it shorter
and deadlier. So a trial that is too deadly rules out every poison whose T and levels are at least
as high, and so on.
"""

from collections.abc import Sequence

import numpy as np

from ..markov.arrays import Floats
from .dials import Dial
from .trial import Trial
from .wishes import Length, MeanHarm


class Sieve:
    """A dial's settings, each with the T from `low` to `high` that may yet meet the wish."""

    def __init__(self, dial: Dial, length: Length, settings: Floats, targets: range) -> None:
        self._dial, self._length, self.settings = dial, length, settings
        self.low, self.high = (np.full(len(settings), targets[end]) for end in (0, -1))

    def sift(self, trials: Sequence[Trial], margins: float) -> int:
        """Drop what the trials show to miss by more than so many margins, and give the work."""
        work = 0
        for trial in reversed(trials):  # the latest are the nearest, and drop the most
            if len(self.settings):
                work += 500 + len(self.settings)
                self._narrow(trial, margins + 1e-9)
        return work

    def _narrow(self, trial: Trial, margins: float) -> None:
        dial, wish, t, rows = self._dial, self._dial.wish, trial.t, self.settings
        tried = np.array(trial.settings[dial])
        steps = np.minimum(rows, dial.cap).T - np.minimum(tried, dial.cap)[:, None]
        above, below = (steps >= 0).all(0), (steps <= 0).all(0)
        same, figure = above & below, np.full(len(rows), trial.figures[wish])
        more, less = above, below
        if not dial.is_deadly:  # the levels do not change the course
            above = below = np.full(len(rows), True)
        if isinstance(wish, MeanHarm):
            # Higher levels leave fewer rolls in which to deal their harm.
            own, dealt = (dial.dealt(x, trial.shares).sum(-1) + 1e-12 for x in (tried, rows))
            more, less, figure = below, above, figure * dealt / own
        excess = (figure - wish.wanted) / wish.margin
        longer = (min(trial.rolls, 1e9) - self._length.wanted) / self._length.margin
        too_high = more & (excess > margins) | below & (longer > margins)
        too_low = less & (excess < -margins) | above & (longer < -margins)
        high = np.where(too_high | same, np.minimum(self.high, t - 1), self.high)
        low = np.where(too_low, np.maximum(self.low, t + 1), self.low)
        # The setting that was tried may have T left on both sides, so it takes a second row.
        again = same & ~too_high
        rows = np.concatenate([rows, rows[again]])
        low = np.concatenate([low, np.maximum(self.low[again], t + 1)])
        high = np.concatenate([high, self.high[again]])
        keep = low <= high
        self.settings, self.low, self.high = rows[keep], low[keep], high[keep]
