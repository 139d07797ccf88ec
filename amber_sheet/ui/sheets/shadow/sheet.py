"""A shadow's sheet. One that is in a realm is built on that realm's."""

from amber_sheet.rules.model.records import Shadow
from amber_sheet.ui.sheets.things.land_sheet import LandSheet
from amber_sheet.ui.sheets.things.lands import LandsEditSheet


class ShadowSheet(LandSheet):
    kind = Shadow


class ShadowEditSheet(LandsEditSheet):
    kind = Shadow


PLAY, EDIT = ShadowSheet, ShadowEditSheet
