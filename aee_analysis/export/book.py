"""A book of poisons: the rules once, a stat block for each, and tables that compare them."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace as changed
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from .. import saving
from ..harm.victim import Victim
from ..inputs import choice, shown, switch, text
from ..party.fates import Fates, any_of
from ..party.files import load_party
from ..party.members import Party, members, names
from ..poison.poison import Poison
from ..poison.source import CREDIT
from ..poison.systems import AnyPoison, analyse, load
from ..progress import Progress, in_turn
from ..saves import Saves, Stages
from ..words import counted, percent
from .content import Card, impossible, stat_block
from .files import format_of, save_all
from .pdf import PAPERS
from .rulebook import engine_rules, saves_rules, stages_rules
from .setting import set_as
from .stat_odds import UNKNOWN, AnyCourse, dangers, found, mean_harm, mean_length

FORMATS = "pdf", "md", "html"
MOST_POISONS = 500
TITLE = "A Book of Poisons"

Entry = AnyPoison | saving.FilePath
"""A poison, its file, or a folder of such files."""
Poisons = Entry | Iterable[Entry] | Mapping[str, AnyPoison]

_MEMBERS_ACROSS = 6
_LONGEST_SOURCE = 80  # in a stat block
_WORKED_OUT = "The odds were worked out with aee-analysis, not simulated."
_NONE = "–"
_READING = (
    "The odds at the foot of a stat block are for the sample victim that it names, who dies when "
    "any points marked “fatal” run out. With no victim, they are for someone who outlasts it."
)


class Comparison(NamedTuple):
    """A table with a row for each poison, which its first cell names."""

    title: str
    about: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    is_figures: bool
    notes: Sequence[str] = ()


def save_book(
    poisons: Poisons, path: saving.FilePath, replace: saving.Replace = "anything", **settings: Any
) -> Path:
    """Write a book in the format that the suffix names, on ``paper``, as `compose` sets it."""
    return save_all(book_makers(poisons, [path], **settings), replace)[0]


def book_makers(
    poisons: Poisons, paths: Iterable[saving.FilePath], paper: str = "A4", **settings: Any
) -> dict[saving.FilePath, Callable[[], bytes]]:
    """What makes each file of one book. Its odds are worked out once."""
    book, paper = cache(lambda: compose(poisons, **settings)), choice("paper", paper, PAPERS)

    def make(format: str) -> bytes:
        return set_as(format, paper, **book())

    return {path: partial(make, format_of(path, FORMATS, "a book")) for path in paths}


def compose(
    poisons: Poisons,
    *,
    title: str = TITLE,
    subtitle: str = "",
    author: str = "",
    party: Party | saving.FilePath | None = None,
    player: bool = False,
    progress: Progress = False,
) -> dict[str, Any]:
    """All that a book says, for `set_as`. A ``player`` sees no odds."""
    title, subtitle = text("title", title) or TITLE, text("subtitle", subtitle)
    author, player = text("author", author), switch("player", player)
    party = load_party(party) if isinstance(party, str | os.PathLike) else party
    victims = [] if party is None else members(party)
    if player and victims:
        raise ValueError("A player's book has no odds, so it takes no party. Leave one out.")
    entries = _read(poisons)
    cards, rows, deaths, engine = [], [], [], []
    for place, poison in in_turn(entries, len(entries), "poison", progress):
        try:
            course = analyse(poison)
            cards.append(card := stat_block(course, player))
            engine += [(poison, impossible(course))] if isinstance(poison, Poison) else []
            rows.append([card.title, *_compared(course, player)])
            deaths += [[card.title, *_deaths(poison, victims)]] if victims else []
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
    rules = [engine_rules(engine, victims)] if engine else []
    for system, stated in (Saves, saves_rules), (Stages, stages_rules):
        those: list[Any] = [poison for _, poison in entries if isinstance(poison, system)]
        rules += [stated(those)] if those else []
    return {
        "layout": "book",
        "title": title,
        "subtitle": subtitle or f"{counted(len(cards), 'affliction')}, ready for the table",
        "author": author,
        "rules": [each._asdict() for each in rules],
        "reading": "" if player else _READING,
        "cards": [vars(_briefly_sourced(card)) for card in cards],
        "tables": [x._asdict() for x in [_overview(rows, player), *_party(deaths, victims)]],
        "credits": [*[CREDIT] * bool(engine), *_sources(cards), *[_WORKED_OUT] * (not player)],
    }


def _read(poisons: Poisons) -> list[tuple[str, AnyPoison]]:
    """Each poison, and what a message calls it. One with no name takes its file's."""
    if isinstance(poisons, Mapping):
        poisons = [x.but(name=key) if isinstance(x, AnyPoison) else x for key, x in poisons.items()]
    given = [poisons] if isinstance(poisons, str) or not isinstance(poisons, Iterable) else poisons
    entries = list(islice((x for each in given for x in _unfolded(each)), MOST_POISONS + 1))
    if not 1 <= len(entries) <= MOST_POISONS:
        raise ValueError(f"A book takes 1 to {MOST_POISONS} poisons.")
    read = []
    for number, each in enumerate(entries, 1):
        if isinstance(each, Path):
            poison, name = load(each), each.stem.replace("-", " ").replace("_", " ")
            read.append((str(each), poison.but(name=poison.name or name[:1].upper() + name[1:200])))
        else:
            read.append((each.name or f"Poison {number}", each))
    return read


def _unfolded(entry: object) -> Sequence[AnyPoison | Path]:
    if isinstance(entry, AnyPoison):
        return [entry]
    if not isinstance(entry, str | os.PathLike):
        raise ValueError(f"A book is made of poisons, or of their files, not {shown(entry)}.")
    if not (path := saving.path_of(entry)).is_dir():
        return [path]
    if files := [x for x in path.iterdir() if x.suffix.lower() == ".toml" and x.name[0] != "."]:
        return sorted(files, key=lambda each: each.name.casefold())
    raise ValueError(f"{path}: the folder has no poison file, whose name would end in .toml.")


def _compared(course: AnyCourse, player: bool) -> list[str]:
    poison, victim = course.poison, course.victim
    if isinstance(poison, Poison):
        roll = f"{poison.n}d{poison.die}, T {poison.t:,}"
    else:
        roll = f"DC {poison.dc}"
    if player:
        return [roll, *(x or _NONE for x in (poison.delivery, poison.onset, poison.price))]
    pools = [f"{size:,} {pool}" for pool, size in victim.pools.items()] if victim else []
    pools += [f"save {victim.save:+}"] if victim and not isinstance(poison, Poison) else []
    length, harm, worst = (found(partial(x, course)) for x in (mean_length, mean_harm, dangers))
    return [each or _NONE for each in (roll, length, harm, ", ".join(pools), worst)]


def _overview(rows: Sequence[Sequence[str]], player: bool) -> Comparison:
    headings = ["Mean length", "Mean harm", "Sample victim", "At worst"]
    about = "Each is against its own sample victim, whom its stat block gives in full."
    if player:
        headings, about = ["Delivery", "Onset", "Price"], ""
    headings = ["Poison", "Roll", *headings]
    kept = [x for x in range(len(headings)) if any(row[x] != _NONE for row in rows)]
    headings, *rows = ([row[x] for x in kept] for row in (headings, *rows))
    return Comparison("At a glance", about * ("Sample victim" in headings), headings, rows, False)


def _deaths(poison: AnyPoison, victims: Sequence[Victim]) -> list[str]:
    """Each member's chance of death, and then that of any."""
    fates = Fates(poison, victims)
    cells = [
        found(lambda course=course: percent(course.chances["dead"]))  # type: ignore[misc]
        for course in fates.courses
    ]
    anyone = UNKNOWN if UNKNOWN in cells else percent(any_of(fates.deaths))
    reached = [bool(victim.drained_by(fates.types)) for victim in victims]
    cells = [x if is_hit or x != "0%" else _NONE for x, is_hit in zip(cells, reached, strict=True)]
    return [*cells, _NONE if set(cells) == {_NONE} else anyone]


def _party(rows: Sequence[Sequence[str]], victims: Sequence[Victim]) -> Iterator[Comparison]:
    """In parts that fit a page."""
    called = names(victims)
    for start in range(0, len(victims), _MEMBERS_ACROSS):
        stop = min(start + _MEMBERS_ACROSS, len(victims))
        stop += stop == len(victims)  # the last part has the column for anyone
        headings = ["Poison", *[*called, "Anyone"][start:stop]]
        part = [[name, *cells[start:stop]] for name, *cells in rows]
        about = "The chance of death, where each member rolls alone."
        if any(_NONE in row for row in part):
            about += " A dash means that the poison harms none of their points."
        if any(each.guards_poison for each in victims[start:stop]):
            about += " Toughness against poison counts only where the harm is called poison."
        said = [
            each.but(name=name).in_words() + f" Saves at {each.save:+}." * bool(each.save)
            for each, name in zip(victims[start:stop], called[start:stop], strict=True)
        ]
        title = "Against the party" + ", continued" * bool(start)
        yield Comparison(title, about, headings, part, True, said)


def _briefly_sourced(card: Card) -> Card:
    return changed(card, source="see the credits") if len(card.source) > _LONGEST_SOURCE else card


def _sources(cards: Sequence[Card]) -> list[str]:
    """Each source once, with the poisons that come from it."""
    titles: dict[str, list[str]] = {}
    for card in cards:
        titles.setdefault(card.source, []).append(card.title)
    return [f"{', '.join(each)}: {source}" for source, each in titles.items() if source]
