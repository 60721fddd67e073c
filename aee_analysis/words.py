"""Figures put into plain words, and the summary card that every system shows."""

from __future__ import annotations

import html
import math
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from .markov import About, Distribution, OutOfTimeError, Sketch, TooLargeError
from .markov.accuracy import Accuracy

ALL_BUT_NEVER = 1e-9
"""Runs that are rarer than this are not described."""


class Clock(Protocol):
    """Words for the time that some steps take, as an `Interval` gives them."""

    def __call__(self, steps: float, /) -> str:
        """For a number of steps."""

    def mean(self, steps: float, /) -> str:
        """For a mean number of steps."""


def amount(value: float) -> str:
    """A figure to three digits or so, which is never rounded to 0."""
    if value == math.inf:
        return "∞"
    if isinstance(value, About):
        return f"about {amount(float(f'{value:.2g}'))}"
    if value >= 1e12:
        mantissa, power = f"{value:.1e}".split("e")
        return f"{mantissa} × 10^{int(power)}"
    if 0 < abs(value) < 0.01:
        return "<0.01"
    digits = 0 if abs(value) >= 100 else 1 if abs(value) >= 1 else 2
    return f"{value:,.{digits}f}".removesuffix(".00").removesuffix(".0")


def counted(number: float, one: str, many: str = "") -> str:
    """A number and its noun: ``counted(1, "die", "dice")``, or ``counted(3, "roll")``."""
    figure = amount(number)
    return f"{figure} {one if figure == '1' else many or one + 's'}"


def percent(chance: float) -> str:
    """A chance as a percentage, which reads 0% or 100% only if it is."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def how_long(steps: Distribution, interval: Clock, ending: str = "over") -> str:
    """The length of a run, with the truth about one that need not end or has no mean."""
    try:
        return _length(steps.sketch, interval, ending)
    except TooLargeError as error:
        return _so_far(steps.sketch, error, interval)


def how_much(total: Distribution, unit: str) -> str:
    """The size of a total, with the truth about one that has no mean."""
    try:
        return _size(total.sketch, unit)
    except TooLargeError as error:
        return _so_far(total.sketch, error, lambda value: f"{amount(value)} {unit}", f" for {unit}")


def _so_far(total: Sketch, error: Exception, say: Callable[[float], str], what: str = "") -> str:
    """What is known of a total whose quantiles are out of reach."""
    mean = f"No average{what}" if total.mean == math.inf else f"{say(total.mean)} on average"
    why = "is slow" if isinstance(error, OutOfTimeError) else "would take too long"
    within = total.cdf(total.reach)
    if within < 0.001:
        return f"{mean}. Its spread {why} to work out."
    half = f"Half the time {say(total.median)} or less. " if 0.5 < within < total.finite else ""
    return (
        f"{mean}. {half}The chance of more than {say(total.reach)} is {percent(1 - within)}, and "
        f"the rest {why} to work out."
    )


def _length(steps: Distribution, interval: Clock, ending: str) -> str:
    if steps.finite == 0:
        return "It never ends."
    if steps.finite < ALL_BUT_NEVER:
        return "It all but never ends: the chance that it does is under one in a billion."
    if steps.finite < 1 or steps.mean == math.inf:
        if steps.finite == 1:
            return (
                f"Always {ending} in the end, half the time within {interval(steps.median)} and "
                f"nine times in ten within {interval(steps.quantile(0.9))}, but some courses last "
                "so long that there is no average."
            )
        return (
            f"It may never end (chance: {percent(1 - steps.finite)}), so there is no average. Of "
            f"those that do end, half are over within {interval(steps.quantile(steps.finite / 2))}."
        )
    mean, half, most = (
        interval.mean(steps.mean),
        interval(steps.median),
        interval(steps.quantile(0.9)),
    )
    if half == most:
        return f"{mean} on average. Nine times in ten it is over within {most}."
    return (
        f"{mean} on average. Half the time it is over within {half}, and nine times in ten "
        f"within {most}."
    )


def at_most(value: float) -> str:
    """A quantile of a total."""
    return f"{amount(value)} or less" if value else "none"


def _size(total: Distribution, unit: str) -> str:
    if total.mean == 0:
        return f"No {unit}." if unit.islower() else f"No loss of {unit}."
    if total.finite < ALL_BUT_NEVER:
        return f"{unit} without end."
    if total.finite < 1:
        return (
            f"{unit} without end (chance: {percent(1 - total.finite)}), so there is no average. "
            f"When it does end, half the time {at_most(total.quantile(total.finite / 2))}."
        )
    half, most = at_most(total.median), at_most(total.quantile(0.9))
    spread = (
        f"Nine times in ten {most}."
        if half == most
        else f"Half the time {half}, and nine times in ten {most}."
    )
    if total.mean == math.inf:
        return f"No average for {unit}: a few very long courses outweigh the rest. {spread}"
    return f"{amount(total.mean)} {unit} on average. {spread}"


def how_it_ends(chances: Mapping[str, float], labels: Mapping[str, str]) -> str:
    """The outcomes that can happen, the likeliest first."""
    possible = sorted((name for name in chances if chances[name]), key=lambda name: -chances[name])
    names = [labels.get(name, name.replace("_", " ")) for name in possible]
    if len(possible) == 1:
        return f"{names[0][:1].upper()}{names[0][1:]}, every time."
    parts = [  # beside another outcome none is certain, though its float may round to 1
        f"{label} {percent(min(chances[name], 1 - ALL_BUT_NEVER))}"
        for name, label in zip(possible, names, strict=True)
    ]
    line = ", ".join(parts)
    return f"{line[:1].upper()}{line[1:]}."


@dataclass(frozen=True)
class Summary:
    """A title, headed lines and a footnote: a card in a notebook, and plain text elsewhere."""

    title: str
    lines: tuple[tuple[str, str], ...]
    note: str = ""
    accuracy: Accuracy | None = None
    """It opens the footnote in plain words. In a page, a click shows it in a probabilist's."""

    @property
    def footnote(self) -> str:
        """The accuracy in plain words, and the note."""
        return f"{self.accuracy.in_words if self.accuracy else ''} {self.note}".strip()

    def __str__(self) -> str:
        width = max(len(heading) for heading, _ in self.lines) + 2
        lines = [
            textwrap.fill(
                line, 88, initial_indent=f"  {heading:{width}}", subsequent_indent=" " * (width + 2)
            )
            for heading, line in self.lines
        ]
        return "\n".join([self.title, *lines, *([f"  {self.footnote}"] if self.footnote else [])])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<b style="white-space:nowrap">{html.escape(heading)}</b>'
            f"<span>{html.escape(line)}</span>"
            for heading, line in self.lines
        )
        note = html.escape(self.footnote)
        if self.accuracy:
            opener = f'<summary style="cursor:pointer">{note}</summary>'
            note = f"<details>{opener}{self.accuracy}</details>"
        # The two classes stop Jupyter from setting text between dollar signs as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid #0072b2;'
            'padding:2px 12px;line-height:1.35;max-width:75em">'
            f'<div style="font-size:1.15em;font-weight:600">{html.escape(self.title)}</div>'
            '<div class="aee-summary" style="display:grid;grid-template-columns:auto 1fr;'
            f'gap:1px 14px;overflow-wrap:anywhere">{rows}</div>'
            f'<div style="opacity:.75;font-size:.9em">{note}</div></div>'
        ).replace("$", "<span>$</span>")


class Summarised:
    """Shows a result as its `summary`."""

    def summary(self) -> Summary:
        """The result in plain words."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()
