"""Builds a character in four steps, and makes NPCs in one."""

import pytest

from amber_sheet.rules.building import editing, realms
from amber_sheet.rules.model.records import Character, Object, Place, Shadow
from amber_sheet.ui.forms.controls.tiles import RowTile


@pytest.fixture
def wren(ui):
    ui.document.replace(editing.lone_character())
    ui.settle()
    ui.type("Wren")
    return ui.c.copy.character


def pages_listed(ui):
    tiles = ui.window.work.outline_side.findChildren(RowTile)
    return [tile.accessibleName().split(",")[0] for tile in tiles if tile.isVisible()]


def test_an_idea_is_an_advance_and_its_holding_in_one_step(ui, wren):
    ui.click("step:3")
    before = ui.c
    ui.click("idea:heirloom")
    (sword,) = ui.c.records.every(Object)
    assert (sword.holder, [grant.picks for grant in sword.grants]) == (wren, [4])
    assert ui.said("left") == "3 trait points · 2 major advances and 1 minor advance · 4 features for Blade"
    ui.keys("Ctrl+Z")
    assert ui.c is before


def test_what_a_removed_advance_made_stays_until_one_click_deletes_it(ui, wren):
    ui.click("step:3", "idea:realm", "Remove A realm")
    assert len(ui.c.records) == 4
    ui.go(ui.c.records.every(Place)[0].id)
    ui.click("Delete it")
    assert [record.id for record in ui.c.records] == [wren]


def test_ideas_close_as_the_advances_run_out(ui, wren):
    ui.click("step:3", "idea:pattern", "idea:logrus", "idea:trumps")
    assert [ui.find(f"idea:{id}").isEnabled() for id in ("pattern", "shapeshifter", "heirloom")] == [
        False,
        False,
        True,
    ]
    ui.pick("idea:training", "Warfare")
    who = ui.c.records[wren]
    assert ([advance.size for advance in who.advances], who.traits["warfare"]) == (
        ["major"] * 3 + ["minor"],
        1,
    )
    assert not ui.find("idea:heirloom").isEnabled()


def test_an_idea_in_play_costs_experience(ui):
    ui.go("tavish")
    ui.click("box:12", "take-advance", "idea:talisman")
    who = ui.c.records["tavish"]
    assert (who.experience, who.advances[-1].size, who.advances[-1].bought) == (2, "minor", True)


def test_the_last_step_says_what_is_unspent_and_unpaid(ui, wren):
    ui.command("A mount")
    ui.click("back-to-build", "step:4")
    assert [ui.said(f"chore:{n}") for n in range(3)] == [
        "Traits: raise them by 3 in all, to sum to 3.",
        "Still to take: 3 major advances and 1 minor advance.",
        "No advance pays for Mount.",
    ]
    assert "send it to your MC" in ui.said("how-to-send")
    ui.click("chore:2:do", "Take it")
    assert ui.said("chore:2") == "Mount has 1 feature to choose."


def test_what_is_left_follows_a_character_into_play(ui, wren):
    ui.click("step:3", "idea:pattern")
    ui.keys("Ctrl+B", "Return")
    assert ui.has("roll:warfare") and ui.said("left") == "2 major advances and 1 minor advance"
    ui.pick("spend-left", "Give up")
    assert not ui.has("left")


def test_a_builder_meets_nothing_that_is_only_for_play(ui, wren):
    ui.click("step:2")
    assert not (ui.has("highlight:warfare") or ui.has("new-hold"))
    ui.command("A shadow and its castle")
    assert not ui.has("regroup")
    ui.click("Play")
    assert not ui.has("secure")
    ui.command("Details…")
    assert ui.has("secure") and ui.has("regroup")


def test_a_lone_character_gets_pages_as_they_fill(ui, wren):
    assert pages_listed(ui) == ["Journal"]
    ui.click("step:3", "idea:realm")
    assert pages_listed(ui) == ["Realms and map", "Journal"]


def by_menu(ui):
    ui.command("Add an NPC")
    ui.type("Brisa")


def by_finder(ui):
    ui.keys("Ctrl+K")
    ui.type("Brisa")
    ui.keys("Return")


def by_mention(ui):
    ui.go("ember")
    ui.note("notes").setFocus()
    ui.type("@Brisa")
    ui.keys("Down", "Return")


def by_tie(ui):
    ui.go("corvin")
    ui.pick("add-tie", "Rival of")
    ui.type("Brisa")
    ui.keys("Return")


@pytest.mark.parametrize("make", [by_menu, by_finder, by_mention, by_tie])
def test_an_npc_is_one_step_and_has_a_short_sheet(ui, make):
    make(ui)
    (brisa,) = [who for who in ui.c.records.every(Character) if who.name == "Brisa"]
    ui.go(brisa.id)
    assert brisa.npc and all(map(ui.has, ("portrait", "name", "notes", "Take harm…")))
    assert not any(map(ui.has, ("roll:warfare", "move:0", "balance", "box:1", "left")))
    ui.click("show-whole")
    assert ui.has("roll:warfare") and ui.has("balance") and not ui.has("box:1")


def test_a_player_is_offered_no_npc(ui, wren):
    assert not ui.window.work.menus.actions["Add an NPC"].isVisible()
    assert ui.window.work.commands.creations_named("Brisa") == []


@pytest.mark.parametrize(
    "change",
    [
        lambda c, id: editing.give(c, id, None),
        lambda c, id: editing.edit(c, id, allowance=6),
        lambda c, id: realms.add_location(c, id, "inn"),
    ],
)
def test_putting_an_idea_back_deletes_nothing_that_was_worked_on(ui, wren, change):
    ui.click("step:3", "idea:realm")
    ui.document.apply("", lambda c: change(c, c.records.every(Shadow)[0].id))
    before = set(ui.c.records.ids())
    ui.settle()
    ui.click("Remove A realm")
    assert set(ui.c.records.ids()) == before


def test_only_a_starting_advance_that_waits_is_free(ui, wren):
    ui.click("step:3", "idea:pattern", "idea:logrus", "idea:trumps")
    ui.document.apply("", lambda c: editing.edit(c, wren, experience=20))
    ui.settle()
    ui.click("idea:shapeshifter")
    assert (ui.c.records[wren].experience, len(ui.c.records[wren].advances)) == (0, 4)
    ui.document.apply("", lambda c: editing.edit(c, wren, dismissed_advances=True))
    assert not ui.find("idea:court").isEnabled()


def test_traits_that_are_too_high_are_not_called_spent(ui, wren):
    ui.document.apply("", lambda c: editing.edit(c, wren, traits={"warfare": 2, "psyche": 2, "fortune": 2}))
    assert ui.said("left").startswith("the traits need a change")
