"""Sets a card or a book in a format. Each format has one template, and escapes all text."""

import base64
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import saving
from ..inputs import shown
from .markup import plain
from .pdf import typeset

if TYPE_CHECKING:
    from jinja2 import Template

_ALSO = {"markdown": "md", "htm": "html"}


def format_of(path: saving.FilePath, formats: tuple[str, ...], what: str) -> str:
    """The format that a name's suffix asks for. A pipe with none gets the first."""
    suffix = saving.path_of(path).suffix.lower().removeprefix(".")
    if (found := _ALSO.get(suffix, suffix)) in formats:
        return found
    if saving.is_stream(path):
        return formats[0]
    *most, last = (f".{each}" for each in formats)
    raise ValueError(
        f"The name of {what} must end in {', '.join(most)} or {last}, not {shown(Path(path).name)}."
    )


def set_as(format: str, paper: str, **content: Any) -> bytes:
    """The file. ``content`` is plain data: a ``card`` or a ``book``, and which ``layout``."""
    if format in ("pdf", "png"):
        return typeset("poisons", paper, as_png=format == "png", **content)
    return _template(format).render(content).encode()


@cache
def _template(format: str) -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    setting = Environment(
        loader=PackageLoader("aee_analysis", "data/templates"),
        autoescape=format == "html",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    setting.filters |= {
        "md": plain,
        "base64": lambda text: base64.b64encode(text.encode()).decode(),
    }
    return setting.get_template(f"poisons.{format}")
