"""Where an edit has left things, in words, for someone who cannot glance at the sheet."""

from collections.abc import Iterator
from itertools import islice

from amber_sheet.presentation.sentences.character_text import creation_hint
from amber_sheet.presentation.sentences.log_text import sentence
from amber_sheet.presentation.sentences.new_character_text import chores
from amber_sheet.presentation.sentences.respect_text import spoken_respect
from amber_sheet.presentation.sentences.thing_text import picks_summary
from amber_sheet.presentation.sentences.threat_text import stages_phrase
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record, Thing, Threat
from amber_sheet.rules.play.hold import hold_title
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.sheets.characters import traits_of
from amber_sheet.rules.sheets.counts import capacity, capacity_used
from amber_sheet.rules.sheets.creation import BuildStep
from amber_sheet.text.grammar import listed, signed

MOST_TOLD = 3


def changes_in_words(changes: Changes) -> list[str]:
    c = changes.after
    added = {line.id for line in changes.log_lines}
    latest = [line for line in islice(reversed(c.log), len(added)) if line.id in added]
    told = [sentence(c, line) for line in latest[::-1][:MOST_TOLD]]
    edited = [id for id in changes.records if id in changes.before.records and id in c.records]
    for id in sorted(edited) if len(edited) <= MOST_TOLD else ():
        was, new = set(_counts(changes.before, changes.before.records[id])), c.records[id]
        if news := [text for text in _counts(c, new) if text and text not in was]:
            told.append(f"{new.title}: {'; '.join(news)}")
    payers = dict.fromkeys(entry.character for entry in c.ledger.differing(changes.before.ledger))
    return told + [f"{c.name_of(id)} has {spoken_respect(balance(c, id))}" for id in payers][:MOST_TOLD]


def _counts(c: Campaign, record: Record) -> Iterator[str]:
    match record:
        case Character():
            yield f"{record.experience} experience"
            yield from (f"{trait} {signed(value)}" for trait, value in traits_of(record).items())
            yield creation_hint(record)
            advances = (chore.brief for chore in chores(c, record) if chore.where is BuildStep.ADVANCES)
            yield f"left to spend, {listed(advances) or 'no advance'}"
            yield listed(record.harm) or "no harm"
            held = (f"{count} hold for {hold_title(c, record, kind)}" for kind, count in record.hold.items())
            yield listed(held) or "no hold"
        case Thing():
            yield picks_summary(c, record)
            yield f"{capacity_used(record)} of {capacity(c, record)} {record.counted}"
        case Threat():
            yield stages_phrase(record)
