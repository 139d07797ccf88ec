"""Telling an export's files from everyone else's, so that only they are replaced or removed."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter, ValidationError

from amber_sheet.exchange.hashing import token
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.storage.disk import as_file_error, read_bytes, read_bytes_if_exists, write_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.file_names import comparable_name
from amber_sheet.vault.reading import FOR_THE_MC

# For each path, the digests of what we may have left there.
Listing = dict[str, list[str]]
# In place of a path, for whom the folder was written.
AUDIENCE = ""
MC, PLAYERS = "the MC", "the players"
# What a file manager leaves in a folder that has been looked at.
LITTER = {".ds_store", "thumbs.db", "desktop.ini"}


class OwnFiles:
    """One campaign's exported files, as listed in a hidden file among them."""

    def __init__(self, folder: Path, campaign: str) -> None:
        self._folder, self._list = folder.resolve(), folder / _list_name(campaign)
        self._names_in = cache(self._list_names)
        try:
            listed = TypeAdapter(Listing).validate_json(read_bytes_if_exists(self._list) or b"{}")
        except ValidationError:
            raise FileError(f"{self._list} is damaged. Export to an empty folder.") from None
        except FileError as error:
            raise FileError(f"Cannot write in {folder}. {error}") from None
        self._audience = listed.pop(AUDIENCE, [])
        self._earlier = {path: digests for path, digests in listed.items() if self._is_a_file_here(path)}
        self.intact = {
            path for path, digests in self._earlier.items() if _digest(read_bytes(folder / path)) in digests
        }
        self._replaceable = set(map(comparable_name, self.intact))
        self.changed = sorted(self._earlier.keys() - self.intact)

    def claim_for(self, audience: str) -> None:
        """Raise FileError if the folder still has files that were written for the other audience."""
        # Version 3 did not say, but only the MC's files have this heading.
        texts = (read_bytes(self._folder / path) for path in self._earlier if not self._audience)
        earlier = [MC] if any(FOR_THE_MC.encode() in text for text in texts) else self._audience
        if self._earlier and earlier not in ([], [audience]):
            raise FileError(
                f"{self._folder} has notes for {earlier[0]}. Choose another folder for {audience}."
            )
        self._audience = [audience]

    def _is_inside(self, path: str) -> bool:
        whole = self._folder / path
        return whole.is_relative_to(self._folder) and whole.resolve() == whole

    def _is_a_file_here(self, path: str) -> bool:
        return (self._folder / path).is_file() and self._is_inside(path)

    def _list_names(self, folder: PurePosixPath) -> set[str]:
        return {comparable_name(path.name) for path in (self._folder / folder).glob("*")}

    def is_anothers(self, path: PurePosixPath) -> bool:
        is_there = comparable_name(path.name) in self._names_in(path.parent)
        return is_there and comparable_name(str(path)) not in self._replaceable

    def replace_with(self, files: Mapping[PurePosixPath, bytes]) -> None:
        """Remove our earlier files, unless changed since, and write these. Raises FileError."""
        now = {str(path): [_digest(content)] for path, content in files.items()}
        folders = dict.fromkeys(path.parent for path in files)
        if linked := next((one for one in folders if not self._is_inside(str(one))), None):
            raise FileError(f"Cannot write in {self._folder / linked}. It is a link to somewhere else.")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            # If the writing stops half way, the next export still knows both the old files and the new.
            self._write_list(
                {path: self._earlier.get(path, []) + now.get(path, []) for path in self._earlier | now}
            )
            self._remove_earlier()
            for folder in folders:
                (self._folder / folder).mkdir(parents=True, exist_ok=True)
            for path, content in files.items():
                write_file(self._folder / path, content)
        except OSError as error:
            raise FileError(
                f"Cannot write {error.filename or self._folder}. {as_file_error(error)}"
            ) from None
        self._write_list({path: self._earlier[path] for path in self.changed} | now)

    def _remove_earlier(self) -> None:
        for path in self.intact:
            (self._folder / path).unlink()
        # A folder's name can be a secret too. One that still holds something stays.
        emptied = {folder for path in self.intact for folder in PurePosixPath(path).parents[:-1]}
        for folder in sorted(emptied, reverse=True):
            with suppress(OSError):
                left = list((self._folder / folder).iterdir())
                for litter in left if all(one.name.lower() in LITTER for one in left) else ():
                    litter.unlink()
                (self._folder / folder).rmdir()

    def _write_list(self, listing: Listing) -> None:
        write_file(self._list, json.dumps({AUDIENCE: self._audience} | listing, indent=1).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _list_name(campaign: str) -> str:
    return f".amber-sheet-{token(campaign, 'notes')}.json"


def exported_among(c: Campaign, files: Iterable[Path]) -> set[Path]:
    """The files that an export of this campaign wrote, and that nobody has changed since."""
    files = set(files)
    folders = {folder for parent in {file.parent for file in files} for folder in (parent, *parent.parents)}
    exports = (folder for folder in folders if (folder / _list_name(c.id)).is_file())
    return files & {folder / path for folder in exports for path in OwnFiles(folder, c.id).intact}
