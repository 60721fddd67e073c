"""A party to edit, with its odds against a poison and each member's recovery."""

from collections.abc import Iterable
from functools import lru_cache

import ipywidgets as w

from ..harm.victim import Victim
from ..party import files
from ..party.aftermath import Aftermath, Rest
from ..party.fates import Fates
from ..party.grid import fates_table, party_table
from ..party.members import MOST_MEMBERS, Hazard, Party, course_in, damage_types, members, names
from ..plots.party import aftermath_charts, fates_charts
from ..poison.presets import examples
from ..words import Summary
from .controls import button, menu, reveal, switch, tabs, tucked
from .dashboard import Dashboard, Settings, View, watched
from .files import download, upload
from .form import Form
from .tables import format_controls, idle_paper, written

# Headings break between words, so that the tables need no sideways scroll.
_WRAPPED = (
    "<style>.aee-party .aee-table table th {{ white-space: normal; }}</style>"
    '<div class="aee-party">{}</div>'
)


def _checked(poison: Hazard) -> Hazard:
    damage_types(poison)
    return poison


class PartyBoard(Dashboard):
    """Sliders for a party. Read or set its `poison` and `party`; ``others`` join the grid."""

    poison = watched("_poison", _checked)

    def __init__(
        self, poison: Hazard, party: Party | None = None, others: Iterable[Hazard] = ()
    ) -> None:
        self._poison, self.others = poison, list(others)
        self._party = members(own_victim(poison) if party is None else party)
        self._solve, self._chosen = lru_cache(128)(course_in), -1
        self._shelf: list[Hazard] = []
        self._aftermath = lru_cache(8)(Aftermath)
        self.member, self._rest = Form(system=Victim), Form(system=Rest)
        self._rest.controls["regain"].set("1")
        own = {
            "member": menu("Member", {"": 0}, help="Whose boxes and recovery are on show."),
            "examples": switch("Try the example poisons on them too"),
            "shelf": switch("Try your shelf's poisons on them too"),
            **format_controls("The link is above each table."),
        }
        buttons = [
            button("Add a member", self.add_member, flex="1"),
            button("Remove this one", self.remove_member, flex="1"),
        ]
        opener = upload(
            "Open a party or a spreadsheet", ".toml,.csv,.tsv,.xlsx", self.take_file, self.say
        )
        first = self.member.page("name", "pools", "fatal", "wounds", "recovery")
        more = [each for each in self.member.controls.values() if each not in first]
        pages = {
            "Party": [own["member"], w.HBox(buttons), *first, tucked("Toughness and saves", more)],
            "Afterwards": self._rest.controls,
            "Tables": [own[name] for name in ("shelf", "examples", "suffix", "paper")],
        }
        controls = own | self.member.controls | self._rest.controls
        super().__init__(controls, self._look, arrangement=[opener, tabs(pages)], idle=idle_paper)
        self.offer(())

    def offer(self, shelf: Iterable[Hazard]) -> None:
        """Let a switch add these poisons to the grid."""
        self._shelf = list(shelf)
        reveal(self.controls["shelf"].box, self._shelf)

    @property
    def party(self) -> list[Victim]:
        """The members, as they were last valid."""
        return list(self._party)

    @party.setter
    def party(self, party: Party) -> None:
        self._replace(members(party), 0)

    def choose(self, place: int) -> None:
        """Move the controls to a member, with no redraw."""
        with self.holding():
            self._chosen = place
            self._list(place)
            self.member.show(self._party[place])

    def add_member(self) -> None:
        """Add a copy of the chosen member."""
        if len(self._party) == MOST_MEMBERS:
            self.say(f"A party has at most {MOST_MEMBERS} members.")
        else:
            copy = self._party[self._chosen].but(name="")
            self._replace([*self._party, copy], len(self._party))

    def remove_member(self) -> None:
        """Take the chosen member out."""
        if rest := [each for place, each in enumerate(self._party) if place != self._chosen]:
            self._replace(rest, min(self._chosen, len(rest) - 1))
        else:
            self.say("A party needs at least one member.")

    def take_file(self, name: str, content: bytes) -> None:
        """Take the party that a file holds. A bad file changes nothing."""
        with self.opening(name):
            self.party = files.loads(content, name)

    def _replace(self, party: list[Victim], chosen: int) -> None:
        self._party = party
        self.choose(chosen)
        self.refresh()

    def _list(self, chosen: int) -> None:
        listed = self.controls["member"].widget
        options = tuple((f"{x + 1}. {name}", x) for x, name in enumerate(names(self._party)))
        if options != tuple(listed.options):
            listed.options = options
        listed.value = chosen

    def _edit(self, now: Settings) -> None:
        """Show a member who has just been chosen, or else take in what the controls say."""
        chosen = now["member"]
        if chosen == self._chosen:
            self._party[chosen] = Victim.of(**self.member.inputs(now, self._party[chosen]))
            self._list(chosen)
        else:
            self.choose(chosen)

    def _look(self, now: Settings) -> View:
        self._edit(now)
        fates = Fates(self._poison, self._party, self._solve)
        name = fates.names[self._chosen]
        lines, charts = list(fates.summary().lines), fates_charts(fates)
        if self._party[self._chosen].drained_by(fates.types):
            rest = Rest.of(**self._rest.inputs(now))
            after = self._aftermath(fates.courses[self._chosen], rest)
            lines += [(f"{name}: {heading}", line) for heading, line in after.summary().lines]
            charts += aftermath_charts(after, name)
        tables = {"odds": fates_table(fates)}
        chosen = [*self._shelf * now["shelf"], *(examples().values() if now["examples"] else ())]
        if others := [*self.others, *chosen]:
            poisons = dict.fromkeys([self._poison, *others])
            tables["grid"] = party_table(poisons.keys(), self._party, solve=self._solve)
        parts = [
            download("party.toml", files.dumps(self._party).encode(), "Download the party's file")
        ]
        for file, table in tables.items():
            content = written(table, now)
            parts += [download(file + now["suffix"], content), table._repr_html_()]
        return View(
            Summary(fates.summary().title, tuple(lines)), charts, _WRAPPED.format("".join(parts))
        )


def own_victim(poison: Hazard) -> list[Victim]:
    """A party of one, to start from."""
    types = damage_types(poison) or ["HP"]
    return [poison.victim or Victim(dict.fromkeys(types[:1], 30))]
