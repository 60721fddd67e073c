"""A party's odds as tables, which export like any other."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from ..harm.affliction import ENDINGS
from ..inputs import choice, shown, text, whole
from ..tables import Cell, Table
from ..tables.cells import Figure
from .fates import Fates, Solver, any_of
from .members import Hazard, Party, course_in, members

MOST_POISONS = 200
_ALONE = "Each member rolls alone."


def party_table(
    poisons: Hazard | Iterable[Hazard] | Mapping[str, Hazard],
    party: Party,
    show: str = "dead",
    places: int = 1,
    solve: Solver = course_in,
) -> Table:
    """A row for each poison and a column for each member.

    It shows the chance of death, or that of the pool which ``show`` names running out.
    """
    victims, places = members(party), whole("places", places, 0, 6)
    show = choice("show", show, ["dead", *(pool for each in victims for pool in each.pools)])
    rows: list[tuple[Cell, ...]] = []
    notes: list[str] = []
    sources: list[str] = []
    for name, poison in _named(poisons):
        try:
            fates = Fates(poison, victims, solve)
            chances = fates.deaths if show == "dead" else fates.runs_out(show)
        except ValueError as error:
            raise ValueError(f"{name or f'Poison {len(rows) + 1}'}: {error}") from None
        name, anyone = name or fates.title, any_of(chances)
        rows.append((Cell(name, name), *(_percent(each, places) for each in (*chances, anyone))))
        sources += _source(fates)
        if fates.unharmed:
            notes.append(f"{name} harms no points of {', '.join(fates.unharmed)}.")
        notes += [fates.unguarded] * bool(fates.unguarded)
    notes = [*dict.fromkeys(notes + sources)]
    title = "The chance of death" if show == "dead" else f"The chance that {show} runs out"
    headings = _distinct(["poison", *fates.names, "anyone"])
    return Table(f"{title}, in per cent", (_ALONE,), headings, tuple(rows), tuple(notes), keys=1)


def fates_table(fates: Fates, places: int = 1) -> Table:
    """What `against` gives for one poison, with a row for each member."""
    places, poison = whole("places", places, 0, 6), getattr(fates.courses[0], "poison", None)
    words = ENDINGS | dict(getattr(poison, "endings", {}))
    columns = {
        f"{words.get(name, name.replace('_', ' '))} (%)": [_percent(x, places) for x in chances]
        for name, chances in fates.chances.items()
    } | {name: [Figure(x).decimal(places) for x in means] for name, means in fates.means.items()}
    headings = _distinct(["member", *(name.removesuffix(" harm") for name in columns)])
    rows = zip((Cell(name, name) for name in fates.names), *columns.values(), strict=True)
    title = f"{fates.title}, member by member"
    notes = *filter(None, [fates.unguarded]), *_source(fates)
    return Table(title, (_ALONE,), headings, (*rows,), notes, keys=1)


def _source(fates: Fates) -> tuple[str, ...]:
    """The poison's credit, if it has one, as a footnote."""
    source = getattr(getattr(fates.courses[0], "poison", None), "source", "")
    return (f"Source: {source}",) * bool(source)


def _percent(chance: float, places: int) -> Cell:
    """It reads 100 only if it is certain."""
    if (most := 100 - 10**-places) < 100 * chance and chance < 1:
        return Cell(f">{most:.{places}f}", 100 * chance)
    return Figure(100 * chance).decimal(places)


def _named(poisons: Any) -> list[tuple[str, Hazard]]:
    given: Iterable[tuple[str, Hazard]]
    if isinstance(poisons, Mapping):
        given = ((text("A poison's name", name), each) for name, each in poisons.items())
    else:
        every = poisons if isinstance(poisons, Iterable) else [poisons]
        given = ((getattr(each, "name", ""), each) for each in every)
    named = list(islice(given, MOST_POISONS + 1))
    if not 1 <= len(named) <= MOST_POISONS:
        raise ValueError(f"A table takes 1 to {MOST_POISONS} poisons, not {shown(poisons)}.")
    return named


def _distinct(headings: Sequence[str]) -> tuple[str, ...]:
    """Twins are numbered, as a frame or a spreadsheet needs."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in headings:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return tuple(numbered)
