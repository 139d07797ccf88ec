"""Works the family tree and the web of ties."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtTest import QTest

from amber_sheet.rules.model.records import Character
from amber_sheet.rules.sheets.family import parents_of
from amber_sheet.ui.document.navigator import Page, PlayersScreenContent
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.overview.diagram_view import DiagramView


def select(ui, key):
    view = ui.window.work.pages.page.view
    at = view.mapFromScene(view.positions()[view.index_of(key)])
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=at)
    ui.settle()
    return view


def add(ui, what, name):
    ui.pick("add-relative", what)
    ui.type(name)
    ui.keys("Return")


def test_a_relative_is_added_in_one_step_and_undone_in_one(ui):
    ui.go(Page.FAMILY)
    select(ui, "aldric")
    before = ui.c
    add(ui, "A child with Lady Sable", "Brisa")
    brisa = ui.c.records.every(Character)[-1]
    assert (brisa.npc, parents_of(ui.c, brisa.id)) == (True, ["aldric", "sable"])
    ui.keys("Ctrl+Z")
    assert ui.c is before


def test_a_secret_parent_is_the_mcs_until_it_is_revealed(ui):
    ui.go(Page.FAMILY)
    view = select(ui, "tavish")
    ui.pick("reader", "Tavish")
    assert view.index_of("quill") is None and not any(line.secret for line in view.diagram.connections)
    ui.document.navigator.wants_screen.emit(PlayersScreenContent.FAMILY)
    on_tv = ui.window.work.players_screen.findChildren(DiagramView)[0]
    assert on_tv.index_of("quill") is None and on_tv.index_of("aldric") is not None
    ui.pick("reader", "The MC")
    ui.pick("reveal", "Child of Lord Quill")
    ui.click("Share it")
    assert on_tv.index_of("quill") is not None


def test_the_tree_is_walked_by_keys_and_each_relation_is_said(ui):
    ui.go(Page.FAMILY)
    select(ui, "maren").setFocus()
    ui.keys("Right")
    help = ui.window.work.help.help
    assert help.title == "Corvin"
    assert (
        "Child of King Aldric and Queen Isaude; sibling of Maren; half-sibling of Ysolde and Tavish"
        in help.text
    )
    ui.keys("Return")
    assert ui.window.work.pages.view == "corvin"


def test_the_web_is_filtered_by_kind_and_debts_are_listed(ui):
    ui.go(Page.WEB)
    ui.pick("kind", "Owes")
    assert [figure.key for figure in ui.window.work.pages.page.view.diagram.figures] == ["corvin", "maren"]
    ui.go(Page.LEDGER)
    assert ui.find("debt:0").accessibleName() == "Corvin owes Maren · for the winter relief"


def test_a_click_on_a_secret_parents_label_offers_to_reveal_them(ui):
    ui.go(Page.FAMILY)
    view = ui.window.work.pages.page.view
    (line,) = [line for line in view.diagram.connections if line.secret and line.label]
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.mapFromScene(*line.label_at))
    ui.settle()
    ui.pick("reveal", "Child of Lord Quill")
    ui.click("Share it")
    assert "quill" in parents_of(ui.c, "tavish")


def test_a_tie_is_painted_and_fades_when_someone_else_is_selected(ui):
    ui.go(Page.WEB)
    view = ui.window.work.pages.page.view
    (debt,) = [line for line in view.diagram.connections if line.label == "owes"]
    spot = QRect(view.mapFromScene(*debt.points[2]) - QPoint(1, 3), QSize(1, 7))

    def darkest():
        image = view.viewport().grab(spot).toImage()
        return min(image.pixelColor(0, y).lightness() for y in range(image.height()))

    whole = darkest()
    select(ui, "ysolde")
    assert whole < darkest() < colour("card").lightness()
