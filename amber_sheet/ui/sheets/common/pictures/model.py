"""The rows for a record's picture, and for the choices that change it."""

from collections.abc import Iterator, Sequence
from functools import partial

from amber_sheet.presentation.emblems import emblems_found_by
from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.artwork import OwnPicture
from amber_sheet.presentation.pictures.card import FIELD_COLOURS, METAL_COLOURS, Card
from amber_sheet.presentation.pictures.looks import (
    artwork_of,
    card_of,
    chief_land,
    ground_of,
    own_picture,
    random_card,
    shares_picture,
    sky_of,
)
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Land, Object, Place, Record, WithCard
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import BACKDROPS, GROUNDS, SKIES
from amber_sheet.storage.format.pictures import picture_of
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    ChosenItem,
    MenuItem,
    MenuRow,
    Row,
    TextRow,
    ValueRow,
    one_of,
)
from amber_sheet.ui.pictures.views import ArtworkRow, artwork_row
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

OWN_FIELDS = ("portrait", "portrait_left", "portrait_top")
MOST_SCENERIES = 100_000


class PictureModel(SheetModel[Record]):
    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        art, chief = artwork_of(c, record), _land_shown_by(c, record)
        yield ArtworkRow("portrait", art.description if art else f"{record.title} has no picture", art)
        yield Row("icon", record.kind)
        owner = chief if chief and shares_picture(c, record, chief) else record
        for name in OWN_FIELDS:
            yield ValueRow(f"own:{name}", "", getattr(owner, name), partial(self._set_own, owner.id, name))
        if isinstance(record, Land | Place):
            yield from self._landscape_rows(c, chief, is_painted=not (art and _is_readable(art.own)))

    def _set_own(self, id: str, name: str, value: str | int) -> bool:
        label = (
            "Moved the picture"
            if name != "portrait"
            else "Changed the picture"
            if value
            else "Removed the picture"
        )
        return self.apply(
            label, lambda c: editing.edit(c, id, **{name: value}), None if name == "portrait" else name
        )

    def _landscape_rows(self, c: Campaign, land: Land | None, *, is_painted: bool) -> Iterator[Row]:
        def choose(name: str, value: str | int) -> bool:
            label = "Painted it again" if name == "scenery" else f"Changed the {name}"
            return land is not None and self.apply(label, lambda c: editing.edit(c, land.id, **{name: value}))

        shown, help = land is not None and is_painted, term("landscape")
        for name, words, word_of in (("sky", SKIES, sky_of), ("ground", GROUNDS, ground_of)):
            now = word_of(c, land) if land else ""
            items = [(ChosenItem if word == now else MenuItem)(word, capital(word)) for word in words]
            yield MenuRow(name, capital(now), items.copy, partial(choose, name), shown=shown, help=help)
        another = ((land.scenery if land else 0) + 1) % MOST_SCENERIES
        yield ButtonRow(
            "paint-again", "Paint it again", partial(choose, "scenery", another), shown=shown, help=help
        )


def _is_readable(own: OwnPicture | None) -> bool:
    return own is not None and picture_of(own.encoded) is not None


def _land_shown_by(c: Campaign, record: Record) -> Land | None:
    land = chief_land(c, record) if isinstance(record, Place) else record
    return land if isinstance(land, Land) and not land.stub else None


class EmblemsRow(ValueRow[tuple[Sequence[str], str]]):
    """The emblems that were found, and the one on the card."""


class CardPickerModel(SheetModel[WithCard]):
    def __init__(self, document: Document, id: str) -> None:
        super().__init__(document, WithCard, id)
        self._sought = ""
        # All that is chosen while one picker is open is one step to undo.
        self._run = new_id()

    def rows_for(self, c: Campaign, record: WithCard) -> Iterator[Row]:
        card = card_of(c, record)
        yield artwork_row("card", artwork_of(c, record))
        for name, words in (("colour", FIELD_COLOURS), ("metal", METAL_COLOURS), ("backdrop", BACKDROPS)):
            for word in words:
                yield one_of(
                    f"{name}:{word}",
                    word,
                    word == getattr(card, name),
                    partial(self._choose, name, word),
                    help=term("card"),
                )
        has_own = _is_readable(own_picture(record))
        yield Row("painted", "", shown=not has_own)
        yield Row(
            "own",
            "Drag the card on the sheet, or use the arrow keys on it, to move your picture in its frame.",
            shown=has_own,
        )
        yield TextRow("sought", "Find an emblem", self._sought, self._seek)
        found = emblems_found_by(self._sought)
        yield EmblemsRow(
            "emblems", "Emblems", (found, card.emblem), lambda chosen: self._choose("emblem", chosen[1])
        )
        yield Row("none-found", "" if found else "No emblem has that word. Try another.")
        yield ButtonRow("surprise", "Surprise me", partial(self._surprise, record, card), shown=not has_own)

    def _seek(self, typed: str) -> None:
        self._sought = typed
        self.refresh()

    def _choose(self, name: str, word: str) -> bool:
        return self.apply("Changed the card", lambda c: editing.edit(c, self.id, **{name: word}), self._run)

    def _surprise(self, record: WithCard, now: Card) -> bool:
        card = random_card(str(self.document.random.random()))
        # A sword stays a sword.
        card = card._replace(emblem=now.emblem) if isinstance(record, Object) else card
        return self.apply("Changed the card", lambda c: editing.edit(c, self.id, **card._asdict()), self._run)
