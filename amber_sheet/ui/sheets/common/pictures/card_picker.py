"""Choosing a card's colours, backdrop and emblem. Each choice applies at once."""

from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QColor, QIcon, QKeySequence, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QListView, QWidget

from amber_sheet.presentation.pictures.card import FIELD_COLOURS, METAL_COLOURS
from amber_sheet.rules.model.vocabulary import BACKDROPS, EMBLEMS
from amber_sheet.text.grammar import capital
from amber_sheet.ui.forms.binding.binding import Binding, RowState, shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import ROOT, Index, ItemRole
from amber_sheet.ui.forms.controls.buttons import Button, PushButton, full_width
from amber_sheet.ui.forms.controls.dialog import Dialog
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLine, OneLineCaption
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, beside_or_under, column, em, flow, grows, row
from amber_sheet.ui.forms.layout.focus import one_stop
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.pictures.painting import emblem_pixmap
from amber_sheet.ui.pictures.views import ArtworkView, card_shape
from amber_sheet.ui.sheets.common.pictures.model import CardPickerModel, EmblemsRow
from amber_sheet.ui.sheets.common.pictures.own_picture import OwnPictureEditor


class CardPicker(Dialog):
    def __init__(self, parent: QWidget, model: CardPickerModel, editor: OwnPictureEditor) -> None:
        super().__init__(parent, f"The card of {model.document.campaign.name_of(model.id)}")
        model.setParent(self)
        model.set_awake(True)
        self.addAction("Undo", QKeySequence.StandardKey.Undo).triggered.connect(partial(self._undo, model))
        self._steps_before = model.document.history.index()
        own = PushButton("My own picture ▾", lambda: editor.offer_actions(own))
        buttons = map(full_width, (Button(model, "surprise"), own))
        self.add_button("Done", self.accept)
        card = column(ArtworkView(model, "card", card_shape(13)), *buttons, STRETCH)
        self.fill(row(card, grows(card_choices(model)), spacing=18), size=(40, 23))

    def _undo(self, model: CardPickerModel) -> None:
        """Undo what was chosen here, since the window's own Undo does not reach a dialog."""
        if model.document.history.index() > self._steps_before:
            model.document.undo()


def card_choices(model: CardPickerModel) -> QWidget:
    fields = (Swatch(model, f"colour:{name}", shade) for name, shade in FIELD_COLOURS.items())
    metals = (Swatch(model, f"metal:{name}", shade) for name, shade in METAL_COLOURS.items())
    backdrops = (Tick(model, f"backdrop:{name}", Shape.PILL) for name in BACKDROPS)
    sought, emblems = LineField(model, "sought", "Type a word, such as “bird”"), EmblemGrid(model)
    sought.returnPressed.connect(emblems.choose_first)
    painted = column(
        _line("Backdrop", one_stop(flow(*backdrops, spacing=0))),
        _line("Emblem", sought),
        OneLineCaption(model, "none-found"),
        grows(emblems),
    )
    return column(
        _line("Colours", one_stop(flow(*fields, Label("and", "muted"), *metals, spacing=2))),
        grows(shown_with(model, "painted", painted), 99),
        Caption(model, "own", "muted"),
        STRETCH,
    )


def _line(name: str, control: QWidget) -> QWidget:
    return beside_or_under(OneLine(name, "strong"), control, 22, shares=(1, 5))


class Swatch(Tick):
    def __init__(self, model: FormModel, key: str, shade: str) -> None:
        super().__init__(model, key, Shape.PIP)
        self._shade = QColor(shade)
        self.setToolTip(capital(self.accessibleName()))

    def sizeHint(self) -> QSize:
        return QSize(int(1.6 * em(self)), int(1.6 * em(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked() or self.hasFocus():
                style = Qt.PenStyle.SolidLine if self.isChecked() else Qt.PenStyle.DotLine
                painter.setPen(QPen(colour("ink" if self.hasFocus() else "amber"), 2, style))
                painter.drawEllipse(whole)
            painter.setPen(colour("muted"))
            painter.setBrush(self._shade)
            painter.drawEllipse(whole.adjusted(3, 3, -3, -3))


class EmblemList(QStringListModel):
    side = 64

    def data(self, index: Index, role: int = ItemRole.DisplayRole) -> Any:
        name = super().data(index, ItemRole.EditRole)
        if role == ItemRole.DecorationRole and name:
            picture = QIcon(pixmap := emblem_pixmap(name, self.side, colour("ink")))
            # Or Qt would tint the chosen one.
            picture.addPixmap(pixmap, QIcon.Mode.Selected)
            return picture
        if role in (ItemRole.ToolTipRole, ItemRole.AccessibleTextRole) and name:
            return EMBLEMS[name]
        return name if role == ItemRole.EditRole else None


class EmblemGrid(QListView):
    """Moving to an emblem chooses it."""

    def __init__(self, model: FormModel) -> None:
        super().__init__()
        self._list, self._following = EmblemList(self), False
        self.setModel(self._list)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setIconSize(QSize(int(1.7 * em(self)), int(1.7 * em(self))))
        self._list.side = round(self.iconSize().width() * self.devicePixelRatioF())
        self.setSpacing(3)
        self.binding = Binding(self, model, "emblems", EmblemsRow, self._show)
        self.selectionModel().selectionChanged.connect(self._chosen)

    def _show(self, row: RowState) -> None:
        (found, chosen), self._following = row.value, True
        self.setAccessibleName(row.text)
        if found != self._list.stringList():
            self._list.setStringList(found)
        self.setCurrentIndex(self._list.index(found.index(chosen)) if chosen in found else ROOT)
        self._following = False

    def _chosen(self) -> None:
        if not self._following and (chosen := self.selectedIndexes()):
            self.binding.write(((), chosen[0].data(ItemRole.EditRole)))

    def choose_first(self) -> None:
        self.setCurrentIndex(self._list.index(0))
