"""Character and realm sheets for the Amber setting of Supernals.

The names in `__all__` are the public API, and are kept in every later release. Every module below this
one is internal. A campaign is an immutable value: each verb returns a new one, or raises RuleError.
"""

from amber_sheet.api import object_move, roll
from amber_sheet.exchange.changes import Change
from amber_sheet.exchange.handout import hand_out
from amber_sheet.exchange.merging import compare, merge
from amber_sheet.rules.campaign import Campaign
from amber_sheet.rules.choices import choose
from amber_sheet.rules.errors import RuleError
from amber_sheet.rules.report import report
from amber_sheet.rules.respect import gain_respect, spend_respect
from amber_sheet.rules.session import (
    begin_conflict,
    begin_session,
    downtime,
    end_conflict,
    end_session,
    new_scene,
)
from amber_sheet.storage.errors import FileError
from amber_sheet.storage.files import load, save

__all__ = [
    "Campaign",
    "Change",
    "FileError",
    "RuleError",
    "begin_conflict",
    "begin_session",
    "choose",
    "compare",
    "downtime",
    "end_conflict",
    "end_session",
    "gain_respect",
    "hand_out",
    "load",
    "merge",
    "new_scene",
    "object_move",
    "report",
    "roll",
    "save",
    "spend_respect",
]
