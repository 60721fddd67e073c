"""A card's events, played to the letter, against the engine."""

from collections import Counter

import pytest

import aee_analysis as aee
from tests.export.player import play
from tests.poison.test_events_against_oracle import mix


@pytest.mark.parametrize("seed", range(40))
def test_events_play_as_the_engine_does(seed):
    poison = mix(seed, max_rolls=4)[0]
    (ends, ks), course, played = play(poison, 4, one=1.0), aee.analyse(poison), Counter()
    for (_, ending), chance in ends.items():
        played[ending] += chance
    assert {each: played[each] for each in course.chances} == pytest.approx(course.chances)
    assert [ks[k] for k in range(poison.n + 1)] == pytest.approx(course.k_means)
