"""Reads what is typed on one line: names, numbers, tables of pairs, and chances."""

import json
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from .inputs import shown, typed

LONGEST = 5_000

_ABILITIES = "strength dexterity constitution intelligence wisdom charisma"
ALIASES = {ability: ability[:3] for ability in _ABILITIES.split()} | dict.fromkeys(
    ("hit points", "hit point", "hitpoints", "hps", "damage", "dmg"), "hp"
)
_D20 = "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant"
D20_DAMAGE = frozenset([*_D20.split(), "slashing", "thunder"])
"""The d20 games' kinds of damage, which all come off hit points."""
KNOWN_TYPES = frozenset({*ALIASES, *ALIASES.values(), *D20_DAMAGE})

_PROSE = (
    "and plus or to then per each every a an if unless until when while on for at with without by "
    "from in as after x times minus less half halved double doubled twice divided round(?:ed)?\\ "
    "(?:up|down) reroll rerolled explode explodes exploding keep drop highest lowest advantage "
    "disadvantage minimum ongoing persistent save saves negates hundred thousand dozen dice die "
    "additional again instead rerolling tripled hourly nightly weekly daily "
    "dc vs d w k df kh kl dl dh"
)
"""Words that join amounts, or change how they are rolled or dealt. No name may swallow one."""
_JOINED = "|".join(re.split(r"(?<!\\) ", _PROSE))
# Beside letters, Indic and South-East Asian scripts spell with combining marks.
LETTER = r"(?:[^\W\d_¹²³¼-¾⁰-₟⅐-↏①-⓿]|[\u0300-\u036f\u0900-\u0dff\u0e00-\u0eff](?<!\d))"
WORD = rf"(?!(?:{_JOINED})(?![-_]?{LETTER})){LETTER}++(?:[-_']{LETTER}++)*+"
QUOTED = r""""(?:[^"\\]|\\["\\])+"|'[^']+'"""
NAME = rf"(?:{QUOTED}|{WORD}(?:\ +{WORD})*+)"
"""A name in free text is words. In quotes it may be anything."""
LEVEL = r"(?:k\ *=?\ *)?[0-9]{1,9}(?:\ *\+|\ or\ more)?"
"""A K, as the key of a table."""
NOTHING = ("", "-", "--", "none", "nothing", "no harm", "no damage", "no effect", "nil", "n/a")

_OVERRUN = (
    rf"\b(?:{'|'.join(sorted(KNOWN_TYPES))}|(?-i:[A-Z]{{2,}}(?= [a-z]))) "
    r"(?!(?:damage|dmg|drain|loss|max|maximum|points?|reduction)\b)(.+)"
)
_NUMBER = r"-?(?:[1-9][0-9]{0,2}(?:,[0-9]{3})++(?![0-9])|[0-9]*\.[0-9]++|[0-9]++)"
_MARKS = str.maketrans("−–—‐‑’‘“”×＝：，", "-----''\"\"*=:,")  # noqa: RUF001


def straight(line: str) -> str:
    """Text with a typesetter's dashes, quotes and spaces made plain, but for names in quotes."""
    parts = re.split(r"""("(?:[^"\\]|\\.)*")""", " ".join(line.split()))
    parts[::2] = [re.sub("[\xad\u200b\ufeff]", "", each).translate(_MARKS) for each in parts[::2]]
    return "".join(parts).strip()


def unquoted(name: str) -> str:
    """The name that a match of `NAME` stands for."""
    if name[0] == '"':
        return re.sub(r"\\(.)", r"\1", name[1:-1])
    return name[1:-1] if name[0] == "'" else name


def overrun(name: str) -> str:
    """The words that go on after a name which is already whole.

    >>> overrun("HP poisoned"), overrun("Con drain"), overrun("days of delay")
    ('poisoned', '', '')
    """
    return found[1] if (found := re.search(_OVERRUN, name, re.I)) else ""


def quoted(name: str) -> str:
    """A name as it is typed: in quotes, unless it is plain words."""
    is_plain = re.fullmatch(rf"{WORD}(?: {WORD})*", name, re.I) and name == straight(name)
    return name if is_plain and not overrun(name) else json.dumps(name, ensure_ascii=False)


def pairs(
    name: str, line: str, example: str, keys: str = f"{LEVEL}|{NAME}"
) -> dict[str, int | float | str]:
    """Read a table that is typed on one line: ``BODY=12, STUN: 30`` or ``12 BODY and 30 STUN``."""
    if len(line) > LONGEST:
        raise ValueError(f"{name} is longer than {LONGEST:,} characters, the limit.")
    rest = straight(line.strip().replace("\n", ";"))
    rest = rest[1:-1] if rest.startswith("{") and rest.endswith("}") else rest.removesuffix(".")
    # A stat block follows a score with its dice or its modifier: "Hit Points 22 (4d8 + 4)".
    value = rf"(?P<value>{_NUMBER})(?: ?\((?:[0-9]+d[0-9]+)? ?(?:[-+] ?[0-9]+)?\))?"
    end = r"(?![.,]?[0-9])(?:$|(?:[ ,;&+|]|\band\b)+)"
    forms = (
        rf"(?P<key>{keys}) ?[=:] ?{value}{end}",
        rf"(?P<key>{keys}) ?[=:] ?(?P<value>{NAME}){end}",
        rf"{value}(?: ?[-=:])? ?(?P<key>{NAME}){end}",
        rf"(?P<key>{NAME})(?: - |-| ){value}{end}",
    )
    found: dict[str, int | float | str] = {}
    rest = "" if rest.casefold() in NOTHING else rest.lstrip(" ,;")
    while rest:
        match = next(filter(None, (re.match(form, rest, re.I) for form in forms)), None)
        if not match:
            raise ValueError(
                f"{name} must be pairs such as {example}, not {shown(rest)}. A name that is more "
                "than plain words goes in quotes."
            )
        if (key := unquoted(match["key"])) in found:
            raise ValueError(f"{name} gives {shown(key)} twice. Keep one.")
        is_number = re.fullmatch(_NUMBER, match["value"])
        found[key] = read_number(name, match["value"]) if is_number else unquoted(match["value"])
        rest = rest[match.end() :]
    return found


def write_pairs(table: Mapping[str, object] | Mapping[int, object]) -> str:
    """The line that `pairs` reads."""
    return ", ".join(
        "=".join(quoted(each) if isinstance(each, str) else str(each) for each in pair)
        for pair in table.items()
    )


def read_number(name: str, word: str) -> int | float | str:
    """The number that a word spells, with any commas between its thousands, or else the word."""
    word = re.sub(r"^\+(?=[0-9])", "", straight(word))
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", word):
        raise ValueError(
            f"{name} has {shown(word)}, whose point could mark thousands or decimals. "
            f"Write {word.replace('.', '')} or {float(word):g}{'0' * (word[-1] != '0')}."
        )
    return typed(word.replace(",", "")) if re.fullmatch(_NUMBER, word) else word


def read_chance(name: str, value: object) -> Fraction:
    """Read a chance: ``30%``, ``0.3``, ``0,3``, ``3/10`` or ``3 in 10``."""
    word = unicodedata.normalize("NFKC", straight(str(value)[:100])).casefold()
    share = r"([0-9]*[.,]?[0-9]+(?:e-[0-9]{1,3})?)"
    with suppress(ZeroDivisionError):
        if found := re.fullmatch(rf"{share} ?(%|per ?cent)?", word):
            chance = Fraction(found[1].replace(",", ".")) / (100 if found[2] else 1)
            if chance <= 1:
                return chance
            if chance <= 100 and not found[2]:
                raise ValueError(f"{name} is {word}, but a chance is at most 1. Write {word}%.")
        odds = r"([0-9]+)[ -]?(?:[/\u2044]|in|out of)[ -]?([0-9]+(?:,[0-9]{3})*)"
        found = re.fullmatch(odds, word)
        if found and (chance := Fraction(int(found[1]), int(found[2].replace(",", "")))) <= 1:
            return chance
    raise ValueError(
        f"{name} must be a chance from 0 to 100%, such as 30%, 0.3 or 3/10, not {shown(value)}."
    )
