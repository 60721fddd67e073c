"""A command's help, with its flags under headings."""

from collections import defaultdict
from typing import Any

import typer
from typer.core import TyperCommand

HEADINGS = {
    "The dice": ("dice", "die"),
    "The engine's options": ("options", "triggers"),
    "Other readings of the article": ("readings",),
    "Harm and events": ("harm", "healing", "events"),
    "The victim": ("victim", "rolling", "toughness", "saving"),
    "Words": ("words",),
    "For a poison with saving throws": ("saves", "stages"),
}
"""The groups of inputs under each."""


class Sectioned(TyperCommand):
    """Typer has headings only in its boxed help, which is slow to import."""

    def get_short_help_str(self, limit: int = 0) -> str:
        """Its whole first sentence, in the list of commands."""
        return super().get_short_help_str(200)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Of a flag that is given twice, only the last counts. That must not lose a file."""
        given = self.make_parser(ctx).parse_args(list(args))[2]
        if sum(each.name == "output" and not each.multiple for each in given) > 1:
            raise ValueError(f"{ctx.command_path} takes one -o. Run it again for each other.")
        return super().parse_args(ctx, args)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """The command's own flags come first."""
        rows = defaultdict(list)
        for each in self.get_params(ctx):
            if row := each.get_help_record(ctx):
                is_flag = each.param_type_name == "option"
                heading = getattr(each, "rich_help_panel", None) or "Flags"
                name = row[0] if is_flag else str(each.metavar or each.name).upper()  # no type
                rows[heading if is_flag else "Arguments"].append((name, row[1]))
        for heading in filter(rows.get, ["Arguments", "Flags", *HEADINGS]):
            with formatter.section(heading):
                formatter.write_dl(rows[heading], col_max=24)


def commands(help: str) -> typer.Typer:
    """A group of commands, with plain help."""
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
