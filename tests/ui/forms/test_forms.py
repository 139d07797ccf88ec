from copy import copy

import pytest
from PySide6.QtCore import Qt

import amber_sheet as amber
from amber_sheet.rules.building import editing
from amber_sheet.ui.forms.binding.binding import BindingError
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import optional
from amber_sheet.ui.forms.binding.rows import ItemRole, Row, TextRow, TickRow, part
from amber_sheet.ui.forms.controls.labels import Caption
from amber_sheet.ui.forms.controls.tick import Tick
from amber_sheet.ui.forms.layout.boxes import column


class Fixed(FormModel):
    def __init__(self, *rows):
        super().__init__()
        self.show(*rows)

    def show(self, *rows):
        self._given = rows
        self.refresh()

    def rows(self):
        return self._given


@pytest.mark.parametrize("row", [Row("other", ""), TextRow("key", "", "")])
def test_a_control_with_no_row_of_its_kind_is_an_error(qapp, row):
    with pytest.raises(BindingError, match="no TickRow called 'key'"):
        Tick(Fixed(row), "key")


def test_losing_its_row_is_an_error_unless_its_group_lets_it_go(qtbot):
    model = Fixed(part("some", True), Row("inner", "one"), Row("loose", ""))
    form = column(optional(model, "some", lambda: Caption(model, "inner")), Caption(model, "loose"))
    with qtbot.captureExceptions() as raised:
        model.show(part("some", False), Row("loose", ""))
        model.show(part("some", True), Row("inner", "two"), Row("loose", ""))
        assert (raised, form.findChild(Caption, "inner").text()) == ([], "two")
        model.show(part("some", False))
    assert [kind for kind, *_ in raised] == [BindingError]


def test_controls_read_the_model_and_not_its_rows(qapp):
    class Contrary(Fixed):
        def flags(self, index):
            return Qt.ItemFlag.NoItemFlags

        def data(self, index, role=ItemRole.DisplayRole):
            own = {ItemRole.DisplayRole: "Model's", ItemRole.CheckStateRole: Qt.CheckState.Checked}
            return own.get(role, super().data(index, role))

    tick = Tick(Contrary(TickRow("key", "Row's", False, print)), "key")
    assert (tick.accessibleName(), tick.isChecked(), tick.isEnabled()) == ("Model's", True, False)


def test_building_rows_changes_nothing(ui):
    list(ui.everywhere())
    ui.document.blockSignals(True)
    ui.document.become(editing.delete(amber.begin_session(ui.c), "bailiff"))
    for model in ui.window.findChildren(FormModel):
        before = {
            name: copy(value) if isinstance(value, dict | list) else value
            for name, value in vars(model).items()
        }
        assert list(model.rows()) == list(model.rows())
        assert vars(model) == before, model


def test_a_tick_that_is_refused_does_not_stay_ticked(qtbot):
    class Stubborn(FormModel):
        def rows(self):
            return [TickRow("tick", "Tick", False, lambda on: False)]

    (model := Stubborn()).refresh()
    qtbot.addWidget(tick := Tick(model, "tick"))
    tick.click()
    assert not tick.isChecked()
