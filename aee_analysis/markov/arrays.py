"""Names for the arrays that chains are made of, and a few operations that numpy lacks."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def ranges(starts: Ints, counts: Ints) -> Ints:
    """``range(start, start + count)`` for each pair, end to end."""
    ends = counts.cumsum()
    places: Ints = (starts + counts - ends).repeat(counts)
    places += np.arange(len(places))
    return places


def offsets(owner: Ints, size: int) -> Ints:
    """Where each owner's run begins in a sorted array, and where the last one ends."""
    return owner.searchsorted(np.arange(size + 1))


def sums(owner: Ints, values: Array, size: int) -> Array:
    """Add up values by owner. Unlike ``bincount``, it keeps complex numbers and big integers."""
    total = np.zeros((size, *values.shape[1:]), values.dtype)
    np.add.at(total, owner, values)
    return total


def joined(parts: Sequence[Sequence[Array]]) -> Sequence[Array]:
    """Parts that each hold the same columns, end to end."""
    if len(parts) == 1:
        return parts[0]
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def quick(matrix: Any) -> Any:
    """The form of a sparse matrix that multiplies faster: a small or full one is best dense."""
    return matrix.toarray() if math.prod(matrix.shape) < 15_000 + 4 * matrix.nnz else matrix.tocsr()


def groups(*columns: Array) -> tuple[Ints, Ints]:
    """Sort rows into groups of equals: one row from each group, and the group of each row."""
    lowest = [column - int(column.min()) for column in columns]
    key = np.ravel_multi_index(lowest, [int(column.max()) + 1 for column in lowest])
    _, sample, group = np.unique(key, return_index=True, return_inverse=True)
    return sample, group


class Register:
    """Numbers keys in the order they are first seen, many at a time."""

    def __init__(self, space: int, count: int = 0) -> None:
        """The keys below ``count`` start out as their own numbers."""
        # Zeros cost no memory until they are written, so numbers are kept one too high.
        self._numbers = np.zeros(space, np.int32)
        self._numbers[:count], self.count = np.arange(1, count + 1), count

    def add(self, keys: Ints) -> Ints:
        """Number the keys that are new, and return them."""
        unseen: Ints = keys[self._numbers[keys] == 0]
        if not len(unseen):
            return unseen
        places = np.arange(len(unseen))
        self._numbers[unseen[::-1]] = places[::-1]  # of repeated keys, the first is written last
        new: Ints = unseen[self._numbers[unseen] == places]
        self._numbers[new] = self.count + 1 + places[: len(new)]
        self.count += len(new)
        return new

    def forget(self, keys: Ints) -> None:
        """Undo the last `add`, given what it returned."""
        self._numbers[keys] = 0
        self.count -= len(keys)

    def __getitem__(self, keys: Ints) -> Ints:
        numbers: Ints = np.subtract(self._numbers[keys], 1, dtype=np.intp)
        return numbers
