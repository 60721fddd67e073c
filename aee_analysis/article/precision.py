"""How many places a cell is held to. A spreadsheet saves 5.00 as 5, so its own do not say."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from ..tables.cells import SURE_DIGITS
from .reading import Entry

_HABIT = 5
"""A column of so many figures may have its own number of places."""


def _usual(counts: Iterable[int]) -> tuple[int, int]:
    """How often the commonest number comes, and that number. A tie goes to the larger."""
    return max(((times, each) for each, times in Counter(counts).items()), default=(0, 0))


def places_of(entries: Sequence[Entry]) -> Callable[[Entry], int]:
    """The places that the rest of the table shows, or as many significant digits."""
    is_ours = any(entry.caption.show for entry in entries[:1])  # all to one number of places
    figures = [each for each in entries if each.value.form in ("whole", "decimal", "below")]
    values = [each.value for each in figures if each.value.places > 0]
    times, places = _usual(each.places for each in values)
    rival, digits = _usual(x.places + x.magnitude + 1 for x in values if x.form == "decimal")
    columns: dict[str, list[int]] = defaultdict(list)
    for each in figures:
        columns[each.column].append(each.value.places)
    own = {
        column: _usual(each for each in shown if each > 0)
        for column, shown in columns.items()
        if len(shown) >= _HABIT
    }
    by_digits = rival > max(times, sum(count for count, _ in own.values()))

    def held_to(entry: Entry) -> int:
        value = entry.value
        if value.form not in ("blank", "whole", "decimal", "below"):
            return min(places, SURE_DIGITS)
        if is_ours:
            wanted = max(places, 1)
        elif by_digits and value.form in ("whole", "decimal") and value.number:
            wanted = digits - value.magnitude - 1
        else:
            wanted = own[entry.column][1] if entry.column in own else places
        # Our tables leave out the digits that a float cannot vouch for.
        return min(wanted, SURE_DIGITS - 1 - max(value.magnitude, 0))

    return held_to
