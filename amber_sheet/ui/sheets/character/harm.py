"""The harm that a character has taken, and the dialog with every box."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QVBoxLayout, QWidget

from amber_sheet.presentation.glossary import of_harm, term
from amber_sheet.presentation.sentences.character_text import UNTIL, box_label
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import HARM, HARM_TRACKS
from amber_sheet.rules.sheets.harm import Clearing, HarmBox, boxes_of, clearing_of, fill_box, is_filled
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, TickRow, group, part
from amber_sheet.ui.forms.controls.buttons import Button, PushButton
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLine, section, word
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Tick, box_height
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, flow, grows, row, ruled
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import FieldsModel, SheetModel


class HarmModel(SheetModel[Character]):
    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        boxes = boxes_of(record)
        yield part("tracks", not record.npc)
        yield part("shared", record.npc and boxes)
        yield Row("mortal", "Mortal: any harm puts them out.", shown=not boxes, help=term("mortal"))
        yield group("marked", (f"marked:{box[0]}" for box in boxes if is_filled(record, box)))
        for box in boxes:
            name, fill, help = box_label(box).lower(), partial(self._fill, record, box), of_harm(box)
            yield TickRow(f"harm:{box[0]}", name, is_filled(record, box), fill, look="danger", help=help)
            text = f"{name} {UNTIL[clearing_of(box[0])]}"
            yield ButtonRow(
                f"marked:{box[0]}", f"{text} ×", partial(fill, False), spoken=f"{text}: clear it", help=help
            )
        absorbed = f"{record.absorbed} absorbed by advantages"
        yield Row("absorbed-so-far", absorbed, shown=bool(record.absorbed), help=term("absorbed"))

    def _fill(self, who: Character, box: HarmBox, on: bool) -> bool:
        verb = ("is", "is no longer") if len(box) == 1 else ("has", "no longer has")
        label = f"{who.title} {verb[not on]} {box_label(box).lower()}"
        return self.apply(label, lambda c: fill_box(c, who.id, box, on))


def harm_section(sheet: Sheet) -> QWidget:
    model = sheet.add_model(HarmModel(sheet.document, Character, sheet.id))
    take = PushButton("Take harm…", lambda: HarmDialog(sheet.window(), sheet.document, sheet.id).open())
    marked = repeated(flow(spacing=4), model, "marked", lambda key: Button(model, key, "hurt"))
    line = flow(
        explained(take, term("harm")),
        marked,
        Caption(model, "absorbed-so-far", "chip"),
        Caption(model, "mortal", "muted"),
    )
    return column(section("Harm", help=term("harm")), line, spacing=5)


class HarmDialog(Dialog):
    """Each tick applies at once."""

    def __init__(self, parent: QWidget, document: Document, id: str) -> None:
        super().__init__(parent, f"{document.campaign.name_of(id)} takes harm")
        model, fields = HarmModel(document, Character, id), FieldsModel(document, Character, id)
        for owned in (model, fields):
            owned.setParent(self)
            owned.set_awake(True)
        body = scrolled(
            Label(
                "Tick the box that the MC names. Its words say how you are, and its column when you recover.",
                "muted",
            ),
            optional(model, "tracks", partial(_tracks, model)),
            optional(model, "shared", partial(_shared_boxes, model)),
            Caption(model, "mortal", "muted"),
            row(
                Stepper(fields, "absorbed", 0, 99),
                grows(word("absorbed by advantages instead", term("absorbed"))),
            ),
            name="Harm",
        )
        self.add_main_button("Done", self.accept)
        self.fill(body, size=(28, self.lines_to_show(body, 28) - 3))


def _harm_columns(model: FormModel, levels: Sequence[str]) -> list[QWidget]:

    def one(clearing: Clearing) -> QWidget:
        ticks = (Tick(model, f"harm:{level}") for level in levels if clearing_of(level) is clearing)
        return column(ruled(OneLine(UNTIL[clearing]), 0), *ticks, STRETCH, spacing=0)

    return [grows(one(clearing), 3) for clearing in Clearing]


def _tracks(model: FormModel) -> QWidget:
    """A player's character's boxes: a line for each track, and a column for each way of clearing.

    Health is irregular: it has no box that a respite clears, and two that need healing.
    """
    names = (OneLine(capital(track)) for track in HARM_TRACKS)
    tracks = column(ruled(OneLine(), 0), *(TickHeightLabel(name) for name in names), STRETCH, spacing=0)
    return flow(grows(tracks, 2), *_harm_columns(model, HARM), cell=4.6, most=4, spacing=0)


def _shared_boxes(model: FormModel) -> QWidget:
    """An NPC's boxes. Health has its own, and the other four tracks share one set."""
    return flow(
        *_harm_columns(model, [*HARM_TRACKS["endurance"], *HARM_TRACKS["health"]]), cell=6, most=3, spacing=0
    )


class TickHeightLabel(QWidget):
    """A label as tall as a tick, so that the two line up."""

    def __init__(self, label: QWidget) -> None:
        super().__init__()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(label)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, box_height(self))
