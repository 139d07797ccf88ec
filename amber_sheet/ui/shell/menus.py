"""The menu bar, its shortcuts, and finding a command by name."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QDockWidget, QMenu, QMenuBar

from amber_sheet.grammar import article
from amber_sheet.rules.building.editing import can_be_given, lone_character, new_campaign
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import RECORD_KINDS
from amber_sheet.rules.permissions import McOnly, allowed, may_add
from amber_sheet.ui.document.document import Page
from amber_sheet.ui.forms.finder import Finder, Found
from amber_sheet.ui.forms.focus import in_reading_order
from amber_sheet.ui.forms.labels import literal
from amber_sheet.ui.session.panel import SessionPanel
from amber_sheet.ui.shell.commands import Commands
from amber_sheet.ui.shell.outline_model import PAGES
from amber_sheet.ui.shell.services import Services
from amber_sheet.ui.shell.theme import THEMES

Test = Callable[[], object]
Standard = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(
        self,
        bar: QMenuBar,
        commands: Commands,
        panel: SessionPanel,
        docks: Sequence[QDockWidget],
        services: Services,
    ) -> None:
        super().__init__(bar)
        self._commands, self._document, self._services = commands, commands.document, services
        self._panel, self._docks = panel, docks
        self.actions: dict[str, QAction] = {}
        self._enabled: dict[QAction, Test] = {}
        self._offered: dict[QAction, Callable[[Campaign], bool]] = {}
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
        self._document.did.connect(self.update)
        self._document.said.connect(self.update)
        self._document.filed.connect(self.update)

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
            self._enabled[action] = when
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
        self._add(menu, "&New Campaign", typed(lambda: files.start(new_campaign())), Standard.New)
        self._add(menu, "New &Character", typed(lambda: files.start(lone_character())), "Ctrl+Shift+N")
        self._add(menu, "&Open…", typed(files.choose_and_open), Standard.Open)
        recent = menu.addMenu("Open &Recent")
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        self._add(menu, "Open the E&xample", typed(files.open_example))
        self._add(menu, "Restore &Backup…", typed(commands.restore_backup))
        menu.addSeparator()
        self._add(menu, "&Save", typed(files.save), Standard.Save, when=is_open)
        self._add(menu, "Save &As…", typed(files.save_as), Standard.SaveAs, "Ctrl+Shift+S", when=is_open)
        self._add(
            menu, "&Export PDF or Print…", typed(commands.export), "Ctrl+E", Standard.Print, when=is_open
        )
        menu.addSeparator()
        hand_out = self._add(menu, "&Hand Out…", typed(commands.hand_out), when=is_open)
        self._offered[hand_out] = partial(allowed, act=McOnly.HAND_OUT)
        self._add(menu, "&Take In…", typed(commands.take_in), "Ctrl+I", when=is_open)
        menu.addSeparator()
        self._add(menu, "Close &Window", commands.window.close, Standard.Close)
        self._add(menu, "&Quit", QApplication.closeAllWindows, Standard.Quit, "Ctrl+Q")

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._services.settings.recent():
            action = menu.addAction(literal(f"{path.name}   {path.parent}"))
            action.triggered.connect(
                lambda checked=False, path=path: self._after_typing(
                    partial(self._commands.files.open, path)
                )()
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
        self._add(menu, "&Find Anything…", self.find, "Ctrl+K", Standard.Find)

    def _name_steps(self) -> None:
        history = self._document.history
        for action, name, step in (
            (self._undo, "Undo", history.undoText()),
            (self._redo, "Redo", history.redoText()),
        ):
            action.setText(f"&{name}" + (f": {literal(step, 60)}" if step else ""))

    def _sheet(self, menu: QMenu) -> None:
        commands = self._commands
        self.new = menu.addMenu("&New")
        for kind in RECORD_KINDS:
            action = self._add(
                self.new,
                f"Add {article(kind)} &{kind}",
                partial(commands.new_record, kind),
                when=self._is_open,
            )
            self._offered[action] = partial(may_add, kind=RECORD_KINDS[kind])
        self._add(menu, "&Rename", commands.rename, "F2", when=commands.record)
        self._add(menu, "D&uplicate", commands.duplicate, "Ctrl+D", when=commands.record)
        self._add(
            menu,
            "&Give to…",
            commands.give,
            "Ctrl+G",
            when=lambda: (record := commands.record()) and can_be_given(record),
        )
        self._add(menu, "&Delete", commands.delete, when=commands.record)

    def _session(self, menu: QMenu) -> None:
        panel, document = self._panel, self._document

        def on_panel(text: str, do: Callable[[], object], *keys: str, when: Test = lambda: True) -> None:
            def shown() -> None:
                self._docks[1].show()
                do()

            self._add(menu, text, shown, *keys, when=lambda: self._is_open() and when())

        def press(key: str) -> Callable[[], object]:
            return lambda: panel.clock.setData(panel.clock.index_of(key), None)

        on_panel("&Begin Session…", panel.begin, "Ctrl+B", when=lambda: not document.campaign.clock.running)
        on_panel("&End Session…", panel.end, "Ctrl+Shift+B", when=lambda: document.campaign.clock.running)
        on_panel("Go to the &Dice", panel.focus_dice, "Ctrl+R")
        menu.addSeparator()
        on_panel("New &Scene", press("new-scene"))
        on_panel("Begin or End a &Conflict", press("conflict"))
        on_panel("Short &Respite", press("respite"))
        on_panel("Down&time", press("downtime"))

    def _view(self, menu: QMenu) -> None:
        theme = self._services.theme
        for n, page in enumerate(PAGES, 1):
            self._add(
                menu,
                page.value,
                partial(self._commands.pages.show_view, page),
                f"Ctrl+{n}",
                when=self._is_open,
            )
        menu.addSeparator()
        for dock in self._docks:
            menu.addAction(toggle := dock.toggleViewAction())
            self.actions[f"Show or hide the {dock.windowTitle().lower()}"] = toggle
            self._enabled[toggle] = self._is_open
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

    def _next_panel(self) -> None:
        parts = [part for part in (self._docks[0], self._commands.pages, self._docks[1]) if part.isVisible()]
        focused = QApplication.focusWidget()
        at = next((n for n, part in enumerate(parts) if focused and part.isAncestorOf(focused)), -1)
        for widget in [w for w in in_reading_order(parts[(at + 1) % len(parts)]) if w.isEnabled()][:1]:
            widget.setFocus()

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Rules", self._commands.rules, Standard.HelpContents)
        self._add(menu, "&About Amber Sheet", self._commands.about)

    def update(self) -> None:
        for action, offered in self._offered.items():
            action.setVisible(offered(self._document.campaign))
        for action, test in self._enabled.items():
            action.setEnabled(bool(test()))

    def find(self) -> None:
        usable = (
            (name, action)
            for name, action in self.actions.items()
            if action.isEnabled() and action.isVisible()
        )
        commands = [Found(f"{name.rstrip('…')} · command", action.trigger) for name, action in usable]
        Finder(self._commands.window, "Find anything", [*self._commands.findable(), *commands]).open()
