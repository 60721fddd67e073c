"""What every dashboard must do."""

import os
import subprocess
import sys

import pytest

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
