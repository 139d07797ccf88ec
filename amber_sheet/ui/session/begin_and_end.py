"""Beginning and ending a session. Each is one undo step."""

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.session_text import closing_account, what_heals
from amber_sheet.rules.building.characters import highlighted_as
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS
from amber_sheet.rules.play import clock
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.dialog import Dialog, scrolled
from amber_sheet.ui.forms.groups import repeated
from amber_sheet.ui.forms.labels import Caption, Label, section
from amber_sheet.ui.forms.layout import card, column, flow
from amber_sheet.ui.forms.tick import Shape, Tick
from amber_sheet.ui.session.clock_model import HighlightsModel


class BeginDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        title = f"Begin session {document.campaign.clock.number + 1}"
        super().__init__(parent, title)
        self._document = document
        # Highlights are tried out on a draft, so that Cancel leaves no trace.
        self._draft = Document(document.campaign, self)
        model = HighlightsModel(self._draft)
        model.refresh()

        def player(key: str) -> QWidget:
            groups = (Tick(model, f"group:{key}:{group}", Shape.PILL) for group in BASIC_TRAITS)
            return column(Caption(model, key, "strong"), flow(*groups, spacing=0), spacing=0)

        how = (
            "The player and the MC each highlight one; untick one to change it. "
            "Stamina goes with endurance, and presence with fortune."
        )
        body = scrolled(
            section("Highlighted traits"),
            Label(how, "muted"),
            repeated(column(), model, "players", player),
            section("Harm that clears"),
            Label("\n".join(what_heals(document.campaign)) or "None."),
            name="Highlights and healing",
        )
        self.add_main_button(title, self._begin)
        self.add_cancel_button()
        self.fill(body, size=(30, 27))

    def _begin(self) -> None:
        self._document.apply(
            f"Began session {self._document.campaign.clock.session}",
            lambda c: clock.begin_session(highlighted_as(c, self._draft.campaign)),
        )
        self.accept()


class EndDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        title = f"End session {document.campaign.clock.number}"
        super().__init__(parent, title)
        self._document = document
        cards = (
            card(
                Label(name, "strong"),
                Label(f"Fades: {'; '.join(fades) or 'nothing'}"),
                Label(f"Stays: {'; '.join(stays)}", "muted"),
                spacing=1,
            )
            for name, fades, stays in closing_account(document.campaign)
        )
        body = scrolled(
            section("What fades and what stays"),
            *cards,
            Label("The scene and any conflict end too.", "muted"),
            name="What fades and what stays",
        )
        self.add_main_button(title, self._end)
        self.add_cancel_button()
        self.fill(body, size=(32, 27))

    def _end(self) -> None:
        self._document.apply(f"Ended session {self._document.campaign.clock.session}", clock.end_session)
        self.accept()
