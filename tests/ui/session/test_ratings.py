import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.ui.document.navigator import Page


def test_a_click_on_a_rating_loads_the_dice_with_it(ui):
    for sheet, word, total in (("winterthorn", "warfare", 9), ("march", "might", 9), ("gannet", "wealth", 6)):
        ui.go(sheet)
        if ui.has(f"{word}:rating"):
            ui.click(f"{word}:rating")
        else:
            ui.pick("other-rating", word.title())
        ui.type("34")
        ui.keys("Return")
        roll = list(ui.c.log)[-1]
        assert (roll.character, roll.trait, roll.rated_by, roll.total) == ("corvin", word, sheet, total)


def test_a_rating_that_is_loaded_is_dropped_with_its_object(ui):
    ui.go("winterthorn")
    ui.click("warfare:rating")
    ui.document.apply("", lambda c: editing.delete(c, "winterthorn"))
    assert ui.session.roll.attempt.rated_by is None


def test_a_penalty_starts_ticked_only_where_it_fits(ui):
    c = editing.edit(ui.c, "bailiff", uses={"strength": 2})
    c = amber.object_move(c, "bailiff", "strength", against="corvin")
    ui.document.replace(c)
    ui.go("corvin")
    ui.click("roll:psyche")
    assert len(ui.session.roll.attempt.ignore) == 1
    ui.click("roll:strength")
    assert ui.session.roll.attempt.ignore == ()


def test_an_event_is_ticked_off_at_the_table_and_comes_back_with_undo(ui):
    ui.go(Page.TABLE)
    ui.click("event:market")
    assert ui.c.records["market"].happened and not ui.has("event:market")
    ui.keys("Ctrl+Z")
    ui.go("ysolde")
    assert ui.has("event:market")


def test_an_objects_harm_is_cleared_on_its_sheet(ui):
    ui.document.apply("", lambda c: editing.edit(c, "ember", harm=1))
    ui.go("ember")
    ui.click("Lower Harm taken")
    assert ui.c.records["ember"].harm == 0
