"""Sliders for one venom that is as deadly to each of several victims."""

import html

from ..party import files as party_files
from ..party.family import Family, family
from ..party.members import Party, members
from ..poison.poison import Poison
from .controls import chance, decimal, switch
from .dashboard import Dashboard, Settings, View, watched
from .designer import damage_control, on_release, search_controls, search_of
from .files import poison_links, upload

TIERS = {f"Level {level}": {"HP": hp} for level, hp in [(1, 10), (5, 38), (11, 80), (17, 125)]}


class FamilyBoard(Dashboard):
    """Read or set its `party`, and a `poison` that the family may stay near."""

    party, poison = watched("_party", members), watched("_poison")

    def __init__(
        self, party: Party = TIERS, poison: Poison | None = None, near: bool = True
    ) -> None:
        self._party, self._poison = members(party), poison
        self.family: Family | None = None
        """The last one found."""
        controls = {
            "rolls": decimal("Rolls", 5, 1.5, 20, 0.5, "The average length, deaths included."),
            "dead": chance("Deaths", 0.1, step=0.01),
            "like": switch("Stay near the current poison", near and bool(poison)),
            "damage": damage_control(),
            **search_controls(),
        }
        opener = upload(
            "Open a party or a spreadsheet", ".toml,.csv,.tsv,.xlsx", self.take, self.say
        )
        super().__init__(
            on_release(controls),
            self._found,
            arrangement=[opener, *controls.values()],
            idle=self._unused,
        )

    def take(self, name: str, content: bytes) -> None:
        """Take the victims from a party's file."""
        with self.opening(name):
            self.party = party_files.loads(content, name)

    def _unused(self, now: Settings) -> set[str]:
        if not self._poison:
            return {"like"}
        return {"damage", "ratio", "top"} if now["like"] else set()

    def _like(self, now: Settings) -> Poison | None:
        return self._poison if now["like"] else None

    def _found(self, now: Settings) -> View:
        wish = {"like": self._like(now), **search_of(now)}
        wish["damage"] = "" if wish["like"] else now["damage"]
        self.family = found = family(self._party, now["rolls"], now["dead"], **wish)
        links = (
            f"<div>{html.escape(name)}: {poison_links(each.but(name=each.name or name))}</div>"
            for name, each in found.items()
        )
        return View(html=found._repr_html_() + "".join(links))
