"""One venom for several victims: the same N, T and options, with levels for each."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from ..designer.bench import Bench, work_for
from ..designer.bounds import Bounds
from ..designer.brief import Brief, points
from ..designer.designs import KEY, USUALLY, Designs, cells, table
from ..designer.search import Search
from ..designer.verdict import margins
from ..harm.types import kind
from ..harm.victim import Victim
from ..inputs import InputError, shown
from ..poison.course import Course
from ..poison.poison import Poison
from ..tabular import Tabular
from .members import Party, members, names

DEAD_MARGIN = 0.01
_MOST_RULES = 20
_MEMBER_SHARE = 1 / 60
"""Of the effort, for one victim under one set of rules."""
_ALL_SHARE = 1 / 8


class Family(dict[str, Poison]):
    """A poison for each victim, by name. It shows as a table."""

    def __init__(self, members: Mapping[str, Designs]) -> None:
        super().__init__({name: found[0] for name, found in members.items()})
        self._members = members

    @property
    def met(self) -> bool:
        """Whether each is within every margin."""
        return all(found.met for found in self._members.values())

    @property
    def verdict(self) -> str:
        """Whether the brief was met, or for whom it was not and why."""
        within = margins(x for found in self._members.values() for x in found.brief.wishes)
        if self.met:
            return f"Each is {within}."
        faults = (f"{name} is out. {x.remark}" for name, x in self._members.items() if not x.met)
        advice = "Another length, more options or more effort may do better."
        return f"The search found no family with each {within}. {' '.join(faults)} {advice}"

    def figures(self) -> dict[str, dict[str, Any]]:
        """For each victim, the poison's numbers and what it achieves, as plain data."""
        return {name: found.figures()[0] for name, found in self._members.items()}

    def tabular(self) -> Tabular:
        """The verdict, and a row for each victim."""
        rows = [
            {"Victim": f"{name}\n{points(found[0].victim)}" if found[0].victim else name}
            | cells(found.brief, found.courses[0], found.misses[0])
            for name, found in self._members.items()
        ]
        for row in rows:
            del row["Usually"]  # it is all but the same for each, and the table is wide
        wishes = next(iter(self._members.values())).brief.wishes
        wanted = ", ".join(wish.words(wish.wanted) for wish in wishes)
        key = next(iter(self.values())).faces.worded(KEY.replace(USUALLY, ""))
        return table(rows, wanted, self.verdict, self.met, key)

    def __repr__(self) -> str:
        return repr(self.tabular())

    def _repr_html_(self) -> str:
        return self.tabular()._repr_html_()


def family(
    victims: Party,
    rolls: float | None = None,
    dead: float | None = None,
    *,
    like: Poison | None = None,
    damage: str = "",
    dice: bool = False,
    ratio: float = 3,
    top: int = 3,
    effort: float = 1,
    **bounds: Any,
) -> Family:
    """A poison for each victim that lasts so many ``rolls``, and is within a point of ``dead``.

    The other arguments are those of `design`.
    """
    work, briefs = work_for(effort), {}
    if dead is None:
        own = Course(like).chances["dead"] if isinstance(like, Poison) else 0
        if not (dead := own):
            raise InputError("Say how deadly the family should be: give ", "dead", ", such as 10%.")
    party = members(victims)
    damage = damage or ("" if like else _shared_pool(party))
    brief = partial(
        Brief,
        rolls,
        dead=dead,
        ratio=ratio,
        top=top,
        dice=dice,
        like=like,
        dead_margin=DEAD_MARGIN,
        damage=damage,
    )
    for name, victim in zip(names(party), party, strict=True):
        if name in briefs:
            raise ValueError(f"Two victims are called {shown(name)}. Give each a name of its own.")
        try:
            briefs[name] = brief(victim=victim)
        except ValueError as error:
            raise ValueError(f"For {name}: {error}") from None
    # The frailest has the fewest sets of levels to choose from, so it picks the rules.
    order = sorted(briefs, key=lambda name: _frailty(briefs[name]))
    bench = Bench(briefs[order[0]], work * _ALL_SHARE)
    offers = Search(bench, Bounds(bench.brief, **bounds)).best(_MOST_RULES)
    best: dict[str, Designs] = {}
    spent = 0.0
    for poison, miss in zip(offers, offers.misses, strict=True):
        worst = _worst(best)
        if worst <= 1 or (best and spent > work * _ALL_SHARE):
            break
        remark = offers.remark if miss > 1 else ""
        found = {order[0]: Designs(offers.brief, [poison], [miss], remark=remark)}
        rules = {k: x for k, x in poison.inputs().items() if k not in ("harm", "victim")}
        for name in order[1:]:
            if _worst(found) >= worst:
                break
            bench = Bench(briefs[name], work * _MEMBER_SHARE)
            found[name] = Search(bench, Bounds(bench.brief, **rules)).best(1)
            spent += bench.work
        if _worst(found) < worst:
            best = found
    return Family({name: best[name] for name in briefs})


def _worst(found: Mapping[str, Designs]) -> float:
    return max((each.misses[0] for each in found.values()), default=math.inf)


def _frailty(brief: Brief) -> int:
    assert brief.victim
    pools = [brief.pool_of(brief.damage)] if brief.damage else brief.killers
    return min(brief.victim.pools[pool] for pool in pools)


def _shared_pool(party: Sequence[Victim]) -> str:
    """Points that are fatal to them all, and hit points if those are, so that it is one venom."""
    shared = [x for x in party[0].fatal if all(each.pools.named(x) in each.fatal for each in party)]
    return min(shared, key=lambda pool: kind(pool) != "hp", default="")
