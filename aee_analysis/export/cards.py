"""A poison's card, to take to the table, or its compact stat block."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from .. import saving
from ..inputs import choice, shown, switch
from ..poison.course import Course
from ..poison.source import CREDIT
from ..poison.systems import AnyPoison, analyse
from ..result import Result
from ..saves.course import SavesCourse
from .content import full_card, stat_block
from .files import format_of, save_all
from .pdf import PAPERS
from .setting import set_as

FORMATS = "pdf", "md", "html", "png"


def save_card(
    poison: AnyPoison | Result,
    path: saving.FilePath,
    replace: saving.Replace = "anything",
    **settings: Any,
) -> Path:
    """Write a card in the format that the suffix names. It takes the settings of `card`."""
    return save_all(card_makers(poison, [path], **settings), replace)[0]


def card_makers(
    poison: AnyPoison | Result, paths: Iterable[saving.FilePath], **settings: Any
) -> dict[saving.FilePath, Callable[[], bytes]]:
    """What makes the card for each path."""
    return {x: partial(card, poison, format_of(x, FORMATS, "a card"), **settings) for x in paths}


def card(
    poison: AnyPoison | Result,
    format: str = "pdf",
    *,
    compact: bool = False,
    player: bool = False,
    paper: str = "A4",
) -> bytes:
    """How to roll a poison and what to expect. Any other system's result gets the odds alone.

    ``compact`` makes a stat block, and ``player`` leaves out the odds.
    """
    if not isinstance(poison, AnyPoison | Result):
        raise ValueError(
            f"A card needs a Poison, such as load gives, or a result, not {shown(poison)}."
        )
    format, paper = choice("format", format, FORMATS), choice("paper", paper, PAPERS)
    compact, player = switch("compact", compact), switch("player", player)
    result = poison if isinstance(poison, Result) else analyse(poison)
    content = (stat_block if compact else full_card)(result, player)
    return set_as(
        format,
        paper,
        layout="block" if compact else "card",
        title=content.title,
        card=vars(content),
        plot="" if compact or player or format == "md" else _plot(result),
        credits=[CREDIT] * isinstance(result, Course)
        + ([] if player or compact else [result.accuracy.in_words]),
    )


def _plot(result: Result) -> str:
    from ..plots import length_chart, overview, sheet  # slow to import
    from .pictures import to_svg

    if isinstance(result, SavesCourse) and result.poison.is_one_save:
        chart = overview(result)[-1]
    else:
        chart = dataclasses.replace(length_chart(result), title="How long it lasts")
    return to_svg(sheet(chart)).decode()
