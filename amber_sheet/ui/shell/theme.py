"""The light and dark colours, and the size of the text."""

from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from amber_sheet.program.bundled import resource
from amber_sheet.storage.settings import Settings
from amber_sheet.ui.forms.layout.palette import ROLES, SERIFS

COLOURS = {
    "light": {
        "panel": "#f1eadb",
        "paper": "#fbf7ee",
        "card": "#fffdf8",
        "ink": "#29231c",
        "muted": "#615748",
        "line": "#d8cdb6",
        "faint": "#8d8068",
        "amber": "#8a5200",
        "tint": "#f6e4bf",
        "danger": "#a1261c",
        "chaos": "#5f3f96",
        "good": "#25622f",
        "good_tint": "#edf6e6",
        "danger_tint": "#fcefea",
    },
    "dark": {
        "panel": "#171513",
        "paper": "#1f1c19",
        "card": "#2a2622",
        "ink": "#efe7d8",
        "muted": "#b7ac99",
        "line": "#484136",
        "faint": "#857a66",
        "amber": "#e8a93f",
        "tint": "#40321a",
        "danger": "#f59a90",
        "chaos": "#bea2ea",
        "good": "#8fd19a",
        "good_tint": "#1f2c20",
        "danger_tint": "#33201e",
    },
}
THEMES = ("system", "light", "dark")
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)


class Theme(QObject):
    zoomed = Signal()
    _restyled = Signal(str)

    def __init__(self, app: QApplication, settings: Settings) -> None:
        super().__init__()
        self._app, self._settings = app, settings
        self._points = max(10.0, QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).pointSizeF())
        chosen, zoom = settings.get("theme", "system"), settings.get("zoom", 100)
        self.chosen, self.zoom = chosen if chosen in THEMES else "system", zoom if zoom in ZOOMS else 100
        self._style_sheet = ""
        if app.style().name() != "fusion":
            app.setStyle("Fusion")
        app.styleHints().colorSchemeChanged.connect(self.apply)
        app.setEffectEnabled(Qt.UIEffect.UI_General, settings.get("motion", True))

    def allow_motion(self, allowed: bool) -> None:
        self._settings.set(motion=allowed)
        self._app.setEffectEnabled(Qt.UIEffect.UI_General, allowed)

    def choose(self, theme: str) -> None:
        self.chosen = theme
        self._settings.set(theme=theme)
        self.apply()

    def zoom_by(self, steps: int) -> None:
        """0 steps goes back to the usual size."""
        self.zoom = ZOOMS[max(0, min(len(ZOOMS) - 1, ZOOMS.index(self.zoom) + steps))] if steps else 100
        self._settings.set(zoom=self.zoom)
        self.apply()
        self.zoomed.emit()

    def dress(self, window: QWidget) -> None:
        """Style a window, now and whenever the theme changes. It is fastest once the widgets are built.

        A style sheet on the application would restyle a widget each time that it is nested in another, which
        takes twice as long.
        """
        if not self._style_sheet:
            self.apply()
        if not window.styleSheet():
            window.setStyleSheet(self._style_sheet)
            self._restyled.connect(window.setStyleSheet)

    def apply(self) -> None:
        system = "dark" if self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
        colours = COLOURS[system if self.chosen == "system" else self.chosen]
        palette = QPalette(QColor(colours["card"]), QColor(colours["panel"]))
        for name, roles in ROLES.items():
            for role in roles:
                palette.setColor(role, QColor(colours[name]))
        for role in ROLES["ink"]:
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours["muted"]))
        self._app.setPalette(palette)
        points = self._points * self.zoom / 100
        scales = {
            "text": 1,
            "small": 0.9,
            "heading": 1.17,
            "figure": 1.6,
            "title": max(1.3, 2.1 * 100 / max(100, self.zoom)),
        }
        sizes = {name: f"{points * scale:.1f}pt" for name, scale in scales.items()}
        style = Template(resource("style.qss").read_text(encoding="utf-8"))
        sheet = style.substitute(colours | sizes, serif=", ".join(f'"{name}"' for name in SERIFS))
        # A widget that is in no window yet measures itself by this.
        font = self._app.font()
        font.setPointSizeF(round(points, 1))
        self._app.setFont(font)
        if sheet != self._style_sheet:
            self._style_sheet = sheet
            self._restyled.emit(sheet)
