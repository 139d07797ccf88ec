"""The dialog that gives, lends or takes a holding, and says first what that will do."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject

from amber_sheet.presentation.sentences.tie_text import handover_phrases
from amber_sheet.rules.building.keeping_secrets import are_notes_left_behind, with_notes_going_along
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Record
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.play import handing_over
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.record_actions import items_for, record_items
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import MenuRow, Row, TickRow
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tick import Tick


class HandOverWords(NamedTuple):
    title: str
    question: str
    answer: str
    button: str
    done: str


class HandOver(HandOverWords, Enum):
    GIVE = "Give {}", "Who gets it?", "Given to", "Give it", "Gave {}"
    LEND = "Lend {}", "Who borrows it?", "Lent to", "Lend it", "Lent {}"
    TAKE = "{} is taken by force", "Who takes it?", "Taken by", "Take it", "{} was taken by force"


class HandOverModel(FormModel):
    def __init__(self, parent: QObject, c: Campaign, id: str, how: HandOver, to: str | None) -> None:
        super().__init__(parent)
        self._campaign, self._id, self._how, self.to = c, id, how, to
        self._ticks = {"troubled": True, "notes": False}

    def after_hand_over(self, c: Campaign) -> Campaign:
        if self.to is None:
            return c
        if self._how is HandOver.LEND:
            return handing_over.lend(c, self._id, self.to)
        c = with_notes_going_along(c, self._id) if self._ticks["notes"] and self._has_notes() else c
        if self._how is HandOver.GIVE:
            return handing_over.give(c, self._id, self.to)
        return handing_over.take_by_force(c, self._id, self.to, troubled=self._ticks["troubled"])

    def _has_notes(self) -> bool:
        is_for_good = self._how is not HandOver.LEND
        return (
            is_for_good and self.to is not None and are_notes_left_behind(self._campaign, self._id, self.to)
        )

    def rows(self) -> Iterator[Row]:
        c, how = self._campaign, self._how
        holder = holder_of(c, c.records[self._id])
        others = [item for item in record_items(c, Character) if holder is None or item.value != holder.id]
        text = how.question if self.to is None else f"{how.answer} {c.name_of(self.to)}"
        yield MenuRow("to", text, others.copy, self._choose)
        for key, label, shown in (
            ("troubled", "Mark it not secure, and challenged", how is HandOver.TAKE),
            (
                "notes",
                "Let the player read its notes and its purpose. Otherwise they move under For the MC",
                self._has_notes(),
            ),
        ):
            yield TickRow(key, label, self._ticks[key], partial(self._tick, key), shown=shown)
        said = [] if self.to is None else handover_phrases(c, self.after_hand_over(c), self._id)
        yield Row("effects", "\n".join(f"{phrase}." for phrase in said))

    def _choose(self, id: str) -> None:
        self.to = id
        self.refresh()

    def _tick(self, key: str, on: bool) -> None:
        self._ticks[key] = on
        self.refresh()


class HandOverDialog(Dialog):
    def __init__(self, document: Document, id: str, how: HandOver, to: str | None = None) -> None:
        name = document.campaign.name_of(id)
        super().__init__(document.window(), how.title.format(name))
        model = HandOverModel(self, document.campaign, id, how, to)
        do = self.add_main_button(how.button, self.accept)
        self.accepted.connect(lambda: document.apply(how.done.format(name), model.after_hand_over, id))
        model.refreshed.connect(lambda: do.setEnabled(model.to is not None))
        model.refresh()
        self.add_cancel_button()
        ticks = Tick(model, "troubled"), Tick(model, "notes")
        self.fill(
            scrolled(Picker(model, "to"), *ticks, Caption(model, "effects"), name="What it does"),
            size=(28, 14),
        )


def conquest_row(document: Document, records: Callable[[], Sequence[Record]], text: str) -> Row:
    """A menu of what could be conquered."""

    def conquer(id: str) -> None:
        HandOverDialog(document, id, HandOver.TAKE).open()

    is_offered = allowed(document.campaign, McOnly.HAND_OVER)
    return MenuRow(
        "conquer", text, lambda: items_for(document.campaign, records()), conquer, shown=is_offered
    )
