"""Secrets that the MC types where nothing veils them: on a player's own record, or in the table's rules."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from amber_sheet.rules.building.house_rules import edit_feature, edit_move, sheets_with
from amber_sheet.rules.building.keeping_secrets import moved_under_for_the_mc
from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.lines import Roll
from amber_sheet.rules.model.mention_syntax import mention
from amber_sheet.rules.model.records import Record
from amber_sheet.rules.model.secret_passages import passages_in
from amber_sheet.rules.model.values import Value, typed_fields, with_texts_changed
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.holdings import is_owned_by_a_player
from amber_sheet.rules.sheets.secret_names import LONGEST_SENTENCE, SecretNames, may_name_a_secret
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.text.spans import shared_ends

Rule = Move | OwnFeature


class Indiscretion(NamedTuple):
    where: Record | Rule
    # The secret name, or "" for the marks of a secret passage.
    name: str
    # The campaign without it: the name mentioned or taken out, the passage moved, or the rule hidden.
    mended: Campaign


def indiscretion_in(before: Campaign, after: Campaign, *, is_typed: bool) -> Indiscretion | None:
    """The first that a step has made. Its `mended` campaign may still have another."""
    if after.copy or after.receipts is not before.receipts or after.records.index is not before.records.index:
        return None
    return (_on_a_players_record(before, after) if is_typed else None) or _in_the_rules(before, after)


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
    names = SecretNames(c.put(old))
    had = Counter(one.record for text in _new_texts(new, old) for one in names.typed_in(text))
    for text in texts:
        found = names.typed_in(text)
        has = Counter(one.record for one in found)
        for typed in reversed(found):
            if typed.record in c.records and has[typed.record] > had[typed.record]:
                stand_in = mention(typed.record) if text == new.notes else ""
                record = _with_text_replaced(new, text, text[: typed.start] + stand_in + text[typed.end :])
                return Indiscretion(new, text[typed.start : typed.end], c.put(record))
    return None


def _with_text_replaced(record: Record, old: str, new: str) -> Record:
    return with_texts_changed(record, lambda part, field, words: new if words == old else words)


def _in_the_rules(before: Campaign, c: Campaign) -> Indiscretion | None:
    """A move's name and options cannot be veiled, since rolls and hold are kept under them."""
    if c.moves is before.moves and c.features is before.features:
        return None
    names, rules = SecretNames(c), list[Rule]([*c.moves, *c.features])
    earlier: list[Rule] = [*before.moves, *before.features]

    def named_in(some: Iterable[Rule]) -> dict[str, str]:
        # A mention in a rule is only text.
        texts = (text.replace("[[", "") for rule in some for text in _texts_of(rule))
        return {one.record: text[one.start : one.end] for text in texts for one in names.typed_in(text)}

    for rule in (rule for rule in rules if rule not in earlier and _is_read(c, rule)):
        allowed = named_in(old for old in earlier if old.id == rule.id and _is_read(before, old))
        if name := next((name for id, name in named_in([rule]).items() if id not in allowed), ""):
            return Indiscretion(rule, name, before if _is_had(c, rule) else _with_rule_hidden(c, rule))
    return None


def _is_read(c: Campaign, rule: Rule) -> bool:
    return not rule.hidden or _is_had(c, rule)


def _is_had(c: Campaign, rule: Rule) -> bool:
    """Whether hiding it may not keep it from the players."""
    if isinstance(rule, OwnFeature):
        return not concealed(c).issuperset(thing.id for thing in sheets_with(c, rule))
    return any(
        any(rule.id in advance.moves for advance in who.advances)
        or any(isinstance(line, Roll) and line.move == rule.id for line in c.log.about(who.id))
        for who in player_characters(c)
    )


def _with_rule_hidden(c: Campaign, rule: Rule) -> Campaign:
    if isinstance(rule, Move):
        return edit_move(c, rule.id, hidden=True)
    return edit_feature(c, c.features.index(rule), hidden=True)


def _new_texts(old: Value, new: Value) -> set[str]:
    return set(_texts_of(new)) - set(_texts_of(old))


def _texts_of(value: Value) -> Iterator[str]:
    yield from value.options if isinstance(value, Move) else ()
    for part in value.parts():
        for held in (getattr(part, field) for field in typed_fields(type(part)) if field != "portrait"):
            yield from held.values() if isinstance(held, dict) else [held]
