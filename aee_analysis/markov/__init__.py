"""Absorbing Markov chains: build one from a step function, classify it, solve it, simulate it.

>>> def toss(heads):
...     yield 1, End("two in a row") if heads else 1, {"heads": 1}
...     yield 1, 0, {}
>>> coin = Process.of(0, toss, ["two in a row"], marks=["heads"])
>>> coin.exact.steps.mean, coin.exact.heads.mean, coin.steps.median
(Fraction(6, 1), Fraction(3, 1), 4)
"""

from .accuracy import Accuracy
from .distributions.budget import UNLIMITED, Budget, OutOfTimeError
from .distributions.distribution import About, Distribution, Sketch
from .limits import TooLargeError
from .model.gauge import Gauge
from .model.ladder import Ladder
from .model.moves import NEVER, TIMED_OUT, Moves
from .model.reward import Reward
from .model.tabulation import End, Step, tabulate
from .process import Process

__all__ = [
    "NEVER",
    "TIMED_OUT",
    "UNLIMITED",
    "About",
    "Accuracy",
    "Budget",
    "Distribution",
    "End",
    "Gauge",
    "Ladder",
    "Moves",
    "OutOfTimeError",
    "Process",
    "Reward",
    "Sketch",
    "Step",
    "TooLargeError",
    "tabulate",
]
