"""Fills in a PDF through pdfium's form calls, by clicks and keys, as Chrome does."""

import ctypes
import io

import pypdf
import pypdfium2
from pypdfium2 import raw


def boxes_in(pdf):
    """Each box's page and rectangle, by name."""
    pages = enumerate(pypdf.PdfReader(io.BytesIO(pdf)).pages)
    marks = ((n, mark.get_object()) for n, page in pages for mark in page.annotations or ())
    return {mark["/T"]: (n, [float(side) for side in mark["/Rect"]]) for n, mark in marks}


def filled(pdf, *clicked, **typed):
    """A keyword is the last part of a text box's name. What was in that box is typed over."""
    boxes = boxes_in(pdf)
    texts = {name: typed[key] for name in boxes if (key := name.rpartition(".")[2]) in typed}
    assert len(texts) == len(typed)
    with pypdfium2.PdfDocument(pdf) as document:
        document.init_forms()
        form = document.formenv
        for name in (*clicked, *texts):
            n, (left, bottom, right, top) = boxes[name]
            page = document[n]
            for event in (raw.FORM_OnMouseMove, raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
                event(form, page, 0, (left + right) / 2, (bottom + top) / 2)
            if name in texts:
                raw.FORM_SelectAllText(form, page)
                raw.FORM_ReplaceSelection(form, page, (ctypes.c_ushort * 1)(0))
                for unit in memoryview(texts[name].replace("\n", "\r").encode("utf-16-le")).cast("H"):
                    raw.FORM_OnChar(form, page, unit, 0)
            raw.FORM_ForceToKillFocus(form)
        document.save(saved := io.BytesIO())
    return saved.getvalue()


def flattened(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        document.init_forms()
        for page in document:
            page.flatten()
        document.save(saved := io.BytesIO())
    return saved.getvalue()
