"""The bar above every page, with Back, Forward and the breadcrumb."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import NotePage, Record
from amber_sheet.rules.permissions import is_the_mcs
from amber_sheet.rules.sheets.holdings import holder_of, places_with
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import Page, View
from amber_sheet.ui.forms.binding.binding import keep_space_when_hidden
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, Row, group
from amber_sheet.ui.forms.controls.buttons import Button, PushButton
from amber_sheet.ui.forms.controls.labels import OneLineCaption, shortened
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import em, grows, row
from amber_sheet.ui.secrets.audience import KEY, AudienceModel

MOST_REMEMBERED = 100


class VisitHistory:
    def __init__(self, exists: Callable[[View], bool]) -> None:
        self._exists = exists
        self._views: list[View] = []
        self._at = -1

    def clear(self) -> None:
        self._views, self._at = [], -1

    def visit(self, view: View) -> None:
        if self._views[self._at : self._at + 1] != [view] and view is not Page.START:
            self._views = [*self._views[: self._at + 1][-MOST_REMEMBERED:], view]
            self._at = len(self._views) - 1

    def peek(self, step: int) -> int | None:
        """The position that Back (-1) or Forward (1) would reach, or None.

        Views that are gone, or are the same as the current one, are skipped.
        """
        positions = range(self._at + step, len(self._views) if step > 0 else -1, step)
        return next(
            (
                n
                for n in positions
                if self._exists(self._views[n]) and self._views[n] != self._views[self._at]
            ),
            None,
        )

    def go(self, step: int) -> View | None:
        if (position := self.peek(step)) is None:
            return None
        self._at = position
        return self._views[position]


class CrumbsModel(CampaignForm):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._view: View = Page.START

    def show(self, view: View) -> None:
        self._view = view
        self.refresh()

    def build(self, c: Campaign) -> Iterator[Row]:
        record = c.records.get(self._view) if isinstance(self._view, str) else None
        above: list[Record] = []
        if record:
            realms = [place for place in places_with(c, record.id)[:1] if place.name != record.name]
            above = [*filter(None, [holder_of(c, record)]), *realms]
        crumbs: list[tuple[str, View]] = [(other.title, other.id) for other in above]
        if is_the_mcs(c) and self._view is not Page.TABLE:
            crumbs.insert(0, (c.title, Page.TABLE))
        yield group("crumbs", (f"crumb:{n}" for n in range(len(crumbs))))
        for n, (title, view) in enumerate(crumbs):
            yield ButtonRow(
                f"crumb:{n}",
                f"{shortened(title, 22)}  ›",
                partial(self.document.navigator.wants_view.emit, view),
                spoken=f"Go to {title}",
            )
        yield Row(
            "here", record.title if record else self._view.value if isinstance(self._view, Page) else ""
        )


class Modes(NamedTuple):
    """The two ways to show a view, such as Play and Edit, and which is in use."""

    labels: Sequence[str]
    in_second: bool


class TopBar(QWidget):
    def __init__(
        self, document: Document, go: Callable[[int], object], switch: Callable[[bool], object]
    ) -> None:
        """`switch` is called with False for the first of a view's two modes, and True for the second."""
        super().__init__()
        self.crumbs = CrumbsModel(document)
        self.crumbs.set_awake(True)
        self._audience = AudienceModel(document)
        self.back, self.forward = (
            PushButton("←", partial(go, -1), "quiet"),
            PushButton("→", partial(go, 1), "quiet"),
        )
        self.modes = [PushButton("", partial(switch, second), "mode") for second in (False, True)]
        self.more = PushButton("⋯")
        for button, name in (
            (self.back, "Back"),
            (self.forward, "Forward"),
            (self.more, "More for this sheet"),
        ):
            button.setAccessibleName(name)
            button.setToolTip(name)
        for button in self.modes:
            button.setCheckable(True)
        self._crumb_links = repeated(
            row(spacing=0), self.crumbs, "crumbs", lambda key: Button(self.crumbs, key, "crumb")
        )
        self._path = row(self._crumb_links)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 6, 22, 5)
        layout.setSpacing(2)
        for widget in (self.back, self.forward, self._path):
            layout.addWidget(widget)
        self._here = row(grows(OneLineCaption(self.crumbs, "here")))
        layout.addWidget(keep_space_when_hidden(self._here), 1)
        self._who_sees = row(Picker(self._audience, KEY), Button(self._audience, "introduce", "small-link"))
        layout.addWidget(self._who_sees)
        layout.addSpacing(6)
        for widget in (*self.modes, keep_space_when_hidden(self.more)):
            layout.addWidget(widget)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._path.setVisible(self.width() > 44 * em(self))
        # The page's title says the one, and the sheet's menu has the other.
        self._here.setVisible(self.width() > 27 * em(self))
        self._who_sees.setVisible(self.width() > 27 * em(self))

    def show_view(self, view: View, trail: VisitHistory, modes: Modes | None) -> None:
        self.crumbs.show(view)
        # The chronicle has the control on its page, since a session's may not be written yet.
        is_sheet = isinstance(view, str) and not self.crumbs.document.campaign.records.find(NotePage, view)
        self._audience.show(view if is_sheet and isinstance(view, str) else None)
        self.back.setEnabled(trail.peek(-1) is not None)
        self.forward.setEnabled(trail.peek(1) is not None)
        self.more.setVisible(isinstance(view, str) and not self.crumbs.document.campaign.records[view].stub)
        for second, button in enumerate(self.modes):
            button.setVisible(modes is not None)
            if modes:
                button.setText(modes.labels[second])
                button.setChecked(modes.in_second == second)
