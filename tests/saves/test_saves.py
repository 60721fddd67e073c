import io
import json
import math
import re
from fractions import Fraction
from pathlib import Path

import pytest
from pypdf import PdfReader

import aee_analysis as aee
from aee_analysis import Saves, Stages, Victim
from aee_analysis.export.cards import card
from aee_analysis.plots import overview
from aee_analysis.poison import files
from aee_analysis.poison.presets import references
from aee_analysis.poison.report import figures, report
from aee_analysis.saves.instructions import instructions

DATA = Path(__file__).parent.parent / "data"
SAP = Saves(
    dc=17, first="1d4 CON + 2d6 poison", again="1d4 CON", half=True, cure=2, consecutive=True,
    max_rolls=7, naturals=True, weakens={"CON": 2}, name="Wasting sap", interval="1 round",
    delivery="injury", effects={1: "sickened"}, endings={"dead": "withered"},
    victim=Victim({"CON": 14, "HP": 30}, resists=["poison"], save=5, advantage=1),
)  # fmt: skip
SHAKES = Stages(
    dc=20, stages=["1d4", "2d6", "3d6", 0], degrees=False, virulent=True, lasts=[1, 2, 5, 1],
    duration=10, top_kills=True, name="Grey shakes", interval="1 day", effects={2: "drops things"},
    victim=Victim({"HP": 40}, recovery={"HP": 1}, save=7),
)  # fmt: skip
EXAMPLES = [*aee.examples("saves").values(), *aee.examples("stages").values()]


def test_the_frozen_files_open_whole():
    assert aee.load(DATA / "format-2-saves.toml") == SAP
    assert aee.load(DATA / "format-2-stages.toml") == SHAKES


@pytest.mark.parametrize("poison", [SAP, SHAKES, *EXAMPLES], ids=lambda each: each.name)
def test_a_poison_is_saved_reported_and_plotted(poison, tmp_path):
    assert aee.load(aee.save(poison, tmp_path / "p.toml")) == poison
    course = aee.analyse(poison)
    assert report(course).startswith(f"{poison.name}: DC {poison.dc}")
    data = json.loads(json.dumps(figures(course), allow_nan=False))
    assert data["time"]["mean"] == pytest.approx(float(course.exact.time.mean))
    assert all(chart.layers for chart in overview(course))
    assert not re.search("%|on average", poison.description)


def test_the_references_have_their_figures_and_credit():
    found = {
        name: (each.delivery, each.dc, each.first, each.half, each.again, each.cure)
        for name, each in references().items()
    }
    plain = "", False, "", None
    assert found == {
        "Assassin's blood": ("ingested", 10, "1d12 poison", True, "", None),
        "Burnt othur fumes": ("inhaled", 13, "3d6 poison", False, "1d6 poison", 3),
        "Crawler mucus": ("contact", 13, "", False, "", 1),
        "Drow poison": ("injury", 13, *plain),
        "Essence of ether": ("inhaled", 15, *plain),
        "Malice": ("inhaled", 15, *plain),
        "Midnight tears": ("ingested", 17, "9d6 poison", True, "", None),
        "Oil of taggit": ("contact", 13, *plain),
        "Pale tincture": ("ingested", 16, "1d6 poison", False, "1d6 poison", 7),
        "Purple worm poison": ("injury", 19, "12d6 poison", True, "", None),
        "Serpent venom": ("injury", 11, "3d6 poison", True, "", None),
        "Torpor": ("ingested", 15, *plain),
        "Truth serum": ("ingested", 11, *plain),
        "Wyvern poison": ("injury", 15, "7d6 poison", True, "", None),
    }
    for each in references().values():
        assert "Wizards of the Coast" in each.source
        assert "creativecommons.org/licenses/by/4.0" in each.source


@pytest.mark.parametrize("poison", [SAP, SHAKES], ids=lambda each: each.name)
def test_a_simulation_agrees(poison):
    course = aee.analyse(poison)
    runs = course.simulate(20_000, seed=1)
    for name, total in {"rolls": course.rolls, "time": course.time, **course.harm}.items():
        assert runs[name].mean() == pytest.approx(total.mean, abs=4 * total.std / 20_000**0.5)


def test_a_pool_that_weakens_can_be_asked_about_like_any_other():
    course = aee.analyse(SAP, first="1d4 CON")
    assert course.drained["CON"] == pytest.approx(course.chances["dead"])
    assert course.points_left("CON").pmf(0) == pytest.approx(course.chances["dead"])
    assert course.given("dead").drained["CON"] == pytest.approx(1)


def test_an_effect_has_the_chance_that_it_is_ever_met():
    assert aee.analyse(SAP).effects == {1: pytest.approx(0.55**2)}
    bark = aee.analyse(aee.examples("stages")["Creeping bark"])  # a fair walk: 1/2 of 1/n
    assert bark.effects == pytest.approx({2: 1 / 4, 4: 1 / 8})


def test_time_is_counted_in_intervals():
    course = aee.analyse(SHAKES)
    assert course.given("timed_out").time.pmf(10) == pytest.approx(1)
    assert course.given("resisted").time.mean == 0
    lives = aee.analyse(SHAKES, top_kills=False)
    assert lives.drained_by("HP", 11) == pytest.approx(1 - lives.survival(11))


def test_a_poison_with_no_cure_never_ends():
    course = aee.analyse(dc=11, again="1d6")
    assert course.exact.chances["never"] == Fraction(1, 2)
    assert course.rolls.mean == math.inf
    assert "may never end" in str(course)


def test_an_interval_can_give_the_deadline():
    frequency = "1/round for 6 rounds"
    assert Saves(dc=17, again="1d4", interval=frequency).max_rolls == 7
    assert Stages(dc=17, stages=["1d4"], interval=frequency).duration == 6


def test_harm_may_be_a_table_or_end_in_words():
    assert Saves(dc=10, first={"CON": "1d4"}).levels == Saves(dc=10, first="1d4 CON").levels
    staged = Stages(dc=10, stages="1d6 poison; 2d6 poison and sickened 1")
    assert (staged.levels.level(2), staged.effects) == ("2d6 poison", {2: "sickened 1"})


def test_a_stage_may_be_words_alone():
    staged = Stages(dc=10, stages=["0 and sickened 1", "1d6 poison"])
    assert (staged.levels.level(1), staged.effects) == ("nothing", {1: "sickened 1"})


def test_the_steps_name_every_rule():
    def said(poison):
        setup, roll, after = instructions(poison)
        return " ".join([setup, *roll, *after])

    for words in "natural 20", "2 CON lost", "take half", "Rub out", "tick 2", "save 7", "withered":
        assert words in said(SAP)
    for words in "virulent", "At stage 4: dead", "10 days or more", "recovers":
        assert words in said(SHAKES)
    assert "critical" not in said(SHAKES)


def test_a_card_has_its_steps_and_its_credit():
    text = " ".join(
        PdfReader(io.BytesIO(card(references()["Pale tincture"]))).pages[0].extract_text().split()
    )
    for words in "passes on 16 or more", "That was tick 7: cured", "Creative Commons":
        assert words in text


def test_what_takes_only_the_engine_points_to_convert():
    with pytest.raises(ValueError, match="aee convert"):
        files.load(DATA / "format-2-saves.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('system = "save"\ndc = 10', "Did you mean 'saves'?"),
        ('system = "saves"', "dc is missing"),
        (
            'system = "saves"\ndc = 10\nn = 4',
            "n is for an engine poison, but this is a poison of saves",
        ),
        ("n = 4\nt = 4\ndc = 10", "dc is for a poison of saves or a poison of stages"),
        ('dc = 10\nfirst = "sickened"', "or '0 and sickened'"),
        ('dc = 10\nstages = ["1d6", "2d0"]', "Stage 2 is '2d0'"),
        ('dc = 10\nstages = "1,000, 2"', "Write a thousand as 1000"),
        ("dc = 10\nstages = [1, 1, 1, 1, 1, 1]\nvirulent = true\nduration = 10000", "too large"),
        ('dc = 10\nfirst = "1d4 CON"\nagain = "1d4"', "again has 1d4 with no damage type"),
        ("dc = 10\nstages = []", "stages must list 1 to 30"),
        ("dc = 10\nstages = [1, 2]\nlasts = [1, 2, 3]", "lasts lists 3, but stages lists 2"),
        ("dc = 10\nconsecutive = true", "consecutive needs cure"),
        ('dc = 10\nfirst = "1 CON"\nweakens = { COM = 2 }', "names 'COM', which the victim lacks"),
        ('dc = 10\nfirst = "1 CON"\nweakens = { CON = 2 }', "needs a victim with CON"),
        ('dc = 10\n[effects]\n3 = "ill"', "Use 1 for first, 2 for again"),
        ('dc = 10\n[effects]\n2 = "ill"', "for a later save, but there is none"),
        ("dc = 10\n[victim]\npools = { HP = 9 }\ncure = 2", "'cure' stands under [victim]"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        aee.analyse(files.loads_any(text))


def test_stages_as_a_book_prints_them():
    text = "Stage 1 1d6 poison and sickened 1 (1 round);\n\nStage 2: 1d8 poison (1 minute)"
    poison = aee.Stages(dc="DC 15", stages=text)
    assert (poison.dc, poison.lasts, poison.interval) == (15, (1, 10), "1 round")
    assert poison.effects == {1: "sickened 1"}
    plain = aee.Stages(dc=15, stages=["1d6 poison", "1d8 poison"], lasts=[1, 10])
    assert poison.levels == plain.levels
    assert poison.but(dc=16).lasts == (1, 10)


@pytest.mark.parametrize(
    ("inputs", "said"),
    [
        ({"stages": "1d6,,1d8"}, "Write 0"),
        ({"stages": ["1d6 (1d4 rounds)"]}, "fixed time"),
        ({"stages": ["1d6 (1 hour)"], "interval": "1 day"}, "no whole number"),
        ({"stages": ["1d6 (2 days)"], "lasts": 3}, "differs"),
    ],
)
def test_stages_that_are_unclear_are_refused(inputs, said):
    with pytest.raises(ValueError, match=said):
        aee.Stages(dc=15, **inputs)


def test_a_harmless_poison_needs_only_the_victims_save():
    for poison in aee.Saves.of(dc=13, victim={"save": 2}), aee.Saves(13).but(victim={"save": 2}):
        assert aee.analyse(poison).chances["resisted"] == pytest.approx(0.5)
    with pytest.raises(ValueError, match="pools is missing"):
        aee.Saves.of(dc=13, first="1d6", victim={"save": 2})
