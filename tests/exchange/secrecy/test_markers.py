"""The control that says who sees a record is the whole truth, for every output."""

import re
from collections import defaultdict
from itertools import count
from random import Random

import pytest

import amber_sheet as amber
from amber_sheet.exchange.secrecy.gate import for_the_screen, for_the_table
from amber_sheet.presentation.ledger_csv import ledger_csv
from amber_sheet.presentation.sentences.log_text import markdown
from amber_sheet.printing.order import Order, printable, whole_deck
from amber_sheet.printing.parts import parts_of
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.revealing import set_audience
from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.kinds import Readers
from amber_sheet.rules.model.parts import Stage
from amber_sheet.rules.model.records import SHEET_KINDS, Character, Threat, Tie
from amber_sheet.rules.model.secret_passages import without_passages
from amber_sheet.rules.model.values import declarations, typed_fields
from amber_sheet.rules.play import handing_over
from amber_sheet.rules.play.respect import statements
from amber_sheet.rules.play.story import chronicled
from amber_sheet.rules.sheets.holdings import holder_of, is_held_by_a_player
from amber_sheet.rules.sheets.ties import Role, add_tie
from amber_sheet.rules.sheets.visibility import Audience, audience_of, audiences_for, concealed
from amber_sheet.storage.format.writing import write_campaign
from amber_sheet.vault.exporting import export_notes
from tests.exchange.secrecy.test_secrets import readable
from tests.making import random_play, seeds

MARKER = re.compile(r"zq\d+x")
PLAYERS = ("maren", "corvin", "ysolde", "tavish")


def with_markers(c, numbers):
    """Puts a distinct marker in every text that can be typed, and a secret passage in every note."""

    def marker(*_):
        return f"zq{next(numbers)}x"

    def marked(record):
        fields = {*typed_fields(type(record)), "mc_notes"} - {"portrait", "details", "notes"}
        texts = {field: marker() for field in fields if getattr(record, field) is not None}
        if isinstance(record, Threat):
            texts |= {"impulse": marker(), "stages": [one.but(text=marker()) for one in record.stages]}
        if isinstance(record, Character):
            texts["advances"] = [one.but(text=marker()) for one in record.advances]
        if isinstance(record, Tie) and len(record.links()) == 2:
            del texts["name"]
        return record.but(**texts, notes=f"{marker()} %%{marker()}%%")

    return c.put(*(marked(record) for record in c.records if not MARKER.search(record.notes)))


def random_step(c, random):
    record, who = random.choice(list(c.records)), random.choice(c.records.every(Character)).id
    new = f"new-{random.getrandbits(40)}"
    verbs = [
        lambda: set_audience(c, record.id, random.choice(audiences_for(c, record))),
        lambda: editing.create(c, random.choice([*SHEET_KINDS][1:]), new),
        lambda: editing.create_npc(c, new),
        lambda: editing.duplicate(c, record.id, new) if record.kind in ("object", "location") else c,
        lambda: editing.delete(c, record.id) if record.id not in PLAYERS else c,
        lambda: handing_over.give(c, record.id, who),
        lambda: (
            handing_over.take_by_force(c, record.id, who, troubled=True) if record.kind == "object" else c
        ),
        lambda: add_tie(c, new, who, Role("rival", True), random.choice(PLAYERS)),
        lambda: amber.advance_threat(c, record.id),
        lambda: random_play(c, random),
    ]
    try:
        return chronicled(c, random.choice(verbs)())
    except amber.RuleError:
        return c


def outputs(c, folder):
    """Returns, for the table and for each player, all the text that they can be given."""
    table = for_the_table(c)
    export_notes(c, folder, mc=False)
    printed = [
        *parts_of(c, Order(kind="book"), None),
        *parts_of(c, Order(kind="cards", records=whole_deck(c, False)), None),
        *parts_of(
            c,
            Order(records=tuple(one.id for one in printable(c, False) if not is_held_by_a_player(c, one))),
            None,
        ),
    ]
    for_all = [
        write_campaign(table),
        write_campaign(for_the_screen(c, c.records.ids())),
        printed,
        [(path.name, path.read_bytes()) for path in folder.rglob("*.md")],
        ledger_csv(table, statements(table)),
        markdown(table, table.log),
    ]
    copies = {
        who: str(write_campaign(amber.hand_out(c, who))) for who in PLAYERS if not c.records[who].hidden
    }
    return {"table": str(for_all), **copies}


def readers_of(c, record):
    """Yields each marker of a record, with those who may get it and those who must."""
    audience, everyone = audience_of(c, record), {"table", *PLAYERS}
    ends = record.links() if isinstance(record, Tie) else ()
    own = {record.id, getattr(holder_of(c, record), "id", None), *ends} & set(PLAYERS)
    own, shared = (
        own if audience is not Audience.HIDDEN else set(),
        everyone if audience is Audience.SHARED else set(),
    )
    # A player keeps what they have lent.
    lender = {getattr(record, "owner", None)} if not record.hidden else set()
    is_named = audience is not Audience.HIDDEN and record.declared.seen_by is Readers.TABLE
    for field, value in record:
        said = declarations(type(record))[field]
        for marker in MARKER.findall(str(value)):
            if not isinstance(said, Open):
                # Those that keep track of what has been read repeat the notes.
                yield from [(marker, set(), set())] * (field != "players_notes")
            elif field == "stages":
                told = shared if any(one.done and marker in one.text for one in value) else set()
                yield marker, told, told
            elif field == "notes" and marker not in without_passages(value):
                yield marker, own | lender, set()
            elif field == "notes":
                yield marker, own | lender | shared, own | shared
            elif said.is_a_name:
                yield marker, everyone if is_named else own | lender | shared, own
            else:
                yield marker, own | lender | (shared if said.when_known else set()), own


@pytest.mark.parametrize("seed", seeds(6, 120))
def test_a_marker_appears_only_where_its_records_control_says(example, tmp_path, seed):
    random, numbers = Random(seed), count()
    c = with_markers(amber.begin_session(example), numbers)
    for _ in range(25):
        c = with_markers(random_step(c, random), numbers)
    got = {reader: set(MARKER.findall(text)) for reader, text in outputs(c, tmp_path).items()}
    may, must = defaultdict(set), defaultdict(set)
    for record in c.records:
        for marker, may_read, must_read in readers_of(c, record):
            may[marker] |= may_read
            must[marker] |= must_read
    # A tie takes the name of an end that is deleted.
    for marker in may.keys() - {name.name for name in c.names.values() if not name.hidden}:
        readers = {reader for reader in got if marker in got[reader]}
        whose = next(one for one in c.records if marker in str(one))
        assert must[marker] & got.keys() <= readers <= may[marker], (marker, whose)


def with_a_secret_changed(c, random):
    record, secret, words = random.choice(list(c.records)), concealed(c), f"word{random.getrandbits(20)}"
    changes = [{"mc_notes": words}]
    is_unread = record.id in secret or not (record.known or is_held_by_a_player(c, record))
    is_lent = getattr(record, "owner", None) is not None
    if is_unread and not is_lent:
        changes.append({"notes": words})
    if not is_held_by_a_player(c, record) and not is_lent:
        changes.append(
            {"notes": f"{without_passages(record.notes)} %%{words} [[{random.choice(c.records.ids())}]]%%"}
        )
        changes += [
            {field: words} for field in ("purpose", "ambition", "means", "impulse") if hasattr(record, field)
        ]
    if isinstance(record, Character) and record.npc:
        changes += [{"traits": {"warfare": random.randint(-2, 3)}}, {"harm": ["taxed"]}]
    if isinstance(record, Threat):
        changes.append({"stages": [Stage(id=words, text=words), *record.stages]})
    if record.id in secret and isinstance(record, Character):
        c = add_tie(c, words, record.id, Role("rival", True), random.choice(PLAYERS))
        c = editing.create(c, "object", f"{words}-thing", record.id)
    return c.put(record.but(**random.choice(changes)))


@pytest.mark.parametrize("seed", seeds(6, 120))
def test_nothing_that_players_get_depends_on_a_secret(example, seed):
    random, c = Random(seed), amber.begin_session(example)
    for _ in range(15):
        c = random_step(c, random)

    def all_they_get(c):
        copies = (amber.hand_out(c, who) for who in PLAYERS if not c.records[who].hidden)
        return list(map(readable, (for_the_table(c), *copies)))

    before = all_they_get(c)
    for _ in range(40):
        c = with_a_secret_changed(c, random)
    assert all_they_get(c) == before
