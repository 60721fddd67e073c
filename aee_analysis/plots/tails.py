"""How a course with no mean differs from one that is merely long."""

from collections.abc import Mapping

import numpy as np

from ..inputs import whole
from ..poison.course import Course
from .chart import Chart
from .layers import Line


def capped_mean_chart(courses: Mapping[str, Course], rolls: int = 10_000) -> Chart:
    """The mean of E if each course is cut off after so many rolls. A true mean levels out."""
    caps = np.arange(1, whole("rolls", rolls, 2, 100_000) + 1)
    layers = [
        Line(caps, (1 - course.rolls.cdf(caps - 1)).cumsum(), name, tint)
        for tint, (name, course) in enumerate(courses.items())
    ]
    xlabel = "rolls allowed (log scale)"
    return Chart("Average length, if it is cut short", layers, xlabel, "rolls", log=True)
