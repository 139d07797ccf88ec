"""What a realm has yielded and lost, worked out from the log."""

import pytest

import amber_sheet as amber
from amber_sheet.presentation.sentences.realm_history_text import history_rows, history_totals
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.records import Place
from amber_sheet.rules.play.handing_over import take_by_force
from amber_sheet.rules.play.in_force import last_roll
from amber_sheet.rules.play.opening import vouch
from amber_sheet.rules.play.realm_history import paid_by, sessions_of
from amber_sheet.rules.play.story import chronicled
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.rules.sheets.holdings import places_with
from tests.making import EXAMPLE, sheet_of


def step(c, verb, *arguments, **options):
    return chronicled(c, verb(c, *arguments, **options))


def ruled(c, who, place, dice, *options):
    c = amber.roll(c, who, "warfare", move="rule", target=place, dice=dice)
    return amber.choose(c, who, options) if options else c


@pytest.fixture
def contested(example):
    c = ruled(amber.begin_session(example), "corvin", "march", (6, 6), "respect", "tribute", "forward")
    c = amber.begin_session(amber.end_session(step(c, editing.edit, "march", unchallenged=False)))
    c = step(
        step(c, editing.edit, "march", unchallenged=True), take_by_force, "gannet", "quill", troubled=False
    )
    c = step(c, take_by_force, "march", "tavish", troubled=False)
    c = amber.begin_session(amber.end_session(c))
    return ruled(c, "tavish", "march", (6, 6), "respect", "tribute", "forward")


def test_each_session_has_its_roll_its_takings_and_what_befell(contested):
    _, second, third, fourth = history_rows(contested, contested.records["march"])
    assert second == (
        "2",
        "Corvin: 14, a strong hit",
        "Respect, tribute, +1 forward",
        "◆1 ◇2",
        "It is challenged.",
    )
    assert third[:4] == ("3", "Corvin: challenged, so no roll", "", "")
    assert (
        "Lost Gannet Keep to Lord Quill." in third.befell and "Tavish takes The Thistle March" in third.befell
    )
    assert (fourth.roll.endswith("a strong hit"), fourth.paid) == (True, "◆1 ◇1")


def test_totals_are_by_ruler_and_leave_out_what_was_struck(contested):
    totals = history_totals(contested, contested.records["march"])
    assert [(row.roll, row.paid) for row in totals] == [
        ("In all, to Corvin", "◆2 ◇4"),
        ("In all, to Tavish", "◆1 ◇1"),
    ]
    assert sheet_of(contested, "march")["paid"] == {"real": 3, "ephemeral": 5}
    struck = strike(contested, last_roll(contested, "tavish"))
    assert sheet_of(struck, "march")["paid"] == {"real": 2, "ephemeral": 4}


def test_a_player_gets_only_the_rows_of_their_own_rule(contested):
    copy = amber.hand_out(contested, "tavish")
    rows = history_rows(copy, copy.records["march"])
    assert [(row.session, row.paid) for row in rows] == [("3", ""), ("4", "◆1 ◇1")]
    assert "no roll" not in rows[0].roll


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_older_campaign_gets_its_rows_from_its_log(version):
    c = amber.load(EXAMPLE.with_name(f"version-{version}.amber"))
    for place in c.records.every(Place):
        rows = sessions_of(c, place)
        assert rows and sum(sum(row.paid) for row in rows) == sum(paid_by(c, place.id))


def test_a_realm_that_a_conquest_made_begins_there_and_others_keep_their_own_rows(contested):
    (keep,) = places_with(contested, "gannet")
    assert [row.session for row in history_rows(contested, keep)] == ["3", "4"]
    c = step(contested, take_by_force, "market", "tavish", troubled=False)
    assert not any(row.befell for row in history_rows(c, c.records["tolls"]))


def test_vouching_leaves_earlier_rows_alone(example):
    c = step(amber.begin_session(example), editing.edit, "march", unchallenged=False)
    c = amber.begin_session(amber.end_session(amber.begin_session(amber.end_session(c))))
    c = step(c, vouch, c.records["march"])
    assert [row.roll for row in history_rows(c, c.records["march"])[2:]] == [
        "challenged, so no roll",
        "no roll",
    ]
