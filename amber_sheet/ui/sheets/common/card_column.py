"""A record's card in a column of its own, as large as the window has room for."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from amber_sheet.ui.forms.layout.boxes import STRETCH, column, em
from amber_sheet.ui.pictures.painting import CARD_ASPECT
from amber_sheet.ui.pictures.views import card_shape
from amber_sheet.ui.sheets.common.pictures.card_button import CardButton

# The column's share of the page, and its least and greatest width in lines of text.
SHARE, NARROWEST, WIDEST = 0.205, 9, 24
# Of the room beyond this many lines, it takes twice its share.
AMPLE = 62


class BesideCard(QWidget):
    """A large card, with `under` below it, to the left of `main`.

    On a page narrower than `least` lines of text, the column goes above `main`, or gives way to `small` if
    `main` has such a card of its own.
    """

    def __init__(
        self,
        card: CardButton,
        under: Sequence[QWidget],
        main: QWidget,
        least: float = 32,
        small: QWidget | None = None,
        share: float = SHARE,
    ) -> None:
        super().__init__()
        self._card, self._least, self._small, self._share = card, least, small, share
        self._side = column(card, *under, STRETCH, spacing=8)
        self._box = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(18)
        self._box.addWidget(self._side)
        self._box.addWidget(main, 1)
        self._side.setHidden(small is not None)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = em(self)
        is_wide = self.width() >= self._least * line
        room = self.width() / line
        lines = max(NARROWEST, min(WIDEST, self._share * (room + max(0, room - AMPLE))))
        self._card.set_shape(card_shape(lines / CARD_ASPECT if is_wide else 5))
        self._side.setFixedWidth(round(lines * line) if is_wide else self.width())
        self._box.setDirection(
            QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom
        )
        if self._small:
            self._side.setVisible(is_wide)
            self._small.setHidden(is_wide)
