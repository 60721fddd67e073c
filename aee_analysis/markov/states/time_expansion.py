"""Chains that are written out one step at a time: those with a deadline, and very large ones.

Under a deadline a state also holds the number of steps made, which is the *time-expanded* chain.
Following the chance of each state lets us *thin* it: leave out the edges that hardly any run takes.
As in the finite state projection of Munsky and Khammash (2006), the chance of meeting one is then
measured, from the chain's `dropped`, and bounds the error.
"""

from collections.abc import Iterator
from itertools import count as counting
from typing import NamedTuple

import numpy as np

from .. import limits
from ..arrays import Floats, Ints, Register, joined, ranges, sums
from ..model.ladder import HOPELESS, Ladder
from .chain import Chain, Keys

_SPAN = 2000.0  # more than the logarithm of any float
_MOST_STEPS = 20_000  # twice the longest deadline
_LIKELY = 1e-8  # a scout follows only the edges that carry this, to save most of the time


class _Layer(NamedTuple):
    key: Ints
    taken: Ints
    """How many links each state keeps."""
    link: Ints
    number: Ints
    """The register's number for each target, among the outcomes and the next layer's states."""


class _Thinner:
    """Takes each state's links from the likeliest down, while they carry at least ``cutoff``."""

    def __init__(self, ladder: Ladder, cutoff: float, top: int | None = None) -> None:
        self.ladder, self.cutoff, self.top = ladder, cutoff, top
        self.links = links = ladder.moves.links
        self.keys = Keys(ladder, ladder.top)
        rank = links.source * _SPAN - np.log(links.chance.clip(1e-320, 1))
        self.order = rank.argsort(kind="stable")
        self.rank = rank[self.order]

    def counts(self, phase: Ints, mass: Floats, cutoff: float) -> Ints:
        worth = np.log(np.maximum(mass / cutoff, 1.0)) if cutoff else _SPAN / 2
        last: Ints = self.rank.searchsorted(phase * _SPAN + worth)
        return last - self.links.first[phase]

    def dropped(self, phase: Ints, count: Ints) -> Floats | None:
        after = self.links.first[phase] + count
        left = self.links.first[phase + 1] - after
        likeliest = self.links.chance[self.order.take(after, mode="clip")]
        return left * likeliest if left.any() else None

    def expand(self, key: Ints, count: Ints, step: int = 0) -> tuple[Ints, Ints]:
        phase, level = self.keys.unpack(key)
        link = self.order[ranges(self.links.first[phase], count)]
        target, after = self.ladder.follow(level.repeat(count), link, step)
        if self.top is not None:
            target[(target >= 0) & (after > self.top) & (after < HOPELESS)] = ~self.keys.ends[-1]
        return link, self.keys.pack(target, after)

    def layers(self, most: float, scouting: bool = False) -> Iterator[_Layer]:
        """A scout counts the links that each state would take, but follows only the likeliest."""
        register, ends, edges = self.keys.register(), len(self.keys.ends), 0
        register.forget(key := register.add(self.keys.pack(*self.ladder.start)))
        mass: Floats = np.ones(len(key))
        for step in counting(1):
            phase = self.keys.unpack(key)[0]
            taken = self.counts(phase, mass, self.cutoff)
            edges += int(taken.sum())
            if edges > most or taken.sum() > limits.EDGES or step > _MOST_STEPS:
                advice = self.ladder.moves.advice
                raise limits.TooLargeError("transitions", min(most, limits.EDGES), advice)
            count = self.counts(phase, mass, _LIKELY) if scouting else taken
            link, target = self.expand(key, count, step)
            following = register.add(target)
            number = register[target]
            register.forget(following)
            yield _Layer(key, taken, link, number)
            if not len(following):
                return
            flow = mass.repeat(count) * self.links.chance[link]
            key, mass = following, sums(number, flow, ends + len(following))[ends:]


def timed(
    ladder: Ladder, cutoff: float = 0.0, top: int | None = None, most: int = limits.EDGES
) -> Chain:
    """The chain of a ladder with a deadline, in which a state knows how many steps were made."""
    thinner = _Thinner(ladder, cutoff, top)
    layers = list(thinner.layers(most))
    sizes = np.array([len(layer.key) for layer in layers])
    key, count, link, number = joined(layers)
    source = np.arange(len(key)).repeat(count)
    clock = np.arange(len(layers)).repeat(sizes)
    number += np.where(number < len(thinner.keys.ends), 0, sizes.cumsum()[clock[source]])
    phase, level = thinner.keys.unpack(key)
    target = thinner.keys.targets(number, len(key))
    return Chain(ladder, phase, level, source, target, link, clock, thinner.dropped(phase, count))


def thinned(ladder: Ladder, cutoff: float) -> Chain:
    """The chain of a finite ladder, less the edges that never carry a chance of ``cutoff``."""
    thinner = _Thinner(ladder, cutoff)
    _widest(thinner, scouting=True)  # in a tenth of the time, this finds most that are too large
    key, count, register = _widest(thinner)
    link, following = thinner.expand(key, count)
    phase, level = thinner.keys.unpack(key)
    source = np.arange(len(key)).repeat(count)
    target = thinner.keys.targets(register[following], len(key))
    return Chain(ladder, phase, level, source, target, link, None, thinner.dropped(phase, count))


def _widest(thinner: _Thinner, scouting: bool = False) -> tuple[Ints, Ints, Register]:
    """The states that runs reach, the most links that each ever takes, and their register."""
    register, widest = thinner.keys.register(), np.zeros(thinner.keys.space, np.int32)
    found, edges = [], 0
    # Edges are followed many times over. Once a scout has let a chain pass, there is more patience.
    for layer in thinner.layers((20 if scouting else 60) * limits.EDGES, scouting):
        found.append(register.add(layer.key))
        extra = np.maximum(layer.taken - widest[layer.key], 0)
        widest[layer.key] += extra
        edges += int(extra.sum())
        if edges > limits.EDGES:
            raise limits.TooLargeError("transitions", limits.EDGES, thinner.ladder.moves.advice)
    key = np.concatenate(found)
    return key, widest[key].astype(np.intp), register
