"""Turning a vault's notes into the MC's pages, and their links into mentions."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from urllib.request import url2pathname

from amber_sheet.exchange.hashing import token
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mention_syntax import MENTION, mention
from amber_sheet.rules.model.records import NotePage
from amber_sheet.rules.model.secret_passages import without_passages
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import McOnly, require
from amber_sheet.rules.sheets.mentions import Mentions, with_names_reserved
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.limits import MAX_BYTES
from amber_sheet.storage.picture_files import LONGEST_LANDSCAPE_SIDE, portrait_from
from amber_sheet.text.name_matching import plain_name
from amber_sheet.vault.finding import VaultContents, VaultFile, contents_of, name_as_text
from amber_sheet.vault.links import LINK, PathIndex, VaultLink, link_at, links_in
from amber_sheet.vault.own_files import exported_among
from amber_sheet.vault.reading import VaultNote, aliases_in, read_vault_note

# It is told how many steps are done, and of how many. It may raise an error to cancel the work.
Progress = Callable[[int, int], object]
# Pictures beyond this are left behind, so that they do not keep the words out.
ROOM_FOR_PICTURES = MAX_BYTES // 2


@dataclass
class Arrival:
    """What bringing a vault in would do. Nothing changes until `applied` is called."""

    new: list[NotePage] = field(default_factory=list)
    updated: list[NotePage] = field(default_factory=list)
    unchanged: list[NotePage] = field(default_factory=list)
    edited_here: list[NotePage] = field(default_factory=list)
    # The vault's versions of pages that have been changed both there and here.
    clashing: list[NotePage] = field(default_factory=list)
    # For each name that nothing has, the notes that link to it.
    dead_links: dict[str, dict[str, None]] = field(default_factory=dict)
    # For each file that could not be read, why.
    skipped: dict[str, str] = field(default_factory=dict)
    other_files: list[str] = field(default_factory=list)
    # New pages that have the name of a sheet.
    namesakes: list[NotePage] = field(default_factory=list)
    # Pages whose files have moved or been renamed, as they are when that is all that they take.
    moved: list[NotePage] = field(default_factory=list)
    # How many files are this campaign's own export, and so are here already.
    exported: int = 0
    # The ids of the pages that players can read. One that takes new text is the MC's alone again.
    were_shared: set[str] = field(default_factory=set)

    def applied(self, c: Campaign, *, overwrite: bool = False) -> Campaign:
        pages = [*self.moved, *self.new, *self.updated, *(self.clashing if overwrite else ())]
        if not pages:
            return c
        after = with_names_reserved(c, [page.name for page in self.new], ())
        # Keeping a link with its old target is no edit of the user's.
        reserved = (after.records.find(NotePage, id) for id in after.records.changed_since(c.records))
        untouched = [page for page in reserved if page and _is_as_it_came(c.the(NotePage, page.id))]
        return after.put(*(page.but(came_as=_fingerprint(page)) for page in untouched)).put(*pages)


def arrival_of(c: Campaign, sources: Sequence[Path], progress: Progress = lambda done, of: None) -> Arrival:
    """Raises FileError or RuleError."""
    require(c, McOnly.KEEP_SECRETS)
    contents, arrival, notes = contents_of(sources), Arrival(), []
    exported = exported_among(c, (file.on_disk for file in (*contents.notes, *contents.attachments)))
    contents.notes = [file for file in contents.notes if file.on_disk not in exported]
    contents.attachments = [file for file in contents.attachments if file.on_disk not in exported]
    arrival.exported = len(exported)
    for n, file in enumerate(contents.notes):
        progress(n, 2 * len(contents.notes))
        try:
            notes.append(read_vault_note(file))
        except FileError as error:
            arrival.skipped[str(file.path)] = str(error)
    pairs = list(zip(notes, _pages_for(c, notes), strict=True))
    linker, pictures = _Linker(c, pairs, contents, arrival), _Pictures(contents, arrival)
    for n, (note, here) in enumerate(pairs):
        progress(len(contents.notes) + n, 2 * len(contents.notes))
        # Its picture may have been given here, or lie in a folder that has not come this time.
        portrait = pictures.first_in(note) or here.portrait
        page = here.but(
            notes=linker.linked(note.body, note, here),
            mc_notes=linker.linked(note.for_the_mc, note, here),
            portrait=portrait,
        )
        page = page.but(came_as=_fingerprint(page), file_text=note.digest, known=False, to=None)
        if here.known or here.to:
            arrival.were_shared.add(here.id)
        if here.id in c.records and here != c.records[here.id]:
            arrival.moved.append(here)
        if here.id not in c.records:
            arrival.new.append(page)
        elif page.came_as == _fingerprint(here):
            arrival.unchanged.append(here)
        elif _is_as_it_came(here):
            arrival.updated.append(page)
        elif note.digest == here.file_text:
            arrival.edited_here.append(here)
        else:
            arrival.clashing.append(page)
    names = {plain_name(one.name) for one in c.records.sheets() if not isinstance(one, NotePage)}
    arrival.namesakes = [page for page in arrival.new if plain_name(page.name) in names]
    arrival.other_files = sorted(str(one.path) for one in contents.attachments if one not in pictures.read)
    return arrival


def _fingerprint(page: NotePage) -> str:
    return token(page.notes, page.mc_notes, page.portrait)


def _is_as_it_came(page: NotePage) -> bool:
    return page.came_as == _fingerprint(page)


def _pages_for(c: Campaign, notes: Sequence[VaultNote]) -> list[NotePage]:
    """Return for each note the page that it became before, whatever that is called now, or a blank one.

    A note is known by its place on the disk. If most of the notes are here already, the vault has moved or
    been copied, and they are known by their paths. A file that was renamed is known by its text. In doubt a
    note is a new page, since a page too many does less harm than one that is overwritten.
    """
    unclaimed = {page.id: page for page in c.records.every(NotePage) if page.came_from}
    taken_paths = {page.came_from for page in unclaimed.values()}
    found: dict[VaultNote, NotePage] = {}

    def match(of_note: Callable[[VaultNote], object], of_page: Callable[[NotePage], object]) -> None:
        waiting = {of_page(page): page for page in reversed(unclaimed.values())}
        for note in notes:
            if note not in found and (page := waiting.pop(of_note(note), None)):
                found[note] = unclaimed.pop(page.id)

    match(lambda note: note.place, lambda page: page.file_place)
    # Version 3 kept only a digest of the place.
    match(lambda note: token(str(note.file.on_disk)), lambda page: page.file_place)
    texts = {page.came_from: page.file_text for page in unclaimed.values()}
    known = {(PurePosixPath(path).name, text) for path, text in texts.items()}
    same = sum((note.file.path.name, note.digest) in known for note in notes if note.body)
    if same > sum(texts.get(str(note.file.path), note.digest) != note.digest for note in notes):
        match(lambda note: (str(note.file.path), note.digest), lambda page: (page.came_from, page.file_text))
        match(lambda note: str(note.file.path), lambda page: _is_there(page) is False and page.came_from)
    unclaimed = {id: page for id, page in unclaimed.items() if not _is_there(page)}
    match(
        lambda note: (note.file.path.name, note.digest),
        lambda page: (PurePosixPath(page.came_from).name, page.file_text),
    )
    match(lambda note: note.body and note.digest, lambda page: page.file_text or None)
    # A second vault with the same paths stands apart, under its folder's name.
    stands_apart = any(str(note.file.path) in taken_paths for note in notes if note not in found)
    return [
        _at_its_place(found[note], note) if note in found else _blank_page(note, stands_apart=stands_apart)
        for note in notes
    ]


def _is_there(page: NotePage) -> bool | None:
    """Whether a page's file is still in its place, or None if the place was not kept."""
    scheme, _, path = page.file_place.partition("://")
    return (
        Path(url2pathname(path if path.startswith("/") else f"//{path}")).exists()
        if scheme == "file"
        else None
    )


def _at_its_place(page: NotePage, note: VaultNote) -> NotePage:
    """Return the page, following its file's new place and name. A name that was changed here stays."""
    if page.file_place == note.place or _is_there(page):
        return page
    name = note.file.path.stem if page.name == PurePosixPath(page.came_from).stem else page.name
    return page.but(name=name, came_from=str(note.file.path), file_place=note.place)


def _blank_page(note: VaultNote, *, stands_apart: bool) -> NotePage:
    path = note.file.path
    top = [name_as_text(note.file.on_disk.parents[len(path.parts) - 1].name)] if stands_apart else []
    folder = "/".join((*top, *path.parts[:-1]))
    return NotePage(id=new_id(), name=path.stem, folder=folder, came_from=str(path), file_place=note.place)


class _Linker:
    """Rewrites links as mentions by id. A note's own name wins, then an alias, and then a sheet's name."""

    def __init__(
        self,
        c: Campaign,
        pairs: Sequence[tuple[VaultNote, NotePage]],
        contents: VaultContents,
        arrival: Arrival,
    ) -> None:
        self._campaign, self._mentions, self._dead = c, Mentions(c), arrival.dead_links
        self._notes, self._aliases = PathIndex[str](), dict[str, str]()
        self._file_names = {
            file.path.name.casefold() for file in (*contents.attachments, *contents.neighbours)
        }
        # Pages that came before still answer to their paths and aliases, when only some notes come again.
        before = [page for page in c.records.every(NotePage) if page.came_from]
        coming = [page.but(mc_notes=note.for_the_mc) for note, page in pairs]
        for note, page in pairs:
            self._notes.add(note.file.path.with_suffix(""), page.id)
        for page in (*coming, *before):
            self._notes.add(PurePosixPath(page.came_from.rpartition(".")[0]), page.id)
            for alias in aliases_in(page.mc_notes):
                self._aliases.setdefault(plain_name(alias), page.id)

    def linked(self, text: str, note: VaultNote, page: NotePage) -> str:
        def rewritten(found: re.Match[str]) -> str:
            key = (link := link_at(found)) and self._key_for(link, page, note.file.path.parent)
            return found["embed"] + mention(key) if key and MENTION.fullmatch(mention(key)) else found[0]

        return LINK.sub(rewritten, text)

    def _key_for(self, link: VaultLink, page: NotePage, folder: PurePosixPath) -> str | None:
        name = re.sub(r"(?i)\.(md|markdown)\Z", "", link.target)
        if not name:
            return page.id + link.part + (link.words or f"|{link.part.lstrip('#^')}")
        if id := self._notes.find(name, folder):
            return id + link.part + link.words
        if id := self._aliases.get(plain_name(name)):
            return id + link.part + (link.words or f"|{name}")
        if (id := self._mentions.meant(name)) and id in self._campaign.records:
            return id + link.part + link.words
        if name.rpartition("/")[2].casefold() not in self._file_names:
            self._dead.setdefault(name, {})[page.name] = None
        return None


class _Pictures:
    def __init__(self, contents: VaultContents, arrival: Arrival) -> None:
        self._files, self._skipped, self._room = PathIndex[VaultFile](), arrival.skipped, ROOM_FOR_PICTURES
        for file in sorted((*contents.attachments, *contents.neighbours), key=lambda one: one.path):
            self._files.add(file.path, file)
        self.read: dict[VaultFile, str] = {}

    def first_in(self, note: VaultNote) -> str:
        targets = (link.target for link in links_in(without_passages(note.body)) if link.is_a_picture)
        for file in filter(None, (self._files.find(target, note.file.path.parent) for target in targets)):
            try:
                if self._room < 0:
                    raise FileError("The campaign has no room for more pictures.")
                portrait = self.read[file] = self.read.get(file) or portrait_from(
                    file.on_disk, LONGEST_LANDSCAPE_SIDE
                )
            except FileError as error:
                self.read.setdefault(file, "")
                self._skipped[str(file.path)] = str(error)
            else:
                self._room -= len(portrait)
                return portrait
        return ""
