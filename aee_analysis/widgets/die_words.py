"""Help that speaks of sixes and ones, kept true when the die is changed."""

from collections.abc import Mapping

from ..poison.faces import Faces
from .controls import Control

_DIE = "die", "cure_on", "harm_on"


def follow_the_die(controls: Mapping[str, Control]) -> None:
    """If these controls choose a die, let their help follow it."""
    if not controls.keys() >= set(_DIE):
        return
    helps = [(each, each.widget.tooltip) for each in controls.values() if each.widget.tooltip]

    def reword(_: object) -> None:
        die, cure_on, harm_on = (controls[name].widget.value for name in _DIE)
        for control, help in helps:
            control.explain(Faces(die, cure_on or die, harm_on).worded(help))

    for name in _DIE:
        controls[name].widget.observe(reword, "value")
    reword(None)
