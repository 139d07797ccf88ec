"""Decoding the pictures that records carry."""

import base64
import io
import warnings
from typing import NamedTuple

from amber_sheet.storage.errors import FileError
from amber_sheet.storage.limits import MAX_PICTURE_SIDE


class StoredPicture(NamedTuple):
    content: bytes
    suffix: str
    width: int
    height: int


def picture_of(portrait: str) -> StoredPicture | None:
    """None unless it is a PNG or a JPEG. Raises FileError if it is too wide or too tall.

    Only the picture's header is parsed.
    """
    if not portrait:
        return None
    from PIL import Image  # noqa: PLC0415

    too_large = FileError(f"is larger than the limit of {MAX_PICTURE_SIDE} pixels a side.")
    try:
        content = base64.b64decode(portrait)
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=("PNG", "JPEG")) as image,
        ):
            size, kind = image.size, image.format
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError):
        return None
    if max(size) > MAX_PICTURE_SIDE:
        raise too_large
    return StoredPicture(content, "png" if kind == "PNG" else "jpg", *size)
