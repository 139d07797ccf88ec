"""Limits far above real use, so that a hostile or runaway file is refused quickly and in little memory."""

import base64
import binascii
import struct
from typing import NamedTuple

from amber_sheet.storage.errors import FileError

MB = 1024 * 1024
MAX_BYTES = 64 * MB
MAX_PDF_BYTES = 128 * MB
MAX_DEPTH = 32
MAX_GROUPS = 400_000
MAX_VALUES = 3_000_000
MAX_KEYS = 250_000
MAX_RECORDS = 100_000
MAX_PICTURE_SIDE = 4096


def check_bulk(content: bytes) -> None:
    """Counts marks without parsing, since parsing is what would run out of memory."""
    if len(content) > MAX_BYTES:
        raise FileError(f"It is larger than the limit of {MAX_BYTES // MB} MB.")
    if len(content) > MAX_GROUPS and (content.count(b"{") > MAX_GROUPS or content.count(b"[") > MAX_GROUPS):
        raise FileError(f"It has more than the limit of {MAX_GROUPS:,} lists or groups of keys.")
    if len(content) > MAX_VALUES and content.count(b",") > MAX_VALUES:
        raise FileError(f"It has more than the limit of {MAX_VALUES:,} values.")


def check_records(count: int) -> None:
    if count > MAX_RECORDS:
        raise FileError(f"It has more than the limit of {MAX_RECORDS:,} records.")


class Picture(NamedTuple):
    content: bytes
    suffix: str
    width: int
    height: int


def picture_of(portrait: str) -> Picture | None:
    """A portrait's bytes, with the size that its header claims. None unless it is a PNG or a JPEG."""
    try:
        content = base64.b64decode(portrait)
        if content.startswith(b"\x89PNG\r\n\x1a\n"):
            return Picture(content, "png", *struct.unpack_from(">II", content, 16))
        at = 2 if content.startswith(b"\xff\xd8") else len(content)
        while content[at] == 0xFF:
            if content[at + 1] in (0xC0, 0xC1, 0xC2):
                height, width = struct.unpack_from(">HH", content, at + 5)
                return Picture(content, "jpg", width, height)
            at += 2 + struct.unpack_from(">H", content, at + 2)[0]
    except (binascii.Error, ValueError, IndexError, struct.error):
        pass
    return None
