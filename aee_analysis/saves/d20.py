"""One saving throw."""

from collections import Counter
from functools import cache

CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = range(4)


@cache
def throw(needs: int, advantage: int, naturals: bool, degrees: bool = False) -> Counter[int]:
    """The ways of getting each degree of success, where the face must reach ``needs``."""
    ways: Counter[int] = Counter()
    for face in range(1, 21):
        natural = naturals * ((face == 20) - (face == 1))
        if degrees:
            degree = (face > needs - 10) + (face >= needs) + (face >= needs + 10)
            degree = min(max(degree + natural, CRITICAL_FAILURE), CRITICAL_SUCCESS)
        else:
            degree = SUCCESS if (natural > 0 if natural else face >= needs) else FAILURE
        # Of the 400 pairs of d20s, 2f - 1 have f as the better face and 41 - 2f as the worse.
        ways[degree] += 20 + advantage * (2 * face - 21)
    return ways
