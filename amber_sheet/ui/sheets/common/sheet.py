"""The base of every sheet, with the heading, the notes and the problems."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar, Protocol, TypeVar

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.description import text_fields
from amber_sheet.rules.model.records import Land, Place, Record, WithCard
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.panel import Panel, Sleeper
from amber_sheet.ui.forms.binding.rows import FormRole, NumberRow, TickRow
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import LineField, TitleField
from amber_sheet.ui.forms.controls.labels import Caption, labelled
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.forms.controls.tray import Tray
from amber_sheet.ui.forms.layout.boxes import (
    STRETCH,
    card,
    column,
    flow,
    grows,
    paper,
    row,
)
from amber_sheet.ui.notes.backlinks import BacklinksModel, history_section, mentioned_in_section
from amber_sheet.ui.pictures.views import card_shape
from amber_sheet.ui.sheets.common.pictures.banner import Banner
from amber_sheet.ui.sheets.common.pictures.card_button import CardButton
from amber_sheet.ui.sheets.common.pictures.model import PictureModel
from amber_sheet.ui.sheets.common.sections import NotesModel, Section, notes_section
from amber_sheet.ui.sheets.common.sheet_model import FieldsModel, HeadModel


class FollowsRecord(Sleeper, Protocol):
    def show(self, id: str) -> None: ...


S = TypeVar("S", bound=FollowsRecord)


CARD_SIZE = card_shape(5)
# The text fields that their sheets give a place. Any other stands above the notes.
PLACED_FIELDS = {
    *("epithet", "fate", "forfeit", "purpose", "function", "form", "allowance_note", "extra_note"),
    *("why", "means", "ambition", "impulse"),
}


class Sheet(Panel):
    """One record, in Play or in Edit. The widgets are built once, and reused for any record of the kind."""

    kind: ClassVar[type[Record]]
    editing: ClassVar[bool] = False
    name_hint: ClassVar[str] = "Name"
    # Whether `rare_controls` gives any.
    has_details: ClassVar[bool] = False

    def __init__(self, document: Document, prompts: Prompts, id: str) -> None:
        super().__init__()
        self.document, self.id, self._prompts = document, id, prompts
        self._parts: list[FollowsRecord] = []
        self.head, self.fields = (
            self.add_model(HeadModel(document, self.kind, id)),
            self.add_model(FieldsModel(document, self.kind, id)),
        )
        self.picture = self.add_model(PictureModel(document, self.kind, id))
        self._scroll = paper(*self.body(), STRETCH, name="Sheet")
        # Below the page and not in it, so that a problem's coming and going moves nothing under the mouse.
        problems = repeated(column(spacing=0, margin=8), self.head, "problems", partial(_problem, self.head))
        self.fill(
            column(
                grows(self._scroll),
                shown_with(
                    self.head,
                    "waiting",
                    card(
                        flow(Caption(self.head, "waiting"), Button(self.head, "decide")),
                        look="live",
                        margin=8,
                    ),
                ),
                shown_with(self.head, "problems", Tray(problems, 0.2, "warning")),
                *self.foot(),
                spacing=0,
            )
        )

    def card_button(self, shape: tuple[float, float] = CARD_SIZE) -> CardButton:
        return CardButton(self.picture, self._prompts, shape)

    def heading(self, *under: QWidget, painting: bool = False) -> QWidget:
        head, title = self.head, TitleField(self.fields, self.name_hint)
        line = (
            column(*under, spacing=0)
            if under
            else flow(
                Caption(head, "kind", "muted"),
                Button(head, "holder", "small-link"),
                Caption(head, "lent", "chip"),
                Caption(head, "known", "chip"),
                spacing=4,
            )
        )
        if issubclass(self.kind, Land | Place):
            return Banner(
                self.picture,
                self._prompts,
                title,
                line,
                editing=self.editing,
                painting=painting or self.editing,
            )
        return column(title, line, spacing=0)

    def small_heading(self) -> QWidget:
        card = self.card_button(card_shape(4) if issubclass(self.kind, WithCard) else (3, 3))
        return row(card, grows(column(STRETCH, self.heading(), STRETCH, spacing=0)), spacing=14)

    def states(self, *more: QWidget) -> QWidget:
        """The ticks for how a holding is held, its opening roll, and what that roll won."""
        ticks = (self.field("secure"), self.field("unchallenged"))
        controls = flow(*ticks, *more, Button(self.head, "opening"), Button(self.head, "vouch"), spacing=8)
        effects = repeated(flow(spacing=4), self.head, "effects", lambda key: Caption(self.head, key, "chip"))
        return shown_with(self.head, "in-play", column(controls, effects))

    def notes(self) -> Section:
        model = self.add_model(NotesModel(self.document, self.id))
        notes = notes_section(model, self.fields, plain=not self.editing)
        others = [self.field(name) for name in text_fields(self.kind) if name not in PLACED_FIELDS]
        return notes._replace(content=column(*others, notes.content)) if others else notes

    def story(self, *, history: bool = True) -> QWidget:
        """The notes that mention the record, and what has happened to it."""
        links = self.add_model(BacklinksModel(self.document, self.id, only_notes=not history))
        return column(mentioned_in_section(links), history_section(links), spacing=4)

    def reveal(self, key: str) -> None:
        """Open the part that has the control with this key, on a sheet that shows one part at a time."""

    def rare_controls(self, dialog: QWidget) -> Iterator[QWidget]:
        """What is seldom wanted, and waits behind the sheet's menu."""
        return iter(())

    def show_details(self) -> None:
        dialog = Dialog(self.window(), f"Details of {self.document.campaign.name_of(self.id)}")
        dialog.add_close_button()
        dialog.fill(scrolled(*self.rare_controls(dialog), name="Details"), size=(26, 28))
        dialog.open()

    def foot(self) -> Iterable[QWidget]:
        """What stays in view under the page."""
        return ()

    def choose(self, id: str) -> None:
        """Turn to one of the records that share this sheet, as a realm's members do."""

    def field(self, name: str, hint: str = "") -> QWidget:
        return field_control(self.fields, name, hint)

    def body(self) -> Iterable[QWidget]:
        """The sheet's widgets, from top to bottom. It is called once."""
        raise NotImplementedError

    def add_model(self, model: S) -> S:
        """Make `model` follow whichever record the sheet shows."""
        self._parts.append(model)
        return self.using(model)

    def show_record(self, id: str) -> None:
        if id != self.id:
            self.id = id
            self._scroll.verticalScrollBar().setValue(0)
            for model in self._parts:
                model.show(id)


def field_control(fields: FieldsModel, name: str, hint: str = "") -> QWidget:
    kind = fields.data(fields.index_of(name), FormRole.KIND)
    if kind is TickRow:
        return Tick(fields, name)
    return labelled(fields, Stepper(fields, name) if kind is NumberRow else LineField(fields, name, hint))


def _problem(model: FormModel, key: str) -> QWidget:
    note = LineField(model, f"{key}:note", "Why it is waived", width=14)
    return flow(
        Caption(model, key),
        note,
        Button(model, f"{key}:delete", "link"),
        Button(model, f"{key}:waive", "link"),
    )
