import pytest

import amber_sheet as amber
from amber_sheet.presentation.sentences.character_text import holdings_in_force
from amber_sheet.presentation.sentences.log_text import roll_outcome, sentence, terms_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.play import acting, rolling
from amber_sheet.storage.format.writing import write_campaign
from tests.making import reloaded


def rolled(c, word, rated, **more):
    c = amber.roll(c, "corvin", word, dice=(3, 4), rated_by=rated, **more)
    return c, list(c.log)[-1]


@pytest.mark.parametrize(
    ("word", "rated", "total"),
    [
        ("warfare", "winterthorn", 9),
        ("strength", "winterthorn", 8),
        ("psyche", "winterthorn", 6),
        ("might", "march", 9),
        ("magic", "march", 8),
        ("wealth", "march", 6),
        ("might", "gannet", 8),
        ("magic", "thistledown", 6),
    ],
)
def test_a_rating_stands_in_place_of_a_trait(example, word, rated, total):
    c, roll = rolled(example, word, rated)
    assert (roll.total, roll.rated_by) == (total, rated)
    assert list(reloaded(c).log)[-1] == roll


def test_the_log_says_whose_rating_it_was(example):
    c, roll = rolled(example, "might", "march")
    assert sentence(c, roll).startswith(
        "Corvin rolls The Thistle March's Might: 3+4 +2 rating of The Thistle March = 9"
    )


def test_a_rating_checks_no_experience_though_its_trait_is_highlighted(example):
    c = editing.edit(example, "corvin", highlighted=("warfare",), experience=0)
    assert rolled(c, "warfare", "winterthorn")[0].records["corvin"].experience == 0
    assert rolled(c, "warfare", None)[0].records["corvin"].experience == 1


def test_another_object_helps_a_rating(example):
    assert rolled(example, "stamina", "winterthorn", using=["ember"])[1].superiorities == 1


@pytest.mark.parametrize(
    ("word", "rated", "more", "why"),
    [
        ("presence", "signet", {}, "The Lesser Signet is not Corvin's"),
        ("might", "winterthorn", {}, "no rating called “might”"),
        ("warfare", "march", {}, "no rating called “warfare”"),
        ("warfare", ["ember"], {}, "Only an object, shadow, location or realm"),
        ("warfare", "maren", {}, "Only an object, shadow, location or realm"),
        ("warfare", "nothing", {}, "none has the id “nothing”"),
        ("warfare", "winterthorn", {"using": ["winterthorn"]}, "no advantage to its own rating"),
        ("warfare", "winterthorn", {"move": "rule", "target": "march"}, "only in a plain roll"),
    ],
)
def test_what_cannot_be_rolled_says_why(example, word, rated, more, why):
    with pytest.raises(amber.RuleError, match=why):
        rolled(amber.begin_session(example), word, rated, **more)


def test_a_tribute_comes_untroubled_for_the_session_and_no_number_changes(example):
    c = amber.roll(
        amber.begin_session(example), "corvin", "warfare", move="rule", target="march", dice=(6, 6)
    )
    c = amber.choose(c, "corvin", ["respect", "forward", "tribute"])
    assert holdings_in_force(c, c.records["corvin"]) == {"march": "+1 forward, untroubled"}
    for rated, total in (("march", 9), ("gannet", 8)):
        after, roll = rolled(c, "might", rated)
        assert (roll.total, roll_outcome(after, roll)) == (
            total,
            "This tribute comes untroubled this session.",
        )
    assert not rolled(c, "wealth", "march")[1].untroubled
    later, roll = rolled(amber.begin_session(amber.end_session(c)), "might", "march")
    assert roll_outcome(later, roll) == "This tribute may not come untroubled this session."


def test_a_rated_roll_travels_once_and_outlives_its_object(example):
    mc = amber.begin_session(example)
    copy, roll = rolled(amber.hand_out(mc, "corvin"), "warfare", "winterthorn")
    merged = amber.merge(amber.merge(editing.give(mc, "winterthorn", "maren"), copy), copy)
    assert [line.total for line in merged.log if line.id == roll.id] == [9]
    gone = reloaded(editing.delete(merged, "winterthorn"))
    assert terms_phrase(gone, roll.trait, roll.terms) == "+2 rating of Winterthorn"


def test_the_rating_of_something_hidden_does_not_name_it_to_its_holder(example):
    mc = editing.edit(amber.begin_session(example), "ember", hidden=True)
    mc = rolled(mc, "stamina", "ember")[0]
    assert b'ember"' not in write_campaign(amber.hand_out(mc, "corvin")).lower().replace(b"member", b"")


@pytest.mark.parametrize(
    ("use", "fits"),
    [
        ("psyche", {"psyche"}),
        ("strength", {"strength"}),
        ("stamina", {"endurance", "stamina", "strength"}),
        ("power", {"endurance", "stamina", "strength", "psyche", "fortune"}),
    ],
)
def test_a_penalty_fits_the_rolls_that_oppose_it(example, use, fits):
    act = list(amber.object_move(example, "bailiff", "power", against="corvin").log)[-1].but(use=use)
    tried = {"endurance", "stamina", "strength", "psyche", "fortune"}
    assert {trait for trait in tried if rolling.penalty_fits(act, trait)} == fits


def test_an_object_is_never_aimed_at_its_own_holder_unasked(example):
    c = editing.give(example, "astrolabe", "maren")
    assert acting.usual_target(c, c.records["astrolabe"]).id == "corvin"
