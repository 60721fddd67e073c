"""``aee convert`` and ``aee curves``."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .. import saving
from ..inputs import shown, typed, whole
from ..poison.systems import EverySystem
from .design import AsJson, Effort, Ns, flag, save_row
from .flags import argument, with_inputs
from .output import Force, output_flag, replacing, wrote

if TYPE_CHECKING:
    from ..plots import Chart

_VICTIM = "victim", "rolling", "toughness", "saving"
_ROLLS = "The average length wanted. A poison of one save needs it."
_OPTIONS = "Options that a poison may use, as in aee design, or none."

File = Annotated[Path, argument("FILE", "A poison file. Flags change its victim.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Save the plots as PNG or SVG.")]


def _check(plot: Path | None, replace: saving.Replace) -> None:
    if plot:
        if plot.suffix.lower() not in (".png", ".svg"):
            raise ValueError(f"--plot must end in .png or .svg, not {shown(plot.name)}.")
        saving.check(plot, replace)


def _draw(charts: "list[Chart]", plot: Path, replace: saving.Replace, quiet: bool) -> None:
    from ..export.pictures import to_svg
    from ..plots import sheet

    figure = sheet(*charts)
    content = to_svg(figure) if plot.suffix.lower() == ".svg" else figure._repr_png_()
    saving.write(plot, saving.sealed(content, plot), replace)
    if not quiet:
        wrote(plot)


@with_inputs(*_VICTIM, system=EverySystem)
def convert(
    file: File,
    rolls: Annotated[str | None, typer.Option(metavar="MEAN", help=_ROLLS)] = None,
    n: Ns = None,
    options: Annotated[str, flag(metavar="NAMES", help=_OPTIONS)] = "exhaustion,worse",
    effort: Effort = "1",
    output: Annotated[Path | None, output_flag("Save one as a file.")] = None,
    pick: Annotated[str, typer.Option(metavar="ROW", help="Which to compare and save.")] = "1",
    plot: Plot = None,
    force: Force = False,
    as_json: AsJson = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """Find engine poisons that play like a saving-throw or staged poison."""
    import aee_analysis as aee

    whole("pick", typed(pick), 1)
    _check(plot, replacing(force, sealed=True))
    if output:
        saving.check(output, replacing(force))
    names = [x for x in map(str.strip, options.split(",")) if x.lower() not in ("", "none")]
    choices: dict[str, Any] = {"rolls": rolls and typed(rolls), "effort": typed(effort)}
    found = aee.convert(aee.load(file).but(**inputs), n=n, options=names, **choices)
    row = whole("pick", typed(pick), 1, len(found))
    differences = found.differences(row - 1)
    figures = {"met": found.met, "verdict": found.verdict, "designs": found.figures()}
    figures["differences"] = [line for _, line in differences.lines]
    typer.echo(json.dumps(figures, indent=2) if as_json else found.report(row - 1))
    if output:
        save_row(found, row, output, force, as_json)
    if plot:
        from ..plots.across import across_charts

        charts = across_charts(found.original, found.courses[row - 1])
        _draw(charts, plot, replacing(force, sealed=True), as_json)


@with_inputs(*_VICTIM, system=EverySystem)
def curves(
    file: File,
    points: Annotated[
        str | None, typer.Option(metavar="LIST", help="The victim's points, such as 10,20,40.")
    ] = None,
    pool: Annotated[
        str | None, typer.Option(metavar="NAME", help="The kind of points to vary, such as HP.")
    ] = None,
    plot: Plot = None,
    force: Force = False,
    as_json: AsJson = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """The chance of death by save bonus and by hit points."""
    import aee_analysis as aee

    from ..harm.victim import MOST_POOL
    from ..inputs.spans import numbers

    _check(plot, replacing(force, sealed=True))
    sizes = numbers("points", points, MOST_POOL) if points else None
    found = aee.curves(aee.load(file).but(**inputs), points=sizes, pool=pool)
    figures = {"pool": found.pool, "by_save": found.by_save, "by_points": found.by_points}
    typer.echo(json.dumps(figures, indent=2) if as_json else found)
    if plot:
        from ..plots.across import curve_charts

        _draw(curve_charts(found), plot, replacing(force, sealed=True), as_json)
