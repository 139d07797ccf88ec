"""The MC's home page, with every player at a glance."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import call
from typing import Any, ClassVar

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.chronicle import promises
from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.presentation.sentences.grant_text import progress_phrase
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.presentation.sentences.tie_text import title_of
from amber_sheet.rules.building import editing
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Faction, Scheme
from amber_sheet.rules.permissions import McOnly, allowed, is_the_mcs, may_add, why_locked
from amber_sheet.rules.play.clock import keep_promise
from amber_sheet.rules.play.dues import full_reason, unsettled_dues
from amber_sheet.rules.problems import Problem, campaign_problems, problems_of, unwaived, waive
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.ties import debts_of
from amber_sheet.rules.sheets.visibility import scene_settings
from amber_sheet.text.grammar import counted, signed
from amber_sheet.ui.chronicle.debts import DebtsModel
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm, CampaignTable
from amber_sheet.ui.document.navigator import Page, PlayersScreenContent
from amber_sheet.ui.document.record_actions import create_record, linked_row
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, group, remark
from amber_sheet.ui.forms.binding.table_model import Cell
from amber_sheet.ui.forms.controls.buttons import Button, PushButton
from amber_sheet.ui.forms.controls.fields import TitleField
from amber_sheet.ui.forms.controls.icons import row_icon
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.rich_text import LinkedText
from amber_sheet.ui.forms.controls.table import Table
from amber_sheet.ui.forms.layout.boxes import (
    STRETCH,
    beside_or_under,
    column,
    columns,
    flow,
    grows,
    paper,
    row,
)
from amber_sheet.ui.forms.layout.focus import focus_first_control
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.notes.tools import secret_button
from amber_sheet.ui.overview.player_card import PlayerCard
from amber_sheet.ui.overview.threats import ThreatListModel, threat_list
from amber_sheet.ui.overview.tonight import TonightModel, tonight
from amber_sheet.ui.sheets.common.in_force import awaited_event_lines, event_rows

MOST_CARDS, MOST_LINES = 12, 12


class TablePageModel(CampaignForm):
    _has_notes = False

    def follow(self, changes: Changes) -> bool:
        """The boxes stay while their last words are being deleted."""
        before = changes.before
        self._has_notes = before.id == changes.after.id and (
            self._has_notes or bool(before.notes or before.mc_notes)
        )
        return True

    def _open_notes(self) -> None:
        self._has_notes = True
        self.refresh()
        self.document.navigator.wants_caret.emit(Page.TABLE, "mc_notes")

    def build(self, c: Campaign) -> Iterator[Row]:
        yield self._campaign_text_row(c, "name", "Name of the campaign")
        yield self._campaign_text_row(c, "notes", "Notes that the players see")
        yield replace(
            self._campaign_text_row(c, "mc_notes", "The MC's notes"), shown=allowed(c, McOnly.KEEP_SECRETS)
        )
        yield MenuRow(
            "screen",
            "Show the players",
            partial(self._showings, c),
            call,
            shown=allowed(c, McOnly.SHOW_THE_TABLE),
            help=term("players-screen"),
        )
        players, begin = player_characters(c), self.document.navigator.wants_session.emit
        yield ButtonRow(
            "begin",
            "Begin session…",
            begin,
            shown=bool(players) and not c.clock.running,
            help=term("session"),
        )
        yield Row("has-notes", "", shown=self._has_notes or bool(c.notes or c.mc_notes))
        yield ButtonRow(
            "add-notes",
            "Add notes on the whole campaign",
            self._open_notes,
            shown=not (self._has_notes or c.notes or c.mc_notes) and allowed(c, McOnly.CHANGE_RULES),
        )
        yield group("cards", (who.id for who in players[:MOST_CARDS]))
        if len(players) > MOST_CARDS:
            yield Row("more", f"The outline has the other {len(players) - MOST_CARDS}.")
        else:
            yield Row(
                "more",
                "No players yet. Make a character, or take in a player's file from the File menu.",
                shown=not players,
            )
        for kind in (Character, Faction):
            add = partial(create_record, self.document, kind.kind, None)
            shown = may_add(c, kind) and (kind is Faction or not players)
            yield ButtonRow(f"new-{kind.kind}", f"Add a {kind.kind}", add, shown=shown, help=term(kind.kind))
        yield from self._due_rows(c)
        yield from self._scheme_and_faction_rows(c)

    def _showings(self, c: Campaign) -> list[MenuItem[Callable[[], object]]]:
        navigator, lands = self.document.navigator, scene_settings(c)
        return [
            *(
                MenuItem(partial(navigator.wants_screen.emit, what), what.value)
                for what in PlayersScreenContent
            ),
            *(
                MenuItem(partial(navigator.wants_scene.emit, land.id), f"The scene is in {title}")
                for land, title in zip(lands, distinct_titles(c, lands), strict=True)
            ),
        ]

    def _due_rows(self, c: Campaign) -> Iterator[Row]:
        dues = unsettled_dues(c)
        promised = promises(c)[:MOST_LINES] if is_the_mcs(c) else []
        yield from (events := list(event_rows(self.document, *player_characters(c))))
        yield Row("owed", "", shown=bool(dues or promised or debts_of(c) or events[0].shown))
        yield group("promises", (f"promise:{n}" for n in range(len(promised))))
        for n, note in enumerate(promised):
            yield (words := linked_row(self.document, f"promise:{n}", note.text))
            kept = partial(self.document.apply, "Kept a promise", partial(keep_promise, promise=note))
            yield ButtonRow(f"promise:{n}:kept", "Mark it kept", kept, spoken=f"Mark it kept: {words.text}")
        yield remark("due-when", f"Due as session {c.clock.session} ends:" * bool(dues))
        yield group("dues", (f"due:{n}" for n in range(len(dues[:MOST_LINES]))))
        for n, due in enumerate(dues[:MOST_LINES]):
            yield Row(f"due:{n}", f"{c.name_of(due.character)}: {full_reason(c, due)}", help=term("dues"))
            yield Row(f"due:{n}:amount", signed(due.amount), look="done" if due.amount > 0 else "danger")
        yield remark(
            "more-dues", f"And {counted(len(dues) - MOST_LINES, 'other')}." if len(dues) > MOST_LINES else ""
        )

    def _scheme_and_faction_rows(self, c: Campaign) -> Iterator[Row]:
        schemes = [scheme for scheme in c.records.every(Scheme) if scheme.state == "open"]
        moving: list[Scheme | Faction] = [*schemes, *c.records.every(Faction)]
        yield group("motions", (f"motion:{n}" for n in range(len(moving[:MOST_LINES]))))
        for n, record in enumerate(moving[:MOST_LINES]):
            about = (
                f"{c.name_of(record.schemer)} · {progress_phrase(record)}"
                if isinstance(record, Scheme)
                else record.ambition
            )
            yield ButtonRow(
                f"motion:{n}", record.title, partial(self.document.navigator.wants_view.emit, record.id)
            )
            secret = secrecy_phrase(c, record)
            yield Row(f"motion:{n}:icon", "hidden" if secret else record.kind)
            yield Row(f"motion:{n}:about", " · ".join(filter(None, (secret, about))))

    def _campaign_text_row(self, c: Campaign, field: str, text: str) -> Row:
        def write(value: str) -> bool:
            return self.document.apply(
                "Changed the campaign", lambda c: editing.edit_campaign(c, field, value), Page.TABLE, field
            )

        return TextRow(field, text, getattr(c, field), write, reason=why_locked(c))


class ProblemsModel(CampaignTable[Problem]):
    columns: ClassVar = {"Sheet": 3.5, "Problem": 8, "Waived": 2, "Why it is waived": 4.5}
    editable_column = 3

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._found: dict[str, list[Problem]] = {}

    def follow(self, changes: Changes) -> bool:
        c = changes.after
        for id in changes.affected:
            if id in c.records and (found := problems_of(c, c.records[id])):
                self._found[id] = found
            else:
                self._found.pop(id, None)
        return True

    def build(self, c: Campaign) -> Sequence[Problem]:
        ids = sorted(self._found, key=c.records.index.position.__getitem__)
        return [*campaign_problems(c), *(problem for id in ids for problem in self._found[id])]

    def cell(self, item: Problem, column: int) -> Cell:
        c = self.campaign
        waiver = item.waiver
        return (
            Cell("The campaign" if item.record is None else title_of(c, c.records[item.record])),
            Cell(item.message, colour="muted" if waiver else "danger"),
            Cell("yes" if waiver else "no")
            if not allowed(c, McOnly.WAIVE)
            else Cell(checked=waiver is not None, spoken=f"Waive: {item.message}"),
            Cell(waiver.note if waiver else ""),
        )[column]

    def write(self, item: Problem, column: int, value: Any) -> bool:
        if column < 2 or (value == "" and not item.waiver):
            return False
        note = value if column == self.editable_column else "" if value else None
        label = "Stopped waiving a problem" if note is None else "Waived a problem"
        return self.document.apply(label, lambda c: waive(c, item, note), Page.TABLE)

    def activate(self, item: Problem) -> None:
        self.document.navigator.wants_view.emit(Page.HOUSE_RULES if item.record is None else item.record)


class TablePage(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._model = model = self.using(TablePageModel(document))
        self._problems = self.using(ProblemsModel(document))
        problems = Table(self._problems, "Problems", "", most_lines=20)
        self._count = PushButton("", partial(focus_first_control, problems), "link")
        self._listing = column(section("Problems", help=term("problem")), problems)
        self._problems.refreshed.connect(self._count_problems)
        debts = self.using(DebtsModel(document))
        dues = column(
            section("Owed and promised", Picker(debts, "more-debts", look="small-link"), help=term("dues")),
            repeated(column(spacing=2), model, "promises", self._promise_line),
            repeated(column(spacing=2), debts, "debts", partial(LinkedText, debts)),
            awaited_event_lines(model),
            Caption(model, "due-when", "muted"),
            Readable("Due", repeated(column(spacing=2), model, "dues", self._due_line)),
            Caption(model, "more-dues", "muted"),
        )
        in_motion = column(
            section("Schemes and factions", Button(model, "new-faction", "small-link")),
            repeated(column(spacing=0), model, "motions", self._scheme_or_faction_line),
        )
        read = NoteField(document, model, "notes", of=lambda: document.campaign)
        notes = column(
            section("The campaign", row(Label("every player reads these", "muted"), secret_button(read))),
            read,
            STRETCH,
        )
        secrets = column(
            section("For the MC", Label("never handed out", "muted")),
            NoteField(document, model, "mc_notes"),
            STRETCH,
        )
        rules = PushButton("Its rules", partial(document.navigator.wants_view.emit, Page.HOUSE_RULES), "link")
        self.fill(
            paper(
                beside_or_under(
                    TitleField(model, "Name of the campaign"),
                    flow(self._count, rules, Button(model, "begin"), Picker(model, "screen"), apart=True),
                ),
                repeated(flow(cell=20, most=3, spacing=5), model, "cards", partial(PlayerCard, document)),
                flow(Caption(model, "more", "muted"), Button(model, "new-character")),
                columns(
                    column(
                        threat_list(self.using(ThreatListModel(document))),
                        shown_with(model, "motions", in_motion),
                        STRETCH,
                    ),
                    column(
                        tonight(self.using(TonightModel(document))), shown_with(model, "owed", dues), STRETCH
                    ),
                    least=17,
                ),
                Button(model, "add-notes", "small-link"),
                shown_with(
                    model, "has-notes", columns(notes, shown_with(model, "mc_notes", secrets), least=17)
                ),
                self._listing,
                STRETCH,
                name="The table",
            )
        )
        self._count_problems()

    def _count_problems(self) -> None:
        count = len(unwaived(self._problems.items))
        self._count.setText(counted(count, "problem"))
        self._count.setVisible(count > 0)
        self._listing.setVisible(bool(self._problems.items))

    def _promise_line(self, key: str) -> QWidget:
        return row(grows(LinkedText(self._model, key)), Button(self._model, f"{key}:kept", "small-link"))

    def _due_line(self, key: str) -> QWidget:
        return row(grows(Caption(self._model, key)), Caption(self._model, f"{key}:amount"))

    def _scheme_or_faction_line(self, key: str) -> QWidget:
        words = flow(
            Button(self._model, key, "link"), Caption(self._model, f"{key}:about", "muted"), spacing=4
        )
        return row(row_icon(self._model, f"{key}:icon"), grows(words))
