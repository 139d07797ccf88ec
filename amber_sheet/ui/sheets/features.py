"""The controls for a thing's features. They follow the model, so they follow the campaign's catalog."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from amber_sheet.ui.forms.buttons import Button
from amber_sheet.ui.forms.fields import LineField
from amber_sheet.ui.forms.form_model import FormModel
from amber_sheet.ui.forms.groups import optional, repeated
from amber_sheet.ui.forms.labels import Caption
from amber_sheet.ui.forms.layout import STRETCH, column, em, flow, grows, row
from amber_sheet.ui.forms.pickers import Picker
from amber_sheet.ui.forms.roles import FormRole, Role
from amber_sheet.ui.forms.rows import MenuRow
from amber_sheet.ui.forms.tick import Shape, Tick


class LadderName(Caption):
    def __init__(self, model: FormModel, key: str) -> None:
        super().__init__(model, key, "muted")
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setContentsMargins(3, 6, 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(int(4.2 * em(self)), em(self))


def feature_controls(model: FormModel) -> QWidget:
    return column(
        repeated(flow(cell=10.5, most=3, spacing=4), model, "singles", partial(_single, model)),
        Caption(model, "remarks", "muted"),
        repeated(column(spacing=2), model, "ladders", partial(_ladder, model)),
        repeated(flow(), model, "unknown", lambda key: Button(model, key, "link")),
        spacing=2,
    )


def _detail(model: FormModel, key: str) -> QWidget:
    index = model.index_of(key)
    if model.data(index, FormRole.KIND) is MenuRow:
        return Picker(model, key)
    return LineField(model, key, model.data(index), width=9)


def _single(model: FormModel, key: str) -> QWidget:
    why = Caption(model, f"{key}:why", "muted")
    why.setContentsMargins(4, 0, 16, 0)
    details = repeated(column(), model, f"{key}:details", partial(_detail, model))
    return column(Tick(model, key), why, details, STRETCH, spacing=0)


def _ladder(model: FormModel, key: str) -> QWidget:
    def rung(id: str) -> QWidget:
        joined = id in model.data(model.index_of(f"{key}:joined"), Role.EditRole)
        return Tick(model, id, Shape.RUNG if joined else Shape.PILL)

    rungs = flow(
        repeated(flow(spacing=0), model, f"{key}:rungs", rung),
        repeated(flow(), model, f"{key}:details", partial(_detail, model)),
        Caption(model, f"{key}:why", "muted"),
        optional(model, f"{key}:one-climb", lambda: Button(model, f"{key}:climb", "link")),
        Picker(model, f"{key}:climbs", look="link"),
        spacing=4,
    )
    return row(LadderName(model, key), grows(rungs))
