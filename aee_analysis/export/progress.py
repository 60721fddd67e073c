"""Tells how far a long job has come."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ..tables.making import watched

Progress = bool | Callable[[float], None]
"""Whether to show a bar, or a function that takes the share done."""

_Job = TypeVar("_Job")


def in_turn(jobs: Sequence[_Job], unit: str, progress: Progress) -> Iterator[_Job]:
    """Each job. A function is told of each hundredth."""
    for done, job in enumerate(watched(jobs, len(jobs), unit, progress is True), 1):
        yield job
        if callable(progress) and 100 * done % len(jobs) < 100:
            progress(done / len(jobs))
