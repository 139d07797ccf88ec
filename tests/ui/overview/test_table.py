"""The table, ties, lending, the map and the players' screen."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QLabel,
    QScrollArea,
    QTableView,
    QTextEdit,
    QWidget,
)

import amber_sheet as amber
from amber_sheet.presentation.pictures.drawing import EVERYWHERE
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.records import Tie
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page, PlayersScreenContent
from amber_sheet.ui.overview.pan_zoom import PanZoomView
from amber_sheet.ui.overview.player_card import PlayerCard
from amber_sheet.ui.secrets.reveal import RevealDialog
from tests.exchange.secrecy.test_hand_out import SECRET, campaign_of_secrets
from tests.making import campaign, respect
from tests.ui.test_steady import in_a_fight

LEFT = Qt.MouseButton.LeftButton


def words_in(part):
    """All that can be read, heard or pointed at there, shown or not."""
    found = [part.windowTitle()]
    for widget in part.findChildren(QWidget):
        found += [
            widget.accessibleName(),
            widget.accessibleDescription(),
            widget.toolTip(),
            widget.statusTip(),
        ]
        if isinstance(widget, QLabel | QAbstractButton):
            found += [widget.text(), getattr(widget, "said", "")]
        elif isinstance(widget, QTextEdit):
            found.append(widget.toPlainText())
        elif isinstance(widget, PanZoomView):
            found += [str(mark) for mark in widget.marks(EVERYWHERE, 1)]
    return "\n".join(found)


def card_of(ui, name):
    return next(card for card in ui.window.findChildren(PlayerCard) if name in ui.find("name", card).text())


def test_six_players_fit_on_a_laptop_with_all_that_is_in_force(ui):
    ui.window.resize(1366, 720)
    in_a_fight(ui)
    for n in range(2):
        ui.document.apply("", lambda c, n=n: editing.create(c, "character", f"new{n}"))
    ui.go(Page.TABLE)
    page, cards = (
        ui.window.work.pages.page.findChild(QScrollArea).viewport(),
        ui.window.findChildren(PlayerCard),
    )
    assert [page.rect().contains(card.mapTo(page, card.rect().bottomRight())) for card in cards] == [True] * 6
    assert [
        chip
        for chip in ("+1 forward", "−2 next roll", "2 hold")
        if chip not in words_in(card_of(ui, "Corvin"))
    ] == []


def test_gain_harm_and_a_roll_take_two_clicks_from_a_card(ui):
    card, (real, _) = card_of(ui, "Tavish"), respect(ui.c, "tavish")
    ui.click("gain", within=card)
    ui.pick("add-harm", "Health: crippled", card)
    ui.pick("roll-trait", "Psyche", card)
    attempt = ui.session.roll.attempt
    assert (respect(ui.c, "tavish")[0], attempt.character, attempt.trait) == (real + 1, "tavish", "psyche")
    assert "crippled" in ui.c.records["tavish"].harm


def test_realms_are_narrowed_and_found_by_what_they_have(ui):
    mighty = {
        ui.c.name_of(id) for id, place in amber.report(ui.c)["places"].items() if "might" in place["tributes"]
    }
    ui.go(Page.REALMS)
    ui.click("might")
    model = ui.window.work.pages.page.findChild(QTableView).model()
    assert {model.index(row, 0).data() for row in range(model.rowCount())} == mighty != set()
    ui.keys("Ctrl+K")
    ui.type("might thistle march")
    ui.keys("Return")
    assert ui.window.work.pages.view == "march"


def test_a_tie_is_added_from_one_end_and_shown_on_both(ui):
    before = ui.c
    ui.go("tavish")
    ui.pick("add-tie", "Client of")
    ui.type("corvin")
    ui.keys("Return")
    (id,) = ui.c.records.changed_since(before.records)
    tie = ui.c.the(Tie, id)
    assert (tie.bond, tie.start, tie.to) == ("patron", "corvin", "tavish")
    ui.go("corvin")
    assert "Patron of Tavish" in words_in(ui.window.work.pages.page).replace("\u2068", "")


def test_a_due_that_is_unticked_is_not_settled(ui):
    ui.document.apply("", amber.begin_session)
    (due,) = [due for due in amber.report(ui.c)["dues"] if due["character"] == "maren"]
    assert due["reason"] in words_in(ui.window.work.pages.page)
    before = respect(ui.c, "maren")
    ui.keys("Ctrl+Shift+B")
    ui.click(f"{ui.c.name_of('maren')} +1: {due['reason']}", "End session 2")
    assert (ui.c.clock.running, respect(ui.c, "maren")) == (False, before)


def test_a_loan_and_a_conquest_say_what_they_do_and_are_one_undo_each(ui):
    start = ui.c
    for id, command, button in (
        ("winterthorn", "Lend…", "Lend it"),
        ("march", "Conquer or Seize…", "Take it"),
    ):
        ui.go(id)
        ui.command(command)
        ui.pick("to", "Tavish")
        said = ui.said("effects")
        ui.click(button)
    assert "◆" in said
    assert (ui.c.records["winterthorn"].owner, ui.c.records["march"].ruler) == ("corvin", "tavish")
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert ui.c is start


def shadow_at(view, name):
    return view.mapFromScene(QPointF(*next(spot for spot in view.plan.spots if spot.name == name).at))


def test_the_map_opens_a_shadow_by_click_and_by_keys(ui):
    ui.go(Page.MAP)
    view = ui.window.work.pages.page.map
    QTest.mouseClick(view.viewport(), LEFT, pos=shadow_at(view, "Vesper"))
    assert ui.window.work.help.help.title == "Vesper"
    QTest.mouseDClick(view.viewport(), LEFT, pos=shadow_at(view, "Vesper"))
    assert ui.window.work.pages.view == "vesper"
    ui.go(Page.MAP)
    view.setFocus()
    ui.keys("Right", "Return")
    assert ui.window.work.pages.view not in ("vesper", Page.MAP)


def test_a_dragged_shadow_stays_until_it_is_undone(ui):
    ui.go(Page.MAP)
    view = ui.window.work.pages.page.map
    start = shadow_at(view, "Vesper")
    QTest.mousePress(view.viewport(), LEFT, pos=start)
    QTest.mouseMove(view.viewport(), end := start + QPoint(10, 90))
    QTest.mouseRelease(view.viewport(), LEFT, pos=end)
    assert (shadow_at(view, "Vesper") - end).manhattanLength() < 4
    ui.keys("Ctrl+Z")
    ui.qtbot.waitUntil(lambda: shadow_at(view, "Vesper") == start)


def test_the_scene_is_set_in_two_clicks_and_leaves_when_it_is_hidden(ui):
    ui.go(Page.TABLE)
    ui.pick("screen", "The scene is in Vesper")
    assert "The landscape of Vesper: a desert at dusk" in words_in(ui.window.work.players_screen)
    ui.document.apply("", lambda c: editing.edit(c, "vesper", hidden=True))
    assert "desert" not in (said := words_in(ui.window.work.players_screen)) and "Vesper" not in said


def test_no_secret_is_ever_on_the_players_screen(ui):
    ui.document.replace(campaign_of_secrets())
    seen = ""
    for what in (*PlayersScreenContent, *(record.id for record in ui.c.records)):
        ui.document.navigator.wants_screen.emit(what)
        seen += words_in(ui.window.work.players_screen)
        ui.document.navigator.wants_scene.emit(str(what))
        for offer in ui.window.findChildren(RevealDialog):
            offer.reject()
        seen += words_in(ui.window.work.players_screen)
    assert SECRET not in seen.lower()
    assert [name for name in ("Abroad", "Rival", "Sword", "Guild") if name not in seen] == []


def test_the_players_screen_shows_the_latest_roll(ui):
    ui.document.navigator.wants_screen.emit(PlayersScreenContent.SCENE)
    for who, dice, total in (("corvin", (6, 6), "14  ✓ Strong hit"), ("corvin", (1, 2), "Dice: 1 and 2")):
        ui.document.apply("", lambda c, who=who, dice=dice: amber.roll(c, who, "warfare", dice=dice))
        assert total in words_in(ui.window.work.players_screen)


def test_the_players_screen_follows_as_things_are_hidden_and_shown(ui):
    ui.document.apply("", lambda c: amber.roll(c, "corvin", "warfare", using=["winterthorn"]))
    cases = [
        ("ember", "ember"),
        (PlayersScreenContent.MAP, "vesper"),
        (PlayersScreenContent.SCENE, "maren"),
        (PlayersScreenContent.SCENE, "corvin"),
    ]
    for what, id in cases:
        ui.document.navigator.wants_screen.emit(what)
        for hidden in (False, True, False):
            ui.document.apply("", lambda c, id=id, hidden=hidden: editing.edit(c, id, hidden=hidden))
            assert (ui.c.name_of(id) in words_in(ui.window.work.players_screen)) != hidden, (what, id)


def test_the_players_screen_does_not_show_that_a_known_shadow_is_in_a_secret_realm(ui):
    c = campaign(
        characters={"foe": {"hidden": True}},
        shadows={"vale": {}},
        places={"realm": {"members": ["vale"], "ruler": "foe"}},
    )
    ui.document.replace(c.put(c.records["vale"].but(known=True)))
    ui.document.navigator.wants_screen.emit(PlayersScreenContent.MAP)
    seen = words_in(ui.window.work.players_screen).lower()
    assert ("vale" in seen, "someone unknown" in seen) == (True, False)


def test_what_a_shown_sheet_mentions_is_not_taken_for_deleted(ui):
    ui.document.replace(editing.edit(ui.c, "corvin", notes="To [[vesper]], not [[bailiff]]."))
    ui.document.navigator.wants_screen.emit("corvin")
    shown = ui.window.work.players_screen.findChild(Document).campaign
    assert ("vesper" in shown.records, "bailiff" in shown.records) == (True, False)
