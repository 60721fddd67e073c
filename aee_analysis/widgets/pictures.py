"""Charts that rearrange themselves to suit the screen."""

import base64
from collections.abc import Sequence
from importlib.resources import files

import anywidget
import traitlets

from ..plots import Chart
from ..plots.live import LiveSheet
from ..plots.spoken import spoken


def _address(image: bytes, _: object) -> str:
    """The browser loads a data address at once, where a blob goes by way of another process."""
    return f"data:image/jpeg;base64,{base64.b64encode(image).decode()}"


class Pictures(anywidget.AnyWidget):
    """One JPEG holds the charts in a column. The browser shows each part as an image of its own."""

    _esm = "\n".join(
        files(__package__).joinpath(name).read_text("utf-8")
        for name in ("access.js", "pictures.js")
    )
    value = traitlets.Bytes().tag(sync=True, to_json=_address)
    texts = traitlets.List(traitlets.Unicode()).tag(sync=True)
    """The text alternative of each chart."""

    def __init__(self) -> None:
        super().__init__()
        self._sheets: dict[int, LiveSheet] = {}

    def show(self, charts: Sequence[Chart]) -> None:
        """Draw these, or nothing."""
        image = b""
        if count := len(charts):
            # It is kept only once it is drawn: an interruption would leave it half drawn.
            sheet = self._sheets.pop(count, None) or LiveSheet(count)
            image, self._sheets[count] = sheet.image(charts), sheet
        with self.hold_sync():
            self.value, self.texts = image, [*map(spoken, charts)]
