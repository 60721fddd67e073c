"""Exact answers for the Adverse Effects Engine, a dice system for poisons, plagues and hazards."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .article.checking import check as check
    from .article.erratum import errata as errata
    from .designer import design as design
    from .designer.conversion import convert as convert
    from .designer.levers import levers as levers
    from .export import save_table as save_table
    from .export.book import save_book as save_book
    from .export.calculator import save_calculator as save_calculator
    from .export.cards import save_card as save_card
    from .harm.victim import Victim as Victim
    from .party.aftermath import aftermath as aftermath
    from .party.family import family as family
    from .party.fates import against as against
    from .party.fates import casualties as casualties
    from .party.files import load_party as load_party
    from .party.files import save_party as save_party
    from .party.grid import party_table as party_table
    from .plots import plot as plot
    from .poison.course import Course as Course
    from .poison.curves import curves as curves
    from .poison.files import save as save
    from .poison.poison import Poison as Poison
    from .poison.presets import examples as examples
    from .poison.systems import analyse as analyse
    from .poison.systems import load as load
    from .poison.yardstick import yardstick as yardstick
    from .saves import Saves as Saves
    from .saves import Stages as Stages
    from .tables import mean_rolls as mean_rolls
    from .tables import table as table
    from .tracker import track as track
    from .widgets.explorer import explore as explore

# Each name is imported when first used, so that importing the package costs next to nothing.
_HOMES = {
    "Course": "poison.course",
    "Poison": "poison.poison",
    "Saves": "saves",
    "Stages": "saves",
    "Victim": "harm.victim",
    "aftermath": "party.aftermath",
    "against": "party.fates",
    "analyse": "poison.systems",
    "casualties": "party.fates",
    "check": "article.checking",
    "convert": "designer.conversion",
    "curves": "poison.curves",
    "design": "designer",
    "errata": "article.erratum",
    "examples": "poison.presets",
    "explore": "widgets.explorer",
    "family": "party.family",
    "levers": "designer.levers",
    "load": "poison.systems",
    "load_party": "party.files",
    "mean_rolls": "tables",
    "party_table": "party.grid",
    "plot": "plots",
    "save": "poison.files",
    "save_book": "export.book",
    "save_calculator": "export.calculator",
    "save_card": "export.cards",
    "save_party": "party.files",
    "save_table": "export",
    "table": "tables",
    "track": "tracker",
    "yardstick": "poison.yardstick",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
