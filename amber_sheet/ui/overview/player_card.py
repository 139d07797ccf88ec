"""A player's card on the table's page, with what the MC most often does to them."""

from collections.abc import Iterator
from functools import partial

from amber_sheet.presentation.glossary import of_harm, term
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.character_text import UNTIL
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.vocabulary import HARM, HARM_TRACKS
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.sheets.characters import traits_of
from amber_sheet.rules.sheets.harm import clearing_of, set_harm
from amber_sheet.text.grammar import capital, signed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, group
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.pictures.views import ArtworkView, artwork_row, card_shape
from amber_sheet.ui.sheets.common.in_force import (
    holding_lines,
    in_force_chips,
    in_force_rows,
)
from amber_sheet.ui.sheets.common.respect import RespectModel, respect_stepper
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class CardModel(SheetModel[Character]):
    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        yield self.link("name", record)
        yield artwork_row("picture", artwork_of(c, record))
        traits = [MenuItem(trait, f"{capital(trait)} {signed(n)}") for trait, n in traits_of(record).items()]
        yield MenuRow(
            "roll-trait",
            "Roll",
            traits.copy,
            lambda trait: self.document.navigator.wants_roll.emit(Attempt(record.id, trait)),
            spoken=f"Roll for {record.title}",
            help=term("roll"),
        )
        yield from self._harm_rows(record)
        yield from in_force_rows(self.document, record)

    def _harm_rows(self, who: Character) -> Iterator[Row]:
        free = [
            MenuItem(level, f"{capital(track)}: {level}, {UNTIL[clearing_of(level)]}")
            for track, levels in HARM_TRACKS.items()
            for level in levels
            if level not in who.harm
        ]
        yield MenuRow(
            "add-harm",
            "Harm",
            free.copy,
            partial(self._set_harm, who, True),
            spoken=f"Harm {who.title}",
            help=term("harm"),
        )
        taken = [level for level in HARM if level in who.harm]
        yield group("harm", taken)
        for level in taken:
            heal = partial(self._set_harm, who, False, level)
            yield ButtonRow(
                level, f"{level} ×", heal, spoken=f"{who.title} is {level}: clear it", help=of_harm((level,))
            )

    def _set_harm(self, who: Character, taken: bool, level: str) -> bool:
        label = f"{who.title} is {'' if taken else 'no longer '}{level}"
        return self.document.apply(label, lambda c: set_harm(c, who.id, level, taken))


class PlayerCard(Panel):
    def __init__(self, document: Document, id: str) -> None:
        super().__init__()
        model, respect = (
            self.using(CardModel(document, Character, id)),
            self.using(RespectModel(document, id)),
        )
        for owned in (model, respect):
            owned.setParent(self)
        stepper, why = respect_stepper(respect, "balance")
        links = row(*(Picker(model, key, look="small-link") for key in ("add-harm", "roll-trait")), spacing=4)
        marks = flow(
            repeated(flow(spacing=3), model, "harm", lambda key: Button(model, key, "hurt")),
            in_force_chips(model),
            spacing=3,
        )
        top = flow(
            row(Button(model, "name", "name-link"), links),
            row(why, stepper, spacing=0),
            apart=True,
            spacing=0,
        )
        picture = column(ArtworkView(model, "picture", card_shape(2.7)), STRETCH)
        self.fill(
            card(row(picture, grows(column(top, marks, holding_lines(model), STRETCH, spacing=0))), margin=5)
        )
