"""Where a secret is named, and how players read that sentence."""

from collections.abc import Iterator

from amber_sheet.exchange.secrecy.veiled_notes import NoteVeiler
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.presentation.sentences.tie_text import title_of
from amber_sheet.rules.building.slips import ReadText, Slip, unanswered_slips
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import NotePage
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.text.grammar import uncapital

PLACES = {"name": "The campaign's name", "notes": "The campaign's notes", "rules": "A rule of this table"}


def place_of_text(c: Campaign, text: ReadText) -> str:
    """Say where a text stands, such as "The Black Road, stage 2"."""
    if (record := c.records.get(text.record)) is None:
        return PLACES.get(text.field, "The log")
    if isinstance(record, NotePage) and record.session is not None and record.author is None:
        return f"Session {record.session}'s {'recap' if text.field == 'notes' else 'title'}"
    if text.field in ("notes", "name"):
        return title_of(c, record)
    field = f"stage {text.stage}" if text.stage else uncapital(declarations(type(record))[text.field].label)
    return f"{title_of(c, record)}, {field}"


def slip_as_read(c: Campaign, slip: Slip) -> str:
    words = NoteVeiler(c, concealed(c)).veiled(slip.sentence, players_own=slip.text.is_a_players)
    return plain_words(c, words)


def slip_warnings(c: Campaign) -> Iterator[str]:
    """Tell of each typed secret name that the MC has not been asked about, for a command that cannot ask."""
    for slip in unanswered_slips(c):
        veiled = f"“{slip.typed}” is veiled in “{plain_words(c, slip.sentence)}”"
        yield f"{place_of_text(c, slip.text)}: {veiled}"
