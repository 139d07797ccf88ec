from functools import partial, reduce

import amber_sheet as amber
from amber_sheet.presentation.chronicle import history_of, story_of
from amber_sheet.presentation.log_text import sentence
from amber_sheet.rules.building import editing, features, ties
from amber_sheet.rules.play.story import told


def played(c, *steps):
    return reduce(lambda c, step: told(c, step(c)), steps, c)


def edit(id, **fields):
    return partial(editing.edit, id=id, **fields)


def story(c):
    return [sentence(c, line) for line in story_of(c, 2)]


def test_a_session_tells_what_happens_in_it(example):
    c = played(
        amber.begin_session(example),
        edit("maren", harm=("taxed",)),
        edit("maren", experience=6),
        edit("maren", experience=7),
        edit("tolls", unchallenged=False),
        partial(editing.create, kind="location", id="mill", holder="tavish"),
        edit("mill", name="The Mill"),
        partial(ties.add_tie, id="new", own="tavish", role=ties.Role("patron", False), other="maren"),
        edit("second-bloom", state="dropped"),
        amber.new_scene,
        edit("maren", harm=()),
    )
    assert story(c) == [
        "Maren is taxed.",
        "Maren checks 2 experience.",
        "The Tolls is challenged.",
        "Tavish comes by The Mill.",
        "Maren is now patron of Tavish.",
        "The scheme “Make Winterthorn bloom in winter” is dropped.",
        "Maren is no longer taxed.",
    ]
    copy = amber.hand_out(c, "tavish")
    assert [sentence(copy, line) for line in history_of(copy, ["tavish"])] == story(c)[4:2:-1]
    assert list(amber.compare(c, copy)) == []


def test_what_is_taken_back_at_once_and_building_a_sheet_leave_nothing(example):
    start = amber.begin_session(example)
    c = played(
        start,
        *(edit("maren", harm=harm) for harm in (("taxed",), ("taxed", "pressed"), ("pressed",), ())),
        *(edit("maren", experience=n) for n in (6, 5)),
        partial(editing.create, kind="object", id="slip", holder="maren"),
        partial(editing.delete, id="slip"),
        lambda c: features.drop(c, "winterthorn", "real"),
    )
    assert c.log == start.log


def test_nothing_is_told_between_sessions_or_twice(example):
    assert played(example, edit("maren", harm=("taxed",))).log is example.log
    c = amber.begin_session(example)
    rolled = played(c, lambda c: amber.roll(c, "maren", c.records["maren"].highlighted[0]))
    assert (rolled.records["maren"].experience, story(rolled)) == (6, [])
