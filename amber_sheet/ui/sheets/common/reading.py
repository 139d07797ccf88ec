"""Shows a record on a read-only page.

This is used, for example, for a public record, an object that is on loan, or a record that the MC is showing
to the players.
"""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from amber_sheet.presentation.chronicle import page_phrase
from amber_sheet.presentation.pictures.colours import card_of
from amber_sheet.presentation.sentences.place_text import holder_phrase
from amber_sheet.presentation.sentences.thing_text import counts_phrase, listed_feature_phrases
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, NotePage, Object
from amber_sheet.rules.sheets.counts import counts_of
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.storage.format.pictures import picture_of
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.binding import Binding, RowState, shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import Row, TextRow, ValueRow, remark
from amber_sheet.ui.forms.controls.icons import paint_card, paint_icon
from amber_sheet.ui.forms.controls.labels import Caption
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, columns, em, grows, paper
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.sheets.common.sheet_model import Emblem


class PictureRow(ValueRow[tuple[str, Emblem]]):
    """Holds a record's encoded portrait, and the emblem to draw if there is no portrait."""


class ReadingModel(CampaignForm):
    shows_notes = True

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._id = ""

    def show(self, id: str) -> None:
        self._id = id
        self.refresh()

    def build(self, c: Campaign) -> Iterator[Row]:
        record = c.records.get(self._id)
        holder = holder_of(c, record) if record else None
        kind = "" if record is None else record.noun
        held = f", {holder_phrase(c, record)}" if record and holder else ""
        letter, ground = card_of(record) if isinstance(record, Character) else ("", "")
        emblem = Emblem(record.kind if record else "", letter, ground)
        yield PictureRow(
            "picture",
            f"Picture of {record.title}" if record else "",
            (record.portrait if record else "", emblem),
            shown=not isinstance(record, NotePage) or bool(record.portrait),
        )
        yield Row("name", record.title if record else "")
        about = page_phrase(record) if isinstance(record, NotePage) else capital(kind + held)
        yield Row("about", record.epithet if isinstance(record, Character) else about)
        lent = isinstance(record, Object) and record.stub and record.owner is not None
        has = (
            [*listed_feature_phrases(c, record), counts_phrase(counts_of(record))]
            if lent and isinstance(record, Object)
            else []
        )
        yield remark("has", " · ".join(filter(None, has)))
        yield TextRow("notes", "Notes", record.notes[:MOST_SHOWN] if record else "")


MOST_SHOWN = 20_000


class Picture(QWidget):
    """Paints a portrait uncropped and as large as fits, or the record's emblem if there is no portrait."""

    def __init__(self, model: FormModel, key: str, lines: float) -> None:
        super().__init__()
        self._image, self._emblem, self._lines = QImage(), Emblem("", "", ""), lines
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        Binding(self, model, key, PictureRow, self._show)

    def _show(self, row: RowState) -> None:
        picture, self._emblem = picture_of(row.value[0]), row.value[1]
        self._image = QImage.fromData(picture.content) if picture else QImage()
        self.setAccessibleName(row.text)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(int(0.72 * self._lines * em(self)), int(self._lines * em(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        shape = (
            self._image.size()
            if not self._image.isNull()
            else QSize(72, 100)
            if self._emblem.letter
            else QSize(1, 1)
        )
        size = shape.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        frame = QRectF((self.width() - size.width()) / 2, 0, size.width(), size.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if not self._image.isNull():
                painter.drawImage(frame, self._image)
            elif self._emblem.letter:
                paint_card(painter, frame, self._emblem.letter, self._emblem.ground)
            elif self._emblem.icon:
                paint_icon(painter, self._emblem.icon, frame.toRect())


class ReadingSheet(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._model = model = self.using(ReadingModel(document))
        words = column(
            Caption(model, "name", "title"),
            Caption(model, "about", "muted"),
            Caption(model, "has"),
            NoteField(document, model, "notes"),
            STRETCH,
        )
        self.fill(
            paper(
                columns(
                    shown_with(model, "picture", column(Picture(model, "picture", 10), STRETCH)),
                    grows(words, 3),
                    least=8,
                ),
                STRETCH,
                name="Sheet",
            )
        )

    def show_record(self, id: str) -> None:
        self._model.show(id)
