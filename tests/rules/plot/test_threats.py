"""Threats: advancing them, where they reach, and what players get."""

import pytest

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.pictures.map_layout import map_layout
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.revealing import set_audience
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.story import chronicled
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.rules.plot import threats
from amber_sheet.rules.plot.threats import add_stage, impulse_of
from amber_sheet.rules.sheets.visibility import Audience
from amber_sheet.storage.format.writing import write_campaign
from tests.making import campaign, problems

STAGES = [
    {"id": "a", "text": "It crosses [[inn]] and [[deep]]", "done": True},
    {"id": "b", "text": "zqlater [[home]]"},
    {"id": "c", "text": "It takes [[realm]], and [[far]] again", "done": True},
]


def table(**threat):
    return campaign(
        version=3,
        characters={"me": {}},
        shadows={"far": {"known": True}, "deep": {"hidden": True, "name": "Zqdeep"}, "home": {}, "near": {}},
        locations={"inn": {"shadow": "far"}},
        places={"realm": {"ruler": "me", "members": ["home", "near"]}},
        threats={
            "road": {"name": "Zqroad", "type": "plague", "impulse": "zqwant", "stages": STAGES, **threat}
        },
    )


def for_players(c):
    return [write_campaign(file).decode().lower() for file in (amber.hand_out(c, "me"), for_the_table(c))]


def test_it_reaches_shadows_through_locations_and_realms():
    assert amber.report(table())["threats"] == {
        "road": {"done": 2, "reached": ["far", "deep", "home", "near"]}
    }


def test_advancing_marks_the_first_open_stage_and_turning_back_the_last_done():
    c = amber.advance_threat(table(), "road")
    assert [sentence(c, line) for line in c.log] == ["Zqroad: zqlater Home."]
    with pytest.raises(amber.RuleError, match="no stage left"):
        amber.advance_threat(c, "road")
    c = threats.turn_back(threats.turn_back(c, "road"), "road")
    assert ([one.done for one in c.records["road"].stages], len(c.log)) == ([True, False, False], 0)


def test_striking_a_stage_unmarks_it():
    c = amber.advance_threat(table(), "road")
    assert strike(c, next(iter(c.log))).records["road"] == table().records["road"]


@pytest.mark.parametrize("marks", [{}, {"known": True, "hidden": True}])
def test_players_get_nothing_of_one_that_is_not_known(marks):
    c = editing.edit(amber.advance_threat(table(**marks), "road"), "me", notes="[[road]]")
    assert not any("zq" in text or "road" in text for text in for_players(c))


def test_players_get_only_what_has_happened_of_a_known_one():
    c = table(known=True)
    for text in for_players(c):
        assert "zqroad" in text and "it crosses" in text
        assert not any(word in text for word in ("zqlater", "zqwant", "plague", "zqdeep"))
    copy = amber.hand_out(c, "me")
    assert amber.report(copy)["threats"] == {"road": {"done": 2, "reached": ["far", "home", "near"]}}
    assert [len(trail.spots) for trail in map_layout(copy).trails] == [3]
    with pytest.raises(amber.RuleError):
        amber.advance_threat(copy, "road")


def test_what_players_get_does_not_depend_on_the_stages_to_come():
    one, other = table(known=True), table(known=True, stages=[STAGES[0], STAGES[2], {"id": "x"}, {"id": "y"}])
    assert list(amber.hand_out(one, "me").records) == list(amber.hand_out(other, "me").records)


def test_a_stage_is_told_to_players_as_it_reads_now():
    c = threats.edit_stage(amber.advance_threat(table(known=True), "road"), "road", "b", text="It waits")
    copy = amber.hand_out(c, "me")
    assert [sentence(copy, line) for line in copy.log] == ["Zqroad: It waits."]
    assert not any("zqlater" in text for text in for_players(c))


def test_a_newer_copy_brings_the_new_stage_and_a_players_copy_changes_no_threat():
    c = table(known=True)
    copy, later = amber.hand_out(c, "me"), amber.advance_threat(c, "road")
    assert amber.report(amber.merge(copy, amber.hand_out(later, "me")))["threats"]["road"]["done"] == 3
    forged = copy.put(copy.records["road"].but(stub=False, stages=()))
    assert amber.merge(later, forged).records["road"] == later.records["road"]


def test_a_stage_follows_a_rename():
    c = editing.rename(table(stages=[{"id": "a", "text": "[[Far]]", "done": True}]), "far", "Yonder")
    assert threats.reached(c, c.records["road"]) == ["far"]


def test_too_many_stages_and_an_unknown_type_are_problems():
    found = problems(table(type="plage", stages=[{"text": "x"}] * 13))
    assert len(found) == 2 and "plague" in found[0]


def test_a_threat_takes_twelve_stages_and_no_more():
    c = campaign(version=3, threats={"t": {"stages": [{}] * 11}})
    c = add_stage(c, "t", "twelfth")
    with pytest.raises(amber.RuleError, match="12 stages at most"):
        add_stage(c, "t", "thirteenth")


def test_the_mcs_own_impulse_stands_in_place_of_its_types(example):
    road = example.records["black-road"].but(impulse="")
    assert impulse_of(road.but(impulse=" to be paid ")) == "to be paid" != impulse_of(road) != ""


def test_a_trail_does_not_show_where_a_hidden_location_lies():
    c = campaign(
        version=3,
        characters={"a": {}},
        shadows={"s": {"known": True}},
        locations={"lair": {"shadow": "s", "hidden": True}},
        threats={"t": {"known": True, "stages": [{"text": "[[lair]]", "done": True}]}},
    )
    trails = [
        amber.hand_out(file, "a").records["t"].trail for file in (c, editing.edit(c, "lair", hidden=False))
    ]
    assert trails == [(), ("s",)]


def test_players_are_not_told_when_someone_who_was_a_secret_first_came():
    c = amber.begin_session(campaign(version=3, characters={"a": {}}))
    c = chronicled(c, c.put(Character(id="spy", name="Spy", npc=True, hidden=True)))
    c = chronicled(c, set_audience(c, "spy", Audience.SHARED))
    assert [line.what for line in amber.hand_out(c, "a").log] == ["begin", "revealed"]
