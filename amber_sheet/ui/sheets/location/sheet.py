"""A location's sheet. One that is in a realm is built on that realm's."""

from amber_sheet.rules.model.records import Location
from amber_sheet.ui.sheets.things.land_sheet import LandSheet
from amber_sheet.ui.sheets.things.lands import LandsEditSheet


class LocationSheet(LandSheet):
    kind = Location


class LocationEditSheet(LandsEditSheet):
    kind = Location


PLAY, EDIT = LocationSheet, LocationEditSheet
