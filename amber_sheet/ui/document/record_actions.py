"""What many screens do with records: making them, giving them, and listing them in menus."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeVar

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.notes.plain import linked_words
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.presentation.sentences.place_text import yield_changes
from amber_sheet.rules.building import editing, realms
from amber_sheet.rules.building.starters import Starter, start, start_at_random
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Holding, Object, Record, Shadow
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.play import handing_over
from amber_sheet.rules.play.opening import may_vouch, stretch_of, vouch
from amber_sheet.rules.sheets.holdings import holder_of, is_one_thing, realm_of
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.text.grammar import article, uncapital
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.document.navigator import View
from amber_sheet.ui.forms.binding.rows import ButtonRow, LinkedRow, MenuItem

V = TypeVar("V")

# Trying each item out is quick only while there are few of them, in a campaign of ordinary size.
PREVIEWED_ITEMS, PREVIEWED_RECORDS = 20, 1000


SURPRISES = {Object.kind: "An object at random", Shadow.kind: "A realm at random"}


def create_record(document: Document, kind: str, holder: str | None) -> None:
    id = new_id()
    if document.apply(f"Made a new {kind}", lambda c: editing.create(c, kind, id, holder), id):
        document.navigator.wants_caret.emit(id, "name")


def create_npc(document: Document, name: str = "") -> None:
    id = new_id()
    if document.apply("Made a new NPC", lambda c: editing.create_npc(c, id, name), id):
        document.navigator.wants_caret.emit(id, "mc_notes" if name else "name")


def create_location_in(document: Document, shadow: str) -> None:
    id = new_id()
    if document.apply(
        f"Added a location to {document.campaign.name_of(shadow)}",
        lambda c: realms.add_location(c, shadow, id),
        shadow,
    ):
        focus_name_field(document, id)


def create_from(document: Document, starter: Starter, holder: str | None) -> None:
    id = new_id()
    if document.apply(f"Made {uncapital(starter.label)}", lambda c: start(c, starter, id, holder), id):
        focus_name_field(document, id)


def create_at_random(document: Document, kind: str, holder: str | None, random: Random) -> None:
    id = new_id()
    if document.apply(
        f"Made {article(kind)} {kind} at random",
        lambda c: start_at_random(c, kind, id, holder, random),
        id,
    ):
        document.navigator.wants_caret.emit(id, "name")


def focus_name_field(document: Document, id: str) -> None:
    document.navigator.wants_caret.emit(id, name_key(document.campaign, id))


def name_key(c: Campaign, id: str) -> str:
    """The key of a record's name field in Edit. A realm's members are named on the realm's sheet."""
    realm = realm_of(c, id)
    return f"member:{id}:name" if realm and not is_one_thing(c, realm) else "name"


def give_record(document: Document, id: str, holder: str | None) -> bool:
    c = document.campaign
    label = f"Gave {c.name_of(id)} to {'nobody' if holder is None else c.name_of(holder)}"
    return change_realms(document, label, lambda c: handing_over.give(c, id, holder), id)


def change_realms(document: Document, label: str, verb: Verb, view: View) -> bool:
    """`Document.apply`, which also tells of any change in what realms yield."""
    before = document.campaign
    done = document.apply(label, verb, view)
    if done and (changes := yield_changes(before, document.campaign)):
        document.did.emit(f"{label}. {'; '.join(changes)}")
    return done


def with_yields(
    c: Campaign, items: list[MenuItem[V]], verb: Callable[[Campaign, V], Campaign]
) -> list[MenuItem[V]]:
    """The items, each saying how it would change what realms yield, unless there is too much to try."""
    if len(items) > PREVIEWED_ITEMS or len(c.records) > PREVIEWED_RECORDS:
        return items
    changes = ("; ".join(yield_changes(c, verb(c, item.value))) for item in items)
    return [
        MenuItem(value, f"{label}   ({text})" if text else label)
        for (value, label), text in zip(items, changes, strict=True)
    ]


def items_for(c: Campaign, records: Sequence[Record]) -> list[MenuItem[str]]:
    return [
        MenuItem(record.id, title) for record, title in zip(records, distinct_titles(c, records), strict=True)
    ]


def record_items(c: Campaign, kind: type[Record]) -> list[MenuItem[str]]:
    return items_for(c, c.records.every(kind))


def items_or_none(c: Campaign, kind: type[Record], none: str) -> list[MenuItem[str | None]]:
    return [MenuItem(None, none), *record_items(c, kind)]


def holder_items(c: Campaign, id: str) -> list[MenuItem[str | None]]:
    """An item for each character and for nobody, leaving out the record's present holder."""
    everyone: list[MenuItem[str | None]] = [*record_items(c, Character), MenuItem(None, "Nobody")]
    now = holder_of(c, c.records[id])
    others = [item for item in everyone if item.value != (now.id if now else None)]
    return with_yields(c, others, lambda c, holder: editing.give(c, id, holder))


def linked_row(document: Document, key: str, note: str, before: str = "") -> LinkedRow:
    c, pieces = document.campaign, list[tuple[str, str | None]]([(before, None)])
    for text, id in linked_words(c, note):
        is_secret = (record := c.records.get(id)) and hider_of(c, record)
        pieces += [(text, id), (" (hidden)", None)] if is_secret else [(text, id)]
    return LinkedRow(key, "".join(text for text, _ in pieces), pieces, document.navigator.wants_view.emit)


def vouch_row(document: Document, record: Record | None) -> ButtonRow:
    """The MC's button for a holding that has no opening roll only because of how it stood earlier."""
    c = document.campaign
    if not (isinstance(record, Holding) and may_vouch(c, record)):
        return ButtonRow("vouch", "", lambda: None, shown=False)
    words = f"was secure as the {stretch_of(c, record)} began"
    press = partial(document.apply, f"{record.title} {words}", partial(vouch, holding=record))
    return ButtonRow("vouch", f"It {words}", press, help=term("secure"))
