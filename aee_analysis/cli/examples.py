"""``aee examples``."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from .. import saving
from .flags import argument
from .output import Force, output_flag, replacing, wrote

_HEADINGS = {
    "engine": "FOR THE ENGINE",
    "saves": "WITH SAVING THROWS, from Wizards of the Coast's System Reference Document 5.1 "
    "(CC BY 4.0; each file has the full credit)",
    "stages": "WITH STAGES",
}


def examples(
    name: Annotated[str | None, argument("NAME", "The one to copy, such as cobra-venom.")] = None,
    output: Annotated[Path | None, output_flag("A file or folder. By default, here.")] = None,
    force: Force = False,
) -> None:
    """List the example poisons, or copy one to a file of your own."""
    from ..inputs import choice
    from ..poison.presets import example_files
    from ..poison.systems import SYSTEMS

    if name is None:
        if output:
            raise ValueError("Name the example to copy, as in: aee examples cobra-venom -o my.toml")
        typer.echo(_listing())
        return
    files = {name: each for system in SYSTEMS for name, each in example_files(system).items()}
    name = choice("The example", name.removesuffix(".toml"), files)
    path = saving.path_of(output or Path())
    path = path / f"{name}.toml" if path.is_dir() else path
    wrote(saving.write(path, files[name], replacing(force)))


def _listing() -> str:
    from ..poison.poison import Poison
    from ..poison.presets import example_files, examples
    from ..poison.summary import title

    entries = []
    for system, heading in _HEADINGS.items():
        entries.append(textwrap.fill(heading, 88))
        for name, poison in zip(example_files(system), examples(system).values(), strict=True):
            lines = (
                title(poison) if isinstance(poison, Poison) else poison.title,
                poison.description,
            )
            filled = (textwrap.indent(textwrap.fill(line, 86), "  ") for line in lines)
            entries.append("\n".join([name, *filled]))
    return "\n\n".join([*entries, "To copy one here: aee examples NAME"])
