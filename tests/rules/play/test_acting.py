import pytest

import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.records import Object
from amber_sheet.rules.model.vocabulary import USES
from amber_sheet.rules.play import acting, in_force
from amber_sheet.rules.play.striking_lines import strike
from tests.making import campaign, reloaded, sheet_of


def arena(times=2):
    return campaign(
        characters={"a": {"traits": {"warfare": 2}, "hold": {"Guard": 2}}, "b": {}, "npc": {"npc": True}},
        objects={
            "warden": {"independent": True, "uses": dict.fromkeys(USES, times)},
            "sword": {"holder": "a", "uses": {"power": 2}},
        },
        places={"p": {"ruler": "a", "members": ["inn"]}},
        locations={"inn": {}},
    )


def act(c, use, *options, **more):
    return amber.object_move(c, "warden", use, against="a", options=options, **more)


def total(c, who="a", **more):
    return sheet_of(amber.roll(c, who, "fortune", dice=(3, 3), **more), who)["last_roll"]["total"]


def test_limits_are_per_move_and_last_through_a_conflict():
    c = reloaded(act(act(amber.begin_conflict(arena()), "power"), "power"))
    for blocked in (c, amber.new_scene(c), amber.downtime(c)):
        with pytest.raises(amber.RuleError, match="twice in this conflict"):
            act(blocked, "power")
    for _ in range(4):
        c = act(c, "strength")
    assert act(c, "warfare", "respite")
    for fresh in (amber.end_conflict(c), amber.begin_session(c)):
        assert total(act(fresh, "power")) == 4


def test_penalties_add_up_and_end_with_the_next_roll():
    c = amber.roll(amber.begin_session(arena()), "a", "warfare", move="rule", target="p", dice=(3, 3))
    c = act(act(amber.choose(c, "a", ["forward", "yours"]), "endurance", "unharmed", "penalty"), "power")
    c = amber.roll(c, "a", "power", dice=(3, 3), forwards=["p"])
    assert (sheet_of(c, "a")["last_roll"]["total"], sheet_of(c, "a")["last_roll"]["band"]) == (6, "miss")
    assert (total(c), total(c, "b"), sheet_of(c, "a")["forwards"]) == (6, 6, [])


@pytest.mark.parametrize(
    ("use", "once", "twice"), [("power", 5, 4), ("stamina", 5, 4), ("psyche", 6, 5), ("strength", 6, 5)]
)
def test_penalties_once_and_twice_over(use, once, twice):
    assert (total(act(arena(1), use)), total(act(arena(2), use)), total(act(arena(2), use), "b")) == (
        once,
        twice,
        6,
    )


def test_a_penalty_waved_off_is_ended_all_the_same():
    c = act(arena(), "power")
    assert total(c, ignore=["warden"]) == total(amber.roll(c, "a", "power", ignore=["warden"])) == 6
    assert total(amber.new_scene(c)) == 6


def test_hardship_waits_for_any_pc_but_no_npc():
    c = act(arena(), "endurance", "through", "penalty")
    assert (
        total(c, "b"),
        total(c, "npc"),
        total(amber.roll(c, "npc", "power")),
        c.records["warden"].harm,
    ) == (5, 6, 5, 1)


def test_a_maneuver_negates_an_advantage_and_cancels_hold():
    c = amber.roll(act(arena(), "warfare", "negate", "cancel-hold"), "a", "power", using=["sword"])
    roll = sheet_of(c, "a")["last_roll"]
    assert (roll["advantages"], roll["superiorities"], c.records["a"].hold) == (0, 1, {})


def test_with_several_kinds_of_hold_one_must_be_named():
    c = editing.edit(arena(), "a", hold={"Guard": 2, "Plan": 1})
    with pytest.raises(amber.RuleError, match="Guard or Plan"):
        act(c, "warfare", "cancel-hold")
    assert act(c, "warfare", "cancel-hold", detail="Plan").records["a"].hold == {"Guard": 2}


def test_a_likely_object_has_one_pick_and_keeps_its_makers_secret():
    likely = act(editing.edit(arena(), "warden", hidden=True), "fortune", "object", "way").records.every(
        Object
    )[-1]
    assert (likely.allowance, likely.hidden) == (1, True)


@pytest.mark.parametrize(("gives_way", "experience", "harm"), [(True, 1, ()), (False, 0, ("discomfited",))])
def test_a_demand_lands_once_it_is_answered(gives_way, experience, harm):
    c = act(arena(), "presence", "experience", "discomfited")
    assert c.records == arena().records
    (demand,) = in_force.unanswered_acts(c, c.records["a"])
    c = acting.answer(c, "a", demand.id, gives_way=gives_way)
    assert (c.records["a"].experience, c.records["a"].harm) == (experience, harm)
    assert in_force.unanswered_acts(c, c.records["a"]) == []
    assert strike(c, demand).records == arena().records


def test_conceding_ends_a_struggle_and_its_penalty():
    c = act(arena(), "psyche")
    assert (
        total(acting.answer(c, "a", in_force.unanswered_acts(c, c.records["a"])[0].id, gives_way=True)) == 6
    )


@pytest.mark.parametrize(
    ("times", "use", "options"),
    [
        (1, "endurance", ["unharmed", "penalty"]),
        (2, "endurance", ["unharmed", "through"]),
        (1, "fortune", ["way", "respite"]),
        (2, "fortune", ["way", "respite", "object"]),
        (2, "presence", []),
        (2, "power", ["way"]),
        (0, "power", []),
    ],
)
def test_moves_that_are_refused(times, use, options):
    with pytest.raises(amber.RuleError):
        act(arena(times), use, *options)


def test_only_an_object_that_acts_has_moves_and_aimed_ones_need_a_target():
    with pytest.raises(amber.RuleError, match="does not act"):
        amber.object_move(arena(), "sword", "power", against="b")
    with pytest.raises(amber.RuleError, match="whom"):
        amber.object_move(arena(), "warden", "warfare", options=["negate"])


def test_a_struggles_penalty_waits_for_the_roll_that_has_it_ticked():
    c = amber.roll(act(act(arena(), "strength"), "power"), "a", "fortune", dice=(3, 3), ignore=["warden"])
    assert [one.use for one in in_force.waiting_acts(c, c.records["a"])] == ["strength"]
    assert (total(c), total(amber.roll(c, "a", "strength"))) == (5, 6)
