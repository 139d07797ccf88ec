import io
from functools import cache, reduce
from itertools import permutations

import pypdf
import pytest
from pypdf.annotations import FreeText, Line
from pypdf.generic import NameObject

import amber_sheet as amber
from amber_sheet.exchange.filled_pdf.sheet_stamp import LooseSheet, loose_sheet
from amber_sheet.exchange.history.recording import recorded
from amber_sheet.exchange.merge.merging import comparison, comparison_with_sheet
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.filling import TEXT_BOXES
from amber_sheet.rules.model.vocabulary import HARM
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.storage.attachment import contents_of
from amber_sheet.storage.files import AttachmentLost
from tests.exchange.filled_pdf.viewer import (
    boxes_in,
    filled,
    flattened,
    ink_in,
    rewritten,
    widgets_in,
    without_attachment,
)
from tests.exchange.secrecy.test_hand_out import SECRET, campaign_of_secrets
from tests.making import EXAMPLE, campaign, problems, reloaded
from tests.printing.test_pdf import pages_of, pdf_of


@cache
def sheet(paper="a4"):
    """Corvin is bloodied, and has 8 experience and 2 real Respect."""
    return pdf_of(amber.load(EXAMPLE), records=("corvin",), kind="fillable", paper=paper)


@pytest.fixture
def opened(tmp_path):
    def load(pdf):
        (path := tmp_path / "sent.pdf").write_bytes(pdf)
        return amber.load(path)

    return load


def state(c):
    who = amber.report(c)["characters"]["corvin"]
    added = c.records["corvin"].notes.partition("reminded.")[2].strip()
    return sorted(who["harm"]), who["experience"], *who["respect"].values(), added


def said(c, file):
    return [(change.text, change.clash) for change in amber.compare(c, file)]


@pytest.mark.parametrize("paper", ["a4", "letter", "phone"])
def test_a_sheet_is_filled_in_and_taken_in_once(example, opened, paper):
    note = "Zażółć שלום 龍 😀\n<b>(x)</b> \\"
    pdf = filled(
        sheet(paper),
        "harm.taxed",
        "harm.bloodied",
        "experience.9",
        "experience.12",
        gained=" +3",
        spent="1",
        reason="A duel",
        note=note,
    )
    file, wanted = opened(pdf), (["taxed"], 10, 4, 0, note)
    assert said(example, file) == [
        ("Corvin: experience 8 → 10", False),
        ("Corvin: gains ◆3 Respect: A duel", False),
        ("Corvin: spends 1 Respect: A duel", False),
        ("Corvin: is taxed", False),
        ("Corvin: is no longer bloodied", False),
        (f"Corvin: adds to their notes “\u2068{note}\u2069”", False),
    ]
    c = reloaded(amber.merge(example, file))
    assert state(file) == state(c) == wanted
    assert said(c, opened(pdf)) == said(c, reloaded(file)) == []
    assert amber.merge(c, file) == c
    assert state(amber.merge(file, amber.hand_out(c, "corvin"))) == wanted


def test_it_has_its_boxes_and_a_finger_fits_the_phones(example, opened):
    boxes = boxes_in(sheet("phone"))
    del boxes["sheet"]
    texts = ["respect.gained", "respect.spent", "respect.reason", "note"]
    assert set(boxes) == {
        *(f"harm.{level}" for level in HARM),
        *(f"experience.{n + 1}" for n in range(20)),
        *texts,
    }
    assert min(min(right - left, top - bottom) for _, (left, bottom, right, top) in boxes.values()) >= 18
    assert amber.merge(example, opened(filled(sheet()))) == example


def test_a_sheet_that_is_filled_further_brings_only_what_is_new(example, opened):
    first = filled(sheet(), "harm.taxed", "experience.9", gained="2", reason="A duel", note="Met Quill")
    c = amber.gain_respect(amber.begin_session(amber.merge(example, opened(first))), "corvin", 1, reason="")
    second = filled(
        first, "harm.crippled", "experience.10", gained="3", reason="A duel; a toast", note="Met Quill twice"
    )
    assert [text for text, _ in said(c, opened(second))] == [
        "Corvin: experience 9 → 10",
        "Corvin: gains ◆1 Respect: a toast",
        "Corvin: is crippled",
        "Corvin: adds to their notes “twice”",
    ]
    c = amber.merge(c, opened(second))
    assert state(c) == (["bloodied", "crippled"], 10, 6, 0, "Met Quill twice")
    assert said(c, opened(first)) == said(c, opened(filled(second))) == []
    c = amber.merge(c, opened(filled(second, "harm.crippled", gained="4", note="A new page.")))
    assert state(c) == (["bloodied"], 10, 7, 0, "Met Quill twice\n\nA new page.")


@pytest.mark.parametrize(
    ("prefer", "after", "next_time"), [("mine", (10, 4), (10, 5)), ("theirs", (9, 3), (10, 5))]
)
def test_a_total_that_has_gone_down_is_a_clash(example, opened, prefer, after, next_time):
    older = filled(sheet(), "experience.9", gained="1")
    c = amber.merge(example, opened(newer := filled(older, "experience.10", "harm.taxed", gained="2")))
    assert [clash for _, clash in said(c, opened(older))] == [True] * 3
    c = amber.merge(c, opened(older), prefer=prefer)
    assert (state(c)[1:3], "taxed" in state(c)[0]) == (after, prefer == "mine")
    assert state(amber.merge(c, opened(filled(newer, gained="3"))))[1:3] == next_time


def test_what_was_rejected_is_not_offered_again_nor_taken_back(example, opened):
    c = comparison(example, opened(first := filled(sheet(), gained="5"))).merged([])
    assert said(c, opened(filled(first, gained="6"))) == [("Corvin: gains ◆1 Respect", False)]
    assert state(amber.merge(c, opened(filled(first, gained="4")), prefer="theirs"))[2] == 2


def test_ephemeral_respect_is_spent_first_though_the_session_has_ended_and_never_comes_back_real(
    example, opened
):
    c = amber.end_session(
        amber.gain_respect(amber.begin_session(example), "corvin", 2, reason="", kind="ephemeral")
    )
    c = amber.merge(c, opened(first := filled(sheet(), spent="3")))
    assert state(c)[2:4] == (1, 0)
    assert state(amber.merge(c, opened(filled(first, spent="")), prefer="theirs"))[2:4] == (2, 0)
    assert said(c, opened(filled(first, spent="9"))) == [
        ("Corvin: spends 6 Respect (here: they have only 1)", True)
    ]


@pytest.mark.parametrize("typed", ["abc", "-1", "1.5", "1+1", "9" * 30])
def test_a_box_of_nonsense_is_named_and_the_rest_arrives(example, opened, typed):
    c = amber.merge(example, opened(first := filled(sheet(), gained="2")))
    file = opened(filled(first, "harm.taxed", gained=typed))
    (_, (text, clash)), (problem,) = said(c, file), amber.report(file)["problems"]
    assert not clash and all(
        "Respect gained" in words and typed in words for words in (text, problem["message"])
    )
    c = amber.merge(c, file)
    assert (state(c)[:3], said(c, file)) == ((["bloodied", "taxed"], 8, 4), [])
    assert state(amber.merge(c, opened(filled(first, gained="3"))))[2] == 5


def test_a_flattened_sheet_says_so(opened):
    with pytest.raises(amber.FileError, match="flattened"):
        opened(flattened(filled(sheet(), "harm.taxed")))


def test_the_mcs_changes_meanwhile_stay(example, opened):
    c = editing.edit(example, "corvin", notes="Rewritten, and reminded.", experience=1, harm=("broken",))
    c = amber.merge(c, opened(filled(sheet(), "experience.9", "harm.taxed", note="Mine")))
    assert state(c) == (["broken", "taxed"], 2, 2, 0, "Mine")


def test_a_filled_sheet_can_be_played_on_in_the_app(example, opened):
    file = opened(
        pdf := filled(sheet(), "harm.taxed", "harm.bowed", "experience.9", gained="2", spent="1", note="One")
    )
    file = strike(file, next(reversed(file.log)))
    file = editing.edit(
        file, "corvin", harm=("bloodied", "bowed"), experience=11, notes=file.records["corvin"].notes + " two"
    )
    wanted = (["bloodied", "bowed"], 11, 4, 0, "One two")
    c = amber.merge(example, file := reloaded(recorded(file)))
    assert (state(c), said(c, file), said(c, opened(pdf))) == (wanted, [], [])
    back = amber.merge(file, amber.hand_out(c, "corvin"))
    assert (state(back), back.copy.fillings, said(c, back)) == (wanted, (), [])


def test_a_player_cannot_count_one_sheet_twice(example, opened):
    file = amber.merge(amber.hand_out(example, "corvin"), opened(first := filled(sheet(), gained="2")))
    assert state(file)[2] == state(amber.merge(amber.merge(example, file), opened(first)))[2] == 4
    with pytest.raises(amber.RuleError, match="one filled PDF sheet"):
        amber.merge(file, opened(filled(first, gained="3")))


def test_a_sheet_made_from_a_copy_brings_its_unsent_edits_too(example, opened):
    copy = recorded(editing.edit(amber.hand_out(example, "corvin"), "corvin", experience=9))
    file = opened(filled(pdf_of(copy, records=("corvin",), kind="fillable"), "experience.10"))
    assert state(amber.merge(amber.merge(example, file), copy))[1] == 10


def test_a_character_joins_by_their_sheet(example, opened):
    alone = campaign(characters={"wren": {"name": "Wren"}})
    first = filled(pdf_of(alone, records=("wren",), kind="fillable"), "experience.1", gained="1")
    c = amber.merge(amber.merge(example, opened(first)), opened(filled(first, "experience.2", gained="3")))
    wren = amber.report(c)["characters"]["wren"]
    assert (wren["experience"], wren["respect"]["real"]) == (2, 3)


def test_it_keeps_secrets():
    pdf = pdf_of(c := campaign_of_secrets(), records=("me",), kind="fillable", paper="phone")
    assert SECRET not in f"{pages_of(pdf)} {contents_of(pdf)}".lower()
    with pytest.raises(amber.RuleError, match="none of the MC's"):
        pdf_of(c, records=("me",), kind="fillable", mc=True)


def test_a_sheet_that_was_saved_again_or_only_opened_shuts_no_copy_out(example, opened):
    c = amber.merge(example, opened(first := filled(sheet(), gained="2")))
    for file in (opened(first + b"\n"), recorded(editing.edit(opened(sheet()), "corvin", epithet="New"))):
        assert not any(clash for _, clash in said(c, file))
        c = amber.merge(c, file)
        assert state(amber.merge(file, amber.hand_out(c, "corvin"))) == state(c)


def test_an_older_sending_with_another_note_heals_nothing(example, opened):
    older = filled(sheet(), note="First.")
    c = amber.merge(example, opened(filled(older, "harm.crippled", note="Second.")))
    assert "crippled" in state(amber.merge(c, opened(older)))[0]


def test_a_note_can_go_on_after_the_mcs_words(example, opened):
    c = amber.merge(example, opened(filled(sheet(), note="Paid.")))
    c = editing.edit(c, "corvin", notes=c.records["corvin"].notes + "\nSo he says.")
    c = amber.merge(c, opened(filled(sheet(), note="Paid. Twice.")))
    assert state(c)[-1] == "Paid. Twice.\nSo he says."


def test_a_note_arrives_once_in_whatever_order_its_sendings_come(example, opened):
    files = [opened(filled(sheet(), note=note, spent="0")) for note in ("", "A", "A B", "A B C")]
    for order in permutations(files):
        assert state(reduce(amber.merge, order, example))[-1] == "A B C"


def test_an_older_wording_does_not_bring_the_newer_again(example, opened):
    files = [
        opened(filled(sheet(), note=note)) for note in ("Met him. Paid.", "Met her.", "Met him. Paid. Left.")
    ]
    assert state(reduce(amber.merge, files, example))[-1] == "Met him. Paid. Left.\n\nMet her."


@pytest.mark.parametrize("prefer", ["mine", "theirs"])
@pytest.mark.parametrize("follower", ["sheet", "file"])
@pytest.mark.parametrize("raised_first", [True, False])
def test_a_sheet_counts_once_across_a_restored_backup(example, opened, prefer, follower, raised_first):
    first = filled(sheet(), "experience.9", gained="3")
    lost = amber.merge(backup := recorded(example), opened(first))
    if follower == "sheet":
        second = opened(filled(pdf_of(lost, records=("corvin",), kind="fillable"), gained="1"))
    else:
        second = amber.gain_respect(amber.hand_out(lost, "corvin"), "corvin", 1, reason="")
    raised = filled(first, "experience.10", gained="4")
    c = backup
    for file in (opened(raised), second)[:: 1 if raised_first else -1]:
        c = reloaded(amber.merge(c, file, prefer=prefer))
    assert state(c)[1:3] == (10, 2 + 5)
    assert state(amber.merge(second, amber.hand_out(c, "corvin")))[1:3] == (10, 2 + 5)
    assert state(amber.merge(c, opened(filled(raised, gained="6"))))[2] == 2 + 7


def test_a_guess_in_a_sheets_note_stays_plain(example, opened):
    c = amber.merge(example, opened(filled(sheet(), note="[[The Iron Bailiff]]?")))
    assert state(amber.hand_out(c, "corvin"))[-1] == "[[The Iron Bailiff]]?"


@pytest.mark.parametrize("kind", ["fillable", "sheets"])
def test_marks_outside_the_boxes_are_quoted(example, opened, kind):
    def draw(writer, widgets):
        writer.add_annotation(0, FreeText(text="I swore an oath", rect=(9, 9, 99, 30)))
        writer.add_annotation(0, Line(p1=(0, 0), p2=(9, 9), rect=(0, 0, 9, 9)))

    file = opened(rewritten(pdf_of(example, records=("corvin",), kind=kind, attach=True), draw))
    ((text, _),), (problem,) = said(example, file), problems(file)
    assert all("“I swore an oath” and 1 drawing" in words for words in (text, problem))


def test_a_sheet_that_lost_its_attachment_is_read_by_its_stamp(example, opened):
    first = filled(sheet(), "harm.taxed", "harm.bloodied", "experience.9", gained="3", note="Met Zoë")
    with pytest.raises(AttachmentLost, match=r"Harm: taxed. Experience: 9 ticked.*“3”.*“Met Zoë”") as lost:
        opened(without_attachment(first))
    c = editing.edit(example, "corvin", experience=2)
    found = comparison_with_sheet(c, loose_sheet(c, lost.value.form, lost.value.digest))
    c = found.merged(range(len(found.proposals)))
    assert state(c) == (["taxed"], 3, 5, 0, "Met Zoë")
    assert said(c, opened(first)) == []
    assert loose_sheet(campaign(characters={"corvin": {}}), lost.value.form, "") is None


def test_a_sheet_that_was_printed_to_pdf_is_told_from_mere_pages(example, opened):
    with pytest.raises(amber.FileError, match="flattened"):
        opened(without_attachment(flattened(sheet("phone"))))
    with pytest.raises(amber.FileError, match="only pages"):
        opened(pdf_of(example, records=("corvin",), attach=False))


@pytest.mark.parametrize("key", ["/AS", "/V"])
def test_a_box_has_changed_if_its_look_or_its_value_has_and_references_are_followed(opened, key):
    def change(writer, widgets):
        for name, to in (("harm.taxed", "/Yes"), ("harm.bloodied", "/Off")):
            widgets[name][NameObject(key)] = writer._add_object(NameObject(to))
        for widget in widgets.values():
            widget[NameObject("/T")] = writer._add_object(widget["/T"])

    assert state(opened(rewritten(sheet(), change)))[0] == ["taxed"]


def test_typed_text_shows_in_its_own_box_alone():
    pdf = filled(sheet(), note="I swore an oath")
    assert [ink_in(pdf, name) > 0 for name in ("note", "respect.reason", "respect.gained")] == [
        True,
        False,
        False,
    ]
    widgets = widgets_in(pypdf.PdfReader(io.BytesIO(sheet())))
    drawings = [widgets[name][1]["/AP"].raw_get("/N") for name in TEXT_BOXES]
    assert len({drawing.idnum for drawing in drawings}) == len(TEXT_BOXES)
    for drawing, name in zip(drawings, TEXT_BOXES, strict=True):
        left, bottom, right, top = boxes_in(sheet())[name][1]
        assert drawing["/BBox"][2:] == pytest.approx([right - left, top - bottom], abs=0.01)


def test_starting_ticks_are_printed_too_and_the_form_covers_them():
    assert [ink_in(sheet(), f"experience.{n}", widgets=False) > 0 for n in (8, 9)] == [True, False]
    assert ink_in(filled(sheet(), "harm.bloodied"), "harm.bloodied") == 0


def test_the_fields_are_a_hierarchy_and_are_tagged_as_a_form():
    reader = pypdf.PdfReader(io.BytesIO(sheet()))
    widgets = widgets_in(reader)
    assert set(widgets) <= set(reader.get_fields())
    assert not any("." in widget["/T"] for _, widget in widgets.values())
    numbers = reader.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    tags = dict(zip(numbers[::2], numbers[1::2], strict=True))
    for _, widget in widgets.values():
        tag = tags[widget["/StructParent"]].get_object()
        assert (tag["/S"], tag["/Alt"]) == ("/Form", widget["/TU"])


def test_a_spend_that_could_not_be_met_is_offered_again(example, opened):
    c = amber.merge(example, opened(first := filled(sheet(), spent="5")))
    assert (state(c)[2], state(amber.merge(c, opened(filled(first, gained="4"))))[2]) == (2, 1)


def test_a_total_that_has_gone_down_gives_its_new_reason(example, opened):
    c = amber.merge(example, opened(filled(sheet(), gained="3")))
    ((text, clash),) = said(c, opened(filled(sheet(), gained="1", reason="A duel")))
    assert clash and "A duel" in text


def test_a_box_that_the_mcs_roll_checked_too_is_one_box(example, opened):
    def rolled(c):
        return amber.roll(c, "corvin", example.records["corvin"].highlighted[0])

    first = opened(filled(sheet(), "experience.9"))
    c = reloaded(amber.merge(rolled(example), first))
    assert state(c)[1] == state(amber.merge(first, amber.hand_out(c, "corvin")))[1] == 9
    c = amber.merge(rolled(c), opened(filled(sheet(), "experience.9", "experience.10", "experience.11")))
    assert state(c)[1] == 11
    loose = LooseSheet("corvin", first.copy.fillings[0], example.clock.session, 8)
    assert state(comparison_with_sheet(rolled(example), loose).merged([0]))[1] == 9
