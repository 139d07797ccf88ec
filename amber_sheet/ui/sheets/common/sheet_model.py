"""The rows that all sheets share: a record's plain fields, its heading and its problems."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from amber_sheet.exchange.merge.mcs_word import waiting_phrase
from amber_sheet.presentation.glossary import of_option, term, terms
from amber_sheet.presentation.sentences.change_text import field_phrase
from amber_sheet.presentation.sentences.place_text import effect_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.grants import delete_leftover
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import (
    Character,
    Holding,
    Object,
    Place,
    Record,
)
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.permissions import McOnly, allowed, is_the_mcs, may_edit
from amber_sheet.rules.play import in_force
from amber_sheet.rules.play.opening import Opening, is_time_to, opening_move_for, rolls_made, why_closed
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.problems import LEFTOVERS, Problem, problems_of, waive
from amber_sheet.rules.sheets.creation import is_being_built
from amber_sheet.rules.sheets.holdings import faction_behind, holder_of
from amber_sheet.rules.sheets.realm_yield import members_of
from amber_sheet.text.grammar import article, capital, number, uncapital
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.record_actions import change_realms, vouch_row
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    NumberRow,
    Row,
    TextRow,
    TickRow,
    ValueRow,
    group,
    remark,
)

R = TypeVar("R", bound=Record)

PLAIN_ROWS: dict[object, type[ValueRow[Any]]] = {str: TextRow, int: NumberRow, bool: TickRow}


class SheetModel(CampaignForm, Generic[R]):
    def __init__(self, document: Document, kind: type[R], id: str) -> None:
        super().__init__(document)
        self._kind, self.id = kind, id

    def show(self, id: str) -> None:
        self.id = id
        self.refresh()

    def rows_for(self, c: Campaign, record: R) -> Iterable[Row]:
        raise NotImplementedError

    def build(self, c: Campaign) -> Iterable[Row]:
        """Keep the previous rows if the record has been deleted or is a stub."""
        record = c.records.find(self._kind, self.id)
        return self.rows_for(c, record) if record and not record.stub else self._rows

    def apply(self, label: str, verb: Verb, run: str | None = None) -> bool:
        """Apply `verb` as a step whose undo or redo shows this record. False if it is refused.

        Consecutive changes to this record with the same `run`, such as keystrokes in a field, are one step.
        """
        return self.document.apply(label, verb, self.id, run and (self.id, run))

    def link(self, key: str, record: Record) -> ButtonRow:
        return ButtonRow(key, record.title, partial(self.document.navigator.wants_view.emit, record.id))

    def links(self, key: str, records: Sequence[Record]) -> Iterator[Row]:
        yield group(key, (f"{key}:{record.id}" for record in records))
        yield from (self.link(f"{key}:{record.id}", record) for record in records)

    def rename(self, id: str, name: str) -> bool:
        since = self.document.before((self.id, f"name {id}"))
        return self.apply("Changed name", lambda c: editing.rename(c, id, name, since), f"name {id}")

    def apply_realm_change(self, label: str, verb: Verb) -> bool:
        """Apply `verb`, and tell the user how it changes the realms' yields. False if it is refused."""
        return change_realms(self.document, label, verb, self.id)


class FieldsModel(SheetModel[Record]):
    """A row for each of the record's str, int and bool fields, keyed by the field's name."""

    shows_notes = True

    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        kind = type(record)
        for name, said in declarations(kind).items():
            if row_kind := PLAIN_ROWS.get(kind.model_fields[name].annotation):
                write = (
                    partial(self.rename, record.id)
                    if name == "name"
                    else partial(self._edit, record, name, said.label)
                )
                help = terms().get(f"{record.kind}-{name}") or terms().get(name)
                yield row_kind(
                    name, said.label, getattr(record, name), write, help=help, shown=may_edit(c, kind, name)
                )

    def _edit(self, record: Record, name: str, label: str, value: str | int | bool) -> bool:
        def verb(c: Campaign) -> Campaign:
            return editing.edit(c, record.id, **{name: value})

        if isinstance(value, bool):
            return self.apply(
                f"{record.title}: {field_phrase(self.document.campaign, record.but(**{name: value}), name)}",
                verb,
            )
        return self.apply(f"{record.title}: changed {uncapital(label)}", verb, name)


class HeadModel(SheetModel[Record]):
    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        holder = holder_of(c, record)
        whose = holder or faction_behind(c, record)
        yield Row("kind", _kind_phrase(record, held=whose is not None), help=terms().get(record.kind))
        yield replace(self.link("holder", whose or record), shown=whose is not None)
        # The MC has the control that says so.
        yield Row("known", "shared", help=term("audience"), shown=record.known and not is_the_mcs(c))
        owner = record.owner if isinstance(record, Object) else None
        yield remark("lent", "" if owner is None else f"lent by {c.name_of(owner)}")
        yield remark("waiting", waiting_phrase(c, record))
        take_in = self.document.navigator.wants_taking_in.emit
        yield ButtonRow("decide", "Take in their file…", take_in, shown=is_the_mcs(c))
        yield Row("in-play", "", shown=not is_being_built(c, holder))
        effects = in_force.effects(c, record.id)
        yield group("effects", (f"effect:{effect}" for effect in effects))
        for effect in effects:
            yield Row(f"effect:{effect}", effect_phrase(c, record, effect), help=of_option(effect))
        yield self._opening_roll(c, record, holder)
        yield vouch_row(self.document, record)
        found = problems_of(c, record)
        if isinstance(record, Place):
            members = (problem for member in members_of(c, record) for problem in problems_of(c, member))
            # One advance paid for them all, so its loss is said once.
            told = {one.code if one.code in LEFTOVERS else (one.record, one.code): one for one in members}
            found += (
                one._replace(message=f"{c.name_of(one.record)}: {one.message}") for one in told.values()
            )
        problems = {f"problem:{n}": problem for n, problem in enumerate(found)}
        yield group("problems", problems)
        for key, problem in problems.items():
            yield from self._problem(c, key, problem)

    def _opening_roll(self, c: Campaign, record: Record, holder: Character | None) -> Row:
        move = opening_move_for(record) if isinstance(record, Holding) else ""
        if not (move and is_time_to(c, move) and holder and not holder.stub):
            return ButtonRow("opening", "", lambda: None, shown=False)
        opening = Opening(holder.id, move, record.id)
        made = rolls_made(c, opening) if move == "rule" else []
        return ButtonRow(
            "opening",
            f"Rolled {number(made[0].total)} this session" if made else f"Roll to {move}",
            partial(self.document.navigator.wants_roll.emit, Attempt(holder.id, "", move, record.id)),
            reason=why_closed(c, opening),
            help=term(move),
        )

    def _problem(self, c: Campaign, key: str, problem: Problem) -> Iterator[Row]:
        waiver, may_waive = problem.waiver, allowed(c, McOnly.WAIVE)
        yield Row(
            key,
            f"{'Waived' if waiver else 'Problem'}: {problem.message}",
            look="muted" if waiver else "danger",
            help=term("problem"),
        )
        delete = partial(
            self.apply,
            f"Deleted {c.name_of(problem.record)}",
            partial(delete_leftover, id=problem.record or ""),
        )
        yield ButtonRow(f"{key}:delete", "Delete it", delete, shown=problem.code in LEFTOVERS and not waiver)
        label = "Stop waiving" if waiver else "Waive"
        change = partial(waive, problem=problem, note=None if waiver else "")
        yield ButtonRow(f"{key}:waive", label, partial(self.apply, label, change), shown=may_waive)
        note = waiver.note if waiver else ""
        yield TextRow(
            f"{key}:note",
            "Why it is waived",
            note,
            partial(self._set_waiver_note, problem),
            shown=may_waive and bool(waiver),
        )

    def _set_waiver_note(self, problem: Problem, note: str) -> bool:
        return self.apply(
            "Noted a waiver", partial(waive, problem=problem, note=note), f"waiver {problem.code}"
        )


def _kind_phrase(record: Record, *, held: bool) -> str:
    if isinstance(record, Character):
        return "Played by the MC" if record.npc else ""
    held_by = record.declared.held_by
    return f"{capital(article(record.noun))} {record.noun}" + (f" {held_by.says[held]}" if held_by else "")
