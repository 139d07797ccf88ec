"""The rows that all sheets share: a record's plain fields, its name and holder, and its problems."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Generic, TypeVar, assert_never

from amber_sheet.grammar import capital, listed, uncapital
from amber_sheet.presentation.change_text import field_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.holdings import holder_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import AnyRecord, Character, Location, Object, Place, Record, Shadow
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.permissions import McOnly, allowed, may_edit
from amber_sheet.rules.play import in_force
from amber_sheet.rules.play.moves import option_label
from amber_sheet.rules.problems import Problem, problems_of, waive
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.records import change_realms, give_record, holder_items
from amber_sheet.ui.forms.rows import (
    ButtonRow,
    MenuRow,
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
    """The rows of whichever record its sheet shows now."""

    def __init__(self, document: Document, kind: type[R], id: str) -> None:
        super().__init__(document)
        self._kind, self.id = kind, id

    def show(self, id: str) -> None:
        self.id = id
        self.refresh()

    def rows_for(self, c: Campaign, record: R) -> Iterable[Row]:
        raise NotImplementedError

    def build(self, c: Campaign) -> Iterable[Row]:
        """A record that has gone leaves its rows until the window shows something else."""
        record = c.records.find(self._kind, self.id)
        return self.rows_for(c, record) if record and not record.stub else self._rows

    def apply(self, label: str, verb: Verb, run: str | None = None) -> bool:
        return self.document.apply(label, verb, self.id, run and (self.id, run))

    def link(self, key: str, record: Record) -> ButtonRow:
        return ButtonRow(key, record.title, partial(self.document.wants_view.emit, record.id))

    def links(self, key: str, records: Sequence[Record]) -> Iterator[Row]:
        yield group(key, (f"{key}:{record.id}" for record in records))
        yield from (self.link(f"{key}:{record.id}", record) for record in records)

    def realm_change(self, label: str, verb: Verb) -> bool:
        return change_realms(self.document, label, verb, self.id)


class FieldsModel(SheetModel[AnyRecord]):
    """A row for each text, number and flag that the record declares."""

    def rows_for(self, c: Campaign, record: AnyRecord) -> Iterator[Row]:
        kind = type(record)
        for name, said in declarations(kind).items():
            if row_kind := PLAIN_ROWS.get(kind.model_fields[name].annotation):
                write = self._rename if name == "name" else partial(self._edit, record, name, said.label)
                yield row_kind(name, said.label, getattr(record, name), write, shown=may_edit(c, kind, name))

    def _rename(self, name: str) -> bool:
        since = self.document.before((self.id, "name"))
        return self.apply("Changed name", lambda c: editing.rename(c, self.id, name, since), "name")

    def _edit(self, record: AnyRecord, name: str, label: str, value: str | int | bool) -> bool:
        def verb(c: Campaign) -> Campaign:
            return editing.edit(c, record.id, **{name: value})

        if isinstance(value, bool):
            return self.apply(
                f"{record.title}: {field_phrase(self.document.campaign, record.but(**{name: value}), name)}",
                verb,
            )
        return self.apply(f"Changed {uncapital(label)}", verb, name)


class HeadModel(SheetModel[AnyRecord]):
    def rows_for(self, c: Campaign, record: AnyRecord) -> Iterator[Row]:
        holder = holder_of(c, record)
        yield Row("kind", _kind_phrase(record))
        yield MenuRow(
            "holder",
            holder.title if holder else "nobody",
            lambda: holder_items(self.document.campaign, record.id),
            partial(give_record, self.document, record.id),
            shown=editing.can_be_given(record),
        )
        effects = listed(map(option_label, in_force.effects(c, record.id)))
        yield remark("effects", effects and f"In force: {effects}")
        problems = {f"problem:{n}": problem for n, problem in enumerate(problems_of(c, record))}
        yield group("problems", problems)
        for key, problem in problems.items():
            yield from self._problem(key, problem, allowed(c, McOnly.WAIVE))

    def _problem(self, key: str, problem: Problem, may_waive: bool) -> Iterator[Row]:
        waiver = problem.waiver
        yield Row(
            key,
            f"{'Waived' if waiver else 'Problem'}: {problem.message}",
            look="muted" if waiver else "danger",
        )
        label = "Stop waiving" if waiver else "Waive"
        change = partial(waive, problem=problem, note=None if waiver else "")
        yield ButtonRow(f"{key}:waive", label, partial(self.apply, label, change), shown=may_waive)
        note = waiver.note if waiver else ""
        yield TextRow(
            f"{key}:note",
            "Why it is waived",
            note,
            partial(self._note, problem),
            shown=may_waive and bool(waiver),
        )

    def _note(self, problem: Problem, note: str) -> bool:
        return self.apply(
            "Noted a waiver", partial(waive, problem=problem, note=note), f"waiver {problem.code}"
        )


def _kind_phrase(record: AnyRecord) -> str:
    match record:
        case Character():
            return "Character of the MC's" if record.npc else "Character"
        case Place():
            return "Place · ruled by"
        case Object() | Shadow() | Location():
            return f"{capital(record.kind)} · held by"
        case _:
            assert_never(record)
