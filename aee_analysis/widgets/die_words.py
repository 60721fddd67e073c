"""Labels and help that speak of sixes and ones, kept true when the die is changed."""

from collections.abc import Mapping

from ..poison.faces import Faces
from .controls import Control

_DIE = "die", "cure_on", "harm_on"


def follow_the_die(controls: Mapping[str, Control]) -> None:
    """If these controls choose a die, let their words follow it."""
    if not controls.keys() >= set(_DIE):
        return

    def reword(_: object) -> None:
        die, cure_on, harm_on = (controls[name].widget.value for name in _DIE)
        for control in controls.values():
            control.reword(Faces(die, cure_on or die, harm_on).worded)

    for name in _DIE:
        controls[name].widget.observe(reword, "value")
    reword(None)
