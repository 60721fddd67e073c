import itertools
import json
import re
import sys

import pytest

import aee_analysis as aee
from aee_analysis.cli import main
from aee_analysis.designer.bench import Bench
from aee_analysis.designer.brief import Brief
from aee_analysis.designer.levers import Levers
from aee_analysis.dice.usual import dice_for, usual_dice
from aee_analysis.widgets.designer import Tuner, designer
from aee_analysis.widgets.family import FamilyBoard
from aee_analysis.widgets.levers import LeverBoard

HERO = aee.Victim({"HP": 38})
VENOM = aee.Poison(5, 4, harm=[1, 3, "2d6", "6d6+2"], victim=HERO, name="Asp", interval="1 round")
TIERS = {"Page": {"HP": 10}, "Squire": {"HP": 38}, "Knight": {"HP": 80}, "King": {"HP": 130}}
EVENTS = ["after=2, chance=60%, dose", "after=3, heal=1d4, resists=HP"]


def figures(poison):
    course = aee.analyse(poison)
    return course.rolls.mean, course.chances["dead"]


def near(rolls, dead, points=0.005):
    return pytest.approx(rolls, abs=0.25), pytest.approx(dead, abs=points)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    aee.save(VENOM, "asp.toml")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["aee", *line.split()])
        with pytest.raises(SystemExit):
            main()
        return "".join(capsys.readouterr())

    return run


def test_usual_dice_rise_and_come_near_any_mean():
    for sides in None, 4, 6, 20:
        means = [each.mean for each in usual_dice(sides)]
        assert means == sorted(set(means))
    assert all(abs(dice_for(mean).mean - mean) <= 0.5 for mean in range(120))


@pytest.mark.parametrize(
    "wish",
    [
        {"dead": 0.1, "victim": HERO, "dice": True},
        {"harm": {"HP": 100, "STUN": 30}, "dice": True},
        {"dead": 0.1, "victim": HERO, "die": 10, "cure_on": 8, "harm_on": 2},
        {"harm": {"HP": 50}, "die": 20, "cure_on": 12},
        {"dead": 0.1, "victim": HERO.but(resists=["HP"], armour=2, bonus=1, rerolls=1)},
        {"harm": {"poison": 20}, "victim": HERO.but(resists=["poison"], armour=1)},
        {"harm": {"HP": 20}, "victim": HERO.but(vulnerable=["HP"], fatal=[])},
        {"dead": 0.1, "victim": HERO, "events": EVENTS},
        {"harm": {"HP": 25}, "victim": HERO, "events": EVENTS},
    ],
)
def test_every_row_has_the_figures_of_its_own_analysis(wish):
    found = aee.design(6, **wish, progress=False)
    assert found.met
    for poison, miss in zip(found, found.misses, strict=True):
        course = aee.analyse(poison)
        misses = [abs(course.rolls.mean - 6) / 0.25]
        misses += [100 * abs(course.harm[k].mean / x - 1) for k, x in wish.get("harm", {}).items()]
        misses += [200 * abs(course.chances["dead"] - 0.1)] if "dead" in wish else []
        assert miss == pytest.approx(max(misses), abs=1e-6)
        assert wish.keys() - {"dead", "dice"} <= poison.inputs().keys()
        for levels in poison.harm.values() if "dice" in wish else ():
            assert all(re.fullmatch(r"[01]|\d+d\d+(\+[1-6])?", str(each)) for each in levels)


@pytest.mark.parametrize(
    "tough", [{"resists": ["HP"]}, {"armour": 3}, {"bonus": 1, "rerolls": 1, "vulnerable": ["HP"]}]
)
def test_against_a_tough_victim_a_wish_is_impossible_just_when_brute_force_fails(tough):
    victim, rules = aee.Victim({"HP": 3}, **tough), {"n": 2, "t": 2, "die": 8, "cure_on": 7}
    every = itertools.combinations_with_replacement(range(10), 2)
    deaths = [figures(aee.Poison(harm=x, victim=victim, **rules))[1] for x in every if any(x)]
    verdicts = set()
    for dead in {round(each + gap, 3) for each in deaths if each < 0.9 for gap in (0, 0.03)}:
        found = aee.design(dead=dead, victim=victim, top=1, **rules)
        possible = any(abs(each - dead) <= 0.005 for each in deaths)
        assert (found.met, found.impossible) == (possible, not possible)
        verdicts.add(possible)
    assert verdicts == {True, False}


def test_with_events_nothing_is_called_impossible():
    found = aee.design(8, dead=0.2, victim=HERO, n=3, t=2, events=["after=2, cure"], effort=0.1)
    assert (found.met, found.impossible) == (False, False)


def test_a_pool_runs_out_by_a_roll():
    victim = aee.Victim({"STUN": 30}, fatal=[])
    found = aee.design(6, drained={"stun": 0.5}, by=3, victim=victim)
    assert aee.analyse(found[0], max_rolls=3).drained["STUN"] == pytest.approx(0.5, abs=0.005)
    assert "Out of STUN by roll 3" in repr(found)


def test_the_verdict_names_the_part_that_fails():
    assert "the length: 4 dice give 6.4 or 7.9 rolls." in aee.design(7, 50, n=4).verdict
    found = aee.design(dead=0.3, victim=aee.Victim({"HP": 1}), n=1, t=1, top=1)
    assert "the chance of death: 1 die gives 50% dead." in found.verdict


def test_like_keeps_all_that_the_brief_leaves_out():
    victim = aee.Victim({"HP": 38, "STUN": 90}, fatal=["HP"])
    harm = {1: "1d6 poison + 4 STUN and sickened 1", 2: "2 x K1", 3: "6d6 poison + 20 STUN"}
    own = VENOM.but(harm=harm, victim=victim, balm=True, events=EVENTS[:1])
    milder, before = aee.design(like=own, dead=0.03)[0], aee.analyse(own)
    assert figures(milder) == near(before.rolls.mean, 0.03)
    assert aee.analyse(milder).harm["STUN"].mean == pytest.approx(
        before.harm["STUN"].mean, abs=0.25
    )
    assert milder.but(n=5, t=4, harm=harm, effects=own.effects) == own
    assert milder.effects == own.effects
    assert milder.harm["poison"][0] == 0
    assert "d6" in milder.harm["poison"][3]
    assert all(type(each) is int for each in milder.harm["STUN"])


def test_like_holds_deaths_or_harm_and_refits_for_another_victim():
    rolls, dead = figures(VENOM)
    assert aee.design(like=VENOM)[0] == VENOM
    assert figures(aee.design(8, like=VENOM)[0]) == near(8, dead)
    assert figures(aee.design(like=VENOM, victim=aee.Victim({"HP": 120}))[0]) == near(rolls, dead)
    bare = VENOM.but(victim=None)
    longer = aee.analyse(aee.design(8, like=bare)[0])
    assert longer.harm["HP"].mean == pytest.approx(aee.analyse(bare).harm["HP"].mean, abs=0.25)


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        ({"harm": 9}, "give rolls, such as 6, or else both N and T"),
        ({"like": "asp.toml"}, "needs a Poison"),
        ({"like": aee.Poison(4, 4)}, "does no harm"),
        ({"like": VENOM, "harm": {"CON": 3}}, "does no 'CON' harm"),
        ({"like": VENOM, "by": 3}, "needs points that run out"),
        ({"like": VENOM, "drained": {"STUN": 0.5}}, "the victim has 'HP'"),
        ({"like": VENOM, "drained": {"HP": 0.5}, "dead": 0.1}, "both decide 'HP'"),
        ({"like": VENOM, "victim": HERO.but(immune=["HP"])}, "immune to HP"),
        ({"like": VENOM, "dice": "many"}, "dice must be"),
    ],
)
def test_a_bad_brief_is_refused(wish, message):
    with pytest.raises(ValueError, match=message):
        aee.design(**wish)


def test_each_lever_is_one_change_with_its_own_figures():
    frame = aee.levers(VENOM)
    for change, inputs in {
        "N 5 to 6": {"n": 6},
        "T 4 to 3": {"t": 3},
        "HP at K=2: 2d6 to 1d6": {"harm": [1, 3, "1d6", "6d6+2"]},
        "HP at K=3+: 6d6+2 to 7d6+2": {"harm": [1, 3, "2d6", "7d6+2"]},
        "Add Blessed Balm": {"balm": True},
        "Roll d8, not d6": {"die": 8},
        "Cure on 5 or more": {"cure_on": 5},
    }.items():
        assert tuple(frame.loc[change, ["rolls", "dead"]]) == figures(VENOM.but(**inputs))
    assert frame["dead"].is_monotonic_increasing
    assert (frame["dead"] - frame["dead change"]).tolist() == pytest.approx(
        [0.100763006] * len(frame)
    )


def test_levers_skip_what_cannot_be_and_show_an_endless_mean():
    assert not {"N 1 to 0", "T 1 to 0", "Add Bigger Bang"} & {*aee.levers(aee.Poison(1, 1)).index}
    assert re.search("Add Progressively Worse +∞", repr(Levers(aee.Poison(4, 4)).tabular()))


@pytest.mark.parametrize(
    "choices", [{}, {"dice": True}, {"like": VENOM}, {"die": 10, "balm": True}]
)
def test_a_family_shares_its_rules_and_is_as_deadly_to_each(choices):
    found = aee.family(TIERS, rolls=5, dead=0.1, **choices)
    assert list(found) == list(TIERS)
    assert len({(each.n, each.t, *each.options()) for each in found.values()}) == 1
    for name, poison in found.items():
        assert poison.victim == aee.Victim(TIERS[name], name=name)
        assert figures(poison) == near(5, 0.1, points=0.01)


def test_a_family_says_who_is_out_and_why():
    found = aee.family({"Rat": {"HP": 1}, "Ox": {"HP": 60}}, dead=0.3, n=1, t=1)
    assert not found.met
    assert "Rat is out. What fails is the chance of death: 1 die gives 50% dead." in found.verdict
    assert "Ox is out" not in found.verdict
    with pytest.raises(ValueError, match="Two victims are called 'Al'"):
        aee.family([HERO.but(name="Al")] * 2, 5, 0.1)


def test_the_commands_save_what_python_finds(run, tmp_path):
    run("design asp.toml --dead 5% -o milder.toml")
    assert aee.load("milder.toml") == aee.design(like=VENOM, dead=0.05)[0]
    run("levers asp.toml --pick 2 -o pulled.toml")
    assert aee.load("pulled.toml") == Levers(VENOM).ranked()[1].poison
    assert list(json.loads(run("levers asp.toml --json"))) == list(aee.levers(VENOM).index)
    aee.save_party(TIERS, "tiers.toml")
    run("family tiers.toml --rolls 5 --dead 10% --dice -o out")
    saved = [aee.load(path) for path in sorted((tmp_path / "out").iterdir())]
    assert saved == list(aee.family(TIERS, 5, 0.1, dice=True).values())
    assert "--force" in run("family tiers.toml --rolls 5 --dead 20% -o out")
    assert "such as STUN=50%" in run("design asp.toml --drained HP")


def test_a_click_pulls_a_lever_and_undo_takes_it_back():
    used = []
    board = LeverBoard(VENOM, used.append)
    board.chart._handle_custom_msg("T 4 to 3", [])
    assert "T 3 to 2" in board.chart.html
    board.undo()
    assert used == [VENOM.but(t=3), VENOM]
    board.poison = aee.Poison(3, 3, harm={"<i>": [1]}, name="<b>")
    assert not re.search("<[ib]>", board.chart.html)


def test_the_tuner_hands_back_the_chosen_poison():
    used = []
    tuner = Tuner(VENOM, used.append)
    assert tuner.shortlist.poison == VENOM
    tuner.change(dead=0.05)
    tuner.shortlist.use.click()
    assert used == [aee.design(like=VENOM, dead=0.05)[0]]
    tuner.poison = other = VENOM.but(t=6, victim=None)
    assert tuner.shortlist.poison == other


def test_the_designers_sliders_reach_dice_the_die_and_a_pool_that_runs_out():
    used = []
    board = designer(used.append)
    board.change(aim="drained", by=3, dice=True, die=10, pools="HP=40", fatal="none", bonus=1)
    assert "50% out of HP by roll 3" in board.results.children[0].value
    board.results.children[1].children[1].click()
    assert (used[0].die, used[0].victim.bonus) == (10, 1)
    assert "d" in used[0].harm["HP"][-1]


def test_the_family_board_follows_its_party():
    board = FamilyBoard(TIERS)
    assert board.family == aee.family(TIERS, 5, 0.1)
    board.take("party.csv", b"name,HP\nAda,44\n")
    assert list(board.family) == ["Ada"]


def test_a_trial_that_would_linger_for_ever_is_refused_before_it_is_solved():
    troll = aee.Victim({"HP": 117}, recovery={"HP": 1})
    mild = aee.Poison(6, 3, worse=True, harm=[0, 1, 1, 2], victim=troll)
    bench = Bench(Brief(6, dead=0.1, victim=troll), 2_000)
    with pytest.raises(ValueError, match="set a roll to stop after"):
        bench.solve(mild)
    assert bench.solve(mild.but(max_rolls=10)).chances["dead"] == 0


def test_a_slow_lever_is_left_out_and_says_so():
    victim = aee.Victim({"HP": 117}, recovery={"HP": 1})
    found = Levers(aee.Poison(6, 3, harm=[0, "1d2", "1d3", "1d4"], victim=victim))
    assert found.to_frame()["rolls"].isna().sum() == 1
    assert found.ranked()[-1].change == "Add Progressively Worse"
    assert "no figure" in repr(found.tabular())


def test_a_poison_of_untold_length_still_has_levers():
    rules = {"exhaustion": True, "worse": True, "devastating": True}
    troll = aee.Victim({"HP": 169}, recovery={"HP": 5})
    poison = aee.Poison(3, 4, harm=[0, "1d6", "2d6", "4d6"], victim=troll, **rules)
    dead = aee.levers(poison).loc["Drop Progressively Worse", "dead"]
    assert dead == aee.analyse(poison, worse=False).chances["dead"]
    assert "no figure" in LeverBoard(poison).chart.html


def test_a_lever_on_harm_that_cannot_kill_has_its_own_analysis():
    victim = aee.Victim({"HP": 38, "STUN": 20}, fatal=["HP"], armour=1)
    harm = {"HP": [1, 3, "2d6"], "STUN": [0, "1d4", 5]}
    poison = VENOM.but(harm=harm, victim=victim, events=EVENTS)
    row = aee.levers(poison).loc["STUN at K=1: 1d4 to 2d4"]
    course = aee.analyse(poison, harm=harm | {"STUN": [0, "2d4", 5]})
    expected = course.harm["STUN"].mean, course.chances["dead"]
    assert tuple(row[["STUN mean", "dead"]]) == pytest.approx(expected)


@pytest.mark.parametrize("dead", [0.02, 0.05])
def test_where_the_length_cannot_stay_the_first_row_gives_what_was_asked(dead):
    poison = VENOM.but(harm=[2, 6, "4d6", "12d6"])
    found = aee.design(like=poison, dead=dead, n=5, t=4, effort=0.3)
    assert not found.met
    assert figures(found[0])[1] == pytest.approx(dead, abs=0.005)
    assert found.remark.startswith("What fails is the length: 5 dice give 5.")


def test_levers_show_the_chance_of_failure():
    poison = aee.Poison(5, 4, fail=3)
    row = aee.levers(poison).loc["Fail at K of 4 or more"]
    assert row["failed"] == pytest.approx(aee.analyse(poison.but(fail=4)).chances["failed"])


def test_cumulative_effects_stay_when_levels_are_written_in_full():
    harm = {1: "1d6 and sick", 2: "1d6 and blind"}
    poison = aee.Poison(5, 4, harm=harm, cumulative=True, victim=aee.Victim({"HP": 30}))
    lever = next(x for x in Levers(poison).ranked() if "K=1" in x.change)
    for changed in lever.poison, aee.design(like=poison, dead=0.03)[0]:
        assert changed.effects == {1: "sick", 2: "sick; blind"}


def test_certain_death_takes_no_absurd_levels():
    poison = aee.Poison(6, 4, harm=[0, "1d4", "2d4", "4d6"], victim=aee.Victim({"HP": 31}))
    found = aee.design(like=poison, dead=1)
    assert found.met
    assert max(each.mean for each in found[0].levels["HP"]) < 70
