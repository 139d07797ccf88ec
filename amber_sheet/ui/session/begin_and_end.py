"""The dialogs that begin and end a session, each in one undo step."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amber_sheet.exchange.secrecy.gate import as_if_shared, for_the_screen
from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.notes.plain import plain_text, plain_words
from amber_sheet.presentation.sentences.session_text import session_end_losses_and_keeps, what_heals
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Object, Place
from amber_sheet.rules.model.vocabulary import BASIC_TRAITS
from amber_sheet.rules.permissions import McOnly, allowed, is_the_mcs
from amber_sheet.rules.play import clock, dues
from amber_sheet.rules.play.choices import pending
from amber_sheet.rules.play.opening import openings_of, troubled
from amber_sheet.rules.plot.prep import left_over, session_pages, with_prep_carried_over
from amber_sheet.rules.sheets.characters import player_characters, with_highlights_from
from amber_sheet.text.grammar import listed, signed
from amber_sheet.ui.chronicle.chronicle_model import ChronicleModel
from amber_sheet.ui.chronicle.story import StoryModel, story_lines
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import Row, TickRow, group, remark
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import card, column, flow, grows, row
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.secrets.audience import KEY
from amber_sheet.ui.secrets.check import check_then
from amber_sheet.ui.session.clock_model import HighlightsModel

MOST_OF_RECAP = 3000


def _last_time(c: Campaign) -> Iterator[QWidget]:
    if page := session_pages(c).get(c.clock.number):
        # It is read aloud.
        public = for_the_screen(as_if_shared(c, page), [page.id]) if is_the_mcs(c) else c
        if (told := public.records[page.id]).notes.strip():
            yield section("Last time", Label(told.name, "muted"))
            yield Label(plain_text(public, told.notes[:MOST_OF_RECAP]), "prose")
    if unused := left_over(c):
        yield section("Carried over to tonight")
        yield Label("\n".join(f"☐  {plain_words(c, text)}" for text in unused))


def _without_a_roll(c: Campaign) -> Iterator[QWidget]:
    why = troubled(c, Place) | troubled(c, Object)
    held = (one.target for who in player_characters(c) for one in openings_of(c, who.id) if one.target in why)
    if lines := [
        f"{c.name_of(id)} is {'not secure' if why[id] == 'insecure' else 'challenged'}." for id in held
    ]:
        yield section("No opening roll this session")
        yield Label("\n".join(lines))


class BeginDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        title = f"Begin session {document.campaign.clock.number + 1}"
        super().__init__(parent, title)
        self._document = document
        # Highlights are tried out on a draft, so that Cancel leaves no trace.
        self._draft = Document(document.campaign, self)
        model = HighlightsModel(self._draft)
        model.refresh()

        def player(key: str) -> QWidget:
            groups = (Tick(model, f"group:{key}:{group}", Shape.PILL) for group in BASIC_TRAITS)
            return column(Caption(model, key, "strong"), flow(*groups, spacing=0), spacing=0)

        how = (
            "The player and the MC each highlight one; untick one to change it. "
            "Stamina goes with endurance, and presence with fortune."
        )
        body = scrolled(
            *_last_time(document.campaign),
            *_without_a_roll(document.campaign),
            section("Highlighted traits"),
            Label(how, "muted"),
            repeated(column(), model, "players", player),
            section("Harm that clears"),
            Label("\n".join(what_heals(document.campaign)) or "None."),
            name="Highlights and healing",
        )
        self.add_main_button(title, self._begin)
        self.add_cancel_button()
        self.fill(body, size=(34, 33))

    def _begin(self) -> None:
        self._document.apply(
            f"Began session {self._document.campaign.clock.session}",
            lambda c: clock.begin_session(
                with_prep_carried_over(with_highlights_from(c, self._draft.campaign))
            ),
        )
        self.accept()


class ClosingModel(FormModel):
    """A preview of the session's end: the dues, and what fades and stays once those ticked are settled."""

    def __init__(self, parent: QObject, c: Campaign) -> None:
        super().__init__(parent)
        self._campaign, self._dues = c, dues.due_now(c)
        self.ticked = {due.id for due in self._dues}

    def rows(self) -> Iterator[Row]:
        c, settled = self._campaign, dues.settle(self._campaign, self.ticked)
        unpaid = {due.id for due in dues.due_now(settled)} & self.ticked
        yield group("dues", (due.id for due in self._dues))
        for due in self._dues:
            text = f"{c.name_of(due.character)} {signed(due.amount)}: {dues.full_reason(c, due)}"
            yield TickRow(due.id, text, due.id in self.ticked, partial(self._tick, due.id), help=term("dues"))
            yield Row(f"{due.id}:unpaid", "cannot pay, so it stays unpaid" if due.id in unpaid else "")
        waiting = [who.title for who in c.records.every(Character) if pending(c, who.id)]
        yield remark("unchosen", f"Still to choose from a roll: {listed(waiting)}." if waiting else "")
        accounts = list(session_end_losses_and_keeps(settled))
        yield group("accounts", (f"account:{n}" for n in range(len(accounts))))
        for n, (name, fades, stays) in enumerate(accounts):
            yield Row(f"account:{n}", name)
            yield Row(f"account:{n}:fades", f"Fades: {'; '.join(fades) or 'nothing'}")
            yield Row(f"account:{n}:stays", f"Stays: {'; '.join(stays)}")

    def _tick(self, id: str, on: bool) -> None:
        self.ticked = self.ticked | {id} if on else self.ticked - {id}
        self.refresh()


class EndDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        title = f"End session {document.campaign.clock.number}"
        super().__init__(parent, title)
        self._document = document
        self._model = model = ClosingModel(self, document.campaign)
        model.refresh()

        def due(key: str) -> QWidget:
            return row(
                grows(Tick(model, key), 2),
                grows(OneLineCaption(model, f"{key}:unpaid", "warning", right=True)),
            )

        def account(key: str) -> QWidget:
            lines = Caption(model, f"{key}:fades"), Caption(model, f"{key}:stays", "muted")
            return card(Caption(model, key, "strong"), *lines, spacing=1)

        body = scrolled(
            Caption(model, "unchosen", "alarm"),
            *self._story(),
            shown_with(
                model,
                "dues",
                section("Due, before Respect fades", Label("untick what does not apply", "muted")),
            ),
            repeated(column(spacing=0), model, "dues", due),
            section("What fades and what stays"),
            repeated(column(), model, "accounts", account),
            Label("The scene and any conflict end too.", "muted"),
            name="What fades and what stays",
        )
        self.add_main_button(title, self._check)
        self.add_cancel_button()
        self.fill(body, size=(40, 35))

    def _story(self) -> Iterator[QWidget]:
        c = self._document.campaign
        (story := StoryModel(self._document)).setParent(self)
        story.show(c.clock.session)
        story.set_awake(True)
        yield section("What happened")
        yield story_lines(story)
        if allowed(c, McOnly.KEEP_SECRETS):
            (page := ChronicleModel(self._document)).setParent(self)
            page.show_session(c.clock.session)
            page.set_awake(True)
            yield NoteField(
                self._document,
                page,
                "notes",
                "Write the recap now, if you like. It goes in the chronicle",
                of=page.page,
            )
            yield Picker(page, KEY)

    def _check(self) -> None:
        c = self._document.campaign
        page = session_pages(c).get(c.clock.session)
        check_then(self._document, self.windowTitle(), self._end, about=[page.id] if page else [])

    def _end(self) -> None:
        label = f"Ended session {self._document.campaign.clock.session}"
        self._document.apply(label, lambda c: clock.end_session(dues.settle(c, self._model.ticked)))
        self.accept()
        self._document.navigator.wants_saving.emit()
