import itertools
import math
import random
import re

import numpy as np
import pytest

import aee_analysis as aee
from aee_analysis.designer import design, doubling, survey
from aee_analysis.designer.brief import Brief
from aee_analysis.designer.dials import ABOUT, Dial
from benchmarks.designer import KINDS

HERO = aee.Victim({"BODY": 12})


def dial(top, **wish):
    brief = Brief(6, top=top, **wish)
    return Dial(brief, brief.wishes[1], aee.Poison(top, 1, harm=[0], victim=brief.victim))


def worst_miss(poison, rolls, harm=None, dead=None, **_):
    course = aee.analyse(poison)
    misses = [abs(course.rolls.mean - rolls) / 0.25]
    misses += [abs(course.harm[name].mean / mean - 1) / 0.01 for name, mean in (harm or {}).items()]
    return max(misses + ([] if dead is None else [abs(course.outcomes["dead"] - dead) / 0.005]))


def checked(**wish):
    """The designs, once it is seen that they are what they claim to be."""
    found = design(**wish, progress=False)
    assert list(found.misses) == pytest.approx([worst_miss(p, **wish) for p in found], abs=1e-6)
    assert list(found.misses) == sorted(found.misses)
    assert len(set(found)) == len(found)
    for poison in found:
        assert poison.victim == wish.get("victim")
        for levels in poison.harm.values():
            assert all(type(level) is int for level in levels)
            assert levels == sorted(levels)
            assert len(levels) == min(wish.get("top", 3), poison.n) + 1
    return found


@pytest.mark.parametrize(
    "wish",
    [
        {"rolls": 6, "harm": {"HP": 100}, "ratio": 4},
        {"rolls": 11, "harm": {"END": 36, "STUN": 45, "BODY": 18}},
        {"rolls": 40, "harm": {"HP": 2_000}, "ratio": 2.5, "top": 5},
        {"rolls": 6, "dead": 0.1, "victim": HERO},
        {"rolls": 2, "dead": 0.95, "victim": aee.Victim({"HP": 200})},
        {"rolls": 9, "dead": 0.01, "victim": aee.Victim({"HP": 40}, recovery={"HP": 2})},
        {"rolls": 5, "dead": 0.3, "victim": aee.Victim({"HP": 60}, wounds={"HP": 25})},
        {"rolls": 6, "harm": {"hp": 20}, "victim": aee.Victim({"HP": 30})},
        {"rolls": 4, "harm": {"A": 14, "B": 20}, "victim": aee.Victim({"A": 25, "B": 35})},
        {"rolls": 8, "dead": 0.6, "victim": aee.Victim({"HP": 30}), "worse": True},
        {
            "rolls": 6,
            "dead": 0.1,
            "harm": {"STUN": 20},
            "victim": aee.Victim({"STUN": 30, "BODY": 12}, fatal=["BODY"]),
        },
    ],
)
def test_a_brief_is_met_with_levels_near_the_ratio(wish):
    found = checked(**wish)
    assert found.met
    assert "stray" not in found.verdict
    for levels in found[0].harm.values():
        assert (
            dial(len(levels) - 1, harm=1, ratio=wish.get("ratio", 3)).stray(np.array([levels]))
            <= ABOUT
        )


@pytest.mark.parametrize("kind", list(KINDS)[:3])
def test_random_briefs_are_met(kind):
    dice = random.Random(1)
    for _ in range(5):
        assert checked(**KINDS[kind](dice)).met


@pytest.mark.parametrize(
    ("recovery", "rules"),
    [(0, {}), (1, {}), (0, {"continual": True, "balm": True}), (0, {"exhaustion": True})],
)
def test_a_chance_of_death_is_met_just_when_brute_force_meets_it(recovery, rules):
    victim, dice = aee.Victim({"HP": 6}, recovery={"HP": recovery}), random.Random(2)
    courses = [
        aee.analyse(n=3, t=t, harm=levels, victim=victim, **rules)
        for levels in itertools.combinations_with_replacement(range(7), 3)
        for t in range(1, 5)
        if any(levels)
    ]
    figures = np.array([(each.rolls.mean, each.chances["dead"]) for each in courses])
    verdicts = []
    for rolls, dead in dice.sample(figures.tolist(), 20):
        rolls = max(rolls + dice.uniform(-0.4, 0.4), 1)
        dead = min(abs(dead + dice.uniform(-0.01, 0.01)), 1)
        possible = (abs(figures - (rolls, dead)) <= (0.25, 0.005)).all(1).any()
        found = design(rolls, dead=dead, victim=victim, top=2, n=3, t=(1, 4), **rules)
        assert (found.met, found.impossible) == (possible, not possible)
        verdicts.append(possible)
    assert set(verdicts) == {True, False}


@pytest.mark.parametrize("victim", [None, aee.Victim({"HP": 6})])
def test_a_harm_is_met_just_when_brute_force_meets_it(victim):
    # The first roll alone deals too much from any levels beyond these.
    every_levels = itertools.product(range(4), range(6), range(23))
    courses = [
        aee.analyse(n=4, t=t, harm=levels, victim=victim)
        for levels in every_levels
        for t in (1, 2)
        if any(levels) and list(levels) == sorted(levels)
    ]
    figures = np.array([(each.rolls.mean, each.harm["HP"].mean) for each in courses])
    dice, verdicts = random.Random(3), []
    for _ in range(30):
        rolls, harm = dice.choice([1.9, 2, 3.1, 3.3]), dice.uniform(0.5, 2.9)
        possible = (abs(figures - (rolls, harm)) <= (0.25, 0.01 * harm)).all(1).any()
        found = design(rolls, {"HP": harm}, victim=victim, top=2, n=4, t=(1, 2))
        assert (found.met, found.impossible) == (possible, not possible)
        verdicts.append(possible)
    assert set(verdicts) == {True, False}


def test_an_impossible_brief_says_so_and_shows_the_nearest():
    found = checked(rolls=7, harm={"HP": 50}, n=4)
    assert [poison.t for poison in found] == [4, 5]
    assert found.verdict.startswith("No poison in these bounds")
    assert re.search(r"  (no|nearly)$", repr(found), re.M)


def test_a_search_that_is_cut_short_claims_no_more_than_it_knows():
    shares = []
    wish = {"rolls": 5.5, "dead": 0.02, "victim": aee.Victim({"HP": 150}), "n": 4, "t": 4}
    found = design(**wish, effort=0.12, progress=shares.append)
    assert (found.met, found.impossible) == (False, False)
    assert found.verdict.startswith("The search found no poison")
    assert shares == sorted(shares)


def test_a_long_search_shows_progress_and_a_short_one_does_not(capsys):
    design(rolls=6, dead=0.1, victim=HERO)
    assert capsys.readouterr().err == ""
    design(rolls=40, harm={"HP": 0.02}, options="all", t=(1, 3), effort=0.11)
    assert "Searching" in capsys.readouterr().err


def test_levels_leave_the_ratio_only_if_they_must_and_the_verdict_says_so():
    found = checked(rolls=40.3, harm={"HP": 5}, n=3)
    assert found[0].harm == {"HP": [0, 0, 1, 12]}
    assert "stray from the ratio of 3" in found.verdict


def test_bounds_and_options_are_kept():
    found = checked(rolls=7, harm={"HP": 80}, n=(3, 5), t=(2, 4), options=["Exhaustion", "bang"])
    assert all(3 <= poison.n <= 5 and 2 <= poison.t <= 4 for poison in found)
    assert not any(p.worse or p.balm or p.continual or p.devastating for p in found)
    assert found.met
    assert found[0].options()
    assert not any(poison.options() for poison in design(rolls=7, harm={"HP": 80}))


def test_other_inputs_reach_every_poison():
    inputs = {"bang": "fading", "fixed": 4, "max_rolls": 9, "name": "Wyvern", "interval": "1 hour"}
    found = checked(rolls=7, harm={"HP": 300}, options=["bigger"], **inputs)
    assert all(inputs.items() <= poison.inputs().items() for poison in found)


def test_rules_with_no_mean_length_are_passed_over():
    assert not any(p.worse for p in design(rolls=6, harm={"HP": 50}, options=["worse"], count=50))
    with pytest.raises(ValueError, match="no poison has an average length"):
        design(rolls=6, harm={"HP": 50}, worse=True, n=(3, 4))


def test_the_result_is_a_sequence_of_poisons_that_can_be_saved(tmp_path):
    found = design(rolls=6, dead=0.1, victim=HERO, count=3)
    assert len(found) == 3
    assert list(found[1:]) == [found[1], found[-1]]
    assert aee.load(aee.save(found[0], tmp_path / "p.toml")) == found[0]
    assert list(design(rolls=6, dead=0.1, victim=HERO, count=3)) == list(found)


def test_the_table_shows_what_each_achieves_and_how_it_varies():
    found = design(rolls=6, dead=0.1, victim=HERO)
    course, row = aee.analyse(found[0]), found.to_frame().loc[1]
    assert (row["rolls"], row["rolls std"]) == (course.rolls.mean, course.rolls.std)
    assert (row["dead"], row["BODY std"]) == (course.chances["dead"], course.harm["BODY"].std)
    for shown in repr(found), found._repr_html_():
        assert f"{course.rolls.mean:.2f} ± {course.rolls.std:.1f}" in shown
        assert f"{course.rolls.quantile(0.1)} to {course.rolls.quantile(0.9)}" in shown


def test_a_users_text_stays_text_in_the_table():
    page = design(6, {"<b>$x$": 40}, victim=aee.Victim({"<b>$x$": 900}, [], name="<i>")).to_html()
    assert "<b><span>" not in page
    assert page.count("&lt;b&gt;") > 2
    assert "<i>" not in page
    assert "$x$" not in page


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        ({"harm": None}, "Say how bad"),
        ({"rolls": 0.5}, "rolls must be a number from 1 to 200, not 0.5"),
        ({"rolls": math.nan}, "rolls must be"),
        ({"harm": {"HP": [1, 2]}}, "mean harm for 'HP'"),
        ({"harm": "lots"}, "harm must be a table"),
        ({"dead": 0.1}, "needs a victim"),
        ({"dead": 10, "victim": HERO}, "0.1 is one in ten"),
        ({"dead": 0.1, "victim": aee.Victim({"HP": 9}, [])}, "no fatal points"),
        ({"dead": 0.1, "victim": aee.Victim({"HP": 9})}, "only one of the two"),
        ({"victim": HERO}, "points that the harm reaches"),
        ({"victim": 12}, "victim must be like Victim"),
        ({"n": [2, 4, 6]}, "no gaps here, as in 2-6"),
        ({"t": 0}, "t must be a whole number"),
        ({"options": ["balmy"]}, "Did you mean 'balm'"),
        ({"exhaustoin": True}, "Did you mean 'exhaustion'"),
        ({"cumulative": True}, "leave cumulative out"),
        ({"bang": "fading", "n": 1}, "needs 2 or more dice"),
        ({"ratio": 0.5}, "ratio must be"),
        ({"top": 0}, "top must be"),
    ],
)
def test_a_bad_brief_gets_a_clear_error(wish, message):
    with pytest.raises(ValueError, match=message):
        design(**{"rolls": 6, "harm": {"HP": 100}} | wish)


def test_stray_forgives_rounding():
    rows = np.array([[1, 3, 9, 27], [0, 1, 2, 7], [10, 30, 90, 540], [1, 4, 12, 12]])
    assert dial(3, harm=1).stray(rows).round(2).tolist() == [0, 0, 0.69, 1.02]


def test_every_lists_each_rising_set_of_levels_once():
    rising = list(itertools.combinations_with_replacement(range(13), 3))[1:]
    counts, victim = np.array([2, 1, 0.5]), aee.Victim({"HP": 12})
    assert list(map(tuple, dial(2, dead=0.1, victim=victim).every(counts))) == rising
    assert list(map(tuple, dial(2, harm=6).every(counts))) == [x for x in rising if counts @ x <= 6]


def test_the_map_holds_each_poisons_own_figures():
    poison = aee.Poison(4, 4, harm={"BODY": [0, 1, 3, 8, 12]}, victim=HERO)
    frame = survey(poison, n=(3, 5), t=(2, 6)).to_frame()
    assert frame.loc[(4, 4), "dead"] == pytest.approx(0.101832457, abs=1e-9)
    other = aee.analyse(poison, n=5, t=2)
    expected = other.rolls.mean, other.chances["dead"], other.harm["BODY"].mean
    assert tuple(frame.loc[(2, 5)]) == expected
    with pytest.raises(ValueError, match="a map holds 12"):
        survey(poison, n=(1, 13))


def test_the_map_lies_round_the_poison_and_skips_too_few_dice():
    found = survey(aee.Poison(4, 30, bang="fading", fixed=2))
    assert 30 in found.t[1:-1]
    assert np.isnan(found.rolls).all(0).tolist() == [n <= 2 for n in found.n]


def test_the_doubling_shortcut_follows_the_articles_example():
    shortcut = doubling(12, 12, {"HP": [3, 10, 25]})
    assert shortcut.rolls == 6.5
    assert list(map(float, shortcut.k_counts[:4])) == pytest.approx([2.77, 2.8, 0.93, 0], abs=0.02)
    assert "says 66 and the true mean is 119.45" in str(shortcut)


def test_three_pluses_count_for_two_on_a_long_course():
    # The row for T = 8, N = 3 has E = 17 and the counts 5+++ and 1.
    shortcut = doubling(6, 16)
    assert [count * 17 / shortcut.rolls for count in shortcut.k_counts[1:3]] == [7, 1]
    with pytest.raises(ValueError, match="both must be even"):
        doubling(6, 7)


@pytest.mark.parametrize("harm", [{"poison": 24}, {"poison": 12, "fire": 12}])
def test_harm_that_drains_a_pool_of_another_name_can_kill(harm):
    victim = aee.Victim({"HP": 30})
    found = aee.design(rolls=5, harm=harm, victim=victim)
    course = aee.analyse(found[0])
    assert found.met
    assert course.chances["dead"] > 0.1
    assert {name: course.harm[name].mean for name in harm} == pytest.approx(harm, rel=0.01)
    with pytest.raises(ValueError, match="'poison' decides the chance of death"):
        aee.design(rolls=5, harm=harm, dead=0.1, victim=victim)
