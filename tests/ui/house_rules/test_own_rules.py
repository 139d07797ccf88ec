import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.ui.document.navigator import Page
from tests.making import problems, sheet_of


def test_taking_an_advance_is_one_step_and_what_it_gives_is_a_click_away(ui):
    ui.go("corvin")
    ui.click("box:12")
    before = ui.c
    ui.click("take-advance", "add-advance")
    ui.pick("others", "Weather eye")
    ui.click("raises:psyche")
    ui.pick("add-gift", "Ember")
    ui.click("Raise Features for Ember", "Take it", "Play")
    assert (ui.c.records["corvin"].advances[-1].name, ui.said("roll:psyche:value")) == ("Weather eye", "+1")
    ui.pick("spend-left", "2 features for Ember")
    assert (ui.said("picks"), ui.said("picks-from")) == ("2 features left", "from Horseman and Weather eye")
    ui.keys("Ctrl+Z")
    assert ui.c is before


def test_an_advance_that_cannot_be_paid_for_says_so(ui):
    ui.go("corvin")
    ui.click("box:12", "take-advance", "add-advance", "major")
    assert (ui.find("Take it").isEnabled(), ui.said("hint")) == (
        False,
        "Needs 20 experience, and Corvin has 12.",
    )


def test_a_scheme_is_ticked_and_brought_off(ui):
    ui.go("second-bloom")
    assert not ui.find("bring-off").isEnabled()
    ui.click("caveat:1", "caveat:2", "bring-off")
    ui.pick("add-gift", "A new shadow")
    ui.type("Orchard")
    ui.click("Bring it off", "Orchard: 1 feature", "Edit")
    assert (ui.said("picks"), ui.said("picks-from"), problems(ui.c)) == (
        "1 feature left",
        "for Orchard, from Make Winterthorn bloom in winter",
        [],
    )


def test_a_new_rung_shows_in_the_preview_and_on_sheets(ui):
    ui.go(Page.HOUSE_RULES)
    ui.click("Features", "add-feature")
    ui.type("11 uses")
    ui.click("needs")
    ui.type("9 uses")
    ui.keys("Return")
    before = ui.c
    ui.pick("11 uses (this table's), closed", "Take all 4")
    assert (ui.c is before, ui.said("picks")) == (True, "4 features, and no limit")
    ui.edit("bailiff")
    ui.click("11 uses (this table's)")
    ui.go(Page.HOUSE_RULES)
    assert ui.said("sheets").startswith("It is on The Iron Bailiff.")


def test_hold_is_spent_from_its_moves_list_and_its_forward_reaches_the_dice(ui):
    ui.go("corvin")
    ui.click("roll:fortune")
    ui.pick("move", "Trust to luck", ui.session)
    ui.type("66")
    ui.keys("Return")
    ui.pick("result:0:hold", "Spend 1: +1 forward")
    ui.pick("hold:Trust to luck", "Spend 1: A way")
    ui.click("roll:strength", "+1 forward, Trust to luck")
    assert (ui.said("roll"), ui.c.records["corvin"].hold) == ("Roll Strength +2", {"Trust to luck": 1})


def test_bringing_in_is_one_undo_and_overwrites_nothing_unasked(ui, example, tmp_path):
    amber.save(
        example.but(house_rules=example.house_rules.but(base_uses=5)), path := tmp_path / "theirs.amber"
    )
    ui.document.replace(start := editing.create(editing.new_campaign(), "object", "o"))
    ui.go(Page.HOUSE_RULES)
    ui.prompts.answers.append(path)
    ui.click("bring-in", "Bring in")
    assert (len(ui.c.moves), "returns" in sheet_of(ui.c, "o")["open"], ui.c.house_rules.base_uses) == (
        11,
        True,
        3,
    )
    ui.keys("Ctrl+Z")
    assert ui.c is start


def test_the_next_rung_makes_a_ladder_and_a_removal_opens_no_other_feature(ui):
    ui.go(Page.HOUSE_RULES)
    ui.click("Features", "add-rung")
    ui.type("never leaves")
    assert [rung.label for rung in ui.c.catalog.ladders("object")["Always returns"]] == [
        "always returns",
        "never leaves",
    ]
    ui.click("remove")
    assert not ui.has("remove")


def test_finding_a_move_opens_that_move(ui):
    ui.go(Page.HOUSE_RULES)
    ui.click("part:house-rules")
    ui.keys("Ctrl+K")
    ui.type("Read a person")
    ui.keys("Return")
    assert ui.find("name").text() == "Read a person"
