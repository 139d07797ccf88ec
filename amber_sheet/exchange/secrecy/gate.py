"""The cuts of the campaign that players get: the table's, and the contents of each copy.

A field is secret unless it is declared `Open`.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count, filterfalse, islice

from amber_sheet.exchange.open_fields import public_only
from amber_sheet.exchange.secrecy.stubs import hidden_character_id, stubs_for, veil_of, with_name_stubs
from amber_sheet.exchange.secrecy.table_rules import features_for_players, moves_for_players
from amber_sheet.exchange.secrecy.told_lines import LineTeller
from amber_sheet.exchange.secrecy.veiled_notes import NoteVeiler
from amber_sheet.presentation.pictures.looks import look_as_fields
from amber_sheet.rules.model.campaign import UNKNOWN_PERSON, Campaign, Name
from amber_sheet.rules.model.catalog import feature_key, move_key
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.kinds import Readers
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import Entry, LogLine, Roll
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import (
    RECORD_KINDS,
    Character,
    Location,
    NotePage,
    Object,
    Place,
    Record,
    Thing,
)
from amber_sheet.rules.model.values import Value, declarations, typed_fields, with_texts_changed
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.holdings import holder_of, is_held_by_a_player, is_owned_by_a_player
from amber_sheet.rules.sheets.visibility import concealed, is_personal
from amber_sheet.text.direction import unisolated

LINES_ON_SCREEN = 40


def veils(c: Campaign) -> dict[str, str]:
    """Map the id of each secret, deleted ones and hidden characters' advances included, to its veil."""
    gone = [name.id for name in c.names.values() if name.hidden and name.id not in c.records]
    secret = concealed(c)
    advances = [one.id for id in secret if (who := c.records.find(Character, id)) for one in who.advances]
    return {id: veil_of(c, id) for id in (*secret, *advances, *gone)}


def for_the_table(c: Campaign) -> Campaign:
    """Return all that is meant for every player at once. Of a player's own file, that is all of it."""
    if c.copy:
        return for_players(c, c.records, c.ledger, c.log).but(copy=c.copy)
    return _for_the_table(c, list(c.records), c.ledger, c.log)


def as_if_shared(c: Campaign, page: NotePage | None) -> Campaign:
    """Return the campaign with a page shared, for when the MC copies it or reads it out."""
    return c.put(page.but(known=True, hidden=False)) if page and not c.copy else c


def for_the_screen(c: Campaign, ids: Iterable[str]) -> Campaign:
    """What the players' screen needs of the table's cut: the players, these records and late rolls."""
    players = player_characters(c)
    sums = (
        Entry(id=who.id, character=who.id, session=c.clock.session, **balance(c, who.id)._asdict())
        for who in players
    )
    rolls = [line for line in islice(reversed(c.log), LINES_ON_SCREEN) if isinstance(line, Roll)]
    wanted = filter(None, map(c.records.get, dict.fromkeys([*(who.id for who in players), *ids])))
    return _for_the_table(c, list(wanted), sums, reversed(rolls))


def title_for_players(c: Campaign, id: str | None = None) -> str:
    """Return a record's title, or the campaign's, as it may stand in a heading or a file's name."""
    if c.copy:
        return c.title if id is None else c.name_of(id)
    public = for_the_screen(c, filter(None, [id]))
    return public.title if id is None else public.name_of(id)


def _for_the_table(
    c: Campaign, among: Sequence[Record], ledger: Iterable[Entry], log: Iterable[LogLine]
) -> Campaign:
    whole, by_name = [], []
    for record in filterfalse(is_personal, among):
        if record.declared.seen_by is not Readers.TABLE:
            whole.append(record)
        elif is_held_by_a_player(c, record):
            whole.append(_without_prose(c, record))
        elif record.known:
            by_name.append(record)
        else:
            unheld: dict[str, None] = (
                {"holder": None} if isinstance(record, Object) and not record.seen else {}
            )
            by_name.append(record.but(**look_as_fields(c, record), known=True, notes="", **unheld))
    return for_players(c, whole, ledger, log, readable=by_name)


def _without_prose(c: Campaign, record: Record) -> Record:
    """Return a player's record with only its names and numbers, and its notes if it is shared."""
    answers = (
        {answer for one in c.catalog.features(record.kind).values() for answer in one.answers}
        if isinstance(record, Thing)
        else set()
    )

    def told(part: Value, field: str, text: str) -> str:
        said = declarations(type(part))[field]
        is_told = (
            said.is_a_name or (record.known and said.when_known) or (field == "details" and text in answers)
        )
        return text if is_told else ""

    # Hold is kept under its move's name, and that move may be a secret.
    unheld: dict[str, object] = {"hold": {}} if isinstance(record, Character) else {}
    look = look_as_fields(c, record) if isinstance(record, Object) else {}
    return with_texts_changed(record, told).but(**look, **unheld)


def for_players(
    c: Campaign,
    records: Iterable[Record],
    ledger: Iterable[Entry],
    log: Iterable[LogLine],
    player: str | None = None,
    *,
    readable: Iterable[Record] = (),
) -> Campaign:
    """A campaign of these parts of `c` with the secrets cut, for `player` or, with None, the table.

    It gets stubs of what those parts refer to or depend on, and of `readable`, which the reader may open.
    """
    veiled = veils(c)
    shown = {record.id: record for record in records if record.id not in veiled}
    readable = list(readable)
    kinds = (kind for kind in RECORD_KINDS.values() if kind.declared.seen_by is not Readers.TABLE)
    others = {record.id for kind in kinds for record in c.records.every(kind) if is_personal(record)}
    others |= {name.id for name in c.names.values() if name.keeper not in (None, player) and not c.copy}
    others -= {*shown, *(record.id for record in readable)}
    veiled |= {id: veil_of(c, id) for id in others}
    veiler = NoteVeiler(c, veiled)
    notes = veiler.veiled(c.notes)
    opened = [
        _open_record(c, _with_notes_veiled(c, record, veiler, player, is_own=record.id in shown), veiled)
        for record in (*shown.values(), *stubs_for(c, shown, veiled, player, readable))
    ]
    opened = [_with_names_veiled(c, record, veiler, player) for record in with_name_stubs(c, opened)]
    teller = LineTeller(c, player, veiled, veiler)
    entries, lines = teller.ledger(ledger), teller.log(list(log), shown)
    named = dict.fromkeys(
        id for part in (entries, lines) for line in part for id in line.links() if id not in shown
    )
    named |= {id: None for id in veiler.named if id not in shown}
    for record in shown.values() if c.names else ():
        if isinstance(record, Thing):
            named |= dict.fromkeys(map(feature_key, record.features))
        elif isinstance(record, Character):
            named |= dict.fromkeys(move_key(id) for advance in record.advances for id in advance.moves)
    names = {id: _name_told(c, id, veiler) for id in named if id in c.records or id in c.names}
    names |= {id: UNKNOWN_PERSON for id in named if id == hidden_character_id(c)}
    return Campaign(
        id=c.id,
        name=veiler.plain(c.name),
        notes=notes,
        house_rules=public_only(c.house_rules),
        moves=moves_for_players(c, opened, lines, player),
        features=features_for_players(c, opened, player),
        records=RecordStore(opened),
        clock=public_only(c.clock).but(
            unsettled=c.clock.unsettled and {id: why for id, why in c.clock.unsettled.items() if id in shown}
        ),
        ledger=LineStore(entries),
        log=LineStore(lines),
        waivers=tuple(
            public_only(waiver)
            for waiver in c.waivers
            if waiver.record in shown and not _may_reveal_secret(waiver.problem, opened)
        ),
        names=FrozenMap({id: Name(id=id, name=name) for id, name in names.items()}),
    )


def _with_notes_veiled(
    c: Campaign, record: Record, veiler: NoteVeiler, player: str | None, *, is_own: bool
) -> Record:
    # What is secret goes first, or the veiler would take note of the names in it.
    told = record.as_far_as_told().but(mc_notes="")
    is_own, reader = is_own and player is not None, c.records.find(Character, player)
    owner = record.owner if isinstance(record, Object) else None
    # A guest who plays an NPC, or a borrower, is not the record's own player.
    has_passages = bool(c.copy) or (
        reader is not None and not reader.npc and (owner == player if owner else is_own)
    )
    real = c.records.get(record.id) or record
    is_theirs = is_owned_by_a_player(c, real) or (is_own and owner is None)
    notes = count()
    return told.with_notes_changed(
        lambda note: (
            note
            and veiler.veiled(
                note,
                f"{record.id} {next(notes)}",
                readers_own=is_own,
                players_own=is_theirs,
                passages=has_passages,
                players_words=real.players_notes if is_own else "",
            )
        )
    )


def _with_names_veiled(c: Campaign, record: Record, veiler: NoteVeiler, player: str | None) -> Record:
    """Veil the secret names that are typed in a record of the MC's, other than in its notes."""
    real = c.records.get(record.id)
    is_lent = isinstance(real, Object) and real.owner is not None
    if real is None or is_owned_by_a_player(c, real) or (player is not None and not (record.stub or is_lent)):
        return record
    texts = (field for field in typed_fields(type(record)) if field not in ("notes", "portrait", "details"))
    return record.but(**{field: veiler.plain(text) for field in texts if (text := getattr(record, field))})


def _name_told(c: Campaign, id: str, veiler: NoteVeiler) -> str:
    name, record = unisolated(c.name_of(id)), c.records.get(id)
    return name if record and is_owned_by_a_player(c, record) else veiler.plain(name)


def _may_reveal_secret(problem: str, given: Iterable[Record]) -> bool:
    kind, _, center = problem.partition(":")
    if kind == "center":
        return sum(isinstance(place, Place) and place.center == center for place in given) < 2
    return problem.startswith(("unknown-key", "missing-"))


def _open_record(c: Campaign, record: Record, veiled: Mapping[str, str]) -> Record:
    links: dict[str, str | None] = {
        id: hidden_character_id(c) if c.records.find(Character, id) else None
        for id in record.links()
        if id in veiled
    }
    if (real := c.records.get(record.id)) and real.seen and (holder := holder_of(c, real)) and holder.npc:
        links[holder.id] = hidden_character_id(c)
    if isinstance(record, Location) and record.new_shadow and record.shadow in links:
        # Its features depend on where the shadow that came with it lies.
        links[record.shadow] = veiled[record.shadow]
    if isinstance(record, Thing):
        links |= {id: veiled[id] for grant in record.grants if (id := grant.source or "") in veiled}
    if isinstance(record, Place) and record.proxy in veiled:
        record = record.but(proxy=UNKNOWN_PERSON)
    return public_only(record).relinked(links).but(stub=record.stub)
