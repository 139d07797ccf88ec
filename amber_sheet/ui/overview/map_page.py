"""The page of the map, with its key, its zoom buttons and a menu that highlights a tribute."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.map_drawing import MAP_KEY
from amber_sheet.presentation.sentences.threat_text import trail_keys
from amber_sheet.rules.building.realms import lay_map_out_again
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Shadow
from amber_sheet.rules.model.vocabulary import TRIBUTES
from amber_sheet.rules.permissions import McOnly, allowed, may_edit
from amber_sheet.rules.play.handing_over import conquerable
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import Page, PlayersScreenContent
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, Label
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import flow, grows, paper
from amber_sheet.ui.overview.map import ShadowMap
from amber_sheet.ui.overview.pan_zoom import zoom_links
from amber_sheet.ui.sheets.common.hand_over import conquest_row


class MapModel(CampaignForm):
    picked = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.tribute = ""

    def follow(self, changes: Changes) -> bool:
        return changes.map

    def build(self, c: Campaign) -> Iterator[Row]:
        tributes = [
            MenuItem("", "Any tribute"),
            *(MenuItem(tribute, capital(tribute)) for tribute in TRIBUTES),
        ]
        yield MenuRow(
            "tribute",
            f"Gives {self.tribute or 'any tribute'}",
            tributes.copy,
            self.pick,
            help=term("tributes"),
        )
        yield conquest_row(self.document, partial(conquerable, c), "A conquest")
        yield Row("key", MAP_KEY + " Drag a shadow to place it yourself." * may_edit(c, Shadow, "map_x"))
        yield remark("trails", "  ·  ".join(trail_keys(c)))
        moved = any(shadow.map_x is not None for shadow in c.records.every(Shadow))
        tidy = partial(self.document.apply, "Laid the map out again", lay_map_out_again, Page.MAP)
        yield ButtonRow(
            "tidy",
            "Lay it out again",
            tidy,
            reason="" if moved else "No shadow has been moved",
            shown=may_edit(c, Shadow, "map_x"),
        )
        yield ButtonRow(
            "screen",
            "Show the players",
            partial(self.document.navigator.wants_screen.emit, PlayersScreenContent.MAP),
            shown=allowed(c, McOnly.SHOW_THE_TABLE),
        )

    def pick(self, tribute: str) -> None:
        self.tribute = tribute
        self.refresh()
        self.picked.emit(tribute)


class MapPage(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.model = model = self.using(MapModel(document))
        self.map = self.using(ShadowMap(document))
        model.picked.connect(self.map.highlight_tribute)
        self.fill(
            paper(
                flow(
                    Label(Page.MAP.value, "title"),
                    flow(Picker(model, "conquer"), Picker(model, "tribute"), Button(model, "screen")),
                    apart=True,
                ),
                grows(self.map),
                Caption(model, "trails", "danger"),
                flow(
                    Caption(model, "key", "muted"),
                    flow(*zoom_links(self.map), Button(model, "tidy", "small-link")),
                    apart=True,
                ),
                name="Page of the map",
            )
        )
