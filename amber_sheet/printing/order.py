"""What is asked to be printed, whether it can be, and what is attached to its PDF."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from amber_sheet.exchange.secrecy.gate import for_the_table, title_for_players
from amber_sheet.exchange.secrecy.handout import hand_out
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import (
    SHEET_KINDS,
    Character,
    Land,
    Object,
    Place,
    Record,
    WithCard,
)
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets.holdings import belongings, is_held_by_a_player
from amber_sheet.rules.sheets.visibility import concealed, is_personal
from amber_sheet.storage.file_names import for_whom
from amber_sheet.text.direction import unisolated
from amber_sheet.text.grammar import listed, suggestion

PAGES = {
    "summary": "Summary of Respect and realms",
    "map": "Map of Shadow",
    "family": "The family",
    "web": "The web of ties",
    "chronicle": "Chronicle",
    "ledger": "Ledger",
    "log": "Log",
    "reference": "Reference to the moves",
    **{f"blank-{name}": f"Blank {kind.noun} sheet" for name, kind in SHEET_KINDS.items()},
}


PdfKind = Literal["sheets", "fillable", "cards", "book", "screen"]
KINDS_OF_PDF: Mapping[PdfKind, str] = {
    "sheets": "Sheets",
    "fillable": "A fillable sheet",
    "cards": "Trump cards",
    "book": "The whole book",
    "screen": "The MC's screen",
}


@dataclass(frozen=True)
class Order:
    """A request to print. With `mc`, the pages include what is hidden from players."""

    records: tuple[str, ...] = ()
    pages: tuple[str, ...] = ()
    kind: PdfKind = "sheets"
    paper: str = "a4"
    mc: bool = False
    ink_saving: bool = False
    # None leaves it to the kind.
    attach: bool | None = None

    @property
    def attaches(self) -> bool:
        return self.kind in ("fillable", "book") if self.attach is None else self.attach


def printable(c: Campaign, mc: bool) -> list[Record]:
    secret = set() if mc else concealed(c)
    shown = (record for record in c.records.sheets() if record.id not in secret)
    return [record for record in shown if mc or c.copy or not is_personal(record)]


def named_sheets(c: Campaign, names: Sequence[str], mc: bool) -> tuple[str, ...]:
    """The ids of the printable records with these ids or names, ignoring case.

    One name may match several. Raises RuleError if one matches nothing.
    """
    records, ids = printable(c, mc), []
    for name in names:
        wanted = name.strip().casefold()
        found = [r.id for r in records if r.id == name] or [
            r.id for r in records if unisolated(r.title).casefold() == wanted
        ]
        if not found and any(
            name == r.id or wanted == unisolated(r.title).casefold() for r in printable(c, True)
        ):
            raise RuleError(f"“{name}” is kept from the players. Add --mc to print it.")
        if not found:
            raise RuleError(
                f"No sheet has the id or name “{name}”.{suggestion(name, (r.title for r in records))}"
            )
        ids += found
    return tuple(dict.fromkeys(ids))


def attached_character(c: Campaign, order: Order) -> Character | None:
    """The character whose copy can be attached to the PDF, if any.

    The order must list exactly one character, who is not hidden. From the MC's file, every other record in it
    must be theirs, and an NPC needs `mc` or a fillable sheet. A book qualifies only from a copy, and gives
    that copy's character.
    """
    if order.kind in ("cards", "screen"):
        return None
    if order.kind == "book":
        return c.records.find(Character, c.copy.character) if c.copy else None
    characters = [who for id in order.records if (who := c.records.find(Character, id))]
    if len(characters) != 1 or characters[0].hidden:
        return None
    if characters[0].npc and not (order.mc or c.copy or order.kind == "fillable"):
        # It is for the table, which is not to learn an NPC's schemes and ties.
        return None
    theirs = {characters[0].id, *(record.id for record in belongings(c, characters[0].id))}
    return characters[0] if c.copy or theirs.issuperset(order.records) else None


def attachment_notice(c: Campaign, order: Order) -> str:
    """What can be attached to the PDF, in words, or "" if nothing can."""
    if who := attached_character(c, order):
        return (
            f"{who.title}'s own copy: the sheet, all that they hold, their notes, schemes and ties, "
            "and their ledger and log. Anyone who is given the PDF can open all of that in Amber Sheet."
        )
    if order.kind == "book" and order.mc:
        return "The whole campaign: every sheet, the MC's notes, hidden records, and the ledger and log."
    return ""


def attachment(c: Campaign, order: Order) -> Campaign | None:
    if not order.attaches or not attachment_notice(c, order):
        return None
    who = attached_character(c, order)
    if who is None:
        return c
    # A copy goes with its unsent edits and its ancestry, less any secret typed into the file by hand.
    file = (
        for_the_table(c).but(states=c.states, receipts=c.receipts, struck=c.struck)
        if c.copy
        else hand_out(c, who.id)
    )
    assert file.copy
    return file.but(copy=file.copy.but(form=new_id() if order.kind == "fillable" else ""))


def why_not_print(c: Campaign, order: Order) -> str:
    if order.kind == "fillable":
        who = attached_character(c, order)
        if who is None or len(order.records) > 1:
            return "A fillable sheet is for one character, who is not hidden."
        if order.mc or not order.attaches:
            return (
                "A fillable sheet goes to a player and comes back, so it has their data and none of the MC's."
            )
    if order.kind == "cards" and not any(has_card(c.record(id)) for id in order.records):
        return "Choose at least one character, object, realm or faction."
    chosen = order.records or order.pages or order.kind != "sheets"
    return "" if chosen else "Choose at least one sheet to print."


def file_title(c: Campaign, order: Order) -> str:
    only = order.records[0] if len(order.records) == 1 else None
    title = (c.name_of(only) if only else c.title) if order.mc else title_for_players(c, only)
    title += {"fillable": ", to fill in", "cards": ", cards", "screen": ", screen"}.get(order.kind, "")
    return for_whom(title, mc=order.mc)


def cut_sheets_warning(c: Campaign, order: Order) -> str:
    asked = [] if order.mc or c.copy or order.kind != "sheets" else map(c.records.__getitem__, order.records)
    names = listed(record.title for record in asked if not is_held_by_a_player(c, record))
    return names and f"Of {names}, this has only what players know. Print it for the MC to get the rest."


def has_card(record: Record) -> bool:
    return isinstance(record, WithCard | Land | Place)


def whole_deck(c: Campaign, mc: bool) -> tuple[str, ...]:
    return tuple(record.id for record in printable(c, mc) if isinstance(record, Character | Object | Place))
