"""Names a character's two sheets: one to play from, and another to build on."""

from amber_sheet.ui.sheets.character.edit import EditSheet
from amber_sheet.ui.sheets.character.play import PlaySheet

PLAY, EDIT = PlaySheet, EditSheet
