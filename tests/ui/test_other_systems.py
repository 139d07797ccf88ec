"""What Windows and macOS need, as far as that can be shown anywhere."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from amber_sheet.ui.document.navigator import PlayersScreenContent


def test_the_players_screen_is_owned_by_no_window_and_follows_the_theme(ui, app):
    ui.document.navigator.wants_screen.emit(PlayersScreenContent.SCENE)
    screen = ui.window.work.players_screen
    app.services.theme.choose("dark")
    assert screen.parent() is None and screen.windowHandle().transientParent() is None
    assert screen.styleSheet() == ui.window.styleSheet()


def test_a_drop_returns_before_its_work_begins(ui, tmp_path):
    received = []
    ui.window.work.commands.receive = received.append
    (dropped := QMimeData()).setUrls([QUrl.fromLocalFile(str(tmp_path))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    ui.window.dropEvent(event := QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *buttons))
    assert event.isAccepted() and not received
    ui.settle()
    assert received == [[tmp_path]]


def test_the_edit_menu_works_on_the_field_that_has_the_focus_and_no_key_minimises_a_mac(ui):
    ui.edit("exchequer")
    ui.click("ambition")
    for command in ("Select All", "Cut", "Paste", "Paste"):
        ui.command(command)
    was = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    assert was and ui.c.records["exchequer"].ambition == was * 2
    keys = {key.toString() for action in ui.window.work.menus.actions.values() for key in action.shortcuts()}
    assert not keys & {"Ctrl+M", "Ctrl+H"}
