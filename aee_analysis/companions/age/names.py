"""The user's own names for the entries."""

import re
from collections.abc import Iterable, Mapping
from operator import eq

from ...inputs import shown, text, whole
from .roll import ENTRIES

Names = Mapping[int, str] | Iterable[str] | str | None
"""By entry, as a list of sixteen, or as lines such as ``3-5 Goblins``."""

_SPAN = (
    r"([0-9]{1,9})(?: ?(?:[-–—]|to|through|\.\.+) ?([0-9]{1,9})"
    r"|(\+| (?:or|and) (?:more|higher|up|over|above))|( (?:or|and) (?:less|lower|under|below)))?"
)
_NUMBERED = re.compile(
    rf"(?P<entries>{_SPAN}(?:(?: ?[,/&] ?|,? (?:and|or) ){_SPAN})*)"
    r"(?: ?[-–—.:=),;|]+ ?| |$)(?P<name>.*)",
    re.I,
)


def read_names(names: Names) -> dict[int, str]:
    """A name for every entry. One that the user leaves out is ``Encounter 7`` or the like."""
    if isinstance(names, str):
        names = _typed(names)
    if names is not None and not isinstance(names, Mapping):
        listed = list(names) if isinstance(names, Iterable) else []
        if len(listed) != len(ENTRIES):
            raise ValueError(
                f"names must give all {len(ENTRIES)} entries in order, or number them as in "
                f"'3 Goblins' or {{3: 'Goblins'}}, not {shown(names)}."
            )
        names = dict(zip(ENTRIES, listed, strict=True))
    own = {
        whole("An entry in names", entry, ENTRIES[0], ENTRIES[-1]): text(f"Name {entry}", name)
        for entry, name in (names or {}).items()
    }
    return {entry: own.get(entry) or f"Encounter {entry}" for entry in ENTRIES}


def _typed(typed: str) -> dict[int, str] | list[str]:
    lines = {n: " ".join(line.split()) for n, line in enumerate(typed.splitlines(), 1)}
    lines = {n: line for n, line in lines.items() if line}
    matches = {n: _NUMBERED.fullmatch(line) for n, line in lines.items()}
    numbers = [match and int(match[2]) for match in matches.values()]
    if len(lines) == len(ENTRIES) and None in numbers and not any(map(eq, numbers, ENTRIES)):
        return list(lines.values())  # a bare list, in which "2 Ogres" is a name
    found: dict[int, str] = {}
    for n, match in matches.items():
        where = f"Line {n} of the names, {shown(lines[n])},"
        if not match:
            raise ValueError(
                f"{where} must start with its entry, as in '3 Goblins' or '4-6 Wolves'."
            )
        if re.match(r" ?(?:to|through|and|or|[-–—/&+]) ?[0-9]", lines[n][match.end("entries") :]):
            raise ValueError(f"{where} has entries that are not clear. Write '4-6, 9: Wolves'.")
        for low, high, up, down in re.findall(_SPAN, match["entries"], re.I):
            first, last = ENTRIES[0] if down else int(low), ENTRIES[-1] if up else int(high or low)
            if not ENTRIES[0] <= first <= last <= ENTRIES[-1]:
                raise ValueError(
                    f"{where} must give entries from 3 to 18, the lower first. Put a colon before "
                    "a name that starts with a number: '3: 2 Ogres'."
                )
            for entry in range(first, last + 1):
                if entry in found:
                    raise ValueError(
                        f"{where} names entry {entry} a second time. Keep one, or put a colon "
                        "before a name that starts with a number: '3: 4 Ogres'."
                    )
                found[entry] = match["name"]
    for entry, name in found.items():
        is_next_left = entry + 1 in ENTRIES and entry + 1 not in found
        if is_next_left and re.search(rf"[,;] ?{entry + 1}\b| {entry + 1}[:.)]", name):
            raise ValueError(
                f"Name {entry}, {shown(name)}, seems to run on into entry {entry + 1}. Give entry "
                f"{entry + 1} a line of its own."
            )
    return found
