"""An AGE encounter table, ready for `save_table`."""

from fractions import Fraction

from ..companions.age import KINDS, Encounters
from ..inputs import shown, switch
from ..tables import Cell, Table
from ..tables.cells import Figure

_KINDS = (
    "Roll three d6, one of them the stunt die. If two match, the stunt die gives the kind: "
    "1 reinforced, 2 or 3 strong, 4 or 5 weakened, 6 signs only. Otherwise it is plain."
)
_GAME = "AGE-Influenced Random Encounters"
_CREDIT = f"The method is from {_GAME}, at kjd-imc.org."


def encounter_table(encounters: Encounters, fractions: bool = False) -> Table:
    """Each entry with its name and its chance by kind, in percent or in fractions."""
    if not isinstance(encounters, Encounters):
        raise ValueError(f"encounter_table takes what age.table gives, not {shown(encounters)}.")
    fractions = switch("fractions", fractions)

    def cell(share: Fraction) -> Cell:
        if not share:
            return Cell()
        if fractions:
            return Cell(str(share), share)
        return Figure(float(100 * share), lambda: 100 * share).decimal(2)

    rows = tuple(
        (Cell(str(entry), entry), Cell(name, name), *map(cell, [shares.sum(), *shares]))
        for (entry, name), shares in zip(
            encounters.names.items(), encounters.exact_cells, strict=True
        )
    )
    if encounters.extra:
        per = "one roll brings" if fractions else "100 rolls bring"
        note = f"Reinforced adds a fresh roll. Figures are how many encounters {per}, on average."
    else:
        note = f"Figures are chances{'' if fractions else ' in percent'}."
    headings = "roll", "encounter", "any", *KINDS
    notes = f"{note} A blank cannot happen.", _CREDIT
    return Table(encounters.title, (_KINDS,), headings, rows, notes, game=_GAME)
