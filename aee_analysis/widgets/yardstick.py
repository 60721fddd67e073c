"""The yardstick, folded away until it is wanted."""

import ipywidgets as w

from ..poison.results import Source
from ..poison.yardstick import yardstick
from .controls import alert


class YardstickPanel(w.Accordion):  # type: ignore[misc]
    """Call `show` whenever the poison changes. Nothing is worked out while it is folded."""

    def __init__(self) -> None:
        self.text = w.HTML()
        self._poison: Source | None = None
        super().__init__([self.text], titles=["How does it compare with the poisons of 5e?"])
        self.observe(lambda _: self.show(self._poison), "selected_index")

    def show(self, poison: Source | None) -> None:
        """Place this poison, or its course, among the reference poisons."""
        self._poison = poison
        if poison is not None and self.selected_index is not None:
            try:
                self.text.value = yardstick(poison)._repr_html_()
            except ValueError as error:
                self.text.value = alert(error)
