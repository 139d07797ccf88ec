"""Exports a character's two sheet classes: the one used during play, and the one used for editing."""

from amber_sheet.ui.sheets.character.edit import EditSheet
from amber_sheet.ui.sheets.character.play import PlaySheet

PLAY, EDIT = PlaySheet, EditSheet
