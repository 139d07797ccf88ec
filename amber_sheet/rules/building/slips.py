"""The texts that players can read, and the secrets that are named in them."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.lines import WORDS_OF_LINES, Act, Dealing, Feat
from amber_sheet.rules.model.mention_syntax import MENTION, STAYS_VEILED
from amber_sheet.rules.model.records import Character, NotePage, Record, Threat
from amber_sheet.rules.model.secret_passages import passages_in, without_passages
from amber_sheet.rules.model.values import declarations, typed_fields
from amber_sheet.rules.sheets.holdings import is_held_by_a_player
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.rules_as_read import sentences_of
from amber_sheet.rules.sheets.secret_names import SecretNames, sentence_around
from amber_sheet.rules.sheets.visibility import can_be_known, concealed, hider_of, is_personal


class ReadText(NamedTuple):
    """One text that players can read, whole or but for its secret passages."""

    # The id of its record. It is None for the campaign's own, a rule's and a line's.
    record: str | None
    # Its field, and for a stage its number too.
    field: str
    words: str
    # A player's own, in which no typed name is veiled.
    is_a_players: bool = False
    stage: int = 0

    @property
    def is_a_note(self) -> bool:
        return self.field in ("notes", "stages")


def are_notes_read(c: Campaign, record: Record) -> bool:
    is_addressed = isinstance(record, NotePage) and record.to is not None
    is_shared = record.known and can_be_known(record)
    return hider_of(c, record) is None and (is_shared or is_addressed or is_held_by_a_player(c, record))


def is_read_at(c: Campaign, of: Record | Campaign | None, note: str, at: int) -> bool:
    """Whether players read what is typed at this offset into a note of a record's, or of the campaign's."""
    is_open = isinstance(of, Campaign) or (of is not None and are_notes_read(c, of))
    return is_open and not any(one.start < at <= one.words_end for one in passages_in(note))


def readable_texts(c: Campaign) -> Iterator[ReadText]:
    yield from (ReadText(None, "name", c.name), ReadText(None, "notes", c.notes))
    rules: list[Move | OwnFeature] = [*c.moves, *c.features]
    yield from (
        ReadText(None, "rules", words) for rule in rules if not rule.hidden for words in sentences_of(rule)
    )
    secret = concealed(c)
    for record in (record for record in c.records if record.id not in secret):
        is_read, is_theirs = are_notes_read(c, record), is_held_by_a_player(c, record)
        for field in typed_fields(type(record)) if is_read or not is_personal(record) else ():
            said, words = declarations(type(record))[field], getattr(record, field)
            is_told = said.is_a_name or (is_read and said.when_known)
            if words and is_told and field != "portrait":
                yield ReadText(record.id, field, words, is_theirs)
        for n, stage in enumerate(record.stages if isinstance(record, Threat) else (), 1):
            yield from [ReadText(record.id, "stages", stage.text, stage=n)] * stage.done
    for line in (line for line in c.log if isinstance(line, Dealing | Act | Feat) and not line.by_player):
        if (who := c.records.find(Character, line.character)) and not (who.npc or who.hidden):
            yield from (
                ReadText(None, field, words)
                for field in WORDS_OF_LINES
                if (words := getattr(line, field, ""))
            )


def _with_note(c: Campaign, text: ReadText, words: str) -> Campaign:
    if text.record is None:
        return c.but(notes=words)
    record = c.records[text.record]
    if isinstance(record, Threat) and text.stage:
        stages = (one.but(text=words) if n == text.stage else one for n, one in enumerate(record.stages, 1))
        return c.put(record.but(stages=tuple(stages)))
    return c.put(record.but(notes=words))


class Slip(NamedTuple):
    """A sentence that players can read, and in which a secret is typed by name or mentioned."""

    text: ReadText
    secret: str
    sentence: str
    # What stands for the secret in it, and for a typed name its sentence's digest.
    typed: str
    digest: str = ""
    # For a mention, which of the note's it is.
    mention: int = -1


def typed_slips(c: Campaign) -> list[Slip]:
    """Each sentence of the MC's in which a typed name is veiled, once for each secret."""
    names, slips = SecretNames(c), dict[tuple[str, str], Slip]()
    for text in (text for text in readable_texts(c) if not text.is_a_players):
        words = without_passages(text.words)
        for typed in names.typed_in(words):
            sentence = words[typed.sentence_start : typed.sentence_end]
            slip = Slip(text, typed.record, sentence, words[typed.start : typed.end], typed.digest)
            slips.setdefault((typed.record, typed.digest), slip)
    return list(slips.values())


def unanswered_slips(c: Campaign) -> list[Slip]:
    slips = [] if c.copy else typed_slips(c)
    return [
        one for one in slips if (secret := c.records.get(one.secret)) and one.digest not in secret.veiled_in
    ]


def mention_slips(c: Campaign, secrets: Collection[str]) -> list[Slip]:
    """Each mention of these secrets that players can read, and that would name it once revealed."""
    mentions, slips = Mentions(c), []
    for text in (text for text in readable_texts(c) if text.is_a_note and "[[" in text.words):
        passages = [] if text.is_a_players else passages_in(text.words)
        for n, found in enumerate(MENTION.finditer(text.words)):
            id = next((id for id in mentions.candidates(found[1]) if id in secrets), None)
            is_unread = any(one.start <= found.start() < one.end for one in passages)
            if id and not is_unread and not mentions.parts_of(found[1]).stays_veiled:
                first, last = sentence_around(text.words, *found.span())
                slips.append(Slip(text, id, text.words[first:last], found[0], mention=n))
    return slips


def slips_of(c: Campaign, secrets: Collection[str]) -> list[Slip]:
    return [*mention_slips(c, secrets), *(one for one in typed_slips(c) if one.secret in secrets)]


def with_slips_veiled(c: Campaign, slips: Iterable[Slip], *, veiled: bool = True) -> Campaign:
    """Settle that these stay veiled for good or, without `veiled`, that they read as the MC wrote them."""
    mentions = Mentions(c)
    for slip in slips:
        if slip.digest and (secret := c.records.get(slip.secret)):
            kept = with_item(secret.veiled_in, slip.digest, veiled)
            c = c.put(secret.but(veiled_in=kept, sent_in=with_item(secret.sent_in, slip.digest, not veiled)))
        elif not slip.digest and (found := _mention_of(c, slip)):
            parts = mentions.parts_of(found[1])
            key = slip.secret + STAYS_VEILED * veiled + parts.rest.removeprefix(parts.part)
            c = _with_note(c, slip.text, found.string[: found.start(1)] + key + found.string[found.end(1) :])
    return c


def _mention_of(c: Campaign, slip: Slip) -> re.Match[str] | None:
    """A slip's mention in its note as that is now, or None if the note has been moved or rewritten."""
    writer = c if slip.text.record is None else c.records.get(slip.text.record)
    if isinstance(writer, Threat) and slip.text.stage:
        note = "".join(stage.text for stage in writer.stages[slip.text.stage - 1 : slip.text.stage])
    else:
        note = writer.notes if writer else ""
    found = next(islice(MENTION.finditer(note), slip.mention, None), None)
    return found if found and slip.secret in Mentions(c).candidates(found[1]) else None
