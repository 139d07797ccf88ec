"""Our colours and faces, for the controls that paint themselves."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

ColorRole = QPalette.ColorRole


# Painted widgets read our colours back from the palette, by the first role of each.
ROLES = {
    "panel": (ColorRole.Window,),
    "paper": (ColorRole.AlternateBase,),
    "card": (ColorRole.Base, ColorRole.Button, ColorRole.ToolTipBase, ColorRole.Light),
    "ink": (
        ColorRole.Text,
        ColorRole.WindowText,
        ColorRole.ButtonText,
        ColorRole.HighlightedText,
        ColorRole.ToolTipText,
    ),
    "muted": (ColorRole.PlaceholderText, ColorRole.Dark),
    "line": (ColorRole.Mid, ColorRole.Midlight),
    "faint": (ColorRole.Shadow,),
    "amber": (ColorRole.Link, ColorRole.Accent),
    "tint": (ColorRole.Highlight,),
    "danger": (ColorRole.BrightText,),
    "chaos": (ColorRole.LinkVisited,),
}


SERIFS = ["Noto Serif", "Palatino Linotype", "Palatino", "Georgia", "DejaVu Serif", "serif"]


def colour(name: str) -> QColor:
    return QApplication.palette().color(QPalette.ColorGroup.Active, ROLES[name][0])


def serif(font: QFont, scale: float = 1) -> QFont:
    font = QFont(font)
    font.setFamilies(SERIFS)
    font.setPointSizeF(font.pointSizeF() * scale)
    return font


def smaller(font: QFont) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * 0.9)
    return font
