import weakref

from amber_sheet.rules.building import editing
from amber_sheet.ui.document.navigator import Page
from tests.making import problems


def test_realms_sort_and_change_in_place(ui, test_models):
    ui.go(Page.REALMS)
    test_models(ui.window)
    ui.pick("Sort by ▾", "Yields")
    table = ui.click_cell("Realms", "The Tolls", column=2)
    assert [table.model().index(row, 4).data() for row in range(6)] == [
        "◆2 ◇4",
        "◆2 ◇4",
        "◆1 ◇2",
        "◆1 ◇1",
        "◇2",
        "◇1",
    ]
    assert not ui.c.records["tolls"].secure
    ui.click_cell("Realms", "The Tolls")
    assert ui.window.work.pages.view == "tolls"


def test_a_problem_is_waived_with_a_note_or_followed(ui):
    ui.document.apply("", lambda c: editing.edit(c, "ember", allowance=0, grants=()))
    ui.click_cell("Problems", "Ember", column=3)
    ui.type("A gift")
    ui.keys("Return")
    assert (problems(ui.c), ui.c.waivers[0].note) == ([], "A gift")
    ui.click_cell("Problems", "Ember")
    assert ui.find("problem:0").text().startswith("Waived")


def test_find_anything_whatever_the_case_or_accents(ui):
    ui.document.apply("", lambda c: editing.edit(c, "ember", name="Żółty Łoś"))
    for words, view in [
        ("ZOLTY los", "ember"),
        ("jealous clocks", "astrolabe"),
        ("nobody noticed", Page.LOG),
        ("ledger", Page.LEDGER),
    ]:
        ui.keys("Ctrl+K")
        ui.type(words)
        ui.keys("Return")
        assert ui.window.work.pages.view == view


def test_the_ledger_filters_and_exports(ui, tmp_path):
    ui.go("corvin")
    ui.click("balance", "ledger")
    ui.pick("kind", "Real only")
    ui.prompts.answers += ["The players: no secrets", path := tmp_path / "ledger.csv"]
    ui.click("Export CSV…")
    assert [line.split(",")[5] for line in path.read_text("utf-8-sig").splitlines()] == [
        "Source",
        "The Thistle March",
        "Winterthorn",
    ]


def test_a_search_of_the_ledger_follows_a_new_name(ui):
    ui.window.work.pages.show_filtered(Page.LEDGER, words="Frostbite")
    ui.document.apply("", lambda c: editing.edit(c, "winterthorn", name="Frostbite"))
    assert ui.click_cell("Ledger", "Frostbite").model().rowCount() == 1


def test_a_closed_window_lets_go_of_its_campaign(app, qtbot):
    window = app.start(example=True)
    log = weakref.ref(window.work.document.campaign.log)
    app.start(example=True)
    window.close()
    del window
    qtbot.waitUntil(lambda: log() is None)
