"""What all sheets share: a record's plain fields, its holder and its problems."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Generic

from amber_sheet.grammar import capital, listed
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.holdings import holder_of
from amber_sheet.rules.building.realms import yield_changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import option_label
from amber_sheet.rules.model.record_store import R
from amber_sheet.rules.model.records import Character, Object, Place, Record
from amber_sheet.rules.play import in_force
from amber_sheet.rules.problems import problems_of, waive
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.forms.rows import MenuItem, Row, RowsModel, button

# Trying each option out is quick only while there are few of them, in a campaign of ordinary size.
PREVIEWED_OPTIONS, PREVIEWED_RECORDS = 20, 1000


class SheetModel(RowsModel, Generic[R]):
    """The rows of whichever record its sheet shows now."""

    def __init__(self, document: Document, kind: type[R]) -> None:
        super().__init__(document)
        self._kind = kind
        self.id = ""

    def show(self, id: str) -> None:
        self.id = id
        self.refresh()

    def rows(self, c: Campaign, record: R) -> Iterable[Row]:
        raise NotImplementedError

    def build(self, c: Campaign) -> Iterable[Row]:
        record = c.records.find(self._kind, self.id)
        return self.rows(c, record) if record and not record.stub else list(self._rows)

    def apply(self, label: str, verb: Verb, run: str | None = None) -> bool:
        return self.document.apply(label, verb, self.id, run and (self.id, run))

    def field(self, record: Record, name: str, text: str, **more: Any) -> Row:
        """A text, number or flag that is stored as it is given."""
        value = getattr(record, name)
        flag = isinstance(value, bool)

        def write(new: Any) -> bool:
            label = (
                f"{record.title}: {'' if new else 'not '}{text.lower()}"
                if flag
                else f"Changed {text.lower()}"
            )
            return self.apply(
                label, lambda c: editing.edit(c, record.id, **{name: new}), None if flag else name
            )

        return Row(name, text, value, checked=value if flag else None, write=write, **more)

    def link(self, key: str, record: Record, **more: Any) -> Row:
        return button(key, record.title, partial(self.document.wants_view.emit, record.id), **more)

    def realm_change(self, label: str, verb: Verb) -> bool:
        return change_realms(self.document, label, verb, self.id)


def change_realms(document: Document, label: str, verb: Verb, view: Any) -> bool:
    """Applies a change to places, and says what it did to their yields."""
    before = document.campaign
    done = document.apply(label, verb, view)
    if done and (changes := yield_changes(before, document.campaign)):
        document.said.emit(f"{label}. {'; '.join(changes)} · {{undo}} undoes it")
    return done


def with_yields(
    c: Campaign, options: list[MenuItem], verb: Callable[[Campaign, Any], Campaign]
) -> list[MenuItem]:
    """Each option, with what choosing it would do to the yields."""
    if len(options) > PREVIEWED_OPTIONS or len(c.records) > PREVIEWED_RECORDS:
        return options
    changes = ("; ".join(yield_changes(c, verb(c, option.value))) for option in options)
    return [
        MenuItem(value, f"{label}   ({text})" if text else label)
        for (value, label), text in zip(options, changes, strict=True)
    ]


def choices_of(c: Campaign, kind: type[Record], none: str = "") -> list[MenuItem]:
    return [MenuItem(None, none)] * bool(none) + [
        MenuItem(record.id, record.title) for record in c.records.every(kind)
    ]


def holder_options(c: Campaign, id: str) -> list[MenuItem]:
    return with_yields(c, choices_of(c, Character, "Nobody"), lambda c, holder: editing.give(c, id, holder))


class HeadModel(SheetModel[Record]):
    def rows(self, c: Campaign, record: Record) -> Iterator[Row]:
        yield Row("name", "Name", record.name, write=self._rename)
        yield self.field(record, "notes", "Notes")
        yield self.field(record, "portrait", "Portrait")
        if not c.copy:
            yield self.field(record, "hidden", "Hidden from players")
            yield self.field(record, "mc_notes", "The MC's notes")
        if isinstance(record, Character):
            yield Row("kind", "Character of the MC's" if record.npc else "Character")
            if not c.copy:
                yield self.field(record, "npc", "Played by the MC")
        else:
            yield from self._holder(c, record)
        if isinstance(record, Object | Place):
            yield self.field(record, "secure", "Secure")
            yield self.field(record, "unchallenged", "Unchallenged")
            if effects := in_force.effects(c, record.id):
                yield Row("effects", f"In force: {listed(map(option_label, effects))}")
        yield from self._problems(c, record)

    def _rename(self, name: str) -> bool:
        since = self.document.before((self.id, "name"))
        return self.apply("Changed name", lambda c: editing.rename(c, self.id, name, since), "name")

    def _holder(self, c: Campaign, record: Record) -> Iterator[Row]:
        holder = holder_of(c, record)
        yield Row("kind", f"{capital(record.kind)} · {'ruled' if isinstance(record, Place) else 'held'} by")
        yield Row(
            "holder",
            holder.title if holder else "nobody",
            options=lambda: holder_options(self.document.campaign, record.id),
            write=lambda to: self.realm_change(
                f"Gave {record.title}", lambda c: editing.give(c, record.id, to)
            ),
        )

    def _problems(self, c: Campaign, record: Record) -> Iterator[Row]:
        for n, problem in enumerate(problems_of(c, record)):
            key, waiver = f"problem:{n}", problem.waiver
            text = f"Waived: {problem.message}" if waiver else f"Problem: {problem.message}"
            yield Row(key, text, look="muted" if waiver else "danger", group="problems")
            if c.copy:
                continue
            label = "Stop waiving" if waiver else "Waive"
            change = partial(waive, problem=problem, note=None if waiver else "")
            yield button(f"{key}:waive", label, partial(self.apply, label, change))
            if waiver:
                yield Row(f"{key}:note", "Why it is waived", waiver.note, write=partial(self._note, problem))

    def _note(self, problem: Any, note: str) -> bool:
        return self.apply(
            "Noted a waiver", partial(waive, problem=problem, note=note), f"waiver {problem.code}"
        )
