"""Defines the base class of the sheets (the pages that each edit one record).

It provides what all sheets share: the header, the notes, and the list of rules that the record breaks.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar, TypeVar

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.records import Land, Place, Record, WithCard
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.roles import FormRole
from amber_sheet.ui.forms.binding.rows import NumberRow, TickRow
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import LineField, TitleField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, labelled, section
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.forms.controls.tray import Tray
from amber_sheet.ui.forms.layout.boxes import (
    STRETCH,
    beside_or_under,
    column,
    columns,
    flow,
    grows,
    paper,
    row,
)
from amber_sheet.ui.notes.backlinks import BacklinksModel, history_section, mentioned_in_section
from amber_sheet.ui.notes.bare_names import BareNamesModel
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.pictures.views import card_shape
from amber_sheet.ui.sheets.common.pictures.banner import Banner
from amber_sheet.ui.sheets.common.pictures.card_button import CardButton
from amber_sheet.ui.sheets.common.pictures.model import PictureModel
from amber_sheet.ui.sheets.common.sheet_model import FieldsModel, HeadModel, SheetModel

S = TypeVar("S", bound=SheetModel[Any])


CARD_SIZE = card_shape(5)


class Sheet(Panel):
    """Shows one record for editing.

    A sheet's widgets are built once for a type of record, and then reused to show any record of that type.
    """

    kind: ClassVar[type[Record]]
    name_hint: ClassVar[str] = "Name"
    # The plain fields that are seldom wanted, and wait behind the sheet's menu.
    rare_fields: ClassVar[tuple[str, ...]] = ()

    def __init__(self, document: Document, prompts: Prompts, id: str) -> None:
        super().__init__()
        self.document, self.id, self._prompts = document, id, prompts
        self._parts: list[SheetModel[Any]] = []
        self.head, self.fields = (
            self.add_model(HeadModel(document, self.kind, id)),
            self.add_model(FieldsModel(document, self.kind, id)),
        )
        self.picture = self.add_model(PictureModel(document, self.kind, id))
        self._links = self.using(BacklinksModel(document, id))
        self._bare = self.using(BareNamesModel(document, id))
        story = columns(mentioned_in_section(self._links), history_section(self._links), least=17)
        self._scroll = paper(*self.body(), story, STRETCH, name="Sheet")
        # Below the page and not in it, so that a problem's coming and going moves nothing under the mouse.
        problems = repeated(column(spacing=0, margin=8), self.head, "problems", partial(_problem, self.head))
        self.fill(
            column(
                grows(self._scroll),
                shown_with(self.head, "problems", Tray(problems, 0.2, "warning")),
                spacing=0,
            )
        )

    def page_header(
        self, under: Sequence[QWidget], beside: QWidget | None = None, size: tuple[float, float] = (3, 3)
    ) -> QWidget:
        """Build the sheet's header, with the record's portrait and name.

        The widgets in `under` go below the name, and `beside` goes next to the whole header. `size` is the
        portrait's width and height, in lines of text.
        """
        portrait = column(CardButton(self.picture, self._prompts, size), STRETCH)
        named = row(
            portrait,
            grows(column(TitleField(self.fields, self.name_hint), *under, STRETCH, spacing=2)),
            spacing=14,
        )
        return beside_or_under(named, beside) if beside else named

    def holding_header(self, *states: QWidget) -> QWidget:
        """Build the header for a record that can belong to a character, with a link to that character.

        `states` are the controls for what state it is in. If any are given, they go beside the header,
        along with the button for the record's start-of-session roll.
        """
        head = self.head
        line = flow(
            Caption(head, "kind", "muted"),
            Button(head, "holder", "small-link"),
            Caption(head, "lent", "chip"),
            Caption(head, "known", "chip"),
            spacing=4,
        )
        effects = OneLineCaption(head, "effects", "gain")
        if issubclass(self.kind, Land | Place):
            banner = Banner(self.picture, self._prompts, TitleField(self.fields, self.name_hint), line)
            return (
                column(banner, row(*states, Button(head, "opening"), grows(effects), spacing=8))
                if states
                else banner
            )
        return self.page_header(
            [line, effects],
            column(STRETCH, flow(*states, Button(head, "opening"), spacing=8), STRETCH) if states else None,
            CARD_SIZE if issubclass(self.kind, WithCard) else (3, 3),
        )

    def notes(self) -> Iterator[QWidget]:
        yield section("Notes")
        yield NoteField(self.document, self.fields, "notes")
        yield Caption(self._bare, "bare-names", "alarm")
        yield shown_with(self.fields, "mc_notes", section("For the MC", Label("never handed out", "muted")))
        yield NoteField(self.document, self.fields, "mc_notes")

    def rare_controls(self) -> Iterator[QWidget]:
        """Return the seldom-used controls, which appear in the dialog that `show_details` opens.

        By default there is one control for each field named in `rare_fields`.
        """
        return map(self.field, self.rare_fields)

    def show_details(self) -> None:
        """Open the "Picks and grants" dialog, which holds the controls that are seldom wanted."""
        dialog = Dialog(self.window(), f"Picks and grants: {self.document.campaign.name_of(self.id)}")
        dialog.add_close_button()
        dialog.fill(scrolled(*self.rare_controls(), name="Details"), size=(26, 28))
        dialog.open()

    def field(self, name: str, hint: str = "") -> QWidget:
        return field_control(self.fields, name, hint)

    def body(self) -> Iterable[QWidget]:
        """Return the widgets of this kind of sheet, from top to bottom. It is called once."""
        raise NotImplementedError

    def add_model(self, model: S) -> S:
        """Register a model so that it follows whichever record the sheet shows, and return the model."""
        self._parts.append(model)
        return self.using(model)

    def show_record(self, id: str) -> None:
        if id != self.id:
            self.id = id
            self._scroll.verticalScrollBar().setValue(0)
            self._links.show(id)
            self._bare.show(id)
            for model in self._parts:
                model.show(id)


def field_control(fields: FieldsModel, name: str, hint: str = "") -> QWidget:
    """Return a labelled control for the record's field `name`: a text box, number stepper or tick box."""
    kind = fields.data(fields.index_of(name), FormRole.KIND)
    if kind is TickRow:
        return Tick(fields, name)
    return labelled(fields, Stepper(fields, name) if kind is NumberRow else LineField(fields, name, hint))


def _problem(model: FormModel, key: str) -> QWidget:
    note = LineField(model, f"{key}:note", "Why it is waived", width=14)
    return flow(Caption(model, key), note, Button(model, f"{key}:waive", "link"))
