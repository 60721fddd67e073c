"""Sets a card or a book in a format. Each format has one template, and escapes all text."""

import base64
from functools import cache
from typing import TYPE_CHECKING, Any

from .markup import plain
from .pdf import typeset

if TYPE_CHECKING:
    from jinja2 import Template


def set_as(format: str, paper: str, **content: Any) -> bytes:
    """The file. ``content`` is plain data: a ``card`` or a ``book``, and which ``layout``."""
    if format in ("pdf", "png"):
        return typeset("poisons", paper, as_png=format == "png", **content)
    return template(f"poisons.{format}").render(content).encode()


@cache
def template(name: str) -> "Template":
    """One of ``data/templates``."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    setting = Environment(
        loader=PackageLoader("aee_analysis", "data/templates"),
        autoescape=name.endswith(".html"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    setting.filters |= {
        "md": plain,
        "base64": lambda text: base64.b64encode(text.encode()).decode(),
    }
    return setting.get_template(name)
