"""The kinds of value that an input can have. Each knows how it is checked, typed and saved."""
# ruff: noqa: D102

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from . import choice, plain, switch, text, typed_whole, whole


class Kind:
    """A value as Python has it, and as a line of text in a box, a flag or a file's quotes."""

    default: Any = None
    example: Any = None
    """Only an input that must be given has one."""
    holds = ""
    """What it may be, in the manual's words."""
    metavar = "TEXT"
    separator = ""
    """What joins the values of a flag that may be repeated."""
    headed = False
    """Whether a file gives it a heading of its own."""

    def check(self, name: str, value: Any) -> Any:
        """The value made plain, or a refusal that names the input."""
        raise NotImplementedError

    def read(self, name: str, line: str) -> Any:
        """The value that some text spells, for `check` to accept or refuse."""
        return line

    def write(self, value: Any) -> str:
        """The text that `read` reads."""
        return str(value)


@dataclass
class Whole(Kind):
    """A whole number. Its slider ends at ``usual``, until a larger one is typed."""

    low: int
    high: int
    usual: int
    default: int | None = None
    example: int | None = None
    metavar = "NUMBER"

    def __post_init__(self) -> None:
        self.holds = f"{self.low:,} to {self.high:,}"

    def check(self, name: str, value: Any) -> int:
        return whole(name, value, self.low, self.high)

    def read(self, name: str, line: str) -> Any:
        return typed_whole(line)


@dataclass
class Face(Whole):
    """A die, or one of its faces. It may be typed with the mark that players give it: d10, 8+."""

    marked: str = "{}"

    def read(self, name: str, line: str) -> Any:
        found = re.fullmatch(self.marked.format("([0-9]{1,9})"), line.strip(), re.I)
        return typed_whole(found[1] if found else line)

    def check(self, name: str, value: Any) -> int:
        return super().check(name, self.read(name, value) if isinstance(value, str) else value)


@dataclass
class Switch(Kind):
    """On or off."""

    default: bool = False
    holds = "true or false"

    def check(self, name: str, value: Any) -> bool:
        return switch(name, value)


@dataclass
class Choice(Kind):
    """One of some words, each with its title in a menu. The title will do for the word."""

    titles: Mapping[str, str]
    default: str | None

    def __post_init__(self) -> None:
        self.metavar = "|".join(self.titles)
        self.holds = ", ".join(f'`"{word}"`' for word in self.titles)
        self._words = {plain(title): word for word, title in self.titles.items()}

    def check(self, name: str, value: Any) -> str | None:
        said = plain(value) if isinstance(value, str) else ""
        if self.default is None and said == "none":
            return None
        return self._words.get(said) or choice(name, value, self.titles)


@dataclass
class Text(Kind):
    """One line of the user's own words."""

    longest: int
    default = ""

    def __post_init__(self) -> None:
        self.holds = f"text, up to {self.longest:,} characters"

    def check(self, name: str, value: Any) -> str:
        return text(name, value, self.longest)
