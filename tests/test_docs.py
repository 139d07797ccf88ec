import re
from pathlib import Path

import pytest

import amber_sheet as amber
from amber_sheet.presentation.glossary import term
from amber_sheet.program.bundled import resource
from amber_sheet.storage.format.reading import read_campaign

ROOT = Path(__file__).parent.parent


def example_in(page, language):
    return re.search(
        rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL
    )[1]


def test_the_sample_file_has_no_problems():
    assert amber.report(read_campaign(example_in("file-format.md", "json").encode()))["problems"] == []


def test_the_sample_program_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    exec(example_in("command-line-and-python.md", "python"), names)
    assert amber.report(names["c"])["characters"]["corvin"]["forwards"] == ["march"]


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / to
        for page in pages
        for to in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


@pytest.mark.parametrize(
    "id",
    [
        "picks",
        "ladder",
        "uses",
        "tributes",
        "additive",
        "downtime",
        "respect",
        "grant",
        "penalty",
        "negated",
        "scene",
        "conflict",
        "yours",
        "raises",
        "independent",
    ],
)
def test_the_glossary_marks_our_rulings_in_the_words_of_the_manual(id):
    ruling = term(id).ruling
    assert ruling and ruling not in term(id).text
    assert f":** {ruling}" in " ".join(resource("rules.md", "docs").read_text(encoding="utf-8").split())
