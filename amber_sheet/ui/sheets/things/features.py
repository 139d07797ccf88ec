"""A thing's features as tiles and tracks, in the groups that its model gives."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QHBoxLayout, QSizePolicy, QWidget

from amber_sheet.ui.forms.binding.binding import Binding, RowState, keep_space_when_hidden, shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import FormRole, MenuRow, Row
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.closed_option import ClosedOption
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, OneLine, set_look
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, AsWideAs, column, em, flow, grows, row, ruled
from amber_sheet.ui.forms.layout.palette import colour
from amber_sheet.ui.sheets.things.features_model import JOINED

TILE_WIDTH = 9.6
# In ems. With less room beside its name, a track has its rungs under it.
LEAST_FOR_RUNGS = 9


def feature_controls(
    model: FormModel, beside: Callable[[str], Sequence[QWidget]] = lambda key: ()
) -> QWidget:
    """`beside` gives what stands in a group's heading, for that group's key."""

    def one_group(key: str) -> QWidget:
        heading = ruled(flow(Caption(model, key, "section"), *beside(key), spacing=8), 2)
        return column(heading, _tiles_and_tracks(model, key), spacing=4)

    return column(
        repeated(flow(), model, "unknown", lambda key: Button(model, key, "link")),
        repeated(column(spacing=2), model, "groups", one_group),
        spacing=3,
    )


def room_controls(model: FormModel) -> QWidget:
    return repeated(column(), model, "room", lambda key: _tiles_and_tracks(model, key, name_width=4.5))


def _tiles_and_tracks(model: FormModel, key: str, name_width: float = 8.3) -> QWidget:
    return column(
        repeated(flow(cell=TILE_WIDTH, most=3, spacing=4), model, f"{key}:tiles", partial(_tile, model)),
        repeated(column(spacing=4), model, f"{key}:ladders", partial(Track, model, name_width)),
        spacing=4,
    )


def _detail(model: FormModel, key: str) -> QWidget:
    index = model.index_of(key)
    if model.data(index, FormRole.KIND) is MenuRow:
        return Picker(model, key, look="chip")
    return LineField(model, key, model.data(index), "detail", width=6.5)


def _tile(model: FormModel, key: str) -> QWidget:
    """A feature that stands alone. Its detail lies over the tile, so that asking for it moves nothing."""
    tile = ClosedOption(Tick(model, key, Shape.TILE))
    if not model.index_of(f"{key}:detail").isValid():
        return tile
    frame, detail = QWidget(), _detail(model, f"{key}:detail")
    over = row(STRETCH, detail) if isinstance(detail, Picker) else row(grows(detail))
    layout, sides = QGridLayout(frame), Qt.AlignmentFlag
    layout.setContentsMargins(0, 0, 0, 0)
    layout.addWidget(tile, 0, 0)
    over.setContentsMargins(3, 3, 3, 2)
    side = sides.AlignTop | sides.AlignRight if isinstance(detail, Picker) else sides.AlignBottom
    layout.addWidget(shown_with(model, f"{key}:detail", over), 0, 0, side)
    return frame


class Track(QFrame):
    """A ladder: its name, what its highest rung or the one pointed at gives, and its rungs on a line."""

    def __init__(self, model: FormModel, name_width: float, key: str) -> None:
        super().__init__()
        self._model, self._key, self._joined = model, key, set[QWidget]()
        self._name_width = name_width
        self._name, self._gist = OneLine(look="strong"), OneLine()
        self._rungs = repeated(flow(spacing=0), model, f"{key}:rungs", self._rung)
        details = repeated(flow(spacing=4), model, f"{key}:details", self._detail)
        self._box = layout = QHBoxLayout(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout.setContentsMargins(9, 2, 6, 2)
        layout.addWidget(AsWideAs(name_width, column(self._name, self._gist, spacing=0)))
        layout.addWidget(flow(self._rungs, details, spacing=4, apart=True), 1)
        Binding(self, model, key, Row, self._show)
        model.refreshed.connect(self._ticked)

    def _show(self, state: RowState) -> None:
        self._name.say(state.text, "strong")
        self._gist.say(state.note)
        set_look(self, state.look)

    def _ticked(self) -> None:
        self.update()

    def _rung(self, member: str) -> QWidget:
        rung = ClosedOption(Tick(self._model, member.removeprefix(JOINED), Shape.RUNG))
        rung.pointed.connect(self._point_at)
        self._joined |= {rung} if member.startswith(JOINED) else set()
        return rung

    def _detail(self, key: str) -> QWidget:
        return row(keep_space_when_hidden(_detail(self._model, key)))

    def _point_at(self, key: str) -> None:
        self._gist.say(self._model.data(self._model.index_of(key or self._key), FormRole.NOTE) or "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        way, is_wide = QBoxLayout.Direction, self.width() > (self._name_width + LEAST_FOR_RUNGS) * em(self)
        self._box.setDirection(way.LeftToRight if is_wide else way.TopToBottom)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        rungs = sorted(
            filter(QWidget.isVisible, self.findChildren(ClosedOption)), key=lambda one: (one.y(), one.x())
        )
        with QPainter(self) as painter:
            for pair in pairwise(rungs):
                start, end = (one.tick.mapTo(self, one.tick.disc().center()) for one in pair)
                if pair[1] in self._joined and start.y() == end.y():
                    painter.setPen(
                        QPen(colour("amber"), 2.5) if pair[1].tick.isChecked() else QPen(colour("faint"), 1)
                    )
                    painter.drawLine(start, end)
