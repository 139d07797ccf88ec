"""Shows a threat: its stages to be played out in Play, and to be written and ordered in Edit."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import Threat
from amber_sheet.ui.forms.binding.binding import Binding, keep_space_when_hidden, shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import Row
from amber_sheet.ui.forms.controls.buttons import Button, full_width
from amber_sheet.ui.forms.controls.fields import LineField, TitleField
from amber_sheet.ui.forms.controls.gate import press_row
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, section, set_look
from amber_sheet.ui.forms.controls.linked import LinkedText
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import (
    STRETCH,
    beside_or_under,
    card,
    column,
    columns,
    flow,
    grows,
    row,
)
from amber_sheet.ui.notes.field import NoteLineField
from amber_sheet.ui.pictures.dial import Dial
from amber_sheet.ui.pictures.views import ArtworkView, card_shape
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.ties import tie_section
from amber_sheet.ui.sheets.threat.model import ThreatModel


class ThreatSheet(Sheet):
    kind = Threat

    def body(self) -> Iterator[QWidget]:
        self._model = model = self.add_model(ThreatModel(self.document, Threat, self.id))
        words = column(
            STRETCH, TitleField(self.fields, "Name the threat"), self._nature(), STRETCH, spacing=2
        )
        named = beside_or_under(self.card_button(card_shape(6.5)), words, 18, shares=(0, 1))
        yield beside_or_under(named, row(Dial(model, "dial", 5.4), STRETCH), 26)
        back = keep_space_when_hidden(Button(model, "turn-back", "small-link"))
        progress = OneLineCaption(model, "progress", right=True)
        left = column(
            section("If nobody stops it", progress, row(back), help=term("stages"), least=18),
            repeated(column(spacing=5), model, "stages", self._stage),
            self._after_stages(),
            sections(self.notes(), tie_section(self, "Factions")),
            STRETCH,
        )
        moves = column(
            section("Its moves", Label("click one to note it", "muted"), help=term("threat-type")),
            repeated(flow(spacing=4), model, "moves", lambda key: Button(model, key)),
        )
        reached = column(section("It has reached"), repeated(flow(), model, "reached", self._shadow))
        right = column(
            shown_with(model, "moves", moves), shown_with(model, "reached", reached), self.story(), STRETCH
        )
        yield columns(grows(left, 5), grows(right, 4), least=18)

    def _nature(self) -> QWidget:
        return Caption(self._model, "about", "prose")

    def _after_stages(self) -> QWidget:
        return Button(self._model, "first-stage", "link")

    def _stage(self, key: str) -> QWidget:
        model = self._model
        line = row(
            Caption(model, f"{key}:mark", "to-do"), grows(LinkedText(model, f"{key}:words")), spacing=9
        )
        beside = row(
            Caption(model, f"{key}:when", "muted"), Button(model, f"{key}:happens", "primary"), STRETCH
        )
        frame = card(beside_or_under(line, beside, 18))
        Binding(frame, model, f"{key}:frame", Row, lambda state: set_look(frame, state.look))
        return frame

    def _shadow(self, key: str) -> QWidget:
        picture = ArtworkView(self._model, f"{key}:picture", (6.6, 4))
        return RowTile(self._model, key, picture, OneLineCaption(self._model, key, ""), margin=3)


class ThreatEditSheet(ThreatSheet):
    editing = True

    def _nature(self) -> QWidget:
        impulse = LineField(self.fields, "impulse", "Or say what it is driven to do")
        return column(
            beside_or_under(row(Picker(self._model, "type", "Type"), STRETCH), impulse, 22, shares=(0, 1)),
            Caption(self._model, "about", "muted"),
        )

    def _after_stages(self) -> QWidget:
        return full_width(Button(self._model, "add-stage", "invitation"))

    def _stage(self, key: str) -> QWidget:
        model = self._model
        text = NoteLineField(self.document, model, key, "What happens? @ mentions a place")
        text.entered.connect(partial(press_row, model, "add-stage"))
        buttons = (Button(model, f"{key}:{name}", "quiet") for name in ("up", "down", "remove"))
        written = row(Caption(model, f"{key}:mark", "to-do"), grows(text), spacing=4)
        return beside_or_under(written, row(*buttons, STRETCH, spacing=4), 22)


PLAY, EDIT = ThreatSheet, ThreatEditSheet
