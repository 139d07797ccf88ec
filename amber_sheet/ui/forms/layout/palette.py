"""The theme's colours and fonts, for controls that paint themselves."""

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
    "line": (ColorRole.Mid,),
    "faint": (ColorRole.Shadow,),
    "amber": (ColorRole.Link, ColorRole.Accent),
    "tint": (ColorRole.Highlight,),
    "danger": (ColorRole.BrightText,),
    "good": (ColorRole.Midlight,),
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
    if font.pixelSize() > 0:
        font.setPixelSize(max(1, font.pixelSize() * 9 // 10))
    else:
        font.setPointSizeF(font.pointSizeF() * 0.9)
    return font


def readable_on_paper(deep: str) -> QColor:
    shade = QColor(deep)
    if colour("paper").lightnessF() < 0.5:
        return QColor.fromHslF(max(0.0, shade.hslHueF()), min(1.0, shade.hslSaturationF() * 1.25), 0.7)
    return shade.lighter(106)
