"""Tells how far a long job has come. A short one says nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, TypeVar

Progress = bool | Callable[[float], None]
"""Whether to show a bar, or a function that takes the share done."""

_LONG = 1_000  # units of a search's work
_Job = TypeVar("_Job")


def in_turn(jobs: Iterable[_Job], total: int, unit: str, progress: Progress) -> Iterator[_Job]:
    """Each job. A bar shows after a second, and a function is told of each hundredth."""
    if progress is True:
        from tqdm.auto import tqdm

        jobs = tqdm(jobs, total=total, unit=unit, delay=1, leave=False)
    for done, job in enumerate(jobs, 1):
        yield job
        if callable(progress) and 100 * done % total < 100:
            progress(done / total)


@contextmanager
def watching(progress: Progress, most_work: float) -> Iterator[Callable[[float], None]]:
    """A function to tell of the work done. It is for a search, which may stop at any time."""
    with ExitStack() as stack:

        @cache
        def bar() -> Any:
            from tqdm import tqdm

            form = "Searching: {percentage:3.0f}% of the effort |{bar}| {elapsed}"
            return stack.enter_context(tqdm(total=1, leave=False, bar_format=form))

        def watch(work: float) -> None:
            share = min(work / most_work, 1)
            if callable(progress) and work > _LONG:
                progress(share)
            elif progress and work > _LONG:
                bar().update(share - bar().n)

        yield watch
