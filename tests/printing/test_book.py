"""The book, the cards and the MC's screen."""

import io
import re

import pypdf
import pypdfium2
import pytest

import amber_sheet as amber
from amber_sheet.printing import volumes
from amber_sheet.printing.order import Order, whole_deck
from amber_sheet.printing.typeset import typeset_pdf
from amber_sheet.program.bundled import resource
from amber_sheet.rules.building import editing
from amber_sheet.storage.attachment import contents_of
from amber_sheet.storage.format.reading import read_campaign
from tests.benchmarks.campaigns import generated
from tests.exchange.secrecy.test_hand_out import SECRET, campaign_of_secrets
from tests.making import campaign
from tests.printing.test_pdf import pages_of, pdf_of


def texts_of(pdf):
    return [" ".join(text.split()) for text, _ in pages_of(pdf)]


def bookmarks(reader, outline, level=0):
    for entry in outline:
        if isinstance(entry, list):
            yield from bookmarks(reader, entry, level + 1)
        else:
            yield level, entry.title, reader.get_destination_page_number(entry)


def test_a_book_in_volumes_has_the_same_bookmarks_and_its_numbers_are_right(monkeypatch):
    c, steps = generated(140, 400), []
    whole = pypdf.PdfReader(io.BytesIO(pdf_of(c, kind="book", mc=True)))
    monkeypatch.setattr(volumes, "MOST_IN_ONE", 0)
    monkeypatch.setattr(volumes, "MOST_IN_EACH", 1500)
    (pdf,) = typeset_pdf(c, Order(kind="book", mc=True), steps.append).files
    reader, texts = pypdf.PdfReader(io.BytesIO(pdf)), texts_of(pdf)
    marks = list(bookmarks(reader, reader.outline))
    assert [mark[:2] for mark in marks] == [mark[:2] for mark in bookmarks(whole, whole.outline)]
    assert all(title.lower() in texts[page].lower() for _, title, page in marks)
    assert all(f"{n} of {len(texts)}" in text for n, text in enumerate(texts[1:], 2))
    assert "A chronicle of Amber" in texts[0] and " of " + str(len(texts)) not in texts[0]
    listed = [(title, page) for level, title, page in marks[1:] if level < 2]
    contents = " ".join(texts[: listed[0][1]])
    assert all(f"{title} {page + 1}" in contents for title, page in listed)
    links = (link.get_object() for page in reader.pages for link in page.annotations or ())
    assert [reader.get_page_number(link["/Dest"][0].get_object()) for link in links] == [
        page for _, page in listed
    ]
    assert read_campaign(contents_of(pdf).attachment) == c
    assert len({step.done for step in steps}) > 5 and steps[1:] == sorted(
        steps[1:], key=lambda step: step.done
    )


def test_the_book_has_what_its_reader_may_see(example):
    mcs, tables, corvins = (
        " ".join(texts_of(pdf_of(c, kind="book", mc=mc)))
        for c, mc in ((example, True), (example, False), (amber.hand_out(example, "corvin"), False))
    )
    readers = {
        "took the chair": (True, True, True),
        "The king never named an heir": (True, True, True),
        "To keep the chair empty": (True, False, False),
        "Ysolde takes The Lantern Market": (True, True, False),
        "Corvin, owes Maren": (True, False, True),
        "Where the king is": (True, False, False),
        "The Grey Hand": (True, False, False),
        "riderless horse": (True, False, False),
    }
    assert {words: (words in mcs, words in tables, words in corvins) for words in readers} == readers


def test_the_mcs_characters_and_unclaimed_things_share_pages():
    c = campaign(
        characters={f"c{n}": {"name": f"Extra{n}", "npc": True} for n in range(4)},
        objects={f"o{n}": {"name": f"Prop{n}"} for n in range(3)},
    )
    assert [len(re.findall("Extra|Prop", text)) for text in texts_of(pdf_of(c, kind="book", mc=True))] == [
        0,
        14,
    ]


def test_harm_stands_in_its_columns_and_a_blank_sheet_is_of_no_session(example):
    pdf = pdf_of(example, pages=("blank-character",))
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[0].get_textpage()

        def left(word):
            return round(text.get_charbox(text.search(word).get_next()[0])[0] / 10)

        assert (
            left("Flagging")
            < left("Depleted")
            == left("Battered")
            < left("Exhausted")
            == left("Bloodied")
            == left("Crippled")
        )
    assert "until a respite" in texts_of(pdf)[0] and "after session" not in texts_of(pdf)[0]


def test_there_is_a_card_for_each_character_object_and_realm(example):
    c = editing.edit(example, "corvin", name="W" * 300, epithet="word " * 300)
    texts = texts_of(pdf_of(c, records=whole_deck(c, False), kind="cards"))
    assert [len(re.findall("endurance|commerce", text)) for text in texts] == [4, 0, 4, 4, 2]
    assert ("Yields ◆2 ◇4" in " ".join(texts), "bailiff" in str(texts).lower()) == (True, False)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_screen_has_two_sides_however_much_there_is(example, paper):
    for c, more in ((campaign(), False), (example, False), (generated(900, 0), True)):
        front, back = texts_of(pdf_of(c, kind="screen", mc=True, paper=paper))
        assert (bool(re.search(r"And \d+ more", front)), "Beleaguered" in back) == (more, True)
        assert all(word in front for word in ("The Iron Bailiff", "A power behind") if c is example)


@pytest.mark.parametrize("kind", ["cards", "screen"])
def test_cards_and_the_screen_keep_secrets_unless_they_are_for_the_mc(kind):
    c = campaign_of_secrets()
    for mc in (False, True):
        text = str(texts_of(pdf_of(c, records=whole_deck(c, mc), kind=kind, mc=mc)))
        assert (SECRET in text.lower(), "EYES ONLY" in text) == (mc, mc)


def test_a_place_that_no_one_rules_is_not_held_in_person(example):
    assert "The Courts of Chaos unclaimed, secure" in " ".join(
        texts_of(pdf_of(example, kind="book", mc=True))
    )


def test_a_plain_book_has_no_cover_and_no_painted_picture(example):
    def coloured_pages(**order):
        with pypdfium2.PdfDocument(pdf_of(example, kind="book", **order)) as book:
            pages = [page.render(0.3).to_pil().convert("HSV") for page in book]
        return [page.getchannel("S").getextrema()[1] > 40 for page in pages]

    painted, plain = coloured_pages(), coloured_pages(ink_saving=True)
    assert all(painted) and not any(plain) and len(plain) < len(painted)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_book_has_no_nearly_empty_page_and_no_session_that_was_not_played(paper):
    pdf = pdf_of(amber.load(resource("example.amber")), kind="book", paper=paper, mc=True)
    with pypdfium2.PdfDocument(pdf) as document:
        upright = [page for page in document if page.get_height() > page.get_width()]
        for page in upright[1:-1]:
            text, tall = page.get_textpage(), page.get_height()
            assert text.get_text_bounded(bottom=50, top=tall * 0.6).strip()
    assert "session 5 ·" not in " ".join(texts_of(pdf)).lower()


def test_the_screen_has_whole_words_the_prep_what_is_owed_and_the_working_of_a_yield(example):
    front = texts_of(pdf_of(example, kind="screen", mc=True))[0]
    assert all(
        words in front for words in ("transportation", "makes Tavish an offer", "winter relief", "Circle")
    )
