"""The editor for what an advance or a scheme gives: new things, picks, and extra uses or tributes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.grant_text import first_grant_phrase
from amber_sheet.rules.building.grants import Gift, with_gifts
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Location, Object, Shadow
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.sheets.features import allowance_of
from amber_sheet.rules.sheets.holdings import things_of
from amber_sheet.text.grammar import counted
from amber_sheet.ui.document.record_actions import items_for
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    NumberRow,
    Row,
    TextRow,
    group,
    remark,
)
from amber_sheet.ui.forms.controls.buttons import Button, full_width
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.icons import row_icon
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.layout.boxes import card, column, flow, grows, row
from amber_sheet.ui.forms.layout.focus import focus_first_control


class GiftsModel(FormModel):
    """A draft of the gifts, which leaves the campaign alone.

    `source` is the id of the advance or scheme, and `to` that of the character who gets them.
    """

    # Emitted when a gift is added, with the key of the control that should take the caret.
    added = Signal(str)

    def __init__(
        self, parent: QObject, c: Campaign, source: str, to: str | None, gifts: Sequence[Gift]
    ) -> None:
        super().__init__(parent)
        self._campaign, self._source, self._to = c, source, to
        self.gifts = list(gifts)

    def rows(self) -> Iterator[Row]:
        after = with_gifts(self._campaign, self._source, self._to, self.gifts)
        yield group("gifts", (f"gift:{n}" for n in range(len(self.gifts))))
        for n, gift in enumerate(self.gifts):
            key, thing, change = f"gift:{n}", after.thing(gift.thing), partial(self._change, n)
            allowance, extras = allowance_of(thing), f"extra {thing.counted}"
            yield Row(key, thing.title, shown=not gift.new)
            yield Row(f"{key}:icon", thing.kind)
            yield TextRow(
                f"{key}:name",
                f"Name of the new {thing.kind}",
                gift.name,
                partial(change, "name"),
                shown=bool(gift.new),
            )
            yield NumberRow(
                f"{key}:picks",
                f"Features for {thing.title}",
                gift.picks,
                partial(change, "picks"),
                help=term("picks"),
            )
            yield NumberRow(
                f"{key}:extra",
                f"{extras} for {thing.title}",
                gift.extra,
                partial(change, "extra"),
                help=term("extra"),
            )
            yield Row(f"{key}:extras", extras)
            yield Row(
                f"{key}:result",
                "no limit on its features"
                if allowance is None
                else f"{counted(allowance, 'feature')} in all",
            )
            yield remark(f"{key}:pays", first_grant_phrase(self._campaign, gift))
            yield ButtonRow(
                f"{key}:remove", "×", partial(self._remove, n), spoken=f"Give nothing to {thing.title}"
            )
        yield MenuRow("add-gift", "+ Features, or a new thing", self._choices, self._add, help=term("grant"))

    def _choices(self) -> list[MenuItem[Gift]]:
        c, given = self._campaign, {gift.thing for gift in self.gifts}
        things = [thing for thing in things_of(c, self._to or "") if thing.id not in given]
        return [
            *(MenuItem(Gift(id, picks=1), title) for id, title in items_for(c, things)),
            *(
                MenuItem(Gift(new_id(), picks=1, new=kind.kind), f"A new {kind.kind}")
                for kind in (Object, Shadow, Location)
            ),
        ]

    def _add(self, gift: Gift) -> None:
        self.gifts.append(gift)
        self.refresh()
        self.added.emit(f"gift:{len(self.gifts) - 1}:{'name' if gift.new else 'picks'}")

    def _change(self, n: int, field: str, value: Any) -> None:
        self.gifts[n] = replace(self.gifts[n], **{field: value})
        self.refresh()

    def _remove(self, n: int) -> None:
        del self.gifts[n]
        self.refresh()


def gift_controls(model: GiftsModel, hint: str = "Name it") -> QWidget:

    def one(key: str) -> QWidget:
        name = (grows(Caption(model, key, "strong")), grows(LineField(model, f"{key}:name", hint)))
        amounts = flow(
            row(Stepper(model, f"{key}:picks", 0, 99), Label("features to choose", "muted")),
            row(Stepper(model, f"{key}:extra", 0, 99), Caption(model, f"{key}:extras", "muted")),
            spacing=14,
        )
        return card(
            row(row_icon(model, f"{key}:icon"), *name, Button(model, f"{key}:remove", "quiet")),
            row(amounts, grows(OneLineCaption(model, f"{key}:result", right=True))),
            Caption(model, f"{key}:pays", "muted"),
            margin=6,
            spacing=3,
        )

    model.refresh()
    controls = column(
        repeated(column(), model, "gifts", one), full_width(Picker(model, "add-gift", look="invitation"))
    )
    model.added.connect(lambda key: focus_first_control(controls.findChildren(QWidget, key)[0]))
    return controls
