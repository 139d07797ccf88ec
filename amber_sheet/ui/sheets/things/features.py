"""The controls for choosing a thing's features, and the pips."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import FormRole, MenuRow
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.closed_option import ClosedOption, GateHint
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, em, flow, grows, row
from amber_sheet.ui.forms.layout.focus import one_stop
from amber_sheet.ui.sheets.things.features_model import JOINED


class LadderName(Caption):
    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__(model, key, "muted")
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setContentsMargins(3, 6, 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(int(3.7 * em(self)), em(self))


def feature_controls(model: FormModel, *more: QWidget) -> QWidget:
    """`more` goes below the features that are on no ladder and ask for no detail."""
    return column(
        repeated(flow(), model, "unknown", lambda key: Button(model, key, "link")),
        repeated(
            flow(cell=9.5, most=3, spacing=2), model, "singles", lambda key: ClosedOption(Tick(model, key))
        ),
        *more,
        repeated(column(spacing=2), model, "asking", partial(_feature_with_detail, model)),
        repeated(column(spacing=2), model, "ladders", partial(Ladder, model)),
        Caption(model, "own-mark", "muted"),
        spacing=3,
    )


def _detail(model: FormModel, key: str) -> QWidget:
    index = model.index_of(key)
    if model.data(index, FormRole.KIND) is MenuRow:
        return Picker(model, key)
    return LineField(model, key, model.data(index), width=11)


def _feature_with_detail(model: FormModel, key: str) -> QWidget:
    detail = _detail(model, f"{key}:detail")
    tick = column(STRETCH, ClosedOption(Tick(model, key)), STRETCH, spacing=0)
    return flow(tick, grows(row(detail, STRETCH), 2), cell=9.5, most=2, spacing=2)


class Ladder(QWidget):
    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__()
        self._model, self._hint = model, GateHint(model)
        rungs = flow(
            repeated(flow(spacing=0), model, f"{key}:rungs", self._rung),
            repeated(flow(spacing=4), model, f"{key}:details", partial(_detail, model)),
            spacing=4,
        )
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(LadderName(model, key))
        layout.addWidget(rungs)
        layout.addWidget(self._hint, 1)

    def _rung(self, member: str) -> QWidget:
        shape = Shape.RUNG if member.startswith(JOINED) else Shape.PILL
        gate = ClosedOption(Tick(self._model, member.removeprefix(JOINED), shape), round=True)
        gate.pointed.connect(self._hint.point_at)
        return gate

    def leaveEvent(self, event: QEvent) -> None:
        self._hint.point_at("")


def pips(model: FormModel, key: str) -> QWidget:
    """The two pips of a use or a tribute."""
    first, second = (Tick(model, f"{key}:{pip}", Shape.PIP) for pip in (1, 2))
    # While both are closed, the gate is the stop that says why.
    return one_stop(row(ClosedOption(first, round=True), second, spacing=0))
