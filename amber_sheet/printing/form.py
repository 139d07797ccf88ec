"""Makes the boxes that the template has marked into a form.

No text is filled in beforehand, since some viewers would save it as question marks.
"""

import io
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    ContentStream,
    DictionaryObject,
    NameObject,
    NumberObject,
    TextStringObject,
)

from amber_sheet.exchange.filled_sheet import ticks_of
from amber_sheet.printing.marks import marks
from amber_sheet.rules.model.filling import TEXT_BOXES
from amber_sheet.rules.model.records import Character

PRINTS, MANY_LINES = 4, 1 << 12
TWO_LINES = 30
LETTERS = "/Helv 11 Tf 0 g"
# In a box whose side is 10.
TICK = b"0 G 1.5 w 1 J 1 j 2.2 5 m 4.2 2.6 l 7.9 7.6 l S"


def with_form(pdf: bytes, who: Character) -> bytes:
    writer, ticks, fields = PdfWriter(clone_from=io.BytesIO(pdf), keep_initial_header=True), ticks_of(who), []
    blank, ticked = (_drawing(writer, strokes) for strokes in (b"", TICK))
    for page, widget, name in marks(writer.pages, "field"):
        said: dict[str, Any] = {
            "/Subtype": "/Widget",
            "/T": name,
            "/F": PRINTS,
            "/P": page.indirect_reference,
        }
        said["/TU"] = TEXT_BOXES.get(name) or name.replace(".", ": ").capitalize()
        if name in ticks:
            state = "/Yes" if ticks[name] else "/Off"
            said |= {
                "/FT": "/Btn",
                "/V": state,
                "/DV": state,
                "/AS": state,
                "/AP": {"/N": {"/Yes": ticked, "/Off": blank}},
            }
        else:
            said |= {
                "/FT": "/Tx",
                "/DA": TextStringObject(LETTERS),
                "/Ff": MANY_LINES if _is_tall(widget) else 0,
                "/AP": {"/N": blank},
            }
        widget.update(_value(said))
        fields.append(widget.indirect_reference)
    font = {
        "/Type": "/Font",
        "/Subtype": "/Type1",
        "/BaseFont": "/Helvetica",
        "/Encoding": "/WinAnsiEncoding",
    }
    form = {
        "/Fields": fields,
        "/DA": TextStringObject(LETTERS),
        "/DR": {"/Font": {"/Helv": font}},
        "/NeedAppearances": BooleanObject(False),
    }
    writer.root_object.update(_value({"/AcroForm": form}))
    writer.write(filled := io.BytesIO())
    return filled.getvalue()


def _is_tall(widget: Any) -> bool:
    return bool(abs(widget["/Rect"][3] - widget["/Rect"][1]) > TWO_LINES)


def _drawing(writer: PdfWriter, strokes: bytes) -> Any:
    """A viewer stretches it to its box."""
    stream = ContentStream(None, writer)
    stream.set_data(strokes)
    stream.update(
        _value({"/Type": "/XObject", "/Subtype": "/Form", "/BBox": [0, 0, 10, 10], "/Resources": {}})
    )
    return writer._add_object(stream)


def _value(plain: Any) -> Any:
    """Python's values as a PDF's. Text that begins with a slash is a name."""
    if type(plain) is dict:
        return DictionaryObject({NameObject(key): _value(value) for key, value in plain.items()})
    if type(plain) is list:
        return ArrayObject(map(_value, plain))
    if type(plain) is str:
        return NameObject(plain) if plain.startswith("/") else TextStringObject(plain)
    return NumberObject(plain) if type(plain) is int else plain
