import base64
import io

import pytest
from PIL import Image, ImageDraw

import amber_sheet as amber
from amber_sheet.storage import picture_files
from amber_sheet.storage.picture_files import portrait_from


def imported(image, kind="PNG", **options):
    image.save(content := io.BytesIO(), kind, **options)
    return Image.open(io.BytesIO(base64.b64decode(portrait_from(content.getvalue()))))


def test_a_picture_within_the_stated_limit_is_read_and_a_larger_one_refused(monkeypatch):
    assert imported(Image.new("L", (10_000, 9_500)), compress_level=1).size == (720, 684)
    monkeypatch.setattr(picture_files, "MOST_PIXELS", 99)
    with pytest.raises(amber.FileError, match="larger than the limit"):
        imported(Image.new("L", (10, 10)))


def test_sixteen_bits_of_grey_keep_their_shade():
    assert imported(Image.new("I;16", (8, 8), 0x8000)).getpixel((4, 4)) == pytest.approx((127,) * 3, abs=2)


def test_thin_lines_in_a_palette_survive_shrinking():
    lines = Image.new("P", (2880, 16), "white")
    for x in range(0, 2880, 8):
        ImageDraw.Draw(lines).line((x, 0, x, 16), "black")
    darkest, _ = imported(lines).convert("L").getextrema()
    assert 100 < darkest < 235


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    (exif := Image.Exif())[0x0112] = 6
    photo = imported(Image.new("RGB", (40, 20)), "JPEG", exif=exif)
    assert (photo.size, dict(photo.getexif())) == ((20, 40), {})


def test_what_is_clear_becomes_white_and_a_broken_profile_is_passed_over():
    assert imported(Image.new("RGBA", (8, 8)), icc_profile=b"nonsense").getpixel((4, 4)) == (255, 255, 255)
