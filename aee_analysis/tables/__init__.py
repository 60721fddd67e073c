"""Tables over ranges of N and T: the article's own, corrected, and those that it lacks."""

from .cells import Cell, code
from .grid import MOST_ROWS, Grid
from .kinds import KINDS, STYLES
from .layout import Table
from .making import every_combination, make, mean_rolls, table

__all__ = [
    "KINDS",
    "MOST_ROWS",
    "STYLES",
    "Cell",
    "Grid",
    "Table",
    "code",
    "every_combination",
    "make",
    "mean_rolls",
    "table",
]
