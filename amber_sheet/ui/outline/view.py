"""The outline's tree view, which paints its own rows."""

from typing import cast

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QDragMoveEvent,
    QFocusEvent,
    QFont,
    QKeyEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
)

from amber_sheet.presentation.pictures.card import Card
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page, View
from amber_sheet.ui.forms.binding.rows import Index
from amber_sheet.ui.forms.controls.icons import paint_icon
from amber_sheet.ui.forms.layout.boxes import em
from amber_sheet.ui.forms.layout.palette import colour, smaller
from amber_sheet.ui.forms.layout.speech import is_listening
from amber_sheet.ui.forms.layout.timers import timer
from amber_sheet.ui.outline.model import OutlineModel
from amber_sheet.ui.pictures.painting import paint_artwork

# A campaign of more records than this starts folded up.
UNFOLDED = 80
ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)
MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class _RowHeightDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, int(option.fontMetrics.height() * 1.32))


class Outline(QTreeView):
    chosen = Signal(object)
    # The view of a row, and where on the screen to show its menu.
    wants_menu = Signal(object, QPoint)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.source = OutlineModel(document)
        self._view: View = Page.START
        self._open: dict[View | None, bool] = {}
        self._scroll, self._following = 0, False
        self._pause = timer(self, 1500, self._open_current, once=True)
        self.setModel(self.source)
        self.setItemDelegate(_RowHeightDelegate(self))
        self.setAccessibleName("Outline of the campaign")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(13)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDragDropOverwriteMode(True)
        self.setDropIndicatorShown(False)
        self._target: View | None = None
        self.source.modelAboutToBeReset.connect(self._save_scroll)
        self.source.modelReset.connect(self._restore)
        self.clicked.connect(self._clicked)
        self.expanded.connect(self._note_fold)
        self.collapsed.connect(self._note_fold)
        self._restore()

    def follow(self, view: View) -> None:
        """Select and scroll to the row for `view`, without emitting `chosen`."""
        self._view, self._following = view, True
        index = self.source.index_of(view)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if index.isValid():
            self.scrollTo(index)
        self.viewport().update()
        self._following = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        view = self.source.node(current).view
        # A press may be the start of a drag, so the mouse opens a row as it lets go.
        if self._following or QApplication.mouseButtons():
            return
        if is_listening():
            # Building each sheet on the way would flood the screen reader.
            self._pause.start()
        elif view not in (None, self._view):
            self.chosen.emit(view)

    def _open_current(self) -> None:
        self._pause.stop()
        self._clicked(self.currentIndex())

    def event(self, event: QEvent) -> bool:
        # A command, or Tab, is meant for the row that was last heard.
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_key and cast(QKeyEvent, event).key() not in ARROWS and self._pause.isActive():
            self._open_current()
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # With no row current, Qt makes the first one so, and that must not open it.
        self._following = True
        super().focusInEvent(event)
        self._following = False
        if is_listening():
            # Qt names the wrong row of a tree as the focus comes in, and the right one as the row changes.
            QTimer.singleShot(100, self, self._name_current)

    def _name_current(self) -> None:
        if self.hasFocus():
            super().currentChanged(self.currentIndex(), QModelIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._clicked(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _clicked(self, index: QModelIndex) -> None:
        if (view := self.source.node(index).view) not in (None, self._view):
            self.chosen.emit(view)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        view = self.source.node(self.indexAt(event.pos()) if by_mouse else self.currentIndex()).view
        self.wants_menu.emit(view, event.globalPos())

    def startDrag(self, actions: Qt.DropAction) -> None:
        """Drag with no image, which would hide the drop's target."""
        drag = QDrag(self)
        drag.setMimeData(self.source.mimeData([self.currentIndex()]))
        drag.exec(actions)
        self._target = None
        self.follow(self._view)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        onto = self.indexAt(event.position().toPoint())
        event.setAccepted(self.source.canDropMimeData(event.mimeData(), event.dropAction(), -1, -1, onto))
        self._target = self.source.node(onto).view if event.isAccepted() else None
        self.viewport().update()

    def _note_fold(self, index: QModelIndex) -> None:
        self._open[self.source.node(index).view] = self.isExpanded(index)

    def _save_scroll(self) -> None:
        self._scroll, self._following = self.verticalScrollBar().value(), True

    def _restore(self) -> None:
        wanted = dict(self._open)
        if len(self._document.campaign.records) <= UNFOLDED:
            self.expandToDepth(0)
        for view, unfolded in wanted.items():
            if view is not None:
                self.setExpanded(self.source.index_of(view), unfolded)
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(self._scroll)
        self.follow(self._view)

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        node = self.source.node(index)
        cell, current = self.source.cell(node), index == self.source.index_of(self._target or self._view)
        whole = QRect(0, option.rect.top(), self.viewport().width(), option.rect.height())
        room = whole.adjusted(self.visualRect(index).left() + 2, 0, -6, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = self.hasFocus() and index == self.currentIndex()
        if current or focused:
            painter.setPen(QPen(colour("amber")) if focused else Qt.PenStyle.NoPen)
            painter.setBrush(colour("tint") if current else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(whole).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        if node.children:
            self._draw_fold(painter, QPointF(room.left() - 8, whole.center().y() + 1), self.isExpanded(index))
        painter.setFont(smaller(self.font()))
        painter.setPen(colour(cell.colour if node.view else "muted"))
        if node.view is None:
            painter.drawText(room.adjusted(-10, em(self) // 3, 0, 0), MIDDLE, cell.text.upper())
        else:
            side = em(self) - 2
            box = QRect(room.left(), room.center().y() - side // 2 + 1, side, side)
            if art := self.source.artwork(node):
                wide, tall = (-1, 2) if isinstance(art.painted, Card) else (2, 0)
                paint_artwork(painter, box.adjusted(-wide, -tall, wide, tall), art, radius=3)
            else:
                paint_icon(painter, self.source.icon(node), box)
            room.adjust(side + 7, 0, 0, 0)
            if self.source.is_hidden(node):
                box.moveRight(room.right())
                paint_icon(painter, "hidden", box, "muted")
                room.adjust(0, 0, -side - 4, 0)
            painter.drawText(room, MIDDLE | Qt.AlignmentFlag.AlignRight, cell.note)
            room.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(cell.note) - 4, 0)
            font = QFont(self.font())
            font.setBold(current)
            painter.setFont(font)
            painter.setPen(colour("ink"))
            painter.drawText(
                room,
                MIDDLE,
                painter.fontMetrics().elidedText(cell.text, Qt.TextElideMode.ElideRight, room.width()),
            )
        painter.restore()

    def _draw_fold(self, painter: QPainter, center: QPointF, unfolded: bool) -> None:
        corners = ((-3, -1.5), (0, 1.5), (3, -1.5)) if unfolded else ((-1.5, -3), (1.5, 0), (-1.5, 3))
        painter.setPen(QPen(colour("muted"), 1.2))
        painter.drawPolyline([center + QPointF(x, y) for x, y in corners])
