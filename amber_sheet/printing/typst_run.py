"""Runs Typst. A user's text goes in as JSON data, never as markup."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import typst

from amber_sheet.printing.pictures import PictureFiles
from amber_sheet.printing.sheets import Data
from amber_sheet.program.emblem_font import font_file

# The fonts built into Typst have these. Looking through the system's takes longer than a short PDF does.
BEYOND_BUILT_IN = re.compile(r"[^\x00-\u017f−–—\u2018’“”…◆◇→\u2068\u2069]")
# As JSON writes them: control characters other than a line feed, which no font draws.
CONTROLS = re.compile(r"\\(?:(\\)|r\\(n)|[rtbf]|u00[01][0-9a-f])|[\x7f-\x9f\ufeff\ufffe\uffff]")
MOST_LETTERS_NAMED = 30
RUNS_REMEMBERED = 10


class TypstRun:
    """One print job. `folder` has the templates, and `shared` joins the data of each document."""

    def __init__(self, folder: Path, shared: Data) -> None:
        self.folder, self.shared = folder, shared
        self._fonts = cache(
            lambda system: typst.Fonts(include_system_fonts=system, font_paths=[font_file().parent])
        )
        self._pictures = PictureFiles(folder, self._can_decode, plain=shared["ink_saving"])
        self._unchecked: set[str] = set()

    def tagged_pdf(self, data: Data) -> bytes:
        """PDF/UA, or failing that an ordinary PDF.

        Typst refuses PDF/UA if a glyph is missing, so success also spares `warnings` its search for those.
        """
        try:
            pdf = self.pdf(data, pdf_standards=["ua-1"])
        except typst.TypstError:
            return self.pdf(data)
        self._unchecked.clear()
        return pdf

    def pdf(self, data: Data, template: str = "main.typ", **options: Any) -> bytes:
        pdf = self._compiler(template, self._as_json(data)).compile(format="pdf", **options)
        assert isinstance(pdf, bytes)
        return pdf

    def pictures(self, data: Data, ppi: int) -> list[bytes]:
        pages = self._compiler("main.typ", self._as_json(data)).compile(format="png", ppi=ppi) or []
        return [pages] if isinstance(pages, bytes) else pages

    def free_typst_cache(self) -> None:
        """Typst keeps its results for ten more runs, and has no call that drops them sooner."""
        for _ in range(RUNS_REMEMBERED + 1):
            self._compiler("letters.typ", "").compile()

    def warnings(self) -> list[str]:
        said = [
            f"The portrait of {name} cannot be read, and is left out." for name in self._pictures.unreadable
        ]
        if found := list(islice(self._letters_without_font(sorted(self._unchecked)), MOST_LETTERS_NAMED + 1)):
            named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in found[:MOST_LETTERS_NAMED])
            more = " and more" if len(found) > MOST_LETTERS_NAMED else ""
            said.append(f"No font on this computer has these letters, so they print as boxes: {named}{more}.")
        return said

    def _as_json(self, data: Data) -> str:
        """Also notes the letters that the built-in fonts may lack, for `warnings`."""
        text = json.dumps(self.shared | data, ensure_ascii=False, default=self._pictures.data_for)
        text = CONTROLS.sub(lambda match: f"\\{kept}" if (kept := match[1] or match[2]) else " ", text)
        self._unchecked.update(BEYOND_BUILT_IN.findall(text))
        return text

    def _compiler(self, template: str, text: str) -> typst.Compiler:
        fonts = self._fonts(bool(BEYOND_BUILT_IN.search(text)))
        return typst.Compiler(
            self.folder / template, self.folder, font_paths=fonts, sys_inputs={"data": text}
        )

    def _letters_without_font(self, letters: Sequence[str]) -> Iterator[str]:
        try:
            if letters:
                self._compiler("letters.typ", " ".join(letters)).compile(pdf_standards=["ua-1"])
        except typst.TypstError:
            half = len(letters) // 2
            yield from (
                (x for part in (letters[:half], letters[half:]) for x in self._letters_without_font(part))
                if half
                else letters
            )

    def _can_decode(self, file: str) -> bool:
        try:
            self._compiler("picture.typ", file).compile(format="png", ppi=4)
        except typst.TypstError:
            return False
        return True
