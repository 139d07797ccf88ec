import pytest

import amber_sheet as amber
from amber_sheet.exchange.merge.merging import comparison
from amber_sheet.rules.building import advances, editing, schemes
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.play.hold import spend_hold
from amber_sheet.storage.format.writing import write_campaign
from tests.making import sheet_of

LUCK = "Trust to luck"


@pytest.fixture
def mc(example):
    return editing.edit(editing.edit(example, "corvin", experience=20), "second-bloom", any=True)


def bought(c, name, *gifts):
    return advances.take_advance(c, "corvin", Advance(id=name, name=name), gifts, paying=True)


def test_an_advance_from_a_session_not_yet_begun_is_paid_for_as_it_comes(mc):
    merged = amber.merge(mc, bought(amber.begin_session(amber.hand_out(mc, "corvin")), "Early"))
    assert (merged.records["corvin"].experience, merged.records["corvin"].advances[-1].name) == (0, "Early")


def test_experience_that_both_sides_spent_is_a_clash(mc):
    changes = amber.compare(bought(mc, "Ours"), bought(amber.hand_out(mc, "corvin"), "Theirs"))
    assert [change.clash for change in changes] == [True]


@pytest.mark.parametrize(("prefer", "allowance"), [("mine", 3), ("theirs", 4)])
def test_a_scheme_that_both_sides_brought_off_grants_once(mc, prefer, allowance):
    copy = schemes.bring_off(amber.hand_out(mc, "corvin"), "second-bloom", [Gift("ember", 3)])
    merged = amber.merge(schemes.bring_off(mc, "second-bloom", [Gift("ember", 2)]), copy, prefer=prefer)
    assert sheet_of(merged, "ember")["allowance"] == allowance


def test_the_second_of_two_advances_keeps_the_picks_already_made(mc):
    copy = amber.hand_out(mc, "corvin")
    for name in "XY":
        copy = advances.take_advance(copy, "corvin", Advance(id=name), [Gift("gannet", 1)], paying=False)
    assert sheet_of(comparison(mc, copy).merged([1]), "gannet")["allowance"] == 2


def test_a_removed_advance_that_paid_for_a_thing_that_changed_hands_is_a_clash(mc):
    mc = editing.give(mc, "ember", "maren")
    copy = advances.remove_advance(amber.hand_out(mc, "corvin"), "corvin", "corvin-horseman")
    (change,) = amber.compare(mc, copy)
    assert (change.clash, "Ember: Nothing pays for it" in change.text) == (True, True)
    assert amber.merge(mc, copy, prefer="theirs").records["ember"].grants == ()


def test_a_thing_that_changes_hands_does_not_name_the_scheme_behind_it(mc):
    mc = editing.give(schemes.bring_off(mc, "second-bloom", [Gift("ember", 2)]), "ember", "maren")
    assert b"bloom" not in write_campaign(amber.hand_out(mc, "maren"))


@pytest.mark.parametrize("ends_it_too", [False, True])
def test_hold_spent_at_home_and_ended_at_the_table_costs_the_next_roll_nothing(mc, ends_it_too):
    def lucky(c):
        return amber.roll(c, "corvin", "fortune", move=LUCK, dice=(6, 6))

    copy = spend_hold(
        amber.hand_out(mc := lucky(mc), "corvin"), "corvin", LUCK, "A way in, out, past or through"
    )
    mc, copy = amber.new_scene(mc), amber.new_scene(copy) if ends_it_too else copy
    mc = amber.merge(mc, copy := lucky(amber.merge(copy, amber.hand_out(mc, "corvin"))))
    copy = amber.merge(copy, amber.hand_out(mc, "corvin"))
    assert [c.records["corvin"].hold for c in (mc, copy)] == [{LUCK: 3}] * 2
