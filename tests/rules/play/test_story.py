from functools import partial, reduce

import pytest

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.chronicle import history_of, story_of
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.advances import take_advance
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.play.story import with_story_logged
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.rules.sheets import features, ties


def played(c, *steps):
    return reduce(lambda c, step: with_story_logged(c, step(c)), steps, c)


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
        "Maren earns 2 experience.",
        "The Tolls is challenged.",
        "Tavish now has The Mill.",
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


def test_between_sessions_the_players_have_a_story_and_the_mcs_prep_has_none(example):
    c = played(
        example,
        edit("quill", harm=("taxed",)),
        partial(editing.create, kind="object", id="prop", holder="quill"),
        partial(editing.create, kind="character", id="newcomer"),
        partial(editing.create, kind="object", id="heirloom", holder="newcomer"),
        edit("corvin", harm=()),
    )
    assert story(c) == ["Corvin is no longer bloodied."]


def test_what_a_line_says_is_not_told_twice_and_a_struck_one_takes_back_quietly(example):
    c = amber.begin_session(example)
    rolled = played(c, lambda c: amber.roll(c, "maren", c.records["maren"].highlighted[0]))
    assert (rolled.records["maren"].experience, story(rolled)) == (6, [])
    struck = played(rolled, lambda c: strike(c, list(c.log)[-1]))
    assert story(struck) == ["A roll by Maren was struck from the log."]


def test_an_advance_tells_what_it_brought(example):
    gift = Gift(thing="crown", new="object", name="The Crown")
    advance = Advance.of(id="heir", name="Heirloom")
    c = played(example, lambda c: take_advance(c, "maren", advance, [gift], paying=False))
    assert story(c) == ["Maren takes the major advance “Heirloom”.", "Maren now has The Crown."]


def test_a_players_story_is_in_their_copy_at_once_and_in_both_files_once(example):
    c = amber.begin_session(example)
    copy = played(
        amber.hand_out(c, "maren"),
        lambda c: amber.roll(c, "maren", c.records["maren"].highlighted[0]),
        edit("maren", harm=("taxed",), experience=8),
    )
    c = amber.merge(amber.merge(c, copy), copy)
    back = amber.merge(copy, amber.hand_out(c, "maren"))
    assert story(copy) == story(c) == story(back) == ["Maren is taxed.", "Maren earns 2 experience."]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_tie_that_has_ended_stays_in_its_players_history_unless_it_was_hidden(example, hidden):
    c = played(example, edit("tie-relief", hidden=hidden), partial(editing.delete, id="tie-relief"))

    def ties_in(file):
        return [line.what for line in file.log if getattr(line, "tie", None)]

    assert ties_in(c) == ["tied", "untied"]
    assert ties_in(amber.hand_out(c, "maren")) == ([] if hidden else ["tied", "untied"])
    assert ties_in(amber.hand_out(c, "tavish")) == ties_in(for_the_table(c)) == []


def test_what_a_tie_was_while_it_was_hidden_is_never_told(example):
    def secret(c):
        return editing.edit(
            ties.add_tie(c, "new", "quill", ties.Role("patron", True), "maren"), "new", hidden=True
        )

    c = played(example, secret, edit("new", hidden=False, bond="debt", start="tavish"))
    for file in (c, played(c, partial(editing.delete, id="new"))):
        assert "patron" not in str(story(amber.hand_out(file, "maren")))


def test_a_struck_line_in_a_players_file_leaves_the_rest_of_their_story(example):
    c = amber.roll(amber.begin_session(example), "maren", example.records["maren"].highlighted[0])
    copy = amber.hand_out(c, "maren")
    copy = editing.edit(strike(copy, next(reversed(copy.log))), "maren", harm=("crippled",), experience=9)
    assert story(amber.merge(c, copy))[1:] == [
        "Maren is crippled.",
        "Maren earns 4 experience.",
    ]
