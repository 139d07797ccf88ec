"""The advances that a character has taken: by name in Play, and with what each gave in Edit."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.grant_text import advance_effects_phrase, unspent_phrase
from amber_sheet.rules.building.advances import remove_advance
from amber_sheet.rules.building.grants import granted_by
from amber_sheet.rules.building.ideas import text_of
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Character, Shadow
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, listed
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, TextRow, group, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, section, shortened
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.layout.boxes import STRETCH, beside_or_under, card, column, flow, grows, row
from amber_sheet.ui.pictures.views import ArtworkView, artwork_row
from amber_sheet.ui.sheets.character.advance_dialog import AdvanceDialog
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class AdvancesModel(SheetModel[Character]):
    # An advance, and whether it is to be paid for.
    wants_dialog = Signal(object, bool)

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        yield Row("has-advances", "", shown=bool(record.advances) or not record.npc)
        take = partial(self.document.navigator.wants_caret.emit, record.id, "ideas")
        yield ButtonRow("take-advance", "Take one…", take, spoken="Take an advance", help=term("advances"))
        keys = [f"advance:{advance.id}" for advance in record.advances]
        yield group("advances", keys)
        for key, advance in zip(keys, record.advances, strict=True):
            yield from self._advance(c, key, advance)

    def _advance(self, c: Campaign, key: str, advance: Advance) -> Iterator[Row]:
        change = partial(self.wants_dialog.emit, advance, False)
        yield ButtonRow(key, advance.title, change, spoken=f"Change {advance.title}", help=term("advances"))
        yield Row(f"{key}:size", advance.size, help=term("advances"))
        about = (
            advance_effects_phrase(c, advance, with_gifts=False),
            isolated(shortened(text_of(advance), 200)),
        )
        yield remark(f"{key}:gives", " · ".join(filter(None, about)))
        yield remark(f"{key}:does", " · ".join(filter(None, (advance_effects_phrase(c, advance), about[1]))))
        things = {f"{key}:{thing.id}": thing for thing, _ in granted_by(c, advance.id)}
        kept = listed(thing.title for thing in things.values())
        remove = partial(
            self.apply,
            f"Removed {advance.title}" + (kept and f", and kept {kept}"),
            partial(remove_advance, id=self.id, advance=advance.id),
        )
        yield ButtonRow(f"{key}:remove", "×", remove, spoken=f"Remove {advance.title}")
        yield group(f"{key}:things", things)
        for at, thing in things.items():
            unspent = unspent_phrase(c, thing)
            yield Row(
                f"{at}:noun",
                "World" if isinstance(thing, Shadow) else capital(thing.noun),
                help=term(thing.kind),
            )
            yield artwork_row(f"{at}:picture", artwork_of(c, thing))
            yield TextRow(
                f"{at}:name",
                f"Name of this {thing.noun}",
                thing.name,
                partial(self.rename, thing.id),
                help=term(thing.kind),
            )
            yield ButtonRow(
                f"{at}:features",
                f"Choose {unspent}" if unspent else "Its features",
                partial(self.document.navigator.wants_edit.emit, thing.id),
                spoken=f"Choose {unspent} for {thing.title}" if unspent else f"The features of {thing.title}",
                help=term("picks"),
            )


def wire_advances_model(sheet: Sheet) -> AdvancesModel:
    model = sheet.add_model(AdvancesModel(sheet.document, Character, sheet.id))
    model.wants_dialog.connect(
        lambda advance, paying: AdvanceDialog(
            sheet.window(), sheet.document, model.id, advance, paying
        ).open()
    )
    return model


def advances_in_play(model: AdvancesModel) -> QWidget:
    def one(key: str) -> QWidget:
        return flow(Caption(model, key, "strong"), Caption(model, f"{key}:does", "muted"), spacing=5)

    heading = section("Advances", Button(model, "take-advance", "small-link"), help=term("advances"))
    each = Readable("Advances", repeated(column(spacing=3), model, "advances", one))
    return shown_with(model, "has-advances", column(heading, each, spacing=4))


def advance_cards(model: AdvancesModel) -> QWidget:
    def thing(key: str) -> QWidget:
        name = LineField(model, f"{key}:name", "Name it", width=6)
        picture = ArtworkView(model, f"{key}:picture", (3.2, 2.5))
        above = flow(
            Caption(model, f"{key}:noun", "muted"), Button(model, f"{key}:features", "small-link"), apart=True
        )
        return row(picture, grows(column(above, name, spacing=0)))

    def one(key: str) -> QWidget:
        name = grows(row(Button(model, key, "name-link"), STRETCH))
        return card(
            beside_or_under(
                name,
                row(
                    Caption(model, f"{key}:size", "muted"),
                    Button(model, f"{key}:remove", "quiet"),
                    STRETCH,
                    spacing=2,
                ),
                14,
            ),
            Caption(model, f"{key}:gives", "muted"),
            repeated(column(spacing=3), model, f"{key}:things", thing),
            margin=7,
            spacing=3,
        )

    return repeated(column(spacing=5), model, "advances", one)
