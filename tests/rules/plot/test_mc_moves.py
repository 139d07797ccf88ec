"""The MC's moves and prep, the plot in the chronicle, and hidden rules."""

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.chronicle import bookkeeping_of, cast_of, plot_in, story_of
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.building.revealing import set_audience
from amber_sheet.rules.building.schemes import bring_off
from amber_sheet.rules.model.parts import Caveat
from amber_sheet.rules.model.records import Object
from amber_sheet.rules.play.story import chronicled, with_story_logged
from amber_sheet.rules.plot.mc_moves import (
    Sequel,
    Suggestion,
    make_mc_move,
    set_own_mc_moves,
    suggestions_for,
)
from amber_sheet.rules.plot.prep import ticks_in, tonights_prep, with_prep_carried_over, write_prep
from amber_sheet.rules.plot.turns import with_plot_logged
from amber_sheet.rules.sheets.harm import set_harm
from amber_sheet.rules.sheets.visibility import Audience
from amber_sheet.storage.format.writing import write_campaign
from tests.making import campaign, problems, reloaded, sheet_of
from tests.printing.test_pdf import pages_of, pdf_of


def test_ideas_come_from_the_roll_and_the_sheets_and_are_the_same_each_time(example):
    c = amber.roll(example, "corvin", "warfare", dice=(1, 1), using=["winterthorn"])
    roll = list(c.log)[-1]
    ideas = suggestions_for(c, "corvin", roll)
    assert [one.sequel for one in ideas[:3]] == [Sequel.UNSETTLE, None, Sequel.CHALLENGE]
    assert ideas == suggestions_for(reloaded(c), "corvin", roll)


def test_the_mcs_moves_reach_no_player(example):
    c = set_own_mc_moves(example, ["zqown"])
    c = make_mc_move(c, Suggestion("zqnoted [[corvin]]", subject="corvin"))
    assert reloaded(c) == c
    assert not any(b"zq" in write_campaign(one) for one in (amber.hand_out(c, "corvin"), for_the_table(c)))


def ticked(c, start):
    return write_prep(c, tonights_prep(c).replace(f"[ ] {start}", f"[x] {start}"))


def test_unused_prep_is_carried_over_once(example):
    c = amber.begin_session(example)
    c = amber.end_session(ticked(c, "[[bailiff]]"))
    c = with_prep_carried_over(with_prep_carried_over(write_prep(c, "- [ ] A wedding")))
    assert [line.text[:9] for line in ticks_in(tonights_prep(c))] == ["A wedding", "[[grey-ha", "Someone c"]


def test_the_plot_is_told_in_order_and_players_get_their_part(example):
    c = amber.begin_session(example)
    for verb in (
        lambda c: set_harm(c, "maren", "taxed", True),
        lambda c: editing.edit(c, "march", unchallenged=False),
        lambda c: editing.create_npc(c, "brisa", "Brisa", secret=False),
        lambda c: ticked(c, "Someone"),
        lambda c: set_audience(c, "grey-hand", Audience.SHARED),
        lambda c: amber.advance_threat(c, "reckoning"),
    ):
        c = chronicled(c, verb(c))

    def told(c):
        return [sentence(c, line) for line in plot_in(story_of(c, 2))]

    assert told(c) == [
        "The Thistle March is challenged.",
        "Brisa comes into the story.",
        "Someone closes the harbour at The Tolls.",
        "It comes to light: The Grey Hand.",
        "The Great Reckoning: It takes Ember as surety.",
    ]
    assert [who.id for who in cast_of(amber.roll(c, "corvin", "warfare"), 2)][:3] == [
        "maren",
        "brisa",
        "corvin",
    ]
    assert bookkeeping_of(c, 2, story_of(c, 2)) == ["Harm taken: Maren was taxed"]
    assert told(amber.hand_out(c, "tavish")) == ["It comes to light: The Grey Hand."]
    again = with_plot_logged(c, set_audience(c, "grey-hand", Audience.HIDDEN))
    assert len(told(again)) == 4


def test_a_hidden_move_or_feature_goes_only_to_whoever_has_it():
    c = campaign(
        version=3,
        characters={"a": {}, "b": {"advances": [{"name": "Gift", "moves": ["zqmove"]}]}, "d": {}},
        objects={"o": {"holder": "b", "features": ["zqtaint"]}},
        moves=[{"id": "zqmove", "name": "Zqmove", "hidden": True}],
        features=[
            {"id": "zqtaint", "hidden": True},
            {"id": "worse", "needs": "zqtaint"},
            {"id": "pure", "excludes": "zqtaint"},
        ],
    )
    c = amber.roll(c, "d", "psyche", move="zqmove", dice=(3, 3))
    a, b, d = (amber.hand_out(c, who) for who in "abd")
    assert (b"zq" in write_campaign(a), [one.id for one in a.features], problems(a)) == (False, ["pure"], [])
    assert (len(b.moves), len(b.features), problems(b)) == (1, 3, [])
    assert (len(d.moves), len(d.features)) == (1, 1)
    c = c.put(Object(id="plain", name="Plain", holder="a"))
    printed = pdf_of(c, records=("a", "plain"), pages=("reference",), attach=False)
    assert "zq" not in str(pages_of(printed)).lower()


def test_a_factions_scheme_is_the_mcs_alone(example):
    c = editing.edit(editing.create(example, "scheme", "s", "exchequer"), "s", name="zqplan")
    assert (c.records["s"].schemer, problems(c)) == ("exchequer", [])
    assert not any(b"zq" in write_campaign(one) for one in (amber.hand_out(c, "corvin"), for_the_table(c)))


def test_what_a_factions_scheme_brings_is_told_to_the_mc_alone(example):
    c = editing.create(amber.begin_session(example), "scheme", "s", "grey-hand")
    c = c.put(c.records["s"].but(name="Arm", caveats=(Caveat(id="k", met=True),)))
    c = with_story_logged(c, bring_off(c, "s", [Gift("dagger", new="object", name="zqdagger")], "zqresult"))
    assert "The Grey Hand brings off its scheme “Arm”: zqresult." in [sentence(c, line) for line in c.log]
    assert b"zq" not in write_campaign(for_the_table(c))


def test_a_stage_that_is_picked_as_a_move_happens_and_never_twice(example):
    move = next(one for one in suggestions_for(example, None) if one.stage == "road-3")
    once = make_mc_move(example, move)
    assert (
        sheet_of(once, "black-road")["done"] == sheet_of(make_mc_move(once, move), "black-road")["done"] == 3
    )
