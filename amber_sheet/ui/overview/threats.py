"""The threats in motion on the table's page, each with what it will do next."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Threat
from amber_sheet.rules.permissions import may_add
from amber_sheet.rules.plot.threats import threats_in_motion
from amber_sheet.text.grammar import counted
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.record_actions import create_record
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, remark
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.labels import Caption, section
from amber_sheet.ui.forms.layout.boxes import column
from amber_sheet.ui.sheets.common.threats import threat_cards, threat_rows

MOST_THREATS = 6


class ThreatListModel(CampaignForm):
    def follow(self, changes: Changes) -> bool:
        return bool(changes.records)

    def build(self, c: Campaign) -> Iterator[Row]:
        moving = threats_in_motion(c)
        yield from threat_rows(self.document, moving[:MOST_THREATS])
        more = max(0, len(moving) - MOST_THREATS)
        yield remark("more-threats", f"The outline has {counted(more, 'other')}." if more else "")
        add = partial(create_record, self.document, Threat.kind, None)
        yield ButtonRow("new-threat", "Add", add, spoken="Add a threat", help=term("threat"))
        yield ButtonRow(
            "first-threat", "Add a threat", add, shown=may_add(c, Threat) and not moving, help=term("threat")
        )


def threat_list(model: ThreatListModel) -> QWidget:
    listed = column(
        section("Threats", Button(model, "new-threat", "small-link"), help=term("threat")),
        threat_cards(model),
        Caption(model, "more-threats", "muted"),
        spacing=4,
    )
    return column(shown_with(model, "threats", listed), Button(model, "first-threat", "small-link"))
