"""Sliders that set the options side by side."""

from ..article.claims.trial import CHOICES, SAMPLE_HARM
from ..article.options import SideBySide
from ..harm.victim import Victim
from ..plots.options import option_charts, range_charts
from ..poison.poison import Poison
from ..words import Summary
from .controls import button, menu, note, reveal, tabs
from .dashboard import Dashboard, Settings, View
from .form import Form

_START = Poison(5, 4, harm=SAMPLE_HARM, victim=Victim({"HP": 30}))
_PATIENCE, _WHEN_ASKED = 0.12, 2.0  # seconds for the ranges of each option
_COMPARED = "n", "t", "harm", "cumulative", "victim"
_LEFT_OUT = "die", "options", "triggers", "readings", "events"
_NOTE = "Each option is tried alone, on a d6, without the poison's own options, triggers or events."


class OptionsBoard(Dashboard):
    """Its `poison` is the one that it was given, with the dice, harm and victim on show."""

    def __init__(self, poison: Poison) -> None:
        self.poison = self._loaded = poison
        self._wants_all = False
        self.form = form = Form("dice", "fixed", "harm", "victim")
        form.show(poison)
        option = menu("Look closer at", list(CHOICES), help="Its bar is picked out in orange.")
        self.finish = button("Work out the rest (some seconds)", self._finish, width="max-content")
        pages = {"Poison": form.page("harm", "fixed"), "Victim": form.page("victim")}
        super().__init__(
            form.controls | {"option": option},
            self._compared,
            arrangement=[*form.page("dice"), option, note(_NOTE), tabs(pages)],
            idle=lambda now: form.idle({**now, "bang": True}),
        )
        self.results.children = self.finish, *self.results.children

    def show(self, poison: Poison) -> None:
        """Move the controls to a poison."""
        self.poison = self._loaded = poison
        self.change(**self.form.settings_of(poison))

    def _finish(self) -> None:
        self._wants_all = True
        self.refresh()

    def _compared(self, now: Settings) -> View:
        self.form.fill_in_points(self.poison)
        inputs = self.form.inputs({**self.settings, "bang": True}, self._loaded)
        fixed = inputs.pop("fixed", None)
        if self._loaded.victim and "victim" in inputs:  # its toughness has no controls here
            own, shown = self._loaded.victim.inputs(), Poison.flat("victim").values()
            edited = {each.name for each in shown}
            inputs["victim"] |= {name: own[name] for name in own.keys() - edited}
        plain = Poison.of(**inputs)
        others = {x: each for x, each in self._loaded.inputs().items() if x not in _COMPARED}
        self.poison = Poison.of(**others | inputs)
        harm = {damage: list(map(str, amounts)) for damage, amounts in plain.levels.items()}
        seconds, self._wants_all = _WHEN_ASKED if self._wants_all else _PATIENCE, False
        every = SideBySide(plain.n, plain.t, harm, fixed, plain.victim, seconds)
        chosen = now["option"]
        has_more = others.keys() & Poison.flat(*_LEFT_OUT).keys()
        view = View(
            Summary("These odds are not the poison's own", (("Why", _NOTE),)) if has_more else None,
            charts=[*range_charts(every, chosen), *option_charts(every, chosen)],
            html=every._repr_html_() + every.advice(chosen)._repr_html_(),
        )
        reveal(self.finish, every.is_partial)
        return view


def options(poison: Poison = _START) -> OptionsBoard:
    """Every option for one poison and victim, with the article's advice on one of them."""
    return OptionsBoard(poison)
