"""What both sides did, or what changed hands on the way, arrives whole and once."""

import pytest

import amber_sheet as amber
from amber_sheet.exchange.history.recording import recorded
from amber_sheet.exchange.merge.merging import comparison
from amber_sheet.rules.building import advances, editing, house_rules, library, schemes
from amber_sheet.rules.building.grants import Gift
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Thing
from amber_sheet.rules.play import handing_over
from amber_sheet.rules.play.hold import hold_title
from amber_sheet.rules.sheets.holdings import ties_of
from amber_sheet.rules.sheets.ties import Role, add_tie
from tests.making import campaign, problems, reloaded, respect, sheet_of

PREFERENCES = ["mine", "theirs"]


@pytest.fixture
def table():
    return amber.begin_session(
        campaign(
            version=3,
            house_rules={"term": 1},
            characters={"ann": {"experience": 20}, "bo": {"known": True}},
            objects={"sword": {"holder": "ann", "allowance": 0}},
            schemes={"plan": {"schemer": "ann", "caveats": [{"met": True}]}},
        )
    )


def with_heirloom(c):
    copy = amber.hand_out(c, "ann")
    advance = Advance(id="heirloom", name="Heirloom")
    return recorded(advances.take_advance(copy, "ann", advance, [Gift("sword", picks=2)], paying=True))


def bought(c):
    return c.records["ann"].experience, len(c.records["ann"].advances), sheet_of(c, "sword")["allowance"]


@pytest.mark.parametrize("prefer", PREFERENCES)
@pytest.mark.parametrize("player_first", [False, True])
def test_an_advance_for_a_thing_that_is_lent_meanwhile_is_whole(table, prefer, player_first):
    copy, c = with_heirloom(table), handing_over.lend(table, "sword", "bo")
    if player_first:
        copy = amber.merge(copy, amber.hand_out(c, "ann"), prefer=prefer)
    c = amber.merge(c, copy)
    copy = amber.merge(copy, amber.hand_out(c, "ann"), prefer=prefer)
    c = handing_over.give(amber.merge(c, copy), "sword", "ann")
    copy = amber.merge(copy, amber.hand_out(c, "ann"))
    given_up = player_first and prefer == "theirs"
    assert bought(amber.merge(c, copy)) == bought(copy) == ((20, 0, 0) if given_up else (0, 1, 2))


def test_a_rejected_advance_leaves_no_grant_waiting_on_a_lent_thing(table):
    copy, c = with_heirloom(table), handing_over.lend(table, "sword", "bo")
    c = handing_over.give(comparison(c, copy).merged([]), "sword", "ann")
    assert bought(amber.merge(c, copy)) == (20, 0, 0)


@pytest.mark.parametrize(
    "gone", [lambda c: editing.give(c, "sword", "bo"), lambda c: editing.delete(c, "sword")]
)
def test_an_advance_for_a_thing_that_is_gone_is_one_clash(table, gone):
    copy, c = with_heirloom(table), gone(table)
    assert [change.clash for change in amber.compare(c, copy)] == [True]
    assert amber.merge(c, copy).records["ann"].experience == 20
    assert bought(amber.merge(c, copy, prefer="theirs")) == (0, 1, 2)


def tied(c, id, bond, other, name=""):
    return editing.edit(add_tie(c, id, "ann", Role(bond, True), other, name), id, notes=f"Says {id}.")


@pytest.mark.parametrize("ends", [[("bo",), ("bo",)], [(None, "Old Tom"), (None, "old  tom")]])
@pytest.mark.parametrize("player_first", [False, True])
def test_a_tie_that_both_sides_add_is_one_and_its_dues_count_once(table, ends, player_first):
    copy = amber.settle_dues(tied(amber.hand_out(table, "ann"), "hers", "captor", *ends[0]))
    c = amber.settle_dues(tied(table, "mcs", "captor", *ends[1]))
    if player_first:
        copy = amber.merge(copy, amber.hand_out(c, "ann"), prefer="theirs")
    c = amber.settle_dues(amber.merge(c, copy := recorded(copy)))
    for file in (c, amber.merge(copy, amber.hand_out(c, "ann"))):
        assert [(tie.id, tie.notes) for tie in ties_of(file, "ann")] == [("mcs", "Says mcs.\n\nSays hers.")]
        assert respect(file, "ann") == (1, 0)


@pytest.mark.parametrize("player_first", [False, True])
def test_later_notes_on_a_tie_that_was_joined_still_arrive(table, player_first):
    copy = recorded(tied(amber.hand_out(table, "ann"), "hers", "captor", "bo"))
    c = amber.merge(tied(table, "mcs", "captor", "bo"), copy)
    copy = editing.edit(copy, "hers", notes="Says hers. And more.")
    if player_first:
        copy = amber.merge(copy, amber.hand_out(c, "ann"), prefer="theirs")
    assert [tie.notes for tie in ties_of(amber.merge(c, copy), "ann")] == [
        "Says mcs.\n\nSays hers.\n\nAnd more."
    ]


@pytest.mark.parametrize(("bond", "hidden"), [("debt", False), ("captor", True)])
def test_debts_and_hidden_ties_are_never_joined(table, bond, hidden):
    c = editing.edit(tied(table, "mcs", bond, "bo"), "mcs", hidden=hidden)
    assert len(ties_of(amber.merge(c, tied(amber.hand_out(table, "ann"), "hers", bond, "bo")), "ann")) == 2


def test_twin_ties_in_one_file_have_one_due(table):
    assert len(amber.report(tied(tied(table, "a", "captor", "bo"), "b", "captor", "bo"))["dues"]) == 1


@pytest.mark.parametrize("kind", ["object", "shadow"])
@pytest.mark.parametrize("prefer", PREFERENCES)
def test_a_scheme_that_both_sides_bring_off_has_one_prize(table, kind, prefer):
    copy, c = (
        schemes.bring_off(file, "plan", [Gift(id, picks=1, new=kind, name=id)])
        for file, id in ((amber.hand_out(table, "ann"), "hers"), (table, "mcs"))
    )
    c = amber.merge(c, copy := recorded(copy), prefer=prefer)
    for file in (c, amber.merge(copy, amber.hand_out(c, "ann"))):
        names = {record.name for record in file.records if record.name in ("hers", "mcs")}
        assert (names, len(file.records.every(Thing))) == ({"mcs" if prefer == "mine" else "hers"}, 2)


def with_guard(id="guard", **parts):
    return campaign(
        version=3, moves=[{"id": id, "name": "Guard", "limited": True, "strong": {"hold": 3}}], **parts
    )


@pytest.mark.parametrize("id", ["guard", "another"])
def test_a_move_that_is_brought_in_again_returns_to_its_advance(id):
    c = with_guard(characters={"ann": {"advances": [{"name": "Warden", "moves": ["guard"]}]}})
    c = reloaded(house_rules.remove_move(c, "guard"))
    assert problems(c) == problems(amber.hand_out(c, "ann")) == []
    c = library.bring_in(c, library.imports(c, with_guard(id)))
    assert amber.roll(c, "ann", "warfare", move="Guard", dice=(6, 6)).records["ann"].hold == {"Guard": 3}


def test_hold_stays_one_pool_when_its_move_is_renamed():
    c = with_guard(characters={"ann": {"advances": [{"name": "Warden", "moves": ["guard"]}]}})
    c = house_rules.edit_move(
        amber.roll(c, "ann", "warfare", move="guard", dice=(6, 6)), "guard", name="Ward"
    )
    copy = amber.roll(amber.hand_out(c, "ann"), "ann", "warfare", move="guard", dice=(6, 6))
    c = reloaded(amber.merge(amber.roll(c, "ann", "warfare", move="guard", dice=(6, 6)), copy))
    who = c.records["ann"]
    assert [(hold_title(c, who, kind), count) for kind, count in who.hold.items()] == [("Ward", 9)]


def test_hold_that_two_files_won_under_two_names_is_one_pool():
    c = with_guard(characters={"ann": {"advances": [{"name": "Warden", "moves": ["guard"]}]}})
    copy = amber.roll(amber.hand_out(c, "ann"), "ann", "warfare", move="guard", dice=(6, 6))
    c = amber.roll(
        house_rules.edit_move(c, "guard", name="Ward"), "ann", "warfare", move="guard", dice=(6, 6)
    )
    c = amber.merge(c, copy := recorded(copy))
    assert (
        c.records["ann"].hold
        == amber.merge(copy, amber.hand_out(c, "ann")).records["ann"].hold
        == {"Ward": 6}
    )


@pytest.mark.parametrize("namesake", [False, True])
def test_a_newcomers_own_features_and_moves_are_offered_once(namesake):
    home = with_guard(
        name="Elsewhere",
        features=[{"id": "tainted", "label": "Tainted"}, {"id": "unused", "label": "Unused"}],
        characters={"wren": {"advances": [{"name": "Warden", "moves": ["guard"]}]}},
        objects={"needle": {"holder": "wren", "features": ["tainted"]}},
    )
    c = campaign(version=3, features=[{"id": "ours", "label": "tainted" if namesake else "Ours"}])
    _, feature, move = amber.compare(c, copy := amber.hand_out(home, "wren"))
    assert ("“Tainted”" in feature.text, "“Guard”" in move.text) == (True, True)
    assert ("another of that name" in feature.text) is namesake
    assert problems(amber.merge(c, copy)) == []
    assert amber.compare(comparison(c, copy).merged([0]), copy) == []


def test_experience_that_a_player_declined_does_not_reach_the_mc(table):
    table = editing.edit(table, "ann", experience=3)
    copy = amber.hand_out(table, "ann")
    other = recorded(editing.edit(copy, "ann", experience=5))
    declined = comparison(copy, other).merged([])
    assert amber.merge(table, declined).records["ann"].experience == 3
