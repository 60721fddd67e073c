"""One declaration gives an input its check, its key, its flag, its control and its manual."""

import copy
import pickle
from dataclasses import dataclass
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import aee_analysis as aee
from aee_analysis import Poison, Victim
from aee_analysis.cli.flags import with_inputs
from aee_analysis.inputs import InputError
from aee_analysis.inputs.declared import Declared, Part, declare
from aee_analysis.inputs.kinds import Switch, Whole
from aee_analysis.poison import schema
from aee_analysis.poison.files import dumps, loads
from aee_analysis.tables import make
from aee_analysis.widgets.form import Form

MANUAL = Path(__file__).parents[2] / "docs" / "poison-files.md"
COBRA = aee.examples()["Cobra venom"]


def rows(system):
    for name, each in system.declared().items():
        if not each.kind.headed:
            yield f"| `{name}` | {each.kind.holds} | {each.help} |\n"


@pytest.mark.parametrize("system", [Poison, Victim])
def test_the_manual_lists_the_keys_as_they_are_declared(system):
    table = "| --- | --- | --- |\n" + "".join(rows(system)) + "\n"
    assert table in MANUAL.read_text(encoding="utf-8"), table


@dataclass(frozen=True, repr=False)
class Trap(Declared):
    dc: int = declare("dice", Whole(1, 50, usual=30, example=15), "DC", "What a save must reach.")
    edge: int = declare("dice", Whole(-1, 1, usual=1, default=0), "Edge", "Better or worse.")
    degrees: bool = declare("rules", Switch(default=True), "Degrees", "Criticals count.")
    victim: Victim | None = declare("victim", Part(Victim), "Victim", "Who steps on it.")  # noqa: RUF009


def test_another_system_gets_files_flags_and_controls_from_its_declaration():
    trap = Trap(12, -1, False, Victim({"HP": 9}, wounds={"HP": 1}))
    keys, headed = schema.written(trap)
    assert (
        schema.read(Trap, keys | {"Victim": {k: dict(v) for k, v in headed["victim"].items()}})
        == trap
    )

    app, made = typer.Typer(), []
    app.command()(with_inputs(system=Trap)(lambda *, inputs: made.append(Trap.of(**inputs))))
    CliRunner().invoke(app, "--dc 12 --edge -1 --no-degrees --victim HP=9 --wounds 1")
    assert made == [trap]

    form = Form(system=Trap)
    assert Trap.of(**form.inputs(form.settings_of(trap))) == trap
    assert form.inputs({name: each.widget.value for name, each in form.controls.items()}) == {
        "dc": 15
    }


@pytest.mark.parametrize("poison", aee.examples().values(), ids=lambda each: each.name)
def test_what_the_controls_show_reads_back_as_the_poison(poison):
    form = Form()
    assert Poison.of(**form.inputs(form.settings_of(poison))) == poison


def from_boxes(**changes):
    form = Form()
    try:
        return Poison.of(**form.inputs(form.settings_of(COBRA) | changes, COBRA))
    except InputError as error:
        return error.worded({name: each.label for name, each in form.controls.items()})


def test_a_box_takes_the_word_that_it_shows_when_empty():
    form = Form()
    shown = {name: getattr(each.widget, "placeholder", "") for name, each in form.controls.items()}
    words = {name: word.upper() for name, word in shown.items() if word.strip("\u200b")}
    assert words.keys() > {"rises", "fatal", "recovery", "wounds", "drains", "heal", "resists"}
    on = {"balm": True, "spare": "heal"}
    assert from_boxes(**words, **on) == COBRA.but(victim=Victim(COBRA.victim.pools), **on)


def test_a_message_names_the_box():
    assert from_boxes(max_rolls=20_000).startswith("Stop after must be")
    assert from_boxes(wounds="HP=1").startswith("Wounds names 'HP', but the victim has")
    assert "Fixed ones must be a whole number from 1 to 1, not 2, as Dice (N)" in from_boxes(n=2)


def test_a_table_heals_only_its_pools():
    on = {"balm": True, "spare": "heal"}
    for poison in COBRA.but(heal={"stun": 3}, **on), from_boxes(heal="STUN=3", **on):
        assert [poison.healing(pool) for pool in ("BODY", "STUN")] == [0, 3]
    assert from_boxes(heal="none", **on).healing("STUN") == 0
    rot = Poison(4, 4, harm={"necrotic": [0, 2], "CON": [0, 1]}, **on)
    rot = rot.but(victim=Victim({"HP": 9, "Constitution": 9}))
    for heal, points in (None, [2, 1]), ({"HP": 5}, [5, 0]), ({"necrotic": 4, "con": 3}, [4, 3]):
        assert [rot.but(heal=heal).healing(pool) for pool in rot.victim.pools] == points


def test_an_interval_sets_a_deadline_unless_one_is_given():
    timed = Poison(1, 9, interval="1/round for 6 rounds")
    assert aee.analyse(timed).rolls.mean == pytest.approx(6)
    assert timed.but(max_rolls=8).max_rolls == 8
    for same in timed, loads(dumps(timed)), pickle.loads(pickle.dumps(timed)), copy.copy(timed):
        assert (same.max_rolls, same.but(interval="1 day").max_rolls) == (6, None)


def test_a_character_that_no_document_can_hold_is_marked(tmp_path):
    poison = loads('n = 2\nt = 2\nname = "Asp\\uffff"')
    assert poison.name == "Asp\ufffd"
    aee.save_table(make(2, 2, name="Asp\uffff"), tmp_path / "asp.xlsx")


def test_a_span_means_the_same_to_a_table_and_to_the_designer():
    for span in (2, 4), "2-4", range(2, 5), [2, 3, 4]:
        assert [n for _, n in aee.table(span, 1).index] == [2, 3, 4]
        assert list(aee.design(5, {"HP": 30}, n=span)) == list(aee.design(5, {"HP": 30}, n=(2, 4)))
    assert [n for _, n in aee.table([2, 4], 1).index] == [2, 4]
