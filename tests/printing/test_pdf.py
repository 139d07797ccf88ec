import base64
import io
import re
import struct
import zlib
from collections import Counter

import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageChops

import amber_sheet as amber
from amber_sheet.printing.order import PAGES, Order
from amber_sheet.printing.paper import local_paper
from amber_sheet.printing.typeset import typeset_pdf
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.parts import Grant
from amber_sheet.rules.model.records import Character
from amber_sheet.storage.attachment import contents_of
from tests.exchange.secrecy.test_hand_out import SECRET, campaign_of_secrets
from tests.making import campaign, house

MARGIN = 40


def pdf_of(c, **order):
    return typeset_pdf(c, Order(**order)).files[0]


def pages_of(pdf):
    """Each page's text, and the part of it whose letters lie inside the margins."""
    found = []
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            text, (width, height) = page.get_textpage(), page.get_size()
            found.append(
                (
                    text.get_text_range(),
                    text.get_text_bounded(MARGIN, MARGIN, width - MARGIN, height - MARGIN),
                )
            )
    return found


def ink_outside_margins(pdf):
    """In the side margins, where an ink-saving page has nothing of its own."""
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            bitmap = page.render(grayscale=True)
            pixels = bytes(bitmap.buffer)
            rows = (
                pixels[y * bitmap.stride : y * bitmap.stride + bitmap.width] for y in range(bitmap.height)
            )
            if any(min(row[: MARGIN - 1] + row[1 - MARGIN :]) < 200 for row in rows):
                return True
    return False


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("noted", "sheet"), [("corvin", "corvin"), ("ember", "corvin"), ("gannet", "march"), ("ember", "ember")]
)
def test_every_word_of_a_long_note_is_inside_the_margins(example, paper, noted, sheet):
    c = editing.edit(example, noted, notes=" ".join(f"w{n}x" for n in range(5000)))
    inside = " ".join(text for _, text in pages_of(pdf_of(c, records=(sheet,), paper=paper)))
    assert re.findall(r"w(\d+)x", inside) == [str(n) for n in range(5000)]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_long_words_and_names_wrap_on_every_kind_of_page(example, paper):
    c = example.but(name="W" * 200)
    for id in ("corvin", "ember", "march", "gannet", "thistledown"):
        c = editing.edit(c, id, name="W" * 200, notes="Q" * 400)
    c = amber.gain_respect(editing.edit(c, "march", proxy="W" * 29), "corvin", 1, reason="M" * 400)
    pdf = pdf_of(
        c,
        records=("corvin", "ember", "march"),
        pages=("summary", "map", "chronicle", "ledger", "log"),
        paper=paper,
        ink_saving=True,
    )
    assert not ink_outside_margins(pdf)
    assert not ink_outside_margins(pdf_of(c, kind="book", paper=paper, ink_saving=True))
    assert sum(text.count("Q") for _, text in pages_of(pdf)) >= 9 * 400


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_ordinary_sheets_take_one_leaf_each(example, paper):
    pages = tuple(name for name in PAGES)
    records = ("maren", "corvin", "ysolde", "tavish", "astrolabe", "brine", "tollhaven", "march")
    found = pages_of(pdf_of(example, records=records, pages=pages, paper=paper))
    # Each character has a back, and so do the blank one and the reference.
    assert len(found) == len(pages) + len(records) + 6
    for n, (text, _) in enumerate(found, 1):
        assert ("The Empty Chair · after session 1" in text) is ("Blank" not in text)
        assert f"{n} of {len(found)}" in text


def test_an_empty_campaign_prints():
    assert "No characters yet" in pages_of(pdf_of(campaign(), kind="book"))[1][0]


def test_markup_and_other_alphabets_print_as_typed(example):
    typed = ['#import "x" a*b $x$ <b>h</b> @ref \\n // no', "Zażółć Ωμέγα Жизнь"]
    printed = typeset_pdf(
        editing.edit(example, "maren", notes="\r\n".join([*typed, "bell\x07"])), Order(records=("maren",))
    )
    assert [line for line in typed if line not in pages_of(printed.files[0])[1][0]] == []
    assert printed.warnings == []


def test_letters_that_no_font_has_are_named(example):
    printed = typeset_pdf(editing.edit(example, "corvin", notes="Ω \U0010fffd"), Order(records=("corvin",)))
    assert re.findall(r"U\+\w+", " ".join(printed.warnings)) == ["U+10FFFD"]


def test_a_pdf_has_a_title_bookmarks_and_tags(example):
    reader = pypdf.PdfReader(io.BytesIO(pdf_of(example, kind="book")))
    assert reader.metadata.title == "The Empty Chair"
    assert {"Chronicle", "Map of Shadow", "Ledger", "Log"} <= {
        mark.title for mark in reader.outline if not isinstance(mark, list)
    }
    assert "/StructTreeRoot" in reader.trailer["/Root"]
    assert b"pdfuaid" in reader.trailer["/Root"]["/Metadata"].get_data()


def png():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(b"\0\xaa\x66\0"))
        + chunk(b"IEND", b"")
    )


def test_a_portrait_prints_and_a_broken_one_is_named(example):
    c = editing.edit(example, "corvin", portrait=base64.b64encode(png()).decode())
    c = editing.edit(c, "ember", portrait=base64.b64encode(png()[:40]).decode())
    printed = typeset_pdf(c, Order(records=("corvin",)))
    assert printed.warnings == ["The portrait of Ember cannot be read, and is left out."]
    assert b"/Image" in printed.files[0]


def test_what_a_pdf_carries(example, tmp_path):
    def opened(c, **order):
        (path := tmp_path / "sheet.pdf").write_bytes(pdf_of(c, **order))
        return amber.load(path)

    assert opened(example, kind="book", mc=True) == example
    copy = editing.edit(opened(example, records=("corvin", "ember"), attach=True), "ember", notes="Lame")
    assert [change.text for change in amber.compare(example, opened(copy, kind="book"))] == [
        "Ember: notes “Lame” (here: no notes)"
    ]
    for order in (
        {"kind": "book"},
        {"records": ("corvin", "maren")},
        {"records": ("corvin",)},
    ):
        with pytest.raises(amber.FileError, match="no Amber Sheet attachment"):
            opened(example, **order)


def test_secrets_print_only_for_the_mc():
    c = campaign_of_secrets()
    own, book = pdf_of(c, records=("me", "inn", "realm", "home"), attach=True), pdf_of(c, kind="book")
    assert SECRET.encode() not in contents_of(own).attachment
    for pdf in (own, book):
        reader = pypdf.PdfReader(io.BytesIO(pdf))
        assert SECRET not in f"{pages_of(pdf)} {reader.outline} {reader.metadata} {pdf!r}".lower()
    for_mc = pages_of(pdf_of(c, kind="book", mc=True))
    assert SECRET in str(for_mc)
    assert all("EYES ONLY" in text for text, _ in for_mc)


@pytest.mark.parametrize(
    ("name", "paper"), [("en_US.UTF-8", "letter"), ("fr_CA", "letter"), ("en_GB", "a4"), ("C", "a4")]
)
def test_paper_follows_the_locale(name, paper, monkeypatch):
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    assert local_paper(name) == paper


def test_an_npcs_sheet_is_for_the_table_unless_it_is_fillable():
    c = campaign(
        version=3,
        characters={"spy": {"npc": True}},
        schemes={"plot": {"name": SECRET, "schemer": "spy"}},
        ties={"debt": {"kind": "debt", "from": "spy", "name": SECRET}},
    )
    for kind, whole in (("sheets", False), ("fillable", True)):
        pdf = pdf_of(c, records=("spy",), kind=kind)
        assert (SECRET in str(pages_of(pdf)), contents_of(pdf).attachment is not None) == (whole, whole)


def test_a_tall_portrait_stays_inside_its_cards_frame():
    Image.new("RGB", (90, 120), "#00f").save(picture := io.BytesIO(), "PNG")
    c = campaign(characters={"wren": {"portrait": base64.b64encode(picture.getvalue()).decode()}})
    with pypdfium2.PdfDocument(pdf_of(c, records=("wren",), kind="cards")) as document:
        red, _, blue = document[0].render().to_pil().convert("RGB").split()
    left, top, right, bottom = ImageChops.subtract(blue, red).point(lambda n: n > 200 and 255).getbbox()
    assert right - left == pytest.approx(134, abs=3) and 140 < bottom - top < 173


@pytest.mark.parametrize("order", [{"records": ("ember",)}, {"kind": "book", "mc": True}])
def test_a_note_too_long_for_memory_is_refused_plainly(example, order):
    with pytest.raises(amber.RuleError, match="too long to print"):
        pdf_of(editing.edit(example, "ember", notes="lorem ipsum " * 100_000), **order)


def test_a_schemes_prize_is_no_problem_in_a_pdf_that_leaves_the_scheme_out(example):
    prize = example.records["winterthorn"]
    c = example.put(prize.but(grants=(*prize.grants, Grant(id="prize", source="second-bloom", picks=1))))
    assert "problem" not in "".join(text for text, _ in pages_of(pdf_of(c, records=("winterthorn",))))


def sizes_of_letters(pdf):
    sizes = Counter()

    def count(text, page_matrix, text_matrix, font, size):
        sizes[round(size * abs(page_matrix[0] * text_matrix[0]), 1)] += len(text.strip())

    for page in pypdf.PdfReader(io.BytesIO(pdf)).pages:
        page.extract_text(visitor_text=count)
    return +sizes


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_realm_three_objects_and_twelve_moves_are_two_sides_in_type_that_can_be_read(example, paper):
    c = editing.give(example, "astrolabe", "corvin")
    c = c.but(moves=(*c.moves, c.moves[2].but(id="twelfth", name="Twelfth")))
    pdf = pdf_of(c, records=("corvin",), paper=paper)
    (front, _), (back, _) = pages_of(pdf)
    assert "an advantage when you roll" in front and "warfare +2" not in front
    assert "Twelfth" in back and "ember’s own moves" in back.lower()
    sizes = sizes_of_letters(pdf)
    assert min(sizes) >= 7 and sizes.most_common(1)[0][0] >= 9.5


def test_a_column_of_long_text_leaves_the_others_room_for_their_words(example):
    row = "|".join([*["Completed"] * 5, *["It is told at length. " * 12] * 2])
    c = editing.edit(example, "ember", notes=f"a|b|c|d|e|f|g\n{'-|' * 7}\n{row}")
    assert "".join(text for text, _ in pages_of(pdf_of(c, records=("ember",)))).count("Completed") == 5


def test_a_wide_house_is_printed_branch_by_branch_in_letters_that_can_be_read():
    c = house(
        *(f"king=w{n}" for n in range(6)),
        *(f"{who}>c{n}" for n in range(30) for who in ("king", f"w{n % 6}")),
    )
    pdf = pdf_of(c, pages=("family",), mc=True)
    text = " ".join(text for text, _ in pages_of(pdf))
    assert min(sizes_of_letters(pdf)) >= 7 and "on in branch 2" in text
    assert all(who.title in text for who in c.records.every(Character))


@pytest.mark.parametrize("name", ["map", "family", "web"])
def test_a_drawing_stands_under_its_heading(example, name):
    with pypdfium2.PdfDocument(pdf_of(example, pages=(name,))) as document:
        text = document[0].get_textpage()
        assert text.get_charbox(text.search("Corvin").get_next()[0])[3] < text.get_charbox(0)[1]
