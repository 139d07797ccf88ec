from functools import cache

import pytest

import amber_sheet as amber
from amber_sheet.bundled import resource
from amber_sheet.exchange.merging import comparison
from amber_sheet.exchange.recording import recorded
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.vocabulary import HARM
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.storage.attachment import contents_of
from tests.exchange.test_hand_out import SECRET, campaign_of_secrets
from tests.making import campaign, reloaded
from tests.printing.test_pdf import pages_of, pdf_of
from tests.printing.viewer import boxes_in, filled, flattened


@cache
def sheet(paper="a4"):
    """Corvin is bloodied, and has 8 experience and 2 real Respect."""
    return pdf_of(amber.load(resource("example.amber")), records=("corvin",), kind="fillable", paper=paper)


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


def test_a_note_can_be_written_again_or_go_on_after_the_mcs_words(example, opened):
    c = example
    for note in ("Paid.", "", "Paid."):
        c = amber.merge(c, opened(filled(sheet(), note=note, spent="0" * len(c.receipts))))
    c = editing.edit(c, "corvin", notes=c.records["corvin"].notes + "\nSo he says.")
    assert (
        state(amber.merge(c, opened(filled(sheet(), note="Paid. Twice."))))[-1]
        == "Paid.\n\nPaid. Twice.\nSo he says."
    )


def test_a_spend_that_could_not_be_met_is_offered_again(example, opened):
    c = amber.merge(example, opened(first := filled(sheet(), spent="5")))
    assert (state(c)[2], state(amber.merge(c, opened(filled(first, gained="4"))))[2]) == (2, 1)


def test_a_total_that_has_gone_down_gives_its_new_reason(example, opened):
    c = amber.merge(example, opened(filled(sheet(), gained="3")))
    ((text, clash),) = said(c, opened(filled(sheet(), gained="1", reason="A duel")))
    assert clash and "A duel" in text
