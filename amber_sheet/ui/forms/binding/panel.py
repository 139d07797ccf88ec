"""Defines a part of the window whose models work only while it is in view."""

from typing import Protocol, TypeVar

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget


class Sleeper(Protocol):
    """Describes a model whose updates can be paused while no visible widget is showing the model."""

    def set_awake(self, awake: bool) -> None: ...


M = TypeVar("M", bound=Sleeper)


class Panel(QWidget):
    """A widget that lets its models update while it is visible, and pauses them while it is hidden."""

    def __init__(self) -> None:
        super().__init__()
        self._models: list[Sleeper] = []

    def using(self, model: M) -> M:
        """Register a model to update only while this panel is visible, and return the model.

        The model is switched on at once, so that controls can be built from its data.
        """
        self._models.append(model)
        model.set_awake(True)
        return model

    def fill(self, content: QWidget) -> None:
        """Set the panel's content widget, and pause the panel's models if the panel is not visible."""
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
