"""Shows the players' screen: a second window, for a TV or a video call.

All of the window's widgets read from a separate document, which holds a copy of the campaign with the secrets
removed.
"""

import sys
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QVBoxLayout, QWidget

from amber_sheet.exchange.secrecy.gate import for_the_screen
from amber_sheet.presentation.pictures.colours import card_of
from amber_sheet.presentation.sentences.log_text import VERDICTS, heading_of_roll, roll_outcome, terms_phrase
from amber_sheet.presentation.sentences.respect_text import spoken_respect
from amber_sheet.presentation.sentences.session_text import clock_phrase
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Roll
from amber_sheet.rules.model.records import Character, Location, Place, Shadow
from amber_sheet.rules.play.dice import band
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.holdings import places_with
from amber_sheet.rules.sheets.mentions import Mentions
from amber_sheet.text.grammar import number, signed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import PlayersScreenContent
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.rows import Row
from amber_sheet.ui.forms.controls.labels import Caption, centered
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, row
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.overview.map import ShadowMap
from amber_sheet.ui.sheets.common.reading import Picture, PictureRow, ReadingSheet
from amber_sheet.ui.sheets.common.sheet_model import Emblem

MOST_PLAYERS = 12
# The window is this many lines of its text tall.
LINES = 26
SCALES = {"muted": 0.85, "heading": 1.4, "title": 2.2, "total": 2.6, "die": 2.6, "verdict": 2.6}


class ScreenModel(CampaignForm):
    def build(self, c: Campaign) -> Iterator[Row]:
        yield Row("footer", f"{c.title} · {clock_phrase(c)}")
        players = player_characters(c)[:MOST_PLAYERS]
        # Every card is always there, so that none that is put by can keep a name that has been hidden.
        for n in range(MOST_PLAYERS):
            who = players[n] if n < len(players) else Character(id="nobody", name="")
            respect = balance(c, who.id)
            yield Row(f"player:{n}", who.title, shown=n < len(players))
            yield PictureRow(f"player:{n}:picture", "", (who.portrait, Emblem(who.kind, *card_of(who))))
            yield Row(f"player:{n}:respect", str(respect), spoken=spoken_respect(respect))
        roll = next((line for line in reversed(c.log) if isinstance(line, Roll)), None)
        yield from _roll_rows(c, roll) if roll else (Row(key, "", shown=False) for key in ROLL_KEYS)
        yield Row("no-roll", "No one has rolled lately.", shown=roll is None)


ROLL_KEYS = ("roll", "die0", "die1", "total", "verdict", "terms")


def _roll_rows(c: Campaign, roll: Roll) -> Iterator[Row]:
    yield Row("roll", heading_of_roll(c, roll))
    yield from (Row(f"die{n}", str(die)) for n, die in enumerate(roll.dice))
    yield Row(
        "total", f"{signed(added) if (added := roll.total - sum(roll.dice)) else ''} = {number(roll.total)}"
    )
    yield Row("verdict", VERDICTS[band(roll.total)], look=f"verdict-{band(roll.total)}")
    yield Row("terms", f"{terms_phrase(c, roll.trait, roll.terms)}. {roll_outcome(c, roll)}")


def _ids_on_sheet(c: Campaign, id: str) -> list[str]:
    """Return a record's id, and the ids of the records that its sheet refers to."""
    if (record := c.records.get(id)) is None:
        return []
    places = (place.id for place in places_with(c, id))
    return [id, *record.links(), *places, *Mentions(c).in_note(record.notes)]


class PlayersScreen(QWidget):
    def __init__(self, parent: QWidget, source: Document) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setObjectName("paper")
        self.setWindowTitle("The players' screen — Amber Sheet")
        self._source = source
        self._what: PlayersScreenContent | str = PlayersScreenContent.MAP
        self._public = Document(Campaign(id=""), self)
        self._model = ScreenModel(self._public)
        self._model.set_awake(True)
        self._map, self._sheet = ShadowMap(self._public, largest=3), ReadingSheet(self._public)
        self._map.setInteractive(False)
        for part in (self._map, *self._sheet.findChildren(NoteField)):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._parts = {
            PlayersScreenContent.MAP: self._map,
            PlayersScreenContent.RESPECT: self._respect_view(),
            PlayersScreenContent.ROLL: self._roll_view(),
            None: self._sheet,
        }
        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 24, 24, 8)
        for shown in self._parts.values():
            layout.addWidget(shown, 1)
        layout.addWidget(centered(Caption(self._model, "footer", "muted")))
        for keys in full_screen_keys():
            QShortcut(keys, self, self._toggle_full_screen)
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.showNormal)
        source.changed.connect(self._update_public_campaign)
        source.replaced.connect(self.close)
        self.resize(960, 560)

    def _respect_view(self) -> QWidget:
        def player(key: str) -> QWidget:
            name, respect = (
                Caption(self._model, key, "heading"),
                Caption(self._model, f"{key}:respect", "total"),
            )
            whole = card(Picture(self._model, f"{key}:picture", 4), centered(name), centered(respect))
            return shown_with(self._model, key, whole)

        cards = (player(f"player:{n}") for n in range(MOST_PLAYERS))
        return column(STRETCH, flow(*cards, cell=7, most=6, spacing=14), STRETCH)

    def _roll_view(self) -> QWidget:
        model = self._model
        dice = (Caption(model, f"die{n}", "die") for n in (0, 1))
        return column(
            STRETCH,
            centered(Caption(model, "roll", "title")),
            row(STRETCH, *dice, Caption(model, "total", "total"), STRETCH, spacing=18),
            centered(Caption(model, "verdict")),
            centered(Caption(model, "terms")),
            centered(Caption(model, "no-roll", "title")),
            STRETCH,
            spacing=14,
        )

    def show_this(self, what: PlayersScreenContent | str) -> None:
        """Show the players' window, displaying `what`.

        `what` is a record's id, or else selects the map, the players' Respect scores or the last dice roll.
        """
        self._what = what
        self._sheet.show_record("")
        self.show()
        self._update_public_campaign()
        for key, part in self._parts.items():
            part.setVisible(key == (what if isinstance(what, PlayersScreenContent) else None))

    def _update_public_campaign(self, changes: Changes | None = None) -> None:
        """Rebuild the secret-free copy of the campaign that the players' window reads.

        The copy is cut down to what the window needs for its current display.
        """
        c, what = self._source.campaign, self._what
        mapped = what is PlayersScreenContent.MAP
        if not self.isVisible() or (
            mapped and changes and not (changes.map or changes.clock or changes.before.name != c.name)
        ):
            return
        lands = (land.id for kind in (Character, Shadow, Location, Place) for land in c.records.of_kind(kind))
        public = for_the_screen(
            c, _ids_on_sheet(c, what) if isinstance(what, str) else lands if mapped else ()
        )
        self._public.become(public)
        shown = public.records.get(what) if isinstance(what, str) else None
        self._sheet.show_record(shown.id if shown and not shown.stub else "")
        # At once: what has just been hidden must not linger.
        self._map.set_awake(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = max(12, self.height() // LINES)
        sizes = (
            f'QLabel[look^="{look}"] {{ font-size: {int(line * scale)}px; }}'
            for look, scale in SCALES.items()
        )
        self.setStyleSheet(f"QWidget {{ font-size: {line}px; }} {' '.join(sizes)}")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


def full_screen_keys() -> list[QKeySequence]:
    """Return the shortcuts that toggle full screen.

    F11 is left out on macOS, where the system reserves that key.
    """
    usual = [] if sys.platform == "darwin" else [QKeySequence("F11")]
    return usual + [
        one for one in QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen) if one not in usual
    ]
