"""Runs Typst. A user's text goes in as JSON data, never as markup."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typst

from amber_sheet.bundled import resource
from amber_sheet.exchange.secrecy import without_secrets
from amber_sheet.presentation.session_text import clock_phrase
from amber_sheet.printing.order import BOOK_PAGES, PAGES, Order, attachment, book_records
from amber_sheet.printing.other_pages import page
from amber_sheet.printing.sheets import Data, sheet
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import WithSheet
from amber_sheet.storage.attachment import ATTACHMENT, check_pdf_size
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.pictures import picture_of
from amber_sheet.storage.writing import write_campaign

Progress = Callable[[str], object]

# The fonts built into Typst have these. Looking through the system's takes longer than a short PDF does.
BEYOND_BUILT_IN = re.compile(r"[^\x00-\u017f−–—\u2018’“”…◆◇→\u2068\u2069]")
# As JSON writes them: control characters other than a line feed, which no font draws.
CONTROLS = re.compile(r"\\(?:(\\)|r\\(n)|[rtbf]|u00[01][0-9a-f])|[\x7f-\x9f\ufeff\ufffe\uffff]")
MOST_LETTERS_NAMED = 30
PREVIEW_PARTS, PREVIEW_LINES = 16, 120


@dataclass(frozen=True)
class Printed:
    # One PDF, or one PNG for each page.
    files: Sequence[bytes]
    warnings: Sequence[str] = ()
    # A preview of a long export shows only its beginning.
    partial: bool = False


def typeset_pdf(c: Campaign, order: Order, progress: Progress = lambda step: None) -> Printed:
    carried = attachment(c, order)
    with _prepared(c, order, progress, preview=False) as run:
        if carried is not None:
            run.attach(write_campaign(carried))
        printed = run.pdf()
    check_pdf_size(printed.files[0])
    return printed


def typeset_pictures(
    c: Campaign, order: Order, progress: Progress = lambda step: None, *, ppi: int, preview: bool = False
) -> Printed:
    with _prepared(c, order, progress, preview=preview) as run:
        return run.pictures(ppi)


@contextmanager
def _prepared(c: Campaign, order: Order, progress: Progress, *, preview: bool) -> Iterator["TypstRun"]:
    try:
        with tempfile.TemporaryDirectory(prefix="amber-sheet-") as folder:
            for template in resource("typst").glob("*.typ"):
                shutil.copyfile(template, Path(folder, template.name))
            run = TypstRun(Path(folder), c if order.mc else without_secrets(c), order)
            run.gather(progress, preview=preview)
            progress(f"Typesetting {len(run.data['parts'])} sheets")
            yield run
    except OSError as error:
        raise FileError(
            f"The pages could not be prepared in the temporary folder. {error.strerror}."
        ) from None
    except typst.TypstError as error:
        raise FileError(f"The pages could not be typeset: {error.message}.") from None


class TypstRun:
    """One run of the templates, in a folder of its own."""

    def __init__(self, folder: Path, c: Campaign, order: Order) -> None:
        self._folder, self._c, self._order = folder, c, order
        self._warnings: list[str] = []
        self._portraits: dict[str, Data | None] = {}
        self._partial = False
        self.data: Data = {
            "campaign": c.title if c.name.strip() else "",
            "clock": clock_phrase(c).lower(),
            "paper": {"a4": "a4", "letter": "us-letter"}[order.paper],
            "mc": order.mc,
            "ink_saving": order.ink_saving,
            "book": order.book,
            "attachment": None,
        }

    def gather(self, progress: Progress, *, preview: bool) -> None:
        c, order = self._c, self._order
        records = (
            book_records(c) if order.book else [c.records[id] for id in order.records if id in c.records]
        )
        pages = [name for name in PAGES if name in (BOOK_PAGES if order.book else order.pages)]
        front = [name for name in pages if name in ("summary", "map")]
        wanted: list[str | WithSheet] = [*front, *records, *(name for name in pages if name not in front)]
        if not wanted:
            raise RuleError("Choose at least one sheet to print.")
        self._partial = preview and len(wanted) > PREVIEW_PARTS
        parts = []
        for n, part in enumerate(wanted[:PREVIEW_PARTS] if preview else wanted):
            if n % 25 == 0:
                progress(f"Gathering sheet {n + 1} of {len(wanted)}")
            data = page(c, part) if isinstance(part, str) else self._illustrated(sheet(c, part))
            parts.append(self._shortened(data) if preview else data)
        self.data |= {"parts": parts, "title": parts[0]["name"] if len(wanted) == 1 else c.title}

    def attach(self, content: bytes) -> None:
        (self._folder / ATTACHMENT).write_bytes(content)
        self.data["attachment"] = ATTACHMENT

    def pdf(self) -> Printed:
        """Strict first: only there is a letter that no font has an error and not a silent box."""
        text, compiler = self._ready()
        try:
            pdf = compiler.compile(format="pdf", pdf_standards=["ua-1"])
        except typst.TypstError:
            self._warn_of_letters(text, compiler)
            pdf = compiler.compile(self._folder / "main.typ", format="pdf", sys_inputs={"data": text})
        assert isinstance(pdf, bytes)
        return Printed([pdf], self._warnings)

    def pictures(self, ppi: int) -> Printed:
        text, compiler = self._ready()
        pages = compiler.compile(format="png", ppi=ppi) or []
        self._warn_of_letters(text, compiler)
        return Printed([pages] if isinstance(pages, bytes) else pages, self._warnings, self._partial)

    def _ready(self) -> tuple[str, typst.Compiler]:
        text = json.dumps(self.data, ensure_ascii=False)
        text = CONTROLS.sub(lambda match: f"\\{kept}" if (kept := match[1] or match[2]) else " ", text)
        return text, self._compiler("main.typ", text)

    def _compiler(self, template: str, text: str) -> typst.Compiler:
        fonts = typst.Fonts(include_system_fonts=bool(BEYOND_BUILT_IN.search(text)))
        return typst.Compiler(
            self._folder / template, self._folder, font_paths=fonts, sys_inputs={"data": text}
        )

    def _warn_of_letters(self, text: str, compiler: typst.Compiler) -> None:
        def missing(letters: Sequence[str]) -> Iterator[str]:
            try:
                inputs = {"data": " ".join(letters)}
                compiler.compile(self._folder / "letters.typ", sys_inputs=inputs, pdf_standards=["ua-1"])
            except typst.TypstError:
                half = len(letters) // 2
                yield from (
                    letters
                    if not half
                    else (x for part in (letters[:half], letters[half:]) for x in missing(part))
                )

        odd = sorted(set(BEYOND_BUILT_IN.findall(text)))
        found = [
            letter
            for _, letter in zip(range(MOST_LETTERS_NAMED + 1), missing(odd) if odd else (), strict=False)
        ]
        if found:
            named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in found[:MOST_LETTERS_NAMED])
            more = " and more" if len(found) > MOST_LETTERS_NAMED else ""
            self._warnings.append(
                f"No font on this computer has these letters, so they print as boxes: {named}{more}."
            )

    def _illustrated(self, data: Data) -> Data:
        inner = {
            key: [self._illustrated(d) for d in data[key]]
            for key in ("places", "objects", "members")
            if key in data
        }
        if data["id"] not in self._portraits:
            self._portraits[data["id"]] = self._portrait(data["id"])
        return data | inner | {"portrait": self._portraits[data["id"]]}

    def _portrait(self, id: str) -> Data | None:
        record = self._c.records[id]
        if not record.portrait:
            return None
        if picture := picture_of(record.portrait):
            name = f"portrait-{len(self._portraits)}.{picture.suffix}"
            (self._folder / name).write_bytes(picture.content)
            try:
                self._compiler("picture.typ", name).compile(format="png", ppi=4)
            except typst.TypstError:
                pass
            else:
                return {"file": name, "aspect": picture.width / picture.height}
        self._warnings.append(f"The portrait of {record.title} cannot be read, and is left out.")
        return None

    def _shortened(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._shortened(inner) for key, inner in value.items()}
        if isinstance(value, list):
            self._partial |= len(value) > PREVIEW_LINES
            return [self._shortened(inner) for inner in value[:PREVIEW_LINES]]
        return value
