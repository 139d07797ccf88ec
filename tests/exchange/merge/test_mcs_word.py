import pytest

import amber_sheet as amber
from amber_sheet.exchange.merge.merging import comparison
from amber_sheet.rules.building import advances, editing
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.sheets import characters, counts, features
from tests.making import campaign


def set_apart(found):
    return [n for n, change in enumerate(found.proposals) if change.needs_word]


def without_word(found):
    return found.merged([n for n, change in enumerate(found.proposals) if not change.needs_word])


@pytest.mark.parametrize(
    ("id", "claim"),
    [
        ("ember", {"yours": True}),
        ("ember", {"allowance": 9}),
        ("ember", {"extra": 2}),
        ("march", {"center": "order"}),
    ],
)
def test_what_is_the_mcs_to_give_is_set_apart_and_merge_still_takes_it(mc, copy, id, claim):
    mc = editing.edit(mc, "amber", center=None)
    copy = editing.edit(copy, id, notes="Mine", **claim)
    found = comparison(mc, copy)
    assert len(set_apart(found)) == 1
    assert without_word(found).records[id] == mc.records[id].but(notes="Mine")
    assert amber.merge(mc, copy).records[id] == mc.records[id].but(notes="Mine", **claim)


def test_tributes_need_the_mcs_word_only_without_nature_as_desired(mc):
    theirs = counts.set_count(amber.hand_out(mc, "corvin"), "thistledown", "might", 1)
    assert set_apart(comparison(mc, theirs)) == []
    theirs = counts.set_count(amber.hand_out(mc, "ysolde"), "brine", "transportation", 1)
    assert set_apart(comparison(mc, theirs)) == [0]


def test_a_high_trait_needs_the_mcs_word_unless_an_advance_explains_it(mc, copy):
    assert set_apart(comparison(mc, characters.set_trait(copy, "corvin", "psyche", 2))) == []
    assert set_apart(comparison(mc, characters.set_trait(copy, "corvin", "psyche", 3))) == [0]
    knack = Advance(id="knack", name="A knack", raises="warfare")
    raised = advances.take_advance(copy, "corvin", knack, [Gift("gannet", 1)], paying=False)
    assert raised.records["corvin"].traits["warfare"] > 2
    assert set_apart(comparison(mc, raised)) == []


def test_a_new_thing_arrives_without_what_the_mc_has_not_allowed(mc, copy):
    copy = editing.edit(editing.create(copy, "object", "ring", "corvin"), "ring", yours=True, form="Tin")
    found = comparison(mc, copy)
    ring = without_word(found).records["ring"]
    assert (ring.form, ring.yours, amber.merge(mc, copy).records["ring"].yours) == ("Tin", False, True)
    assert "ring" not in found.merged(set_apart(found)).records


def test_a_refused_claim_is_not_asked_again_and_is_taken_back_from_the_player(mc, copy):
    copy = editing.edit(editing.create(copy, "object", "ring", "corvin"), "ring", yours=True)
    mc = without_word(comparison(mc, copy))
    assert amber.compare(mc, copy) == []
    assert not amber.merge(copy, amber.hand_out(mc, "corvin")).records["ring"].yours


def test_a_character_who_joins_does_so_without_what_the_mc_has_not_allowed(mc):
    mc = editing.edit(mc, "amber", center=None)
    theirs = campaign(
        characters={"brisa": {"traits": {"warfare": 4}}},
        shadows={"isle": {"tributes": {"might": 2}}},
        places={"isles": {"ruler": "brisa", "members": ["isle"], "center": "order"}},
    )
    found = comparison(mc, theirs)
    assert len(set_apart(found)) == 3
    for merged, expected in (
        (without_word(found), (2, {}, None)),
        (amber.merge(mc, theirs), (4, {"might": 2}, "order")),
    ):
        brisa, isle, isles = (merged.records[id] for id in ("brisa", "isle", "isles"))
        assert (brisa.traits["warfare"], dict(isle.tributes), isles.center) == expected


def test_less_than_before_needs_no_word(mc):
    mc = editing.edit(mc, "ember", allowance=3, extra=2)
    copy = editing.edit(amber.hand_out(mc, "corvin"), "ember", allowance=1, extra=0)
    assert set_apart(comparison(mc, copy)) == []


def test_tributes_need_the_mcs_word_until_the_mc_has_taken_in_nature_as_desired(mc):
    copy = features.take(amber.hand_out(mc, "ysolde"), "brine", "nature")
    assert len(set_apart(comparison(mc, counts.set_count(copy, "brine", "transportation", 1)))) == 1
