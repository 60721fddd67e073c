"""The levels that serve one wish, and the settings that they may have."""

import math
from functools import cached_property

import numpy as np

from ..dice import MOST_AMOUNT
from ..markov.arrays import Floats, ranges
from ..poison.poison import Poison
from .amounts import Rolled, amounts_for, in_full
from .brief import Brief
from .wishes import Mean, MeanHarm, Wish

Setting = tuple[float, ...]
"""The mean of each of a dial's levels. An array of settings has a row for each."""

ABOUT = math.log(1.5)
"""The most that levels may `stray` and still have about their shape."""

_MOST_LISTED = 100_000


class Dial:
    """It keeps the `shape` of the levels that the rules have or, if they have none, the ratio.

    A *knob* is a damage type and a K whose level may change. A level of nothing stays so.
    """

    def __init__(self, brief: Brief, wish: Wish, rules: Poison) -> None:
        self.wish, levels, victim = wish, rules.levels, brief.victim
        self.is_new = not any(map(any, levels.values()))
        size = min(brief.top, rules.n) + 1
        self._levels: dict[str, list[int | str]] = {
            name: [0] * size if self.is_new else own
            for name, own in in_full(rules).items()
            if wish.is_served_by(name, brief.pool_of(name), brief.killers)
            and (isinstance(wish, MeanHarm) or name not in brief.harm)
        }
        self._knobs = [
            (name, k)
            for name, own in self._levels.items()
            for k in range(min(len(own), rules.n + 1))
            if self.is_new or levels[name][k].most > 0
        ]
        types, own = [name for name, _ in self._knobs], [levels.amount(*x) for x in self._knobs]
        pools = [brief.pool_of(name) for name in types]
        self.is_deadly = any(pool in brief.killers for pool in pools)
        """Whether it changes the course, and so every other dial's figure."""
        means = [max(float(each.mean), 0.1) for each in own]
        self.shape = np.array([brief.ratio**k for _, k in self._knobs] if self.is_new else means)
        self._amounts = [amounts_for(each, brief.dice) for each in own]
        self._by_type, self._by_pool = _members(types), _members(pools)
        self._by_k = np.zeros((len(own), rules.n + 1))
        for row, (name, k) in zip(self._by_k, self._knobs, strict=True):
            row[k : None if k == len(self._levels[name]) - 1 else k + 1] = 1
        self._rising = {
            j for j in range(1, len(own)) if types[j - 1] == types[j] and means[j - 1] <= means[j]
        }
        guards = np.reshape([victim.guards(x) if victim else (0,) * 4 for x in types], (-1, 4))
        self._armour, self._through = guards[:, 0], 2.0 ** (guards[:, 3] - guards[:, 1])
        self.cap, self._luck = np.full(len(own), float(MOST_AMOUNT)), 0.0
        """A mean past which a level would make no more difference."""
        if victim and not isinstance(wish, Mean):
            sizes = np.array([victim.pools[pool] for pool in pools])
            rolled = np.array([isinstance(each, Rolled) for each in self._amounts])
            self.cap = (sizes * (1.0 + guards[:, 1]) + self._armour) * (1 + rolled)
            self._through /= sizes
            # A rare death comes of a bad run, in which the large levels count for more.
            self._luck = max(-sum(wish.band) / 2, 0) / math.sqrt(brief.length.wanted)
        hardest = [brief.hardest(name) or cap for name, cap in zip(types, self.cap, strict=True)]
        self._most = MOST_AMOUNT if self.is_new else np.maximum(hardest, self.shape)

    def levels(self, setting: Setting) -> dict[str, list[int | str]]:
        """Its types' levels at a setting."""
        # A level that no roll can reach would be out of step with those that have changed.
        reach = None if setting == tuple(self.shape) else self._by_k.shape[1]
        levels = {name: own[:reach] for name, own in self._levels.items()}
        for (name, k), amounts, mean in zip(self._knobs, self._amounts, setting, strict=True):
            levels[name][k] = amounts.written(mean)
        return levels

    def dealt(self, settings: Floats, shares: Floats) -> Floats:
        """About what each knob takes in an average roll, given the share of rolls with each K."""
        dealt = np.minimum(settings, self.cap)
        taken = np.maximum(dealt - self._armour, dealt / 20)
        return np.asarray(taken * (self._through * (self._by_k @ shares)))

    def features(self, settings: Floats, shares: Floats) -> Floats:
        """The log of the harm in a roll, mostly to the pool that fares worst, and each part."""
        dealt = self.dealt(settings, shares)
        swing = np.sqrt(dealt**2 / (self._by_k @ shares + 1e-12) @ self._by_pool.T)
        harm = ((dealt @ self._by_pool.T + self._luck * swing) ** 6).sum(1) ** (1 / 6)
        return np.column_stack([np.log(harm + 1e-12), dealt / (dealt.sum(1) + 1e-12)[:, None]])

    def stray(self, settings: Floats) -> Floats:
        """How far each is from the shape in any type, as the log of a factor. Rounding is free."""
        at_least, at_most = (((settings + x) / self.shape).T for x in (-0.5, 0.5))
        factors = [at_least[own].max(0) / at_most[own].min(0) for own in self._by_type]
        return np.asarray(np.log(np.max([np.ones(len(settings)), *factors], 0)))

    def oddness(self, settings: Floats) -> Floats:
        """What it costs a table to roll such levels, and to learn those that have changed."""
        odd = sum(x.oddness(means) for x, means in zip(self._amounts, settings.T, strict=True))
        return np.asarray(odd + (0 if self.is_new else (settings != self.shape).sum(1)))

    @cached_property
    def scaled(self) -> Floats:
        """Its shape at every scale, in steps of 2%."""
        least, most = 0.51 / self.shape.max(initial=1), (self.cap / self.shape).max(initial=1)
        steps = np.arange(round(50 * math.log(least)), 50 * math.log(most) + 1)
        return self._nearest(np.outer(np.exp(steps / 50), self.shape))

    def around(self, centre: Setting, slack: float, count: int, seed: int) -> Floats:
        """A scatter of settings, most of them close to the centre and some as far as the slack."""
        random, width = np.random.default_rng(seed), min(slack, 3)
        reach = random.random((count, 1))
        shape, nudge = random.uniform(-1, 1, (2, count, len(centre))) * reach
        scale = random.uniform(-1, 1, (count, len(self._by_type))) @ self._by_type * reach
        return self._nearest((centre + nudge * (1 + width)) * np.exp((shape + scale) * width))

    def every(self, counts: Floats) -> Floats | None:
        """All the rising whole numbers that could meet the wish, or None if they are too many.

        A mean harm needs the ``counts`` of each K, or a lower bound on them.
        """
        weights, rows = self._by_k @ counts, np.zeros((1, 1), np.intp)
        for k, cap in enumerate(self.cap):
            room = np.full(len(rows), cap)
            if isinstance(self.wish, MeanHarm) and weights[k:].sum() > 0:
                left = self.wish.wanted + self.wish.margin - rows[:, 1:] @ weights[:k]
                room = np.minimum(left / weights[k:].sum() + 1e-9, cap)
            choices = np.maximum(room.astype(np.intp) - rows[:, -1] + 1, 0)
            if choices.sum() > _MOST_LISTED:
                return None
            rows = np.column_stack([rows.repeat(choices, 0), ranges(rows[:, -1], choices)])
        return rows[bool(self._knobs) :, 1:].astype(float)  # the first does no harm

    def _nearest(self, wanted: Floats) -> Floats:
        """The nearest settings, each once. Levels that rose still do, and each type does harm."""
        rows, keep = wanted.clip(0, self._most), np.full(len(wanted), True)
        for j, amounts in enumerate(self._amounts):
            least = rows[:, j - 1] if j in self._rising else 0
            rows[:, j] = amounts.nearest(np.maximum(rows[:, j], least))
            keep &= rows[:, j] >= least
        for own in self._by_type:
            rows[~rows[:, own].any(1), np.flatnonzero(own)[-1]] = 1
        keys = rows[keep] @ np.exp(np.arange(self.shape.size) / 7)
        return np.asarray(rows[keep][np.unique(keys, return_index=True)[1]])


def _members(names: list[str]) -> np.ndarray:
    """A row for each name, which flags its places."""
    flags = [[each == name for each in names] for name in dict.fromkeys(names)]
    return np.array(flags, bool).reshape(len(flags), len(names))
