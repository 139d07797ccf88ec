import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest

import amber_sheet as amber
from amber_sheet.presentation.ledger_csv import ledger_csv
from amber_sheet.presentation.sentences.log_text import markdown, sentence
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.printing.order import Order, named_sheets
from amber_sheet.printing.paper import local_paper
from amber_sheet.printing.typeset import typeset_pdf
from amber_sheet.program.bundled import resource
from amber_sheet.rules.building import editing
from amber_sheet.storage.format.writing import write_campaign
from amber_sheet.text.grammar import in_natural_order
from tests.making import campaign

HEBREW = {
    "characters": {"a": {"name": "נועה", "notes": "אחת Amber שתיים\nplain words", "traits": {"warfare": 2}}}
}


def left_edge(pdf, letter):
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[0].get_textpage()
        return next(
            text.get_charbox(n)[0] for n in range(text.count_chars()) if text.get_text_range(n, 1) == letter
        )


def test_a_name_is_isolated_in_a_sentence_and_plain_in_a_file():
    c = amber.roll(campaign(**HEBREW), "a", "warfare", dice=(3, 5))
    assert sentence(c, next(iter(c.log))).startswith("\u2068נועה\u2069 rolls Warfare: 3+5 +2")
    assert "\u2068" not in write_campaign(editing.delete(editing.duplicate(c, "a", "b"), "a")).decode()
    assert named_sheets(c, ["נועה"], mc=False) == ("a",)


def test_a_printed_paragraph_runs_its_own_way():
    printed = typeset_pdf(campaign(**HEBREW), Order(records=("a",)))
    if printed.warnings:
        pytest.skip("no font here has Hebrew")
    assert left_edge(printed.files[0], "ש") < left_edge(printed.files[0], "ח")


def test_numbers_in_names_sort_as_numbers():
    assert sorted(["Vale 10", "vale 2", "3 Oaks", "Vale 1"], key=in_natural_order) == [
        "3 Oaks",
        "Vale 1",
        "vale 2",
        "Vale 10",
    ]


def test_records_of_one_name_are_told_apart():
    c = campaign(
        characters={
            "a": {"name": "Wren", "epithet": "the Elder"},
            "b": {"name": "Wren"},
            "c": {"name": "Wren"},
            "d": {},
        },
        objects={"o": {"name": "Deck", "holder": "d"}, "p": {"name": "Deck"}},
    )
    assert distinct_titles(c, c.records.own()) == [
        "Wren (the Elder)",
        "Wren (no. 1)",
        "Wren (no. 2)",
        "D",
        "Deck (D's)",
        "Deck",
    ]


def test_control_characters_reach_no_list_or_chat():
    c = amber.gain_respect(campaign(characters={"a": {"name": "Wr\x07en\nGrey"}}), "a", 1, reason="so\x1b[0m")
    assert markdown(c, c.log).splitlines()[-1] == "- Wr en Grey gains ◆1 Respect: so \\[0m."


def test_the_window_and_the_terminal_agree_on_paper(monkeypatch):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    monkeypatch.setenv("LC_PAPER", "de_DE.UTF-8")
    assert local_paper("en_US") == local_paper() == "a4"


def test_no_qt_class_is_given_a_property_by_keyword():
    """In Turkish, PySide cannot find those that start with i, and the window would not open."""
    calls = [
        node
        for path in Path(amber.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and re.match(r"Q[A-Z]\w+$", ast.unparse(node.func))
    ]
    assert len(calls) > 50
    assert {keyword.arg for call in calls for keyword in call.keywords} <= {"parent"}


def test_output_is_utf_8_whatever_the_system_says():
    command = [sys.executable, "-m", "amber_sheet", "report", resource("example.amber")]
    assert "◆3" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).decode()


def test_the_ledger_splits_at_semicolons_where_numbers_have_commas(example):
    assert ledger_csv(example, [], decimal_comma=True).decode("utf-8-sig").startswith("Session;When;")
