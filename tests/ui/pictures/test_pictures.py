import pytest
from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.editing import edit
from amber_sheet.storage.recent import recent_files
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.pictures import painting
from amber_sheet.ui.pictures.dice import Dice
from amber_sheet.ui.sheets.common.pictures.banner import Banner
from tests.making import campaign
from tests.ui.driving import base64_portrait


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
    ui.edit("march")
    ui.pick("sky", "Night")
    ui.pick("ground", "Snow")
    ui.click("paint-again", "Thistledown: Commerce, one pip")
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


def test_the_dice_say_their_result_at_once_and_tumble_only_if_allowed(ui, monkeypatch):
    ui.go("corvin")
    started, start = [], QVariantAnimation.start
    monkeypatch.setattr(QVariantAnimation, "start", lambda self: (started.append(self), start(self)))
    for typed, tumbles in (("64", True), ("12", False)):
        ui.click("roll:warfare")
        ui.type(typed)
        ui.keys("Return")
        dice = ui.session.findChild(Dice)
        assert dice.accessibleName() == f"Dice: {typed[0]} and {typed[1]}"
        assert bool(started) == tumbles
        started.clear()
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
    ui.window.work.pages.page.map.zoom_by(2)
    ui.window.grab()
    assert in_outline < 45 and in_outline < len(painted) < 110


@pytest.mark.parametrize(("realm", "shadow"), [("hidden", "known"), ("known", "ordinary")])
def test_a_picture_dropped_on_a_realm_goes_only_where_the_realm_goes(ui, tmp_path, realm, shadow):
    lands = {
        "shadows": {"home": {"known": shadow == "known"}},
        "places": {"plot": {realm: True, "members": ["home"]}},
    }
    ui.document.replace(campaign(version=3, characters={"me": {}}, **lands))
    ui.go("plot")
    (picture := QImage(40, 20, QImage.Format.Format_RGB32)).fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "lair.png"))
    ui.drop(tmp_path / "lair.png", on=ui.find("portrait"))
    assert ui.c.records["plot"].portrait
    assert any(record.portrait for record in amber.hand_out(ui.c, "me").records) == (realm == "known")


def test_each_visit_to_the_card_picker_is_one_step_to_undo(ui):
    ui.go("corvin")
    ui.click("portrait", "colour:rose", "metal:gold", "Done", "portrait", "colour:teal")
    ui.keys("Ctrl+Z")
    assert ui.c.records["corvin"].colour == "rose"
    ui.click("Done")
    ui.keys("Ctrl+Z")
    assert not ui.document.history.canUndo()


def test_the_continue_card_has_a_characters_own_picture(ui, app, tmp_path):
    (figure := QImage(50, 70, QImage.Format.Format_RGB32)).fill(Qt.GlobalColor.red)
    ui.document.apply("", lambda c: editing.edit(c, "maren", portrait=base64_portrait(figure)))
    ui.prompts.answers.append(tmp_path / "table.amber")
    ui.keys("Ctrl+S")
    maren, corvin, *_ = recent_files(app.services.settings)[0].cards
    assert (painting.decoded(maren.own).pixelColor(9, 9).red() > 240, corvin.own) == (True, None)
