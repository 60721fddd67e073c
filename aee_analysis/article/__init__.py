"""Checks the article against exact values, and any table that is laid out like its own."""

from .checking import check
from .claims import Claim
from .comparison import Comparison
from .erratum import Errata, errata
from .options import SideBySide
from .section import Section
from .small_tables import small_tables

__all__ = [
    "Claim",
    "Comparison",
    "Errata",
    "Section",
    "SideBySide",
    "check",
    "errata",
    "small_tables",
]
