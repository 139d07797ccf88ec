"""What fills a window: the outline on the left, a page in the middle, the session panel on the right."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QToolBar, QVBoxLayout, QWidget

from amber_sheet.presentation.glossary import terms
from amber_sheet.presentation.pictures.diagrams.web import LABELS
from amber_sheet.presentation.sentences.audience_text import indiscretion_question
from amber_sheet.presentation.sentences.outcome_text import changes_in_words
from amber_sheet.presentation.sentences.tie_text import why_web_is_blank
from amber_sheet.rules.building.editing import new_campaign
from amber_sheet.rules.building.indiscretions import Indiscretion
from amber_sheet.rules.changes import Changes
from amber_sheet.storage.recent import recent_files
from amber_sheet.text.grammar import uncapital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.navigator import Page, PlayersScreenContent, View
from amber_sheet.ui.files.autosave import Autosave
from amber_sheet.ui.files.open_and_save import OpenAndSave
from amber_sheet.ui.files.prompts import Reply
from amber_sheet.ui.forms.controls.buttons import PushButton, full_width
from amber_sheet.ui.forms.controls.icons import Icon
from amber_sheet.ui.forms.controls.labels import Label, OneLine, shortened
from amber_sheet.ui.forms.controls.tiles import Tile, titled
from amber_sheet.ui.forms.layout.boxes import card, em, grows, row
from amber_sheet.ui.forms.layout.focus import pass_focus_on
from amber_sheet.ui.forms.layout.help import nearest_status_tip
from amber_sheet.ui.forms.layout.speech import announce, is_listening
from amber_sheet.ui.outline.page_list import PageListModel, page_list
from amber_sheet.ui.outline.view import Outline
from amber_sheet.ui.secrets.reveal import show_once_known
from amber_sheet.ui.session.panel import SessionPanel
from amber_sheet.ui.shell.commands import Commands
from amber_sheet.ui.shell.help_strip import WELCOME, HelpStrip
from amber_sheet.ui.shell.menus import Menus, SidePanels
from amber_sheet.ui.shell.pages import Pages
from amber_sheet.ui.shell.services import Services
from amber_sheet.ui.shell.start_screen import StartActions, start_screen
from amber_sheet.ui.shell.status import Status
from amber_sheet.ui.shell.theme import Theme

if TYPE_CHECKING:
    from amber_sheet.ui.overview.players_screen import PlayersScreen

# The widths of the outline, the session panel and its strip: in lines of text, and at most of the window.
OUTLINE_WIDTH, SESSION_WIDTH, STRIP_WIDTH = (11.4, 0.19), (17, 0.385), (2.1, 1)


class Workspace(QWidget):
    def __init__(self, window: QMainWindow, services: Services) -> None:
        super().__init__(window)
        self._window, self._settings, self._theme = window, services.settings, services.theme
        self.preview_bar: QToolBar | None = None
        self._outcome: list[str] = []
        self.players_screen: PlayersScreen | None = None
        self.document = document = Document(new_campaign(), self, services.random)
        self.prompts = services.prompts_for(window)
        self.files = OpenAndSave(document, self.prompts, services.folders, services.settings)
        self.autosave = Autosave(document, services.folders.recovery)
        self.outline, self.session = Outline(document), SessionPanel(document)
        self.pages = Pages(document, self.prompts, self._start_screen)
        self.commands = Commands(window, document, self.prompts, self.files, self.pages, services)
        self.help = HelpStrip(lambda: self.menus.rules())
        self._page_list = PageListModel(document)
        self.outline_side = self._outline_side()
        self.menus = Menus(
            window.menuBar(), self.commands, SidePanels(self.outline_side, self.session, self.help), services
        )
        self.status = Status()
        self.footer = card(
            row(grows(self.help, 9), grows(self.status, 4), spacing=10), look="footer", margin=0
        )
        self.footer.setContentsMargins(0, 0, 12, 0)
        body = row(self.outline_side, grows(self.pages), self.session, spacing=0)
        body.installEventFilter(self.help)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(body, 1)
        layout.addWidget(self.footer)
        window.setCentralWidget(self)
        window.setAcceptDrops(True)
        self._connect(services.theme)
        self._retitle()

    def _connect(self, theme: Theme) -> None:
        document, more = self.document, self.pages.bar.more
        theme.zoomed.connect(self.fit_sides)
        self.session.folding_changed.connect(self.fit_sides)
        more.clicked.connect(lambda: self.menus.sheet.popup(more.mapToGlobal(more.rect().bottomLeft())))
        self.outline.chosen.connect(self.pages.show_view)
        self.outline.wants_menu.connect(self._show_menu_for)
        self.pages.shown.connect(self._shown)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._explain_focus)
        document.may_stay = self._may_stay
        document.navigator.wants_screen.connect(self._offer_to_show)
        document.navigator.wants_scene.connect(self._set_scene)
        document.navigator.wants_taking_in.connect(self.commands.take_in)
        document.navigator.wants_saving.connect(self._save_unasked)
        document.did.connect(self._offer_undo)
        document.said.connect(self._say)
        document.changed.connect(self._note_outcome)
        document.refused.connect(self._refuse)
        self.autosave.failed.connect(self._refuse)
        document.changed.connect(self._retitle)
        document.file_state_changed.connect(self._retitle)
        document.replaced.connect(self.status.say)
        document.replaced.connect(self._name_window)
        cast(QApplication, QApplication.instance()).applicationStateChanged.connect(self._rename_while_away)

    def _outline_side(self) -> QWidget:
        self._find_keys = Label(_keys("Ctrl+K"), "muted")
        find = Tile(
            "Find anything",
            titled(Icon("search"), OneLine("Find anything"), self._find_keys),
            press=lambda: self.menus.find(),
            margin=3,
        )
        new = full_width(PushButton("+ New ▾"))
        new.clicked.connect(
            lambda: self.menus.new.popup(new.mapToGlobal(QPoint(0, -self.menus.new.sizeHint().height())))
        )
        side = card(find, page_list(self._page_list), grows(self.outline), new, look="", margin=7)
        side.setObjectName("outline-side")
        return side

    def _start_screen(self) -> QWidget:
        do = self.commands
        ways = StartActions(do.new_character, do.new_campaign, do.choose_and_open, do.open_example, do.open)
        return start_screen(ways, recent_files(self._settings))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_sides()

    def fit_sides(self) -> None:
        self.outline.ensurePolished()
        for side, (lines, share) in (
            (self.outline_side, OUTLINE_WIDTH),
            (self.session, STRIP_WIDTH if self.session.folded else SESSION_WIDTH),
        ):
            side.setFixedWidth(int(min(lines * em(self.outline), share * self.width())))
        self._find_keys.setVisible(self.outline_side.width() > 10 * em(self.outline))
        # In a narrow outline the pages' names need the room, or they would wrap.
        for icon in self.outline_side.findChildren(Icon):
            icon.setVisible(self.outline_side.width() > 9 * em(self.outline))

    def _show_menu_for(self, view: View | None, at: QPoint) -> None:
        if view is not None:
            self.pages.show_view(view)
        (self.menus.sheet if isinstance(view, str) else self.menus.new).popup(at)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.pages.sheet and self.pages.underMouse():
            self.menus.sheet.popup(event.globalPos())

    def _explain_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and self.isAncestorOf(new):
            self.help.show_tip(nearest_status_tip(new))

    def _save_unasked(self) -> None:
        if self.document.dirty and not self.preview_bar:
            self.files.save()

    def _may_stay(self, slip: Indiscretion) -> bool:
        question, safe = indiscretion_question(self.document.campaign, slip)
        return self.prompts.ask(question, yes=safe, no="Let them read it", cancel="") is Reply.NO

    def _set_scene(self, id: str) -> None:
        show_once_known(self.document, id, partial(self._show_players, PlayersScreenContent.SCENE, id))

    def _offer_to_show(self, what: PlayersScreenContent | str) -> None:
        if what is PlayersScreenContent.WEB and (reason := why_web_is_blank(self.document.campaign, LABELS)):
            self._refuse(reason)
            return
        show_once_known(
            self.document, what if isinstance(what, str) else "", partial(self._show_players, what)
        )

    def _show_players(self, what: PlayersScreenContent | str, scene: str | None = None) -> None:
        from amber_sheet.ui.overview.players_screen import PlayersScreen, full_screen_keys  # noqa: PLC0415

        if self.players_screen is None:
            self.players_screen = PlayersScreen(self.document)
            self._theme.dress(self.players_screen)
            self.destroyed.connect(self.players_screen.deleteLater)
        if scene is not None:
            self.players_screen.set_scene(scene)
        self.players_screen.show_this(what)
        seen = (
            uncapital(what.value)
            if isinstance(what, PlayersScreenContent)
            else self.document.campaign.name_of(what)
        )
        self.document.said.emit(
            f"The players' screen shows {seen}. Drag it to a TV, where a double click or "
            f"{_keys(full_screen_keys()[0])} fills the screen."
        )

    def mark_as_preview(self) -> None:
        bar = self._window.addToolBar("Preview")
        bar.setObjectName("Preview")
        bar.setMovable(False)
        bar.addWidget(
            Label(
                " A preview of what this player will see. Nothing done here reaches your campaign. ", "amber"
            )
        )
        bar.addWidget(PushButton("Close the preview", self._window.close, "primary"))
        self.preview_bar = bar
        self.document.replaced.connect(self._end_preview)
        self._window.resize(self._window.size() * 0.88)

    def _end_preview(self) -> None:
        if self.preview_bar:
            self._window.removeToolBar(self.preview_bar)
            self.preview_bar.deleteLater()
            self.preview_bar = None

    def _shown(self, view: View) -> None:
        starting = view is Page.START
        # The start screen has the window to itself.
        if starting != self.footer.isHidden():
            for part in (self.outline_side, self.session, self.footer):
                part.setHidden(starting)
        if starting and self.pages.page:
            self.pages.page.setFocus()
        self.outline.follow(view)
        self._page_list.show(view)
        self.menus.update()
        if record := self.menus.records.record():
            self.help.show_help(terms()[record.kind])
            if character := self.menus.records.character():
                self.session.roll.follow_viewed_character(character)
        else:
            self.help.show_help(WELCOME)

    def _note_outcome(self, changes: Changes) -> None:
        self._outcome = changes_in_words(changes) if is_listening() and not changes.only_notes_changed else []

    def _announce(self, news: str) -> None:
        outcome, self._outcome = self._outcome, []
        # A line of the log says what the step's name does, and more.
        is_told = outcome and outcome[0].startswith(news)
        announce(self, ". ".join(part.rstrip(".") for part in (outcome if is_told else (news, *outcome))))

    def _say(self, news: str) -> None:
        self.status.say(news)
        self._announce(news)

    def _offer_undo(self, step: str) -> None:
        if self.document.keystroke is None or self._outcome:
            self._announce(step)
        self.status.say(f"{step} · {_keys(QKeySequence.StandardKey.Undo)} undoes it")

    def _refuse(self, reason: str) -> None:
        self.status.say(reason, warning=True)
        announce(self, reason)

    def _rename_while_away(self, state: Qt.ApplicationState) -> None:
        if state is not Qt.ApplicationState.ApplicationActive:
            self._name_window()

    def _name_window(self) -> None:
        # Or a screen reader would say the title again at each change, and at each letter of a new name.
        self._window.setAccessibleName(f"{self.document.title} — Amber Sheet")
        self._outcome = []

    def _retitle(self) -> None:
        document = self.document
        # Qt takes [*] in a title for its own mark.
        name = shortened(document.title, 80).replace("[*]", "[ * ]")
        title = f"{'• ' if document.dirty else ''}{name} — Amber Sheet"
        if self.pages.view is Page.START:
            title = "Amber Sheet"
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)
        if document.path:
            self.status.show_file_state(
                f"{'Not saved' if document.dirty else 'Saved'} · {document.path.name}"
            )
        else:
            self.status.show_file_state("Not saved yet" if document.dirty else "")

    def focusNextPrevChild(self, forward: bool) -> bool:
        parts = (self.outline_side, self.pages, self.session)
        return pass_focus_on(*parts, forward=forward) or super().focusNextPrevChild(forward)

    def prepare_to_close(self) -> bool:
        """False if the user would rather keep the window open."""
        self.commands.finish_typing()
        if not self.files.confirm_closing_campaign():
            return False
        for dialog in self._window.findChildren(QDialog):
            dialog.reject()
        if self.players_screen:
            self.players_screen.close()
        self.files.watch.stop()
        self.autosave.close()
        return True


def _keys(keys: QKeySequence | QKeySequence.StandardKey | str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
