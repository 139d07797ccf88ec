import base64
import struct

import pytest
from PySide6.QtCore import QBuffer, QPoint, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from amber_sheet.printing.order import Order
from amber_sheet.printing.typeset import typeset_pictures
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.records import Place
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.layout.help import explanation_in
from tests.making import campaign, problems, sheet_of
from tests.ui.driving import base64_portrait


def why_closed(ui, key):
    assert not ui.find(key).isEnabled()
    return explanation_in(ui.find(key).statusTip())[1]


def test_ladders_enable_and_disable_live_and_say_why(ui, test_models):
    ui.edit("winterthorn")
    test_models(ui.window)
    assert (why_closed(ui, "uses-9"), why_closed(ui, "innocuous")) == (
        "Needs “7 uses” first",
        "Not with “supernal”",
    )
    assert not ui.find("fortune:1").isEnabled()
    ui.pick("9 uses, closed", "Take both, as 2 features")
    ui.click("fortune:2")
    assert (ui.said("picks"), ui.said("capacity")) == ("1 feature left", "7 of 9 pips used")
    ui.click("traverse")
    assert why_closed(ui, "multiple") == "It has all the features that it is allowed"
    full = ui.c
    ui.click("uses-5")
    assert "Dropped “5 uses”, and with it “7 uses” and “9 uses”" in ui.window.work.status.said
    assert ui.said("problem:0") == "Problem: It has 7 uses, and room for 3."
    ui.keys("Ctrl+Z")
    assert (ui.c is full, ui.find("uses-9").isChecked(), ui.has("problem:0")) == (True, True, False)


def test_a_closed_rung_gives_its_reason_and_offer_to_the_pointer_and_the_keyboard(ui):
    ui.edit("winterthorn")
    ui.find("uses-7").setFocus()
    ui.keys("Tab")
    assert (ui.window.work.help.help.title, ui.window.work.help.reason) == ("9 uses", "Needs “7 uses” first")
    ui.keys("Space", "Return")
    assert ui.c.records["winterthorn"].features[-2:] == ("uses-7", "uses-9")
    ui.keys("Ctrl+Z")
    ui.window.resize(1920, 1080)
    ui.settle()
    QTest.mouseMove(ui.window.windowHandle(), ui.find("numerous").mapTo(ui.window, QPoint(30, 9)))
    assert ui.window.work.help.reason == "Needs “multiple” first"
    ui.pick("Numerous, closed", "Take both, as 2 features")
    assert ui.c.records["winterthorn"].features[-2:] == ("multiple", "numerous")


def test_a_shadow_shows_where_its_features_came_from(ui):
    ui.edit("brine")
    assert (ui.find("circle").isChecked(), why_closed(ui, "circle")) == (True, "From Tollhaven, at no cost")
    assert not ui.find("malleable").isEnabled()
    ui.pick("chaos", "Under Chaos' influence")
    ui.click("malleable")
    assert sheet_of(ui.c, "brine")["picks"] == 2


@pytest.mark.parametrize("field", ["purpose", "notes"])
def test_typing_is_undone_and_redone_on_its_sheet(ui, field):
    ui.edit("ember")
    start, widget = ui.c, ui.note(field)
    widget.setFocus()
    ui.keys("Ctrl+A")
    ui.type("<b>a\u00a0ż")
    ui.keys("Left", "Left")
    ui.type("xy")
    assert getattr(ui.c.records["ember"], field) == "<b>axy\u00a0ż"
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert ui.c is start
    ui.go("maren")
    ui.keys("Ctrl+Y")
    assert ui.window.work.pages.view == "ember"


def test_new_duplicate_give_and_delete(ui, test_models):
    start = ui.c
    ui.go("corvin")
    test_models(ui.window)
    ui.pick("add-holding", "A blank location")
    ui.type("Tarn")
    assert [place.name for place in ui.c.records.naming("corvin", Place)][-1] == "Tarn"
    ui.command("Duplicate")
    ui.keys("Ctrl+G")
    ui.type("Mar")
    ui.keys("Return")
    assert "for Corvin → ◇1 for Maren" in ui.window.work.status.said
    ui.go("corvin")
    ui.command("Delete")
    assert (ui.c.records["ember"].holder, problems(ui.c)) == (None, [])
    ui.keys(*["Ctrl+Z"] * 5)
    assert ui.c is start


def test_a_place_shows_its_working_and_previews_a_split(ui):
    ui.edit("march")
    assert (ui.said("yield"), ui.said("working:1:from")) == ("◆1 ◇2", "Gannet Keep")
    ui.click("Who holds it, and how…")
    ui.pick("regroup", "Split off Gannet Keep   (The Thistle March: ◆1 ◇2 for Corvin → ◆1 ◇1")
    assert ui.find("yield", ui.window).said == "◆1 ◇1"
    ui.click("Who holds it, and how…")
    ui.pick("regroup", "Join Gannet Keep")
    assert (ui.find("yield", ui.window).said, problems(ui.c)) == ("◆1 ◇2", [])


def test_the_character_sheet(ui):
    ui.go("tavish")
    ui.take_harm("taxed")
    ui.click("box:12", "take-advance", "idea:court", "step:2", "Raise Presence")
    ui.find("new-hold").setFocus()
    ui.type("Logrus")
    ui.keys("Return")
    ui.click("Raise Hold for Logrus")
    who = ui.c.records["tavish"]
    assert (who.experience, len(who.advances), who.harm, who.hold) == (2, 5, ("taxed",), {"Logrus": 2})
    assert ui.said("presence:from") == "set by hand"
    ui.click("presence:derive")
    assert ui.said("presence:from") == "from psyche"


def test_house_rules_and_own_moves(ui):
    ui.go(Page.HOUSE_RULES)
    ui.click(
        "House rules",
        "mastering:roll-once",
        "Raise Base uses",
        "part:moves",
        "add",
        "trait:fortune",
        "Raise Hold on 10+",
    )
    assert (ui.c.house_rules.mastering, sheet_of(ui.c, "ember")["capacity"]) == ("roll-once", 4)
    ui.keys("Ctrl+R")
    ui.pick("move", "New move", ui.session)
    ui.type("66")
    ui.keys("Return")
    assert ui.c.records["maren"].hold == {"New move": 1}


def sideways_jpeg():
    """Wide, with the tag by which a phone says that it should be turned."""
    image, buffer = QImage(3000, 1500, QImage.Format.Format_RGB32), QBuffer()
    image.fill(Qt.GlobalColor.red)
    image.save(buffer, "JPEG")
    exif = b"Exif\0\0MM\0*\0\0\0\x08" + struct.pack(">HHHIHHI", 1, 0x112, 3, 1, 6, 0, 0)
    return b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + buffer.data().data()[2:]


def test_portraits_are_chosen_dropped_or_pasted(ui, tmp_path):
    def size():
        return QImage.fromData(base64.b64decode(ui.c.records["corvin"].portrait)).size().toTuple()

    ui.go("corvin")
    (photo := tmp_path / "photo.jpg").write_bytes(sideways_jpeg())
    ui.prompts.answers.append(photo)
    ui.click("portrait")
    ui.pick("My own picture ▾", "Choose")
    assert size() == (360, 720)
    (small := QImage(20, 30, QImage.Format.Format_ARGB32)).fill(0)
    QApplication.clipboard().setImage(small)
    ui.pick("My own picture ▾", "Paste")
    ui.click("Done")
    QApplication.clipboard().clear()
    photo.write_bytes(b"no picture")
    ui.drop(photo, on=ui.find("portrait"))
    assert (size(), "photo.jpg cannot be read as a picture" in ui.prompts.asked[-1]) == ((20, 30), True)


def test_a_name_typed_through_its_places_name_leaves_the_place_alone(ui):
    ui.document.replace(campaign(shadows={"mist": {}}, places={"har": {"members": ["mist"]}}))
    ui.edit("mist")
    ui.click("Who holds it, and how…")
    ui.click("name", within=ui.dialog)
    ui.keys("Ctrl+A")
    ui.type("Harrow")
    assert [record.name for record in ui.c.records] == ["Harrow", "Har"]


def test_a_shadow_introduced_with_a_location_is_a_click_from_being_named(ui):
    ui.edit("gannet")
    ui.pick("shadow", "A new shadow")
    ui.click("Name it")
    ui.type("Mist")
    assert ui.c.name_of(ui.c.records["gannet"].shadow) == "Mist"


def test_half_typed_hold_does_not_land_on_the_next_character(ui, example):
    ui.edit("tavish")
    ui.find("new-hold").setFocus()
    ui.type("Logrus")
    ui.edit("corvin")
    ui.window.work.commands.finish_typing()
    assert (ui.c, ui.document.drafts) == (example, {})


def test_odd_values_from_a_file_show_on_every_page(ui):
    places = {"p": {"ruler": "a", "stub": True}}
    ui.document.replace(campaign(characters={"a": {}}, places=places, session={"number": -3}))
    for view in (Page.TABLE, Page.LEDGER, Page.LOG, "a"):
        ui.go(view)
        assert not ui.window.grab().isNull()


def test_a_tall_picture_keeps_its_head_and_its_crop_can_be_moved(ui):
    def shown():
        frame = ui.find("portrait").grab().toImage()
        page, _ = typeset_pictures(ui.c, Order(records=("corvin",)), ppi=72).files
        return frame.pixelColor(frame.rect().center()).red() > 200, QImage.fromData(page).pixelColor(
            78, 90
        ).red() > 200

    (figure := QImage(100, 400, QImage.Format.Format_RGB32)).fill(Qt.GlobalColor.blue)
    with QPainter(figure) as painter:
        painter.fillRect(0, 0, 100, 130, Qt.GlobalColor.red)
    ui.go("corvin")
    ui.document.apply("", lambda c: editing.edit(c, "corvin", portrait=base64_portrait(figure)))
    assert shown() == (True, True)
    ui.find("portrait").setFocus()
    ui.keys(*["Down"] * 5)
    assert shown() == (False, False)


def test_a_line_break_pasted_into_a_name_is_a_space(ui):
    ui.go("ember")
    ui.keys("F2")
    QApplication.clipboard().setText("Red\r\nEmber")
    ui.keys("Ctrl+V")
    QApplication.clipboard().clear()
    assert ui.c.records["ember"].name == "Red Ember"
