import pytest

import amber_sheet as amber
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.rules.building import editing, house_rules, library
from amber_sheet.rules.model.records import Object
from amber_sheet.rules.play import rolling
from amber_sheet.rules.play.hold import spend_hold
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.rules.sheets import features
from tests.making import campaign, problems, sheet_of

LUCK = "Trust to luck"


def test_a_tables_rung_opens_above_ours_and_sets_the_capacity():
    rung = {"id": "uses-11", "needs": "uses-9", "instead": True, "capacity": 11}
    c = campaign(version=2, features=[rung], objects={"o": {}})
    assert "uses-11" not in sheet_of(c, "o")["open"]
    c = features.take(features.take(c, "o", "uses-9", climbing=True), "o", "uses-11")
    assert (sheet_of(c, "o")["capacity"], c.catalog.ladders("object")["Uses"][-1].id) == (11, "uses-11")


def test_features_that_need_each_other_are_problems_and_are_not_offered():
    ring = [{"id": "a", "needs": "b"}, {"id": "b", "needs": "a"}]
    c = campaign(version=2, features=ring, objects={"o": {}})
    assert (len(problems(c)), len(sheet_of(c, "o")["open"])) == (2, 13)


def test_a_removed_feature_stays_on_its_sheets_under_its_name(example):
    c = house_rules.remove_feature(example, 0)
    assert c.records == example.records
    for file in (c, amber.hand_out(c, "tavish")):
        assert problems(file) == ["“always returns” is no longer one of this table's features."]


@pytest.fixture
def lucky(example):
    return amber.roll(
        editing.edit(example, "corvin", harm=("taxed",)), "corvin", "fortune", move=LUCK, dice=(6, 6)
    )


def spent(c, option):
    move = rolling.own_move(c, "trust-to-luck")
    return spend_hold(c, "corvin", LUCK, move.options[option])


def test_lucks_forward_arrives_and_is_good_once_for_four_traits(lucky):
    c = spent(lucky, 1)
    forward = sheet_of(c, "corvin")["forwards"]
    with pytest.raises(amber.RuleError, match="only for endurance"):
        amber.roll(c, "corvin", "fortune", forwards=forward)
    c = amber.roll(c, "corvin", "psyche", forwards=forward, dice=(3, 3))
    assert "+1 forward from Trust to luck = 7" in sentence(c, next(reversed(c.log)))
    assert (sheet_of(c, "corvin")["forwards"], c.records["corvin"].hold) == ([], {LUCK: 2})


def test_lucks_object_and_respite_arrive_and_go_when_struck(lucky):
    c = spent(spent(lucky, 4), 0)
    assert (c.records.naming("corvin", Object)[-1].allowance, c.records["corvin"].harm) == (1, ())
    for line in [line for line in c.log if line.kind == "hold"]:
        c = strike(c, line)
    assert c.records == lucky.records


@pytest.mark.parametrize("renamed", [False, True])
def test_lucks_hold_ends_with_the_scene_and_other_hold_does_not(lucky, renamed):
    c = amber.roll(lucky, "corvin", "psyche", move="Read a person", dice=(6, 6))
    c = house_rules.edit_move(c, "trust-to-luck", name="Chance") if renamed else c
    assert amber.new_scene(c).records["corvin"].hold == {"Read a person": 3}


def test_hold_that_ended_in_both_files_ends_once(lucky):
    copy = amber.roll(
        amber.new_scene(amber.hand_out(lucky, "corvin")), "corvin", "fortune", move=LUCK, dice=(6, 6)
    )
    assert amber.merge(amber.new_scene(lucky), copy).records["corvin"].hold == {LUCK: 3}


@pytest.mark.parametrize(("favored", "choices"), [(False, 1), (True, 2)])
def test_the_supernally_favored_choose_more_in_a_psychic_struggle(example, favored, choices):
    attempt = rolling.Attempt("corvin", "psyche", "psychic-struggle", favored=favored)
    assert sheet_of(rolling.roll(example, attempt, (4, 4), "r"), "corvin")["last_roll"]["choices"] == choices


def test_a_limited_move_is_for_those_whose_advance_brings_it(example):
    assert amber.roll(example, "corvin", "warfare", move="Stand guard") is not example
    with pytest.raises(amber.RuleError, match="only for those"):
        amber.roll(example, "maren", "warfare", move="Stand guard")
    assert problems(house_rules.remove_move(example, "stand-guard")) == []


def test_a_new_campaign_has_the_basic_moves_and_an_old_one_can_add_them():
    old = campaign(objects={"trust-to-luck": {}})
    added = library.bring_in(old, library.missing_basic_moves(old))
    assert [move.name for move in added.moves] == [move.name for move in editing.new_campaign().moves]
    assert (len(added.moves), library.missing_basic_moves(added), problems(added)) == (9, [], [])


def test_bringing_in_takes_what_a_feature_needs_and_changes_nothing_the_second_time(example):
    mine = campaign(version=2, features=[{"id": "returns", "label": "ours"}], house_rules={"base_uses": 4})
    found = library.imports(mine, example)
    assert [one.entry for one in found if one.replaces] == [
        example.features[0],
        library.HouseRule("base_uses", 3),
    ]
    famous = library.bring_in(mine, [one for one in found if one.entry == example.features[2]])
    assert ([one.label for one in famous.features], problems(famous)) == (["ours", "famous", "rumoured"], [])
    whole = library.bring_in(mine, found)
    assert (library.imports(whole, example), len(whole.features)) == ([], 3)


def test_a_roll_that_is_struck_takes_with_it_what_its_hold_bought(lucky):
    c = strike(spent(spent(lucky, 4), 1), next(reversed(lucky.log)))
    assert (len(c.records), c.records["corvin"].hold) == (len(lucky.records), {})
    assert sheet_of(c, "corvin")["forwards"] == []
