"""Finds fonts for a user's text, so that no letter is drawn as a box."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from matplotlib import font_manager

FAMILY = "DejaVu Sans"
_PLACEHOLDERS = "lastresort"  # a font that has a box for every letter


def families(text: str) -> list[str]:
    """Matplotlib's own font, and then installed ones for the letters that it lacks."""
    return list(dict.fromkeys([FAMILY, *filter(None, map(_family, text))]))


def drawable(text: str) -> str:
    """The text with stand-ins for what a plot cannot draw with this computer's fonts."""
    return _mended(text, _family)


def printable(text: str) -> str:
    """The same for a PDF, which can use fonts of coloured emoji too."""
    return _mended(text, lambda letter: _family(letter) or ord(letter) in _installed())


def _mended(text: str, has: Callable[[str], object]) -> str:
    return "".join(letter if has(letter) else _stand_in(letter) for letter in text)


def _stand_in(letter: str) -> str:
    """A symbol's name, as in [snake]; nothing for a mark on another letter; otherwise ?."""
    kind = unicodedata.category(letter)
    if kind == "So":
        return f"[{unicodedata.name(letter).lower()}]"
    return "" if kind in ("Cf", "Me", "Mn", "Sk") else "?"


@cache
def _family(letter: str) -> str | None:
    if letter.isascii():
        return FAMILY
    return next((name for name, path in _faces() if ord(letter) in _letters(path)), None)


@cache
def _faces() -> list[tuple[str, str]]:
    """The name and file of each family's regular face, the sans-serif ones first."""
    found = {
        font.name: font.fname
        for font in font_manager.fontManager.ttflist
        if font.style == "normal" and font.weight == 400 and not font.name.startswith(".")
    }
    return sorted(found.items(), key=lambda each: (each[0] != FAMILY, "Sans" not in each[0], each))


@cache
def _installed() -> frozenset[int]:
    return frozenset().union(*map(_letters, font_manager.findSystemFonts()))


@cache
def _letters(path: str) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    if _PLACEHOLDERS not in Path(path).name.lower():
        with suppress(Exception), TTFont(path, fontNumber=0, lazy=True) as font:  # it may be broken
            return frozenset(font.getBestCmap())
    return frozenset()
