"""The buttons that add markup to a note. Tab skips them, since the markup can be typed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.notes.editing import (
    Selection,
    inserted,
    with_emphasis_toggled,
    with_line_kind_toggled,
    with_new_table,
)
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.layout.boxes import flow
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.notes.field import NoteField


def _start_mention(edit: Selection) -> Selection:
    return inserted(edit, " @" if edit.note[edit.start - 1 : edit.start].isalnum() else "@")


TOOLS: list[tuple[str, str, Callable[[Selection], Selection]]] = [
    ("B", "Bold: Ctrl+B", partial(with_emphasis_toggled, stars="**")),
    ("I", "Italic: Ctrl+I", partial(with_emphasis_toggled, stars="*")),
    ("H", "Heading: begin a line with #", partial(with_line_kind_toggled, kind="heading")),
    ("•", "List: begin a line with -", partial(with_line_kind_toggled, kind="bullet")),
    ("☐", "Tick list: begin a line with - [ ]", partial(with_line_kind_toggled, kind="tick")),
    ("❝", "Quote: begin a line with >", partial(with_line_kind_toggled, kind="quote")),
    ("▦", "Table: put | between the cells, or press Tab", with_new_table),
    ("@", "Mention: type @", _start_mention),
]


def note_tools(fields: Sequence[NoteField]) -> QWidget:
    """A button acts on the field that has the focus, or else on the first. Secret is always the first's."""

    def current() -> NoteField:
        return next((field for field in fields if field.hasFocus()), fields[0])

    buttons = (
        _tool(sign, name, partial(lambda how: current().change(how), how)) for sign, name, how in TOOLS
    )
    return flow(*buttons, secret_button(fields[0]), spacing=0)


def secret_button(field: NoteField) -> QWidget:
    return explained(_tool("Secret", "Make the selection secret: Ctrl+/", field.make_secret), term("passage"))


def _tool(sign: str, name: str, press: Callable[[], object]) -> QWidget:
    button = PushButton(sign, press, "quiet")
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setAccessibleName(name)
    button.setToolTip(name)
    return button
