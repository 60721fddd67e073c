"""The tracker: what it reads and says, and seeded games against the engine's odds."""

import json
import math
import statistics
import subprocess
import sys
from random import Random

import pytest

import aee_analysis as aee
from aee_analysis.tracker import Tracker
from aee_analysis.widgets.tracker import tracker

VENOM = aee.Poison(5, 4, harm={"HP": [1, 3, "2d6", "6d6+2"]}, victim=aee.Victim({"HP": 38}))
MEDIC = {"name": "The medic", "after": "1d4", "every": 1, "chance": 0.3, "sixes": 1}
BITE = {"name": "Second bite", "after": 6, "chance": 0.6, "dose": True}
GAMES = {
    "plain": VENOM,
    "tough": VENOM.but(die=10, cure_on=9, harm_on=3, victim={"rerolls": 1, "armour": 1}),
    "events": VENOM.but(events=[MEDIC, BITE], victim={"recovery": {"HP": 1}}),
    "potion": VENOM.but(events=[{"after": 2, "heal": "2d4+2", "toughness": {"resists": "HP"}}]),
    "balm": VENOM.but(balm=True, spare="heal", continual=True, worse=True, max_rolls=4),
    "bang": VENOM.but(t=3, bang="over-soon", exhaustion=True, events=[{"after": 1, "dose": True}]),
    "triggers": VENOM.but(reset=2, fail=3, events=[{"after": 0, "chance": 0.5, "sixes": 2}]),
}


def played_out(game, random):
    while game.question:
        game = game.roll(random)
    return game


def assert_near(course, games):
    for outcome, chance in course.chances.items():
        seen = sum(game.outcome == outcome for game in games) / len(games)
        assert abs(seen - chance) <= 4 * math.sqrt(chance * (1 - chance) / len(games)), outcome


@pytest.mark.parametrize("name", GAMES)
def test_seeded_games_end_as_the_engine_says(name):
    start, course, random = aee.track(GAMES[name]), aee.analyse(GAMES[name]), Random(name)
    games = [played_out(start, random) for _ in range(256)]
    assert_near(course, games)
    harm = statistics.mean(game.position.taken.get("HP", 0) for game in games)
    assert abs(harm - course.harm["HP"].mean) < 4 * course.harm["HP"].std / 16
    assert start.course.chances == pytest.approx(course.chances)


@pytest.mark.parametrize("remedy", ["cure, 50%", "2 sixes", "heal 2d4+2", "bonus 1, 75%"])
def test_a_remedy_does_what_its_odds_say(remedy):
    game = aee.track(GAMES["events"], "3 needed, 11 HP left, after 2 rolls").enter("4")
    courses, random = game.courses(remedy), Random(remedy)
    assert_near(courses["now"], [played_out(game.use(remedy), random) for _ in range(200)])
    dead = [courses[when].chances["dead"] for when in ("now", "not at all")]
    assert dead[0] < dead[1] > courses["after the next roll"].chances["dead"]


def test_the_odds_before_a_roll_are_the_mean_of_those_after_it():
    events = [{"after": 0, "toughness": {"bonus": 1}}, {"after": 2, "dose": True}, MEDIC]
    poison = aee.Poison(2, 1, harm=[0, 2, 5], victim=aee.Victim({"HP": 6}), events=events)
    game = aee.track(poison).enter("3").use("bonus 2")

    def dead(game):
        return game.course.chances["dead"] if game.question else game.outcome == "dead"

    after = [game.enter(f"{a} {b}") for a in range(1, 7) for b in range(1, 7)]
    assert dead(game) == pytest.approx(statistics.mean(map(dead, after)), abs=1e-9)
    later = statistics.mean(dead(each.use("1 six")) for each in after)
    assert game.courses("1 six")["after the next roll"].chances["dead"] == pytest.approx(later)


def test_it_starts_from_a_state_in_words():
    rot = aee.examples()["Grave rot"]
    said = f"She has two sixes, one die locked and {rot.victim.pools['CON'] - 7} CON left."
    game = aee.track(rot, said.replace("two sixes", "two sixes to go"))
    assert game.course.chances["dead"] == pytest.approx(0.371906531, abs=1e-9)
    game = aee.track(VENOM.but(continual=True), "two sixes, one die locked and 7 points left")
    assert (game.position.state[:3], game.position.left) == ((2, 4, 1), {"HP": 7})
    assert game.now("2 locked").position.state[:3] == (2, 3, 2)


def test_it_tells_a_roll_in_the_real_faces():
    poison = VENOM.but(die=10, cure_on=8, effects={2: "paralysed"}, victim={"resists": ["HP"]})
    game = aee.track(poison).enter("1 10 8 1 5")
    assert game.prompt == "Roll 2d6 for HP. What is the total?"
    assert [*game.said, *game.enter("9").said] == [
        "Turn 1: 1, 10, 8, 1, 5. That is 2 showing 8 or more, and 2 showing 1. K is 2.",
        "Takes 4 HP (9 before toughness).",
        "Effect: paralysed.",
        "The cure now needs 2 more dice showing 8 or more.",
    ]


@pytest.mark.parametrize("typed", ["1 3 6 6 2", "1,3,6,6,2", " 1, 3, 6,  6, 2 ", "13662"])
def test_faces_as_they_are_typed(typed):
    assert aee.track(VENOM).enter(typed).position.left == {"HP": 35}


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("1 3 6 6", "4 faces, but you have 5 dice"),
        ("1 3 6 6 7", "shows 1 to 6, not '7'"),
        ("1 3 6 6 2 x", "not a list of faces"),
        ("1 3 6 6 -2", "not a list of faces"),
        ("1 1 2 2 2; 13", "from 2 to 12"),
        ("1 1 2 2 2; 3 4", "one total"),
        ("6 6 6 6 2; 1 1 2 2 2", "It is over"),
        ("now 2 sixes or so", "not understood"),
        ("now 1 locked", "only Continual"),
        ("now 39 HP left", "0 to 38"),
        ("now 0 HP left", "is dead"),
        ("now 3 HP left and 2 HP lost", "twice"),
        ("use cure, perhaps", "The remedy"),
        ("use heal 3 CON", "which the victim lacks"),
        ("undo", "nothing to undo"),
    ],
)
def test_what_is_not_understood_whole_is_refused(typed, fault):
    with pytest.raises(ValueError, match=fault):
        aee.track(VENOM).enter(typed)


def test_a_game_comes_back_from_plain_data_with_all_its_undoing():
    game = aee.track(GAMES["events"], "20 HP left").roll(1).use("heal 1d4, resists HP, 2 sixes")
    game = played_out(game, Random(3))
    again = Tracker.restored(json.loads(json.dumps(game.data())))
    while game.earlier:
        assert (again.story, again.position) == (game.story, game.position)
        game, again = game.undo(), again.undo()
    with pytest.raises(ValueError, match="Move 1 of the saved game"):
        Tracker.restored(game.data() | {"moves": ["9"]})


def test_the_board_keeps_its_game_through_a_slip():
    board = tracker(VENOM)
    board.enter("1 6 2 2 2")
    assert not board.enter("<b>")
    assert "&lt;b&gt;" in board.refusal.value
    board.change(remedy="nonsense")
    assert "35 of 38 HP" in board.words.value
    board.again.click()
    assert "38 of 38 HP" in board.words.value
    board.undo.click()
    assert "35 of 38 HP" in board.words.value


def test_the_command_reads_piped_lines_and_stops_at_a_bad_one(tmp_path):
    command = sys.executable, "-m", "aee_analysis", "track", aee.save(VENOM, tmp_path / "v.toml")
    lines = "1 1 6 2 3\n7\n\nodds cure, 50%\nroll\nundo\n6 6\n6 6 6 2 2\n"
    done = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=False)
    assert done.stdout.count("31 of 38 HP left") == 2
    assert "after the next roll" in done.stdout
    assert "It is over" not in done.stdout.split("> undo")[1]
    assert (done.returncode, done.stderr[:22]) == (2, "Error: That is 2 faces")


def test_a_pool_stops_at_0_and_recovers_from_there():
    victim = aee.Victim({"STUN": 5}, fatal=[], recovery={"STUN": 2})
    poison = aee.Poison(1, 1, harm={"STUN": [0, 20]}, victim=victim)
    game, course = aee.track(poison).enter("1; 2"), aee.analyse(poison).after([1], [2])
    assert game.position.left == {"STUN": 4}
    assert game.course.victim.wounds == course.victim.wounds == {"STUN": 1}
    assert game.course.drained == course.drained == {"STUN": 1}
    assert aee.track(poison, "0 STUN left").position.left == {"STUN": 0}


def test_a_remedy_needs_no_comma_and_a_d10_shows_0_for_ten():
    game = aee.track(aee.Poison(2, 3, die=10))
    assert str(game.odds("cure 75%")) == str(game.odds("cure, chance 75%"))
    assert game.enter("0 4").position == game.enter("10 4").position
    with pytest.raises(ValueError, match="'antidote' is not understood"):
        game.odds("antidote")
