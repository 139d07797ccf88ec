"""A shadow or a location in Play, with the realm and the lands that are round it."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Location, Member, Record, Shadow
from amber_sheet.rules.sheets.holdings import is_readable_stub, realm_of
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import Row
from amber_sheet.ui.forms.controls.labels import section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, columns, flow, row
from amber_sheet.ui.pictures.views import artwork_row, picture_tile
from amber_sheet.ui.sheets.common.hand_over import conquest_row
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import SheetModel
from amber_sheet.ui.sheets.things.building import limit_controls
from amber_sheet.ui.sheets.things.in_play import InPlayModel, count_tiles, feature_chips


class NeighboursModel(SheetModel[Member]):
    def rows_for(self, c: Campaign, record: Member) -> Iterator[Row]:
        yield conquest_row(self.document, [record].copy, "Someone conquers")
        yield Row("has-event", "", shown=isinstance(record, Location) and record.has_event)
        found: list[tuple[Record | None, str]] = [(realm_of(c, record.id), "the realm that it is part of")]
        if isinstance(record, Location):
            found.append((c.records.find(Shadow, record.shadow), "the shadow that it lies in"))
        else:
            found += [(at, "a location in it") for at in c.records.naming(record.id, Location)]
            found += [(c.records.find(Shadow, id), "a way leads there") for id in record.ways_to]
        near = {one.id: (one, how) for one, how in found if one and (not one.stub or is_readable_stub(one))}
        yield from self.links("neighbours", [one for one, _ in near.values()])
        for id, (one, how) in near.items():
            yield artwork_row(f"neighbours:{id}:picture", artwork_of(c, one))
            yield Row(f"neighbours:{id}:aside", secrecy_phrase(c, one))
            yield Row(f"neighbours:{id}:about", how)


class LandSheet(Sheet):
    kind: ClassVar[type[Member]]
    has_details = True

    def body(self) -> Iterator[QWidget]:
        had = self.add_model(InPlayModel(self.document, self.kind, self.id))
        near = self.add_model(NeighboursModel(self.document, self.kind, self.id))
        # In Edit the painting is its realm's, so its own is chosen here.
        yield self.heading(painting=True)
        yield flow(feature_chips(had), Picker(near, "conquer", look="small-link"), apart=True)
        if self.kind is Location:
            yield shown_with(near, "has-event", row(self.field("happened")))
        yield from count_tiles(had)
        tiles = repeated(column(spacing=5), near, "neighbours", partial(picture_tile, near))
        nearby = shown_with(near, "neighbours", column(section("Round about"), tiles, STRETCH))
        yield columns(nearby, column(sections(self.notes()), self.story(), STRETCH), least=19)

    def rare_controls(self, dialog: QWidget) -> Iterator[QWidget]:
        return limit_controls(dialog, self.document, self.document.campaign.thing(self.id))
