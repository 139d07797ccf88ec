"""Reading one of our PDFs: its attached campaign, and what was entered in its form."""

import io
import logging
from collections.abc import Iterable
from typing import Any, NamedTuple

from amber_sheet.exchange.filled_pdf.filled_sheet import Form
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.limits import MAX_DEPTH, MAX_PDF_BYTES, MB

ATTACHMENT = "campaign.amber"
# A fillable sheet's first page says this, in every release.
FORM_ADVICE = "save this PDF, and send it to your MC"
OFF = ("/Off", "Off", "")


def is_pdf(content: bytes) -> bool:
    return content[:64].lstrip().startswith(b"%PDF-")


def has_form(content: bytes) -> bool:
    """Whether a PDF may have a form, without parsing it. A compressed object stream could hide one."""
    return any(mark in content for mark in (b"/AcroForm", b"/ObjStm"))


def check_pdf_size(content: bytes) -> None:
    if len(content) > MAX_PDF_BYTES:
        raise FileError(f"It is larger than the limit of {MAX_PDF_BYTES // MB} MB for a PDF.")


class PdfContents(NamedTuple):
    # None if the PDF carries no campaign.
    attachment: bytes | None
    form: Form
    # Whether its pages are those of a fillable sheet, though neither its form nor its attachment is left.
    was_fillable: bool = False


def contents_of(content: bytes) -> PdfContents:
    """Raises FileError if the PDF is too large, encrypted or damaged."""
    import pypdf  # noqa: PLC0415

    check_pdf_size(content)
    # Its complaints about a damaged PDF would reach the terminal beside our one message.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = pypdf.PdfReader(io.BytesIO(content))
        found = next((file.content for file in reader.attachment_list if file.name == ATTACHMENT), None)
        # A viewer may leave the form's own list of fields out of date, but never the pages.
        form = _read_form(mark.get_object() for page in reader.pages for mark in page.annotations or ())
        pages = reader.pages[:1] if found is None and form.is_flat else []
        advice = "".join(FORM_ADVICE.split())
        return PdfContents(found, form, any(advice in "".join(page.extract_text().split()) for page in pages))
    except (pypdf.errors.LimitReachedError, MemoryError):
        raise FileError("What this PDF holds is larger than the limit.") from None
    except (pypdf.errors.DependencyError, pypdf.errors.FileNotDecryptedError):
        raise FileError(
            "This PDF is encrypted. Ask for the .amber file, or for the PDF as it was made."
        ) from None
    except Exception:  # A damaged PDF can raise nearly anything.
        raise FileError("This PDF is damaged.") from None


def _read_form(annotations: Iterable[Any]) -> Form:
    texts, ticks, marks = dict[str, str](), dict[str, set[bool]](), list[str]()
    for mark in (one for one in annotations if isinstance(one, dict)):
        kind = _entry(mark, "/Subtype")
        if kind == "/Widget":
            chain = _with_parents(mark)
            name = ".".join(filter(None, (_text(_entry(field, "/T")) for field in reversed(chain))))
            if _inherited(chain, "/FT") == "/Btn":
                states = (_inherited(chain, "/V"), _entry(mark, "/AS"))
                ticks[name] = {state not in OFF for state in states if state is not None} or {False}
            else:
                texts[name] = _text(_inherited(chain, "/V"))
        elif kind not in ("/Link", "/Popup", "/FileAttachment"):
            marks.append(_text(_entry(mark, "/Contents")))
    return Form(texts, ticks, marks)


def _entry(group: Any, key: str) -> Any:
    from pypdf.generic import is_null_or_none  # noqa: PLC0415

    return None if is_null_or_none(value := group.get(key)) else value.get_object()


def _with_parents(widget: Any) -> list[Any]:
    chain = [widget]
    while len(chain) < MAX_DEPTH and (parent := _entry(chain[-1], "/Parent")):
        chain.append(parent)
    return chain


def _inherited(chain: Iterable[Any], key: str) -> Any:
    return next((value for field in chain if (value := _entry(field, key)) is not None), None)


def _text(value: Any) -> str:
    from pypdf.generic import StreamObject, create_string_object  # noqa: PLC0415

    value = create_string_object(value.get_data()) if isinstance(value, StreamObject) else value
    return str(value) if isinstance(value, str) else ""
