"""Runs the plot from the table: threats, Your Move and Tonight."""

import amber_sheet as amber
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.rules.model.records import Character, Threat
from amber_sheet.rules.plot.prep import ticks_in, tonights_prep, write_prep
from amber_sheet.ui.document.navigator import Page


def miss(ui):
    ui.go("corvin")
    ui.click("roll:psyche")
    ui.type("11")
    ui.keys("Return")


def test_a_threat_advances_from_the_table_in_one_click(ui):
    start = ui.c
    assert (
        ui.find("threat:black-road:next").accessibleName()
        == "Next: It reaches Brine, and The Tolls are cut off"
    )
    ui.click("threat:black-road:happens")
    assert amber.report(ui.c)["threats"]["black-road"]["reached"][-1] == "brine"
    ui.keys("Ctrl+Z")
    assert ui.c is start


def test_stages_are_added_reordered_and_removed(ui):
    ui.click("new-threat")
    ui.type("Rot")
    ui.pick("type", "Doom: curse")
    ui.click("add-stage")
    ui.type("First @Brin")
    ui.keys("Return", "Return")
    ui.type("Second")
    ui.click("stage:1:up", "add-stage", "stage:2:remove", "Play", "stage:0:happens", "move:0")
    rot = ui.c.records.every(Threat)[-1]
    assert [(one.text, one.done) for one in rot.stages] == [("Second", True), ("First [[brine]]", False)]
    assert sentence(ui.c, list(ui.c.log)[-1]) == "The MC's move: Rot: hide a truth."


def test_a_miss_offers_three_moves_and_what_follows_from_one(ui):
    miss(ui)
    first = [ui.said(f"idea:{n}:why") for n in range(3)]
    assert first[:2] == ["its next stage, which a click makes happen", "it has never been challenged"]
    assert first[2] in ("Corvin owes them", "Corvin's rival")
    ui.click("idea:1", "Mark it challenged")
    assert not ui.c.records["march"].unchallenged and not ui.has("ideas")
    ui.click("your-move", "three-more")
    assert ui.said("idea:0:why") == "as the story has set up"


def test_a_player_is_never_offered_the_mcs_moves(ui):
    ui.document.replace(amber.hand_out(ui.c, "corvin"))
    miss(ui)
    ui.go(Page.TABLE)
    assert not any(map(ui.has, ("idea:0", "your-move", "prep", "first-threat", "threats")))
    ui.go("black-road")
    assert ui.said("facts").count("✓") == 2


def test_the_mc_adds_a_move_of_their_own(ui):
    ui.keys("Ctrl+Shift+M")
    ui.find("own-move").setFocus()
    ui.type("Let a trump go cold")
    ui.keys("Return")
    ui.click("mc-move:17")
    assert (ui.c.mc_moves, list(ui.c.log)[-1].text) == (("Let a trump go cold",), "Let a trump go cold")


def test_tonight_is_ticked_jotted_and_told_as_the_session_ends(ui):
    ui.keys("Ctrl+B", "Return")
    ui.document.apply("", lambda c: write_prep(c, tonights_prep(c).replace("[ ] Someone", "[x] Someone")))
    ui.find("prep").place_caret(len(tonights_prep(ui.c)))
    ui.keys("Return")
    ui.type("A duel")
    ui.keys("Ctrl+Shift+B")
    assert ui.find("story:0").accessibleName() == "Someone closes the harbour at The Tolls."
    ui.click("notes")
    ui.type("We closed it.")
    ui.click("End session 2")
    assert ui.c.records["session-2"].notes == "We closed it."
    ui.click("begin", "Begin session 3")
    assert [line.text for line in ticks_in(tonights_prep(ui.c))][2:] == ["A duel"]


def test_a_quick_name_makes_an_npc(ui):
    ui.click("quick-name")
    name = ui.said("name:0")
    ui.click("name:0")
    who = ui.c.records.every(Character)[-1]
    assert (who.name, who.npc) == (name, True)


def test_a_factions_scheme_is_listed_under_it(ui):
    ui.go("exchequer")
    ui.click("first-scheme")
    ui.type("Buy the crown")
    index = ui.window.work.outline.source.index_of(ui.window.work.pages.view)
    assert (index.parent().data(), ui.said("holder")) == ("The Exchequer", "The Exchequer")
