"""What the tracker asks at the table. Each question reads its answer whole, or rolls one."""
# ruff: noqa: D102

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Generic, TypeVar

from ..inputs import plain, shown
from ..words import counted

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Question(Generic[Answer]):
    """Something that only the dice can tell."""

    words: str
    follows: bool
    """Whether it belongs to the roll before it, so that one press of Roll answers both."""

    def read(self, line: str) -> Answer:
        """What a typed answer means."""
        raise NotImplementedError

    def rolled(self, random: Random) -> str:
        """An answer by chance, as it would be typed."""
        raise NotImplementedError


@dataclass(frozen=True)
class WhichFaces(Question[list[int]]):
    """The face of each die: ``1 3 6``, ``1, 3, 6`` or, where every face is one digit, ``136``."""

    count: int
    sides: int

    def read(self, line: str) -> list[int]:
        if not re.fullmatch(r"[0-9]+(?:[\s,]+[0-9]+)*,?", line):
            raise ValueError(f"{shown(line)} is not a list of faces. Type a number for each die.")
        found = re.findall("[0-9]" if self.sides < 10 and line.isdigit() else "[0-9]+", line)
        if self.sides in (10, 100):  # such dice print their highest face without its 1
            found = [str(self.sides) if x == str(self.sides)[1:] else x for x in found]
        for face in found:
            if len(face) > 3 or not 1 <= int(face) <= self.sides:
                raise ValueError(f"A d{self.sides} shows 1 to {self.sides}, not {shown(face)}.")
        if len(found) != self.count:
            dice = counted(self.count, "die", "dice")
            raise ValueError(f"That is {counted(len(found), 'face')}, but you have {dice} to roll.")
        return list(map(int, found))

    def rolled(self, random: Random) -> str:
        return " ".join(str(random.randint(1, self.sides)) for _ in range(self.count))


@dataclass(frozen=True)
class HowMuch(Question[int]):
    """The total of some dice, with their bonus."""

    ways: Mapping[int, int]
    least: int | None = None
    """If it is rolled, it is known to be no less than this."""

    def read(self, line: str) -> int:
        if re.fullmatch("-?[0-9]{1,9}", line) and int(line) in self.ways:
            return int(line)
        span = f"from {min(self.ways):,} to {max(self.ways):,}"
        raise ValueError(f"Type one total that these dice can make, {span}, not {shown(line)}.")

    def rolled(self, random: Random) -> str:
        ways = {x: n for x, n in self.ways.items() if self.least is None or x >= self.least}
        every = sum(ways.values())  # it may be too large for a float
        return str(random.choices(list(ways), [n / every for n in ways.values()])[0])


@dataclass(frozen=True)
class Whether(Question[bool]):
    """Yes or no, for something that has a chance."""

    chance: Fraction

    def read(self, line: str) -> bool:
        if plain(line) not in ("yes", "y", "no", "n"):
            raise ValueError(f"Answer yes or no, not {shown(line)}.")
        return plain(line).startswith("y")

    def rolled(self, random: Random) -> str:
        return "yes" if random.random() < self.chance else "no"


@dataclass(frozen=True)
class Onward(Question[None]):
    """A turn with no dice. It waits all the same, so that the game keeps time with the table."""

    def read(self, line: str) -> None:
        if plain(line) != "next":
            raise ValueError(f"No dice are rolled this turn. Say next, not {shown(line)}.")

    def rolled(self, random: Random) -> str:
        return "next"
