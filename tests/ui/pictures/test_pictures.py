import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from amber_sheet.rules.building.editing import edit
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.pictures import painting
from amber_sheet.ui.pictures.dice import Dice
from amber_sheet.ui.sheets.common.pictures.banner import Banner
from amber_sheet.ui.sheets.common.pictures.picture_files import base64_portrait
from tests.making import campaign


def test_a_card_is_chosen_in_the_picker_and_undone(ui, example):
    ui.go("corvin")
    ui.click("portrait", "colour:rose", "metal:gold", "backdrop:rings", "sought")
    ui.type("unic")
    ui.keys("Return")
    who = ui.c.records["corvin"]
    assert (who.colour, who.metal, who.backdrop, who.emblem) == ("rose", "gold", "rings", "unicorn")
    ui.find("colour:rose").setFocus()
    ui.keys(*["Ctrl+Z"] * 4)
    assert ui.c == example


def test_the_outline_follows_a_holders_colours(ui):
    outline = ui.window.work.outline.source
    ui.window.grab()
    ui.document.apply("", lambda c: edit(c, "corvin", colour="rose"))
    assert outline.artwork(outline.node(outline.index_of("ember"))).painted.colour == "rose"


def test_a_realms_banner_edits_its_first_shadow_and_follows_each_tick(ui):
    ui.go("march")
    ui.pick("sky", "Night")
    ui.pick("ground", "Snow")
    ui.click("paint-again", "Thistledown: Commerce once over")
    land, said = ui.c.records["thistledown"], ui.find("own-picture").accessibleName()
    assert (land.sky, land.ground, land.scenery) == ("night", "snow", 1)
    assert "a land of snow by night" in said and "castle" in said and "town" not in said


@pytest.mark.parametrize(("id", "size"), [("corvin", (750, 1050)), ("march", (1800, 600))])
def test_copy_as_picture(ui, id, size):
    ui.go(id)
    ui.command("Copy as Picture")
    assert QApplication.clipboard().image().size().toTuple() == size
    QApplication.clipboard().clear()


def test_a_name_is_legible_even_on_a_white_picture(ui):
    (white := QImage(300, 100, QImage.Format.Format_RGB32)).fill(Qt.GlobalColor.white)
    ui.document.apply(
        "", lambda c: edit(c, "vesper", portrait=base64_portrait(white), name="Vesper, where it is dusk")
    )
    ui.go("vesper")
    banner, title = ui.window.findChild(Banner), ui.find("name")
    picture, width = banner.grab().toImage(), title.fontMetrics().horizontalAdvance(title.text())
    behind = [picture.pixelColor(x, title.y() + 8) for x in range(title.x(), title.x() + width)]
    grey = sorted(colour.lightnessF() for colour in behind)[len(behind) * 3 // 4]
    assert 1.05 / (((grey + 0.055) / 1.055) ** 2.4 + 0.05) > 4.5


def test_the_dice_say_their_result_at_once_and_tumble_only_if_allowed(ui):
    ui.go("corvin")
    for typed, tumbles in (("64", True), ("12", False)):
        ui.click("roll:warfare")
        ui.type(typed)
        ui.keys("Return")
        dice = ui.session.findChild(Dice)
        assert dice.accessibleName() == f"Dice: {typed[0]} and {typed[1]}"
        assert (dice.tumble.duration() > dice.tumble.currentTime()) == tumbles
        dice.tumble.setCurrentTime(dice.tumble.duration())
        ui.command("Tumble the Dice")


def test_a_large_map_paints_only_the_pictures_in_view(ui, monkeypatch):
    painted, paint = set(), painting.landscape_svg
    monkeypatch.setattr(
        painting, "landscape_svg", lambda land, *more, **how: painted.add(land) or paint(land, *more, **how)
    )
    ui.document.replace(campaign(shadows={f"far{n}": {} for n in range(400)}))
    ui.go(Page.MAP)
    ui.window.grab()
    in_outline = len(painted)
    ui.window.work.pages.page.map.zoom_by(8)
    ui.window.grab()
    assert in_outline < 45 and in_outline < len(painted) < 110
