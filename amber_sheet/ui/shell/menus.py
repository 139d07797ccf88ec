"""The menu bar, its shortcuts, and finding a command by name."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QMenuBar, QTextEdit, QWidget

from amber_sheet.rules.building.editing import can_be_given, may_add_npc
from amber_sheet.rules.building.starters import starters
from amber_sheet.rules.model.records import SHEET_KINDS, Character, Place, Record
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.permissions import McOnly, allowed, may_add
from amber_sheet.text.grammar import article
from amber_sheet.ui.document.navigator import PAGE_PAIRS, Page, PlayersScreenContent
from amber_sheet.ui.document.record_actions import SURPRISES, create_npc
from amber_sheet.ui.forms.controls.finder import Finder, FinderEntry
from amber_sheet.ui.forms.controls.labels import escaped_for_menu
from amber_sheet.ui.forms.layout.focus import in_reading_order
from amber_sheet.ui.outline.page_list import PAGES
from amber_sheet.ui.session.panel import SessionPanel
from amber_sheet.ui.shell.commands import Commands
from amber_sheet.ui.shell.help_strip import HelpStrip
from amber_sheet.ui.shell.record_commands import RecordCommands
from amber_sheet.ui.shell.services import Services
from amber_sheet.ui.shell.theme import THEMES

Test = Callable[[], object]
Standard = QKeySequence.StandardKey


class SidePanels(NamedTuple):
    outline: QWidget
    session: SessionPanel
    help: HelpStrip


class Menus(QObject):
    def __init__(self, bar: QMenuBar, commands: Commands, sides: SidePanels, services: Services) -> None:
        super().__init__(bar)
        self._commands, self._document, self._services = commands, commands.document, services
        self._sides, self.records = sides, RecordCommands(commands.document, commands.pages)
        # By label, for finding a command.
        self.actions: dict[str, QAction] = {}
        self._enabled_when: dict[QAction, Test] = {}
        self._visible_when: dict[QAction, Test] = {}
        for title, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("S&heet", self._sheet),
            ("&Session", self._session),
            ("&View", self._view),
            ("Hel&p", self._help),
        ):
            fill(bar.addMenu(title))
        # Each step of the history is told of once it is made, undone or redone.
        for signal in (self._document.did, self._document.said, self._document.file_state_changed):
            signal.connect(self.update)

    def _add(
        self,
        menu: QMenu,
        text: str,
        do: Callable[[], object],
        *keys: Standard | str,
        when: Test | None = None,
    ) -> QAction:
        action = menu.addAction(text)
        # A desktop has none, one or several keys for a standard command.
        sequences = (
            each
            for key in keys
            for each in (QKeySequence.keyBindings(key) if isinstance(key, Standard) else [QKeySequence(key)])
        )
        action.setShortcuts(list({each.toString(): each for each in sequences}.values()))
        action.triggered.connect(lambda: do())
        self.actions[text.replace("&", "")] = action
        if when:
            self._enabled_when[action] = when
        return action

    def _is_open(self) -> bool:
        return self._commands.pages.view is not Page.START

    def _after_typing(self, do: Callable[[], object]) -> Callable[[], None]:

        def both() -> None:
            self._commands.finish_typing()
            do()

        return both

    def _file(self, menu: QMenu) -> None:
        commands, files, typed, is_open = (
            self._commands,
            self._commands.files,
            self._after_typing,
            self._is_open,
        )
        self._add(menu, "&New Campaign", commands.new_campaign, Standard.New)
        self._add(menu, "New &Character", commands.new_character, "Ctrl+Shift+N")
        self._add(menu, "&Open…", typed(commands.choose_and_open), Standard.Open)
        recent = menu.addMenu("Open &Recent")
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        self._add(menu, "Open the E&xample", commands.open_example)
        self._add(menu, "Restore &Backup…", typed(commands.restore_backup))
        menu.addSeparator()
        self._add(menu, "&Save", typed(files.save), Standard.Save, when=is_open)
        self._add(menu, "Save &As…", typed(files.save_as), Standard.SaveAs, "Ctrl+Shift+S", when=is_open)
        self._add(
            menu, "&Export PDF or Print…", typed(commands.export), "Ctrl+E", Standard.Print, when=is_open
        )
        menu.addSeparator()
        hand_out = self._add(menu, "&Hand Out…", typed(commands.hand_out), when=is_open)
        self._visible_when[hand_out] = lambda: allowed(self._document.campaign, McOnly.HAND_OUT)
        send = self._add(menu, "Send to Your &MC…", commands.send, when=is_open)
        self._visible_when[send] = lambda: not self._visible_when[hand_out]()
        self._add(
            menu, "&Take In a File That Was Sent…", typed(commands.take_in), "Ctrl+T", "Ctrl+I", when=is_open
        )
        menu.addSeparator()
        for text, command in (
            ("Bring In a &Folder of Notes…", commands.bring_in_folder),
            ("Bring &In Notes…", commands.bring_in_files),
        ):
            self._visible_when[self._add(menu, text, typed(command), when=is_open)] = self._visible_when[
                hand_out
            ]
        self._add(menu, "Export Notes as Mark&down…", typed(commands.export_notes), when=is_open)
        menu.addSeparator()
        self._add(menu, "Close &Window", commands.window.close, Standard.Close)
        self._add(menu, "&Quit", QApplication.closeAllWindows, Standard.Quit, "Ctrl+Q")

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._services.settings.recent():
            action = menu.addAction(escaped_for_menu(f"{path.name}   {path.parent}"))
            action.triggered.connect(
                lambda checked=False, path=path: self._after_typing(partial(self._commands.open, path))()
            )
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _edit(self, menu: QMenu) -> None:
        document = self._document
        self._undo = self._add(menu, "&Undo", document.undo, Standard.Undo, when=document.history.canUndo)
        self._redo = self._add(
            menu,
            "&Redo",
            document.redo,
            Standard.Redo,
            "Ctrl+Shift+Z",
            "Ctrl+Y",
            when=document.history.canRedo,
        )
        menu.aboutToShow.connect(self._name_steps)
        menu.addSeparator()
        # On a Mac, the system's own file dialogs get these keys only through the menu.
        for text, keys, name in (
            ("Cu&t", Standard.Cut, "cut"),
            ("&Copy", Standard.Copy, "copy"),
            ("&Paste", Standard.Paste, "paste"),
            ("Select &All", Standard.SelectAll, "selectAll"),
        ):
            self._add(menu, text, partial(_call_on_focused_field, name), keys)
        menu.addSeparator()
        self._add(menu, "&Find Anything…", self.find, "Ctrl+K", Standard.Find)
        menu.addSeparator()
        show_rules = partial(self._commands.pages.show_view, Page.HOUSE_RULES)
        self._add(menu, "Rules of This Ta&ble", show_rules, when=self._is_open)

    def _name_steps(self) -> None:
        history = self._document.history
        for action, name, step in (
            (self._undo, "Undo", history.undoText()),
            (self._redo, "Redo", history.redoText()),
        ):
            action.setText(f"&{name}" + (f": {escaped_for_menu(step, 60)}" if step else ""))

    def _sheet(self, menu: QMenu) -> None:
        records, self.sheet = self.records, menu
        self.new = menu.addMenu("&New")
        npc = self._add(self.new, "Add an NPC", partial(create_npc, self._document), when=self._is_open)
        self._visible_when[npc] = lambda: may_add_npc(self._document.campaign)
        for kind, record_kind in SHEET_KINDS.items():
            noun = "empty realm" if record_kind is Place else kind
            action = self._add(
                self.new, f"Add {article(noun)} {noun}", partial(records.new, kind), when=self._is_open
            )
            self._visible_when[action] = partial(self._may_add, record_kind)
        self.new.addSeparator()
        ready = self.new.addMenu("&Ready-Made")
        for starter in starters().values():
            self._add(ready, starter.label, partial(records.new_from, starter), when=self._is_open)
        ready.addSeparator()
        for kind, label in SURPRISES.items():
            self._add(ready, label, partial(records.new_at_random, kind), when=self._is_open)
        self._add(menu, "&Rename", records.rename, "F2", when=records.record)
        self._add(menu, "D&uplicate", records.duplicate, "Ctrl+D", when=records.record)
        self._add(
            menu,
            "&Give to…",
            records.give,
            "Ctrl+G",
            when=lambda: (record := records.record()) and can_be_given(record),
        )
        for text, do, offered in (
            ("&Lend…", records.lend, records.may_lend),
            ("Give &Back", records.give_back, records.lender),
            ("Con&quer or Seize…", records.give_by_force, records.may_give_by_force),
            ("&Show to the Players", records.show_to_players, records.may_show),
            ("Set the Scene &Here", records.set_scene, records.may_set_scene),
            ("&Copy as Picture", records.copy_picture, records.has_picture),
        ):
            self._visible_when[self._add(menu, text, do)] = offered
        self._visible_when[self._add(menu, "Deta&ils…", records.details)] = records.has_details
        self._npc = self._add(menu, declarations(Character)["npc"].label, records.toggle_npc)
        self._npc.setCheckable(True)
        self._visible_when[self._npc] = records.may_toggle_npc
        self._visible_when[self._add(menu, "&Who Sees It…", records.choose_audience)] = (
            records.may_choose_audience
        )
        self._visible_when[self._add(menu, "Intr&oduce Several…", records.introduce)] = records.has_secrets
        menu.addSeparator()
        self._add(menu, "&Delete", records.delete, when=records.record)

    def _may_add(self, kind: type[Record]) -> bool:
        return may_add(self._document.campaign, kind)

    def _session(self, menu: QMenu) -> None:
        panel, document, is_open = self._sides.session, self._document, self._is_open
        self._add(
            menu,
            "&Begin Session…",
            panel.begin,
            "Ctrl+B",
            when=lambda: is_open() and not document.campaign.clock.running,
        )
        self._add(
            menu, "&End Session…", panel.end, "Ctrl+Shift+B", when=lambda: document.campaign.clock.running
        )
        self._add(menu, "Go to the &Dice", panel.focus_dice, "Ctrl+R", when=is_open)
        moves = self._add(
            menu, "Your &Moves and Principles…", panel.show_all_moves, "Ctrl+Shift+M", when=is_open
        )
        self._visible_when[moves] = lambda: allowed(document.campaign, McOnly.KEEP_SECRETS)
        menu.addSeparator()
        self._add(menu, "New &Scene", panel.clock.new_scene, when=is_open)
        self._add(menu, "Begin or End a &Conflict", panel.clock.toggle_conflict, when=is_open)
        self._add(menu, "Short &Respite", panel.clock.respite, when=is_open)
        self._add(menu, "Down&time", panel.clock.downtime, when=is_open)

    def _view(self, menu: QMenu) -> None:
        theme = self._services.theme
        second_views = {page: (page.value, "") for _, page in PAGE_PAIRS}
        for n, (page, (name, _)) in enumerate((PAGES | second_views).items(), 1):
            self._add(
                menu,
                name,
                partial(self._commands.pages.enter, page),
                f"Ctrl+{n}",
                when=self._is_open,
            )
        menu.addSeparator()
        screen = menu.addMenu("The &Players' Screen")
        for showing in PlayersScreenContent:
            self._add(
                screen,
                f"Show the Players: {showing.value}",
                partial(self._document.navigator.wants_screen.emit, showing),
                when=self._is_open,
            )
        self._visible_when[screen.menuAction()] = lambda: allowed(
            self._document.campaign, McOnly.SHOW_THE_TABLE
        )
        menu.addSeparator()
        pages, outline, session = self._commands.pages, self._sides.outline, self._sides.session
        self._add(menu, "Play or &Edit", pages.toggle_mode, "F4", when=lambda: pages.sheet)
        self._add(menu, "&Back", partial(pages.go, -1), "Alt+Left", when=self._is_open)
        self._add(menu, "&Forward", partial(pages.go, 1), "Alt+Right", when=self._is_open)
        menu.addSeparator()
        self._add(
            menu,
            "Show or Hide the &Outline",
            lambda: outline.setHidden(outline.isVisible()),
            when=self._is_open,
        )
        self._add(
            menu,
            "Fold or Unfold the &Session Panel",
            lambda: session.unfold() if session.folded else session.fold(),
            when=self._is_open,
        )
        self._add(menu, "&Next Panel", self._next_panel, "F6")
        menu.addSeparator()
        zoom = menu.addMenu("&Zoom")
        self._add(zoom, "Zoom &In", partial(theme.zoom_by, 1), Standard.ZoomIn, "Ctrl+=")
        self._add(zoom, "Zoom &Out", partial(theme.zoom_by, -1), Standard.ZoomOut)
        self._add(zoom, "&Usual Size", partial(theme.zoom_by, 0), "Ctrl+0")
        themes, group = menu.addMenu("&Theme"), QActionGroup(self)
        for name in THEMES:
            action = group.addAction(self._add(themes, f"&{name.title()} Theme", partial(theme.choose, name)))
            action.setCheckable(True)
            action.setChecked(name == theme.chosen)
        motion = self._add(menu, "T&umble the Dice", lambda: theme.allow_motion(motion.isChecked()))
        motion.setCheckable(True)
        motion.setChecked(QApplication.isEffectEnabled(Qt.UIEffect.UI_General))

    def _next_panel(self) -> None:
        parts = [
            part
            for part in (self._sides.outline, self._commands.pages, self._sides.session)
            if part.isVisible()
        ]
        focused = QApplication.focusWidget()
        at = next((n for n, part in enumerate(parts) if focused and part.isAncestorOf(focused)), -1)
        for widget in [w for w in in_reading_order(parts[(at + 1) % len(parts)]) if w.isEnabled()][:1]:
            widget.setFocus()

    def rules(self) -> None:
        word = self._sides.help.help
        self._commands.rules(word if word.section else None)

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Rules and Glossary", self.rules, Standard.HelpContents, "F1")
        self._add(menu, "&About Amber Sheet", self._commands.about)

    def update(self) -> None:
        for action, offered in self._visible_when.items():
            action.setVisible(bool(offered()))
        if record := self.records.record():
            self._npc.setChecked(isinstance(record, Character) and record.npc)
        for action, test in self._enabled_when.items():
            action.setEnabled(bool(test()))

    def find(self) -> None:
        usable = (
            (name, action)
            for name, action in self.actions.items()
            if action.isEnabled() and action.isVisible()
        )
        commands = [FinderEntry(f"{name.rstrip('…')} · command", action.trigger) for name, action in usable]
        Finder(
            self._commands.window,
            "Find anything",
            [*self._commands.findable(), *commands],
            self._commands.creations_named,
        ).open()


def _call_on_focused_field(name: str) -> None:
    if isinstance(field := QApplication.focusWidget(), QLineEdit | QTextEdit):
        getattr(field, name)()
