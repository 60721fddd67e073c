"""Charts side by side on one figure."""

import io
import math
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from . import style
from .chart import Chart, dress


class Sheet(Figure):
    """A figure that shows itself in a notebook, with no help from pyplot."""

    @style.own()
    def draw(self, renderer: Any) -> None:
        """Draw it in our own style."""
        super().draw(renderer)

    @style.own()
    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png", dpi=style.DPI, metadata={"Software": None})
        return png.getvalue()

    def __repr__(self) -> str:
        return f"<Figure: {'; '.join(ax.get_title('left') or ax.get_title() for ax in self.axes)}>"


@style.own()
def blank(count: int, columns: int = 2) -> Sheet:
    """A figure with empty axes for so many charts. Nothing in its layout depends on the data."""
    columns = min(columns, count)
    rows = math.ceil(count / columns)
    (width, height), (left, bottom, right, top) = style.PANEL, style.MARGINS
    figure = Sheet((width * columns, height * rows), style.DPI, facecolor="white")
    FigureCanvasAgg(figure)
    for index in range(count):
        row, column = divmod(index, columns)
        corner = (column + left / width) / columns, (rows - 1 - row + bottom / height) / rows
        size = (1 - (left + right) / width) / columns, (1 - (bottom + top) / height) / rows
        dress(figure.add_axes((*corner, *size)))
    return figure


@style.own()
def sheet(*charts: Chart, columns: int = 2) -> Sheet:
    """A figure of these charts."""
    figure = blank(len(charts), columns)
    for chart, ax in zip(charts, figure.axes, strict=True):
        chart.draw(ax)
    return figure
