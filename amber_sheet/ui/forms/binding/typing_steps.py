"""Cutting typing into steps for undo, as a word processor does."""

import time
from collections.abc import Callable
from typing import NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from amber_sheet.text.spans import shared_ends
from amber_sheet.ui.forms.binding.binding import Binding
from amber_sheet.ui.forms.binding.form_model import Keystroke

Standard = QKeySequence.StandardKey
PAUSE_SECONDS = 2.0


@runtime_checkable
class TakesCaret(Protocol):
    def place_caret(self, at: int) -> None:
        """Focus the field, with the caret at index `at` of the text as the model stores it."""


class OwnStep(NamedTuple):
    text: str
    caret: int


class Typist:
    """Writes a field's keystrokes to its row, grouped into undo steps.

    A step ends at a paste, a cut, a pause, a new paragraph, a move of the caret, a change between typing and
    deleting, and on leaving the field. Where the model has no undo history, as in some dialogs, the typist
    keeps its own.
    """

    def __init__(self, field: QWidget, binding: Binding, place_caret: Callable[[int], object]) -> None:
        self._field, self._binding, self._place_caret = field, binding, place_caret
        self._step = object()
        # Where and when the last keystroke ended, and whether it deleted. The caret is None between steps.
        self._caret: int | None = None
        self._time, self._deleting = 0.0, False
        self._by_clipboard, self._written = False, ""
        self._undo: list[OwnStep] = []
        self._redo: list[OwnStep] = []

    def write(self, old: str, new: str, caret: int) -> None:
        """`caret` is the caret's position in `new`."""
        start, tail = shared_ends(old, new, max(0, len(new) - caret))
        end, added = len(old) - tail, new[start : len(new) - tail]
        alone = self._by_clipboard or len(added) > 1 or (not added and end - start > 1)
        continues_step = (
            not alone
            and self._caret in (start, end)
            and not (added and end > start)
            and self._deleting == (not added)
            and time.monotonic() - self._time < PAUSE_SECONDS
        )
        self._step = self._step if continues_step else object()
        self._time, self._deleting, self._by_clipboard = time.monotonic(), not added, False
        if old != self._written:
            self._undo = []
        keystroke = Keystroke(self._binding.key, self._field.window(), self._step, end, caret)
        self._written, self._redo = new, []
        if (
            not self._binding.model.keep_in_history(keystroke, lambda: self._binding.write(new))
            and not continues_step
        ):
            self._undo.append(OwnStep(old, end))
        self._caret = None if alone or added == "\n" else caret

    def handles(self, event: QEvent, text: Callable[[], str]) -> bool:
        """Watch the field's events, and return True for an undo or redo key.

        The typist's own steps are used first, and then the window's history gets the key.
        """
        if event.type() == QEvent.Type.FocusOut:
            self._caret = None
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        self._by_clipboard = event.matches(Standard.Paste) or event.matches(Standard.Cut)
        undoes = event.matches(Standard.Undo)
        if not (undoes or is_redo(event)):
            return False
        self._caret = None
        steps, others = (self._undo, self._redo) if undoes else (self._redo, self._undo)
        is_own = bool(steps) and text() == self._written
        if event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(is_own)
        elif is_own:
            step = steps.pop()
            others.append(OwnStep(self._written, len(self._written) - len(step.text) + step.caret))
            self._written = step.text
            self._binding.write(step.text)
            self._place_caret(step.caret)
        else:
            self._binding.model.undo_or_redo_typing_in(self._field.window(), back=undoes)
        return True


def is_redo(event: QKeyEvent) -> bool:
    keys = QKeySequence(event.keyCombination())
    return event.matches(Standard.Redo) or keys in (QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z"))
