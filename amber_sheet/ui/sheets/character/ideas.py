"""Ideas for advances. One click takes an idea, with the holding that it pays for."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.building import advances
from amber_sheet.rules.building.advances import COSTS
from amber_sheet.rules.building.grants import granted_by
from amber_sheet.rules.building.ideas import (
    Idea,
    ideas,
    is_free,
    size_for,
    take_idea,
    why_not_idea,
    why_not_size,
)
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.parts import Advance
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS
from amber_sheet.rules.sheets.characters import trait_of
from amber_sheet.rules.sheets.creation import WORTH, advances_left, advances_wait, is_being_built
from amber_sheet.text.grammar import capital, signed, uncapital
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, group, one_of
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLine, section
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, em, flow, grows, row
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.pictures.painting import emblem_pixmap
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

MOST_SLOTS = 6


class IdeasModel(SheetModel[Character]):
    # An advance that the user is to fill in, and whether it is to be paid for.
    wants_dialog = Signal(object, bool)
    _wanted = ""

    def show(self, id: str) -> None:
        self._wanted = ""
        super().show(id)

    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        wanted, building = size_for(c, record, COSTS, self._wanted), is_being_built(c, record)
        for size, cost in COSTS.items():
            text = size if building or is_free(c, record, size) else f"{size} for {cost} experience"
            reason = why_not_size(c, record, size)
            choose = partial(self._want, size)
            yield one_of(
                f"size:{size}", text, size == wanted and not reason, choose, reason, term("advances")
            )
        majors, minors = divmod(advances_left(record) if advances_wait(c, record) else 0, WORTH["major"])
        slots = (["major"] * majors + ["minor"] * minors)[:MOST_SLOTS]
        yield group("slots", (f"slot:{n}" for n in range(len(slots))))
        for n, size in enumerate(slots):
            yield Row(f"slot:{n}", f"A {size} advance, still to take", help=term("starting-advances"))
        yield Row("starting", "", shown=building or advances_wait(c, record))
        for id, idea in ideas().items():
            yield from self._idea(c, record, f"idea:{id}", idea, size_for(c, record, idea.sizes, wanted))
        ask = partial(self._ask, wanted, not (is_free(c, record, wanted) or why_not_size(c, record, wanted)))
        yield ButtonRow("add-advance", "Something else", ask, help=term("advances"))

    def _idea(self, c: Campaign, who: Character, key: str, idea: Idea, size: str) -> Iterator[Row]:
        features = idea.sizes[size]
        gives = f"{capital(idea.about)}, as a {size} advance" + (
            f" with {features} features." if features else "."
        )
        help = term("ideas")._replace(title=idea.name, text=f"{gives} {idea.text or term('ideas').text}")
        take, reason = partial(self._take, idea, size), why_not_idea(c, who, idea, size)
        if idea.raises:
            traits = [
                MenuItem(trait, f"{capital(trait)}, now {signed(trait_of(who, trait))}")
                for trait in BASIC_TRAITS
                if not advances.why_not_raise(who, Advance(id="new"), trait)
            ]
            yield MenuRow(key, idea.name, traits.copy, take, reason=reason, help=help)
        else:
            yield ButtonRow(key, idea.name, take, reason=reason, help=help)

    def _want(self, size: str) -> None:
        self._wanted = size
        self.refresh()

    def _ask(self, size: str, paying: bool) -> None:
        self.wants_dialog.emit(Advance(id=new_id(), size=size), paying)

    def _take(self, idea: Idea, size: str, raises: str | None = None) -> None:
        advance = Advance(id=new_id(), size=size, raises=raises)
        if self.apply(f"Took {uncapital(idea.name)}", lambda c: take_idea(c, self.id, idea, advance)):
            for thing, _ in granted_by(self.document.campaign, advance.id)[:1]:
                self.document.navigator.wants_caret.emit(self.id, f"advance:{advance.id}:{thing.id}:name")


class Emblem(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(int(1.6 * em(self)), int(1.6 * em(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        side, shade = (
            round(self.width() * self.devicePixelRatioF()),
            colour("amber" if self.isEnabled() else "faint"),
        )
        with QPainter(self) as painter:
            painter.drawPixmap(self.rect(), emblem_pixmap(self._name, side, shade))


def idea_tiles(model: IdeasModel) -> QWidget:
    def tile(key: str, emblem: str, name: str, about: str) -> QWidget:
        words = column(OneLine(name, "strong"), OneLine(about), spacing=0)
        return RowTile(model, key, row(Emblem(emblem), grows(words), spacing=8), margin=4)

    tiles = flow(
        *(tile(f"idea:{id}", idea.emblem, idea.name, idea.about) for id, idea in ideas().items()),
        tile("add-advance", "quill-ink", "Something else", "name it, and say what it gives"),
        cell=11,
        most=3,
        spacing=5,
    )
    tiles.setObjectName("ideas")
    sizes = (Tick(model, f"size:{size}", Shape.PILL) for size in COSTS)
    return column(
        section(
            "Take an advance", Label("ideas of ours: agree them with your MC", "muted"), help=term("ideas")
        ),
        flow(Label("Take it as a ", "muted"), *sizes, spacing=0),
        tiles,
        STRETCH,
        spacing=4,
    )


def open_slots(model: IdeasModel) -> QWidget:
    return repeated(
        column(spacing=5), model, "slots", lambda key: card(Caption(model, key, "muted"), look="slot")
    )
