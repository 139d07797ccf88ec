"""The scene on the players' screen: where it is, the last roll, and everyone's card and Respect."""

from collections.abc import Iterator
from functools import reduce

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QVBoxLayout, QWidget

from amber_sheet.presentation.pictures.artwork import Artwork
from amber_sheet.presentation.pictures.looks import artwork_of, campaigns_landscape
from amber_sheet.presentation.sentences.log_text import (
    VERDICTS,
    heading_of_roll,
    outcome_on_card,
)
from amber_sheet.presentation.sentences.respect_text import spoken_respect
from amber_sheet.presentation.sentences.session_text import clock_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Roll
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.dice import band
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.text.grammar import number, signed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import Row, remark
from amber_sheet.ui.forms.controls.labels import Caption, OneLineCaption
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, flow, grows, row
from amber_sheet.ui.pictures.dice import Dice, dice_row
from amber_sheet.ui.pictures.views import ArtworkView, Backdrop, artwork_row, card_shape

MOST_PLAYERS = 12


class SceneModel(CampaignForm):
    """Its document must have no secrets."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        # The ids of where the scene is, and of the last roll that was made before it moved there.
        self.scene = self.stale_roll = ""

    def build(self, c: Campaign) -> Iterator[Row]:
        where = c.records.get(self.scene)
        yield artwork_row(
            "landscape", (where and artwork_of(c, where)) or Artwork(campaigns_landscape(c), c.title)
        )
        yield Row("where", where.title if where else c.title)
        yield Row("when", clock_phrase(c))
        players = player_characters(c)[:MOST_PLAYERS]
        # Every card is always there, so that none that is put by can keep a name that has been hidden.
        for n in range(MOST_PLAYERS):
            who = players[n] if n < len(players) else Character(id="nobody", name="")
            respect = balance(c, who.id)
            yield Row(f"player:{n}", who.title, shown=n < len(players))
            yield artwork_row(f"player:{n}:card", artwork_of(c, who))
            yield Row(f"player:{n}:respect", str(respect), spoken=spoken_respect(respect))
        last = next((line for line in reversed(c.log) if isinstance(line, Roll)), None)
        yield from _roll_rows(
            c, last if last and last.id != self.stale_roll and last.phase == c.clock.phase else None
        )


def _roll_rows(c: Campaign, roll: Roll | None) -> Iterator[Row]:
    who = c.records.find(Character, roll.character) if roll else None
    yield artwork_row("roller", artwork_of(c, who) if who else None)
    if roll is None:
        yield dice_row("dice", "", ())
        yield from (Row(key, "", shown=False) for key in ("roll", "added", "verdict", "outcome"))
        return
    yield dice_row("dice", roll.id, roll.dice)
    yield Row("roll", heading_of_roll(c, roll))
    yield Row("added", signed(added) if (added := roll.total - sum(roll.dice)) else "")
    yield Row(
        "verdict", f"{number(roll.total)}  {VERDICTS[band(roll.total)]}", look=f"verdict-{band(roll.total)}"
    )
    yield remark("outcome", outcome_on_card(c, roll))


class SceneView(Backdrop):
    def __init__(self, model: SceneModel) -> None:
        super().__init__(model, "landscape", radius=0)
        heading = Caption(model, "where", "title"), Caption(model, "when", "muted")
        who, *result = Caption(model, "roll", "heading"), Caption(model, "verdict"), Caption(model, "outcome")
        added = Caption(model, "added", "heading")
        self._labels = [*heading, who, added, *result]
        dice = row(Dice(model, "dice", 2.4), added, STRETCH, spacing=16)
        words = column(STRETCH, who, dice, *result, STRETCH, spacing=6)
        roll = row(ArtworkView(model, "roller", card_shape(7)), grows(words), STRETCH, spacing=28)
        above = column(*heading, STRETCH, shown_with(model, "roll", roll), STRETCH, spacing=0, margin=32)
        players = (_player(model, f"player:{n}") for n in range(MOST_PLAYERS))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(above, 1)
        layout.addWidget(card(flow(*players, cell=5.5, most=6, spacing=10), look="shelf", margin=12))
        model.refreshed.connect(self._rewritten)

    def _rewritten(self) -> None:
        self.update()

    def fading(self) -> int:
        return self.width() // 5

    def words(self) -> Iterator[QRect]:
        def area(label: Caption) -> QRect:
            return QRect(
                label.mapTo(self, QPoint()),
                QSize(min(label.width(), label.sizeHint().width()), label.height()),
            )

        shown = [area(label) for label in self._labels if label.isVisible()]
        # From the edges, where it reads as a falling dusk and not as a stain.
        whole = reduce(QRect.united, shown, QRect(0, 0, 1, 1))
        yield whole if len(shown) <= 2 else whole.united(QRect(0, self.height(), 1, 1))


def _player(model: FormModel, key: str) -> QWidget:
    words = column(
        STRETCH,
        OneLineCaption(model, key, ""),
        OneLineCaption(model, f"{key}:respect", "figure"),
        STRETCH,
        spacing=0,
    )
    return shown_with(
        model, key, row(ArtworkView(model, f"{key}:card", card_shape(2.3)), grows(words), spacing=12)
    )
