import json
import subprocess
import sys

import pytest

import amber_sheet as amber
from amber_sheet.cli.arguments import main
from amber_sheet.program.bundled import resource
from amber_sheet.storage.backups import all_backups
from amber_sheet.storage.folders import Folders
from amber_sheet.ui.start import system_libraries
from tests import making
from tests.making import campaign

EXAMPLE = str(making.EXAMPLE)


def test_check(tmp_path, capsys):
    assert main(["check", EXAMPLE]) == 0
    amber.save(
        campaign(objects={"o": {"name": "\x1b[2J", "features": ["rael"]}}), path := tmp_path / "c.amber"
    )
    assert main(["check", str(path)]) == 1
    assert (
        capsys.readouterr().out.splitlines()[1]
        == "[2J (o): “rael” is not a known object feature. Did you mean “real”?"
    )


def test_report(example, capsys):
    assert main(["report", EXAMPLE, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == amber.report(example)
    assert main(["report", EXAMPLE]) == 0
    assert "yields ◆1 ◇2 (shadow + place of power + Circle)" in capsys.readouterr().out


def test_a_pdf_is_accepted_wherever_a_file_is(tmp_path):
    pdf, copy = str(tmp_path / "book.pdf"), str(tmp_path / "copy.amber")
    assert main(["pdf", EXAMPLE, "-o", pdf, "--mc", "--paper", "letter"]) == 0
    assert main(["hand-out", pdf, "CORVIN", "-o", copy]) == 0
    assert list(amber.report(amber.load(copy))["characters"]) == ["corvin"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "missing.amber"], "no such file"),
        (["pdf", EXAMPLE, "-o", "x.pdf", "--sheet", "Corvn"], "Did you mean “Corvin”?"),
        (["pdf", EXAMPLE, "-o", "x.pdf", "--sheet", "bailiff"], "Add --mc"),
        (["pdf", EXAMPLE, "-o", "no/x.pdf", "--sheet", "ember"], "no such file or folder"),
        (["hand-out", EXAMPLE, "ember", "-o", "x.amber"], "No character"),
        (["hand-out", EXAMPLE, "corvin", "-o", EXAMPLE], "the file that is being read"),
    ],
)
def test_one_plain_message_and_exit_2(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), message in error, list(tmp_path.iterdir())) == ("", 1, True, [])


def test_only_the_window_imports_qt(tmp_path):
    script = (
        "import sys, amber_sheet.cli as cli; sys.exit(cli.main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    )
    assert (
        subprocess.call(
            [sys.executable, "-c", script, "pdf", EXAMPLE, "--sheet", "ember", "-o", tmp_path / "e.pdf"]
        )
        == 0
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks them")
def test_a_missing_library_is_named_by_its_package(monkeypatch, capsys):
    monkeypatch.setitem(system_libraries.ALWAYS, "libnowhere.so.1", "libnowhere1")
    assert main([]) == 2
    assert "libnowhere1" in capsys.readouterr().err


def test_the_public_names_are_the_promised_ones():
    promised = """Campaign Change FileError RuleError advance_threat begin_conflict begin_session choose
        compare downtime end_conflict end_session gain_respect hand_out load merge new_scene object_move
        report roll save settle_dues spend_respect"""
    assert sorted(amber.__all__) == promised.split()
    assert all(getattr(amber, name).__doc__ for name in amber.__all__)


@pytest.mark.parametrize("command", [["hand-out", EXAMPLE, "corvin"], ["pdf", EXAMPLE, "--sheet", "ember"]])
def test_nothing_is_written_over_a_whole_campaign(tmp_path, capsys, command):
    amber.save(other := campaign(), path := tmp_path / "other.json")
    assert (main([*command, "-o", str(path)]), amber.load(path)) == (2, other)
    assert "whole campaign" in capsys.readouterr().err


def test_a_hand_out_goes_into_a_folder_and_backs_up_a_copy_that_it_replaces(tmp_path):
    assert main(["hand-out", EXAMPLE, "corvin", "-o", f"{tmp_path}/copies/"]) == 0
    (path,) = (tmp_path / "copies").iterdir()
    amber.save(edited := amber.gain_respect(amber.load(path), "corvin", 1, reason="Unsent"), path)
    assert main(["hand-out", EXAMPLE, "corvin", "-o", str(path)]) == 0
    assert [amber.load(backup.path) for backup in all_backups(Folders.of_user().backups)] == [edited]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--fillable"], "Say which with --sheet"),
        (["--fillable", "--sheet=corvin", "--pages-only"], "comes back"),
        (["--fillable", "--sheet=ember"], "one character"),
        (["--cards", "--sheet=second-bloom", "--mc"], "realm or faction"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_its_reason(flags, said, tmp_path, capsys):
    assert main(["pdf", str(resource("example.amber")), "-o", str(tmp_path / "out.pdf"), *flags]) == 2
    assert said in capsys.readouterr().err


def test_a_fillable_sheet_is_backed_up_before_it_is_replaced(tmp_path):
    command = ["pdf", str(resource("example.amber")), "-o", str(out := tmp_path / "out.pdf")]
    assert (
        main([*command, "--cards", "--paper=phone"]) == main([*command, "--fillable", "--sheet=corvin"]) == 0
    )
    form = out.read_bytes()
    assert main([*command, "--sheet=corvin"]) == 0
    assert [backup.path.read_bytes() for backup in all_backups(Folders.of_user().backups)] == [form]
