import pytest

import amber_sheet as amber
from amber_sheet.presentation.log_text import sentence
from amber_sheet.presentation.map_layout import map_layout
from amber_sheet.rules.building import editing, ties
from amber_sheet.rules.building.ties import Role
from amber_sheet.rules.model.records import Tie
from amber_sheet.rules.play import handing_over
from tests.making import problems, reloaded


def test_a_tie_goes_to_the_players_at_its_ends_and_to_no_other(example):
    c = ties.add_tie(example, "new", "corvin", Role("patron", False), "maren")
    assert [who for who in ("corvin", "maren", "tavish") if "new" in amber.hand_out(c, who).records] == [
        "corvin",
        "maren",
    ]


def test_a_player_lists_a_tie_by_plain_name_and_sends_it_in(example):
    copy = ties.add_tie(
        amber.hand_out(example, "tavish"), "new", "tavish", Role("debt", True), None, "Old Pell"
    )
    merged = amber.merge(example, reloaded(copy))
    tie = merged.the(Tie, "new")
    assert (tie.start, tie.name, problems(merged), list(amber.compare(merged, copy))) == (
        "tavish",
        "Old Pell",
        [],
        [],
    )


def test_what_is_lent_stays_in_its_owners_copy_to_be_read(example):
    c = handing_over.lend(example, "winterthorn", "maren")
    owner, borrower = amber.hand_out(c, "corvin"), amber.hand_out(c, "maren")
    assert (owner.records["winterthorn"].stub, borrower.records["winterthorn"].stub) == (True, False)
    with pytest.raises(amber.RuleError):
        editing.edit(owner, "winterthorn", notes="Mine")
    assert (problems(owner), list(amber.compare(c, owner))) == ([], [])
    back = handing_over.give(c, "winterthorn", "corvin")
    assert back.records == example.records
    assert [line.how for line in list(back.log)[-2:]] == ["lent", "returned"]


def test_a_conquest_is_logged_and_leaves_the_realm_troubled(example):
    c = handing_over.take_by_force(example, "march", "tavish", troubled=True)
    march = c.records["march"]
    assert (march.ruler, march.secure, march.unchallenged) == ("tavish", False, False)
    assert all(name in sentence(c, list(c.log)[-1]) for name in ("Tavish", "Corvin", "The Thistle March"))


def test_every_players_map_has_what_is_known_and_no_more(example):
    def names(c):
        return {spot.name for spot in map_layout(amber.hand_out(c, "tavish")).spots if spot.record}

    known = editing.edit(example, "march", known=True)
    assert ("Amber" in names(example), "Thistledown" in names(example), "Thistledown" in names(known)) == (
        True,
        False,
        True,
    )
    assert "Thistledown" not in names(editing.edit(known, "march", hidden=True))
