"""What must hold of every kind and every field, whichever there are."""

from functools import partial
from random import Random
from typing import Annotated, get_args

import pytest

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.presentation.sentences.search import searched_text
from amber_sheet.printing.book import book
from amber_sheet.rules.building import editing, house_rules
from amber_sheet.rules.model.declarations import Merge, Open
from amber_sheet.rules.model.field_types import Id, Text
from amber_sheet.rules.model.kinds import Home, Kind, Makers, Readers
from amber_sheet.rules.model.lines import AnyLine, Line, LogLine
from amber_sheet.rules.model.parts import Grant
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import (
    RECORD_KINDS,
    SHEET_KINDS,
    Character,
    Faction,
    NotePage,
    Object,
    Record,
)
from amber_sheet.rules.model.values import Value, declarations, referring_fields
from amber_sheet.rules.permissions import may_edit
from amber_sheet.rules.play.respect import correct_respect
from amber_sheet.rules.play.striking_lines import strike, why_not_strike
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.storage.format.writing import write_campaign
from tests.making import FIXTURES, reloaded
from tests.printing.test_pdf import pages_of, pdf_of

MARKER = "zqmarker"
TEXT_FIELDS = [
    pytest.param(kind, field, id=f"{kind.kind}.{field}")
    for kind in RECORD_KINDS.values()
    for field, info in kind.model_fields.items()
    if info.annotation is str and field != "id" and not declarations(kind)[field].words
]


def leaves(base):
    kinds = [kind for kind in base.__subclasses__() if kind.__module__.startswith("amber_sheet")]
    return {leaf for kind in kinds for leaf in leaves(kind)} or {base}


def test_every_kind_is_in_its_union():
    assert (leaves(Record), leaves(Line)) == (set(RECORD_KINDS.values()), set(get_args(AnyLine)))


def test_a_kind_that_does_not_say_who_sees_it_and_who_makes_it_cannot_be_defined():
    with pytest.raises(TypeError, match="must declare its Kind"):

        class Threat(Record):
            pass

    with pytest.raises(TypeError, match="'seen_by' and 'made_by'"):
        Kind("threat", held_by=None, heading="Threats")


def with_one(example, kind):
    return example if example.records.every(kind) else example.put(kind(id="first", name="First"))


def marked(example, kind, **changes):
    """Return the example with one more of this kind, which is like its first but for the marker."""
    example = example.put(NotePage(id="diary", name="Diary", author="corvin"))
    model = next(one for one in with_one(example, kind).records.every(kind) if not one.hidden)
    model = model.with_new_part_ids()
    return example.put(model.but(**{"id": "new", "notes": MARKER, "known": False} | changes))


def has_marker(campaign):
    return MARKER.encode() in write_campaign(campaign)


@pytest.mark.parametrize("kind", RECORD_KINDS.values())
def test_every_kind_is_seen_only_by_those_whom_it_declares(example, kind):
    c, seen_by = marked(example, kind), kind.declared.seen_by
    assert not has_marker(for_the_table(c))
    players = [who.id for who in player_characters(example)]
    readers = [who for who in players if has_marker(amber.hand_out(c, who))]
    assert len(readers) <= (2 if kind.declared.home is Home.ITS_ENDS else 1)
    if kind.declared.held_by and kind.declared.held_by.field:
        assert readers == [
            who for who in players if who == getattr(c.records["new"], kind.declared.held_by.field)
        ]
    hidden = marked(example, kind, hidden=True, known=True)
    assert not any(
        map(has_marker, [for_the_table(hidden), *(amber.hand_out(hidden, who) for who in players)])
    )
    if seen_by is not Readers.OWNERS:
        assert all(has_marker(amber.hand_out(marked(example, kind, known=True), who)) for who in players)


@pytest.mark.parametrize("kind", SHEET_KINDS.values())
def test_every_kind_is_made_by_those_whom_it_declares_and_survives_an_exchange(example, kind):
    copy = amber.hand_out(example, "corvin")
    if kind.declared.made_by is Makers.MC:
        with pytest.raises(amber.RuleError):
            editing.create(copy, kind.kind, "new", "corvin")
        assert "new" not in amber.merge(example, copy.put(kind(id="new", name="Smuggled"))).records
    else:
        copy = editing.edit(editing.create(copy, kind.kind, "new", "corvin"), "new", notes=MARKER)
        mc = amber.merge(example, copy)
        home = amber.merge(copy, amber.hand_out(mc, "corvin"))
        assert (mc.records["new"].notes, home.records["new"].notes) == (MARKER, MARKER)


def test_references_name_kinds_that_exist():
    named = {name for kind in leaves(Value) for names in referring_fields(kind).values() for name in names}
    assert named - RECORD_KINDS.keys() == set()


@pytest.mark.parametrize("kind", SHEET_KINDS)
def test_every_kind_of_record_is_saved_reported_printed_copied_and_deleted(example, kind):
    c = editing.edit(editing.create(example, kind, "new"), "new", name="Quince")
    assert reloaded(c) == c
    assert "new" in amber.report(c)[f"{kind}s"]
    for order in ({"records": ("new",)}, {"pages": (f"blank-{kind}",)}):
        assert len(pages_of(pdf_of(c, mc=True, **order))) == 1 + (kind == "character")
    assert "Quince" in str(list(book(c, "a4"))[1:])
    assert editing.delete(editing.duplicate(c, "new", "twin"), "twin").records == c.records


@pytest.mark.parametrize("kind", get_args(LogLine))
def test_every_kind_of_line_is_in_a_fixture_and_can_be_told_and_struck(kind):
    files = [amber.load(path) for path in sorted(FIXTURES.glob("*.amber"))]
    c, line = next((c, line) for c in files for line in c.log if type(line) is kind)
    assert sentence(c, line)
    assert why_not_strike(line) or line not in strike(c, line).log


@pytest.mark.parametrize(("kind", "field"), TEXT_FIELDS)
def test_every_text_is_saved_kept_secret_merged_and_found_as_it_declares(example, kind, field):
    example = editing.edit(example, "exchequer", known=False)
    example = editing.edit(example, "black-road", known=False)
    example = editing.edit(example, "succession", notes="")
    example = example.put(NotePage(id="diary", name="Diary", author="corvin"))
    example = with_one(example, kind)
    said, copy = declarations(kind)[field], amber.hand_out(example, "corvin")
    own = copy.records.every(kind)
    id = (own or example.records.every(kind))[0].id
    mc = example.put(example.records[id].but(**{field: MARKER}))
    assert reloaded(mc) == mc
    assert (MARKER in searched_text(mc.records[id])) == said.searched
    assert (MARKER.encode() in write_campaign(amber.hand_out(mc, "corvin"))) == (
        isinstance(said, Open) and bool(own)
    )
    for_all = said.is_a_name and kind.declared.seen_by is Readers.TABLE
    assert (MARKER.encode() in write_campaign(for_the_table(mc))) == for_all
    merged = amber.merge(example, copy.put(example.records[id].but(**{field: MARKER})))
    assert (getattr(merged.records[id], field) == MARKER) == (
        may_edit(copy, kind, field) and bool(own) and kind is not Faction
    )


class Charge(Value):
    id: Annotated[Id, Open()]
    name: Annotated[Text, Open(searched=True)] = ""
    bearer: Annotated[Text | None, Open(refers_to=("character",))] = None
    catch: Text = ""


class Wand(Object):
    declared = Object.declared

    charges: Annotated[tuple[Charge, ...], Open(merge=Merge.BY_ITEM)] = ()


def test_a_list_of_things_with_ids_merges_by_id_and_keeps_its_secrets(example):
    charges = (Charge(id="a", name="Fire", catch=MARKER), Charge(id="b", name="Ice", bearer="corvin"))
    mc = example.put(Wand(id="wand", name="Wand", holder="corvin", charges=charges))
    copy = amber.hand_out(mc, "corvin")
    fire, ice = copy.records["wand"].charges
    assert (fire.catch, searched_text(mc.records["wand"])) == ("", "Fire · Ice")
    copy = editing.edit(copy, "wand", charges=(fire.but(name="Flame"), ice, Charge(id="c", name="Rain")))
    mc = editing.edit(mc, "wand", charges=(charges[0], charges[1].but(name="Frost")))
    assert not any(change.clash for change in amber.compare(mc, copy))
    merged = editing.delete(amber.merge(mc, copy), "corvin").records["wand"].charges
    assert [(one.name, one.catch, one.bearer) for one in merged] == [
        ("Flame", MARKER, None),
        ("Frost", "", None),
        ("Rain", "", None),
    ]


def test_a_player_is_refused_what_is_the_mcs(example):
    copy = amber.hand_out(example, "corvin")
    for verb in (
        partial(editing.edit, id="ember", hidden=True),
        partial(editing.edit, id="corvin", npc=True),
        partial(editing.edit_campaign, field="mc_notes", text="x"),
        partial(editing.create, kind="character", id="new"),
        partial(correct_respect, character="corvin", amount=1, reason=""),
        partial(house_rules.add_move, id="new"),
    ):
        assert verb(example) is not example
        with pytest.raises(amber.RuleError):
            verb(copy)


def test_a_store_that_is_changed_step_by_step_is_as_one_made_afresh():
    random, store, ids = Random(1), RecordStore(), [f"r{n}" for n in range(300)]
    for _ in range(400):
        earlier, chosen = store, random.sample(ids, 3)
        grant = Grant(id="g", source=random.choice(ids[:5]))
        made = (
            random.choice(
                [
                    Character(id=id, name=""),
                    Object(id=id, name="", holder=random.choice(ids[:9]), grants=(grant,)),
                ]
            )
            for id in chosen
        )
        store = store.without(*chosen) if random.random() < 0.25 else store.put(*made)
        fresh = RecordStore(store)
        assert (list(store), len(store)) == (list(fresh), len(fresh))
        assert (store.index.referrers, store.index.granted) == (fresh.index.referrers, fresh.index.granted)
        assert set(store.changed_since(earlier)) == {
            id for id in chosen if store.get(id) is not earlier.get(id)
        }
