"""The pages of a window, and the signals by which any widget asks to show something."""

from enum import Enum

from PySide6.QtCore import QObject, Signal

from amber_sheet.rules.play.rolling import Attempt


class Page(Enum):
    START = "Start"
    TABLE = "The table"
    FAMILY = "The family"
    WEB = "The web of ties"
    REALMS = "Realms"
    MAP = "Map of Shadow"
    LEDGER = "Respect"
    CHRONICLE = "Chronicle"
    LOG = "Log"
    HOUSE_RULES = "Rules of this table"


class PlayersScreenContent(Enum):
    SCENE = "The scene, the last roll and Respect"
    MAP = "The map"
    FAMILY = "The family"
    WEB = "The web of ties"


# The pages that are two views of one subject, each with the label of its button.
PAGE_PAIRS = (
    {Page.FAMILY: "Tree", Page.WEB: "Web"},
    {Page.MAP: "Map", Page.REALMS: "List"},
    {Page.CHRONICLE: "Story", Page.LOG: "Log"},
)

# A page, or the id of a record.
View = Page | str


class Navigator(QObject):
    """A request does not itself change the campaign."""

    wants_view = Signal(object)
    # A view, and the key of the control there that is to be typed in.
    wants_caret = Signal(object, str)
    # The id of a record whose sheet is to be shown in Edit.
    wants_edit = Signal(str)
    # The id of a record whose For the MC is to be typed in.
    wants_mc_notes = Signal(str)
    wants_play = Signal()
    wants_ledger = Signal(str)
    wants_roll = Signal(Attempt)
    # The id of an object that is to be brought into the session panel.
    wants_act = Signal(str)
    wants_session = Signal()
    wants_sending = Signal()
    wants_taking_in = Signal()
    wants_export = Signal()
    # A step has been made that is worth keeping at once.
    wants_saving = Signal()
    # A `PlayersScreenContent`, or the id of a record.
    wants_screen = Signal(object)
    # The kinds of tie that the players' screen is to show in the web.
    wants_web = Signal(object)
    # The player as whom the tree and the web are both drawn, or None for the MC.
    wants_reader = Signal(object)
    reader: str | None = None
    # The id of the shadow, location or realm where the scene is.
    wants_scene = Signal(str)
