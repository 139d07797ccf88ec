"""Secrets that the MC types on a player's own record, where nothing veils them."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from amber_sheet.rules.building.keeping_secrets import moved_under_for_the_mc
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import mention
from amber_sheet.rules.model.records import Record
from amber_sheet.rules.model.secret_passages import passages_in
from amber_sheet.rules.model.values import typed_fields, with_texts_changed
from amber_sheet.rules.sheets.holdings import is_owned_by_a_player
from amber_sheet.rules.sheets.secret_names import LONGEST_SENTENCE, SecretNames, TypedName, may_name_a_secret
from amber_sheet.text.spans import shared_ends


class Indiscretion(NamedTuple):
    record: Record
    # The secret name, or "" for the marks of a secret passage.
    name: str
    # The campaign without it: the name mentioned or taken out, or the passage moved under For the MC.
    mended: Campaign


def indiscretion_in(before: Campaign, after: Campaign) -> Indiscretion | None:
    """The first that a step has made. Its `mended` campaign may still have another."""
    if after.copy or after.receipts is not before.receipts or after.records.index is not before.records.index:
        return None
    for id in after.records.changed_since(before.records):
        old, new = before.records[id], after.records[id]
        if not is_owned_by_a_player(after, new) or not (typed := _new_texts(old, new)):
            continue
        passages = passages_in(new.notes)
        if len(passages) > len(passages_in(old.notes)):
            at = shared_ends(old.notes, new.notes, 0)[0]
            passage = next((one for one in passages if one.end > at), passages[-1])
            # Marks that have just been opened hold nothing yet but what stood after them.
            is_closed = passage.words_end < passage.end or passage.start == passage.words_start
            if is_closed:
                return Indiscretion(new, "", moved_under_for_the_mc(after, id, passage.start, passage.end))
            notes = new.notes[: passage.start] + new.notes[passage.words_start :]
            return Indiscretion(new, "", after.put(new.but(notes=notes)))
        if found := _name_on_record(after, old, new, typed):
            return found
    return None


def _name_on_record(c: Campaign, old: Record, new: Record, texts: Collection[str]) -> Indiscretion | None:
    def round_the_edit(text: str) -> str:
        head, tail = shared_ends(old.notes, text, len(text)) if text == new.notes else (0, 0)
        return text[max(0, head - LONGEST_SENTENCE) : len(text) - tail + LONGEST_SENTENCE]

    if not may_name_a_secret(c, " ".join(map(round_the_edit, texts))):
        return None
    # Its own new name must not make the secret one look open.
    names = SecretNames(c.put(old))

    def typed_in(record: Record, text: str) -> list[TypedName]:
        # Only a note has mentions. Anywhere else, a name in brackets goes out as it is typed.
        return names.typed_in(text if text == record.notes else text.replace("[[", "  "))

    had = Counter(one.record for text in _new_texts(new, old) for one in typed_in(old, text))
    for text in texts:
        found = typed_in(new, text)
        has = Counter(one.record for one in found)
        for typed in reversed(found):
            if typed.record in c.records and has[typed.record] > had[typed.record]:
                stand_in = mention(typed.record) if text == new.notes else ""
                record = _with_text_replaced(new, text, text[: typed.start] + stand_in + text[typed.end :])
                return Indiscretion(new, text[typed.start : typed.end], c.put(record))
    return None


def _with_text_replaced(record: Record, old: str, new: str) -> Record:
    return with_texts_changed(record, lambda part, field, words: new if words == old else words)


def _new_texts(old: Record, new: Record) -> set[str]:
    return set(_texts_of(new)) - set(_texts_of(old))


def _texts_of(record: Record) -> Iterator[str]:
    for part in record.parts():
        for held in (getattr(part, field) for field in typed_fields(type(part)) if field != "portrait"):
            yield from held.values() if isinstance(held, dict) else [held]
