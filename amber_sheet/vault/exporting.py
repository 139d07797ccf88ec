"""Writing a campaign as a folder of Markdown files that opens in Obsidian."""

import re
from collections import Counter
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from amber_sheet.exchange.secrecy.gate import for_the_table
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import NotePage, Record, Tie
from amber_sheet.rules.sheets.holdings import is_readable_stub
from amber_sheet.storage.file_names import comparable_name, file_name, for_whom
from amber_sheet.storage.format.pictures import picture_of
from amber_sheet.vault.own_files import MC, PLAYERS, OwnFiles
from amber_sheet.vault.sheet_text import MarkdownWriter, kind_heading, page_title

# Windows takes a path of 260 letters, which includes the folder that the user chose.
MOST_FOLDERS, LONGEST_FOLDER, LONGEST_NAME = 5, 24, 70
# Obsidian cannot link to a file with one of these in its name.
UNLINKABLE = re.compile(r"[#^\[\]|]")


class Exported(NamedTuple):
    notes: int
    # Our earlier files that someone has changed since. They are neither replaced nor removed.
    changed: list[str]

    @property
    def warning(self) -> str:
        return (
            ""
            if not self.changed
            else (
                "These were changed after the last export, and so were left as they are, "
                f"with any secrets in them: {', '.join(self.changed)}"
            )
        )


def export_notes(whole: Campaign, folder: Path, *, mc: bool) -> Exported:
    """Write the sheets, pages, chronicle and pictures. Without `mc`, write only what all players may see."""
    c = whole if mc else for_the_table(whole)
    own, mc = OwnFiles(folder, whole.id), mc and not whole.copy
    own.claim_for(MC if mc else PLAYERS)
    names, top = _Names(own), PurePosixPath()
    front, chronicle = names.new(top, for_whom(c.title, mc=mc), ".md"), names.new(top, "Chronicle", ".md")
    records = [
        one for one in c.records if not isinstance(one, Tie) and (not one.stub or is_readable_stub(one))
    ]
    paths = {record.id: names.new(names.folder_of(record), page_title(record), ".md") for record in records}
    writer = MarkdownWriter(c, {id: path.stem for id, path in paths.items()})
    files = {front: writer.campaign_notes().encode(), chronicle: writer.chronicle().encode()}
    for record in records:
        name = ""
        if picture := picture_of(record.portrait):
            path = names.new(top / "Pictures", paths[record.id].stem, f".{picture.suffix}")
            files[path], name = picture.content, path.name
        files[paths[record.id]] = writer.record(record, name).encode()
    own.replace_with(files)
    return Exported(len(paths) + 2, own.changed)


def _safe(title: str, suffix: str) -> str:
    return file_name(UNLINKABLE.sub(" ", title)[:LONGEST_NAME], suffix)


class _Names:
    """Gives each file a name that no other has in any folder, so that a link needs only the name."""

    def __init__(self, own: OwnFiles) -> None:
        self._own, self._taken, self._tries = own, set[str](), Counter[str]()
        self._folders: dict[tuple[str, ...], PurePosixPath] = {(): PurePosixPath()}

    def folder_of(self, record: Record) -> PurePosixPath:
        if not isinstance(record, NotePage):
            return PurePosixPath(kind_heading(record))
        return self._folder(
            (record.folders or (() if record.session is None else ("Sessions",)))[:MOST_FOLDERS]
        )

    def _folder(self, parts: tuple[str, ...]) -> PurePosixPath:
        """Two folders whose names are cut down to the same letters stay apart."""
        key = tuple(map(comparable_name, parts))
        if key not in self._folders:
            parent, whole = self._folder(parts[:-1]), parts[-1].replace(".", " ")
            # The end of a long name is as telling as its start.
            half = LONGEST_FOLDER // 2
            name = whole if len(whole) <= LONGEST_FOLDER else f"{whole[: half - 1]}…{whole[-half:]}"
            taken = {comparable_name(str(path)) for path in self._folders.values()}
            paths = (parent / _safe(name, f" ({n})" if n > 1 else "") for n in count(1))
            self._folders[key] = next(path for path in paths if comparable_name(str(path)) not in taken)
        return self._folders[key]

    def new(self, folder: PurePosixPath, title: str, suffix: str) -> PurePosixPath:
        name = first = _safe(title, suffix)
        while comparable_name(name) in self._taken or self._own.is_anothers(folder / name):
            self._tries[first] += 1
            name = _safe(title, f" ({self._tries[first] + 1}){suffix}")
        self._taken.add(comparable_name(name))
        return folder / name
