"""A record on a read-only page, such as one that is shared, on loan, or on the players' screen."""

from collections.abc import Iterator

from PySide6.QtWidgets import QSizePolicy

from amber_sheet.presentation.description import Description, describe
from amber_sheet.presentation.pictures.landscape.subject import Landscape
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.text.grammar import capital, signed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import Row, TextRow, remark
from amber_sheet.ui.forms.controls.labels import Caption
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, grows, paper, row
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.pictures.views import ArtworkView, artwork_row, card_shape

MOST_SHOWN = 20_000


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
        art, told = (artwork_of(c, record), describe(c, record)) if record else (None, None)
        is_wide = art is not None and isinstance(art.painted, Landscape)
        yield artwork_row("landscape", art if is_wide else None)
        yield artwork_row("card", None if is_wide else art)
        yield Row("name", told.name if told else "")
        yield Row("about", told.subtitle if told else "")
        yield remark("facts", "\n".join(_lines(told)) if told else "")
        yield TextRow("notes", "Notes", told.notes[:MOST_SHOWN] if told else "")


def _lines(told: Description) -> Iterator[str]:
    yield from (f"{label}: {text}" for label, text in filter(None, (told.worth, *told.facts)))
    yield from [capital(" · ".join(told.features))] * bool(told.features)
    yield from [" · ".join(f"{capital(one.name)} {signed(one.value)}" for one in told.ratings)] * bool(
        told.ratings
    )
    for heading, items in told.lists.items():
        if items[0].done is None:
            yield f"{heading}: {'; '.join(map(str, items))}"
        else:
            yield from (f"{'✓' if item.done else '☐'}  {item}" for item in items)


class WideView(ArtworkView):
    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__(model, key, (1, 12))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)


class ReadingSheet(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._model = model = self.using(ReadingModel(document))
        words = column(
            Caption(model, "name", "title"),
            Caption(model, "about", "muted"),
            Caption(model, "facts", "prose"),
            NoteField(document, model, "notes"),
            STRETCH,
        )
        card = shown_with(model, "card", column(ArtworkView(model, "card", card_shape(15)), STRETCH))
        self.fill(
            paper(WideView(model, "landscape"), row(card, grows(words), spacing=24), STRETCH, name="Sheet")
        )

    def show_record(self, id: str) -> None:
        self._model.show(id)
