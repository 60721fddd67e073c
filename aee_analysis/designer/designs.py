"""The designer's answer: poisons, best first, and a table of what each achieves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from markupsafe import Markup

from ..poison.course import Course
from ..poison.poison import Poison
from ..tabular import Tabular
from ..words import amount, percent
from .brief import Brief
from .verdict import margins
from .wishes import Drained

if TYPE_CHECKING:
    import pandas as pd


class Designs(Sequence[Poison]):
    """Each is ready for `analyse` and `save`."""

    def __init__(
        self,
        brief: Brief,
        poisons: Sequence[Poison],
        misses: Sequence[float],
        impossible: bool = False,
        remark: str = "",
    ) -> None:
        self.brief, self._poisons = brief, tuple(poisons)
        self.misses = tuple(misses)
        """For each poison, its worst miss in margins: 1 or less meets the brief."""
        self.impossible = impossible
        """Whether every poison within the bounds was ruled out."""
        self.remark = remark
        """Which part of the brief fails and what comes nearest, or what it took to meet it."""

    @overload
    def __getitem__(self, index: int) -> Poison: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Poison]: ...
    def __getitem__(self, index: int | slice) -> Poison | Sequence[Poison]:
        return self._poisons[index]

    def __len__(self) -> int:
        return len(self._poisons)

    @property
    def met(self) -> bool:
        """Whether the best is within every margin."""
        return self.misses[0] <= 1

    @cached_property
    def courses(self) -> tuple[Course, ...]:
        """The course of each poison."""
        return tuple(map(Course, self))

    @property
    def verdict(self) -> str:
        """Whether the brief was met, in plain words."""
        within = margins(self.brief.wishes)
        if not self.met:
            none = (
                "No poison in these bounds comes"
                if self.impossible
                else "The search found no poison"
            )
            effort = "" if self.impossible else ", or more effort,"
            return (
                f"{none} {within}. {self.remark} These are the nearest that it found. "
                f"Other numbers of dice or other options{effort} may do better."
            )
        count = sum(miss <= 1 for miss in self.misses)
        subject = "The first is" if count == 1 else f"The first {count} are"
        if count == len(self):
            subject = "It is" if count == 1 else "All are"
        return f"{subject} {within}. {self.remark}".strip()

    def figures(self) -> list[dict[str, Any]]:
        """For each poison, its numbers and what it achieves, as plain data."""
        return [_figures(self.brief, *each) for each in zip(self.courses, self.misses, strict=True)]

    def to_frame(self) -> pd.DataFrame:
        """`figures`, with a row for each poison, numbered from 1."""
        import pandas as pd

        return pd.DataFrame(self.figures(), pd.RangeIndex(1, len(self) + 1, name="design"))

    @cached_property
    def _rows(self) -> list[dict[str, str]]:
        """Each row's cells, by heading. A cell has a line for each damage type."""
        return [
            {"": str(place), **cells(self.brief, course, miss)}
            for place, (course, miss) in enumerate(zip(self.courses, self.misses, strict=True), 1)
        ]

    def _key(self) -> str:
        return self[0].faces.worded(KEY)

    def _tabular(self, chosen: int | None = None, links: Sequence[str] = ()) -> Tabular:
        rows = [{**row} for row in self._rows]
        place = "Levels" if rows[0]["Levels"] else "Mean rolls"
        for row, link in zip(rows, links, strict=False):  # a column of their own would not fit
            row[place] += Markup("\n") + Markup(link)
        return table(rows, str(self.brief), self.verdict, self.met, self._key(), chosen)

    def __repr__(self) -> str:
        return repr(self._tabular())

    def to_html(self, chosen: int | None = None, links: Sequence[str] = ()) -> str:
        """The verdict and the table, with the ``chosen`` row marked and a link in HTML for each."""
        return self._tabular(chosen, links)._repr_html_()

    def _repr_html_(self) -> str:
        return self.to_html()


USUALLY = "Usually: the rolls in 8 courses out of 10, or more. "
KEY = (
    "N: the dice. T: the sixes needed. "
    "Levels: the harm of a roll with no ones, one, two and so on; the last serves for any more. "
    f"±: the usual swing (one standard deviation). {USUALLY}"
    "Fits: whether it comes close enough to the wish."
)


def table(
    rows: Sequence[Mapping[str, str]],
    wanted: str,
    verdict: str,
    met: bool,
    key: str,
    chosen: int | None = None,
) -> Tabular:
    """Rows of `cells`, without the columns that are empty."""
    headings = [name for name in rows[0] if any(row[name] for row in rows)]
    return Tabular(
        headings,
        [[row[name] for name in headings] for row in rows],
        title=f"Wanted: {wanted}",
        above=[verdict],
        below=[key],
        chosen=chosen,
        accent="#0072b2" if met else "#d55e00",
    )


def _figures(brief: Brief, course: Course, miss: float) -> dict[str, Any]:
    poison, rolls = course.poison, course.rolls
    figures = {"n": poison.n, "t": poison.t, "options": ", ".join(poison.options())}
    figures |= {"rolls": rolls.mean, "rolls std": rolls.std}
    figures |= {"rolls 10%": rolls.quantile(0.1), "rolls 90%": rolls.quantile(0.9)}
    for name, total in course.harm.items():
        figures[f"{name} levels"] = poison.harm[name]
        figures |= {f"{name} mean": total.mean, f"{name} std": total.std}
    figures |= {x.event: x.of(course) for x in brief.wishes if isinstance(x, Drained)}
    figures |= {"failed": course.chances["failed"]} if poison.fail else {}
    return figures | ({"dead": course.chances["dead"]} if poison.victim else {}) | {"miss": miss}


def cells(brief: Brief, course: Course, miss: float) -> dict[str, str]:
    """One poison's row of the table."""
    poison, rolls = course.poison, course.rolls
    levels = (f"{name} {', '.join(map(str, each))}" for name, each in poison.harm.items())
    harm = (
        f"{total.mean:,.{1 if total.mean >= 20 else 2}f} ± {amount(total.std)}"
        for total in course.harm.values()
    )
    return {
        "N": str(poison.n),
        "T": str(poison.t),
        "Options": "\n".join(poison.options()),
        "Levels": "\n".join(levels),
        "Mean harm": "\n".join(harm),
        "Mean rolls": f"{rolls.mean:.2f} ± {amount(rolls.std)}",
        "Usually": f"{rolls.quantile(0.1)} to {rolls.quantile(0.9)}",
        "Dead": percent(course.chances["dead"]) if poison.victim else "",
        "Failed": percent(course.chances["failed"]) if poison.fail else "",
        **{
            wish.event[0].upper() + wish.event[1:]: percent(wish.of(course))
            for wish in brief.wishes
            if isinstance(wish, Drained)
        },
        "Fits": "yes" if miss <= 1 else "nearly" if miss <= 2 else "no",
    }
