"""A realm's history as rows of words, for the window and for print."""

from typing import NamedTuple

from amber_sheet.presentation.sentences.log_text import HAPPENINGS, RESULTS, sentence
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Handover, Happening
from amber_sheet.rules.model.records import Place
from amber_sheet.rules.permissions import is_the_mcs, own_character
from amber_sheet.rules.play.dice import band
from amber_sheet.rules.play.realm_history import TROUBLES, RealmSession, paid_to_each_ruler, sessions_of
from amber_sheet.text.grammar import capital, listed, number

HISTORY_HEADINGS = ("Session", "Roll to rule", "Took", "Paid", "What befell it")
TOOK = {"respect": "Respect", "forward": "+1 forward"}


class HistoryRow(NamedTuple):
    """A total has no session."""

    session: str
    roll: str
    took: str
    paid: str
    befell: str


def history_rows(c: Campaign, place: Place) -> list[HistoryRow]:
    """The sessions, oldest first."""
    return [
        HistoryRow(
            str(row.session),
            _how_it_was_held(c, place, row),
            ", ".join(TOOK.get(option, option) for option in row.options),
            row.paid.marks(),
            " ".join(dict.fromkeys(_befell(c, place, line) for line in row.befell)),
        )
        for row in sessions_of(c, place)
    ]


def history_totals(c: Campaign, place: Place) -> list[HistoryRow]:
    paid = paid_to_each_ruler(c, place.id)
    return [HistoryRow("", f"In all, to {c.name_of(id)}", "", str(total), "") for id, total in paid.items()]


def _how_it_was_held(c: Campaign, place: Place, row: RealmSession) -> str:
    whose = "" if row.ruler in (None, place.ruler) else f"{c.name_of(row.ruler)}: "
    if roll := row.roll:
        return f"{whose}{number(roll.total)}, {RESULTS[band(roll.total)]}" + ", by proxy" * (
            not roll.in_person
        )
    if row.session > c.clock.number:
        return "still to come"
    if not is_the_mcs(c) and row.ruler != own_character(c):
        return "not yet yours"
    if row.ruler is None:
        return "unclaimed"
    troubles = listed("not secure" if trouble == "insecure" else trouble for trouble in row.troubles)
    return whose + (f"{troubles}, so no roll" if troubles else "no roll")


def _befell(c: Campaign, place: Place, line: Happening | Handover) -> str:
    if isinstance(line, Happening) and line.what == "joined":
        return f"{capital(c.name_of(line.other))} joins it."
    if isinstance(line, Happening) and line.what == "left":
        moves = (one for one in c.log.about(line.other or "", line.session) if isinstance(one, Handover))
        to = next(
            (
                f" to {c.name_of(one.character)}"
                for one in moves
                if one.session == line.session and one.how != "lost"
            ),
            "",
        )
        return f"Lost {c.name_of(line.other)}{to}."
    if (
        isinstance(line, Happening)
        and line.subject == place.id
        and line.what in (*TROUBLES, *TROUBLES.values())
    ):
        return HAPPENINGS[line.what].format("It")
    return sentence(c, line)
