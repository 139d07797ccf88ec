"""Bringing in features, moves and house rules from another file."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.sentences.rules_text import entry_phrases
from amber_sheet.rules.building.library import Import, bring_in, imports
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.files import load
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import Row, TickRow, remark
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label, shortened
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.forms.layout.boxes import card

WIDTH = 38


def choose_and_bring_in(window: QWidget, document: Document, prompts: Prompts) -> None:
    if (path := prompts.file_to_open("Bring in from")) is None:
        return
    try:
        other = load(path)
    except FileError as error:
        prompts.tell(str(error))
        return
    if imports(document.campaign, other):
        BringInDialog(window, document, other, path.name).open()
    else:
        prompts.tell(f"This campaign already has all the features, moves and house rules of “{path.name}”.")


class ImportsModel(FormModel):
    def __init__(self, parent: QObject, mine: Campaign, other: Campaign) -> None:
        super().__init__(parent)
        self._mine, self._other, self.found = mine, other, imports(mine, other)
        # Nothing is overwritten or doubled unless it is ticked.
        self._ticks = [one.replaces is None and not one.namesake for one in self.found]

    @property
    def chosen(self) -> list[Import]:
        return [one for one, ticked in zip(self.found, self._ticks, strict=True) if ticked]

    def rows(self) -> Iterator[Row]:
        for n, one in enumerate(self.found):
            title, about = entry_phrases(self._other, one.entry)
            yield TickRow(f"import:{n}", shortened(title, 120), self._ticks[n], partial(self._tick, n))
            yield remark(f"import:{n}:about", shortened(about, 400))
            mine = one.replaces and " · ".join(filter(None, entry_phrases(self._mine, one.replaces)))
            twice = (
                "You have another feature of this name, and sheets would show both." if one.namesake else ""
            )
            yield remark(
                f"import:{n}:mine", f"It would replace yours. {shortened(mine, 400)}" if mine else twice
            )

    def _tick(self, n: int, on: bool) -> None:
        self._ticks[n] = on
        self.refresh()


class BringInDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, other: Campaign, name: str) -> None:
        super().__init__(parent, f"Bring in from {name}")
        self._document, self._name = document, name
        self._model = model = ImportsModel(self, document.campaign, other)
        model.refresh()
        cards = (
            card(
                Tick(model, key),
                Caption(model, f"{key}:about", "muted"),
                Caption(model, f"{key}:mine", "warning"),
                spacing=0,
                margin=5,
            )
            for key in (f"import:{n}" for n in range(len(model.found)))
        )
        about = Label(
            "Tick what is to come. A feature brings along those that it needs or excludes.", "muted"
        )
        body = scrolled(about, *cards, name="What would come")
        self.add_main_button("Bring in", self._bring_in)
        self.add_cancel_button()
        self.fill(body, size=(WIDTH, self.lines_to_show(body, WIDTH)))

    def _bring_in(self) -> None:
        verb = partial(bring_in, chosen=self._model.chosen)
        self._document.apply(f"Brought in from {self._name}", verb, Page.HOUSE_RULES)
        self.accept()
