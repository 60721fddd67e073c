import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aee_analysis.companions import yags
from aee_analysis.companions.yags import Effects, Venom
from tests.sampling import assert_agrees, assert_chance, assert_distribution, played

# The page's lists, and one more, written out apart from the reader: "-" takes 1 from each letter.
LISTS = {
    "A": (30, 5, True, [["shock"], ["stun"]], True),
    "B": (40, 5, True, [["shock"], ["-D"], ["-A"], ["-D"], ["-A"], ["-AD"]], True),
    "C": (40, 5, True, [["-AD", "shock"], ["-AD", "stun"]], True),
    "D": (40, 5, False, [["-SAD"], ["-SSAADD"], ["paralysis"], ["coma"], ["death"]], False),
    "E": (50, 5, False, [["-H"], ["-SH"], ["-SAD"]], True),
    "own": (33, 3, False, [["-HH", "fatigue"], ["paralysis"], ["-HHH", "exhaustion"]], False),
}
OWN = Venom("33/3", "2 rounds", "-2 H Fa / Pa / -3 H Ex")


def game(table, name, health=3, agility=3, size=5, dose=1, armour=0, **readings):
    potency, drop, immediate, entries, repeats = LISTS[name]
    full = dict.fromkeys("SDPIEW", 3) | {"H": health, "A": agility}
    body, words = dict(full), []
    percent = (
        100 - 20 * (size - 5) + (10 * (dose - 1) if dose >= 1 else 20 * round(math.log2(dose)))
    )
    target = math.ceil(Fraction(potency * percent, 100))
    checks = failures = 0
    outcome, coma, paralysis = "spent", None, None

    def passes(target):
        roll = table.d20()
        return roll + 4 * body["H"] >= target and not (roll == 1 and readings.get("fumbles", True))

    if readings.get("delivery") and table.d20() < table.d20() + armour:
        outcome = "undelivered"
    while outcome == "spent" and target > 0:
        checks += 1
        if not passes(target):
            failures += 1
            listed = failures <= len(entries) or repeats
            for word in entries[min(failures, len(entries)) - 1] if listed else []:
                words.append(word)
                for letter in word[1:] if word[0] == "-" else "":
                    body[letter] = max(body[letter] - 1, 0)
                if word == "paralysis":
                    body["A"] = body["D"] = 0
            coma = coma or (checks if "coma" in words or not body["H"] else None)
            paralysis = paralysis or (checks if 0 in (body["S"], body["A"]) else None)
            outcome = "dead" if "death" in words else outcome
        elif checks == 1 and readings.get("first_pass_resists"):
            outcome = "resisted"
        target -= drop
    days, asleep = 0, coma
    while asleep or body != full:
        days += 1
        body.update({letter: min(score + 1, full[letter]) for letter, score in body.items()})
        asleep = asleep and not passes(20)
    return {
        "outcome": outcome,
        "checks": checks,
        "failures": failures,
        "duration": max(checks - immediate, 0),
        "days": None if outcome == "dead" else days,
        "coma": coma,
        "paralysis": paralysis,
        "had coma": bool(coma),
        "had paralysis": bool(paralysis),
        "dead by 5": outcome == "dead" and checks <= 5,
    } | {word: words.count(word) for word in ("shock", "stun", "fatigue", "exhaustion")}


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        *((name, {}) for name in LISTS),
        ("A", {"health": 9, "dose": 3, "fumbles": False}),
        ("B", {"health": 9, "size": 6, "agility": 1}),
        ("D", {"health": 5, "first_pass_resists": True, "delivery": True, "armour": 3}),
        ("D", {"size": 3, "dose": 0.25, "health": 2}),
        ("E", {"health": 2, "size": 7, "dose": 2}),
    ],
)
def test_against_dice(name, inputs):
    course, sample = (
        yags.analyse(yags.VENOMS.get(name, OWN), **inputs),
        played(game, name=name, **inputs),
    )
    assert_agrees(sample, course, "checks", "failures", "duration")
    assert_distribution(sample["days"], course.days_to_recover)
    assert_chance(sample["dead by 5"], 1 - course.survival(5)[-1])
    for what in "shocks", "stuns", "fatigue", "exhaustion":
        assert_distribution(sample[what.removesuffix("s")], course.count(what))
    for entry in 1, 2, 4, 7:
        assert_chance(sample["failures"] >= entry, course.chance(entry))
    for event in "coma", "paralysis":
        wait = course.until(event)
        assert_chance(sample[f"had {event}"], wait.chance)
        assert wait.by([1, 2, 3, 4]) == pytest.approx(course.by_check(event, 4))
        if len(sample[event]):
            assert_distribution(sample[event], wait.when)
            assert course.mean_time(event) == pytest.approx(course.time_of(wait.when.mean))


def test_check_values():
    assert yags.analyse(yags.VENOMS["D"]).exact.outcomes["dead"] == Fraction(218089, 800000)
    assert yags.analyse("d").outcomes["dead"] == pytest.approx(218089 / 800000, abs=1e-12)
    assert yags.analyse("A").exact.failures.mean == 2


def test_delivery_is_21_in_40_unarmoured_and_impossible_in_heavy_armour():
    assert yags.analyse("A", delivery=True).exact.outcomes["undelivered"] == Fraction(19, 40)
    assert yags.analyse("A", delivery=True, armour=20).chances["undelivered"] == 1


@pytest.mark.parametrize(
    ("dose", "size", "target"),
    [(10, 10, 30), ("1/2", 5, 27), (Fraction(1, 4), 4, 27), (2, 5, 37), (1, 10, 0)],
)
def test_first_target(dose, size, target):
    assert OWN.first_target(dose, size) == target


def test_a_venom_with_no_potency_calls_for_no_check():
    course = yags.analyse("D", size=11)
    assert (course.checks.mean, course.days_to_recover.mean, course.chances["spent"]) == (0, 0, 1)
    assert course.survival(3).tolist() == [1, 1, 1]
    assert course.entries.empty
    assert course.simulate(5, seed=1).checks.tolist() == [0] * 5


def test_venom_e_kills_only_with_the_later_ending():
    assert yags.analyse("E", health=1, dose=10).chances["dead"] == 0
    assert (
        yags.analyse(Venom("50/5", "Day", "-1 H / -1 SH / -1 SAD / Co / De")).chances["dead"] > 0.9
    )


def test_times():
    assert yags.analyse("A").times.tolist() == [0, 1, 2, 3, 4, 5]
    assert yags.analyse(OWN).times[:3].tolist() == [2, 4, 6]
    course = yags.analyse("D")
    assert [course.alive_at(t) for t in (0, 4.9, 5, 99)] == pytest.approx(
        [1, 1, 0.8215, 1 - course.chances["dead"]]
    )


def test_given_death():
    doomed = yags.analyse("D").given("dead")
    assert (doomed.chance("coma"), doomed.failures.median) == (1, 5)
    assert doomed.survival()[-1] == pytest.approx(0)
    assert "given: dead" in str(doomed)
    with pytest.raises(ValueError, match="covers every outcome"):
        doomed.until("coma")


def test_nobody_recovers_from_certain_death():
    course = yags.analyse(Venom(100, "Round", "Death"))
    assert "Recovery" not in str(course)
    with pytest.raises(ValueError, match="Nobody survives"):
        _ = course.days_to_recover
    with pytest.raises(ValueError, match="Coma cannot happen"):
        _ = course.until("coma").when


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("sh/st/...", "Shock / Stun / …"),
        ("  SHOCK, stuns + fatigue and Ex /", "Shock Stun Fatigue Exhaustion"),
        ("−2sad / – 1 Health\n/ Co De…", "-2 SAD / -1 H / Coma Death / …"),
        ("-1 SH sh / -1 PA Pa / -1 S -2 W", "-1 SH Shock / -1 PA Paralysis / -1 S -2 W"),
    ],
)
def test_effects_as_people_type_them(typed, tidy):
    assert str(Effects.parse(typed)) == tidy


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Shock / Stnu", "Entry 2 .*'Stnu' is not an effect. Did you mean 'Stun'"),
        ("Shock / Stun / -1 SAX", "Entry 3 .*SHADPIEW.*not 'SAX'"),
        ("-1 SS", "Entry 1 .*each once"),
        ("-1", "Entry 1 .*not nothing"),
        ("-0 S", "Entry 1 .*from -1 to -99"),
        ("2 SAD", "Entry 1 .*with a minus"),
        ("Stun / SH", "Entry 2 .*Write -1 SH or Shock"),
        ("Stun / -2 De", "Entry 2 .*Write -2 DE or Death"),
        ("Stun // Coma", "Entry 2 .*empty"),
        ("…", "Entry 1 .*empty"),
        ("Stun / … / Coma", "after entry 1 .*must close the list"),
        (["Stun"], "effects must be text"),
    ],
)
def test_a_mistyped_list_names_the_place(typed, message):
    with pytest.raises(ValueError, match=message):
        Effects.parse(typed)


PIECES = [*"/ -−+,.…\n019ßİ²", "SH", "sh", "SAD", "-2 ", "Coma", "De", "Pa", "Stun", "...", "and"]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_read_or_refused_with_its_place(text):
    try:
        effects, refusal = Effects.parse(text), ""
    except ValueError as error:
        effects, refusal = None, str(error)
    if effects is None:
        assert "of the effects" in refusal
    else:
        assert Effects.parse(str(effects)) == effects
        assert sum(yags.analyse(Venom(20, "Hour", effects)).chances.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: yags.analyse("F"), "venom must be one of"),
        (lambda: yags.analyse(4), "venom must be a Venom"),
        (lambda: yags.analyse("A", health=0), "health must be"),
        (lambda: yags.analyse("A", dose=1.5), "dose must be"),
        (lambda: yags.analyse("A", dose="1/3"), "dose must be"),
        (lambda: yags.analyse("A", dose="1/0"), "dose must be"),
        (lambda: yags.analyse("E", dose=1000), "more than 300 checks"),
        (lambda: yags.analyse("A").chance("sleep"), "event must be one of"),
        (lambda: yags.analyse("A").alive_at("noon"), "time must be"),
        (lambda: Venom("40-5", "Hour", "Coma"), "potency must be"),
        (lambda: Venom("40/0", "Hour", "Coma"), "drop must be"),
        (lambda: Venom(40, "I/", "Coma"), "interval is empty"),
    ],
)
def test_bad_input(ask, message):
    with pytest.raises(ValueError, match=message):
        ask()
