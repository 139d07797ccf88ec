"""A campaign goes out as a folder of Markdown, with working links, no secrets unasked, and no harm done."""

import errno
import io
import json
import os
import re
from itertools import count
from pathlib import Path

import pytest
import yaml
from PIL import Image

import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.records import Faction
from amber_sheet.vault.bringing_in import arrival_of
from amber_sheet.vault.exporting import export_notes
from amber_sheet.vault.links import links_in
from tests.making import campaign
from tests.vault.test_bringing_in import brought, page, write_vault


def files_in(folder):
    return {
        str(path.relative_to(folder).as_posix()): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def plotted():
    return campaign(
        version=3,
        characters={
            "ann": {"notes": "Fears [[x1]] and trusts [[bo#Past|him]].", "mc_notes": "Doomed"},
            "bo": {},
            "x1": {"name": "Zorblax", "hidden": True},
        },
        pages={
            "p": {"name": "Oath", "known": True, "folder": "Treason"},
            "q": {"name": "Coup", "folder": "Treason"},
        },
    )


@pytest.mark.parametrize("mc", [True, False])
def test_every_link_in_the_example_leads_to_a_file(example, tmp_path, mc):
    export_notes(example, tmp_path, mc=mc)
    arrival = arrival_of(campaign(version=3), [tmp_path])
    assert (arrival.dead_links, arrival.skipped) == ({}, {})
    corvin = (tmp_path / "Characters" / "Corvin.md").read_text(encoding="utf-8")
    assert "[[Winterthorn]]" in corvin and "## Traits" in corvin
    assert "## Session 1" in (tmp_path / "Chronicle.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("mc", [True, False])
def test_a_folder_refuses_the_other_audience(tmp_path, mc):
    export_notes(plotted(), tmp_path, mc=mc)
    before = files_in(tmp_path)
    assert ("Test (MC).md" in before, b"Zorblax" in before["Characters/Ann.md"]) == (mc, mc)
    with pytest.raises(amber.FileError, match="Choose another folder"):
        export_notes(plotted(), tmp_path, mc=not mc)
    assert files_in(tmp_path) == before


def test_a_folder_that_is_no_longer_shared_goes_though_it_has_been_looked_at(tmp_path):
    c = editing.edit(plotted(), "p", folder="")
    export_notes(c.put(Faction(id="f", name="Guild")), tmp_path, mc=False)
    (tmp_path / "Factions" / ".DS_Store").write_bytes(b"Guild")
    export_notes(c, tmp_path, mc=False)
    assert not (tmp_path / "Factions").exists()


def test_any_name_makes_a_safe_and_distinct_file(tmp_path):
    names = [
        "../../out",
        "CON",
        "con.txt",
        "a/b",
        "A B",
        "a:b",
        "a#b",
        "",
        ".hidden",
        "x" * 900,
        "x" * 901,
        "Chronicle",
        "é",
        "e\u0301",
    ]
    pages = {f"p{n}": {"name": name, "folder": name} for n, name in enumerate(names)}
    export_notes(campaign(version=3, pages=pages), tmp_path / "out", mc=True)
    written = list(tmp_path.rglob("*.md"))
    assert len({path.name.casefold() for path in written}) == len(names) + 2
    for path in written:
        inside = path.relative_to(tmp_path / "out")
        assert len(str(inside)) < 150
        assert not any(re.search(r"(?i)^\.|^con(\.|$)|[<>:|?*#]|[. ]$", part) for part in inside.parts)


def test_no_file_is_replaced_or_removed_unless_it_is_as_we_wrote_it(tmp_path):
    (tmp_path / "Characters").mkdir()
    (tmp_path / "Characters" / "bo.md").write_text("Mine")
    export_notes(plotted(), tmp_path, mc=True)
    (tmp_path / "Characters" / "Ann.md").write_text("Edited")
    exported = export_notes(editing.delete(plotted(), "x1"), tmp_path, mc=True)
    files = files_in(tmp_path / "Characters")
    assert sorted(files) == ["Ann (2).md", "Ann.md", "Bo (2).md", "bo.md"]
    assert (files["bo.md"], files["Ann.md"], exported.changed) == (b"Mine", b"Edited", ["Characters/Ann.md"])


def test_nothing_outside_the_folder_is_touched(tmp_path):
    export_notes(plotted(), out := tmp_path / "out", mc=True)
    (listing,) = out.glob(".amber-sheet-*")
    (out / "Chronicle.md").rename(outside := tmp_path / "outside.md")
    listing.write_text(json.dumps({"../outside.md": json.loads(listing.read_text())["Chronicle.md"]}))
    export_notes(plotted(), out, mc=True)
    assert outside.exists()


@pytest.mark.skipif(os.name == "nt", reason="On Windows only an administrator may make links")
def test_nothing_is_written_through_a_link(tmp_path):
    (linked := tmp_path / "linked").mkdir()
    (linked / "Characters").symlink_to(tmp_path)
    with pytest.raises(amber.FileError, match="link to somewhere else"):
        export_notes(plotted(), linked, mc=True)


def test_a_full_disk_leaves_no_cut_off_note(example, tmp_path, monkeypatch):
    export_notes(example, whole := tmp_path / "whole", mc=True)
    calls = count()

    def fsync(file):
        if next(calls) > 8:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(amber.FileError):
            export_notes(example, cut := tmp_path / "cut", mc=True)

    def notes(folder):
        return {(path.relative_to(folder), path.read_bytes()) for path in folder.rglob("*.md")}

    assert set() < notes(cut) < notes(whole)
    export_notes(example, cut, mc=True)
    assert notes(cut) == notes(whole)


def exported_again(tmp_path, notes, change=lambda c: c):
    c = brought(campaign(version=4), write_vault(tmp_path / "in", notes))
    export_notes(change(c), out := tmp_path / "out", mc=True)
    return {str(path.relative_to(out)): path.read_text(encoding="utf-8") for path in out.rglob("*.md")}


def test_links_in_front_matter_follow_a_rename_and_stay_yaml(tmp_path):
    front = """---\na: "[[Old Reed]]"\nb: '[[Reed]]'\nc: [[Reed]]\nd: of [[Reed]] too\n---"""
    notes = {"Wren.md": front, "Reed.md": "---\naliases: [Old Reed]\n---"}
    files = exported_again(
        tmp_path, notes, lambda c: editing.rename(c, page(c, "Reed").id, 'Reed: "the Red\'s"')
    )
    properties = next(yaml.safe_load_all(files["Wren.md"]))
    targets = {link.target + ".md" for text in properties.values() for link in links_in(text)}
    assert (len(properties), len(targets), targets <= files.keys()) == (4, 1, True)


def test_folders_whose_names_are_cut_stay_apart(tmp_path):
    names = [f"The chapter of the {side} part of the drowned coast" for side in ("north", "south")]
    files = exported_again(tmp_path, {f"{name}/Harbour.md": "x" for name in names})
    assert len({Path(path).parent for path in files if "Harbour" in path}) == 2


def test_a_picture_goes_back_where_it_was_and_not_into_a_comment(tmp_path):
    Image.new("RGB", (4, 4)).save(content := io.BytesIO(), "PNG")
    files = exported_again(
        tmp_path, {"Inn.md": "%% ![[old.png]] %%\n\n![[inn.png]]", "inn.png": content.getvalue()}
    )
    assert files["Inn.md"] == "%% ![[old.png]] %%\n\n![[Inn.jpg]]\n"


def test_a_note_that_is_opened_as_a_campaign_says_how_to_bring_it_in(tmp_path):
    with pytest.raises(amber.FileError, match="bring it in as a note"):
        amber.load(write_vault(tmp_path, {"Toll.md": "## Prices"}) / "Toll.md")
