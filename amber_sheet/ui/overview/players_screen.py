"""The players' screen: a second window, for a TV or a video call.

Its widgets read only a document of its own, whose campaign has no secrets.
"""

import sys
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QVBoxLayout, QWidget

from amber_sheet.exchange.secrecy.gate import LINES_ON_SCREEN, for_the_screen
from amber_sheet.presentation.pictures.looks import campaigns_realm, ids_pictured_with
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Faction, Location, Place, Shadow, Threat, Tie
from amber_sheet.rules.play.in_force import roll_just_made
from amber_sheet.rules.sheets.holdings import is_readable_stub, places_with
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import PlayersScreenContent
from amber_sheet.ui.forms.layout.boxes import column, grows
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.overview.diagram_view import DiagramView
from amber_sheet.ui.overview.map import ShadowMap
from amber_sheet.ui.overview.pan_zoom import PanZoomView
from amber_sheet.ui.overview.scene import SceneModel, SceneView
from amber_sheet.ui.sheets.common.reading import ReadingSheet

# The window is this many lines of its text tall.
LINES = 28
SCALES = {"muted": 0.8, "figure": 1.1, "heading": 1.2, "title": 2.2, "verdict": 1.8}


def _ids_on_sheet(c: Campaign, id: str) -> list[str]:
    if (record := c.records.get(id)) is None:
        return []
    told = record.as_far_as_told().but(mc_notes="").all_notes
    places = (place.id for place in places_with(c, id))
    return [*ids_pictured_with(c, record), *record.links(), *places, *Mentions(c).in_note("\n".join(told))]


class PlayersScreen(QWidget):
    """It has no parent, since a video call on Windows cannot share a window that another owns."""

    def __init__(self, source: Document) -> None:
        super().__init__()
        self.setObjectName("paper")
        self.setWindowTitle("The players' screen — Amber Sheet")
        self._source = source
        self._what: PlayersScreenContent | str = PlayersScreenContent.SCENE
        self._public = Document(Campaign(id=""), self)
        self._stage = SceneModel(self._public)
        self._stage.set_awake(True)
        self._map, self._sheet = ShadowMap(self._public, largest=3, smallest=0), ReadingSheet(self._public)
        self._diagrams = {
            what: DiagramView(
                self._public, what.value, is_tree=what is PlayersScreenContent.FAMILY, zooms=(0, 3)
            )
            for what in (PlayersScreenContent.FAMILY, PlayersScreenContent.WEB)
        }
        self._views: list[PanZoomView] = [self._map, *self._diagrams.values()]
        for view in self._views:
            view.setInteractive(False)
        self._sheet.setContentsMargins(16, 28, 16, 8)
        for part in (*self._views, *self._sheet.findChildren(NoteField)):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._parts: dict[PlayersScreenContent | None, QWidget] = {
            PlayersScreenContent.SCENE: SceneView(self._stage),
            PlayersScreenContent.MAP: self._map,
            None: self._sheet,
        }
        self._parts.update(self._diagrams.items())
        self._content = column(*map(grows, self._parts.values()), spacing=0)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        # Its text is sized by its height, so it must be free to shrink.
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        layout.addWidget(self._content)
        for keys in full_screen_keys():
            QShortcut(keys, self, self._toggle_full_screen)
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.showNormal)
        source.changed.connect(self._update_public_campaign)
        source.navigator.wants_web.connect(self._diagrams[PlayersScreenContent.WEB].show_only)
        source.replaced.connect(self.close)
        source.replaced.connect(partial(self.set_scene, ""))
        self.resize(960, 540)

    def set_scene(self, id: str) -> None:
        """`id` is that of a shadow, a location or a realm, or "" for none."""
        last = roll_just_made(self._source.campaign, LINES_ON_SCREEN)
        self._stage.scene, self._stage.stale_roll = id, last.id if last and self._stage.scene else ""

    def show_this(self, what: PlayersScreenContent | str) -> None:
        self._what = what
        self._sheet.show_record("")
        self.show()
        self.raise_()
        self._update_public_campaign()
        for key, part in self._parts.items():
            part.setVisible(key == (what if isinstance(what, PlayersScreenContent) else None))

    def _update_public_campaign(self, changes: Changes | None = None) -> None:
        """Cut the campaign again, to no more than what is on show needs."""
        c, what = self._source.campaign, self._what
        mapped = what is PlayersScreenContent.MAP
        if not self.isVisible() or (
            mapped and changes and not (changes.map or changes.clock or changes.before.name != c.name)
        ):
            return
        lands = (
            land.id
            for kind in (Character, Shadow, Location, Place, Threat)
            for land in c.records.of_kind(kind)
        )
        on_show = what if isinstance(what, str) else self._stage.scene
        ids = [*_ids_on_sheet(c, on_show), *ids_pictured_with(c, campaigns_realm(c))]
        if what in self._diagrams:
            ties = [tie for tie in c.records.every(Tie) if tie.known and not hider_of(c, tie)]
            ids = [*(tie.id for tie in ties), *(one.id for one in c.records.every(Faction) if one.known)]
        public = for_the_screen(c, lands if mapped else ids)
        self._public.become(public)
        shown = public.records.get(what) if isinstance(what, str) else None
        self._sheet.show_record(shown.id if shown and (not shown.stub or is_readable_stub(shown)) else "")
        # At once: what has just been hidden must not linger.
        for view in self._views:
            view.set_awake(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = max(12, self.height() // LINES)
        sizes = (
            f'QLabel[look^="{look}"] {{ font-size: {int(line * scale)}px; }}'
            for look, scale in SCALES.items()
        )
        self._content.setStyleSheet(f"QWidget {{ font-size: {line}px; }} {' '.join(sizes)}")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


def full_screen_keys() -> list[QKeySequence]:
    """F11 is left out on macOS, which reserves it."""
    usual = [] if sys.platform == "darwin" else [QKeySequence("F11")]
    return usual + [
        one for one in QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen) if one not in usual
    ]
