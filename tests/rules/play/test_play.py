from collections import Counter
from itertools import product

import pytest

import amber_sheet as amber
from amber_sheet.presentation.sentences.log_text import markdown, sentence
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Clock
from amber_sheet.rules.model.lines import Roll
from amber_sheet.rules.play import clock, in_force
from amber_sheet.rules.play.dice import odds
from amber_sheet.rules.play.handing_over import take_by_force
from amber_sheet.rules.play.in_force import last_roll
from amber_sheet.rules.play.opening import openings, vouch, why_closed
from amber_sheet.rules.play.respect import balances_by_session
from amber_sheet.rules.play.rolling import Attempt, reckon
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.rules.sheets import features, harm
from tests.making import campaign, dice_for, problems, reloaded, respect, sheet_of


def table(traits=(), **parts):
    mine = {"holder": "a"}
    return campaign(
        **{
            "characters": {"a": {"traits": dict(traits)}, "b": {}},
            "objects": {
                "cinder": {**mine, "uses": {"psyche": 2}},
                "gem": {**mine, "features": ["real"], "uses": {"psyche": 1}},
            },
            "places": {"amber": {"ruler": "a", "center": "order"}},
        }
        | parts
    )


def rule(c, place, total, *options):
    c = amber.roll(c, "a", "warfare", move="rule", target=place, dice=dice_for(total))
    return amber.choose(c, "a", options) if options else c


def master(c, thing, total, *options, **more):
    c = amber.roll(c, "a", "psyche", move="master", target=thing, dice=dice_for(total), **more)
    return amber.choose(c, "a", options) if options else c


def still_open(c, move):
    return {o.target for o in openings(c) if o.move == move and not why_closed(c, o)}


@pytest.mark.parametrize(("total", "ruling", "mastering"), [(6, 0, 0), (7, 2, 1), (9, 2, 1), (10, 3, 3)])
def test_choices_by_band(total, ruling, mastering):
    c = amber.begin_session(table())
    assert sheet_of(rule(c, "amber", total), "a")["last_roll"]["choices"] == ruling
    assert sheet_of(master(c, "gem", total), "a")["last_roll"]["choices"] == mastering


def test_one_place_in_person_and_each_by_proxy():
    own, proxy = {"ruler": "a"}, {"ruler": "a", "proxy": "Pell"}
    places = {"p": own, "q": own, "x": proxy, "y": proxy, "z": {**proxy, "unchallenged": False}}
    places = {id: place | {"members": [f"{id}-inn"]} for id, place in places.items()}
    c = table(places=places, locations={f"{id}-inn": {} for id in places})
    c = rule(amber.begin_session(c), "p", 2)
    assert still_open(c, "rule") == {"x", "y"}
    assert still_open(rule(rule(c, "x", 2), "y", 2), "rule") == set()
    assert "p" not in still_open(editing.give(c, "p", "b"), "rule")


def test_downtime_opens_mastering_alone():
    c = amber.downtime(table())
    assert (still_open(table(), "master"), still_open(c, "rule"), still_open(c, "master")) == (
        set(),
        set(),
        {"cinder", "gem"},
    )


def test_an_object_never_helps_to_master_itself():
    c = master(master(amber.begin_session(table()), "cinder", 7, "forward"), "gem", 7, "forward")
    for help in ("forwards", "using"):
        with pytest.raises(amber.RuleError, match="never helps"):
            master(c, "cinder", 7, **{help: ["cinder"]})
    after = sheet_of(master(c, "cinder", 7, forwards=["gem"], using=["gem"]), "a")
    assert (after["last_roll"]["total"], after["last_roll"]["advantages"], after["forwards"]) == (
        8,
        1,
        ["cinder"],
    )


def test_mastering_under_each_house_rule():
    def first_roll(mastering):
        c = amber.begin_session(table({"psyche": 3}, house_rules={"mastering": mastering}))
        return master(c, "gem", 6, "respect")

    c = master(master(first_roll("as-written"), "gem", 10, "respect", "yours", "function"), "gem", 3)
    assert (respect(c, "a"), still_open(c, "master")) == ((2, 0), set())
    assert still_open(amber.downtime(c), "master") == {"cinder", "gem"}
    with pytest.raises(amber.RuleError, match="once per window"):
        master(first_roll("respect-once"), "gem", 10, "respect", "yours", "function")
    assert respect(master(amber.downtime(first_roll("respect-once")), "gem", 6, "respect"), "a") == (2, 0)
    assert still_open(first_roll("roll-once"), "master") == {"cinder"}


def test_only_open_options_count():
    c = master(amber.begin_session(table()), "cinder", 10, "function", "forward", "yours")
    c = master(master(c, "cinder", 7, "innocuous"), "cinder", 12)
    assert sheet_of(c, "a")["last_roll"]["choices"] == 1
    assert respect(amber.choose(c, "a", ["respect"]), "a") == (0, 1)


def test_a_waiting_roll_stops_only_its_own_character():
    c = rule(amber.begin_session(table()), "amber", 7)
    for wrong in (["respect"], ["respect", "respect"], ["respect", "function"]):
        with pytest.raises(amber.RuleError):
            amber.choose(c, "a", wrong)
    with pytest.raises(amber.RuleError, match="first make the choices"):
        amber.roll(c, "a", "psyche")
    assert sheet_of(amber.roll(c, "b", "psyche"), "b")["last_roll"]
    assert amber.roll(amber.end_session(c), "a", "psyche")


def test_spending_takes_ephemeral_first():
    c = rule(
        amber.begin_session(amber.gain_respect(table(), "a", 3, reason="")), "amber", 7, "respect", "yours"
    )
    assert respect(amber.spend_respect(c, "a", 5, reason=""), "a") == (4, 0)
    three = amber.spend_respect(c, "a", 3, reason="")
    assert (respect(three, "a"), respect(amber.end_session(three), "a")) == ((5, 1), (5, 0))
    for amount in (10, 0, -1, 1.5, True):
        with pytest.raises(amber.RuleError):
            amber.spend_respect(c, "a", amount, reason="")


def test_what_is_won_between_sessions_lasts_through_the_next():
    c = master(master(amber.downtime(table()), "cinder", 10, "respect", "forward", "innocuous"), "cinder", 2)
    c = amber.begin_session(c)
    assert (respect(c, "a"), sheet_of(c, "a")["forwards"], sheet_of(c, "cinder")["effects"]) == (
        (0, 1),
        ["cinder"],
        ["innocuous"],
    )
    with pytest.raises(amber.RuleError, match="Already given"):
        master(amber.roll(c, "a", "power", forwards=["cinder"]), "cinder", 7, "forward")
    c = amber.end_session(c)
    assert (respect(c, "a"), sheet_of(c, "a")["forwards"], sheet_of(c, "cinder")["effects"]) == (
        (0, 0),
        [],
        [],
    )


def test_past_mastering():
    c = master(amber.begin_session(features.take(table(), "cinder", "innocuous")), "cinder", 7, "yours")
    assert "cinder" in still_open(c, "master")
    c = editing.edit(c, "cinder", yours=True)
    assert "cinder" not in still_open(c, "master")
    roll = sheet_of(amber.roll(c, "a", "psyche", using=["cinder"]), "a")["last_roll"]
    assert (roll["advantages"], roll["superiorities"]) == (1, 1)


def test_a_ledger_line_keeps_its_amount(example):
    c = amber.roll(
        amber.begin_session(example), "corvin", "warfare", move="rule", target="march", dice=(3, 3)
    )
    c = amber.choose(c, "corvin", ["respect", "yours"])
    assert respect(features.drop(c, "gannet", "place-of-power"), "corvin") == respect(c, "corvin") == (3, 2)


def test_house_bonuses_count_and_never_rewrite_a_past_roll():
    c = table(house_rules={"advantage_bonus": 1, "superiority_bonus": 2})
    c = amber.roll(c, "a", "psyche", dice=(1, 1), using=["cinder", "gem"], modifier=-1)
    assert sheet_of(c.but(house_rules=table().house_rules), "a")["last_roll"]["total"] == 2 + 2 + 2 - 1


def test_odds_at_plus_one():
    assert odds(1) == {"miss": 10, "weak": 16, "strong": 10}


@pytest.mark.parametrize("modifier", [-6, -1, 0, 2, 8])
def test_all_36_pairs_agree_with_the_odds(modifier):
    c = table({"psyche": 1})
    rolled = (
        amber.roll(c, "a", "psyche", dice=dice, modifier=modifier) for dice in product(range(1, 7), repeat=2)
    )
    bands = Counter(sheet_of(after, "a")["last_roll"]["band"] for after in rolled)
    assert bands == Counter(odds(reckon(c, Attempt("a", "psyche", modifier=modifier)).bonus))


def test_typed_dice_agree_with_rolled_ones():
    c = amber.begin_session(table())
    for _ in range(20):
        rolled = amber.roll(c, "a", "warfare", move="rule", target="amber")
        typed = amber.roll(c, "a", "warfare", move="rule", target="amber", dice=last_roll(rolled, "a").dice)
        assert amber.report(typed) == amber.report(rolled)


@pytest.mark.parametrize(
    "wrong",
    [
        {"dice": (0, 3)},
        {"dice": (1, 2, 3)},
        {"dice": 7},
        {"move": "fly"},
        {"move": "rule", "target": "amber"},
        {"move": "master"},
        {"target": "gem"},
        {"using": ["amber"]},
        {"using": ["gem", "gem"]},
        {"forwards": ["gem"]},
        {"modifier": "2"},
        {"modifier": 10**9},
    ],
)
def test_rolls_that_are_refused(wrong):
    with pytest.raises(amber.RuleError):
        amber.roll(amber.begin_session(table()), "a", "psyche", **wrong)


def test_a_highlighted_group_checks_experience_up_to_twenty():
    c = campaign(characters={"a": {"highlighted": ["endurance", "warfare"], "experience": 18}})
    boxes = []
    for trait in ("power", "stamina", "warfare", "endurance"):
        c = amber.roll(c, "a", trait)
        boxes.append(sheet_of(c, "a")["experience"])
    assert boxes == [18, 19, 20, 20]


def test_harm_clears_by_column():
    c = campaign(characters={"a": {"harm": ["taxed", "bowed", "battered", "bloodied", "defeated"]}})
    assert sheet_of(clock.short_respite(c), "a")["harm"] == ["battered", "bloodied", "bowed", "defeated"]
    for rest in (amber.downtime, amber.begin_session):
        assert sheet_of(rest(c), "a")["harm"] == ["bloodied", "defeated"]


def test_the_clock_refuses_what_makes_no_sense():
    for verb, c in [
        (amber.end_session, table()),
        (amber.end_conflict, table()),
        (amber.begin_session, amber.begin_session(table())),
        (amber.begin_conflict, amber.begin_conflict(table())),
    ]:
        with pytest.raises(amber.RuleError):
            verb(c)


def test_the_tables_own_moves(example):
    c = amber.roll(example, "corvin", "warfare", move="Stand guard", dice=(5, 5))
    assert c.records["corvin"].hold == {"Stand guard": 3}
    c = amber.roll(c, "maren", "psyche", move="size-up", dice=(3, 3))
    c = amber.choose(c.but(moves=()), "maren", ["What are they afraid of?"])
    assert sentence(c, next(reversed(c.log))) == "Maren chooses: What are they afraid of?"


def test_a_struck_roll_takes_what_it_gave_and_leaves_later_rolls(example):
    start = amber.begin_session(example)
    c = amber.roll(start, "corvin", "warfare", move="rule", target="march", dice=(6, 6))
    c = amber.roll(amber.choose(c, "corvin", ["respect", "forward", "yours"]), "maren", "psyche", dice=(2, 2))
    struck = strike(c := reloaded(c), last_roll(c, "corvin"))
    assert amber.report(struck) == amber.report(amber.roll(start, "maren", "psyche", dice=(2, 2)))
    assert "march" in still_open(struck, "rule")


def test_the_log_reads_as_sentences_and_copies_as_markdown(example):
    roll = next(line for line in example.log if isinstance(line, Roll))
    assert (
        sentence(example, roll)
        == "Maren rules Amber: 3+5 +2 Presence = 10. A strong hit. Earns 1 experience."
    )
    text = markdown(editing.edit(example, "maren", name="*M* <b>"), [roll])
    assert text.startswith("## Session 1\n\n- \\*M\\* \\<b\\> rules Amber")


def test_spent_ephemeral_respect_whose_roll_is_struck_is_owed_in_real(example):
    c = amber.roll(
        amber.begin_session(example), "corvin", "warfare", move="rule", target="march", dice=(6, 6)
    )
    made = in_force.last_roll(c, "corvin")
    c = amber.spend_respect(
        amber.choose(c, "corvin", ["respect", "yours", "forward"]), "corvin", 1, reason=""
    )
    c = strike(amber.end_session(c), made)
    assert (respect(example, "corvin"), respect(c, "corvin")) == ((2, 0), (1, 0))
    assert "struck" in sentence(c, next(reversed(c.log)))


def test_an_npcs_boxes_are_shared_and_keep_what_an_older_file_ticked():
    c = campaign(
        characters={"a": {"npc": True, "harm": ["bowed"]}, "b": {"npc": True, "mortal": True}}, version=2
    )
    boxes = harm.boxes_of(c.records["a"])
    assert [harm.is_filled(c.records["a"], box) for box in boxes] == [False, True, *[False] * 4]
    assert (harm.fill_box(c, "a", boxes[1], False).records["a"].harm, harm.boxes_of(c.records["b"])) == (
        (),
        [],
    )


def test_harm_that_advantages_took_clears_with_a_respite_outside_a_conflict():
    c = campaign(characters={"a": {}})
    c = c.put(c.records["a"].but(absorbed=2))
    assert [clock.short_respite(at).records["a"].absorbed for at in (amber.begin_conflict(c), c)] == [2, 0]


def test_overspent_ephemeral_respect_is_owed_only_once_its_session_is_over():
    c = amber.begin_session(
        campaign(characters={"a": {}}, ledger=[{"id": "e", "character": "a", "ephemeral": -2}])
    )
    assert (respect(c, "a"), respect(amber.end_session(c), "a")) == ((0, -2), (-2, 0))


def holdings(version=4, **trouble):
    return table(
        version=version,
        places={"p": {"ruler": "a", "members": ["inn"], **trouble}},
        locations={"inn": {}},
        objects={"gem": {"holder": "a", **trouble}},
    )


def mended(c):
    return editing.edit(
        editing.edit(c, "p", secure=True, unchallenged=True), "gem", secure=True, unchallenged=True
    )


@pytest.mark.parametrize("tick", ["secure", "unchallenged"])
def test_what_was_troubled_as_the_session_began_has_no_roll_until_the_mc_says_otherwise(tick):
    c = reloaded(mended(amber.begin_session(holdings(**{tick: False}))))
    for file in (c, amber.hand_out(c, "a")):
        assert still_open(file, "rule") == still_open(file, "master") == set()
    with pytest.raises(amber.RuleError, match="as the session began"):
        rule(c, "p", 7)
    assert (still_open(amber.downtime(c), "rule"), still_open(amber.downtime(c), "master")) == (
        set(),
        {"gem"},
    )
    assert still_open(amber.begin_session(amber.end_session(c)), "rule") == {"p"}
    split = editing.give(editing.removed(c, ["p"]), "inn", "a")
    assert still_open(split, "rule") == set()
    c = vouch(c, c.records["p"])
    assert still_open(c, "rule") == {"p"}
    assert sentence(c, next(reversed(c.log))) == "The MC says that P was secure as the session began."


@pytest.mark.parametrize("taken", ["p", "inn"])
def test_a_realm_that_changed_hands_waits_for_the_next_session(taken):
    c = take_by_force(amber.begin_session(holdings()), taken, "b", troubled=False)
    assert still_open(c, "rule") == set()
    assert still_open(amber.begin_session(amber.end_session(c)), "rule") == {"p"}


def test_a_session_that_was_running_in_an_older_file_goes_by_the_ticks_alone():
    c = holdings(3, secure=False).but(clock=Clock(number=1, running=True, window=1))
    c = take_by_force(mended(amber.downtime(c)), "p", "b", troubled=False)
    assert (still_open(c, "rule"), still_open(c, "master")) == ({"p"}, {"gem"})


def test_a_copy_does_not_name_a_secret_that_was_troubled():
    c = amber.begin_session(editing.edit(holdings(secure=False), "gem", hidden=True))
    assert amber.hand_out(c, "a").clock.unsettled == {"p": "insecure", "inn": "insecure"}


def test_a_realm_with_no_members_is_a_problem_and_cannot_be_ruled():
    c = amber.begin_session(table(places={"p": {"ruler": "a"}}))
    assert (still_open(c, "rule"), problems(c)) == (
        set(),
        ["It has no shadow or location, so it cannot be ruled."],
    )


def test_the_balance_after_a_session_leaves_out_what_faded():
    c = amber.end_session(rule(amber.begin_session(table()), "amber", 7, "respect", "forward"))
    c = amber.gain_respect(c, "a", 1, reason="", kind="ephemeral")
    assert balances_by_session(c, "a", 9) == [(0, 0), (2, 0), (2, 1)]
