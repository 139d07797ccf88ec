"""What the sheets of objects, lands and realms share: the bar of what is left, and a thing's limits."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.grant_text import grant_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.grants import remove_grant
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Record, Thing
from amber_sheet.rules.model.values import declarations
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, NumberRow, Row, group
from amber_sheet.ui.forms.controls.buttons import Button, PushButton
from amber_sheet.ui.forms.controls.labels import Caption, Label, labelled, section, shortened
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.layout.boxes import beside_or_under, card, column, flow, grows, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.sheets.common.sheet import Sheet, field_control
from amber_sheet.ui.sheets.common.sheet_model import FieldsModel, SheetModel
from amber_sheet.ui.sheets.common.spending import LeftToSpendModel

NO_LIMIT = -1
LIMIT_FIELDS = ("allowance_note", "extra", "extra_note")


class LimitsModel(SheetModel[Thing]):
    def rows_for(self, c: Campaign, record: Thing) -> Iterator[Row]:
        label, allowance = declarations(Thing)["allowance"].label, record.allowance
        yield NumberRow(
            "allowance",
            label,
            NO_LIMIT if allowance is None else allowance,
            self._allow,
            help=term("allowance"),
        )
        yield group("grants", (f"grant:{n}" for n in range(len(record.grants))))
        for n, grant in enumerate(record.grants):
            text = grant_phrase(c, record, grant)
            remove = partial(
                self.apply, "Removed a grant", partial(remove_grant, thing=record.id, grant=grant.id)
            )
            yield Row(f"grant:{n}", capital(text), help=term("grant"))
            yield ButtonRow(f"grant:{n}:remove", "×", remove, spoken=f"Remove {text}")

    def _allow(self, picks: int) -> bool:
        change = partial(editing.edit, id=self.id, allowance=None if picks == NO_LIMIT else picks)
        return self.apply("Changed the allowance", change, "allowance")


def limit_controls(dialog: QWidget, document: Document, thing: Thing) -> Iterator[QWidget]:
    limits, fields = LimitsModel(document, Thing, thing.id), FieldsModel(document, Thing, thing.id)
    for model in (limits, fields):
        model.setParent(dialog)
        model.set_awake(True)

    def grant(key: str) -> QWidget:
        return row(grows(Caption(limits, key)), Button(limits, f"{key}:remove", "quiet"))

    yield section(f"Features allowed for {shortened(thing.title, 30)}")
    yield repeated(column(spacing=0), limits, "grants", grant)
    yield Label("An advance or a scheme adds features here. What you set below is added to those.", "muted")
    yield labelled(limits, Stepper(limits, "allowance", NO_LIMIT, lowest_means="no limit"))
    yield from (field_control(fields, name) for name in LIMIT_FIELDS)


def spending_bar(sheet: Sheet, features: SheetModel[Thing]) -> QWidget:
    """What is left to spend, which stays in view under the page."""
    build = sheet.add_model(LeftToSpendModel(sheet.document, Record, sheet.id))
    build.beside = features
    features.refreshed.connect(lambda: build.refresh())
    build.refresh()
    looks = {"picks": "strong", "meter": "amber", "picks-from": "muted"}
    left = flow(*(Caption(features, key, look) for key, look in looks.items()), spacing=16)
    limit = explained(PushButton("Change the limit…", sheet.show_details, "small-link"), term("allowance"))
    buttons = flow(
        Button(features, "surprise", "small-link"),
        shown_with(sheet.head, "in-play", limit),
        shown_with(
            build, "building", row(Button(build, "back-to-build"), Button(build, "next-thing", "primary"))
        ),
        spacing=10,
    )
    line = beside_or_under(Readable("Left to spend", left), buttons, 34)
    line.setContentsMargins(17, 0, 17, 0)
    return explained(card(line, look="band", margin=4), term("left-to-spend"))
