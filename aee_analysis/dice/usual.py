"""Dice that a table would roll: one kind of die, a handful of them, and a small bonus."""

from functools import cache

from . import MOST_SPREAD, Dice

SIDES = 6, 8, 4, 10, 12
"""The commonest first."""
_HANDFUL = 10
_MOST_ROLLED = 40


def oddness(amount: Dice) -> float:
    """How much it costs a table to roll: 0 for 2d6, and more with a bonus or a heap of dice."""
    bonus = abs(amount.bonus) if amount.count else 0
    return bool(bonus) + bonus / 4 + max(amount.count / _HANDFUL - 1, 0) + 2 * bool(amount.parts)


@cache
def usual_dice(sides: int | None = None) -> tuple[Dice, ...]:
    """The plainest amount for each mean, from 0 up. Smaller dice stand in below one of ``sides``.

    >>> usual_dice(6)[:12]
    (0, 1, 1d2, 1d3, 1d4, 1d6, 1d6+1, 1d6+2, 1d6+3, 2d6, 2d6+1, 2d6+2)
    """
    amounts = [Dice(0), Dice(1)]
    amounts += [_of(1, each) for each in (2, 3, *SIDES) if each < (sides or 4)]
    for each in [sides] if sides else SIDES:
        counts = range(1, min(_MOST_ROLLED, MOST_SPREAD // each) + 1)
        amounts += [_of(count, each, bonus) for count in counts for bonus in range(each // 2 + 1)]
        amounts += [
            _of(count, each).scaled(times)
            for times in (10, 100)
            for count in counts
            if _MOST_ROLLED < count * times <= MOST_SPREAD / each
        ]
    # An amount's mean is half way between its ends.
    plainest = {x.least + x.most: x for x in reversed(sorted(amounts, key=oddness))}
    return tuple(plainest[twice] for twice in sorted(plainest))


def dice_for(mean: float, sides: int | None = None) -> Dice:
    """The usual dice whose mean is nearest, on any common die or on the one with ``sides``.

    >>> dice_for(3.5), dice_for(8), dice_for(18), dice_for(18, sides=6)
    (1d6, 2d6+1, 4d8, 5d6)
    """
    return min(usual_dice(sides), key=lambda x: (abs((x.least + x.most) / 2 - mean), oddness(x)))


def _of(count: int, sides: int, bonus: int = 0) -> Dice:
    return Dice(bonus, ((sides, count),))
