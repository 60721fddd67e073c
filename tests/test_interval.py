import pytest

from aee_analysis.interval import Interval


@pytest.mark.parametrize(
    ("meaning", "spellings"),
    {
        "1 day": ["1/day", "daily", "once a day", "Day", "every day", "once per day", "1 / day."],
        "8 hours": ["3 times a day", "3/day", "thrice daily", "3x/day", "8h", "Eight hrs."],
        "12 hours": ["2 per day", "twice a day", "half a day", "1/2 day", "every twelve hours"],
        "1 round": ["1 rd.", "1 Round", "1/round", "each round", "a round", "1 roll per round"],
        "1 minute": ["1 min", "1/min.", "Frequency 1/minute"],
        "10 minutes": ["1/10 minutes", "once every 10 minutes", "10-minute"],
        "2 hours": ["two hours", "every other hour", "1/2 hours"],
        "30 minutes": ["half an hour", "½ hour", "0.5 hours", "every half hour", "1/2 hour"],
        "1.5 hours": ["1½ hours", "1.5 hours"],
        "21 days": ["twenty-one days", "Twenty one days"],
        "48 hours": ["forty-eight hours"],
        "2 watches": ["2 watches"],
        "1 roll": [""],
    }.items(),
)
def test_each_way_to_type_a_time_means_the_same(meaning, spellings):
    read = {each: Interval.parse(each) for each in spellings}
    assert read == dict.fromkeys(spellings, Interval.parse(meaning))
    assert Interval.parse(meaning)(1) == meaning


@pytest.mark.parametrize(
    "text",
    [
        *("each long rest", "0 rounds", "0d6 hours", "1/10 min.", "1.000 days", "-1 day"),
        *("1/round for 1 minute", "1/day for 1d4 days", "1d4 hours for 2 days", "1 1/2 hours"),
        *("1/day for 2 hours", "1/second for 9 weeks", "0d6 days for 2 rolls", "12", "10-5 days"),
    ],
)
def test_any_other_time_is_counted_in_rolls_and_quoted(text):
    clock = Interval.parse(text)
    assert (clock(6), clock.mean(6), clock.deadline) == ("6 rolls", "6 rolls", None)
    assert text in clock.note


@pytest.mark.parametrize(("text", "mean"), [("1d4 hours", "15 hours"), ("d6+1 days", "27 days")])
def test_a_rolled_time_has_a_mean_but_its_quantiles_are_in_rolls(text, mean):
    clock = Interval.parse(text)
    assert (clock.mean(6), clock(6)) == (mean, "6 rolls")
    assert text in clock.note


@pytest.mark.parametrize(
    ("text", "each", "deadline"),
    [
        ("1/round for 6 rounds", "1 round", 6),
        ("1/min. for 4 min.", "1 minute", 4),
        ("twice a day for a week", "12 hours", 14),
        ("every 10 minutes, for two hours", "10 minutes", 12),
        ("1 day for 3 rolls", "1 day", 3),
    ],
)
def test_a_time_may_give_a_deadline(text, each, deadline):
    clock = Interval.parse(text)
    assert (clock(1), clock.deadline) == (each, deadline)


def test_a_long_time_is_shown_in_a_larger_unit():
    assert Interval.parse("12 hours")(32) == "16 days"
    assert Interval.parse("6 seconds")(3_000) == "5 hours"
    assert Interval.parse("1 round")(3_000) == "3,000 rounds"
