"""Sliders that set the options side by side."""

from ..article.claims.trial import CHOICES, SAMPLE_HARM
from ..article.options import SideBySide
from ..harm.victim import Victim
from ..plots.options import option_charts, range_charts
from ..poison.poison import Poison
from .controls import menu, tabs
from .dashboard import Dashboard, Settings, View
from .form import Form

_START = Poison(5, 4, harm=SAMPLE_HARM, victim=Victim({"HP": 30}))


def options() -> Dashboard:
    """Every option for one poison and victim, with the article's advice on one of them."""
    form = Form("dice", "fixed", "harm", "victim")
    for name, value in form.settings_of(_START).items():
        form.controls[name].set(value)
    option = menu("Look closer at", list(CHOICES), help="Its bar is picked out in orange.")

    def view(now: Settings) -> View:
        inputs = form.inputs({**now, "bang": True})
        fixed = inputs.pop("fixed", None)
        poison = Poison.of(**inputs)
        harm = {damage: list(map(str, amounts)) for damage, amounts in poison.levels.items()}
        every, chosen = SideBySide(poison.n, poison.t, harm, fixed, poison.victim), now["option"]
        return View(
            charts=[*range_charts(every, chosen), *option_charts(every, chosen)],
            html=every._repr_html_() + every.advice(chosen)._repr_html_(),
        )

    pages = {"Poison": form.page("harm", "fixed"), "Victim": form.page("victim")}
    return Dashboard(
        form.controls | {"option": option},
        view,
        arrangement=[*form.page("dice"), option, tabs(pages)],
        idle=lambda now: form.idle({**now, "bang": True}),
    )
