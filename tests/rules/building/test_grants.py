import pytest

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.sentences.character_text import creation_hint
from amber_sheet.presentation.sentences.grant_text import first_grant_phrase, starting_advances_phrase
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.presentation.sentences.thing_text import picks_summary
from amber_sheet.rules.building import advances, editing, schemes
from amber_sheet.rules.building.grants import Gift, delete_leftover
from amber_sheet.rules.building.ideas import ideas, take_idea
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Location
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.storage.format.writing import write_campaign
from tests.making import campaign, problems, reloaded, sheet_of

KNACK = Advance(id="knack", name="A knack", size="minor", raises="warfare")


@pytest.mark.parametrize(
    ("allowance", "grants", "expected"),
    [
        (None, [{"picks": 3, "extra": 1}, {"picks": 2}], (5, 4)),
        (2, [{"picks": 1}], (3, 3)),
        (None, [{"extra": 2}], (None, 5)),
    ],
)
def test_grants_add_to_the_allowance_and_the_capacity(allowance, grants, expected):
    c = campaign(version=2, objects={"o": {"allowance": allowance, "grants": grants}})
    assert (sheet_of(c, "o")["allowance"], sheet_of(c, "o")["capacity"], problems(c)) == (*expected, [])


def test_picks_made_with_no_limit_are_kept_and_those_of_a_removed_advance_are_a_problem():
    held = ["real", "traverse", "motives", "personality"]
    c = campaign(characters={"a": {}}, objects={"o": {"holder": "a", "features": held}})
    c = advances.take_advance(c, "a", KNACK, [Gift("o", picks=2)], paying=False)
    assert (picks_summary(c, c.records["o"]), problems(c)) == ("4 of 4 features · from A knack", [])
    c = advances.remove_advance(c, "a", "knack")
    assert (problems(c), c.records["a"].traits) == (
        ["It has 4 features, and is allowed 0."],
        {},
    )


def test_an_advance_is_paid_for_and_logged_and_striking_it_takes_it_all_back(example):
    start = editing.edit(example, "corvin", experience=12)
    c = advances.take_advance(start, "corvin", KNACK, [Gift("ember", 1, 1)], paying=True)
    line = next(reversed(c.log))
    assert sentence(c, line) == "Corvin takes the minor advance “A knack”, for 10 experience."
    assert (sheet_of(c, "corvin")["experience"], sheet_of(c, "corvin")["traits"]["warfare"]) == (2, 3)
    assert (sheet_of(c, "ember")["allowance"], sheet_of(c, "ember")["capacity"]) == (2, 4)
    assert strike(c, line).records == start.records
    with pytest.raises(amber.RuleError, match="Needs 10"):
        advances.take_advance(c, "corvin", KNACK.but(id="again"), paying=True)


def test_a_grant_stays_with_its_thing_and_outlives_its_giver(example):
    c = editing.delete(editing.give(example, "ember", "maren"), "corvin")
    assert (picks_summary(c, c.records["ember"]), problems(c)) == ("1 of 1 feature · from Horseman", [])


@pytest.mark.parametrize(
    ("majors", "minors", "forfeit", "hint"),
    [
        (0, 0, "", "3 major and 1 minor to take"),
        (3, 1, "", "✓ all taken"),
        (1, 5, "", "✓ all taken"),
        (0, 7, "", "keep at least one major"),
        (4, 1, "", "1 major too many"),
        (4, 1, "My name", "✓ all taken"),
        (0, 9, "My name", "✓ all taken"),
    ],
)
def test_creation_counts_advances_with_the_trades(majors, minors, forfeit, hint):
    taken = [{"size": "major"}] * majors + [{"size": "minor"}] * minors
    c = campaign(version=2, characters={"a": {"advances": taken, "forfeit": forfeit}})
    assert (starting_advances_phrase(c.records["a"]), problems(c)) == (hint, [])


def test_version_1_keeps_every_advance_that_was_typed():
    c = campaign(characters={"a": {"major_advances": ["Twin", "Twin", ""], "minor_advances": ["Twin"]}})
    kept = reloaded(c).records["a"].advances
    assert [(one.name, one.size) for one in kept] == [
        *[("Twin", "major")] * 2,
        ("", "major"),
        ("Twin", "minor"),
    ]
    assert (len({one.id for one in kept}), problems(c)) == (4, [])


def test_a_scheme_is_brought_off_once_its_caveats_are_met(example):
    gifts = [Gift("garden", picks=2, new="location", name="A garden"), Gift("winterthorn", picks=1)]
    with pytest.raises(amber.RuleError, match="Every caveat"):
        schemes.bring_off(example, "second-bloom", gifts)
    c = schemes.bring_off(
        editing.edit(example, "second-bloom", any=True), "second-bloom", gifts, "It flowers"
    )
    assert [sheet_of(c, id)["allowance"] for id in ("garden", "winterthorn")] == [2, 9]
    assert ("garden" in amber.hand_out(c, "corvin").records, problems(c)) == (True, [])
    for theirs in (
        amber.hand_out(c, "maren"),
        for_the_table(c),
        for_the_table(editing.delete(c, "second-bloom")),
    ):
        assert not any(word in write_campaign(theirs) for word in (b"bloom in winter", b"It flowers."))


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"objects": {"o": {"grants": [{"id": "g", "source": "x"}]}}}, "grant “g”, “source”"),
        ({"objects": {"o": {"grants": [{"id": "g", "extra": -1}]}}}, "grant “g”, “extra”"),
        ({"objects": {"o": {"grants": [{"id": "g"}, {"id": "g"}]}}}, "“id” “g”"),
        ({"schemes": {"s": {"caveats": [{"id": "c", "kind": "halp"}]}}}, "In “c”, “kind”"),
        ({"schemes": {"s": {"caveats": [{}] * 5}}}, "5 “caveats”"),
        ({"schemes": {"s": {"schemer": "x"}}}, "“schemer” names “x”"),
        ({"characters": {"a": {"advances": [{"id": "v", "raises": "power"}]}}}, "In “v”, “raises”"),
        ({"characters": {"a": {"advances": [{"name": "V", "moves": ["x"]}]}}}, "advance “V”, “moves”"),
        ({"features": [{"id": "real"}]}, "“real” is not offered: its “id”"),
        ({"features": [{"id": "f", "kind": "place"}]}, "“f” is not offered: its “kind”"),
        ({"features": [{"id": "f", "needs": "x"}]}, "“f” is not offered: its “needs”"),
        ({"features": [{"id": "f", "excludes": "x"}]}, "feature “f”, “excludes”"),
    ],
)
def test_a_broken_entry_is_a_problem_that_names_it_and_its_field(parts, said):
    c = campaign(version=2, **parts)
    assert [said in problem for problem in problems(c)] == [True]
    assert reloaded(c) == c


def test_a_raise_is_not_held_against_a_new_characters_traits():
    c = campaign(characters={"a": {"traits": {"warfare": 2, "psyche": 1}}})
    who = advances.take_advance(c, "a", KNACK, paying=False).records["a"]
    assert (who.traits["warfare"], creation_hint(who)) == (3, "✓ they sum to 3, before advances")


def test_a_first_grant_pays_for_the_picks_already_made_and_says_so():
    c = campaign(characters={"a": {}}, objects={"o": {"holder": "a", "features": ["real", "traverse"]}})
    assert (
        first_grant_phrase(c, Gift("o", picks=3)) == "This pays first for the 2 features that it has already."
    )
    assert first_grant_phrase(c, Gift("o", picks=1)).endswith("this pays for 1 of them.")
    c = advances.take_advance(c, "a", KNACK, [Gift("o", picks=3)], paying=False)
    assert picks_summary(c, c.records["o"]) == "2 of 3 features · from A knack"


@pytest.mark.parametrize(
    "steps", [[(4,)], [(1,), (4,)], [(9,), (4,)], [(1,), (1, 3)], [(3,), (3, 1)]], ids=str
)
def test_the_same_grants_give_the_same_allowance_in_whatever_steps(steps):
    c = campaign(characters={"a": {}}, objects={"o": {"features": ["real", "traverse", "motives"]}})
    for picks in steps:
        c = advances.set_advance(c, "a", KNACK, [Gift("o", n, id=f"g{at}") for at, n in enumerate(picks)])
    assert sheet_of(reloaded(c), "o")["allowance"] == 4
    assert sheet_of(advances.set_advance(c, "a", KNACK, [Gift("o", 1, id="g0")]), "o")["allowance"] == 3


def test_a_struck_advances_realm_stays_with_a_problem_and_goes_in_one_step():
    start = amber.begin_session(campaign(version=4, characters={"a": {"experience": 20}}))
    c = take_idea(start, "a", ideas()["realm"], Advance(id="land"))
    c = strike(c, next(reversed(c.log)))
    assert problems(c) == ["Nothing pays for it: the advance or scheme that did is gone."] * 2
    castle = c.records.every(Location)[0].id
    assert [record.id for record in delete_leftover(c, castle).records] == ["a"]
    assert len(problems(advances.set_advance(c, "a", KNACK, [Gift(castle, 2)]))) == 1
