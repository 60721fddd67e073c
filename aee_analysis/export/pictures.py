"""Figures as SVG."""

import io

from matplotlib.figure import Figure

from ..plots import style


@style.own()
def to_svg(figure: Figure) -> bytes:
    """The same bytes for the same figure. Letters are outlines, so a reader needs no font."""
    file = io.BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
    return file.getvalue()
