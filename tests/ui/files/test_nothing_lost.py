import errno
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.storage.backups import NEWEST_KEPT, all_backups
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.shell.app import App
from tests.ui.driving import Driver, ScriptedPrompts

TYPES_IN_TWO_WINDOWS = """
import sys
from pathlib import Path
from random import Random
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from amber_sheet.storage.folders import Folders
from amber_sheet.ui.shell.app import App

qt = QApplication([])
app = App(qt, Folders.under(Path(sys.argv[1])), Random())
windows = [app.start(Path(sys.argv[2])), app.start(example=True)]
typing = QTimer()
for window in windows:
    window.work.document.apply("", lambda c: c.but(notes="early"))
    typing.timeout.connect(lambda d=window.work.document: d.apply("", lambda c: c.but(notes=c.notes + ".")))
typing.start(50)
QTimer.singleShot(0, lambda: print(flush=True))
qt.exec()
"""


@pytest.fixture
def path(ui, tmp_path):
    ui.prompts.answers.append(path := tmp_path / "game.amber")
    ui.keys("Ctrl+S")
    return path


def note(ui, text):
    ui.document.apply("", lambda c: c.but(notes=text))


def backed_up(folders):
    return {amber.load(backup.path).notes for backup in all_backups(folders.backups)}


@pytest.mark.long
def test_killed_while_editing_every_window_is_offered_again(app, qtbot, example, tmp_path, folders):
    amber.save(example, path := tmp_path / "game.amber")
    with subprocess.Popen(
        [sys.executable, "-c", TYPES_IN_TWO_WINDOWS, tmp_path / "own", path], stdout=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        time.sleep(2)
        ui = Driver(app.start(), qtbot)
        assert ui.prompts.asked == []
        process.kill()
    ui.prompts.answers += ["Recover it"] * 2
    app.offer_recovery()
    assert {window.work.document.path for window in app.windows} == {path, None}
    assert all(
        w.work.document.dirty and w.work.document.campaign.notes.startswith("early.") for w in app.windows
    )
    assert len(list(folders.recovery.glob("*.amber"))) == 2


def test_saving_clears_the_recovery_file(ui, path, folders):
    note(ui, "unsaved")
    ui.qtbot.waitUntil(ui.window.work.autosave.slot.path.exists)
    ui.keys("Ctrl+S")
    assert list(folders.recovery.glob("*.amber")) == []


def test_a_question_comes_before_unsaved_work_is_dropped(ui, path):
    note(ui, "unsaved")
    ui.keys("Ctrl+W")
    assert (ui.c.notes, ui.window.isVisible()) == ("unsaved", True)
    ui.prompts.answers.append("Save")
    assert ui.window.close()
    assert amber.load(path).notes == "unsaved"


def test_a_bad_file_or_a_failed_save_leaves_the_window_as_it_was(ui, tmp_path):
    note(ui, "mine")
    (bad := tmp_path / "bad.amber").write_text("{")
    ui.prompts.answers += [bad, tmp_path / "nowhere" / "game.amber"]
    ui.keys("Ctrl+O", "Ctrl+S")
    assert ("cut off" in ui.prompts.asked[1], "no such file or folder" in ui.prompts.asked[3]) == (True, True)
    assert (ui.c.notes, ui.document.dirty) == ("mine", True)


def test_text_still_being_typed_is_kept_safe_and_saved(ui, path):
    ui.go(Page.LOG)
    ui.find("note").setFocus()
    ui.type("Half a thought")
    ui.qtbot.waitUntil(ui.window.work.autosave.slot.path.exists)
    assert next(reversed(amber.load(ui.window.work.autosave.slot.path).log)).text == "Half a thought"
    ui.keys("Ctrl+S")
    assert next(reversed(amber.load(path).log)).text == "Half a thought"


def test_a_backup_opens_as_a_copy(ui, path, example):
    note(ui, "second")
    ui.keys("Ctrl+S")
    ui.command("Restore Backup…")
    ui.keys("Down", "Down", "Return")
    ui = ui.newest()
    assert (ui.c, ui.document.path, amber.load(path).notes) == (example, None, "second")


def test_a_clean_campaign_follows_its_file(ui, path, example, folders):
    amber.save(example.but(notes="synced"), path)
    ui.window.work.files.reload_if_changed_on_disk()
    assert (ui.c.notes, ui.document.dirty, example.notes in backed_up(folders)) == ("synced", False, True)


@pytest.mark.parametrize(
    ("answer", "kept", "aside"), [("Keep mine", "mine", "theirs"), ("Load the one on disk", "theirs", "mine")]
)
def test_an_edited_campaign_asks_and_neither_version_is_lost(ui, path, example, folders, answer, kept, aside):
    note(ui, "mine")
    amber.save(example.but(notes="theirs"), path)
    ui.prompts.answers.append(answer)
    ui.window.work.files.reload_if_changed_on_disk()
    ui.keys("Ctrl+S")
    assert amber.load(path).notes == kept
    for n in range(NEWEST_KEPT + 3):
        note(ui, f"later {n}")
        ui.window.work.files.save()
    assert aside in backed_up(folders)


def test_with_no_room_for_a_backup_neither_version_gives_way(ui, path, example, folders):
    shutil.rmtree(folders.backups)
    folders.backups.touch()
    note(ui, "mine")
    amber.save(example.but(notes="theirs"), path)
    ui.prompts.answers.append("Load the one on disk")
    ui.window.work.files.reload_if_changed_on_disk()
    ui.prompts.answers.append("Save over it")
    ui.keys("Ctrl+S")
    assert (ui.c.notes, ui.document.dirty, amber.load(path).notes) == ("mine", True, "theirs")


def test_a_file_that_goes_and_comes_back_is_saved_again(ui, path):
    away = path.rename(path.with_name("away"))
    ui.window.work.files.reload_if_changed_on_disk()
    assert ui.document.dirty
    away.rename(path)
    ui.window.work.files.reload_if_changed_on_disk()
    assert not ui.document.dirty


def test_a_hand_out_backs_up_the_file_that_it_replaces(ui, example, tmp_path, folders):
    amber.save(
        amber.hand_out(example, "corvin").but(notes="not taken in yet"), theirs := tmp_path / "corvin.amber"
    )
    ui.command("Hand Out…")
    ui.prompts.answers.append(theirs)
    ui.click("Corvin: Save their copy…")
    assert (amber.load(theirs).copy.character, backed_up(folders)) == ("corvin", {"not taken in yet"})


def test_a_change_on_disk_just_before_a_save_is_not_overwritten_unasked(ui, path, example):
    ui.window.work.files.watch.stop()
    note(ui, "mine")
    amber.save(example.but(notes="theirs"), path)
    ui.keys("Ctrl+S")
    assert (amber.load(path).notes, ui.document.dirty) == ("theirs", True)


def test_a_copy_saved_after_undo_is_still_the_newest(ui, example, tmp_path):
    ui.document.replace(amber.hand_out(example, "corvin"), path := tmp_path / "copy.amber")
    for name in "abc":
        ui.document.apply("", lambda c, name=name: editing.edit(c, "ember", name=name))
    ui.keys("Ctrl+S")
    mc = amber.merge(example, amber.load(path))
    ui.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    assert amber.merge(mc, amber.load(path)).records["ember"].name == "a"


def test_a_crash_keeps_the_work_and_says_where(ui, app, folders):
    note(ui, "precious")
    app.crashed(ValueError, ValueError("oops"), None)
    ui.settle()
    rescued, log = ui.window.work.autosave.slot.path, folders.logs / "errors.log"
    assert (amber.load(rescued).notes, "ValueError: oops" in log.read_text()) == ("precious", True)
    assert all(str(place) in ui.prompts.asked[-1] for place in (rescued, log))


@pytest.mark.parametrize(
    "garbage",
    [
        b"\xff\x00",
        b"[]",
        b'{"zoom": 1e9, "theme": 3, "recent": [1, "\\u0000", "\\ud800"], "paper": []}',
        b'{"geometry": "01d9", "panels": "\\u017c"}',
    ],
)
def test_garbage_never_stops_the_start(qapp, qtbot, folders, garbage):
    for folder, name in [
        (folders.settings, "settings.json"),
        *((folders.recovery, f"x.{end}") for end in ("amber", "origin", "lock")),
    ]:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(garbage)
    app = App(qapp, folders, Random(), ScriptedPrompts)
    ui = Driver(app.start(), qtbot)
    ui.click("Look round the example")
    assert (ui.c.name, len(ui.prompts.asked)) == ("The Empty Chair", 1)
    ui.window.close()


@contextmanager
def out_of_reach(path):
    real = Path.open

    def refused(self, *arguments, **more):
        if self == path:
            raise OSError(errno.EIO, "The cloud is not there")
        return real(self, *arguments, **more)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", refused)
        yield


def test_a_file_that_cannot_be_read_for_a_moment_is_not_saved_over(ui, path, example):
    note(ui, "mine")
    amber.save(example.but(notes="theirs"), path)
    with out_of_reach(path):
        assert not ui.window.work.files.save()
    assert (amber.load(path).notes, "cloud is not there" in ui.prompts.asked[-1]) == ("theirs", True)


def test_it_is_reloaded_once_it_can_be_read(ui, path, example):
    amber.save(example.but(notes="theirs"), path)
    with out_of_reach(path):
        ui.window.work.files.reload_if_changed_on_disk()
    ui.window.work.files.reload_if_changed_on_disk()
    assert (ui.c.notes, ui.document.dirty, ui.prompts.asked) == ("theirs", False, ["Save The Empty Chair"])


def test_unsaved_work_from_a_newer_version_is_kept_and_its_place_told(app, qtbot, folders):
    folders.recovery.mkdir(parents=True)
    (folders.recovery / "x.amber").write_text('{"format": "amber-sheet", "version": 99}')
    ui = Driver(app.start(), qtbot)
    (kept,) = folders.recovery.rglob("*.amber")
    assert (str(kept) in ui.prompts.asked[0], "newer" in ui.prompts.asked[0]) == (True, True)


def test_a_failure_to_start_is_told():
    script = """
from PySide6.QtWidgets import QMessageBox
from amber_sheet.ui.shell import app
from amber_sheet.ui.start import starting
QMessageBox.exec = lambda box: print(box.text())
app.Window = None
raise SystemExit(starting.run(None, example=True))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, "could not start" in done.stdout, "could not start" in done.stderr) == (
        2,
        True,
        True,
    )
