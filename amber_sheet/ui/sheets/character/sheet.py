"""A character's PLAY and EDIT, where they are looked for by name."""

from amber_sheet.ui.sheets.character.edit import EditSheet
from amber_sheet.ui.sheets.character.play import PlaySheet

PLAY, EDIT = PlaySheet, EditSheet
