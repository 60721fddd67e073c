"""A chain with gauges followed step by step, in a box that holds all but a negligible chance.

The box has an axis for the chain's states, one for each gauge, and a last one for a total. Where
the total is among a gauge's gains the two rise together, so the last axis holds their difference,
which stays narrow.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints, offsets, ranges
from ..linalg.kronecker import along
from ..model.reward import Reward
from .operator import Operator


class Box(NamedTuple):
    """The chance of each of some states, with each load and total from a corner up."""

    states: Ints
    corner: tuple[int, ...]
    """For each axis but the first."""
    mass: Floats

    @property
    def window(self) -> tuple[slice, ...]:
        """Where it lies on those axes."""
        sizes = zip(self.corner, self.mass.shape[1:], strict=True)
        return tuple(slice(low, low + size) for low, size in sizes)

    def moved(self, mass: Floats, axis: int, low: int) -> "Box":
        """With another mass, which begins at ``low`` on one axis."""
        return Box(self.states, (*self.corner[: axis - 1], low, *self.corner[axis:]), mass)

    def by_total(self, coupled: int | None) -> tuple[int, Floats]:
        """The least total, and the chance of each from there up for each state."""
        last = self.mass.ndim - 1
        mass = self.mass.sum(tuple(axis for axis in range(1, last) if axis != coupled))
        if coupled is None:
            return self.corner[-1], mass
        least = self.corner[coupled - 1] + self.corner[-1]  # the corner may be empty, and below 0
        return max(least, 0), _antidiagonals(mass)[..., max(-least, 0) :]

    def trimmed(self, negligible: float) -> "Box | None":
        """Without the states and the edges that hold a negligible chance, each."""
        whole, axes = self.mass.sum(0), range(len(self.corner))
        window = []
        for axis in axes:
            held = whole.sum(tuple(other for other in axes if other != axis))
            low, high = (
                each.cumsum().searchsorted(negligible, "right") for each in (held, held[::-1])
            )
            window.append(slice(int(low), len(held) - int(high)))
        kept = self.mass.reshape(len(self.states), -1).sum(1) > negligible / len(self.states)
        corner = tuple(low + each.start for low, each in zip(self.corner, window, strict=True))
        mass = self.mass[kept, *window]
        return Box(self.states[kept], corner, mass) if mass.size else None


Ending = tuple[int, int, Floats]
"""An outcome, the least total, and the chance of ending so with each total from there up."""


class Transient:
    """Takes a `Box` one step on. Totals are in the reward's units."""

    def __init__(self, operator: Operator, reward: Reward | None = None) -> None:
        self._operator, self._reward, gauges = operator, reward, operator.gauges
        fed = (axis for axis, gauge in enumerate(gauges, 1) if reward in gauge.gains)
        self.coupled = next(fed, None)
        """The axis of the gauge that the reward is a gain of."""
        self.unit = reward.unit if reward and not self.coupled else 1
        self._first = offsets(operator.edges[0], operator.chain.size)
        self.opening = Box(
            np.zeros(1, np.intp),
            (*(gauge.start for gauge in gauges), 0),
            np.ones((1,) * (len(gauges) + 2)),
        )
        if self.coupled:
            self.opening = self.opening.moved(
                self.opening.mass, len(gauges) + 1, -gauges[self.coupled - 1].start
            )

    def step(self, box: Box, done: Flags | None = None) -> tuple[Box | None, list[Ending]]:
        """What goes on, and what ends. A run that enters a ``done`` state ends, as if never."""
        operator, size = self._operator, self._operator.chain.size
        count = np.diff(self._first)[box.states]
        own = ranges(self._first[box.states], count)
        _, target, terms, chance = (each[own] for each in operator.edges)
        if done is not None:
            is_done = np.append(done, False)[np.minimum(target, size)]
            target = np.where(is_done, operator.chain.lost - 1, target)
        targets, row = np.unique(target, return_inverse=True)
        moves = np.zeros((operator.terms, len(targets), len(count)))
        np.add.at(moves, (terms, row, np.arange(len(count)).repeat(count)), chance)
        parts, endings = [], []
        for term, move in enumerate(moves):
            if not (used := move.any(0)).any():
                continue
            part = Box(box.states[used], box.corner, box.mass if used.all() else box.mass[used])
            reached = move.any(1)
            move, states = move[reached][:, used], targets[reached]
            on = states.searchsorted(size)
            alive, filled = self._loaded(part, term)
            for outcome, full in filled:
                least, mass = full.by_total(self.coupled)
                endings.append((outcome, least, move.sum(0) @ mass))
            if alive and on < len(states):
                least, mass = alive.by_total(self.coupled)
                ends = zip(states[on:] - size, move[on:] @ mass, strict=True)
                endings += [(outcome, least, each) for outcome, each in ends]
            if alive and on:
                mass = move[:on] @ alive.mass.reshape(len(alive.mass), -1)
                parts.append(
                    Box(states[:on], alive.corner, mass.reshape(on, *alive.mass.shape[1:]))
                )
        return _joined(parts), endings

    def _loaded(self, box: Box, term: int) -> tuple[Box | None, list[tuple[int, Box]]]:
        """Pay a term's reward and move each gauge: what is left, and what fills each gauge."""
        operator, filled, coupled = self._operator, [], self.coupled or box.mass.ndim - 1
        move = operator.sample[term]

        def paid(box: Box) -> Box:  # as late as can be, since it widens the box
            if not self._reward:
                return box
            least, chances = self._reward.density(move)
            return _convolved(box, coupled, least // self.unit, chances[:: self.unit])

        for axis, outcome in enumerate(operator.outcomes, 1):
            if axis == coupled:
                pieces = list(self._settled(paid(box), axis, move))
                filled += [(outcome, piece) for is_full, piece in pieces if is_full]
                if not (left := _joined([piece for is_full, piece in pieces if not is_full])):
                    return None, filled
                box = left
                continue
            kernel = operator.kernels[axis - 1][term, box.window[axis - 1]]
            if kernel[:, -1].any():
                full = box._replace(mass=along(box.mass[None], kernel[None, :, -1:], axis)[0])
                filled.append((outcome, paid(full) if axis < coupled else full))
            if not len(loads := np.flatnonzero(kernel[:, :-1].any(0))):
                return None, filled
            if not (len(loads) == len(kernel) and (kernel[:, loads].diagonal() == 1).all()):
                kernel = kernel[None, :, loads[0] : loads[-1] + 1]
                box = box._replace(mass=along(box.mass[None], kernel, axis)[0])
            box = box.moved(box.mass, axis, int(loads[0]))
        return box if self.coupled else paid(box), filled

    def _settled(self, box: Box, axis: int, move: int) -> Iterator[tuple[bool, Box]]:
        """`Gauge.advance` on a load that has had the reward already, keeping load + last axis."""
        gauge, last = self._operator.gauges[axis - 1], box.mass.ndim - 1
        low, before = box.corner[axis - 1], (slice(None),) * axis
        loads = low + np.arange(box.mass.shape[axis])
        assert self._reward
        least, decays = gauge.decay.density(move)
        nets = zip(*gauge.without(self._reward).net(move), strict=True)
        for (net, chance), (decay, share) in product(nets, enumerate(decays, least)):
            after, chance = gauge.advance(loads, net, decay), chance * share
            empty, full = after.searchsorted([1, gauge.size])
            mass = box.mass if chance == 1 else chance * box.mass
            if full < len(loads):
                yield True, box.moved(mass[*before, full:], axis, low + full)
            if empty < full:
                piece = box.moved(mass[*before, empty:full], axis, after[empty])
                yield (
                    False,
                    piece.moved(piece.mass, last, box.corner[-1] + loads[empty] - after[empty]),
                )
            if empty:
                merged = _antidiagonals(np.moveaxis(mass[*before, :empty], axis, -2))
                piece = box.moved(np.expand_dims(merged, axis), axis, 0)
                yield False, piece.moved(piece.mass, last, box.corner[-1] + low)


def _convolved(box: Box, axis: int, least: int, chances: Floats) -> Box:
    """With an amount added along an axis."""
    mass, size = box.mass, box.mass.shape[axis]
    if len(chances) > 1:
        toeplitz = _antidiagonals(np.broadcast_to(chances, (size, len(chances))), add=False)
        mass = along(mass[None], toeplitz[None], axis)[0]
    return box.moved(mass, axis, box.corner[axis - 1] + least)


def _antidiagonals(values: Floats, add: bool = True) -> Floats:
    """Shift row i of the last two axes on by i, and add up the rows."""
    *batch, rows, columns = values.shape
    width = rows + columns - 1
    wide = np.zeros((*batch, rows, width + 1))
    wide[..., :columns] = values
    sheared = wide.reshape(*batch, -1)[..., : rows * width].reshape(*batch, rows, width)
    return np.asarray(sheared.sum(-2)) if add else sheared


def _joined(boxes: Sequence[Box]) -> Box | None:
    """The sum of some boxes."""
    if len(boxes) < 2:
        return boxes[0] if boxes else None
    states = np.unique(np.concatenate([box.states for box in boxes]))
    lows = np.array([box.corner for box in boxes])
    highs = lows + [box.mass.shape[1:] for box in boxes]
    corner = lows.min(0)
    mass = np.zeros((len(states), *highs.max(0) - corner))
    for box, low, high in zip(
        boxes, (lows - corner).tolist(), (highs - corner).tolist(), strict=True
    ):
        rows = slice(None) if len(box.states) == len(states) else states.searchsorted(box.states)
        mass[rows, *map(slice, low, high)] += box.mass
    return Box(states, tuple(corner.tolist()), mass)
