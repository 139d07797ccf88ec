"""The sheet of a place."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.model.records import Place
from amber_sheet.rules.model.vocabulary import TRIBUTES
from amber_sheet.ui.forms.binding import shown_with
from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.fields import LineField
from amber_sheet.ui.forms.groups import repeated
from amber_sheet.ui.forms.labels import Caption, Label, labelled, section
from amber_sheet.ui.forms.layout import card, column, flow, grows, row
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.sheets.place_model import PlaceModel
from amber_sheet.ui.sheets.sheet import Sheet, count_cards


class PlaceSheet(Sheet):
    kind = Place
    flags = ("secure", "unchallenged", "hidden")

    def body(self) -> Iterator[QWidget]:
        model = self.part(PlaceModel(self.document, Place, self.id))

        def member(key: str) -> QWidget:
            top = flow(Button(model, key, "link"), Picker(model, f"move:{key}"), apart=True)
            return card(top, Caption(model, f"gives:{key}", "muted"), spacing=0)

        yield flow(
            labelled(model, LineField(model, "proxy", "nobody: held in person")),
            column(Label("Center of Order or Chaos", "muted"), Picker(model, "center", "Center"), spacing=2),
            cell=11,
            most=2,
            spacing=12,
        )
        yield section("Yield", Label("◆ real lasts · ◇ ephemeral fades", "muted"))
        yield card(row(Caption(model, "yield", "figure"), grows(Caption(model, "working")), spacing=20))
        yield section("Members")
        yield repeated(column(), model, "member", member)
        yield flow(
            Picker(model, "add"),
            Picker(model, "join"),
            Button(model, "new-location"),
            Button(model, "new-shadow"),
        )
        yield shown_with(model, "several", column(self.field("why"), self.field("connected")))
        yield section("Tributes", Label("a shadow and its best location add up, to 2", "muted"))
        yield count_cards(model, TRIBUTES)
