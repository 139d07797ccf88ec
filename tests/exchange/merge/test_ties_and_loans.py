import pytest

import amber_sheet as amber
from amber_sheet.presentation.pictures.map_layout import map_layout
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.rules.building import editing, schemes
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.records import Tie
from amber_sheet.rules.play import handing_over
from amber_sheet.rules.sheets import ties
from amber_sheet.rules.sheets.ties import Role
from amber_sheet.storage.format.writing import write_campaign
from tests.making import problems, reloaded, respect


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


@pytest.fixture
def cabal(example):
    return amber.begin_session(ties.add_tie(example, "new", "corvin", Role("power", True), None, "zqcabal"))


def test_a_due_counts_once_though_its_tie_is_spelled_two_ways(cabal):
    copy = amber.settle_dues(editing.edit(amber.hand_out(cabal, "corvin"), "new", name="Cabal"))
    mc = amber.settle_dues(cabal)
    assert respect(amber.merge(mc, copy), "corvin") == respect(mc, "corvin") != respect(cabal, "corvin")


def test_a_tie_that_is_hidden_takes_its_name_out_of_past_dues(cabal):
    hidden = editing.edit(amber.settle_dues(cabal), "new", hidden=True)
    for c in (hidden, editing.delete(hidden, "new")):
        assert b"zqcabal" not in write_campaign(amber.hand_out(c, "corvin"))


@pytest.mark.parametrize("id", ["winterthorn", "tie-relief"])
def test_deleting_a_borrowed_thing_or_a_tie_to_another_player_is_a_clash(example, id):
    c = handing_over.lend(example, "winterthorn", "maren")
    copy = editing.delete(amber.hand_out(c, "maren"), id)
    assert ([change.clash for change in amber.compare(c, copy)], id in amber.merge(c, copy).records) == (
        [True],
        True,
    )


def test_a_new_tie_to_what_has_since_been_hidden_keeps_its_name_and_earns_nothing(example):
    copy = ties.add_tie(amber.hand_out(example, "corvin"), "new", "corvin", Role("power", True), "exchequer")
    tie = amber.merge(editing.edit(example, "exchequer", hidden=True), copy).records["new"]
    assert (tie.name, tie.dues) == ("The Exchequer", False)


def test_what_a_hidden_scheme_makes_is_hidden(example):
    met = tuple(caveat.but(met=True) for caveat in example.records["second-bloom"].caveats)
    c = editing.edit(example, "second-bloom", hidden=True, caveats=met)
    assert schemes.bring_off(c, "second-bloom", [Gift("new", new="object")]).records["new"].hidden
