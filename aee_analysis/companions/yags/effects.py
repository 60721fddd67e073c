"""Effect lists in the page's notation, such as ``-1 AD Shock / -1 AD Stun / …``."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...inputs import nearest, shown

ATTRIBUTES = {
    "S": "strength",
    "H": "health",
    "A": "agility",
    "D": "dexterity",
    "P": "perception",
    "I": "intelligence",
    "E": "empathy",
    "W": "will",
}
SHORT = {
    "sh": "Shock",
    "st": "Stun",
    "Co": "Coma",
    "De": "Death",
    "Pa": "Paralysis",
    "Fa": "Fatigue",
    "Ex": "Exhaustion",
}
MOST_LETTERS = 10_000
MOST_LOSS = 99

_SPELLINGS = {"stuns": "Stun"} | {
    spelling.lower(): word for short, word in SHORT.items() for spelling in (short, word)
}
_LOSS_OR_WORD = re.compile(
    r"[-\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}]\s*([0-9]+)\s*([^\W\d]*)|([^\s,;+&]+)"
)
_ELLIPSIS = re.compile(r"…|\.{3,}")
_EXAMPLE = "-2 SAD / Shock / Stun / …"


@dataclass(frozen=True)
class Entry:
    """What one failed check does."""

    losses: tuple[tuple[int, str], ...] = ()
    """Pairs of points and the letters of the attributes that lose them."""
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join([*(f"-{points} {letters}" for points, letters in self.losses), *self.words])


@dataclass(frozen=True, repr=False)
class Effects:
    """An entry for each failure in turn."""

    entries: tuple[Entry, ...]
    repeats: bool = False

    @classmethod
    def parse(cls, line: object) -> Effects:
        """Read a list. A message about a mistake names the entry that holds it."""
        if isinstance(line, Effects):
            return line
        if not isinstance(line, str) or len(line) > MOST_LETTERS:
            raise ValueError(
                f"effects must be text of up to {MOST_LETTERS:,} characters, such as "
                f"{_EXAMPLE!r}, not {shown(line)}."
            )
        listed, *after = _ELLIPSIS.split(line, maxsplit=1)
        # A line break ends an entry too, and is one break with a slash that stands beside it.
        lines = [each.strip().removesuffix("/") for each in listed.splitlines()]
        parts = "/".join(each.removeprefix("/") for each in lines if each).split("/")
        if after and after[0].replace("/", "").strip():
            raise ValueError(
                f"The … after entry {len(parts)} of the effects must close the list, but "
                f"{shown(after[0].strip())} follows it."
            )
        entries = []
        for place, part in enumerate(parts, 1):
            try:
                entries.append(_entry(part))
            except ValueError as error:
                where = f"Entry {place} of the effects, {shown(part.strip())}"
                raise ValueError(f"{where}: {error}") from None
        if len(entries) == 1 and "Death" in entries[0].words and str(entries[0]) != "Death":
            raise ValueError(
                f"All of the effects, {shown(listed.strip())}, are one entry, so the first failure "
                "would kill. Put a slash between entries, or write just Death."
            )
        return cls(tuple(entries), bool(after))

    def at(self, failure: int) -> Entry:
        """The entry for the first failure, the second, and so on."""
        if failure <= len(self.entries):
            return self.entries[failure - 1]
        return self.entries[-1] if self.repeats else Entry()

    def __str__(self) -> str:
        return " / ".join([*map(str, self.entries), *["…"] * self.repeats])

    def __repr__(self) -> str:
        return repr(str(self))


def _entry(part: str) -> Entry:
    losses, words = [], []
    for points, letters, word in _LOSS_OR_WORD.findall(part):
        if points:
            losses.append(_loss(points, letters))
        elif word.lower() != "and":
            words.append(_word(word))
    if not losses and not words:
        raise ValueError(f"it is empty. Write a list such as {_EXAMPLE!r}.")
    return Entry(tuple(losses), tuple(words))


def _loss(points: str, letters: str) -> tuple[int, str]:
    if len(points) > 9 or not 1 <= int(points) <= MOST_LOSS:
        raise ValueError(f"a loss must be from -1 to -{MOST_LOSS}.")
    if letters.lower() in ATTRIBUTES.values():
        letters = letters[0]
    if letters in SHORT and set(letters.upper()) <= ATTRIBUTES.keys():
        raise _ambiguous(letters, points)
    capitals = letters.upper()
    if not letters or len(ATTRIBUTES.keys() & capitals) != len(capitals):
        raise ValueError(
            f"-{points} must be followed by some of the letters {''.join(ATTRIBUTES)}, each once, "
            f"not {shown(letters) if letters else 'nothing'}."
        )
    return int(points), capitals


def _word(word: str) -> str:
    attributes = set(word) <= ATTRIBUTES.keys()
    if word.lower() in _SPELLINGS:
        if attributes:
            raise _ambiguous(word, "1")
        return _SPELLINGS[word.lower()]
    hint = nearest(word, SHORT.values()) or f" The effects are {', '.join(SHORT.values())}."
    if attributes or word[0].isdigit():
        hint = " Write a loss with a minus, its points and its attributes, as in -2 SAD."
    raise ValueError(f"{shown(word)} is not an effect.{hint}")


def _ambiguous(letters: str, points: str) -> ValueError:
    return ValueError(
        f"{letters!r} could be two attributes or an effect. "
        f"Write -{points} {letters.upper()} or {_SPELLINGS[letters.lower()]}."
    )
