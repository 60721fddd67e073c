"""Reads back what `tables.captions` writes: what a table shows, and under which rules."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ..harm.victim import TOUGHNESS, Victim
from ..inputs import shown
from ..poison.events import Event
from ..poison.poison import BANGS, OPTIONS, READINGS, SPARES, Poison
from ..poison.telling import read_told
from ..tables import KINDS, captions

_TITLE = re.compile(
    f"({'|'.join(re.escape(kind.title) for kind in KINDS.values())})(, in the article.+?s codes)?"
    "(?::.*)?"
)
_LABEL = re.compile(
    r"(?i)(Options|Die|Harm|Victim|Toughness|Event [0-9]+|Time between rolls): (.*)"
)
_NAMED = {title.casefold(): name for name, title in OPTIONS.items()}
_BANG = r"(.+?)(?: \((?:(\d+) fixed|half the dice fixed, rounded down)\))?"
_BANGS = {title.casefold(): name for name, title in BANGS.items()}
_TRIGGERS = {
    "reset": r"starts again at k of (\d+) or more",
    "fail": r"fails at k of (\d+) or more",
    "max_rolls": r"stops after roll (\d[\d,]*)",
}
_POOL = re.compile(
    r"(?P<pools>\d+) (?P<name>.+?)(?: \((?:(?:(?P<fatal>fatal)|(?P<wounds>\d+) lost already|"
    r"regains (?P<recovery>\d+) a roll|Balm heals (?P<heal>\d+)|takes (?P<takes>.+?))"
    r"(?:, |(?=\))))+\))?(?:, (?=\d+ )|$)"
)


@dataclass(eq=False)
class Caption:
    """The title and the rules that stand above or below some rows."""

    show: str = ""
    """The kind of table, if the title is one of ours."""
    codes: bool = False
    leads: bool = False
    """Whether it comes before the first header."""
    lines: dict[str, str] = field(default_factory=dict)
    """What follows each label."""

    def take(self, words: str) -> bool:
        """Keep a line if it belongs in a caption, and say whether it does."""
        if title := _TITLE.fullmatch(words):
            self.show = next(name for name, kind in KINDS.items() if kind.title == title[1])
            self.codes = bool(title[2])
        elif label := _LABEL.fullmatch(words):
            self.lines[label[1].capitalize()] = label[2]
        else:
            return False
        return True

    def go_on(self, words: str) -> None:
        """Add the rest of a line that was wrapped."""
        label = next(reversed(self.lines))
        self.lines[label] += " " * (not re.search(r"[^\W\d]-$", self.lines[label])) + words

    def inputs(self) -> dict[str, Any]:
        """The rules, as a poison's inputs. Each line is understood whole, or refused."""
        said = {label: line.removesuffix(".") for label, line in self.lines.items()}
        options, _, readings = said.get("Options", "none").partition(". Readings: ")
        die = _die(said["Die"]) if "Die" in said else {}
        inputs = die | _options(options) | _readings(readings, die)
        if events := [line for label, line in said.items() if label.startswith("Event")]:
            inputs["events"] = [_event(line, die) for line in events]
        if "Harm" in said:
            inputs["harm"] = _harm(said["Harm"])
        if "Victim" in said:
            inputs |= _victim(said["Victim"])
            if "Toughness" in said:
                inputs["victim"] = inputs["victim"].but(**_toughness(said["Toughness"]))
            # Harm at a K above the table's N is not stated, and may be all that a pool takes.
            stated = inputs.setdefault("harm", {})
            if not inputs["victim"].drained_by(stated):
                stated[next(iter(inputs["victim"].pools))] = [0]
        elif "Toughness" in said:
            raise ValueError("It gives toughness, but no victim.")
        return inputs


def _unknown(words: str) -> ValueError:
    return ValueError(f"{shown(words)} is not understood.")


def _options(line: str) -> dict[str, Any]:
    inputs: dict[str, Any] = {}
    for part in re.split(r", (?!rounded)", line):
        words = part.casefold()
        bang = re.fullmatch(_BANG, words)
        triggers = {name: re.fullmatch(pattern, words) for name, pattern in _TRIGGERS.items()}
        if words in _NAMED:
            inputs[_NAMED[words]] = True
        elif bang and bang[1] in _BANGS:
            inputs |= {"bang": _BANGS[bang[1]], "fixed": int(bang[2]) if bang[2] else None}
        elif rise := re.fullmatch(r"t rises by (\d+) at k of (\d+) or more", words):
            inputs.setdefault("rises", {})[int(rise[2])] = int(rise[1])
        elif any(triggers.values()):
            inputs |= {name: int(x[1].replace(",", "")) for name, x in triggers.items() if x}
        elif words != "none":
            raise _unknown(part)
    return inputs


def _die(line: str) -> dict[str, Any]:
    faces = r"d(\d+); (\d+)(?: or more)? is a success, and (\d+)(?: or less)? is a setback"
    if not (found := re.fullmatch(faces, line, re.I)):
        raise _unknown(line)
    return dict(zip(("die", "cure_on", "harm_on"), map(int, found.groups()), strict=True))


def _event(line: str, die: dict[str, Any]) -> Event | str:
    """In words, as we write it, or as it is typed after a flag."""
    return read_told(f"{line}.", Poison(1, 1, **die).faces) or line


def _toughness(line: str) -> dict[str, Any]:
    rest, *parts = re.split(f"(?:^|; )({'|'.join(TOUGHNESS)}) ", line)
    if rest:
        raise _unknown(rest)
    given = zip(parts[::2], parts[1::2], strict=True)
    return {name: Victim.declared()[name].read(name, typed) for name, typed in given}


def _readings(line: str, die: dict[str, Any]) -> dict[str, Any]:
    inputs: dict[str, Any] = {}
    line = line.replace("Devastating discounts", "Devastating ignores")  # as older tables say
    every: list[dict[str, Any]] = [{"spare": each} for each in SPARES]
    for reading in every + [{name: True} for name in READINGS]:
        for sentence in captions.readings(Poison(1, 1, **die, **reading)):
            before, found, after = line.partition(sentence.removesuffix("."))
            inputs, line = inputs | (reading if found else {}), before + after
    if (rest := line.strip(". ")) not in ("", "the defaults"):
        raise _unknown(rest)
    return inputs


def _harm(line: str) -> dict[str, list[str]]:
    *parts, rest = re.split(r" at K=(\d{1,3})(?: or more| to \d+)?(?:; |$)", line)
    if rest:
        raise _unknown(rest)
    levels = {
        int(k): {name: dice for dice, name in re.findall(r"(\S+) (.+?)(?: \+ (?=\d)|$)", amounts)}
        for amounts, k in zip(parts[::2], parts[1::2], strict=True)
    }
    harm: dict[str, list[str]] = {name: [] for level in levels.values() for name in level}
    level: dict[str, str] = {}
    for k in range(max(levels, default=0) + 1):
        level = levels.get(k, level)
        for name, amounts in harm.items():
            amounts.append(level.get(name, "0"))
    return harm


def _victim(line: str) -> dict[str, Any]:
    about: dict[str, dict[str, Any]] = defaultdict(dict)
    line, _, idle = line.partition(captions.NO_POOL_TAKES)
    about["drains"] = dict.fromkeys(filter(None, idle.split(" + ")), "")
    while line:
        if not (pool := _POOL.match(line)):
            raise _unknown(line)
        for key in "pools", "wounds", "recovery", "heal":
            about[key][pool["name"]] = int(pool[key] or 0)
        about["fatal"] |= {pool["name"]: True} if pool["fatal"] else {}
        if pool["takes"]:
            about["drains"] |= dict.fromkeys(pool["takes"].split(" + "), pool["name"])
        line = line[pool.end() :]
    heal = {name: points for name, points in about.pop("heal", {}).items() if points}
    return {"victim": Victim(**about), "heal": heal or 0}
