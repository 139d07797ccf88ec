"""Choosing features, uses and tributes, as a new player meets it."""

import pytest
from PySide6.QtWidgets import QAbstractItemView, QScrollArea

from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.catalog import ROOM, groups_for, shipped_catalog
from amber_sheet.rules.model.records import Location, Object, Place
from amber_sheet.ui.forms.binding.rows import FormRole


@pytest.fixture
def princess(ui):
    ui.document.replace(editing.lone_character())
    ui.window.resize(1366, 720)
    ui.settle()
    ui.type("Wren")
    ui.click("step:3")
    return ui.c.copy.character


def scrolls(ui):
    ui.settle()
    return ui.window.work.pages.page.findChild(QScrollArea).verticalScrollBar().maximum() > 0


def test_every_feature_says_what_it_gives_and_stands_in_a_group():
    for kind, features in shipped_catalog().by_kind.items():
        for feature in features.values():
            assert feature.gist and feature.group in (*groups_for(kind), ROOM), feature.id


@pytest.mark.parametrize("id", ["ember", "thistledown", "tolls"])
def test_a_laptop_shows_the_whole_of_an_object_and_of_a_realm_of_two(ui, id):
    ui.window.resize(1366, 720)
    ui.edit(id)
    assert not scrolls(ui)


def test_the_sentence_and_what_is_left_follow_each_tick(ui):
    ui.edit("winterthorn")
    assert (ui.said("sentence"), ui.said("picks")) == (
        "A Real, supernal sword, attuned to the Pattern.",
        "3 features left",
    )
    ui.click("real")
    assert (ui.said("sentence"), ui.said("picks")) == (
        "A supernal sword, attuned to the Pattern.",
        "4 features left",
    )


def test_a_detail_is_asked_for_only_by_a_rung_that_is_held(ui):
    ui.edit("gannet")
    assert not ui.has("event:detail")
    ui.click("event")
    assert ui.has("event:detail")


def test_a_realm_is_built_on_one_page_and_each_tick_changes_its_painting_and_yield(ui):
    ui.edit("tolls")
    page, painting = ui.window.work.pages.page, artwork_of(ui.c, ui.c.records["tolls"])
    ui.click("real", "member:tollhaven", "place-of-power")
    assert (ui.window.work.pages.page, ui.said("yield")) == (page, "◆1 ◇2")
    assert "place-of-power" in ui.c.records["tollhaven"].features
    assert artwork_of(ui.c, ui.c.records["tolls"]) != painting


def test_a_realm_of_one_member_is_one_thing(ui):
    ui.edit("market")
    assert (ui.window.work.pages.view, ui.has("member:market:name")) == ("market-place", False)


def test_what_a_location_gives_its_new_shadow_shows_only_when_it_has_one(ui):
    ui.edit("gannet")
    gifts = [id for id, one in ui.c.catalog.features(Location.kind).items() if one.grants]
    assert not any(map(ui.has, gifts))
    ui.click("new_shadow")
    assert all(map(ui.has, gifts))


def test_a_holding_opens_in_edit_until_its_player_has_rolled(ui, princess):
    ui.click("idea:heirloom", "idea:realm")
    for holding in (*ui.c.records.every(Object), *ui.c.records.every(Place)):
        ui.go(holding.id)
        assert ui.window.work.pages.is_editing and ui.said("picks").endswith("features left")


def test_a_blade_keeps_its_emblem_whatever_its_hilt_is_like(ui, princess):
    ui.click("idea:heirloom")
    (sword,) = ui.c.records.every(Object)
    emblem = artwork_of(ui.c, sword).painted.emblem
    ui.go(sword.id)
    ui.click("form")
    ui.type("a rose-thorn hilt")
    assert artwork_of(ui.c, ui.c.records[sword.id]).painted.emblem == emblem


@pytest.mark.parametrize(
    ("typed", "found"), [("talks", "personality"), ("magic", "attuned"), ("fight", "warfare")]
)
def test_plain_words_find_the_rules_own(ui, typed, found):
    ui.keys("Ctrl+K")
    ui.type(typed)
    listed = ui.dialog.findChild(QAbstractItemView).model()
    assert any(found in listed.index(n, 0).data().lower() for n in range(listed.rowCount()))


def test_the_limit_on_a_new_trait_is_said_before_it_is_broken(ui, princess):
    ui.click("step:2")
    assert "from −2 to +2" in ui.said("limit")


def test_next_leads_from_a_shadow_to_its_castle(ui, princess):
    ui.click("idea:realm")
    ui.go(ui.c.records.every(Place)[0].id)
    ui.click("place-of-power", "real", "next-thing")
    note = ui.find("place-of-power").binding.data(FormRole.NOTE)
    assert (ui.window.work.pages.view, note) == (
        ui.c.records.every(Location)[0].id,
        "+0: Homeland has it already",
    )


def test_a_new_campaign_waits_for_its_name(ui):
    ui.document.replace(editing.new_campaign())
    ui.settle()
    ui.type("Ashes")
    assert ui.c.name == "Ashes"


def test_a_way_that_no_feature_explains_is_marked(ui):
    ui.edit("slack")
    assert ui.find("add-way").property("look") == "chip"
    ui.click("ways")
    assert ui.find("add-way").property("look") == "doubtful-chip"
