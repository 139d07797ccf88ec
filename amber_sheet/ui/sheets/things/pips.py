"""The two pips of each use or tribute, for one thing or for all the members of a realm."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import of_use, term
from amber_sheet.presentation.sentences.thing_text import TIMES, room_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Object, Thing
from amber_sheet.rules.sheets import counts
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import Row, TickRow
from amber_sheet.ui.forms.controls.closed_option import ClosedOption
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import row
from amber_sheet.ui.forms.layout.focus import one_stop


def pip_rows(
    c: Campaign, thing: Thing, apply: Callable[[str, Verb], bool], prefix: str = ""
) -> Iterator[Row]:
    def write(word: str, pip: int, on: bool) -> bool:
        count = pip if on else pip - 1
        return apply(f"{capital(word)}: {TIMES[count]}", lambda c: counts.set_count(c, thing.id, word, count))

    for word, times in counts.counts_of(thing).items():
        for pip in (1, 2):
            yield TickRow(
                f"{prefix}{word}:{pip}",
                f"{thing.title + ': ' if prefix else ''}{capital(word)}, {TIMES[pip]}",
                times >= pip,
                partial(write, word, pip),
                reason=counts.why_not_set_count(c, thing, word, pip),
                help=of_use(word) if isinstance(thing, Object) else term(word),
            )


def room_row(c: Campaign, thing: Thing, before: str = "") -> Row:
    is_over = counts.capacity_used(thing) > counts.capacity(c, thing)
    return Row("capacity", before + room_phrase(c, thing), look="warning" * is_over, help=term(thing.counted))


def pips(model: FormModel, key: str) -> QWidget:
    first, second = (Tick(model, f"{key}:{pip}", Shape.PIP) for pip in (1, 2))
    # While both are closed, the first is the stop that says why.
    return one_stop(row(ClosedOption(first), second, spacing=0))
