"""Sliders that carry a Yags venom over to the engine."""

from functools import lru_cache
from typing import Any

from ..companions import yags
from ..designer import Designs
from ..designer.across import match
from ..plots.across import across_charts
from ..poison.course import Course
from .companions.yags import course_of, follow_presets, pages
from .controls import tabs
from .dashboard import Dashboard, Settings, View
from .designer import on_release, search_controls, search_of, victim_controls, victim_of
from .shortlist import Shortlist


def across(venom: yags.Venom = yags.VENOMS["D"]) -> Dashboard:
    """A venom in a Yags character, and the poisons that match it in a victim of yours."""
    bite, character, rules = map(dict, pages(venom).values())
    theirs, ours = bite | character | rules, victim_controls() | search_controls()
    asked, shortlist = on_release(theirs | ours), Shortlist()

    @lru_cache(maxsize=32)
    def find(*values: Any) -> tuple[yags.Course, Designs]:
        settings = dict(zip(asked, values, strict=True))
        course = course_of({name: settings[name] for name in theirs})
        with shortlist.searching() as progress:
            choices = search_of(settings) | {"progress": progress}
            return course, match(course, victim_of(settings), **choices)

    def view(settings: Settings) -> View:
        course, found = find(*(settings[name] for name in asked))
        return View(course.summary(), across_charts(course, Course(shortlist.show(found))))

    tabbed = {"Venom": bite, "In Yags": character | rules, "In the engine": ours}
    dashboard = Dashboard(
        asked | {"row": shortlist.row},
        view,
        arrangement=[tabs(tabbed)],
        idle=lambda settings: set() if settings["delivery"] else {"armour"},
    )
    follow_presets(dashboard)
    return shortlist.join(dashboard)
