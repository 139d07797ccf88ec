"""A record's card on its sheet, as the button that opens the card picker."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.presentation.pictures.card import Card
from amber_sheet.storage.picture_files import LONGEST_SIDE
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.binding import Binding, RowState
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.icons import paint_icon
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.pictures.painting import paint_artwork
from amber_sheet.ui.pictures.views import ArtworkRow
from amber_sheet.ui.sheets.common.pictures.card_picker import CardPicker
from amber_sheet.ui.sheets.common.pictures.model import CardPickerModel, PictureModel
from amber_sheet.ui.sheets.common.pictures.own_picture import OwnPictureEditor


class CardButton(PushButton):
    """For a kind that has no card, it shows the record's own picture or its icon."""

    def __init__(
        self,
        model: PictureModel,
        prompts: Prompts,
        shape: tuple[float, float],
        longest_side: int = LONGEST_SIDE,
    ) -> None:
        """`shape` is the width and height, in lines of text. `longest_side` is for new pictures."""
        super().__init__(press=self._open)
        self._model, self.shape = model, shape
        self.art: Artwork | None = None
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.editor = OwnPictureEditor(self, model, prompts, longest_side)
        self.binding = Binding(self, model, "portrait", ArtworkRow, self._show)
        explained(self, term("card"))

    def _show(self, row: RowState) -> None:
        self.art = row.value
        self.setAccessibleName(f"{row.text}. Change it")
        self.update()

    def _open(self) -> None:
        if self.art and isinstance(self.art.painted, Card):
            CardPicker(
                self.window(), CardPickerModel(self._model.document, self._model.id), self.editor
            ).open()
        else:
            self.editor.offer_actions(self)

    def set_shape(self, shape: tuple[float, float]) -> None:
        self.shape = shape
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(*(round(lines * em(self)) for lines in self.shape))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.art:
                paint_artwork(painter, self.rect(), self.art)
            else:
                inset, icon = self.width() // 5, self._model.data(self._model.index_of("icon"))
                paint_icon(painter, icon, self.rect().adjusted(inset, inset, -inset, -inset))
            if self.hasFocus() or self.underMouse():
                painter.setPen(QPen(colour("amber"), 2))
                radius = self.width() / 16 if self.art and self.art.painted else 5
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), radius, radius)
