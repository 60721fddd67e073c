from fractions import Fraction

import pytest

import aee_analysis as aee
from aee_analysis import Saves, Stages, Victim

WYVERN = Saves(dc=15, first="7d6", half=True)
STAGED = Stages(dc=17, stages=["1d6", "1d8", "1d12"], duration=6)
WASTING = Saves(
    dc=17, first="1d4 CON", again="1d4 CON", cure=2, consecutive=True, naturals=True,
    max_rolls=7, weakens={"CON": 2},
)  # fmt: skip
FUMES = Saves(dc=13, first="3d6", again="1d6", cure=3)
TINCTURE = Saves(dc=16, first="1d6", again="1d6", cure=7)
SLOW = Stages(dc=20, stages=["1d4", "2d6", "3d6"], lasts=[1, 2, 5], duration=10)


def hp(points, save, **more):
    return Victim({"HP": points}, save=save, **more)


@pytest.mark.parametrize(
    ("poison", "victim", "dead", "saves", "harm"),
    [
        (WYVERN, hp(27, 2), 0.199296982, 1, 19.5),
        (WYVERN, hp(12, 2, advantage=1, resists=["HP"]), 0.210886060, 1, 7.999990855),
        (FUMES, hp(27, 2), 0.119563904, 3.594549446, 9.79046153),
        (TINCTURE, hp(38, 2), 0.431093448, 10.075276158, 22.921253259),
        (WASTING, Victim({"CON": 14}, save=5), 0.234088022, 3.522975334, 5.714285413),
        (STAGED, hp(20, 5), 0.241311904, 2.348068306, 7.503982221),
        (STAGED.but(virulent=True), hp(20, 5), 0.412042563, 2.774118052, 10.809146899),
        (SLOW, hp(40, 7), 0.011579438, 2.387581573, 11.125714341),
    ],
)  # fmt: skip
def test_the_values(poison, victim, dead, saves, harm):
    course = aee.analyse(poison, victim=victim)
    (name,) = course.harm
    for each in course, course.exact:
        found = each.chances["dead"], each.rolls.mean, each.harm[name].mean
        assert list(map(float, found)) == pytest.approx([dead, saves, harm], abs=6e-10)


def test_six_harmless_stages():
    course = aee.analyse(Stages(dc=11, stages=[0] * 6, degrees=False, top_kills=True))
    assert course.exact.chances["dead"] == Fraction(1, 12)
    assert course.exact.rolls.mean == Fraction(7, 2)
    assert course.exact.time.mean == Fraction(5, 2)
    assert not course.harm
