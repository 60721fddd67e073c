import math
from fractions import Fraction

import pytest

from aee_analysis.companions import e6
from tests.sampling import assert_agrees, assert_chance, assert_distribution, played


def succeeds(roll, bonus, target):
    """An attack or a Fortitude save."""
    return roll == 20 or (roll != 1 and roll + bonus >= target)


class Hero:
    def __init__(self, spirit, vitality):
        self.spirit, self.vitality, self.start = spirit, vitality, (spirit, vitality)

    def hit(self, damage):
        if self.spirit > 0:
            self.spirit = max(self.spirit - max(damage, 1), 0)
        else:
            self.vitality -= max(damage, 1)

    def retch(self, table, fortitude):
        bouts = []
        while True:
            bouts.append(table.d(4))
            self.hit(bouts[-1])
            if self.vitality <= 0 or succeeds(table.d20(self.spirit == 0), fortitude, 11):
                return bouts

    def losses(self):
        lost = self.start[0] - self.spirit, self.start[1] - max(self.vitality, 0)
        return dict(zip(("spirit_lost", "vitality_lost"), lost, strict=True))


def fight(table, spirit, bonus, ac, damage, vitality=None, threat=20, multiplier=2, **readings):
    hero, attacks, dispirited = Hero(spirit, vitality or max(spirit // 3, 1)), 0, None
    count, sides, plus = {"1d8+3": (1, 8, 3), "2d4-3": (2, 4, -3)}[damage]

    def rolled():
        return max(table.d(sides, count) + plus, 1)

    while hero.vitality > 0:
        attacks += 1
        if not succeeds(roll := table.d20(), bonus, ac):
            continue
        critical = roll >= threat and succeeds(table.d20(), bonus, ac)
        if hero.spirit == 0:
            nonlethal = multiplier if critical else 1
            hero.vitality -= nonlethal if readings.get("nonlethal") else rolled()
            continue
        x = sum(rolled() for _ in range(multiplier if critical and readings.get("multiply") else 1))
        hero.hit(x)
        if critical and not readings.get("nonlethal"):
            hero.vitality -= max(x // 2, 1)
        dispirited = None if hero.spirit else attacks
    return {"attacks": attacks, "dispirited": dispirited, "in hand": hero.spirit > 0}


@pytest.mark.parametrize(
    "inputs",
    [
        {"spirit": 24, "damage": "1d8+3", "bonus": 5},
        {"spirit": 30, "vitality": 4, "damage": "1d8+3", "bonus": 30, "threat": 15},
        {
            "spirit": 20,
            "damage": "2d4-3",
            "bonus": 9,
            "threat": 12,
            "multiplier": 3,
            "multiply": True,
        },
        {
            "spirit": 12,
            "damage": "1d8+3",
            "bonus": 8,
            "threat": 11,
            "multiplier": 3,
            "nonlethal": True,
        },
        {"spirit": 5, "damage": "1d8+3", "bonus": -10, "threat": 15},
    ],
)
def test_attacks(inputs):
    result, sample = e6.attacks(ac=15, **inputs), played(fight, ac=15, **inputs)
    assert_distribution(sample["attacks"], result.attacks)
    assert_distribution(sample["dispirited"], result.dispirited.when)
    assert_chance(sample["in hand"], result.dying_with_spirit)


def test_a_critical_for_1_still_takes_1_vitality():
    first = e6.attacks(spirit=1000, vitality=1, bonus=4, ac=15, damage=1).exact.attacks.pmf(1)
    assert first == Fraction(1, 20) * Fraction(1, 2)


def test_a_target_with_no_spirit_is_dispirited_from_the_start():
    result = e6.attacks(spirit=0, vitality=5, bonus=4, ac=15, damage=5)
    assert (result.dispirited.when.mean, result.dying_with_spirit) == (0, 0)
    assert result.exact.attacks.mean == 2
    assert result.chain.states == ["Fighting Spirit 0, Vitality 5", "dying"]


def dying(table, hurt=0, aid=0, dispirited=False, successes=0, failures=0):
    for rounds in range(1, 9):
        failures += table.random() < hurt
        if failures < 3:
            if table.random() < aid:
                return {"outcome": "stable", "rounds": rounds, "rescue": None}
            if (roll := table.d20(dispirited)) == 20:
                return {"outcome": "revived", "rounds": rounds, "rescue": None}
            successes += roll >= 10
            failures += (roll < 10) + (roll == 1)
        if failures >= 3:
            return {"outcome": "dead", "rounds": rounds, "rescue": rounds}
        if successes == 3:
            return {"outcome": "stable", "rounds": rounds, "rescue": None}
    raise AssertionError


@pytest.mark.parametrize(
    "inputs",
    [
        {},
        {"hurt": 0.25, "aid": 0.3},
        {"dispirited": True},
        {"successes": 1, "failures": 2, "hurt": 0.5},
    ],
)
def test_death_saves(inputs):
    result = e6.death_saves(**inputs)
    assert_agrees(played(dying, **inputs), result, "rounds", "rescue")
    assert result.survival()[-1] == pytest.approx(1 - result.chances["dead"])


def test_check_values():
    assert e6.death_saves().exact.outcomes["dead"] == Fraction(3239, 8000)
    assert e6.death_saves(dispirited=True).exact.outcomes["dead"] == Fraction(13588011, 16000000)
    day = e6.backlash(spells=[1, 1, 1, 3], points=0, spellcraft=5, dc=16)
    assert day.exact.outcomes["dead"] == Fraction(87505027, 2400000000)
    assert day.outcomes["dead"] == pytest.approx(87505027 / 2400000000, rel=1e-12)


def casting(table, load, threshold=10, resistant=0, until=1, days=None):
    strain, day, traumas = 0, 0, set()
    while len(traumas) < until and day != days:
        day, strain = day + 1, strain + load
        while len(traumas) < min(strain // (threshold + 2 * resistant), 10):
            traumas.add(table.d(10))
        strain = max(strain - table.d(4), 0)
    outcome = "traumatised" if len(traumas) >= until else "timed_out"
    return {"outcome": outcome, "days": day, "traumas": len(traumas), "weak": 1 in traumas}


@pytest.mark.parametrize(
    "inputs",
    [{"load": 3}, {"load": 5, "resistant": 1, "until": 3, "days": 13}, {"load": 26, "until": 10}],
)
def test_strain(inputs):
    result, sample = e6.strain(**inputs), played(casting, **inputs)
    assert_agrees(sample, result, "days", "traumas")
    assert_chance(sample["weak"], result.each_trauma)


def test_a_load_of_1_never_brings_a_trauma_and_one_of_2_does_in_the_end():
    light = e6.strain(load=1)
    assert (light.chances["never"], light.days.mean, light.traumas.mean) == (1, math.inf, 0)
    slow = e6.strain(load=2, until=4)
    assert "no game will live to see" in str(slow)
    assert slow.days.mean == pytest.approx(float(slow.exact.days.mean), rel=1e-9)
    assert slow.days.median == pytest.approx(slow.days.mean * math.log(2), rel=1e-4)


def cleanse(table, strain, traumas, concentration, dispirited=False):
    days = 0
    while strain or traumas:
        days += 1
        passed = table.d20(dispirited) + concentration >= 20
        traumas -= passed and not strain
        strain = max(strain - (table.d(4, 2) if passed else 0) - table.d(4), 0)
    return {"outcome": "clear", "days": days}


@pytest.mark.parametrize(
    ("strain", "traumas", "concentration", "dispirited"),
    [(25, 2, 6, False), (9, 1, 12, True), (14, 0, -3, False), (0, 3, 19, False), (0, 0, 0, False)],
)
def test_cleansing(strain, traumas, concentration, dispirited):
    inputs = dict(locals())
    assert_agrees(played(cleanse, **inputs), e6.cleansing(**inputs), "days")


def test_a_trauma_stays_if_20_is_out_of_reach():
    assert e6.cleansing(strain=3, traumas=1, concentration=-1).chances["never"] == 1
    assert e6.cleansing(strain=0, traumas=1, concentration=0).exact.days.mean == 20


def spell_day(table, spells, points, spellcraft, dc, masters=0, **readings):
    stack, triggers, entries, first, outcome = 0, 0, [], None, "finished"
    each = readings.get("feat_per_spell")
    for cast, level in enumerate(spells, 1):
        if level <= points:
            points -= level
            continue
        points, stack = 0, stack + max(10 * level - (5 * masters if each else 0), 0)
        if table.d(100) > stack - (0 if each else 5 * masters):
            continue
        triggers += 1
        stack = 0 if readings.get("any_trigger_resets") else stack
        target = dc[level] if isinstance(dc, dict) else dc
        if table.d20(readings.get("dispirited")) + spellcraft < target:
            stack, first = 0, first or cast
            entries.append(table.d(30))
            if entries[-1] in (18, 29, 30):
                outcome = "collapsed" if entries[-1] == 18 else "dead"
                break
    permanent = sum(entry in (23, 24, 25, 27, 28) for entry in entries)
    counts = {"triggers": triggers, "effects": len(entries), "permanent": permanent}
    return {"outcome": outcome, "spells": cast, "first": first} | counts


@pytest.mark.parametrize(
    "inputs",
    [
        {"points": 0, "dc": 16},
        {"points": 4, "dc": {1: 8, 2: 14, 3: 30}, "masters": 3},
        {"points": 2, "dc": 9, "masters": 2},
        {"points": 2, "dc": 12, "any_trigger_resets": True, "dispirited": True},
        {"points": 0, "dc": 16, "masters": 3, "feat_per_spell": True},
    ],
)
def test_backlash(inputs):
    inputs |= {"spells": [1, 2, 3, 1, 0, 3, 2, 1, 3], "spellcraft": 5}
    result, sample = e6.backlash(**inputs), played(spell_day, **inputs)
    assert_agrees(sample, result, "spells", "triggers", "effects", "permanent")
    assert_chance(sample["effects"] > 0, result.first_effect.chance)
    assert_distribution(sample["first"], result.first_effect.when)


def test_spell_points():
    assert [e6.spell_points(3, 2), e6.spell_points(1, -3), e6.spell_points(1, -3, 2)] == [5, 1, 5]


def struck(table, entry, spirit, vitality):
    """With Constitution 8, Fortitude +2, modifier +3, and a level 5 spell of 2d6."""
    hero, entry = Hero(spirit, vitality), entry or table.d(30)
    hits = {6: [(6, 2)], 9: [(6, 3), (6, 2), (6, 1)], 10: [(6, 2)], 17: [(6, 1)], 21: [(8, 8)]}
    for dice in (hits | {22: [(8, 3)], 24: [(6, 3)], 26: [(10, 10)]}).get(entry, []):
        hero.hit(table.d(*dice))
    if entry in (3, 11):
        hero.hit(table.d(6, 2) - 3 if entry == 3 else table.d(6, 2) // 2)
    if entry == 7:
        hero.retch(table, 2)
    if entry == 18:
        hero.spirit, hero.vitality = 0, 1
    hero.vitality -= {14: 4 * (table.d(6) == 3), 15: 5, 23: 1, 25: 2}.get(entry, 0)
    outcome = "standing" if hero.vitality > 0 else "dying"
    return {
        "outcome": {18: "collapsed", 29: "dead", 30: "dead"}.get(entry, outcome)
    } | hero.losses()


@pytest.mark.parametrize("entry", [None, *range(1, 31)])
def test_effects(entry):
    caster = {"constitution": 8, "fortitude": 2, "modifier": 3, "spell_level": 5}
    for spirit, vitality in (11, 5), (0, 45):
        result = e6.effect(entry, spirit=spirit, vitality=vitality, spell_damage="2d6", **caster)
        sample = played(struck, 500, entry=entry, spirit=spirit, vitality=vitality)
        assert_agrees(sample, result, "spirit_lost", "vitality_lost")


def test_the_faults_of_the_d30():
    assert len(e6.EFFECTS) == 30
    assert e6.effect("catastrophic explosion", spirit=1, vitality=1).chances["standing"] == 1
    assert e6.effect(3, spirit=9, spell_level=1, modifier=3).exact.spirit_lost.mean == 1
    assert e6.effect(10, spirit=9).spirit_lost.mean == 0


def retch(table, spirit, vitality, fortitude):
    bouts = (hero := Hero(spirit, vitality)).retch(table, fortitude)
    outcome = "recovered" if hero.vitality > 0 else "dying"
    return {"outcome": outcome, "bouts": len(bouts), "damage": sum(bouts)} | hero.losses()


@pytest.mark.parametrize(("spirit", "vitality", "fortitude"), [(4, 6, 1), (9, 30, -15), (0, 3, 15)])
def test_retching(spirit, vitality, fortitude):
    inputs = dict(locals())
    totals = "bouts", "damage", "spirit_lost", "vitality_lost"
    assert_agrees(played(retch, **inputs), e6.retching(**inputs), *totals)


def resting(table, level, modifier, spirit_lost, vitality_lost, bed_rest, interrupted, suppressed):
    blocked, days, streak = table.d(4, 2) if suppressed else 0, 0, 0
    waits = {"days_to_spirit": 0, "days_to_vitality": 0}
    while spirit_lost > 0 or vitality_lost > 0:
        days += 1
        waits["days_to_spirit"] += spirit_lost > 0
        waits["days_to_vitality"] += vitality_lost > 0
        if days <= blocked or table.random() < interrupted:
            streak = 0
            continue
        spirit_lost -= max(level + modifier, 1) * (2 if bed_rest else 1)
        streak += bed_rest
        vitality_lost -= streak > 0 and streak % 7 == 0
    return {"outcome": "healed", "days": days} | waits


@pytest.mark.parametrize(
    ("level", "modifier", "spirit_lost", "vitality_lost", "bed_rest", "interrupted", "suppressed"),
    [
        (3, 1, 50, 2, True, 0.15, True),
        (1, -2, 6, 0, False, 0.5, False),
        (2, 0, 0, 0, True, 0, True),
    ],
)
def test_rest(level, modifier, spirit_lost, vitality_lost, bed_rest, interrupted, suppressed):
    inputs = dict(locals())
    totals = "days", "days_to_spirit", "days_to_vitality"
    assert_agrees(played(resting, **inputs), e6.rest(**inputs), *totals)


def test_only_bed_rest_restores_vitality():
    result = e6.rest(level=3, spirit_lost=10, vitality_lost=1)
    assert (result.chances["never"], result.days_to_vitality.mean) == (1, math.inf)
    assert result.days_to_spirit.mean == result.exact.days_to_spirit.mean == 4
    assert "never comes back" in str(result)


def campaign(table, level, modifier, low, high, good, wide):
    path = [5 * level + modifier]
    while len(path) <= 6 or all(low < honor < high for honor in path):
        roll = table.d(10 if table.random() < wide else 6)
        path.append(path[-1] + (roll if table.random() < good else -roll))
    nights = next(night for night, honor in enumerate(path) if not low < honor < high)
    outcome = "high" if path[nights] >= high else "low"
    return {"outcome": outcome, "nights": nights, "free": path[6], "held": path[min(nights, 6)]}


@pytest.mark.parametrize(("good", "wide"), [(0.5, 0), (0.35, 0.4), (1, 1)])
def test_honor(good, wide):
    inputs = {"level": 2, "modifier": -1, "low": -4, "high": 20, "good": good, "wide": wide}
    result, sample = e6.honor(**inputs), played(campaign, **inputs)
    assert_agrees(sample, result, "nights")
    assert_distribution(sample["free"], result.after(6))
    assert_distribution(sample["held"], result.after(6, stop=True))


DAY = {"spells": [1, 2], "points": 0, "spellcraft": 5, "dc": 16}
BLOW = {"spirit": 10, "bonus": 5, "ac": 15, "damage": "1d8"}


@pytest.mark.parametrize(
    ("rule", "inputs", "message"),
    [
        (e6.attacks, BLOW | {"damage": "1d6!"}, "damage is .* not supported"),
        (e6.attacks, BLOW | {"damage": "200d10"}, "damage must stay within 1,000"),
        (e6.attacks, BLOW | {"vitality": 0}, "vitality must be"),
        (e6.attacks, BLOW | {"spirit": 1000, "damage": "1d1000"}, "Lower spirit"),
        (e6.death_saves, {"hurt": 25}, "hurt must be a number from 0 to 1"),
        (e6.strain, {"load": 3, "until": 11}, "until must be"),
        (
            e6.strain,
            {"load": 3, "until": 10, "threshold": 50, "days": 3650},
            "Lower the traumas, the days",
        ),
        (e6.rest, {"level": 1, "spirit_lost": 301}, "more than 300 nights"),
        (e6.backlash, DAY | {"spells": []}, "spells must be a list"),
        (e6.backlash, DAY | {"spells": 3}, "spells must be a list"),
        (e6.backlash, DAY | {"spells": [1, 12]}, "level of spell 2"),
        (e6.backlash, DAY | {"dc": {1: 14}}, "nothing for spell level 2"),
        (e6.effect, {"entry": "Necrosys", "spirit": 3}, "Did you mean 'Necrosis'"),
        (e6.honor, {"level": 3, "low": 15, "high": 40}, "Honor starts at 15, low must be"),
    ],
)
def test_bad_input(rule, inputs, message):
    with pytest.raises(ValueError, match=message):
        rule(**inputs)
