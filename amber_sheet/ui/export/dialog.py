"""The Export PDF dialog, which chooses sheets, previews them, and exports or prints them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPageSize, QPainter, QPaintEvent, QTransform
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from amber_sheet.printing.order import KINDS_OF_PDF, Order, file_title, why_not_print
from amber_sheet.printing.paper import PAPERS, local_paper
from amber_sheet.printing.progress import ProgressReport
from amber_sheet.printing.worker import Task
from amber_sheet.rules.permissions import own_character
from amber_sheet.rules.sheets.visibility import concealed
from amber_sheet.storage.disk import read_bytes, write_file
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.settings import Settings
from amber_sheet.text.grammar import counted
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import View
from amber_sheet.ui.export.choices import OrderModel, PrintablesModel
from amber_sheet.ui.export.typesetter import TypesetResult, Typesetter
from amber_sheet.ui.files.open_and_save import OpenAndSave
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.binding import keep_space_when_hidden, shown_with
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.controls.outside import open_outside
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import column, flow, grows, row, scrolling
from amber_sheet.ui.forms.layout.timers import timer
from amber_sheet.ui.secrets.check import check_then

GAP = 12


class PagePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[QImage] = []
        self.setAccessibleName("Preview of the pages")
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_pages(self, pages: list[QImage]) -> None:
        self.pages = pages
        self.updateGeometry()
        self.update()

    def _page_rects(self, width: int) -> list[QRectF]:
        places, top = [], float(GAP)
        for page in self.pages:
            # A phone's page is not blown up to fill the room.
            wide = min(width - 2 * GAP, page.width())
            places.append(QRectF((width - wide) / 2, top, wide, wide * page.height() / max(1, page.width())))
            top = places[-1].bottom() + GAP
        return places

    def heightForWidth(self, width: int) -> int:
        return int(self._page_rects(width)[-1].bottom()) + GAP if self.pages else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for page, place in zip(self.pages, self._page_rects(self.width()), strict=True):
                if place.intersects(QRectF(event.rect())):
                    size = (place.size() * self.devicePixelRatioF()).toSize().expandedTo(QSize(1, 1))
                    painter.drawImage(
                        place, page.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
                    )


PREVIEW_PPI, PRINT_PPI = 100, 300
MOST_PREVIEWED = 24
PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        prompts: Prompts,
        files: OpenAndSave,
        settings: Settings,
        view: View,
    ) -> None:
        super().__init__(parent, "Export PDF")
        self._document, self._prompts, self._settings = document, prompts, settings
        self._files = files
        c = document.for_saving()
        record = c.records.get(view if isinstance(view, str) else own_character(c))
        paper = settings.get("paper", "")
        order = Order(
            records=(record.id,) if record and record.id not in concealed(c) else (),
            kind="book" if record is None else "sheets",
            paper=paper if paper in PAPERS else local_paper(QLocale.system().name()),
            ink_saving=settings.get("ink_saving", False),
        )
        self._draft = Document(c, self)
        self.model = model = OrderModel(self._draft, order)
        parts = PrintablesModel(self._draft, model)
        model.change()
        self.preview, self.status, self._bar = (
            PagePreview(),
            Label(look="muted"),
            keep_space_when_hidden(QProgressBar()),
        )
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName("Progress")
        self.typesetter = Typesetter(self)
        self.typesetter.progressed.connect(self._progressed)
        self.typesetter.failed.connect(self._failed)
        self._soon = timer(self, 150, self._start_preview, once=True)
        model.reordered.connect(self._soon.start)
        sheets = Table(parts, "Sheets to print", "")
        for n in (n for n, part in enumerate(parts.items) if part.field and part.name in model.order.records):
            sheets.setCurrentIndex(parts.index(n, 0))
        QTimer.singleShot(0, self, lambda: sheets.scrollTo(sheets.currentIndex()))
        self._choices = scrolled(
            section("What"),
            flow(*(Tick(model, kind, Shape.PILL) for kind in KINDS_OF_PDF), spacing=0),
            Caption(model, "about", "muted"),
            grows(shown_with(model, "which", column(grows(sheets))), 100),
            section("Paper"),
            flow(
                flow(*(Tick(model, key, Shape.PILL) for key in PAPERS), spacing=0),
                Tick(model, "ink"),
                apart=True,
            ),
            section("Secrets"),
            Tick(model, "mc"),
            Caption(model, "readers", "muted"),
            Tick(model, "attach"),
            Caption(model, "notice", "muted"),
            name="Choices",
        )
        self._export = self.add_main_button("Export…", partial(self._checked, "Export", self._start_export))
        self._written: Path | None = None
        self._open = self.add_button("Open the PDF", self._open_result)
        self._print = self.add_button("Print…", partial(self._checked, "Print", self._start_print))
        self._stop = self.add_button("Cancel the export", self._cancel)
        self.add_close_button()
        pages = scrolling(column(self.preview, None), "Preview")
        pages.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        pages.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        body = column(
            grows(row(grows(self._choices, 2), grows(pages, 3), spacing=12)), self._bar, self.status
        )
        self.fill(body, size=(56, 42))
        self._start_preview()

    def _set_working(self, exporting: bool, busy: bool = True) -> None:
        """`busy` shows the progress bar. `exporting` locks the choices, which a preview does not."""
        self._bar.setVisible(busy)
        self._open.setVisible(False)
        self._stop.setVisible(exporting)
        self._choices.setEnabled(not exporting)
        for press in (self._export, self._print):
            press.setEnabled(not exporting and not why_not_print(self._draft.campaign, self.model.order))
        if exporting:
            self._soon.stop()
            self._stop.setFocus()

    def _progressed(self, step: ProgressReport) -> None:
        self._bar.setMaximum(step.of)
        self._bar.setValue(step.done)
        self.status.say(f"{step.doing}…")

    def _start_preview(self) -> None:
        self._set_working(exporting=False)
        self.typesetter.start(
            self._draft.campaign, Task(self.model.order, PREVIEW_PPI, preview=True), self._show_preview
        )

    def _show_preview(self, done: TypesetResult) -> None:
        self._set_working(exporting=False, busy=False)
        self.preview.show_pages([QImage(str(path), "PNG") for path in done.files[:MOST_PREVIEWED]])  # type: ignore[call-overload]
        pages = counted(len(self.preview.pages), "page")
        is_cut = done.partial or len(done.files) > MOST_PREVIEWED
        self.status.say(
            " ".join([f"The preview shows the first {pages}." if is_cut else f"{pages}.", *done.warnings])
        )

    def _failed(self, reason: str) -> None:
        exporting = self._stop.isVisible()
        self._set_working(exporting=False, busy=False)
        self.status.say(reason)
        if exporting:
            self._prompts.tell(reason)
        else:
            self.preview.show_pages([])

    def _cancel(self) -> None:
        self.typesetter.cancel()
        self._set_working(exporting=False, busy=False)
        self.status.say("Cancelled. Nothing was written.")

    def _checked(self, going: str, start: Callable[[], None]) -> None:
        def go() -> None:
            if self._document.campaign != self._draft.campaign:
                self._draft.become(self._document.for_saving())
            start()

        if self.model.order.mc:
            start()
        else:
            check_then(self._document, going, go)

    def _start_export(self) -> None:
        c, order = self._draft.campaign, self.model.order
        path = self._prompts.file_to_save("Export PDF", file_title(c, order), ".pdf")
        if path and self._files.back_up_pdf_before_overwrite(path):
            self._set_working(exporting=True)
            self.typesetter.start(c, Task(order), lambda done: self._save_pdf(done, path))

    def _save_pdf(self, done: TypesetResult, path: Path) -> None:
        try:
            write_file(path, read_bytes(done.files[0]))
        except FileError as error:
            self._failed(str(error))
        else:
            self._finish(f"Exported {path}", done)
            self._written = path
            self._open.show()
            self._open.setFocus()

    def _open_result(self) -> None:
        if self._written and open_outside(self._written):
            self.accept()
        else:
            self.status.say(f"No program on this computer would open it. It is at {self._written}.")

    def _start_print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if size := PAGE_SIZES.get(self.model.order.paper):
            printer.setPageSize(QPageSize(size))
        if QPrintDialog(printer, self).exec():
            self.print_to(printer)

    def print_to(self, printer: QPrinter) -> None:
        self._set_working(exporting=True)
        self.typesetter.start(
            self._draft.campaign,
            Task(self.model.order, PRINT_PPI),
            lambda done: self._send_to_printer(done, printer),
        )

    def _send_to_printer(self, done: TypesetResult, printer: QPrinter) -> None:
        printer.setFullPage(True)
        painter = QPainter()
        if not painter.begin(printer):
            self._failed("The printer did not take the pages. Export a PDF, and print that.")
            return
        for n, path in enumerate(in_print_order(done.files, printer)):
            if n:
                printer.newPage()
            page = QImage(str(path), "PNG")  # type: ignore[call-overload]
            if (page.width() > page.height()) != (painter.viewport().width() > painter.viewport().height()):
                page = page.transformed(QTransform().rotate(-90))
            size = page.size().scaled(painter.viewport().size(), Qt.AspectRatioMode.KeepAspectRatio)
            painter.drawImage(QRectF(0, 0, size.width(), size.height()), page)
        painter.end()
        self._finish("Sent to the printer", done)
        self.accept()

    def _finish(self, said: str, done: TypesetResult) -> None:
        self._settings.set(paper=self.model.order.paper, ink_saving=self.model.order.ink_saving)
        self._set_working(exporting=False, busy=False)
        self._document.said.emit(said)
        self.status.say(f"✓ {said}")
        if done.warnings:
            self._prompts.tell("\n\n".join([f"{said}.", *done.warnings]))

    def done(self, result: int) -> None:
        self._soon.stop()
        self.typesetter.cancel()
        super().done(result)


def in_print_order(pages: Sequence[Path], printer: QPrinter) -> list[Path]:
    """Qt leaves the ranges and the order to us, and the copies too if the printer cannot make them."""
    ranges = printer.pageRanges()
    wanted = [page for n, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(n)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        wanted.reverse()
    copies = range(1 if printer.supportsMultipleCopies() else printer.copyCount())
    if printer.collateCopies():
        return [page for _ in copies for page in wanted]
    return [page for page in wanted for _ in copies]
