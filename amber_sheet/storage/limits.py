"""Limits far above any real campaign, to refuse a hostile file quickly and in little memory."""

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
    """Raise FileError if the JSON is too bulky. It is not parsed, since that could exhaust memory."""
    if len(content) > MAX_BYTES:
        raise FileError(f"It is larger than the limit of {MAX_BYTES // MB} MB.")
    if len(content) > MAX_GROUPS and (content.count(b"{") > MAX_GROUPS or content.count(b"[") > MAX_GROUPS):
        raise FileError(f"It has more than the limit of {MAX_GROUPS:,} lists or groups of keys.")
    if len(content) > MAX_VALUES and content.count(b",") > MAX_VALUES:
        raise FileError(f"It has more than the limit of {MAX_VALUES:,} values.")


def check_records(count: int) -> None:
    if count > MAX_RECORDS:
        raise FileError(f"It has more than the limit of {MAX_RECORDS:,} records.")
