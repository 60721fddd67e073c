"""What ``aee app`` shows: every board in one page, which keeps the user's work."""

import os
from urllib.parse import parse_qs

from IPython.core.getipython import get_ipython

from ...shelf.folder import Shelf
from .workbench import Workbench


def page() -> Workbench:
    """The workbench, on the work that the page's address names, or else on the latest."""
    token = parse_qs(os.environ.get("QUERY_STRING", "")).get("work", [""])[0]
    workbench = Workbench(Shelf(), token)
    if shell := get_ipython():  # this event follows each message from the browser
        shell.events.register("post_execute", workbench.settle)
    return workbench
