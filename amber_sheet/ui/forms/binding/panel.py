"""A part of the window whose models work only while it is in view."""

from typing import Protocol, TypeVar

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget


class Sleeper(Protocol):
    def set_awake(self, awake: bool) -> None: ...


M = TypeVar("M", bound=Sleeper)


class Panel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._models: list[Sleeper] = []

    def using(self, model: M) -> M:
        """Have the model sleep while the panel is hidden. It wakes now, so controls can be built."""
        self._models.append(model)
        model.set_awake(True)
        return model

    def fill(self, content: QWidget) -> None:
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(content)
        self._wake(self.isVisible())

    def showEvent(self, event: QShowEvent) -> None:
        self._wake(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._wake(False)

    def _wake(self, awake: bool) -> None:
        for model in self._models:
            model.set_awake(awake)
