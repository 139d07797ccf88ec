"""Turns the boxes on a typeset character sheet into PDF form fields.

Text fields start empty, since some viewers would save pre-filled text as question marks. The one exception is
the stamp, a read-only field that identifies the sheet.
"""

import io
from collections.abc import Iterator
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    ContentStream,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    TextStringObject,
)

from amber_sheet.exchange.filled_pdf.filled_sheet import ticks_of
from amber_sheet.exchange.filled_pdf.sheet_stamp import stamp_of
from amber_sheet.printing.placeholder_links import take_placeholder_links
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.filling import STAMP, TEXT_BOXES
from amber_sheet.rules.model.records import Character

PRINTS, READ_ONLY, MANY_LINES = 4, 1, 1 << 12
TWO_LINES = 30
LETTERS, STAMP_LETTERS = "/Helv 11 Tf 0 g", "/Helv 7 Tf 0.35 g"
FONTS = {
    "/Font": {
        "/Helv": {
            "/Type": "/Font",
            "/Subtype": "/Type1",
            "/BaseFont": "/Helvetica",
            "/Encoding": "/WinAnsiEncoding",
        }
    }
}
LABELS = TEXT_BOXES | {STAMP: "This sheet's number, for Amber Sheet"}
# Both are drawn in a box whose side is 10. The blank covers any tick that is printed under the box.
BLANK = "1 g 0.9 0.9 8.2 8.2 re f"
TICK = f"{BLANK} 0 G 1.5 w 1 J 1 j 2.2 5 m 4.2 2.6 l 7.9 7.6 l S"


def with_form(pdf: bytes, copy: Campaign) -> bytes:
    assert copy.copy
    writer = PdfWriter(clone_from=io.BytesIO(pdf), keep_initial_header=True)
    ticks, fields = ticks_of(copy.the(Character, copy.copy.character)), dict[str, Any]()
    looks = {"/Yes": _drawing(writer, TICK, 10, 10), "/Off": _drawing(writer, BLANK, 10, 10)}
    tags = dict(_tags(writer.root_object["/StructTreeRoot"]))
    for page, widget, name in take_placeholder_links(writer.pages, "field"):
        label = LABELS.get(name) or name.replace(".", ": ").capitalize()
        group, _, own_name = name.rpartition(".")
        said: dict[str, Any] = {"/Subtype": "/Widget", "/T": own_name, "/TU": label, "/F": PRINTS}
        if name in ticks:
            state = "/Yes" if ticks[name] else "/Off"
            said |= {"/FT": "/Btn", "/V": state, "/DV": state, "/AS": state, "/AP": {"/N": looks}}
            said |= {"/MK": {"/BG": [1]}} if ticks[name] else {}
        else:
            said |= _text_box(writer, widget, stamp_of(copy) if name == STAMP else "")
        widget.update(_pdf_value(said | {"/P": page.indirect_reference}))
        tags[widget.indirect_reference.idnum].update(_pdf_value({"/S": "/Form", "/Alt": label}))
        if not group:
            fields[name] = widget.indirect_reference
            continue
        if group not in fields:
            fields[group] = writer._add_object(_pdf_value({"/T": group, "/Kids": []}))
        widget[NameObject("/Parent")] = fields[group]
        fields[group].get_object()["/Kids"].append(widget.indirect_reference)
    form = {
        "/Fields": list(fields.values()),
        "/DA": TextStringObject(LETTERS),
        "/DR": FONTS,
        "/NeedAppearances": BooleanObject(False),
    }
    writer.root_object.update(_pdf_value({"/AcroForm": form}))
    writer.write(filled := io.BytesIO())
    return filled.getvalue()


def _text_box(writer: PdfWriter, widget: Any, fixed: str) -> dict[str, Any]:
    """The entries that make `widget` a text field, which is read-only if it has `fixed` text.

    Each field gets its own appearance stream, since some viewers write into that stream.
    """
    left, bottom, right, top = map(float, widget["/Rect"])
    width, height = abs(right - left), abs(top - bottom)
    words = f"BT {STAMP_LETTERS} 1 2 Td ({fixed}) Tj ET" if fixed else ""
    return {
        "/FT": "/Tx",
        "/DA": TextStringObject(STAMP_LETTERS if fixed else LETTERS),
        "/Ff": READ_ONLY if fixed else MANY_LINES if height > TWO_LINES else 0,
        "/AP": {"/N": _drawing(writer, f"/Tx BMC {words} EMC", width, height)},
        **({"/V": fixed, "/DV": fixed} if fixed else {}),
    }


def _tags(element: Any) -> Iterator[tuple[int, Any]]:
    """Yield (object number, tag) for each annotation under `element` in the tag tree."""
    kids = element["/K"] if "/K" in element else []  # noqa: SIM401, since `get` would not follow a reference
    for kid in (one.get_object() for one in (kids if isinstance(kids, list) else [kids])):
        if isinstance(kid, dict) and "/Obj" in kid:
            yield kid["/Obj"].indirect_reference.idnum, element
        elif isinstance(kid, dict):
            yield from _tags(kid)


def _drawing(writer: PdfWriter, strokes: str, width: float, height: float) -> Any:
    stream = ContentStream(None, writer)
    stream.set_data(strokes.encode())
    frame = {"/Type": "/XObject", "/Subtype": "/Form", "/BBox": [0, 0, width, height], "/Resources": FONTS}
    stream.update(_pdf_value(frame))
    return writer._add_object(stream)


def _pdf_value(plain: Any) -> Any:
    """A string that begins with "/" becomes a PDF name."""
    if type(plain) is dict:
        return DictionaryObject({NameObject(key): _pdf_value(value) for key, value in plain.items()})
    if type(plain) is list:
        return ArrayObject(map(_pdf_value, plain))
    if type(plain) is str:
        return NameObject(plain) if plain.startswith("/") else TextStringObject(plain)
    if type(plain) is float:
        return FloatObject(plain)
    return NumberObject(plain) if type(plain) is int else plain
