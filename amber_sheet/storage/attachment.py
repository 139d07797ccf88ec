"""Reads back the campaign that one of our PDFs carries."""

import io
import logging

from amber_sheet.storage.errors import FileError
from amber_sheet.storage.limits import MAX_PDF_BYTES, MB

ATTACHMENT = "campaign.amber"


def is_pdf(content: bytes) -> bool:
    return content[:64].lstrip().startswith(b"%PDF-")


def check_pdf_size(content: bytes) -> None:
    if len(content) > MAX_PDF_BYTES:
        raise FileError(f"It is larger than the limit of {MAX_PDF_BYTES // MB} MB for a PDF.")


def attached(content: bytes) -> bytes:
    import pypdf  # noqa: PLC0415

    check_pdf_size(content)
    # Its complaints about a damaged PDF would reach the terminal beside our one message.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = pypdf.PdfReader(io.BytesIO(content))
        found = next((file.content for file in reader.attachment_list if file.name == ATTACHMENT), None)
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
    return found
