"""Keeps BLAS to one thread while a solver runs, and leaves the caller's setting as it was.

The solvers alternate small products between numpy's and scipy's copies of BLAS. The idle threads of
each then spin against the other's, which made long solves four times as slow on two cores.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec, TypeVar

import scipy.linalg  # noqa: F401 (only libraries that are loaded can be controlled)
from threadpoolctl import ThreadpoolController

Given = ParamSpec("Given")
Found = TypeVar("Found")


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def one_thread(solve: Callable[Given, Found]) -> Callable[Given, Found]:
    """The same function, with BLAS on one thread while it runs."""

    @wraps(solve)
    def limited(*args: Given.args, **kwargs: Given.kwargs) -> Found:
        with _blas().limit(limits=1):
            return solve(*args, **kwargs)

    return limited
