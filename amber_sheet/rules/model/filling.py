"""What a player has filled in on a PDF sheet, and the names of that sheet's boxes."""

from typing import Annotated

from amber_sheet.rules.model.declarations import Open
from amber_sheet.rules.model.field_types import EMPTY, Id, Number, Text, TextByText, Texts
from amber_sheet.rules.model.values import Value
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import counted, listed

HARM, EXPERIENCE = "harm.{}", "experience.{}"
GAINED, SPENT, REASON, NOTE = "respect.gained", "respect.spent", "respect.reason", "note"
# The box that says whose sheet it is, and the name under which marks are complained of.
STAMP, MARKS = "sheet", "marks"
TEXT_BOXES = {
    GAINED: "Respect gained",
    SPENT: "Respect spent",
    REASON: "Reason for Respect",
    NOTE: "New notes",
}


class Filling(Value):
    """What was entered on one sheet, as changes from the values that it was printed with."""

    # The first names the file that came back, and the second the sheet, which can come back many times.
    id: Annotated[Id, Open()]
    sheet: Annotated[Text, Open()]
    harmed: Annotated[Texts, Open()] = ()
    healed: Annotated[Texts, Open()] = ()
    experience: Annotated[Number, Open()] = 0
    gained: Annotated[Number, Open()] = 0
    spent: Annotated[Number, Open()] = 0
    reason: Annotated[Text, Open()] = ""
    note: Annotated[Text, Open()] = ""
    # What the boxes hold that could not be read. One that is gone from the sheet holds nothing.
    unread: Annotated[TextByText, Open()] = EMPTY
    # What was added on top of the pages with a markup tool: each mark's text, or nothing for a drawing.
    marks: Annotated[Texts, Open()] = ()
    # In a receipt: the lines that the MC entered, and whose experience is among the boxes ticked here.
    rolls: Annotated[Texts, Open()] = ()
    # In a receipt: the digests of those whose fillings of this sheet it takes the place of.
    after: Annotated[Texts, Open()] = ()

    @property
    def is_blank(self) -> bool:
        return self == Filling(id=self.id, sheet=self.sheet)

    def complaints(self) -> dict[str, str]:
        found = {box: _complaint(box, typed) for box, typed in self.unread.items()}
        return found | ({MARKS: _marks_complaint(self.marks)} if self.marks else {})


def _marks_complaint(marks: tuple[str, ...]) -> str:
    drawings = marks.count("")
    parts = [f"“{isolated(text)}”" for text in marks if text] + [counted(drawings, "drawing")] * bool(
        drawings
    )
    return f"The pages have marks outside the boxes, which must be copied in by hand: {listed(parts)}"


def _complaint(box: str, typed: str) -> str:
    label = f"“{TEXT_BOXES.get(box, box)}”"
    if not typed:
        return f"The box {label} is gone from the sheet, so it cannot be read"
    return f"The box {label} holds “{typed}”, which is not a number of Respect, so it is left out"
