"""The poisons and diseases of the d20 games, where a d20 plus a bonus must reach a DC."""

from .stages import Stages
from .throws import SavingThrows
from .until_cured import Saves

__all__ = ["Saves", "SavingThrows", "Stages"]
