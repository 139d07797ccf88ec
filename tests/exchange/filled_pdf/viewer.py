"""Fills in a PDF through pdfium's form calls, by clicks and keys, as Chrome does."""

import ctypes
import io

import pypdf
import pypdfium2
from pypdfium2 import raw


def widgets_in(document):
    """Each box's page number and dictionary, by its full name."""
    marks = (
        (n, mark.get_object()) for n, page in enumerate(document.pages) for mark in page.annotations or ()
    )
    return {
        (mark["/Parent"]["/T"] + "." if "/Parent" in mark else "") + mark["/T"]: (n, mark)
        for n, mark in marks
        if mark["/Subtype"] == "/Widget"
    }


def boxes_in(pdf):
    """Each box's page and rectangle, by name."""
    widgets = widgets_in(pypdf.PdfReader(io.BytesIO(pdf)))
    return {name: (n, [float(side) for side in mark["/Rect"]]) for name, (n, mark) in widgets.items()}


def filled(pdf, *clicked, **typed):
    """A keyword is the last part of a text box's name. What was in that box is typed over."""
    boxes = boxes_in(pdf)
    texts = {name: typed[key] for name in boxes if (key := name.rpartition(".")[2]) in typed}
    assert len(texts) == len(typed)
    with pypdfium2.PdfDocument(pdf) as document:
        document.init_forms()
        # Each page is loaded once, as in a viewer. Loaded again, its boxes would be saved with no drawing.
        form, pages = document.formenv, list(document)
        for name in (*clicked, *texts):
            n, (left, bottom, right, top) = boxes[name]
            for event in (raw.FORM_OnMouseMove, raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
                event(form, pages[n], 0, (left + right) / 2, (bottom + top) / 2)
            if name in texts:
                raw.FORM_SelectAllText(form, pages[n])
                raw.FORM_ReplaceSelection(form, pages[n], (ctypes.c_ushort * 1)(0))
                for unit in memoryview(texts[name].replace("\n", "\r").encode("utf-16-le")).cast("H"):
                    raw.FORM_OnChar(form, pages[n], unit, 0)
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


def rewritten(pdf, change):
    """The PDF after `change` has had a pypdf writer of it, and its widgets by name."""
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf))
    change(writer, {name: mark for name, (_, mark) in widgets_in(writer).items()})
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def without_attachment(pdf):
    def drop(writer, widgets):
        for key in ("/Names", "/AF"):
            writer.root_object.pop(key, None)

    return rewritten(pdf, drop)


def ink_in(pdf, name, widgets=True):
    """How many dark pixels a viewer shows inside a box, which may be one that draws no widgets."""
    n, (left, bottom, right, top) = boxes_in(pdf)[name]
    with pypdfium2.PdfDocument(pdf) as document:
        if widgets:
            document.init_forms()
        width, height = document[n].get_size()
        crop = (left + 2, bottom + 2, width - right + 2, height - top + 2)
        picture = document[n].render(scale=2, crop=crop, draw_annots=widgets).to_pil().convert("L")
    return sum(picture.histogram()[:100])
