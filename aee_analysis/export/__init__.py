"""Files to print or post: tables in six formats, cards, books, booklets and the calculator."""

from .formats import FORMATS, save_table

__all__ = ["FORMATS", "save_table"]
