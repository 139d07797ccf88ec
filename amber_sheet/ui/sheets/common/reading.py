"""Shows a record on a read-only page.

This is used, for example, for a public record, an object that is on loan, or a record that the MC is showing
to the players.
"""

from collections.abc import Iterator

from PySide6.QtWidgets import QSizePolicy

from amber_sheet.presentation.chronicle import page_phrase
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.presentation.pictures.landscape.subject import Landscape
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.place_text import holder_phrase
from amber_sheet.presentation.sentences.thing_text import counts_phrase, listed_feature_phrases
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, NotePage, Object, Threat
from amber_sheet.rules.sheets.counts import counts_of
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.text.grammar import capital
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
        art = artwork_of(c, record) if record else None
        is_wide = art is not None and isinstance(art.painted, Landscape)
        yield artwork_row("landscape", art if is_wide else None)
        yield artwork_row("card", None if is_wide else art)
        yield Row("name", record.title if record else "")
        about = page_phrase(record) if isinstance(record, NotePage) else capital(kind + held)
        yield Row(
            "about",
            " · ".join(filter(None, (record.epithet, record.fate)))
            if isinstance(record, Character)
            else about,
        )
        lent = isinstance(record, Object) and record.stub and record.owner is not None
        has = (
            [*listed_feature_phrases(c, record), counts_phrase(counts_of(record))]
            if lent and isinstance(record, Object)
            else []
        )
        yield remark("has", " · ".join(filter(None, has)))
        done = [one.text for one in record.stages if one.done] if isinstance(record, Threat) else []
        yield remark("so-far", "\n".join(f"✓  {plain_words(c, text)}" for text in done))
        yield TextRow("notes", "Notes", record.notes[:MOST_SHOWN] if record else "")


MOST_SHOWN = 20_000


class WideView(ArtworkView):
    """Shows a landscape across the whole page."""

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
            Caption(model, "has"),
            Caption(model, "so-far", "prose"),
            NoteField(document, model, "notes"),
            STRETCH,
        )
        card = shown_with(model, "card", column(ArtworkView(model, "card", card_shape(15)), STRETCH))
        self.fill(
            paper(WideView(model, "landscape"), row(card, grows(words), spacing=24), STRETCH, name="Sheet")
        )

    def show_record(self, id: str) -> None:
        self._model.show(id)
