"""The explorer's form."""

from ..poison.poison import Poison
from .controls import Control
from .form import Form, Settings

VICTIM = [name for name, each in Poison.flat().items() if each.part]
idle, settings_of = Form().idle, Form().settings_of


def poison_controls() -> dict[str, Control]:
    """The controls, by name."""
    return Form().controls


def poison_of(settings: Settings, loaded: Poison) -> Poison:
    """The poison that the controls show."""
    return Poison.of(**Form().inputs(settings, loaded))
