"""Sliders that set the options side by side."""

from ..article.claims.trial import CHOICES, SAMPLE_HARM
from ..article.options import SideBySide
from ..harm.typed import read_harm, write_harm
from ..help import HELP
from ..plots.options import option_charts, range_charts
from .controls import lines, menu, slider
from .dashboard import Dashboard, Settings, View

MOST = 12


def options() -> Dashboard:
    """Every option at one N and T, with the article's advice on one of them."""
    controls = {
        "n": slider("Dice (N)", 5, 1, MOST, HELP["n"]),
        "t": slider("Sixes (T)", 4, 1, MOST, HELP["t"]),
        "option": menu("Look closer at", list(CHOICES), help="Its bar is picked out in orange."),
        "fixed": menu(
            "Fixed ones",
            {"half the dice": 0, **{str(count): count for count in range(1, MOST)}},
            help="How many dice start as ones under each Bang.",
        ),
        "harm": lines(
            "Harm",
            write_harm(SAMPLE_HARM),
            "What each K costs, from K=0 up. The last serves for any K above it.",
            rows=2,
        ),
    }
    return Dashboard(controls, _view, idle=lambda now: {"fixed"} if now["n"] == 1 else set())


def _view(now: Settings) -> View:
    fixed = (now["fixed"] or None) if now["n"] > 1 else None
    every, option = SideBySide(now["n"], now["t"], read_harm(now["harm"]), fixed), now["option"]
    return View(
        charts=[*range_charts(every, option), *option_charts(every, option)],
        html=every._repr_html_() + every.advice(option)._repr_html_(),
    )
