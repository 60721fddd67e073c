"""Rolling until a wanted result comes up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ...inputs import choice, nearest, plain, shown, switch, whole
from ...markov import End, Step, TooLargeError
from ...result import Result
from ...words import Summary, percent
from ..total import Total
from .names import Names, read_names
from .roll import ENTRIES, KINDS, MET, Cell, throws

Kinds = str | Iterable[str]
Wanted = int | str | Iterable[int | str] | Mapping[int | str, Kinds]


def until_met(
    wanted: Wanted,
    *,
    kinds: Kinds = MET,
    every: bool = False,
    names: Names = None,
    modifier: int = 0,
    extra: bool = False,
) -> Search:
    """Roll until one of the wanted entries comes up as one of the ``kinds``, or ``every`` one has.

    An entry is given by number or name. A mapping gives each its own kinds.
    """
    results = _results(wanted, kinds, read_names(names))
    found, every, extra = throws(modifier), switch("every", every), switch("extra", extra)
    if every and len(results) > len(ENTRIES):
        raise TooLargeError("wanted results", len(ENTRIES), "Want fewer, or any one of them.")
    # A set of results is a number with a bit for each. Throws that tick off the same ones are one.
    ticks: Counter[tuple[int, bool]] = Counter()
    for cell, ways in found.items():
        bits = sum(1 << n for n, cells in enumerate(results.values()) if cell in cells)
        ticks[bits, extra and cell[1] == "reinforced"] += ways
    hopeless = every and not all(cells & found.keys() for cells in results.values())
    met, counted = End("met"), {"rolls": 1} if extra else {}

    def throw(unseen: int) -> Iterator[Step[int]]:
        idle = [0, 0]
        for (bits, adds_a_roll), ways in ticks.items():
            if hopeless or not unseen & bits:
                idle[adds_a_roll] += ways
            elif every and unseen & ~bits:
                # A roll and all that it adds count once, on the last throw.
                yield ways, unseen & ~bits, {} if adds_a_roll else counted
            else:
                yield ways, met, counted
        yield idle[False], unseen, counted
        yield idle[True], unseen, {}

    def label(unseen: int) -> str:
        return "wanting " + ", ".join(name for n, name in enumerate(results) if unseen >> n & 1)

    goal = (" and " if every else " or ").join(results)
    if len(results) > 4:
        goal = f"{'all' if every else 'one'} of {len(results)} results"
    title = f"Rolling 3d6{f'{int(modifier):+}' if modifier else ''} until {goal}"
    return Search.of(
        2 ** len(results) - 1,
        throw,
        ["met"],
        marks=list(counted),
        label=label,
        advice="Want fewer results.",
        title=title,
        readings={"extra": extra},
    )


def _results(wanted: object, kinds: Kinds, names: Mapping[int, str]) -> dict[str, set[Cell]]:
    """The cells of the table that count for each wanted result, by its description."""
    if not isinstance(wanted, Mapping):
        several = isinstance(wanted, Iterable) and not isinstance(wanted, str)
        asked = [(each, kinds) for each in (wanted if several else [wanted])]  # type: ignore[attr-defined]
    else:
        asked = list(wanted.items())
    if not asked:
        raise ValueError("wanted is empty. Give an entry from 3 to 18, or its name.")
    results = {}
    for each, its_kinds in asked:
        (title, entries), counting = _entries(each, names), _kinds(its_kinds)
        title += "" if counting == MET else f" ({' or '.join(counting)})"
        results[title] = {(entry, kind) for entry in entries for kind in counting}
    return results


def _entries(wanted: object, names: Mapping[int, str]) -> tuple[str, list[int]]:
    if not isinstance(wanted, str):
        entry = whole("A wanted entry", wanted, ENTRIES[0], ENTRIES[-1])
        shared = list(names.values()).count(names[entry]) > 1
        return names[entry] + f" on {entry}" * shared, [entry]
    entries = [entry for entry, name in names.items() if plain(name) == plain(wanted)]
    if not entries:
        hint = nearest(wanted, names.values()) or " Give its number, or pass names."
        raise ValueError(f"No entry is called {shown(wanted)}.{hint}")
    return names[entries[0]], entries


def _kinds(kinds: object) -> tuple[str, ...]:
    listed = kinds if isinstance(kinds, Iterable) and not isinstance(kinds, str) else [kinds]
    chosen = {choice("A kind", kind, KINDS) for kind in listed}
    if not chosen:
        raise ValueError(f"kinds is empty. Give some of {', '.join(map(repr, KINDS))}.")
    return tuple(kind for kind in KINDS if kind in chosen)


class Search(Result):
    """It ends ``met``, or ``never`` if the dice cannot give what is wanted."""

    step_name = "rolls"
    rolls = Total("The rolls that it takes. Those that ``extra`` adds are not counted.")

    def within(self, rolls: int) -> float:
        """The chance of success within so many rolls."""
        return self.rolls.cdf(whole("rolls", rolls, 0))

    def summary(self) -> Summary:
        """How long it takes, in plain words."""
        if not self.chances["met"]:
            return self._card(("How long", "For ever: the dice cannot give this."))
        soon = ", ".join(f"{percent(self.within(n))} by roll {n}" for n in (1, 10, 50))
        return self._card(self._how_long(), ("Chance", f"Of success: {soon}."))
