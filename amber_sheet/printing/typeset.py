"""Carries out an order, as a PDF or as a picture of each page."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import typst

from amber_sheet.exchange.secrecy.gate import title_for_players
from amber_sheet.presentation.sentences.character_text import UNTIL
from amber_sheet.presentation.sentences.session_text import clock_phrase
from amber_sheet.printing.book import cover
from amber_sheet.printing.order import Order, attachment, why_not_print
from amber_sheet.printing.parts import parts_of
from amber_sheet.printing.progress import Progress, ProgressReport
from amber_sheet.printing.sheets import Data
from amber_sheet.printing.typst_run import TypstRun
from amber_sheet.printing.volumes import check_sheets_fit, volumes_of, weight
from amber_sheet.program.bundled import resource
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.filling import GAINED, NOTE, REASON, SPENT, STAMP
from amber_sheet.storage.attachment import ATTACHMENT, check_pdf_size
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.format.writing import write_campaign

PREVIEW_PARTS, PREVIEW_ITEMS, PREVIEW_LINES = 16, 24, 120
# About 250 pages.
MOST_AS_PICTURES = 100_000


class Printed(NamedTuple):
    # One PDF, or one PNG for each page.
    files: Sequence[bytes]
    warnings: Sequence[str] = ()
    # A preview of a long export shows only its beginning.
    partial: bool = False


def typeset_pdf(c: Campaign, order: Order, progress: Progress = lambda step: None) -> Printed:
    with _typst_run_for(c, order) as run:
        progress(ProgressReport("Gathering the sheets"))
        attached = attachment(c, order)
        parts = list(parts_of(c, order, attached))
        check_sheets_fit(parts)
        if attached:
            (run.folder / ATTACHMENT).write_bytes(write_campaign(attached))
        data = _document(c, order, parts) | {"attachment": ATTACHMENT if attached else None}
        # These two import pypdf, which a short PDF would only wait for.
        if order.kind == "fillable" and attached:
            from amber_sheet.printing.form import with_form  # noqa: PLC0415

            progress(ProgressReport("Typesetting", 1, 2))
            pdf = with_form(run.pdf(data), attached)
        elif len(volumes := volumes_of(parts)) > 1:
            from amber_sheet.printing.joining import typeset_and_join_volumes  # noqa: PLC0415

            pdf = typeset_and_join_volumes(run, data, volumes, progress)
        else:
            progress(ProgressReport("Typesetting", 1, 2))
            pdf = run.tagged_pdf(data)
        check_pdf_size(pdf)
        return Printed([pdf], run.warnings())


def typeset_pictures(
    c: Campaign, order: Order, progress: Progress = lambda step: None, *, ppi: int, preview: bool = False
) -> Printed:
    with _typst_run_for(c, order) as run:
        progress(ProgressReport("Gathering the sheets"))
        wanted = list(
            islice(parts_of(c, order, attachment(c, order)), PREVIEW_PARTS + 1 if preview else None)
        )
        parts = _shortened(wanted[:PREVIEW_PARTS]) if preview else wanted
        check_sheets_fit(parts)
        if weight(parts) > MOST_AS_PICTURES and not preview:
            raise RuleError("That is too long to print from here. Export a PDF, and print that.")
        progress(ProgressReport("Typesetting", 1, 2))
        pages = run.pictures(_document(c, order, parts), ppi)
        return Printed(pages, run.warnings(), parts != wanted)


def _document(c: Campaign, order: Order, parts: list[Data]) -> Data:
    if not parts:
        raise RuleError("Choose at least one sheet to print.")
    return {
        "parts": parts,
        "title": parts[0]["name"] if len(parts) == 1 else _title(c, order),
        "contents": order.kind == "book",
        "cover": cover(c, order.paper) if order.kind == "book" and not order.ink_saving else None,
    }


def _title(c: Campaign, order: Order) -> str:
    return c.title if order.mc else title_for_players(c)


@contextmanager
def _typst_run_for(c: Campaign, order: Order) -> Iterator[TypstRun]:
    """A run in a temporary folder that has the templates.

    Raises RuleError if the order cannot be printed, and FileError for a failure of Typst or the disk.
    """
    if reason := why_not_print(c, order):
        raise RuleError(reason)
    shared = {
        "campaign": _title(c, order) if c.name.strip() else "",
        "clock": clock_phrase(c).lower(),
        "paper": order.paper,
        "mc": order.mc,
        "ink_saving": order.ink_saving,
        "book": order.kind == "book",
        "harm_lasts": list(UNTIL.values()),
        "form": {"gained": GAINED, "spent": SPENT, "reason": REASON, "note": NOTE, "stamp": STAMP}
        if order.kind == "fillable"
        else None,
    }
    try:
        with tempfile.TemporaryDirectory(prefix="amber-sheet-") as folder:
            templates = resource("typst")
            # Not `copytree`, which would keep the permissions of a read-only installation.
            for template in templates.rglob("*.typ"):
                (copy := Path(folder, template.relative_to(templates))).parent.mkdir(exist_ok=True)
                shutil.copyfile(template, copy)
            yield TypstRun(Path(folder), shared)
    except OSError as error:
        raise FileError(
            f"The pages could not be prepared in the temporary folder. {error.strerror}."
        ) from None
    except typst.TypstError as error:
        raise FileError(f"The pages could not be typeset: {error.message}.") from None


def _shortened(value: Any, most: int = PREVIEW_LINES) -> Any:
    if isinstance(value, dict):
        return {
            key: _shortened(inner, PREVIEW_ITEMS if key == "items" else PREVIEW_LINES)
            for key, inner in value.items()
        }
    return [_shortened(inner) for inner in value[:most]] if isinstance(value, list) else value
