"""``aee analyse``."""

import json
import re
from typing import Annotated, Any

import typer

from ..inputs import InputError, typed
from ..poison.systems import SAVING_THROWS, EverySystem, engine_only
from .flags import WHOLE, File, Given, poison_of, with_inputs

_NOW = (
    "Count from the middle of a course: '2 sixes and 7 HP left', or by name: need=2, locked=1, "
    "wounds=7 CON, rolls=3. The others are live, held, auto, outcome and done."
)
_AFTER = (
    "Count from after a roll that fell so, such as 1,3,6,6. Repeat it for each roll. Where the "
    "harm is dice, say what it came to, as in --now '29 HP left'."
)


@with_inputs(*WHOLE, *SAVING_THROWS, system=EverySystem)
def analyse(
    file: File = None,
    given: Given = None,
    now: Annotated[str, typer.Option(metavar="STATE", help=_NOW)] = "",
    after: Annotated[list[str] | None, typer.Option(metavar="FACES", help=_AFTER)] = None,
    yardstick: Annotated[
        bool, typer.Option("--yardstick", help="Say which poisons of 5th edition it lies between.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """How long a poison lasts, how bad it is and how it ends."""
    import aee_analysis as aee

    from ..poison.report import figures, report

    course = aee.analyse(poison_of(file, inputs))
    if after or now:
        course = _from_the_middle(course, now, after or [])
    placed = aee.yardstick(course) if yardstick else None
    course = course.given(given) if given else course
    if as_json:
        more = {"yardstick": placed.words} if placed else {}
        typer.echo(json.dumps(figures(course) | more, indent=2, allow_nan=False))
    else:
        typer.echo(report(course) + (f"\n\n{placed}" if placed else ""))


def _from_the_middle(course: Any, now: str, after: list[str]) -> Any:
    from ..harm.types import ByType
    from ..poison.moment import read_state
    from ..tracker import track
    from ..tracker.typed import read_state as read_spoken

    poison = engine_only(course.poison, "Counting from the middle")
    if "=" not in now and not after:
        return track(poison, now).course
    pools = poison.victim.pools if poison.victim else ByType[int]()
    state = read_state(now) if "=" in now or not now else read_spoken(now, pools)
    if not after:
        return course.now(**state)
    if stray := state.keys() - {"wounds"}:
        raise ValueError(f"--after works out {min(stray)}. Give --now only the wounds.")
    rolls = ([typed(face) for face in re.findall(r"[^\s,;]+", each)] for each in after)
    try:
        return course.after(*rolls, **state)
    except InputError as error:
        if error.args[0] != "wounds" or state:
            raise
        pool = next(iter(poison.harmed), "HP")
        raise ValueError(
            f"{error.worded({'wounds': 'The points left'})} Add them, as in --now '5 {pool} left'. "
            "--wounds is for points that were lost before the first roll."
        ) from None
