import amber_sheet as amber
from amber_sheet.cli.arguments import main
from amber_sheet.storage.backups import all_backups
from amber_sheet.storage.folders import Folders
from tests.making import campaign


def test_notes_go_in_and_come_out_and_the_file_is_backed_up_first(tmp_path, capsys):
    amber.save(campaign(characters={"ann": {}}), file := tmp_path / "game.amber")
    (note := tmp_path / "Oath.md").write_text(text := "---\ntags: [x]\n---\n\n> [[Ann]] swore.\n")
    assert main(["import-notes", str(file), str(note), "-o", str(file)]) == 0
    assert capsys.readouterr().out == "Brought in 1 new page.\n"
    assert len(all_backups(Folders.of_user().backups)) == 1
    assert main(["export-notes", str(file), "-o", str(tmp_path / "out"), "--mc"]) == 0
    assert (tmp_path / "out" / "Oath.md").read_text() == text
