"""Typesets volumes, and joins them into one PDF with one contents and continuous page numbers."""

import io
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, NameObject, TextStringObject

from amber_sheet.printing.placeholder_links import take_placeholder_links
from amber_sheet.printing.progress import Progress, ProgressReport
from amber_sheet.printing.sheets import Data
from amber_sheet.printing.typst_run import TypstRun

CONTENTS_DEPTH = 2


def typeset_and_join_volumes(
    run: TypstRun, document: Data, volumes: Sequence[list[Data]], progress: Progress
) -> bytes:
    """The result has no tags for screen readers, since those of separate PDFs cannot be joined."""
    steps = len(volumes) + len(volumes) // 4 + 1

    def typeset(template: str = "main.typ", **data: Any) -> PdfReader:
        bare = {"title": document["title"], "numbered": False, "parts": []}
        return PdfReader(io.BytesIO(run.pdf(bare | data, template, pdf_tags=False)))

    readers, headings, before = [], list[tuple[int, str, int]](), 0
    for n, parts in enumerate(volumes):
        progress(ProgressReport(f"Typesetting part {n + 1} of {len(volumes)}", n, steps))
        readers.append(reader := typeset(parts=parts))
        found = [(level, name, before + page) for level, name, page in _headings(reader, reader.outline)]
        headings += found[1:] if parts[0].get("continued") else found
        before += len(reader.pages)
        run.free_typst_cache()

    progress(ProgressReport("Numbering the pages", len(volumes), steps))
    writer, front = PdfWriter(), 0
    if document["contents"]:
        # Each entry is one line, so its numbers do not change how long the contents is.
        entries = [heading for heading in headings if heading[0] <= CONTENTS_DEPTH]
        front = len(typeset(contents=entries, cover=document["cover"]).pages)
        entries = [(level, name, front + page) for level, name, page in entries]
        writer.append(typeset(contents=entries, cover=document["cover"]))
    for reader in readers:
        writer.append(reader, import_outline=False)
    parents: list[Any] = [None]
    for level, name, at in headings:
        parents[level:] = [
            writer.add_outline_item(
                title=name, page_number=front + at - 1, parent=parents[level - 1], is_open=False
            )
        ]
    for _, link, number in take_placeholder_links(writer.pages[:front], "page"):
        link[NameObject("/Dest")] = ArrayObject(
            [writer.pages[int(number) - 1].indirect_reference, NameObject("/Fit")]
        )
    turned = [page.mediabox.width > page.mediabox.height for page in writer.pages]
    if volumes[0][0]["kind"] != "cards":
        pairs = zip(writer.pages, typeset("numbers.typ", turned=turned).pages, strict=True)
        for page, numbered in islice(pairs, 1 if document["cover"] else 0, None):
            page.merge_page(numbered)
            page.compress_content_streams()
    if attached := document["attachment"]:
        writer.add_attachment(attached, (run.folder / attached).read_bytes())
    writer.add_metadata({"/Title": document["title"]})
    writer.root_object[NameObject("/Lang")] = TextStringObject("en")
    writer.write(pdf := io.BytesIO())
    return pdf.getvalue()


def _headings(reader: PdfReader, outline: Any, level: int = 1) -> Iterator[tuple[int, str, int]]:
    """The level, title and page number, from 1, of each entry in an outline."""
    for entry in outline:
        if isinstance(entry, list):
            yield from _headings(reader, entry, level + 1)
        else:
            yield level, entry.title, (reader.get_destination_page_number(entry) or 0) + 1
