"""What every dashboard must do."""

import math
import os
import subprocess
import sys

import pytest

from aee_analysis.article.options import NO_OPTION
from aee_analysis.plots.options import Ranges
from aee_analysis.widgets import across, check, designer, explorer, options, tables
from aee_analysis.widgets.companions import age, discomfort, e6, yags

BOARDS = [
    *(explorer.explore, designer.designer, options.options, tables.tables, check.checker),
    *(across.across, yags.poison, age.table, age.until_met, discomfort.exposure),
    *(e6.attacks, e6.backlash, e6.effect),
]


@pytest.mark.parametrize("board", BOARDS)
def test_grey_text_in_a_box_never_looks_like_a_value(board):
    greys = {getattr(each.widget, "placeholder", "") for each in board().controls.values()}
    meanings_of_nothing = {"", "\u200b", "all", "none", "never", "by name", "the usual"}
    assert greys <= meanings_of_nothing


def test_a_dashboard_opens_whatever_the_code_page():
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    opening = "import aee_analysis as aee; aee.explore()"
    subprocess.run([sys.executable, "-c", opening], env=os.environ | plain, check=True)


def test_a_range_that_is_partly_slow_shows_the_part_that_is_known():
    ranges = Ranges({NO_OPTION: [1, 10, math.nan], "Other": [math.nan] * 3})
    _, _, more, bar, dot, _, slow = ranges.artists(ranges.box())
    assert (more.get_text().strip(), slow.get_text()) == ("…", "slow to work out")
    assert (bar.get_xdata(), dot.get_xdata()) == ([0, 1], [1])
