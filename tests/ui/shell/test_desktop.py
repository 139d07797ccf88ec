"""Where the app meets the desktop: other programs, files sent as events, and pictures."""

import base64
import io
import os
import sys

from PIL import Image
from pypdf.annotations import FreeText
from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QColorSpace, QDesktopServices, QFileOpenEvent, QImage

import amber_sheet as amber
from amber_sheet.ui.forms.controls.outside import open_outside
from tests.exchange.filled_pdf.test_fillable import sheet
from tests.exchange.filled_pdf.viewer import filled, rewritten, without_attachment
from tests.ui.driving import base64_portrait


def test_a_program_that_a_bundle_opens_gets_the_users_environment(monkeypatch, tmp_path):
    ours = {"LD_LIBRARY_PATH": "/bundle", "QT_PLUGIN_PATH": "/bundle/plugins"}
    for name, value in (ours | {"LD_LIBRARY_PATH_ORIG": "/theirs", "QT_PLUGIN_PATH_ORIG": ""}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: [os.environ.get(name) for name in ours])
    assert open_outside(tmp_path) == ["/theirs", None]
    assert {name: os.environ[name] for name in ours} == ours


def test_a_file_that_the_system_sends_again_comes_up_in_its_own_window(app, ui, example, tmp_path):
    amber.save(example, path := tmp_path / "sent.amber")
    for _ in range(2):
        app.eventFilter(app, QFileOpenEvent(QUrl.fromLocalFile(str(path))))
    assert [window.work.document.path for window in app.windows] == [None, path]


def test_a_photo_with_a_wide_gamut_keeps_its_colours(qapp):
    (photo := QImage(8, 8, QImage.Format.Format_RGB32)).fill(QColor(200, 60, 60))
    photo.setColorSpace(QColorSpace(QColorSpace.NamedColorSpace.DisplayP3))
    red, green, _ = Image.open(io.BytesIO(base64.b64decode(base64_portrait(photo)))).getpixel((4, 4))
    assert (red > 210, green < 50) == (True, True)


def test_take_in_reads_a_sheet_that_lost_its_attachment_and_offers_to_open_one_with_marks(
    ui, tmp_path, monkeypatch
):
    opened, mark = [], FreeText(text="I swore an oath", rect=(9, 9, 99, 30))
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.fileName()) or True)
    pdf = rewritten(filled(sheet(), "harm.taxed"), lambda writer, _: writer.add_annotation(0, mark))
    (path := tmp_path / "sent.pdf").write_bytes(without_attachment(pdf))
    ui.drop(path)
    ui.click("Open the sheet", "Take in")
    assert (opened, ui.c.records["corvin"].harm) == (["sent.pdf"], ("bloodied", "taxed"))
