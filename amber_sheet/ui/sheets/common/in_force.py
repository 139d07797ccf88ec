"""Chips for a character's hold and what is in force on them, and the events that they await."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.character_text import holdings_in_force, personally_in_force
from amber_sheet.presentation.sentences.thing_text import awaited_event_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.hold import hold_title
from amber_sheet.rules.sheets.holdings import awaited_events
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.text.direction import isolated
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, LinkedRow, Row, group
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, shortened
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.rich_text import LinkedText
from amber_sheet.ui.forms.layout.boxes import column, flow
from amber_sheet.ui.sheets.common.hold import hold_row

HOLD = "hold:"
LONGEST_EVENT = 120


def in_force_rows(document: Document, who: Character) -> Iterator[Row]:
    things = personally_in_force(document.campaign, who)
    kinds = [kind for kind, count in who.hold.items() if count > 0]
    # Hold comes first, so that what it buys does not move it.
    yield group("in-force", [*(HOLD + kind for kind in kinds), *(f"force:{n}" for n in range(len(things)))])
    for kind in kinds:
        text = f"{who.hold[kind]} hold · {isolated(hold_title(document.campaign, who, kind))}"
        yield hold_row(document, HOLD + kind, text, who, kind)
    for n, thing in enumerate(things):
        yield Row(f"force:{n}", thing.text, look="alarm" if thing.bad else "chip", help=term(thing.term))
    held = holdings_in_force(document.campaign, who)
    yield group("held", (f"held:{id}" for id in held))
    for id, words in held.items():
        name = document.campaign.name_of(id) + " (hidden)" * document.campaign.records[id].hidden
        pieces = [(name, id), (f" {words}", None)]
        yield LinkedRow(
            f"held:{id}", f"{name} {words}", pieces, document.navigator.wants_view.emit, help=term("in-force")
        )


def in_force_chips(model: FormModel) -> QWidget:
    return repeated(flow(spacing=4), model, "in-force", partial(_chip, model))


def holding_lines(model: FormModel) -> QWidget:
    return repeated(column(spacing=0), model, "held", partial(LinkedText, model))


def event_rows(document: Document, *people: Character) -> Iterator[Row]:
    locations = {
        f"event:{one.id}": one for who in people for one in awaited_events(document.campaign, who.id)
    }
    yield group("events", locations)
    for key, location in locations.items():
        secret = " (hidden)" if hider_of(document.campaign, location) else ""
        text = shortened(awaited_event_phrase(location), LONGEST_EVENT) + secret
        verb = partial(editing.edit, id=location.id, happened=True)
        happen = partial(document.apply, f"The event at {location.title} happened", verb)
        yield Row(f"{key}:what", text, help=term("happened"))
        yield ButtonRow(key, "It happens", happen, spoken=f"It happens. {text}", help=term("happened"))


def awaited_event_lines(model: FormModel) -> QWidget:
    def line(key: str) -> QWidget:
        return flow(Caption(model, f"{key}:what", "muted"), Button(model, key, "small-link"), spacing=2)

    return repeated(column(spacing=2), model, "events", line)


def _chip(model: FormModel, key: str) -> QWidget:
    return Picker(model, key, look="chip") if key.startswith(HOLD) else Caption(model, key)
