from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.pictures.map_layout import map_layout
from amber_sheet.presentation.sentences.place_text import yield_changes
from amber_sheet.rules.building import editing, realms
from amber_sheet.rules.building.revealing import set_audience
from amber_sheet.rules.model.records import Place
from amber_sheet.rules.problems import problems_of, waive
from amber_sheet.rules.sheets.realm_yield import unexplained_ways
from amber_sheet.rules.sheets.visibility import Audience
from amber_sheet.storage.format.writing import write_campaign
from tests.making import campaign, problems, sheet_of

POWER = {"features": ["place-of-power"]}
POWER_IN_S = {**POWER, "shadow": "s"}
REAL = {"features": ["real"]}
GIVER = {"shadow": "s", "new_shadow": True, "features": ["shadow-circle", "shadow-real"]}


def circle(colour, *more):
    return {"features": ["circle", *more], "details": {"circle": colour}}


def place(shadows, locations, **fields):
    return campaign(
        shadows=shadows, locations=locations, places={"p": {"members": [*shadows, *locations], **fields}}
    )


@pytest.mark.parametrize(
    ("shadows", "locations", "fields", "expected"),
    [
        ({}, {"a": {}}, {}, (0, 1)),
        ({}, {"a": {}, "b": {}, "c": {}}, {}, (0, 1)),
        ({}, {"a": POWER}, {}, (0, 1)),
        ({}, {"a": POWER, "b": POWER}, {}, (0, 2)),
        ({"s": {}}, {}, {}, (0, 1)),
        ({"s": circle("golden", "real")}, {"a": POWER_IN_S}, {}, (1, 2)),
        ({"s": {}}, {"a": GIVER}, {"members": ["a"]}, (0, 1)),
        ({"s": {}}, {"a": GIVER}, {}, (1, 1)),
        ({"s": REAL, "t": REAL, "u": REAL}, {}, {}, (1, 0)),
        ({"s": REAL, "t": REAL, "u": circle("black", "real")}, {}, {}, (2, 0)),
        ({"s": REAL, "t": REAL, "u": circle("black", "real")}, {"a": POWER, "b": POWER}, {}, (3, 1)),
        ({"s": circle("golden"), "t": circle("golden"), "u": circle("black")}, {}, {}, (0, 2)),
        ({"s": POWER}, {}, {}, (0, 2)),
        ({"s": POWER}, {"a": POWER_IN_S}, {}, (0, 2)),
        ({"s": POWER}, {"a": POWER_IN_S, "b": POWER_IN_S}, {}, (0, 3)),
        ({}, {}, {"center": "order"}, (2, 4)),
        ({"s": REAL}, {"a": POWER}, {"center": "chaos"}, (2, 4)),
        ({"s": {}}, {"a": {**POWER, "hidden": True}}, {}, (0, 1)),
        ({"s": {}}, {"a": {**POWER, "hidden": True}}, {"hidden": True}, (0, 2)),
        ({}, {}, {}, (0, 0)),
    ],
)
def test_yields(shadows, locations, fields, expected):
    assert tuple(sheet_of(place(shadows, locations, **fields), "p")["yield"].values()) == expected


@pytest.mark.parametrize(("additive", "defense"), [(True, 2), (False, 1)])
def test_a_location_adds_to_its_shadow(additive, defense):
    c = place(
        {"s": {"tributes": {"might": 2, "manpower": 1, "defense": 1, "commerce": 1}}},
        {"a": {"shadow": "s", "additive": additive, "tributes": {"defense": 1, "might": 1, "magic": 1}}},
    )
    assert sheet_of(c, "p")["tributes"] == {
        "might": 2,
        "defense": defense,
        "manpower": 1,
        "commerce": 1,
        "magic": 1,
    }


def test_two_shadows_do_not_add_up_and_nor_do_two_locations():
    magic = {"tributes": {"magic": 1}}
    c = place(
        {"s": magic, "t": magic, "u": {}}, {"a": {**magic, "shadow": "u"}, "b": {**magic, "shadow": "u"}}
    )
    assert sheet_of(c, "p")["tributes"] == {"magic": 1}


@given(
    st.lists(st.sets(st.sampled_from(["real", "circle", "place-of-power"])), max_size=4),
    st.lists(st.tuples(st.booleans(), st.integers(0, 4)), max_size=4),
)
def test_real_shadows_change_the_kind_of_a_yield_and_never_its_size(shadows, locations):
    inside = {
        f"l{n}": {"shadow": f"s{s}", **(POWER if power else {})} for n, (power, s) in enumerate(locations)
    }

    def yields(without):
        built = {f"s{n}": {"features": sorted(held - without)} for n, held in enumerate(shadows)}
        return sheet_of(place(built, inside), "p")["yield"]

    real, plain = yields(set()), yields({"real"})
    assert real["ephemeral"] >= 0
    assert real["real"] + real["ephemeral"] == plain["ephemeral"]


def test_problems_of_places():
    both = {"members": ["a", "b"], "connected": False}
    c = campaign(
        locations={"a": {}, "b": {}}, places={"p": both, "q": {"members": ["a"], "connected": False}}
    )
    assert [message[:20] for message in problems(c)] == ["It is in more than o", "The MC has not confi"]


def test_splitting_and_joining_say_what_they_do_to_the_yields(example):
    split = realms.split_off(example, "march", "gannet")
    assert yield_changes(example, split) == [
        "The Thistle March: ◆1 ◇2 for Corvin → ◆1 ◇1 for Corvin",
        "Gannet Keep: no realm → ◇1 for Corvin",
    ]
    keep = split.records.every(Place)[-1]
    joined = realms.join(editing.edit(split, keep.id, notes="Draughty"), keep.id, "march")
    assert joined.records["march"] == example.records["march"].but(notes="Draughty")


def test_no_two_of_sixty_shadows_share_a_cell_of_the_map():
    chaos = ["none", "none", "influence", "vicinity"]
    shadows = {
        f"s{n}": {"chaos": chaos[n % 4], **(circle("golden") if n % 8 == 0 else {})} for n in range(60)
    }
    laid_out = map_layout(campaign(shadows=shadows))
    assert len(laid_out.spots) == 62
    assert laid_out.columns <= 10
    assert all(abs(a.x - b.x) >= 1 or abs(a.y - b.y) >= 0.99 for a, b in combinations(laid_out.spots, 2))


@pytest.mark.parametrize("through", ["keep", "hold"])
def test_a_place_and_its_only_member_of_one_name_are_hidden_together(through):
    c = campaign(locations={"keep": {}}, places={"hold": {"name": "Keep", "members": ["keep"]}})
    hidden = set_audience(editing.introduce_shadow(c, "keep", "mist"), through, Audience.HIDDEN)
    assert b"Keep" not in write_campaign(for_the_table(hidden))
    assert not any(
        record.hidden for record in set_audience(hidden, through, Audience.NAMED, ["mist"]).records
    )


def test_showing_a_member_leaves_a_place_with_its_own_name_hidden():
    c = campaign(locations={"keep": {"hidden": True}}, places={"hold": {"members": ["keep"], "hidden": True}})
    assert set_audience(c, "keep", Audience.NAMED).records["hold"].hidden


def test_a_second_center_is_a_problem(example):
    assert problems(editing.edit(example, "march", center="order")) == [
        "Amber is already the center of Order, and there is only one."
    ]


def test_a_way_with_no_feature_at_either_end_is_a_hint_and_no_problem(example):
    c = editing.edit(example, "vesper", ways_to=("brine", "courts-land"))
    assert [end.id for end in unexplained_ways(c, c.records["vesper"])] == ["courts-land"]
    assert problems(c) == []


def test_a_waiver_does_not_tell_of_a_hidden_center(example):
    c = editing.edit(example, "march", center="order")
    c = waive(c, problems_of(c, c.records["march"])[0], "")
    assert len(amber.hand_out(c, "corvin").waivers) == 1
    assert amber.hand_out(editing.edit(c, "amber", hidden=True), "corvin").waivers == ()
