"""The whole check of the article: its table, its quick lists and its text."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, cached_property
from typing import TYPE_CHECKING

from ..inputs import choice
from ..poison.source import CREDIT
from ..words import Summarised, Summary
from . import printed
from .changes import Change, changes
from .claims import PARTS, Claim
from .claims.claim import CLAIM_COLUMNS, MOST, NEAR, figures, tally
from .claims.table import mean, rounded
from .comparison import Comparison
from .judging import Cell
from .printed import PAIRS, Pair
from .section import Section

if TYPE_CHECKING:
    import pandas as pd

_CHANGES = (
    "The most important come first. Each has words that you are free to use in place of the old, "
    "and under them the claims that they replace. What is in square brackets is a note to you."
)
_VERDICTS = (
    "Each claim is paraphrased, and its verdict is computed. A claim holds if it is right to the "
    f"digits given. An estimate within {float(NEAR):.0%} nearly holds. A general statement is "
    "tried in each row of the table where it applies: it nearly holds if it is true in "
    f"{float(MOST):.0%} of them, and holds in part if in more than half. Where the article uses "
    "words for a figure, the meaning that we gave them is in brackets. Options and healing are "
    "tried with the levels of the first worked example: 1, 5 and 10 HP, the last serving for any "
    "higher K. Figures are rounded from fractions, or from floats that are good to nine digits."
)


class Errata(Summarised):
    """Each part is worked out when it is first asked for."""

    @property
    def recipe(self) -> Comparison:
        """The printed table against its own recipe. What differs is a slip."""
        return printed.comparisons()[0]

    @property
    def truth(self) -> Comparison:
        """The table against the true means. What differs is a slip, or the recipe's bias."""
        return printed.comparisons()[1]

    @cached_property
    def bias(self) -> Mapping[Pair, Fraction]:
        """For each T and N, the share by which rounding E up overstates every count."""
        return {pair: rounded(*pair) / mean(*pair) - 1 for pair in PAIRS}

    @cached_property
    def lists(self) -> Comparison:
        """The quick lists against the true E. A place is right only if it is so in both."""
        cells = []
        for pair in PAIRS:
            stated = " or ".join({str(each[pair]): 0 for each in printed.quick_lists().values()})
            true = str(rounded(*pair))
            cells.append(Cell(*pair, "E", stated, true, float(mean(*pair)), stated == true))
        return Comparison(tuple(cells), "the true mean, rounded up", self.truth.rules)

    @cached_property
    def claims(self) -> Mapping[str, tuple[Claim, ...]]:
        """The claims in each part of the text."""
        return {part: _claims(part) for part in PARTS}

    def to_frame(self) -> pd.DataFrame:
        """A row for each claim."""
        import pandas as pd

        rows = [(part, *claim) for part, claims in self.claims.items() for claim in claims]
        return pd.DataFrame(rows, columns=["part", *Claim._fields])

    def changes(self) -> list[Section]:
        """What to change, most important first: the new words, and the claims that they replace."""
        return [
            Section(
                f"{number}. {change.title}",
                f"Where: {'; '.join(change.claims)}.",
                CLAIM_COLUMNS,
                _replaced(change),
                change.replacement,
            )
            for number, change in enumerate(_changes(), 1)
        ]

    def slips(self) -> Section:
        """The cells that the recipe does not give, and what the true means make of them."""
        cells, slips = len(self.recipe.cells), self.recipe.wrong
        true = {cell[:3]: cell.expected for cell in self.truth.cells}
        lucky = [cell for cell in slips if true[cell[:3]] == cell.printed]
        places = " and ".join(f"T = {x.t}, N = {x.n}, {x.column}" for x in lucky)
        return Section(
            "Slips in the table",
            "The table's recipe is to round the mean number of rolls up, multiply by the chance of "
            f"exactly K ones, and code the result in quarters. {cells - len(slips)} of its {cells} "
            "cells follow that recipe exactly, which is fine work for a table that was copied by "
            f"hand. These {len(slips)} slipped. By chance, {len(lucky)} of them ({places}) are "
            "right by the true means, so the corrected table leaves them as printed.",
            ("T", "N", "Column", "Printed", "By the recipe", "By the true means"),
            tuple(
                (*map(str, cell[:5]), true[cell[:3]] + " (as printed)" * (cell in lucky))
                for cell in slips
            ),
        )

    def overstated(self) -> Section:
        """The cells that follow the recipe, but that the true means do not give."""
        (t, n), most = max(self.bias.items(), key=lambda each: each[1])
        counts = [cell for cell in self.truth.cells if cell.column != "E"]
        wrong = sum(not cell.right for cell in counts)
        slips = {cell[:3] for cell in self.recipe.wrong}
        rest = tuple(cell for cell in self.truth.wrong if cell[:3] not in slips)
        return dataclasses.replace(self.truth, cells=rest).section(
            "The recipe's bias",
            "Rounding E up before multiplying overstates the counts, by up to "
            f"{figures(100 * most, 0)}% (at T = {t}, N = {n}). Against the code for the true mean "
            f"count, {len(counts) - wrong} of the {len(counts)} K cells stand and {wrong} change. "
            f"These are the {len(rest)} that are not among the slips.",
        )

    def quick_lists(self) -> Section:
        """The quick lists as they should read."""
        cells = self.lists.cells
        simple = sum(cell.printed == str(math.ceil(Fraction(6 * cell.t, cell.n))) for cell in cells)
        low = sum(int(cell.printed.split()[0]) < int(cell.expected) for cell in cells)
        rows: dict[int, list[str]] = {}
        for cell in cells:
            text = cell.printed if cell.right else f"{cell.printed} → {cell.expected}"
            rows.setdefault(cell.t, [str(cell.t)]).append(text)
        return Section(
            "The quick lists",
            f"In {simple} places out of {len(cells)} the lists give 6T/N, rounded up. That "
            "leaves out the sixes that are wasted on the last roll, so they are too low in "
            f"{low} places. An arrow leads from the printed E to the true one, rounded up.",
            ("T", *dict.fromkeys(f"N={cell.n}" for cell in cells)),
            tuple(map(tuple, rows.values())),
        )

    def method(self) -> Section:
        """How the verdicts on the text are reached."""
        return Section("How the text was checked", _VERDICTS)

    def part(self, name: str) -> Section:
        """The claims in one part of the text, such as ``"Exhaustion"``."""
        name = choice("part", name, PARTS)
        return Section(name, f"{tally(_claims(name))}.", CLAIM_COLUMNS, _claims(name))

    def appendix(self) -> list[Section]:
        """The claims that need no change, part by part."""
        replaced = {claim for change in _changes() for claim in _replaced(change)}
        kept = {
            part: tuple(claim for claim in claims if claim not in replaced)
            for part, claims in self.claims.items()
        }
        return [
            Section("Appendix: what holds", _VERDICTS),
            *(Section(part, "", CLAIM_COLUMNS, rows) for part, rows in kept.items() if rows),
        ]

    def sections(self) -> list[Section]:
        """The whole erratum, in reading order."""
        tables = self.slips(), self.overstated(), self.quick_lists()
        return [Section("What to change", _CHANGES), *self.changes(), *tables, *self.appendix()]

    def summary(self) -> Summary:
        """What stands, and what to mend."""
        claims = tuple(claim for each in self.claims.values() for claim in each)
        cells, slips = len(self.recipe.cells), len(self.recipe.wrong)
        moved = sum(cell.column != "E" for cell in self.truth.wrong)
        places, low = len(self.lists.cells), len(self.lists.wrong)
        most = figures(100 * max(self.bias.values()), 0)
        first = " ".join(f"{change.title}." for change in _changes()[:3])
        lines = (
            ("To change", f"{len(_changes())} things. These matter most: {first}"),
            (
                "The table",
                f"{cells - slips} of {cells} cells follow its recipe, and {slips} slipped.",
            ),
            (
                "The recipe",
                f"Rounding E up first overstates the counts, by up to {most}%. With the true "
                f"means, {moved} K cells change.",
            ),
            ("The quick lists", f"Right in {places - low} of {places} places."),
            ("The text", f"{tally(claims)}."),
        )
        return Summary("The Adverse Effects Engine, checked against exact values", lines, CREDIT)


@cache
def _claims(part: str) -> tuple[Claim, ...]:
    return tuple(PARTS[part]())


_changes = cache(changes)


def _replaced(change: Change) -> tuple[Claim, ...]:
    """A claim that nearly holds is replaced only if the change names what it states."""
    return tuple(
        claim
        for part, words in change.claims.items()
        for claim in _claims(part)
        if (claim.verdict != "holds" and claim.stated in words)
        or (
            claim.verdict in ("differs", "in part")
            and any(each in claim.says for each in words or [""])
        )
    )


@cache
def errata() -> Errata:
    """The article, checked."""
    return Errata()
