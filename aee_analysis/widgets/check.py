"""Upload or paste a table, and see which of its cells to mend."""

from typing import Any

from ..article import check
from ..help import HELP
from ..inputs import typed
from ..pairs import pairs
from ..poison.poison import BANGS, OPTIONS, READINGS
from ..words import Summary
from .controls import line, lines, menu, note, tucked
from .dashboard import Dashboard, Settings, View
from .files import download, upload
from .rule_controls import TRIGGER_LABELS, option_controls, reading_controls

_NUMBERS = {"fixed": "Fixed ones", **TRIGGER_LABELS}
_MOST_LISTED = 200
_START = Summary(
    "Check a table of your own",
    (
        ("What it needs", "A header that names T, N and any of E, K=0, K=1 and so on."),
        ("What it may hold", "Decimals, fractions or the article's + codes."),
    ),
)


class Checker(Dashboard):
    """Checks whichever came last, the file or the pasted text, under the options that are set."""

    def __init__(self) -> None:
        self._file: tuple[str, bytes] | None = None
        text = lines("Or paste it here", help="From a spreadsheet, or from the web page.", rows=6)
        text.widget.observe(self._forget_file, "value")
        options = option_controls()
        options["bang"] = menu("Bang", {"none": "none"} | {v: k for k, v in BANGS.items()})
        rest = {name: line(label, help=HELP[name]) for name, label in _NUMBERS.items()}
        rest["rises"] = line("T rises", help=HELP["rises"], example="3=1")
        rest |= reading_controls()
        self.button = upload("Upload a table", ".csv,.tsv,.txt,.md,.xlsx", self.take)
        super().__init__(
            {"text": text, **options, **rest},
            self._checked,
            arrangement=[
                self.button,
                note("CSV, TSV, xlsx or plain text. For a file of over 10 MB, use aee check."),
                text,
                tucked("The options it was made with", list(options.values())),
                tucked("Triggers and readings", list(rest.values())),
            ],
            idle=lambda now: {"fixed"} if now["bang"] == "none" else set(),
        )

    def take(self, name: str, content: bytes) -> None:
        """Check a file."""
        self._file = name, content
        self.refresh()

    def _forget_file(self, _: object) -> None:
        self._file = None

    def _checked(self, now: Settings) -> View:
        if not (self._file or now["text"].strip()):
            return View(_START)
        name, content = self._file or ("Pasted text", now["text"] + "\n")
        try:
            result = check(content, **_inputs(now))
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from error
        told = result.summary()
        listed = "" if result.passed else result.section(most=_MOST_LISTED)._repr_html_()
        if len(result.wrong) > _MOST_LISTED:
            whole_list = str(result.section()).encode("utf-8")
            listed = download("cells-to-mend.txt", whole_list, "Download the whole list") + listed
        return View(Summary(f"{name}: {told.title}", told.lines), html=listed)


def _inputs(now: Settings) -> dict[str, Any]:
    inputs = {name: now[name] for name in (*OPTIONS, "bang", "spare", *READINGS)}
    inputs |= {name: typed(now[name]) for name in _NUMBERS if now[name].strip()}
    if now["bang"] == "none":
        inputs.pop("fixed", None)
    return inputs | {"rises": pairs("rises", now["rises"], "3=1")}


def checker() -> Checker:
    """A place to upload or paste a table."""
    return Checker()
