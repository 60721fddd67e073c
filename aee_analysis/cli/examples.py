"""``aee examples``."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from .. import saving
from .output import Force, wrote


def examples(
    name: Annotated[
        str | None,
        typer.Argument(help="The example to copy, such as cobra-venom.", show_default=False),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="The file or folder to copy it to. By default, here."),
    ] = None,
    force: Force = False,
) -> None:
    """List the example poisons, or copy one to a file of your own."""
    from ..inputs import choice
    from ..poison.presets import example_files

    if name is None:
        if output:
            raise ValueError("Name the example to copy, as in: aee examples cobra-venom -o my.toml")
        typer.echo(_listing())
        return
    name = choice("The example", name.removesuffix(".toml"), example_files())
    path = saving.path_of(output or Path())
    path = path / f"{name}.toml" if path.is_dir() else path
    wrote(saving.write(path, example_files()[name], "anything" if force else "nothing"))


def _listing() -> str:
    from ..poison.presets import example_files, examples
    from ..poison.summary import title

    entries = [
        f"{name}\n"
        + "\n".join(
            textwrap.fill(line, 88, initial_indent="  ", subsequent_indent="  ")
            for line in (title(poison), poison.description)
        )
        for name, poison in zip(example_files(), examples().values(), strict=True)
    ]
    return "\n\n".join([*entries, "To copy one here: aee examples NAME"])
