"""Turning a user's picture into a portrait: an upright JPEG in sRGB, scaled down, with no metadata."""

import base64
import io
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from amber_sheet.storage.errors import FileError

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

# In pixels. A landscape fills a TV.
LONGEST_SIDE, LONGEST_LANDSCAPE_SIDE = 720, 1600
MOST_PIXELS = 120_000_000
FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")


def portrait_from(source: Path | bytes, longest: int = LONGEST_SIDE) -> str:
    """Return the portrait in base64. Raises FileError if the picture is too large or cannot be read."""
    from PIL import Image, ImageOps  # noqa: PLC0415

    name = source.name if isinstance(source, Path) else "That picture"
    too_large = FileError(f"{name} is larger than the limit of {MOST_PIXELS // 10**6} million pixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(source if isinstance(source, Path) else io.BytesIO(source), formats=FORMATS) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.draft(None, (2 * longest, 2 * longest))
            ImageOps.exif_transpose(image, in_place=True)
            small = _with_true_colours(image)
            small.thumbnail((longest, longest), Image.Resampling.LANCZOS)
            small = _in_srgb(small, image.info.get("icc_profile"))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise FileError(f"{name} cannot be read as a picture. Try a JPEG or a PNG.") from None
    flat, content = Image.new("RGB", small.size, "white"), io.BytesIO()
    flat.paste(small, mask=small)
    flat.save(content, "JPEG", quality=85)
    return base64.b64encode(content.getvalue()).decode()


def _with_true_colours(image: "Pixels") -> "Pixels":
    """Return the picture in a mode that scales smoothly. Pillow clips 16 bits, and blends no palette."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 257).convert("L")
    is_plain = image.mode in ("L", "RGB", "CMYK") and "transparency" not in image.info
    return image if is_plain else image.convert("RGBA")


def _in_srgb(image: "Pixels", profile: bytes | None) -> "Pixels":
    from PIL import ImageCms  # noqa: PLC0415

    # A broken profile is no reason to refuse the picture.
    with suppress(ImageCms.PyCMSError):
        if profile:
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert("RGBA")
