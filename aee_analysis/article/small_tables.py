"""The article's eight small tables, one for each T, in its own layout and codes."""

from ..inputs import switch
from ..poison.source import CREDIT
from ..tables import Cell, Table
from ..tables.cells import whole_cell
from ..tables.grid import ARTICLE
from . import printed

_COLUMNS = "E", *(f"K={k}" for k in ARTICLE)
_KEY = (
    "T is the sixes needed.",
    "N is the dice in each roll.",
    "E is the mean number of rolls, rounded up.",
)
_CODE = "Each + is a full quarter more."


def small_tables(true_means: bool = False) -> list[Table]:
    """With only the slips mended, or with each count taken from the true mean.

    >>> [small_tables(each)[3].texts[4][:5] for each in (False, True)]
    [['4', '5', '6', '2+', '0+++'], ['4', '5', '6', '2', '0+++']]
    """
    true_means = switch("true_means", true_means)
    texts = {cell[:3]: cell.expected for cell in printed.comparisons()[true_means].cells}
    span = "a course, on average" if true_means else "E rolls"
    key = (*_KEY, f"Under each K is how many rolls show that many ones in {span}. {_CODE}")

    def row(t: int, n: int) -> tuple[Cell, ...]:
        cells = (texts.get((t, n, column), "") for column in _COLUMNS)
        return whole_cell(t), whole_cell(n), *(Cell(text, text) for text in cells)

    return [
        Table(
            f"T = {t}, with {'the true means' if true_means else 'the slips mended'}",
            key,
            ("T", "N", *_COLUMNS),
            tuple(row(t, n) for n in ARTICLE),
            (CREDIT,) * (t == ARTICLE[-1]),
        )
        for t in ARTICLE
    ]
