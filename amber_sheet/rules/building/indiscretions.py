"""Secrets that the MC types on a player's own record, where nothing veils them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from amber_sheet.rules.building.keeping_secrets import moved_under_for_the_mc
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import mention
from amber_sheet.rules.model.records import Character, Record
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


def made_discreet(
    before: Campaign, after: Campaign, may_stay: Callable[[Indiscretion], bool]
) -> tuple[Campaign, list[Indiscretion]]:
    """Ask about each indiscretion of a step. Return the campaign, and those that were mended in it."""
    allowed, mended = set[str](), list[Indiscretion]()
    while slip := indiscretion_in(before, after, allowed):
        if may_stay(slip):
            allowed.add(slip.name)
        else:
            after = slip.mended
            mended.append(slip)
    return after, mended


def indiscretion_in(before: Campaign, after: Campaign, allowed: Collection[str] = ()) -> Indiscretion | None:
    """The first that a step has made, whose name is not `allowed`. Its `mended` campaign may have another."""
    if after.copy or after.receipts is not before.receipts:
        return None
    changed = filter(None, map(after.records.get, after.records.changed_since(before.records)))
    pairs = [
        (before.records.get(new.id) or with_texts_changed(new, lambda part, field, words: ""), new)
        for new in changed
        if is_owned_by_a_player(after, new)
    ]
    for old, new in ((old, new) for old, new in pairs if _new_texts(old, new)):
        if "" not in allowed and old.id in before.records and (found := _passage_on_record(after, old, new)):
            return found
        if not may_name_a_secret(after, _words_typed(old, new)):
            continue
        # The step's own new names must not make a secret one look open.
        names = SecretNames(after.put(*(old for old, _ in pairs)))
        # A duplicate has only what the player could read already, and may have typed as a guess.
        theirs = (one for one in before.records if is_owned_by_a_player(before, one))
        read = set() if old.id in before.records else {text for one in theirs for text in _texts_of(one)}
        for found in _names_on_record(after, names, old, new, _new_texts(old, new) - read):
            if found.name not in allowed:
                return found
    return None


def _passage_on_record(c: Campaign, old: Record, new: Record) -> Indiscretion | None:
    passages = passages_in(new.notes)
    if len(passages) <= len(passages_in(old.notes)):
        return None
    at = shared_ends(old.notes, new.notes, 0)[0]
    passage = next((one for one in passages if one.end > at), passages[-1])
    if passage.words_end < passage.end or passage.start == passage.words_start:
        return Indiscretion(new, "", moved_under_for_the_mc(c, new.id, passage.start, passage.end))
    # Marks that have just been opened hold nothing yet but what stood after them.
    notes = new.notes[: passage.start] + new.notes[passage.words_start :]
    return Indiscretion(new, "", c.put(new.but(notes=notes)))


def _words_typed(old: Record, new: Record) -> str:
    """The new texts, but of a note only what lies round the edit."""

    def round_the_edit(text: str) -> str:
        head, tail = shared_ends(old.notes, text, len(text)) if text == new.notes else (0, 0)
        return text[max(0, head - LONGEST_SENTENCE) : len(text) - tail + LONGEST_SENTENCE]

    return " ".join(map(round_the_edit, _new_texts(old, new)))


def _names_on_record(
    c: Campaign, names: SecretNames, old: Record, new: Record, texts: Collection[str]
) -> Iterator[Indiscretion]:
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
                yield Indiscretion(new, text[typed.start : typed.end], c.put(record))


def _with_text_replaced(record: Record, old: str, new: str) -> Record:
    if isinstance(record, Character) and old in record.hold:
        hold = Counter(record.hold)
        hold[new.strip() or "Hold"] += hold.pop(old)
        record = record.but(hold=dict(hold))
    return with_texts_changed(record, lambda part, field, words: new if words == old else words)


def _new_texts(old: Record, new: Record) -> set[str]:
    return set(_texts_of(new)) - set(_texts_of(old))


def _texts_of(record: Record) -> Iterator[str]:
    yield from record.hold if isinstance(record, Character) else ()
    for part in record.parts():
        for held in (getattr(part, field) for field in typed_fields(type(part)) if field != "portrait"):
            yield from held.values() if isinstance(held, dict) else [held or ""]
