from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget


class Tray(QScrollArea):
    """Grows as tall as its content, up to a share of the window's height, and then scrolls."""

    def __init__(self, content: QWidget, share: float, look: str = "clear") -> None:
        super().__init__()
        self._content, self._share = content, share
        self.setProperty("look", look)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._content and event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().eventFilter(watched, event)

    def sizeHint(self) -> QSize:
        return QSize(
            0,
            min(
                int(self._share * self.window().height()),
                self._content.heightForWidth(self.viewport().width()) + 2 * self.frameWidth() + 2,
            ),
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
