"""The landscape across the head of the sheet of a shadow, a location or a realm."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QRect
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QVBoxLayout, QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.storage.picture_files import LONGEST_LANDSCAPE_SIDE
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.binding import Binding
from amber_sheet.ui.forms.controls.buttons import Button, PushButton
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import STRETCH, em, flow, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.pictures.views import ArtworkRow, Backdrop
from amber_sheet.ui.sheets.common.pictures.model import PictureModel
from amber_sheet.ui.sheets.common.pictures.own_picture import OwnPictureEditor

LEAST_IN_PLAY, LEAST_IN_EDIT = 10, 8
# The lines of the window that are kept for everything else.
LINES_FOR_PLAY, LINES_FOR_EDIT = 29, 32


class Banner(Backdrop):
    def __init__(
        self,
        model: PictureModel,
        prompts: Prompts,
        title: QLineEdit,
        under: QWidget,
        *,
        editing: bool,
        painting: bool,
    ) -> None:
        super().__init__(model, "portrait", radius=9)
        self._title, self._under, self._editing = title, under, editing
        self.editor = OwnPictureEditor(self, model, prompts, LONGEST_LANDSCAPE_SIDE)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 10, 10, 10)
        layout.setSpacing(0)
        if painting:
            layout.addWidget(row(self._buttons(model), STRETCH))
        layout.addStretch(1)
        layout.addWidget(title)
        layout.addWidget(under)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        # A picture that is dropped on the name is meant for the banner.
        title.setAcceptDrops(False)
        title.textChanged.connect(self._retitled)

    def _buttons(self, model: PictureModel) -> QWidget:
        own = PushButton("Picture ▾", lambda: self.editor.offer_actions(own))
        own.installEventFilter(self.editor)
        Binding(
            own,
            model,
            "portrait",
            ArtworkRow,
            lambda row: own.setAccessibleName(f"{row.text}. Change it, menu"),
        )
        own.setObjectName("own-picture")
        pickers = Picker(model, "sky", "Sky"), Picker(model, "ground", "Ground")
        return flow(*pickers, Button(model, "paint-again"), explained(own, term("landscape")))

    def _retitled(self) -> None:
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        # The features need most of the page in Edit. In Play, the picture takes what a tall window can spare.
        spare = self.window().height() - (LINES_FOR_EDIT if self._editing else LINES_FOR_PLAY) * em(self)
        least = (LEAST_IN_EDIT if self._editing else LEAST_IN_PLAY) * em(self)
        self.setFixedHeight(max(least, self.heightForWidth(self.width()), min(spare, self.width() // 3)))

    def fading(self) -> int:
        return self.height() * 4 // 5

    def words(self) -> Iterable[QRect]:
        title = self._title.fontMetrics().horizontalAdvance(
            self._title.text()[:200] or self._title.placeholderText()
        )
        width = max(title, self._under.sizeHint().width())
        return [QRect(0, self._title.y() + 6, self._title.x() + width, self.height())]
