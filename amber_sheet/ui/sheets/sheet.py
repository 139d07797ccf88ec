"""The top and bottom that every sheet has, and the cards for uses and tributes."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from amber_sheet.grammar import capital
from amber_sheet.rules.model.records import AnyRecord
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding import shown_with
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.fields import LineField, TextField, TitleField
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.groups import repeated
from amber_sheet.ui.forms.labels import Caption, Label, labelled, section
from amber_sheet.ui.forms.layout import STRETCH, card, column, em, flow, grows, paper, row
from amber_sheet.ui.forms.panel import Panel
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.forms.roles import FormRole
from amber_sheet.ui.forms.rows import NumberRow, TickRow
from amber_sheet.ui.forms.stepper import Stepper
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.sheets.portrait import Portrait
from amber_sheet.ui.sheets.sheet_model import FieldsModel, HeadModel, SheetModel

S = TypeVar("S", bound=SheetModel[Any])


class Sheet(Panel):
    """Built once for a kind of record, then pointed at one record after another."""

    kind: ClassVar[type[AnyRecord]]
    # The flags that stand under its name.
    flags: ClassVar[tuple[str, ...]] = ("hidden",)

    def __init__(self, document: Document, prompts: Prompts, id: str) -> None:
        super().__init__()
        self.document, self.id = document, id
        self._parts: list[SheetModel[Any]] = []
        head, fields = (
            self.part(HeadModel(document, self.kind, id)),
            self.part(FieldsModel(document, self.kind, id)),
        )
        self.fields, self.name = fields, TitleField(fields, "Name")
        top = column(
            flow(Caption(head, "kind", "muted"), Picker(head, "holder", "Holder", "link"), spacing=2),
            self.name,
            flow(*map(self.field, self.flags), Caption(head, "effects", "amber"), spacing=10),
            spacing=0,
        )
        portrait = column(Portrait(fields, prompts), STRETCH)
        self._scroll = paper(
            row(grows(top), portrait, spacing=12),
            *self.body(),
            section("Notes"),
            TextField(fields, "notes"),
            shown_with(fields, "mc_notes", section("For the MC", Label("never handed out", "muted"))),
            TextField(fields, "mc_notes"),
            STRETCH,
            name="Sheet",
        )
        # Below the page and not in it, so that a problem's coming and going moves nothing under the mouse.
        problems = repeated(column(spacing=0, margin=8), head, "problems", lambda key: _problem(head, key))
        self.fill(column(grows(self._scroll), shown_with(head, "problems", Tray(problems)), spacing=0))

    def field(self, name: str, hint: str = "") -> QWidget:
        """The control for one of the record's texts, numbers or flags, with its declared label."""
        kind = self.fields.data(self.fields.index_of(name), FormRole.KIND)
        if kind is TickRow:
            return Tick(self.fields, name)
        return labelled(
            self.fields,
            Stepper(self.fields, name) if kind is NumberRow else LineField(self.fields, name, hint),
        )

    def body(self) -> Iterable[QWidget]:
        raise NotImplementedError

    def part(self, model: S) -> S:
        self._parts.append(model)
        return self.using(model)

    def show_record(self, id: str) -> None:
        if id != self.id:
            self.id = id
            self._scroll.verticalScrollBar().setValue(0)
            for model in self._parts:
                model.show(id)

    def rename(self) -> None:
        self._scroll.verticalScrollBar().setValue(0)
        self.name.setFocus(Qt.FocusReason.OtherFocusReason)
        self.name.selectAll()


class Tray(QScrollArea):
    """As tall as its content, up to a few lines."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.setProperty("look", "warning")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setWidget(content)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._content and event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().eventFilter(watched, event)

    def sizeHint(self) -> QSize:
        return QSize(0, min(7 * em(self), self._content.heightForWidth(self.width() - 4) + 4))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


def _problem(model: FormModel, key: str) -> QWidget:
    note = LineField(model, f"{key}:note", "Why it is waived", width=14)
    return flow(Caption(model, key), note, Button(model, f"{key}:waive", "link"))


def count_cards(model: FormModel, words: Iterable[str]) -> QWidget:
    def one(word: str) -> QWidget:
        pips = row(*(Tick(model, f"{word}:{pip}", Shape.PIP) for pip in (1, 2)), STRETCH, spacing=0)
        left = column(Label(capital(word), "strong"), pips, spacing=2)
        top = row(grows(left), Caption(model, f"{word}:rating"), spacing=4)
        return card(top, Caption(model, f"{word}:note", "muted"), STRETCH, spacing=0)

    return flow(*map(one, words), cell=7.5, most=4, spacing=8)
