"""The levels that serve one wish, and which of them to try next.

A dial assumes nothing of the rules: it learns from the figures that the engine gives, and a poor
guess costs time and nothing else.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from ..dice import MOST_AMOUNT, Dice
from ..dice.usual import oddness, usual_dice
from ..markov.arrays import Floats, Ints
from .brief import Brief
from .estimate import refitted
from .levels import ABOUT, jitter
from .wishes import Death, Drained, MeanHarm, Wish

_SCATTER = 1_500
_MOST_STEP = math.log(4)


class Amounts(NamedTuple):
    """What one level may be, in order of the mean."""

    written: Sequence[int | str]
    means: Floats
    costs: Floats
    """How much less welcome each is than the best."""

    def nearest(self, means: Floats) -> Ints:
        """The places of the amounts that are nearest to these means."""
        return np.searchsorted((self.means[1:] + self.means[:-1]) / 2, means)


def written(amount: Dice) -> int | str:
    """An amount as a list of levels holds it."""
    return str(amount) if amount.count or amount.bonus < 0 else amount.bonus


@cache
def _usual(dice: bool, sides: int | None) -> Amounts:
    if not dice:
        numbers = np.unique(np.geomspace(1, MOST_AMOUNT + 1, 7_000).round()) - 1
        return Amounts(numbers.astype(int).tolist(), numbers, 0 * numbers)
    usual = usual_dice(sides)
    costs = [0.04 * oddness(each) + 0.2 * bool(sides and not each.count) for each in usual]
    means = [(each.least + each.most) / 2 for each in usual]
    return Amounts([*map(written, usual)], np.array(means), np.array(costs))


def _amounts(own: Dice | None, dice: bool) -> Amounts:
    """Numbers stay numbers unless ``dice`` are asked for, and dice keep their die."""
    if own is None or (dice and not own.count):
        return _usual(dice, None)
    first = own.parts[0][0].rolled.dice if own.parts else own.dice
    usual = _usual(bool(own.count), max(first[0][0], 4) if first else None)
    mean = max(float(own.mean), 0)
    low, high = (int(usual.means.searchsorted(mean, side)) for side in ("left", "right"))
    return Amounts(
        [*usual.written[:low], written(own), *usual.written[high:]],
        np.r_[usual.means[:low], mean, usual.means[high:]],
        np.r_[usual.costs[:low] + 0.06, 0, usual.costs[high:] + 0.06],
    )


class Dial:
    """It keeps the shape of the levels as well as it can: the ratio, or that of a given poison."""

    def __init__(self, brief: Brief, wish: Wish, rolls: float) -> None:
        self.wish, self._is_chance = wish, not isinstance(wish, MeanHarm)
        types, like = _types(brief, wish), brief.like
        self.is_deadly = any(brief.pool_of(name) in brief.killers for name in types)
        """Whether it changes the course, and so every other dial's figure."""
        pools = brief.victim.pools if brief.victim and self._is_chance else {}
        sizes = {name: pools.get(brief.pool_of(name), 1) for name in types}
        self._own = {
            name: like.levels[name] if like else [None] * (brief.top + 1) for name in types
        }
        self._knobs = [
            (name, k)
            for name, levels in self._own.items()
            for k, each in enumerate(levels)
            if each is None or each.most > 0
        ]
        own = [self._own[name][k] for name, k in self._knobs]
        self._amounts = [_amounts(each, brief.dice) for each in own]
        at_one = (sizes[types[0]] / 3 if self._is_chance else wish.wanted / 2) / rolls
        self._shape = np.array(
            [
                at_one * brief.ratio ** (k - 1) if each is None else max(float(each.mean), 0.1)
                for (_, k), each in zip(self._knobs, own, strict=True)
            ]
        )
        self._per_point = np.array([1 / sizes[name] for name, _ in self._knobs])
        self._most = np.array([_overkill(brief, name, wish) for name, _ in self._knobs])
        self._most = np.maximum(self._most, self._shape)
        names = np.array([name for name, _ in self._knobs])
        self._rising = (names[1:] == names[:-1]) & (np.diff(self._shape) >= 0)
        self._level = self._rising & (np.diff(self._shape) == 0)
        self._places = self._snapped(self._shape[None])[0]
        self._seen: list[tuple[Floats, float]] = []
        self.stray = 0.0
        """How far the levels are from their shape, as the log of a factor."""

    @property
    def levels(self) -> Mapping[str, list[int | str]]:
        """Its present setting."""
        levels = {name: [written(x or Dice()) for x in own] for name, own in self._own.items()}
        for (name, k), amounts, place in zip(self._knobs, self._amounts, self._places, strict=True):
            levels[name][k] = amounts.written[place]
        return levels

    @property
    def change(self) -> float:
        """How far its levels are from those that it began with."""
        return float(self._distance(self._places[None], self._shape)[0])

    def forget(self) -> None:
        """The rules have changed, so what it has learnt is void. The setting stays."""
        self._seen.clear()

    def turn(self, figure: float, counts: Floats, slack: float) -> bool:
        """Learn what this setting gave, and choose another. False if none is worth a trial."""
        self._seen.append((self._means(self._places[None])[0], figure))
        seen = sorted(self._seen, key=lambda each: abs(self._gap(each[1])))
        tried, gaps = np.array([x for x, _ in seen]), np.array([self._gap(y) for _, y in seen])
        weights = self._per_point * [
            (counts[k:] if k == len(self._own[name]) - 1 else counts[k : k + 1]).sum() + 1e-6
            for name, k in self._knobs
        ]

        def features(means: Floats) -> Floats:
            dealt = (means + 1e-3) * weights
            return np.column_stack([np.log(dealt.sum(1)), dealt / dealt.sum(1)[:, None]])

        anchor, slopes = features(tried[:1])[0], np.zeros(len(weights) + 1)
        slopes[0] = 3.5 if self._is_chance else 1
        slopes = refitted(slopes, features(tried) - anchor, gaps - gaps[0])
        slopes[0] = max(slopes[0], 0.3)
        off = gaps[0] + (features(self._shape[None])[0] - anchor)[1:] @ slopes[1:]
        step = np.clip(-off / slopes[0], -_MOST_STEP, _MOST_STEP)
        centre = self._shape * math.exp(anchor[0] + step) / (self._shape @ weights)

        shape, scale, nudge = jitter(_SCATTER, len(centre))
        width = min(0.15 + 0.08 * len(seen), 1) * min(slack / ABOUT, 2.5)
        scatter = (centre + nudge * (1 + width)) * np.exp((shape + scale / 2) * width)
        near_best = tried[0] * np.exp(shape * (abs(nudge) > 0.3) * width)
        wanted = np.concatenate([centre[None], scatter, near_best[:500]])
        places = self._snapped(np.minimum(wanted, self._most))
        means = self._means(places)
        miss = self._miss(gaps[0] + (features(means) - anchor) @ slopes)
        steps = np.diff(means)
        cost = np.maximum(np.log1p(miss), 0.4) * 4 + 2 * (miss > 0.9)
        cost += self._distance(places, centre) + (steps[:, self._level] != 0).sum(1) / 2
        barred = (means[:, None] == tried).all(2).any(1) | (steps[:, self._rising] < 0).any(1)
        cost[barred | ~means.any(1)] = math.inf
        if cost[best := cost.argmin()] == math.inf:
            return False
        self._places = places[best]
        loose = (
            np.log((means[best] + 0.5) / centre),
            np.log((means[best] - 0.5).clip(1e-9) / centre),
        )
        self.stray = max(float(loose[1].max() - loose[0].min()), 0)
        return bool(len(seen) < 5 * slack / ABOUT or miss[best] < self.wish.miss(seen[0][1]))

    def _gap(self, figure: float) -> float:
        """How far a figure overshoots, on a scale that is nearly linear in the log of the harm."""
        if self._is_chance:
            return float(logit(min(max(figure, 1e-9), 1 - 1e-9)) - self._aim)
        return math.log(min(max(figure / self.wish.wanted, 1e-3), 1e9))

    @property
    def _aim(self) -> float:
        return float(logit(min(max(self.wish.wanted, 0.002), 0.998)))

    def _miss(self, gaps: Floats) -> Floats:
        wish = self.wish
        figures = expit(gaps + self._aim) if self._is_chance else wish.wanted * np.exp(gaps)
        # The second term tells apart chances that are all as good as 0 or 1.
        return np.asarray(np.maximum(abs(figures - wish.wanted) / wish.margin, gaps**2 / 2))

    def _snapped(self, means: Floats) -> Ints:
        return np.column_stack([x.nearest(y) for x, y in zip(self._amounts, means.T, strict=True)])

    def _means(self, places: Ints) -> Floats:
        return np.column_stack([x.means[y] for x, y in zip(self._amounts, places.T, strict=True)])

    def _distance(self, places: Ints, centre: Floats) -> Floats:
        costs = sum(x.costs[y] for x, y in zip(self._amounts, places.T, strict=True))
        return np.asarray(costs + abs(np.log((self._means(places) + 1) / (centre + 1))).sum(1))


def _overkill(brief: Brief, damage: str, wish: Wish) -> float:
    """A mean level that is as good as sure to empty its pool: more would change no chance."""
    if isinstance(wish, MeanHarm) or not brief.victim:
        return math.inf
    armour, resists, *_ = brief.victim.guards(damage)
    return 2 * (brief.victim.pools[brief.pool_of(damage)] * (1 + resists) + armour)


def _types(brief: Brief, wish: Wish) -> list[str]:
    if isinstance(wish, MeanHarm):
        return [(brief.like and brief.like.levels.named(wish.damage)) or wish.damage]
    if isinstance(wish, Drained):
        return brief.types_of(wish.pool)
    assert isinstance(wish, Death)
    return brief.types_of(*(brief.killers if brief.like else brief.killers[:1]))
