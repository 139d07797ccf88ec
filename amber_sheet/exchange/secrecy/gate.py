"""Removes secrets from everything that is given or shown to players.

A field counts as secret unless the model declares it `Open`.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import filterfalse, islice
from typing import assert_never

from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.open_fields import public_only
from amber_sheet.exchange.secrecy.stubs import hidden_character_id, stubs_for, with_name_stubs
from amber_sheet.exchange.secrecy.table_rules import features_for_players, moves_for_players
from amber_sheet.exchange.secrecy.veiled_notes import NoteVeiler
from amber_sheet.rules.model.campaign import UNKNOWN_PERSON, Campaign, Name
from amber_sheet.rules.model.catalog import feature_key, move_key
from amber_sheet.rules.model.field_types import FrozenMap
from amber_sheet.rules.model.kinds import Readers
from amber_sheet.rules.model.line_store import LineStore
from amber_sheet.rules.model.lines import (
    Act,
    Advancement,
    Answer,
    AnyLine,
    Boon,
    Carried,
    Choice,
    Dealing,
    Entry,
    Event,
    Feat,
    Handover,
    Happening,
    HoldSpent,
    LogLine,
    Note,
    Plot,
    Roll,
    Struck,
)
from amber_sheet.rules.model.record_store import RecordStore
from amber_sheet.rules.model.records import (
    RECORD_KINDS,
    Character,
    Location,
    NotePage,
    Place,
    Record,
    Thing,
    Threat,
    Tie,
)
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.visibility import concealed, is_personal
from amber_sheet.text.direction import unisolated

LINES_ON_SCREEN = 40
SOME_DUES = {"reason": "Dues", "source": None}


def veils(c: Campaign) -> dict[str, str]:
    """Map the id of each record that is hidden from players to an opaque id that players get instead.

    Hidden records that have been deleted, and the advances of hidden characters, are included.
    """
    gone = [name.id for name in c.names.values() if name.hidden and name.id not in c.records]
    secret = concealed(c)
    advances = [one.id for id in secret if (who := c.records.find(Character, id)) for one in who.advances]
    return {id: token(c.id, id, "hidden") for id in (*secret, *advances, *gone)}


def without_secrets(c: Campaign) -> Campaign:
    """Return the whole campaign with only what all the players may see.

    Schemes, ties and note pages that are private to particular players are left out too, unless `c` is itself
    a player's copy.
    """
    if c.copy:
        return for_players(c, c.records, c.ledger, c.log)
    records = (record for record in c.records if not is_personal(record))
    dues = {line.id for line in c.log if isinstance(line, Dealing) and line.due}
    ledger = (entry.but(**SOME_DUES) if entry.follows in dues else entry for entry in c.ledger)
    log = (line.but(**SOME_DUES) if line.id in dues else line for line in c.log if not isinstance(line, Feat))
    return for_players(c, records, ledger, log)


def for_the_chat(c: Campaign, page: NotePage | None) -> Campaign:
    """Return the campaign without secrets, as the source of text to be pasted into the players' chat.

    If `page` is given, the MC is about to share that note page, so it is included even if it is hidden.
    """
    return without_secrets(c.put(page.but(known=True, hidden=False)) if page and not c.copy else c)


def for_the_screen(c: Campaign, ids: Iterable[str]) -> Campaign:
    """Return a small campaign, without secrets, for the screen that is shown to the players.

    It holds the player characters, their Respect balances, the records with these `ids` and recent rolls.
    """
    players = player_characters(c)
    sums = (
        Entry(id=who.id, character=who.id, session=c.clock.session, **balance(c, who.id)._asdict())
        for who in players
    )
    rolls = [line for line in islice(reversed(c.log), LINES_ON_SCREEN) if isinstance(line, Roll)]
    rollers = (roll.character for roll in rolls[:1])
    everyone = dict.fromkeys([*(who.id for who in players), *rollers, *ids])
    wanted = list(filter(None, map(c.records.get, everyone)))
    return for_players(c, filterfalse(is_personal, wanted), sums, reversed(rolls), known_among=wanted)


def for_players(
    c: Campaign,
    records: Iterable[Record],
    ledger: Iterable[Entry],
    log: Iterable[LogLine],
    player: str | None = None,
    *,
    known_among: Sequence[Record] | None = None,
) -> Campaign:
    """Build a campaign for players from the given records, ledger and log of `c`, with secrets removed.

    Stubs (cut-down records) are added for whatever those parts refer to or depend on, and for records marked
    as known to all, which are looked for in `known_among` if it is given. `player` is the id of the reader's
    character, if the result is for one player.
    """
    veiled = veils(c)
    shown = {record.id: record for record in records if record.id not in veiled}
    kinds = (kind for kind in RECORD_KINDS.values() if kind.declared.seen_by is not Readers.TABLE)
    others = [record.id for kind in kinds for record in c.records.every(kind) if is_personal(record)]
    others += [name.id for name in c.names.values() if name.keeper not in (None, player) and not c.copy]
    veiled |= {id: token(c.id, id, "hidden") for id in others if id not in shown}
    veiler = NoteVeiler(c, veiled)
    notes, own = veiler.veiled(c.notes), () if player is None else shown
    opened_records = [
        _open_record(c, _with_notes_veiled(record, veiler, readers_own=record.id in own), veiled)
        for record in (
            *shown.values(),
            *stubs_for(c, shown, veiled, player, c.records if known_among is None else known_among),
        )
    ]
    log = list(_with_plot_as_told(c, _without_others_ties(c, list(log), shown, player), veiler, veiled))
    entries = [public_only(entry).relinked(veiled) for entry in ledger if _is_shown_to_players(entry, veiled)]
    lines = [public_only(line).relinked(veiled) for line in log if _is_shown_to_players(line, veiled)]
    named = dict.fromkeys(
        id for part in (entries, lines) for line in part for id in line.links() if id not in shown
    )
    named |= {id: None for id in veiler.named if id not in shown}
    for record in shown.values() if c.names else ():
        if isinstance(record, Thing):
            named |= dict.fromkeys(map(feature_key, record.features))
        elif isinstance(record, Character):
            named |= dict.fromkeys(move_key(id) for advance in record.advances for id in advance.moves)
    return Campaign(
        id=c.id,
        name=c.name,
        notes=notes,
        house_rules=public_only(c.house_rules),
        moves=moves_for_players(c, opened_records, lines, player),
        features=features_for_players(c, opened_records, player),
        records=RecordStore(with_name_stubs(c, opened_records)),
        clock=public_only(c.clock).but(
            unsettled=c.clock.unsettled and {id: why for id, why in c.clock.unsettled.items() if id in shown}
        ),
        ledger=LineStore(entries),
        log=LineStore(lines),
        waivers=tuple(
            public_only(waiver)
            for waiver in c.waivers
            if waiver.record in shown and not _may_reveal_secret(waiver.problem, opened_records)
        ),
        names=FrozenMap(
            {
                id: Name(id=id, name=unisolated(c.name_of(id)))
                for id in named
                if id in c.records or id in c.names
            }
        ),
    )


def _with_notes_veiled(record: Record, veiler: NoteVeiler, *, readers_own: bool) -> Record:
    # What is secret goes first, or the veiler would take note of the names in it.
    told = record.as_far_as_told().but(mc_notes="")
    return told.with_notes_changed(lambda note: note and veiler.veiled(note, readers_own=readers_own))


def _with_plot_as_told(
    c: Campaign, log: Iterable[LogLine], veiler: NoteVeiler, veiled: Collection[str]
) -> Iterator[LogLine]:
    """Yield the log with only the players' part of the plot, and with the mentions in their notes veiled.

    A known threat's done stages are told in their present words. Nothing is told of what has been deleted, or
    of the first coming of someone who was a secret afterwards.
    """
    log = list(log)
    revealed = {line.subject for line in log if isinstance(line, Plot) and line.what == "revealed"}
    for line in log:
        if isinstance(line, Note) and line.character is not None and not c.copy:
            yield line.but(text=veiler.with_ids_veiled(line.text))
        elif not isinstance(line, Plot) or c.copy:
            yield line
        elif (subject := c.records.get(line.subject)) is None or subject.id in veiled:
            continue
        elif line.what == "stage" and isinstance(subject, Threat):
            done = (stage for stage in subject.stages if stage.id == line.stage and stage.done)
            yield from (line.but(text=veiler.veiled(stage.text)) for stage in islice(done, 1))
        elif line.what == "revealed" or (line.what == "met" and subject.id not in revealed):
            yield line


def _is_shown_to_players(line: AnyLine, veiled: Collection[str]) -> bool:
    """Say whether players may see a log or ledger line. `veiled` holds the ids of hidden records."""
    match line:
        case Event():
            return True
        case Carried():
            return line.target not in veiled
        case Act():
            # A hidden object's penalty on any PC counts, so it is told, without the name.
            return line.character not in veiled and (
                line.character is not None or bool(line.penalty) or line.object not in veiled
            )
        case Note():
            return line.character is not None and line.character not in veiled
        case Handover():
            return line.thing not in veiled
        case Happening():
            return not any(id in veiled for id in line.links())
        case Plot():
            return line.what in ("stage", "revealed", "met") and line.subject not in veiled
        case Feat():
            return line.character not in veiled and line.scheme not in veiled
        case (
            Roll()
            | Choice()
            | Answer()
            | Dealing()
            | Entry()
            | Struck()
            | Advancement()
            | HoldSpent()
            | Boon()
        ):
            return line.character not in veiled
        case _:
            assert_never(line)


def _may_reveal_secret(problem: str, given: Iterable[Record]) -> bool:
    """Say whether a problem's code quotes a key or an id, or tells of a center that is not among `given`."""
    kind, _, center = problem.partition(":")
    if kind == "center":
        return sum(isinstance(place, Place) and place.center == center for place in given) < 2
    return problem.startswith(("unknown-key", "missing-"))


def _without_others_ties(
    c: Campaign, log: Sequence[LogLine], shown: Collection[str], player: str | None
) -> list[LogLine]:
    """Return the log without the lines about ties (relationships) that `player` may not see.

    `shown` holds the ids of the records that the player gets. Lines about a tie that has ended are kept for
    the characters who were in the tie, unless it was hidden.
    """
    ends = (line for line in log if isinstance(line, Happening) and line.what == "untied")
    ended = {line.tie: not line.hidden for line in ends if line.tie not in c.records}

    def is_told(line: Happening) -> bool:
        if tie := c.records.find(Tie, line.tie):
            # What it was while it was hidden may not be what has come to light.
            same = (tie.bond, tie.links()) == (line.word, line.links())
            return tie.id in shown and (same or not line.hidden)
        return ended.get(line.tie, False) and not line.hidden and player in line.links()

    return [line for line in log if not isinstance(line, Happening) or line.tie is None or is_told(line)]


def _open_record(c: Campaign, record: Record, veiled: Mapping[str, str]) -> Record:
    """Return a record without its secret fields, and with its links to hidden records disguised or removed.

    `veiled` maps each hidden record's id to the opaque id that players get instead.
    """
    links: dict[str, str | None] = {
        id: hidden_character_id(c) if c.records.find(Character, id) else None
        for id in record.links()
        if id in veiled
    }
    if isinstance(record, Location) and record.new_shadow and record.shadow in links:
        # Its features depend on where the shadow that came with it lies.
        links[record.shadow] = veiled[record.shadow]
    if isinstance(record, Thing):
        links |= {id: veiled[id] for grant in record.grants if (id := grant.source or "") in veiled}
    if isinstance(record, Place) and record.proxy in veiled:
        record = record.but(proxy=UNKNOWN_PERSON)
    return public_only(record).relinked(links).but(stub=record.stub)
