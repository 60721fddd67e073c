"""Events and moments as users give them: in Python, files, flags and forms."""

import pytest

import aee_analysis as aee
from aee_analysis.export.instructions import AFTER, setting_up, steps
from aee_analysis.markov import TooLargeError
from aee_analysis.poison.events import Event, Events, line_of
from aee_analysis.poison.faces import Faces
from aee_analysis.poison.files import dumps, loads
from aee_analysis.poison.moment import read_state
from aee_analysis.poison.state import State
from aee_analysis.poison.telling import read_told, told
from aee_analysis.widgets.form import Form

from .test_play_values import VENOM

BITE = Event(2, name="Second bite", chance=0.6, dose=True)
MEDIC = Event("1d4", name="The medic", every=1, chance=0.3, sixes=1)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("after=2, chance=60%, dose", BITE.but(name="")),
        ("After 2; Chance: 0,6; DOSE = yes; name = Second bite", BITE),
        (
            'name="Hot, \\"sweet\\" tea", after=0, cure',
            Event(0, name='Hot, "sweet" tea', cure=True),
        ),
        ("name=None, after=0, cure", Event(0, name="None", cure=True)),
        ("after=d4, heal=2d4 + 2 HP, 1 CON", Event("1d4", heal={"HP": "2d4+2", "CON": 1})),
        ("after=1, heal={HP=2, CON=1d4}, sixes=-1", Event(1, heal="2 HP + 1d4 CON", sixes=-1)),
        (
            "after=1, resists=fire, cold, armor=2",
            Event(1, toughness={"resists": ["fire", "cold"], "armour": 2}),
        ),
        (
            "after=1, toughness={armour={fire=1, cold=2}, immune=none, bonus=0}",
            Event(1, toughness={"armour": {"fire": 1, "cold": 2}, "immune": [], "bonus": 0}),
        ),
        ("after=1, armour=0", Event(1, toughness={"armour": 0})),
        ("after=1, armour=none", Event(1, toughness={"armour": None})),
    ],
)
def test_a_typed_event_is_read_written_and_saved(line, expected):
    assert read_told(told(expected, Faces()), Faces()) == expected
    assert Events().check("events", line) == (expected,)
    assert Events().check("events", line_of(expected)) == (expected,)
    poison = aee.Poison(5, 4, harm={"HP": [1], "CON": [1]}, events=[expected])
    assert loads(dumps(poison)) == poison


@pytest.mark.parametrize(
    ("event", "fault"),
    [
        ({"dose": True}, "after is missing"),
        ({"after": -1, "dose": True}, "after must be"),
        ({"after": 201, "dose": True}, "after must be a turn from 0 to 200"),
        ({"after": 1}, "it does nothing"),
        ({"after": 1, "dose": True, "every": 2}, "every cannot go with dose"),
        ({"after": 1, "cure": True, "chance": 60}, "chance is 60.*Write 60%"),
        ({"after": 1, "cure": True, "chanse": 1}, "no key 'chanse'. Did you mean 'chance'"),
        ({"after": 1, "sixes": 1.5}, "sixes must be a whole number"),
        ({"after": 1, "heal": {"PH": 2}}, "heal names 'PH'"),
        ({"after": 1, "heal": [2]}, "heal must be"),
        ({"after": 1, "toughness": {"bonus": "lots"}}, "bonus must be"),
        ({"after": 1, "toughness": {"pools": 3}}, "no key 'pools' in toughness"),
    ],
)
def test_a_refusal_names_the_event_and_the_key(event, fault):
    with pytest.raises(ValueError, match=rf"^Event 2 \('Odd'\): .*{fault}"):
        VENOM.but(events=[BITE, {"name": "Odd", **event}])


def test_a_key_under_an_event_is_sent_to_the_top():
    with pytest.raises(ValueError, match=r"'t' stands under \[\[events\]\]"):
        loads("n = 5\n[[events]]\nafter = 1\ndose = true\nt = 4")


@pytest.mark.parametrize("faces", [Faces(), Faces(10, 8)])
@pytest.mark.parametrize(
    "event",
    [
        MEDIC.but(name="Late, after turn 3: it is cured", after="1d4+1", every=2, chance="1/3"),
        BITE.but(heal="2d4+2", sixes=-2, cure=True, toughness={"bonus": -1, "rerolls": 2}),
        Event(0, toughness={"rerolls": 0, "vulnerable": ["cold", "fire"], "armour": {"cold": 2}}),
    ],
)
def test_an_event_in_words_is_read_back_whole(event, faces):
    assert read_told(told(event, faces), faces) == event
    assert read_told(told(event, faces).replace("turn ", "day "), faces) is None


def test_the_limits():
    with pytest.raises(ValueError, match="21 events, and the limit is 20"):
        VENOM.but(events=[BITE] * 21)
    with pytest.raises(TooLargeError, match="fewer events"):
        aee.analyse(VENOM, events=[MEDIC.but(after="1d20", name=str(i)) for i in range(20)])


def test_idle_turns_are_time_but_not_rolls():
    course = aee.analyse(n=1, t=1, events=["after=1, cure", "after=4, dose", "after=5, cure"])
    assert (course.exact.rolls.mean, course.exact.time.mean) == (2, 5)
    assert list(course.by_roll()["rolled"]) == pytest.approx([1, 0, 0, 0, 1])
    assert course.k_means.sum() == pytest.approx(2)
    runs = course.simulate(20, seed=1)
    assert set(zip(runs["rolls"], runs["idle turns"], strict=True)) == {(2, 3)}
    assert len(set(course.chain.states)) == len(course.chain.states)


def same(one, other):
    assert one.chances == pytest.approx(other.chances, abs=1e-12)
    assert one.rolls.mean == pytest.approx(other.rolls.mean)


def test_past_events_are_gone_but_their_toughness_stays():
    tonic = {"name": "Tonic", "after": 1, "bonus": 1}
    tough = aee.analyse(VENOM, victim={"bonus": 1})
    same(aee.analyse(VENOM, events=[tonic, BITE]).now(rolls=2), tough)
    chancy = aee.analyse(VENOM, events=[tonic | {"chance": 0.5}])
    same(chancy.now(rolls=2), aee.analyse(VENOM))
    same(chancy.now(rolls=2, done=["tonic"]), tough)


def test_a_rolled_time_is_later_than_now_unless_it_is_done():
    course = aee.analyse(VENOM, events=[MEDIC])
    same(course.now(rolls=2), aee.analyse(VENOM, events=[MEDIC.but(after="1d2")]))
    same(course.now(rolls=2, done="The medic"), aee.analyse(VENOM, events=[MEDIC.but(after=1)]))


def test_a_remedy_now_and_a_dose_after_a_cure():
    course = aee.analyse(VENOM, events=[BITE])
    same(course.now(3, rolls=2, then="after=0, sixes=1"), course.now(2, rolls=2))
    dead = course.now(need=0, rolls=1).chances["dead"]
    assert dead == pytest.approx(0.6 * aee.analyse(VENOM).chances["dead"])


def test_faces_lead_through_a_sure_dose_and_idle_turns():
    course = aee.analyse(n=2, t=1, harm=[0, 3], victim={"pools": {"HP": 9}, "recovery": {"HP": 1}})
    course = aee.analyse(course.poison, events=["after=2, dose"]).after([1, 6], [1, 2])
    assert (course.moment.state, course.moment.rolls) == (State(1, 2), 3)
    assert course.victim.wounds == {"HP": 3}


def test_a_pool_that_has_run_out_stays_drained():
    course = aee.analyse(aee.examples()["Cobra venom"]).now(1, live=3, held=0, wounds="STUN=31")
    assert course.drained["STUN"] == 1
    assert list(course.drained_by("STUN", 2)) == [1, 1]
    assert "STUN has run out." in str(course)
    assert "already lost" not in str(course)


@pytest.mark.parametrize(
    ("recovery", "events", "left"),
    [(0, [], 0), (2, [], 4), (0, ["after=0, heal=20"], 9), (2, ["after=1, heal=1"], 5)],
)
def test_points_come_back_from_0(recovery, events, left):
    victim = aee.Victim({"STUN": 9}, fatal=[], recovery={"STUN": recovery})
    course = aee.analyse(n=1, t=9, harm={"STUN": [0, 0, 1]}, victim=victim, max_rolls=3)
    for each in course.now(wounds="9 STUN"), course.now(wounds="12 STUN"):
        assert each.now(then=events).points_left("STUN").pmf(left) == pytest.approx(1)


@pytest.mark.parametrize(
    ("changes", "state", "fault"),
    [
        ({"exhaustion": True}, {"need": 2}, "live must be given"),
        ({"bang": "fading"}, {"need": 2}, "held must be given"),
        ({}, {"locked": 1}, "only Continual"),
        ({"continual": True}, {"locked": 1, "live": 5}, "do not add up"),
        ({"exhaustion": True}, {"live": 0}, "out of dice"),
        ({}, {"need": 0}, "The course is over: cured"),
        ({}, {"wounds": {"HP": 38}}, "is dead"),
        ({}, {"wounds": {"CON": 1}}, "must be one of 'HP'"),
        ({"max_rolls": 3}, {"rolls": 3}, "stops after turn 3"),
        ({"events": [MEDIC]}, {"done": ["medic"]}, "Did you mean 'The medic'"),
    ],
)
def test_a_state_that_cannot_be(changes, state, fault):
    with pytest.raises(ValueError, match=fault):
        aee.analyse(VENOM, **changes).now(**state)


@pytest.mark.parametrize(
    ("rolls", "fault"),
    [
        ([[1, 2, 3]], "Roll 1 needs a face for each live die: 5, not 3"),
        ([[1, 2, 3, 4, 7]], "from 1 to 6, not 7"),
        ([[1, 1, 2, 3, 4]], "wounds must be given"),
        ([[2] * 5] * 2, r"Event 1 \('Second bite'\) was due by turn 2"),
    ],
)
def test_faces_that_do_not_tell(rolls, fault):
    with pytest.raises(ValueError, match=fault):
        aee.analyse(VENOM, events=[BITE]).after(*rolls)


def test_a_typed_state():
    state = read_state('need=2, wounds=7 CON, 3 HP, done=The medic, "Tea, hot", rolls 3')
    assert state == {
        "need": 2,
        "wounds": "7 CON, 3 HP",
        "done": ["The medic", "Tea, hot"],
        "rolls": 3,
    }


def test_the_summary_and_the_card_tell_each_event():
    poison = VENOM.but(events=[BITE, MEDIC])
    bite = "Second bite, after turn 2, with a chance of 60%: another dose."
    assert ("Events", bite) in aee.analyse(poison).summary().lines
    told = steps(AFTER, poison)
    assert [step.name for step in told] == ["idle", "dead", "cured", "event", "event", "again"]
    assert told[3].words == f"{bite} Add 4 to the sixes needed. If it was over, start as at first."
    assert "Roll each event's turn now" in setting_up(poison).words


def test_events_are_added_changed_and_removed_in_a_form():
    form = Form("events")
    widget = form.controls["events"].widget

    def events():
        return form.inputs({"events": widget.value}).get("events", ())

    widget.value = Events().write([BITE, MEDIC])
    widget.forms[0].controls["after"].set("1d6")
    assert events() == (BITE.but(after="1d6"), MEDIC)
    widget.adder.widget.label = "A tonic"
    widget.folds.children[0].children[-1].click()
    assert [each.name for each in events()] == ["The medic", "Tonic"]
    widget.forms[1].controls["chance"].set("often")
    with pytest.raises(ValueError, match=r"Event 2 \('Tonic'\): chance must be"):
        events()


@pytest.mark.parametrize(
    ("event", "fault"),
    [
        ("heal=5 poison", "Heal HP instead"),
        ("heal=5 HP, hit points=2", "twice"),
        ("resists=posion", "the harm is to 'poison'"),
    ],
)
def test_an_event_that_would_miss_its_mark(event, fault):
    with pytest.raises(ValueError, match=f"Event 1: .*{fault}"):
        VENOM.but(harm={"poison": [1]}, events=[f"after=1, {event}"])


def test_an_ability_is_not_taken_for_a_key():
    (event,) = Events().check("events", "after=1, heal=1d4 HP, CHA=2")
    assert event.heal == {"HP": "1d4", "CHA": 2}


def test_idle_turns_are_not_called_rolls():
    course = aee.analyse(VENOM, events=["after=1, cure", "after=4, dose", "after=5, cure"])
    how_long = dict(course.summary().lines)["How long"]
    assert "5 turns" in how_long
    assert "rolled 2 times" in how_long
    assert aee.aftermath(course).by_roll().headings[0] == "by turn"


@pytest.mark.parametrize("heal", ["1d4 per day", "2/day", "lots"])
def test_advice_on_healing_does_not_speak_of_harm(heal):
    with pytest.raises(ValueError, match=r"Give only the points.*how often"):
        Event(1, heal=heal)
