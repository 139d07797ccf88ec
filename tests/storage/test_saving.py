import csv
import errno
import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import amber_sheet as amber
from amber_sheet.presentation.ledger_csv import ledger_csv
from amber_sheet.rules.building import editing
from amber_sheet.rules.play.respect import statements
from amber_sheet.storage import limits
from amber_sheet.storage.backups import DAY, all_backups, back_up
from amber_sheet.storage.file_names import file_name, unused_path

# The system kills it at the moment that it writes past so many bytes.
DIES_SAVING = """
import resource, signal, sys
from pathlib import Path
import amber_sheet as amber
from amber_sheet.storage.recovery_file import RecoveryFile
how, path, size = sys.argv[1:]
c = amber.load(path).but(notes="x" * 100_000)
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (int(size), int(size)))
amber.save(c, path) if how == "save" else RecoveryFile(Path(path)).write([c.notes.encode()], None, "")
"""


@pytest.fixture
def saved(example, tmp_path):
    (folder := tmp_path / "a folder [é] #1").mkdir()
    amber.save(example, path := folder / "-campaign ☃.amber")
    return path


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signal for a file that grows past a limit")
@pytest.mark.parametrize(("how", "size"), [("save", 0), ("save", 50_000), ("autosave", 50_000)])
def test_killed_in_a_save_the_file_is_whole(example, saved, how, size):
    died = subprocess.call([sys.executable, "-B", "-c", DIES_SAVING, how, saved, str(size)])
    assert (died, amber.load(saved)) == (-signal.SIGXFSZ, example)


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize(
    ("code", "cause"),
    [(errno.ENOSPC, "disk is full"), (errno.EACCES, "read-only"), (errno.EROFS, "read-only")],
)
def test_a_failed_save_names_the_cause_and_leaves_the_old_file(
    example, saved, monkeypatch, step, code, cause
):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, step, fail)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with pytest.raises(amber.FileError, match=cause):
        amber.save(amber.downtime(example), saved)
    assert (amber.load(saved), list(saved.parent.iterdir())) == (example, [saved])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and only an administrator may make links")
def test_saving_keeps_permissions_and_follows_a_symlink(example, saved, tmp_path):
    saved.chmod(0o640)
    (link := tmp_path / "link.amber").symlink_to(saved)
    amber.save(changed := amber.downtime(example), link)
    assert (link.is_symlink(), saved.stat().st_mode & 0o777, amber.load(saved)) == (True, 0o640, changed)


def test_a_file_that_could_not_be_read_is_never_written(example, saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    with pytest.raises(amber.FileError, match="could not be opened again"):
        amber.save(editing.edit(example, "ember", notes="x" * 100_000), saved)
    assert amber.load(saved) == example


def test_a_pdf_is_never_saved_over(example, tmp_path):
    (pdf := tmp_path / "sheet.pdf").write_bytes(b"%PDF-1.7")
    with pytest.raises(amber.FileError, match="never saved over"):
        amber.save(example, pdf)


def test_backups_thin_with_age(tmp_path):
    now = 1_800_000_000
    for n in range(400):
        back_up(tmp_path, Path("game.amber"), b"%d" % n, now := now + DAY / 4)
    back_up(tmp_path, Path("game.amber"), b"399", now)
    kept = [int(backup.path.read_bytes()) for backup in all_backups(tmp_path)]
    assert kept[:10] == list(range(399, 389, -1))
    assert 40 < len(kept) < 55
    assert kept[-1] < 30


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../../etc/passwd", "etc passwd"),
        ("CON", "_CON"),
        ('a<b>:"c"\n', "a b c"),
        ("..", "Untitled"),
        ("ż" * 300, "ż" * 60),
    ],
)
def test_names_of_exported_files(title, name):
    assert file_name(title, ".pdf") == f"{name}.pdf"


def test_two_players_of_one_name_get_two_files():
    assert unused_path(Path(), "Wren", ".amber", [Path("wren.amber")]) == Path("Wren (2).amber")


def test_the_ledger_as_csv(example):
    c = amber.spend_respect(editing.edit(example, "maren", name="Márën"), "maren", 1, reason='=1+1, "so"')
    content = ledger_csv(c, statements(c, "maren"))
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert content.startswith(b"\xef\xbb\xbf")
    assert rows[-1] == ["2", "before", "Márën", "-1", "0", "", '\'=1+1, "so"', "2", "0"]
    assert [sum(int(row[column]) for row in rows[1:]) for column in (3, 4)] == [2, 0]


def test_a_file_that_is_held_for_half_a_second_is_still_saved(example, saved, monkeypatch):
    waited, replace = [], os.replace

    def held(*paths):
        if sum(waited) < 0.5:
            raise PermissionError(errno.EACCES, "")
        replace(*paths)

    monkeypatch.setattr(time, "sleep", waited.append)
    monkeypatch.setattr(os, "replace", held)
    amber.save(changed := amber.downtime(example), saved)
    assert amber.load(saved) == changed


def test_a_save_clears_old_drafts_and_leaves_a_fresh_one(example, saved):
    stale, fresh = (saved.with_name(f".amber-0000000{n}.tmp") for n in (1, 2))
    for draft in (stale, fresh):
        draft.touch()
    os.utime(stale, (0, 0))
    amber.save(example, saved)
    assert (stale.exists(), fresh.exists()) == (False, True)


def test_a_name_that_is_stored_decomposed_is_seen_as_taken():
    assert unused_path(Path(), "Zoë", ".amber", [Path("Zoe\u0308.amber")]) == Path("Zoë (2).amber")
