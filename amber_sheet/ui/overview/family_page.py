"""The page of the family tree or the web of ties, with what can be done to whoever is selected."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import call

from PySide6.QtCore import Signal
from PySide6.QtGui import QContextMenuEvent

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.diagrams.web import LABELS
from amber_sheet.presentation.sentences.tie_text import tie_phrase, why_web_is_blank
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.editing import may_add_npc
from amber_sheet.rules.building.relatives import NewRelative, add_relative, candidates_for, relatives_on_offer
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import FAMILY_TIES
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.rules.sheets.characters import players_with_copies
from amber_sheet.rules.sheets.holdings import ties_of
from amber_sheet.rules.sheets.visibility import Audience
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import Page, PlayersScreenContent
from amber_sheet.ui.document.record_actions import items_for
from amber_sheet.ui.forms.binding.binding import keep_space_when_hidden
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow
from amber_sheet.ui.forms.controls.buttons import Button, PushButton
from amber_sheet.ui.forms.controls.fields import LineField, without_lone_surrogates
from amber_sheet.ui.forms.controls.finder import Finder, FinderEntry
from amber_sheet.ui.forms.controls.labels import Caption, Label, shortened
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import flow, grows, paper, row
from amber_sheet.ui.overview.diagram_view import DiagramView
from amber_sheet.ui.overview.pan_zoom import zoom_links
from amber_sheet.ui.secrets.reveal import change_audience

Action = Callable[[], object]


class FamilyModel(CampaignForm):
    # A character's id, and the relative whom the user wants to add to them.
    wants_relative = Signal(str, object)
    wants_first = Signal()

    def __init__(self, document: Document, view: DiagramView) -> None:
        super().__init__(document)
        self._view = view
        view.selected.connect(self.refresh)

    def build(self, c: Campaign) -> Iterator[Row]:
        view = self._view
        readers: list[MenuItem[str | None]] = [
            MenuItem(None, "The MC"),
            *items_for(c, players_with_copies(c)),
        ]
        reader = "the MC" if view.reader is None else c.name_of(view.reader)
        yield MenuRow(
            "reader",
            f"As seen by {reader}",
            readers.copy,
            self._see_as,
            shown=allowed(c, McOnly.HAND_OUT),
            help=term("as-seen-by"),
        )
        yield ButtonRow(
            "screen",
            "Show the players",
            self._show_players,
            shown=allowed(c, McOnly.SHOW_THE_TABLE),
            help=term("players-screen"),
        )
        kinds = [
            MenuItem("", "Every kind of tie"),
            *(MenuItem(bond, capital(label)) for bond, label in LABELS.items()),
        ]
        only = f"Only: {LABELS[next(iter(view.bonds))]}" if len(view.bonds) == 1 else kinds[0].label
        yield MenuRow("kind", only, kinds.copy, self._filter, shown=not view.is_tree, help=term("tie"))
        who = c.records.find(Character, view.key) if view.reader is None else None
        yield from self._selected(c, who if who and not who.stub else None)
        yield ButtonRow(
            "first-person",
            "Add someone",
            self.wants_first.emit,
            shown=view.is_tree and may_add_npc(c) and not view.diagram.figures,
        )

    def _selected(self, c: Campaign, who: Character | None) -> Iterator[Row]:
        is_tree, help = self._view.is_tree, term("family")
        items = self._additions(c, who) if who else []
        how = (
            "Select someone to add a parent, spouse, sibling or child."
            if is_tree and self._view.reader is None
            else "Select someone to read their ties."
        )
        nothing = "Nobody is here yet." if is_tree else "There is no such tie yet. Add one on anyone's sheet."
        yield Row(
            "how", how if self._view.diagram.figures else nothing, shown=self._view.key is None, help=help
        )
        text = f"{shortened(who.title, 18)}: add a relative" if who else ""
        yield MenuRow("add-relative", text, items.copy, call, shown=is_tree and bool(items), help=help)
        secrets = self._secrets(c, who) if who else []
        yield MenuRow(
            "reveal", "Reveal", secrets.copy, call, shown=is_tree and bool(secrets), help=term("audience")
        )
        id = who.id if who else ""

        def set_fate(fate: str) -> bool:
            page = Page.FAMILY
            return self.document.apply(
                "Changed a fate", lambda c: editing.edit(c, id, fate=fate), page, (id, "fate")
            )

        yield TextRow(
            "fate",
            "Fate",
            who.fate if who else "",
            set_fate,
            shown=is_tree and who is not None,
            help=term("fate"),
        )

    def _additions(self, c: Campaign, who: Character) -> list[MenuItem[Action]]:
        return [
            MenuItem(partial(self.wants_relative.emit, who.id, new), f"{relative_label(c, new)}…")
            for new in relatives_on_offer(c, who)
        ]

    def _secrets(self, c: Campaign, who: Character) -> list[MenuItem[Action]]:
        items: list[MenuItem[Action]] = []
        for tie in (tie for tie in ties_of(c, who.id) if tie.bond in FAMILY_TIES and tie.hidden):
            items.append(
                MenuItem(
                    partial(change_audience, self.document, tie.id, Audience.SHARED),
                    tie_phrase(c, tie, who.id),
                )
            )
        return items

    def _see_as(self, reader: str | None) -> None:
        self.document.navigator.reader = reader
        self.document.navigator.wants_reader.emit(reader)

    def _filter(self, bond: str) -> None:
        self._view.show_only([bond] if bond else tuple(LABELS))

    def _show_players(self) -> None:
        view, navigator = self._view, self.document.navigator
        if not view.is_tree and (reason := why_web_is_blank(self.document.campaign, view.bonds)):
            self.document.refused.emit(reason)
            return
        navigator.wants_screen.emit(PlayersScreenContent.FAMILY if view.is_tree else PlayersScreenContent.WEB)
        if not view.is_tree:
            navigator.wants_web.emit(view.bonds)
        self.document.said.emit("The players' screen has only the ties that are shared.")


def relative_label(c: Campaign, new: NewRelative) -> str:
    if new.foster:
        return "A foster parent"
    if new.secret:
        return "A true parent, hidden from the players"
    return f"A {new.relation.value}" + (f" with {c.name_of(new.other_parent)}" if new.other_parent else "")


class FamilyPage(Panel):
    def __init__(self, document: Document, page: Page) -> None:
        super().__init__()
        self._document = document
        self.view = self.using(DiagramView(document, page.value, is_tree=page is Page.FAMILY))
        self.model = model = self.using(FamilyModel(document, self.view))
        model.wants_relative.connect(self._ask_who)
        model.wants_first.connect(self._ask_first)
        self._add = Picker(model, "add-relative", look="primary")
        pickers = flow(Picker(model, "kind"), Picker(model, "reader"), Button(model, "screen"))
        chosen = flow(
            Caption(model, "how", "muted"),
            Button(model, "first-person"),
            self._add,
            Picker(model, "reveal"),
            LineField(model, "fate", "Fate, such as “dead” or “missing”", width=14),
        )
        # The line keeps its height, so that selecting someone does not move the picture.
        spacer = keep_space_when_hidden(PushButton(" "))
        foot = row(grows(flow(chosen, flow(*zoom_links(self.view)), apart=True)), spacer, spacing=0)
        spacer.hide()
        heading = flow(Label(page.value, "title"), pickers, apart=True)
        self.fill(paper(heading, grows(self.view), foot, name=f"Page: {page.value}"))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._add.isVisible():
            self._add.click()

    def _ask_first(self) -> None:
        def add(name: str) -> None:
            id = new_id()
            if self._document.apply(
                "Made a new NPC", lambda c: editing.create_npc(c, id, name, secret=False), Page.FAMILY
            ):
                self.view.lay_out_now()
                self.view.select(self.view.index_of(id))

        def named(typed: str) -> list[FinderEntry]:
            return [FinderEntry(f"“{typed}”, as someone new", partial(add, without_lone_surrogates(typed)))]

        Finder(self.window(), "Who is the first of the family? Type a name", [], named).open()

    def _ask_who(self, id: str, new: NewRelative) -> None:
        c = self._document.campaign
        people = items_for(c, candidates_for(c, c.the(Character, id), new))
        entries = [FinderEntry(title, partial(self._relate, id, new, other, "")) for other, title in people]

        def named(typed: str) -> list[FinderEntry]:
            ways = {"as someone new": False, "as someone new and secret": True}
            if not may_add_npc(c) or new.secret:
                ways = {"as someone new" if may_add_npc(c) else "as just a name": new.secret}
            relate = partial(self._relate, id, new, None, without_lone_surrogates(typed))
            return [
                FinderEntry(f"“{typed}”, {how}", partial(relate, secret=secret))
                for how, secret in ways.items()
            ]

        Finder(
            self.window(), f"{relative_label(c, new)} for {c.name_of(id)}: type a name", entries, named
        ).open()

    def _relate(
        self, id: str, new: NewRelative, other: str | None, name: str, *, secret: bool = False
    ) -> None:
        verb = partial(add_relative, id=id, new=new, other=other, name=name, secret=secret)
        if self._document.apply(f"Added a {new.relation.value}", verb, Page.FAMILY):
            self.view.lay_out_now()
            self.view.select(self.view.current)
