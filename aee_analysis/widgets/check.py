"""Upload or paste a table, and see which of its cells to mend."""

from base64 import b64decode, b64encode
from typing import Any

from ..article import check
from ..inputs import InputError
from ..shelf.folder import MOST_BYTES
from ..words import Summary
from .controls import Control, lines, note, tucked
from .dashboard import Dashboard, Settings, View
from .files import download, upload
from .form import Form

_MOST_LISTED = 200
_START = Summary(
    "Check a table of your own",
    (
        ("What it needs", "Columns headed T and N, and any of E (the rolls), K=0, K=1 and so on."),
        ("Its options", "A table that was made here states its own. For another, set them."),
        ("What it may hold", "Decimals, fractions or the article's + codes."),
    ),
)


class _File(Control):
    """The name and content of the last upload."""

    @property
    def kept(self) -> Any:
        name, content = self.widget.value or ("", b"")
        return [name, b64encode(content).decode()] if 0 < len(content) <= MOST_BYTES else None

    def restore(self, kept: Any) -> None:
        self.set(kept and (kept[0], b64decode(kept[1])))


class Checker(Dashboard):
    """Checks whichever came last, the file or the pasted text, under the options that are set."""

    def __init__(self) -> None:
        self._refusal = ""
        text = lines("Or paste it here", help="From a spreadsheet, or from the web page.", rows=6)
        text.widget.observe(self._forget_file, "value")
        form = self._form = Form("die", "options", "triggers", "readings")
        self.button = upload(
            "Upload a table", ".csv,.tsv,.txt,.md,.html,.xlsx", self.take, self._refuse
        )
        super().__init__(
            {"text": text, "file": _File(self.button, self.button), **form.controls},
            self._checked,
            arrangement=[
                self.button,
                note("CSV, xlsx, Markdown, HTML or plain text."),
                text,
                tucked("The options it was made with", form.page("options", "die")),
                tucked("Triggers and readings", form.page("triggers", "readings")),
            ],
            idle=form.idle,
        )

    def take(self, name: str, content: bytes) -> None:
        """Check a file."""
        self._refusal = ""
        self.change(file=(name, content))

    def _refuse(self, message: str) -> None:
        self._refusal = f"{message} The command “aee check” takes larger files."
        self.refresh()

    def _forget_file(self, _: object) -> None:
        with self.holding():
            self.button.value, self._refusal = None, ""

    def _checked(self, now: Settings) -> View:
        # A dashboard only fades its last view, and that verdict must not pass for this file's.
        self.words.value = self.below.value = ""
        if self._refusal:
            raise ValueError(self._refusal)
        if not (now["file"] or now["text"].strip()):
            return View(_START)
        name, content = now["file"] or ("Pasted text", now["text"] + "\n")
        try:
            result = check(content, **self._form.inputs(now))
        except InputError:
            raise  # it names a box, and not the file
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from error
        told = result.summary()
        listed = "" if result.passed else result.section(most=_MOST_LISTED)._repr_html_()
        if len(result.wrong) > _MOST_LISTED:
            whole_list = str(result.section()).encode("utf-8")
            listed = download("cells-to-mend.txt", whole_list, "Download the whole list") + listed
        return View(Summary(f"{name}: {told.title}", told.lines), html=listed)


def checker() -> Checker:
    """A place to upload or paste a table."""
    return Checker()
