"""Secrets that the MC types where nothing veils them: on a player's own record, or in the table's rules."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from amber_sheet.rules.building.keeping_secrets import moved_under_for_the_mc
from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.mention_syntax import mention
from amber_sheet.rules.model.records import Record
from amber_sheet.rules.model.secret_passages import passages_in
from amber_sheet.rules.model.values import Value, typed_fields, with_texts_changed
from amber_sheet.rules.sheets.holdings import is_owned_by_a_player
from amber_sheet.rules.sheets.secret_names import LONGEST_SENTENCE, SecretNames, TypedName, may_name_a_secret
from amber_sheet.text.spans import shared_ends


class Indiscretion(NamedTuple):
    where: Record | Move | OwnFeature
    # The secret name, or "" for the marks of a secret passage.
    name: str
    # The campaign with the name mentioned or taken out, or with the passage moved under For the MC.
    mended: Campaign


def indiscretion_in(before: Campaign, after: Campaign) -> Indiscretion | None:
    if after.copy or after.receipts is not before.receipts or after.records.index is not before.records.index:
        return None
    return _on_a_players_record(before, after) or _in_the_rules(before, after)


def _on_a_players_record(before: Campaign, after: Campaign) -> Indiscretion | None:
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
    if not (found := _new_secret_name(c.put(old), old, new)):
        return None
    text, typed = found
    mended = text[: typed.start] + (mention(typed.record) if text == new.notes else "") + text[typed.end :]
    record = with_texts_changed(new, lambda part, field, words: mended if words == text else words)
    return Indiscretion(new, text[typed.start : typed.end], c.put(record))


def _in_the_rules(before: Campaign, c: Campaign) -> Indiscretion | None:
    """A move's name and options cannot be veiled, since rolls and hold are kept under them."""
    for field in ("moves", "features"):
        rules = getattr(c, field)
        for old, new in zip(getattr(before, field), rules, strict=False):
            if new is old or new.hidden or not (found := _new_secret_name(c, old, new)):
                continue
            text, typed = found
            mended = _reworded(new, text, text[: typed.start] + text[typed.end :])
            kept = tuple(mended if rule is new else rule for rule in rules)
            return Indiscretion(new, text[typed.start : typed.end], c.but(**{field: kept}))
    return None


def _reworded(held: Any, old: str, new: str) -> Any:
    if isinstance(held, Value):
        return held.but(
            **{field: _reworded(getattr(held, field), old, new) for field in type(held).model_fields}
        )
    if isinstance(held, tuple):
        return tuple(_reworded(one, old, new) for one in held)
    return new if held == old else held


def _new_secret_name(c: Campaign, old: Value, new: Value) -> tuple[str, TypedName] | None:
    """A text of `new` that names a secret more often than `old` did, and the last place where it does."""
    names = SecretNames(c)
    had = Counter(one.record for text in _new_texts(new, old) for one in names.typed_in(text))
    for text in _new_texts(old, new):
        found = names.typed_in(text)
        has = Counter(one.record for one in found)
        for typed in reversed(found):
            if typed.record in c.records and has[typed.record] > had[typed.record]:
                return text, typed
    return None


def _new_texts(old: Value, new: Value) -> set[str]:
    return set(_texts_of(new)) - set(_texts_of(old))


def _texts_of(value: Value) -> Iterator[str]:
    yield from value.options if isinstance(value, Move) else ()
    for part in value.parts():
        for held in (getattr(part, field) for field in typed_fields(type(part)) if field != "portrait"):
            yield from held.values() if isinstance(held, dict) else [held]
