"""Reads back the campaign that one of our PDFs carries, and what is filled in on it."""

import io
import logging
from typing import Any, NamedTuple

from amber_sheet.storage.errors import FileError
from amber_sheet.storage.limits import MAX_DEPTH, MAX_PDF_BYTES, MB

ATTACHMENT = "campaign.amber"


def is_pdf(content: bytes) -> bool:
    return content[:64].lstrip().startswith(b"%PDF-")


def has_form(content: bytes) -> bool:
    """Or may have one: a viewer can pack it away out of sight."""
    return any(mark in content for mark in (b"/AcroForm", b"/ObjStm"))


def check_pdf_size(content: bytes) -> None:
    if len(content) > MAX_PDF_BYTES:
        raise FileError(f"It is larger than the limit of {MAX_PDF_BYTES // MB} MB for a PDF.")


class Contents(NamedTuple):
    attachment: bytes
    # What the form's boxes hold, by name. One that is not ticked holds nothing.
    boxes: dict[str, str]


def contents_of(content: bytes) -> Contents:
    import pypdf  # noqa: PLC0415

    check_pdf_size(content)
    # Its complaints about a damaged PDF would reach the terminal beside our one message.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = pypdf.PdfReader(io.BytesIO(content))
        found = next((file.content for file in reader.attachment_list if file.name == ATTACHMENT), None)
        # A viewer may leave the form's own list of fields out of date, but never the pages.
        marks = (mark.get_object() for page in reader.pages for mark in page.annotations or ())
        boxes = dict(_box(mark) for mark in marks if found and mark and mark.get("/Subtype") == "/Widget")
    except (pypdf.errors.LimitReachedError, MemoryError):
        raise FileError("What this PDF holds is larger than the limit.") from None
    except (pypdf.errors.DependencyError, pypdf.errors.FileNotDecryptedError):
        raise FileError(
            "This PDF is encrypted. Ask for the .amber file, or for the PDF as it was made."
        ) from None
    except Exception:  # A damaged PDF can raise nearly anything.
        raise FileError("This PDF is damaged.") from None
    if found is None:
        raise FileError("This PDF has no Amber Sheet attachment, only pages. Ask for the .amber file.")
    return Contents(found, boxes)


def _box(widget: Any) -> tuple[str, str]:
    from pypdf.generic import StreamObject, create_string_object  # noqa: PLC0415

    names, field = list[str](), widget
    while field is not None and len(names) < MAX_DEPTH:
        names.insert(0, field.get("/T", ""))
        field = field.get("/Parent") and field["/Parent"]
    value = widget.get_inherited("/V")
    if widget.get_inherited("/FT") == "/Btn":
        value = "" if (value or widget.get("/AS")) in (None, "/Off", "Off", "") else "ticked"
    elif isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    return ".".join(filter(None, names)), value if isinstance(value, str) else ""
