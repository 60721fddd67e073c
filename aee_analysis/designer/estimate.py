"""Guesses how a poison will do, from the trials so far.

The guess only chooses what to try next, so a poor one costs time and nothing else.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..poison.poison import Poison
from .bench import faces, k_chances
from .brief import Brief
from .dials import Dial, Setting
from .sieve import Sieve
from .trial import STRAY_COST, Trial
from .wishes import Length, Mean, MeanHarm, Wish

_TRUSTED = math.log(4)
"""The longest step from the best trial, in the log of T or of the harm in a roll."""
_ODD_COST = 0.08
"""In margins: the miss that is worth taking to roll 1d6 and not 1d6+1."""


class Turn(NamedTuple):
    """What to try next on one dial."""

    t: int
    setting: Setting
    miss: float
    """The miss that is likely, in margins."""
    left: float
    """The same, as a share of the best so far."""


class Estimate:
    """Takes the length and a dial's figure, once straightened, to be linear in the features.

    The slopes start from rules of thumb, and follow the ``trials`` by ridge regression about the
    first. That one may have another N, so ``own`` gives the N and the shares of each K.
    """

    def __init__(self, dial: Dial, length: Length, trials: Sequence[Trial], own: Trial) -> None:
        self._dial, self._own, wish, trials = dial, own, dial.wish, trials[:30]
        # Another N may have fewer levels. A lone trial teaches no slopes, so they do not matter.
        size = 2 + dial.shape.size
        features = np.array([np.resize(each.features[wish], size) for each in trials])
        seen = np.array(
            [(length.straight(x.rolls), wish.straight(x.figures[wish])) for x in trials]
        )
        low, high = np.transpose([length.band, wish.band])
        self._margins = np.where(np.isinf([length.margin, wish.margin]), math.inf, (high - low) / 2)
        self._anchor, self._off = features[0], seen[0] - (low + high) / 2
        slopes = np.zeros((size, 2))
        slopes[:2] = np.transpose([_thumb(each, dial, trials[0]) for each in (length, wish)])
        away = features - self._anchor
        weighted = away.T / (0.01 + 0.3 * (away**2).sum(1)) ** 2  # a far trial counts for less
        errors = weighted @ (seen - seen[0] - away @ slopes)
        self._slopes = slopes + np.linalg.solve(weighted @ away + np.eye(size) / 4, errors)
        # Whatever the trials seem to say, a higher T is longer and higher levels are worse.
        self._slopes[[0, 1], [0, 1]] = self._slopes.diagonal().clip([0.02, 0.1])

    def pick(self, sieve: Sieve) -> Turn:
        """The best T and setting in a sieve."""
        dial, rows = self._dial, sieve.settings
        away = dial.features(rows, self._own.shares) - self._anchor[1:]
        misses = (self._off + away @ self._slopes[1:]) / self._margins
        per_t, near = self._slopes[0] / self._margins, self._own.rules.n * math.exp(self._anchor[0])
        step = (-misses @ per_t / (per_t @ per_t + 1e-12)).clip(-_TRUSTED, _TRUSTED)
        t = (near * np.exp(step)).round().clip(sieve.low, sieve.high)
        miss = abs(misses + np.outer(np.log(t / near), per_t)).max(1)
        cost = miss.clip(0.3) + 2 * (miss > 0.95) + 1e3 * abs(away[:, 0]).clip(_TRUSTED)
        best = (cost + STRAY_COST / 2 * dial.stray(rows) + _ODD_COST * dial.oddness(rows)).argmin()
        left = miss[best] / (abs(self._off / self._margins).max() + 1e-9)
        return Turn(int(t[best]), tuple(rows[best].tolist()), miss[best], left)


def imagined(brief: Brief, rules: Poison, dials: Sequence[Dial]) -> Trial:
    """A first guess, as a trial that meets every wish."""
    shares, rolls, dead = k_chances(rules), brief.length.wanted, brief.dead or 0
    t = rules.n * (rolls - 0.4) * faces(rules)[1] * (1 + dead**2)
    t = brief.like.t * rules.n / brief.like.n if brief.like else t
    settings = {}
    for dial in dials:
        wish, setting = dial.wish, dial.shape
        if dial.is_new:
            # Even odds take about the whole pool.
            total = np.mean(wish.band) / (1 if isinstance(wish, Mean) else _steep(rolls, rules.n))
            off = dial.features(dial.scaled, shares)[:, 0] + math.log(rolls) - total
            setting = dial.scaled[abs(off).argmin()]
        settings[dial] = tuple(setting.tolist())
    figures = {wish: wish.wanted for wish in (brief.length, *brief.wishes)}
    return Trial(rules, max(round(t), 1), settings, figures, shares, dead)


def _steep(rolls: float, n: int) -> float:
    """About how the probit of a chance follows the log of the harm in a roll."""
    return 0.8 + math.sqrt(min(rolls, 200) * n / 20)


def _thumb(wish: Wish, dial: Dial, trial: Trial) -> tuple[float, float]:
    """How a figure follows the log of T, and the log of the harm in a roll."""
    if isinstance(wish, Mean):
        shorter = 0.8 * trial.dead * dial.is_deadly
        return 0.9 - 0.8 * trial.dead, isinstance(wish, MeanHarm) - shorter
    steep = _steep(trial.rolls, trial.rules.n)
    return 0.7 * steep, steep
