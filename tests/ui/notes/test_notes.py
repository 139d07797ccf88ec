import re
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices, QTextCursor, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import amber_sheet as amber
from amber_sheet.presentation.notes.editing import with_new_table
from amber_sheet.presentation.notes.plain import plain_text
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.records import NotePage
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.notes.field import NoteField
from tests.making import campaign, seeds
from tests.printing.test_pdf import pages_of, pdf_of
from tests.ui.overview.test_table import words_in

BITS = [
    *"aC *_#\\`<\t\n\r\xa0\u2028\u2029𝄞ש",
    "\r\n",
    "**",
    "- ",
    "- [x] ",
    "1. ",
    "# ",
    "[[",
    "]]",
    "<b>",
    "e\u0301",
]
BITS += ["[[corvin]]", "[[ maren]]", "[[The Tolls]]", "[[nobody]]", "![a](b.png)"]


def field_with(ui, note):
    ui.document.apply("", lambda c: editing.edit(c, "ember", notes=note))
    ui.go("ember")
    return ui.note("notes")


def note_of(ui):
    return ui.c.records["ember"].notes


def click_at(ui, field, position):
    (cursor := field.textCursor()).setPosition(position)
    QTest.mouseClick(
        field.viewport(), Qt.MouseButton.LeftButton, pos=field.cursorRect(cursor).center() + QPoint(3, 0)
    )
    ui.settle()


@pytest.mark.parametrize("seed", seeds(1, 10))
def test_one_typed_letter_changes_one_stored_letter(ui, seed):
    random = Random(seed)
    for _ in range(60):
        field = field_with(ui, before := "".join(random.choices(BITS, k=random.randrange(14))))
        field.setFocus()
        field.moveCursor(QTextCursor.MoveOperation.Start)
        for _ in range(random.randrange(30)):
            field.moveCursor(QTextCursor.MoveOperation.NextCharacter)
        assert note_of(ui) == before
        ui.type(letter := random.choice("Cnż𝄞"))
        after = note_of(ui)
        assert before in [after[:n] + after[n + 1 :] for n in range(len(after)) if after[n] == letter]


def test_a_note_reads_the_same_in_the_window_and_the_pdf(ui):
    field = field_with(ui, "# Oaths\n**Sworn** to [[maren]] <i>2*3</i> #x\n- [x] kept")
    assert field.toPlainText() == "Oaths\nSworn to Maren <i>2*3</i> #x\n☑\tkept"
    assert "Sworn to Maren <i>2*3</i> #x" in pages_of(pdf_of(ui.c, records=("ember",)))[0][0]


def test_the_usual_keys_mark_words_and_carry_a_list_on(ui):
    field_with(ui, "").setFocus()
    ui.type("- a ")
    ui.keys("Ctrl+B")
    ui.type("b c")
    ui.keys("Ctrl+B", "Return")
    ui.type("word")
    ui.keys("Ctrl+I", "End", "Return", "Return")
    assert (note_of(ui), ui.c.clock.running) == ("- a **b c**\n- *word*\n", False)


def test_a_mention_is_typed_followed_renamed_and_outlives_its_record(ui):
    (field := field_with(ui, "")).setFocus()
    ui.type("@tolls")
    ui.keys("Return")
    ui.type(" [[Old songs")
    ui.keys("Return")
    page = ui.c.records.every(NotePage)[-1]
    assert (note_of(ui), page.name) == (f"[[tolls]] [[{page.id}]]", "Old songs")
    field.clearFocus()
    click_at(ui, field, 2)
    assert (ui.window.work.pages.view, ui.find("mention:0").accessibleName(), ui.said("mention:0:words")) == (
        "tolls",
        "Ember",
        "The Tolls Old songs",
    )
    ui.go("ember")
    ui.document.apply("", lambda c: editing.edit(editing.delete(c, page.id), "tolls", name="The Fees"))
    assert field.toPlainText() == "The Fees Old songs"


def test_a_stray_at_sign_makes_no_page_and_backspace_takes_a_mention_whole(ui):
    field_with(ui, "[[maren]]").setFocus()
    ui.keys("End", "Backspace")
    ui.type("a@b @zz")
    ui.keys("Return")
    assert note_of(ui) == "a@b @zz\n"


def test_a_box_is_ticked_by_a_click_or_by_keys_and_copying_keeps_links(ui):
    field = field_with(ui, "- [ ] [[maren]]")
    click_at(ui, field, 0)
    assert note_of(ui) == "- [x] [[maren]]"
    field.setFocus()
    ui.keys("Home", "Ctrl+Return", "Ctrl+A", "Ctrl+C", "End", "Ctrl+V")
    assert (note_of(ui), QApplication.clipboard().text()) == ("- [ ] [[maren]]" * 2, "- [ ] Maren")
    QApplication.clipboard().clear()


def test_a_session_is_prepared_played_and_recapped(ui):
    ui.document.apply("", lambda c: editing.delete(c, "session-2"))
    ui.go(Page.CHRONICLE)
    ui.click("2 · next, yours alone", "name")
    ui.type("The call")
    ui.click("mc_notes")
    ui.type("zqprep")
    ui.document.apply("", amber.begin_session)
    ui.document.apply(
        "", lambda c: editing.edit(editing.edit(c, "bailiff", secure=False), "maren", harm=("taxed",))
    )
    ui.click("notes")
    ui.type("@iron")
    ui.keys("Return")
    ui.type(" came.")
    assert "The Iron Bailiff is no longer secure." in words_in(ui.window.work.pages.page)
    ui.click("copy-recap")
    assert (
        QApplication.clipboard().text()
        == "## Session 2: The call\n\nsomething unknown came.\n\n- Harm taken: Maren was taxed\n"
    )


def test_a_player_reads_known_pages_and_writes_their_own(ui):
    mc = ui.c
    ui.document.replace(amber.hand_out(mc, "tavish"))
    ui.go(Page.CHRONICLE)
    assert (ui.find("notes").isReadOnly(), ui.has("The line of succession"), ui.has("Where the king is")) == (
        True,
        True,
        False,
    )
    ui.click("add-page")
    ui.type("Debts")
    merged = amber.merge(mc, ui.c)
    page = merged.records.every(NotePage)[-1]
    assert (page.name, page.author, page.id in amber.hand_out(merged, "maren").records) == (
        "Debts",
        "tavish",
        False,
    )


@pytest.mark.parametrize(
    ("keys", "left"), [(["Shift+Right", "Shift+T"], "T"), (["End", "Ctrl+Backspace"], "")]
)
def test_no_part_of_a_mention_is_left_as_plain_text(ui, keys, left):
    field_with(ui, "[[bailiff]]").setFocus()
    ui.keys("Home", *keys)
    assert note_of(ui).upper() == left


def test_a_suggestion_for_a_note_that_has_been_undone_writes_nothing(ui):
    field_with(ui, "Old").setFocus()
    ui.type(" @cor")
    ui.document.apply("", lambda c: editing.edit(c, "ember", notes="Other"))
    ui.keys("Return")
    assert note_of(ui) == "Other"


def test_a_note_is_rendered_again_though_a_dialog_took_the_focus_from_it(ui):
    (field := field_with(ui, "- [ ] a")).setFocus()
    assert field.toPlainText() == "- [ ] a"
    ui.keys("Ctrl+K", "Escape")
    ui.find("name").setFocus()
    assert field.toPlainText() == "☐\ta"


def test_a_name_in_a_history_is_a_link_and_stays_text(ui):
    ui.document.apply("", lambda c: editing.edit(c, "ysolde", name="<b>Y</b>"))
    ui.go("petrels")
    line = ui.find("history:0")
    shown = QTextDocumentFragment.fromHtml(line.text()).toPlainText()
    assert shown == line.accessibleName() == "Session 1 · <b>Y</b> borrows The Petrels from Maren."
    line.linkActivated.emit(re.findall(r'href="(\d+)"', line.text())[-1])
    assert ui.window.work.pages.view == "maren"


def test_a_mention_by_name_is_found_once_the_name_is_no_longer_shared(ui):
    ui.document.replace(
        campaign(characters={"a": {"name": "Bob"}, "b": {"name": "Bob"}, "z": {"notes": "[[Bob]]"}})
    )
    ui.go("a")
    ui.click("Play")
    assert not ui.has("mention:0")
    ui.document.apply("", lambda c: c.put(c.records["b"].but(name="Rob")))
    ui.settle()
    assert ui.has("mention:0")


def test_a_sheet_shows_its_own_mentions_and_not_the_last_ones(ui):
    ui.document.apply("", lambda c: editing.edit(c, "quill", notes="Covets [[ember]]."))
    ui.go("ember")
    assert ui.has("Lord Quill")
    ui.go("winterthorn")
    assert not ui.has("Lord Quill")


def test_tab_indents_an_item_but_leaves_after_escape_or_when_passing_through(ui):
    field = field_with(ui, "")
    field.place_caret(0)
    ui.type("- a")
    ui.keys("Return", "Tab")
    ui.type("b")
    ui.keys("Esc", "Tab")
    assert (note_of(ui), field.hasFocus()) == ("- a\n\t- b", False)
    ui.keys("Shift+Tab")
    assert field.hasFocus()
    ui.keys("Tab")
    assert (note_of(ui), field.hasFocus()) == ("- a\n\t- b", False)


def test_find_selects_the_word_that_was_found_and_shows_it(ui):
    field = field_with(ui, "line\n" * 60 + "The **Zéphyr** blows")
    ui.go(Page.TABLE)
    ui.keys("Ctrl+K")
    ui.type("zephyr")
    ui.keys("Return")
    ui.qtbot.waitUntil(lambda: field.viewport().visibleRegion().contains(field.cursorRect().center()))
    assert field.textCursor().selectedText() == "Zéphyr"


def test_a_long_page_opens_at_its_top(ui):
    pages = [NotePage(id=id, name=id, notes=f"{id}\n" * 90) for id in ("first", "second")]
    ui.document.apply("", lambda c: c.put(*pages))
    for page in pages:
        ui.go(page.id)
        bar = ui.note("notes").verticalScrollBar()
        assert bar.value() == 0 < bar.maximum()
        bar.setValue(bar.maximum())


def test_a_long_note_is_at_its_top_in_a_new_window_until_tab_reaches_its_caret(ui, app):
    window = app.new_window(ui.c.but(notes="line\n" * 90))
    window.show()
    window.activateWindow()
    ui.qtbot.waitUntil(window.isActiveWindow)
    field = window.work.pages.page.findChild(NoteField, "notes")
    bar = field.verticalScrollBar()
    assert bar.value() == 0 < bar.maximum()
    field.setFocus(Qt.FocusReason.TabFocusReason)
    ui.qtbot.waitUntil(lambda: field.viewport().rect().contains(field.cursorRect().center()))
    window.close()


def test_a_sessions_page_with_no_title_is_called_by_its_number():
    assert NotePage(id="page", name="", session=3).title == "Session 3"


def test_a_mention_in_the_logs_note_box_follows_a_rename(ui):
    ui.go(Page.LOG)
    ui.find("note", ui.window.work.pages.page).setFocus()
    ui.type("ask @embe")
    ui.keys("Return", "Return")
    renamed = editing.rename(ui.c, "ember", "Cinder")
    assert sentence(renamed, next(reversed(renamed.log))) == "MC's note: ask Cinder"


def test_a_dropped_folder_becomes_pages_in_folders_as_one_step(ui, tmp_path):
    (tmp_path / "vault" / "Lore").mkdir(parents=True)
    (tmp_path / "vault" / "Lore" / "Tides.md").write_text("[[Corvin]] [[Nobody]]")
    before = ui.c
    ui.drop(tmp_path / "vault")
    assert "Nobody, in Tides" in ui.dialog.details.toPlainText()
    ui.dialog.close()
    assert (ui.find("folder").text(), ui.said("pages:0:name")) == ("Lore", "Tides")
    ui.click("folder-up")
    assert ui.said("pages:0:name") == "Lore · 1"
    ui.keys("Ctrl+Z")
    assert ui.c.records == before.records


def test_cancel_brings_nothing_in(ui, tmp_path, monkeypatch):
    (tmp_path / "Tides.md").write_text("Twice a day")
    monkeypatch.setattr("PySide6.QtWidgets.QProgressDialog.wasCanceled", lambda self: True)
    before = ui.c
    ui.drop(tmp_path / "Tides.md")
    assert ui.c is before


def test_a_click_on_what_is_read_puts_the_caret_there_in_the_source(ui):
    note = "# A *tale*\n\n| d6 | Meets |\n|--|--|\n| 1 | **an** ogre |\n\n"
    note += "> [!note] Aloud\n> [x](https://example.org) mist rises"
    for word in ("gre", "ises", "ale"):
        field = field_with(ui, note)
        field.clearFocus()
        click_at(ui, field, field.document().find(word).selectionStart())
        ui.type("Z")
        assert abs(note_of(ui).index("Z") - note.index(word)) <= 1


def test_the_reading_view_is_walked_ticked_and_followed_by_keys(ui, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    field = field_with(ui, "> 1. [ ] **pack**\n\nhttps://example.org\n\n[[maren]]")
    field.place_caret(0)
    ui.keys("Esc", "Return")
    assert (field.toPlainText().partition("\n")[0], note_of(ui)[:8]) == ("☑\tpack", "> 1. [x]")
    ui.keys("Down", "Return", "Down", "Return")
    assert (opened, ui.window.work.pages.view) == (["https://example.org"], "maren")


def test_a_long_note_is_laid_out_a_stretch_at_a_time(ui):
    ui.go("ember")
    field = ui.note("notes")
    field.clearFocus()
    ui.document.apply("", lambda c: editing.edit(c, "ember", notes="Some words.\n\n" * 8000))
    assert field.document().blockCount() < 8000
    ui.qtbot.waitUntil(lambda: field.document().blockCount() == 8000)


def test_a_wide_table_prints_every_word_and_a_note_runs_as_nothing(example):
    cells = [f"Wordy{n}longer" for n in range(20)]
    note = f"{'|'.join(cells)}\n{'|'.join('-' * 20)}\n{'|'.join(cells)}\n\n#panic() $x$ ![a](/etc/passwd)"
    printed = "".join(
        text for text, _ in pages_of(pdf_of(editing.edit(example, "ember", notes=note), records=("ember",)))
    )
    assert (
        [cell for cell in cells if "".join(printed.split()).count(cell) < 2],
        "#panic() $x$ a" in printed,
    ) == ([], True)


def test_pages_are_listed_as_they_are_counted_and_an_exact_name_is_found_first(ui):
    names = ("Night 10", "Night 2", "Reed Landing", "Reed")
    ui.document.replace(campaign(version=4, pages={f"p{n}": {"name": name} for n, name in enumerate(names)}))
    ui.go(Page.CHRONICLE)
    assert [ui.said(f"pages:{n}:name") for n in range(2)] == ["Night 2", "Night 10"]
    ui.keys("Ctrl+K")
    ui.type("reed")
    ui.keys("Return")
    assert ui.window.work.pages.view == "p3"


def test_an_empty_journal_has_a_page_to_type_in_and_enter_leaves_its_title(ui):
    ui.document.replace(editing.lone_character())
    ui.go(Page.CHRONICLE)
    ui.click("name")
    ui.type("Dawn")
    ui.keys("Return")
    ui.type("I woke.")
    assert [(page.name, page.notes) for page in ui.c.records.every(NotePage)] == [("Dawn", "I woke.")]


@pytest.mark.parametrize(
    ("note", "words"),
    [
        ("See [the map](https://example.org/north-then) then go.", "then"),
        ("Ask **Reed** about it", "Reed"),
        ("go north\n\n[m]: https://example.org/a\n", "north"),
        ("1. one\n1. two has 2 cats and 1 dog", "has"),
        ("> [!warning] Mind\n> go under", "under"),
    ],
)
def test_typing_over_what_was_selected_while_reading_replaces_only_that(ui, note, words):
    field = field_with(ui, note)
    field.setFocus(Qt.FocusReason.MouseFocusReason)
    field.setTextCursor(field.document().find(words))
    ui.type("X")
    assert note_of(ui) == "X".join(note.rsplit(words, 1))


def test_a_double_click_in_a_table_selects_the_word_that_was_read(ui):
    field = field_with(ui, note := "|d6|Meets|Safe|\n|:-:|---|---|\n|3|A crab ate the preist last spring|No|")
    (cursor := field.document().find("prei")).clearSelection()
    point = field.cursorRect(cursor).center()
    QTest.mouseClick(field.viewport(), Qt.MouseButton.LeftButton, pos=point)
    QTest.mouseDClick(field.viewport(), Qt.MouseButton.LeftButton, pos=point)
    ui.type("priest")
    assert note_of(ui) == note.replace("preist", "priest")


def test_enter_and_tab_carry_a_table_on(ui):
    field_with(ui, "").change(with_new_table)
    ui.type("Gold")
    ui.keys("Return")
    ui.type("Wolves")
    ui.keys("Tab")
    assert note_of(ui).endswith("| 2 | Wolves | ")
    assert plain_text(ui.c, note_of(ui)) == "Roll · Result\n1 · Gold\n2 · Wolves"
