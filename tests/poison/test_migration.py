from pathlib import Path

import pytest

from aee_analysis import load
from aee_analysis.pairs import quoted
from aee_analysis.poison.files import dumps, loads

DATA = Path(__file__).parents[1] / "data"


def opened(name):
    """The poison, which opens with no warning once it is saved again, and the warnings."""
    with pytest.warns(UserWarning, match="In this older file") as caught:
        poison = load(DATA / f"format-1-{name}.toml")
    assert loads(dumps(poison)) == poison
    return poison, [str(each.message) for each in caught]


def test_only_text_that_is_now_refused_keeps_its_old_meaning():
    poison, warned = opened("names")
    assert [poison.levels.level(k, quoted) for k in (1, 2, 3)] == [
        '1d6 "HP per round" + 1 HP',
        '1d6 "HP per round" + 6d6+1 HP',
        "2d6 HP",
    ]
    assert poison.harmed == {"HP": ("HP",)}
    assert "'3 (2d6) HP + K1' is still read as 6d6+1 HP" in warned[1]


def test_a_near_spelling_still_drains_nothing():
    poison, (warned,) = opened("spelling")
    assert list(poison.levels) == ["BDOY", "STUN", "3+"]
    assert poison.harmed == {"STUN": ("STUN",)}
    assert "'BDOY' still comes off no points" in warned


def test_a_type_that_a_pool_is_named_after_is_kept():
    poison, _ = opened("pools")
    assert poison.levels.level(1, quoted) == '2 "d toxic"'
    assert poison.healing("d toxic") == 1


def test_a_list_that_was_typed_into_the_file():
    with pytest.warns(UserWarning, match="still read as 3d6-1"):
        assert loads('format=1\nn=4\nt=4\nharm={HP=["3d6+1-2"]}').harm == {"HP": ["3d6-1"]}


@pytest.mark.parametrize(
    ("version", "harm"), [(2, "3 (2d6)"), (1, "-5 HP"), (1, "1d6!"), (1, "K3"), (1, "5 HP + 2")]
)
def test_what_its_format_refuses_stays_refused(version, harm):
    with pytest.raises(ValueError, match="Harm at K=1"):
        loads(f'format = {version}\nn = 4\nt = 4\nharm = {{ 1 = "{harm}" }}')


def test_no_dice_could_multiply_a_bracket():
    with pytest.warns(UserWarning, match="still read as 0"):
        assert loads('format=1\nn=4\nt=4\nharm={1="0 d7 (2d6)"}').levels.level(1) == "nothing"


def test_a_name_that_ran_on_is_kept_in_quotes():
    with pytest.warns(UserWarning, match="still read as"):
        poison = loads('format=1\nn=4\nt=4\nharm={1="1d6 HP poisoned"}')
    assert list(loads(dumps(poison)).levels) == ["HP poisoned"]
