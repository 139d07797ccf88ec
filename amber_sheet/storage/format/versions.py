"""The format's version, and the steps that bring an older file up to it."""

from collections.abc import Callable, Sequence
from typing import Any

from amber_sheet.rules.model.field_types import as_whole_number
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.format.migrations import from_1_to_2, from_2_to_3, from_3_to_4

FORMAT = "amber-sheet"

Step = Callable[[dict[str, Any]], dict[str, Any]]

# The first step takes a file from version 1 to 2, and so on. Each new version needs a frozen fixture.
STEPS: tuple[Step, ...] = (from_1_to_2, from_2_to_3, from_3_to_4)
VERSION = len(STEPS) + 1


def upgraded(data: Any, back_up: Callable[[], object], steps: Sequence[Step] = STEPS) -> dict[str, Any]:
    """The data in the current format, without `format` and `version`.

    `back_up` is called first if the format is an older one.
    """
    if not isinstance(data, dict) or str(data.pop("format", "")).strip().lower() != FORMAT:
        raise FileError(f'It is some other program\'s JSON: an Amber Sheet file has "format": "{FORMAT}".')
    version = as_whole_number(data.pop("version", None))
    if type(version) is not int or version < 1:
        raise FileError("Its “version” should be a whole number, such as 1.")
    if version > len(steps) + 1:
        raise FileError(
            f"A newer Amber Sheet saved it, in format version {version}; this one reads up to version "
            f"{len(steps) + 1}. Update Amber Sheet to open it. The file has not been changed."
        )
    if version <= len(steps):
        back_up()
    current: dict[str, Any] = data
    for step in steps[version - 1 :]:
        current = step(current)
    return current
