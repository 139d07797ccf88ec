"""The ledger as CSV that a spreadsheet opens correctly."""

import csv
import io
from collections.abc import Iterable

from amber_sheet.presentation.sentences.respect_text import reason_for
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.play.respect import Statement
from amber_sheet.text.direction import unisolated

HEADINGS = (
    "Session",
    "When",
    "Character",
    "Real",
    "Ephemeral",
    "Source",
    "Reason",
    "Real after",
    "Ephemeral after",
)


def ledger_csv(c: Campaign, lines: Iterable[Statement], *, decimal_comma: bool = False) -> bytes:
    """With `decimal_comma`, semicolons separate the cells, as spreadsheets in such locales expect."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    writer.writerow(HEADINGS)
    for line in lines:
        source = "" if line.source is None else c.name_of(line.source)
        who, when = _guarded_from_formula(c.name_of(line.character)), "before" if line.between else "during"
        writer.writerow(
            [
                line.session,
                when,
                who,
                *line.change,
                _guarded_from_formula(source),
                _guarded_from_formula(reason_for(c, line)),
                *line.after,
            ]
        )
    # Without the byte order mark, Excel takes the accents for something else.
    return text.getvalue().encode("utf-8-sig")


def _guarded_from_formula(text: str) -> str:
    text = unisolated(text)
    return (
        f"'{text}"
        if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
        else text
    )
