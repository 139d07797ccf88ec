"""Makes the toolbar buttons that add markup to a note.

The Tab key skips these buttons, because keyboard users can type the same markup directly.
"""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.notes.editing import (
    Edit,
    inserted,
    with_emphasis_toggled,
    with_line_kind_toggled,
)
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.layout.boxes import flow
from amber_sheet.ui.notes.field import NoteField


def _start_mention(edit: Edit) -> Edit:
    """Insert an @, with a space before it if it would follow a letter or digit."""
    return inserted(edit, " @" if edit.note[edit.start - 1 : edit.start].isalnum() else "@")


TOOLS: list[tuple[str, str, Callable[[Edit], Edit]]] = [
    ("B", "Bold: Ctrl+B", partial(with_emphasis_toggled, stars="**")),
    ("I", "Italic: Ctrl+I", partial(with_emphasis_toggled, stars="*")),
    ("H", "Heading: begin a line with #", partial(with_line_kind_toggled, kind="heading")),
    ("•", "List: begin a line with -", partial(with_line_kind_toggled, kind="bullet")),
    ("☐", "Tick list: begin a line with - [ ]", partial(with_line_kind_toggled, kind="tick")),
    ("❝", "Quote: begin a line with >", partial(with_line_kind_toggled, kind="quote")),
    ("@", "Mention: type @", _start_mention),
]


def note_tools(fields: Sequence[NoteField]) -> QWidget:
    """Return a toolbar of markup buttons for these note fields.

    A button acts on the field that has the focus, or on the first field if none has.
    """

    def use(how: Callable[[Edit], Edit]) -> None:
        next((field for field in fields if field.hasFocus()), fields[0]).change(how)

    buttons = []
    for sign, name, how in TOOLS:
        buttons.append(button := PushButton(sign, partial(use, how), "quiet"))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setAccessibleName(name)
        button.setToolTip(name)
    return flow(*buttons, spacing=0)
