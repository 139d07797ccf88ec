"""A folder of Markdown becomes pages, with its links, and can come again."""

import pytest
from PIL import Image

import amber_sheet as amber
from amber_sheet.presentation.notes.links import with_names
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.records import NotePage
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.storage.format.pictures import picture_of
from amber_sheet.vault import finding
from amber_sheet.vault.bringing_in import arrival_of
from amber_sheet.vault.exporting import export_notes
from amber_sheet.vault.summary import summary_of
from tests.making import campaign, reloaded

FRONT = "---\naliases: [the Warden, No]  # as typed\n---"
NOTES = {
    "People/Ilse.md": f"{FRONT}\nAt [[Places/Ford|the ford]] for [[Ann]] and [[Bo]].\n\n![[ilse.png|200]]",
    "Places/Ford.md": "Ask [[the warden]], [[Ilse#Wants]] or [her](../People/Ilse.md). [[Lost]] `[[Code]]`",
    "Bo.md": "\ufeffOne\r\n\r\n| a | [[Ford\\|here]] |\r\n",
    ".obsidian/Secret.md": "settings",
}


def write_vault(folder, notes):
    for path, text in notes.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.fixture
def vault(tmp_path):
    folder = write_vault(tmp_path / "vault", NOTES)
    Image.new("RGBA", (2000, 1000), "red").save(folder / "Places" / "ilse.png")
    return folder


def table():
    return campaign(version=3, characters={"ann": {"notes": "Owes [[Bo]]."}, "bo": {}})


def brought(c, *sources, **options):
    return reloaded(arrival_of(c, sources).applied(c, **options))


def page(c, name):
    (found,) = (one for one in c.records.every(NotePage) if one.name == name)
    return found


def test_each_note_is_a_page_in_its_folder_with_its_front_matter_and_first_picture(vault):
    c = brought(table(), vault)
    assert {one.name: one.folder for one in c.records.every(NotePage)} == {
        "Bo": "",
        "Ilse": "People",
        "Ford": "Places",
    }
    assert page(c, "Ilse").mc_notes == FRONT
    assert picture_of(page(c, "Ilse").portrait)[2:] == (1600, 800)
    assert page(c, "Bo").notes == f"One\n\n| a | [[{page(c, 'Ford').id}\\|here]] |"
    assert "Ilse" not in str(list(amber.hand_out(c, "ann").records))


def test_links_by_name_alias_path_and_heading_are_stored_as_ids(vault):
    c = brought(table(), vault)
    ilse, ford, bo = (page(c, name).id for name in ("Ilse", "Ford", "Bo"))
    assert page(c, "Ilse").notes == f"At [[{ford}|the ford]] for [[ann]] and [[{bo}]].\n\n![[ilse.png|200]]"
    assert page(c, "Ford").notes == (
        f"Ask [[{ilse}|the warden]], [[{ilse}#Wants]] or [[{ilse}|her]]. [[Lost]] `[[Code]]`"
    )
    assert Mentions(c).in_note(c.records["ann"].notes) == ["bo"]


def test_of_two_notes_with_one_name_a_link_means_the_one_beside_it(tmp_path):
    notes = {"A/Index.md": "", "B/Index.md": "", "B/Note.md": "[[Index]] [[A/Index]]"}
    c = brought(table(), write_vault(tmp_path, notes))
    assert [c.records[id].folder for id in Mentions(c).in_note(page(c, "Note").notes)] == ["B", "A"]


def test_the_summary_names_dead_links_and_what_was_left_behind(vault):
    write_vault(
        vault, {"Bad.md": b"\x89PNG\0\xff", "map.pdf": b"%PDF", "Odd.md": "---\naliases: [\n---\nStill here"}
    )
    (vault / "Link.md").symlink_to(vault / "Bo.md")
    (vault / "Loop").symlink_to(vault)
    assert [line.strip() for line in summary_of(arrival_of(table(), [vault])) if line] == [
        "Brought in 4 new pages, 1 with a picture.",
        "Named like a sheet. Your notes' links lead to the page (1):",
        "Bo",
        "Skipped (1):",
        "Bad.md: It is not text, or was not saved as UTF-8.",
        "Links that lead nowhere, left as typed (1):",
        "Lost, in Ford",
        "Left behind, being neither a note nor a note's first picture (1):",
        "map.pdf",
    ]


def test_coming_again_doubles_nothing_even_in_part_or_after_a_rename(vault):
    c = brought(table(), vault)
    c = editing.edit(c, page(c, "Ford").id, name="The Ford", folder="Elsewhere")
    for source in (vault, vault / "Places", vault / "Places" / "Ford.md"):
        assert arrival_of(c, [source]).applied(c) is c


def test_what_was_edited_here_is_replaced_only_when_asked(vault):
    c = brought(table(), vault)
    c = editing.edit(c, page(c, "Bo").id, notes="Ours")
    write_vault(vault, {"Bo.md": "Theirs", "Places/Ford.md": "Flooded, says [[Ilse]]"})
    kept = brought(c, vault)
    assert (page(kept, "Bo").notes, with_names(kept, page(kept, "Ford").notes)) == (
        "Ours",
        "Flooded, says Ilse",
    )
    assert "Edited here, and so kept as they are here (1):" in summary_of(arrival_of(c, [vault]))
    assert page(brought(c, vault, overwrite=True), "Bo").notes == "Theirs"


def test_too_much_is_refused_before_anything_is_read(vault, monkeypatch):
    monkeypatch.setattr(finding, "MAX_BYTES", 50)
    with pytest.raises(amber.FileError, match="larger than a campaign's limit"):
        arrival_of(table(), [vault], pytest.fail)
    monkeypatch.undo()
    monkeypatch.setattr(finding, "MOST_NOTES", 2)
    with pytest.raises(amber.FileError, match="limit of 2 notes"):
        arrival_of(table(), [vault], pytest.fail)


def test_a_missing_source_and_a_players_copy_are_refused(vault):
    with pytest.raises(amber.FileError, match="no such file"):
        arrival_of(table(), [vault / "gone.md"])
    with pytest.raises(amber.RuleError, match="MC's alone"):
        arrival_of(amber.hand_out(table(), "ann"), [vault])


def test_a_part_and_then_the_whole_and_then_a_moved_vault_double_nothing(vault, tmp_path):
    c = brought(brought(table(), vault / "People"), vault)
    c = brought(c, vault / "People" / "Ilse.md")
    assert page(c, "Ilse").portrait
    write_vault(moved := vault.rename(tmp_path / "moved"), {"Bo.md": "Changed"})
    c = brought(c, moved)
    assert (len(c.records.every(NotePage)), page(c, "Bo").notes) == (3, "Changed")


def test_another_note_of_the_same_name_replaces_nothing(tmp_path):
    c = brought(table(), write_vault(tmp_path / "a", {"Index.md": "First"}))
    c = brought(c, write_vault(tmp_path / "b", {"Index.md": "Second"}))
    assert [one.notes for one in c.records.every(NotePage)] == ["First", "Second"]


def test_what_is_for_the_mc_or_in_a_comment_does_not_come_into_the_open(vault):
    write_vault(vault, {"Inn.md": "```x``` [[Ann]] %% ![[ilse.png]] %%\n\n## For the MC\n\nPoison"})
    inn = page(brought(table(), vault), "Inn")
    assert (inn.notes, inn.mc_notes, inn.portrait) == ("```x``` [[ann]] %% ![[ilse.png]] %%", "Poison", "")


def test_a_second_folder_with_the_same_names_stands_beside_the_first(tmp_path):
    c = table()
    for name in ("Amber", "Chaos", "Amber", "Chaos"):
        notes = {"History.md": f"Of {name}", "People.md": "To do", "Places.md": ""}
        c = brought(c, write_vault(tmp_path / name, notes))
    histories = [(one.folder, one.notes) for one in c.records.every(NotePage) if one.name == "History"]
    assert (len(c.records.every(NotePage)), histories) == (6, [("", "Of Amber"), ("Chaos", "Of Chaos")])


def test_an_export_into_the_vault_and_a_rename_on_disk_double_nothing(tmp_path):
    c = brought(table(), write_vault(tmp_path, {"Lore.md": "Old"}))
    for _ in range(2):
        export_notes(c, tmp_path, mc=True)
        c = brought(c, tmp_path)
    (tmp_path / "Lore.md").rename(tmp_path / "Legends.md")
    c = brought(brought(c, tmp_path), write_vault(tmp_path, {"Legends.md": "New"}))
    assert [(one.name, one.notes) for one in c.records.every(NotePage)] == [("Legends", "New")]


def test_only_the_original_of_a_duplicated_page_follows_its_file(tmp_path):
    c = brought(table(), write_vault(tmp_path, {"Lore.md": "Old"}))
    c = brought(editing.duplicate(c, page(c, "Lore").id, "twin"), write_vault(tmp_path, {"Lore.md": "New"}))
    assert (page(c, "Lore").notes, c.records["twin"].notes) == ("New", "Old")
