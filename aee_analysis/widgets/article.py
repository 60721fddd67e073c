"""The article, checked: what to change, and the files that replace its tables."""

from collections.abc import Callable
from functools import cache

from ..article import errata
from ..article.erratum import Errata
from ..article.section import Section
from ..export.pdf import PAPERS
from .controls import menu
from .dashboard import Dashboard, Settings, View
from .files import download

_PARTS: dict[str, Callable[[Errata], list[Section]]] = {
    "What to change": Errata.changes,
    "Slips in its table": lambda found: [found.slips()],
    "What rounding up does": lambda found: [found.overstated()],
    "Its quick lists": lambda found: [found.quick_lists()],
    "What holds": Errata.appendix,
}
_FILES = {
    "nothing yet": "",
    "All of this (PDF)": "errata.pdf",
    "Pocket tables (PDF)": "pocket.pdf",
    "Its table, corrected": "table-codes.html",
    "Small tables, slips mended": "small-tables-mended.html",
    "Small tables, true means": "small-tables-true.html",
}


@cache
def _link(name: str, paper: str) -> str:
    from ..export.publishing import article_makers  # slow to import

    return download(name, article_makers(paper)[name](), f"Download {name}")


def article() -> Dashboard:
    """The errata, a part at a time."""

    def view(now: Settings) -> View:
        link = _link(now["file"], now["paper"]) if now["file"] else ""
        sections = (each._repr_html_() for each in _PARTS[now["part"]](errata()))
        return View(errata().summary(), html=link + "".join(sections))

    controls = {
        "part": menu("Read", list(_PARTS)),
        "file": menu("Download", _FILES, help="Its link comes under the summary."),
        "paper": menu("Paper", [*PAPERS]),
    }
    return Dashboard(controls, view, idle=lambda now: set() if ".pdf" in now["file"] else {"paper"})
