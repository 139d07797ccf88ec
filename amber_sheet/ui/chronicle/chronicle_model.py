"""The chronicle's rows, which list the sessions and pages, and edit the open page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from operator import call

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication

from amber_sheet.exchange.secrecy.gate import as_if_shared, for_the_table
from amber_sheet.presentation.chronicle import (
    all_pages,
    recap,
)
from amber_sheet.presentation.glossary import term
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.revealing import address_page, set_audience
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import NotePage
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import is_the_mcs, own_character
from amber_sheet.rules.plot.prep import session_pages
from amber_sheet.rules.sheets.visibility import Audience, audience_of
from amber_sheet.text.grammar import in_natural_order
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    Row,
    TextRow,
    group,
    remark,
)
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.secrets.audience import audience_row, choose_audience
from amber_sheet.ui.secrets.check import check_then

MOST_LISTED, MOST_SESSIONS = {"sessions": 8, "pages": 40}, 5000
# A page, the number of a session that has none yet, or a folder.
Listed = NotePage | int | tuple[str, ...]
UNSHARED = "Your MC has written nothing here yet. For notes of your own, add a page."


class ChronicleModel(CampaignForm):
    """A session's page joins the campaign only when it is first written on or shared."""

    turned = Signal()
    shows_notes = True

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._id: str | None = None
        self._session: int | None = None
        # The folder that is listed. None follows the open page.
        self._folder: tuple[str, ...] | None = None
        document.replaced.connect(self._reset_open_page)

    def _reset_open_page(self) -> None:
        self._session = None
        self.show(None)

    def show(self, id: str | None) -> None:
        """Open the page with this id. With None, open the session last chosen, or else the latest."""
        self._id, self._folder = id, None
        self.refresh()
        self.turned.emit()

    def show_session(self, number: int) -> None:
        self._session = number
        self.show(None)

    def page(self) -> NotePage:
        """The open page, or a blank stand-in if its session has none yet."""
        c = self.document.campaign
        session = min(self._session or max(1, c.clock.number), c.clock.number + 1)
        chosen = c.records.find(NotePage, self._id) or session_pages(c).get(session)
        if chosen is None and not is_the_mcs(c):
            # Where the MC has shared nothing, a player has a page of their own to type in.
            own = (one for one in c.records.every(NotePage) if one.session == session)
            return next(own, NotePage(id="unwritten", name="", session=session, author=own_character(c)))
        return chosen or NotePage(id="unwritten", name="", session=session)

    def build(self, c: Campaign) -> Iterator[Row]:
        page, written = self.page(), session_pages(c)
        last = c.clock.number + is_the_mcs(c)
        numbers = sorted({*range(max(1, last - MOST_SESSIONS), last + 1), *written}, reverse=True)
        sessions = {n: written.get(n) for n in numbers}
        yield from self._list_rows(
            "sessions", [self._session_item(c, *item) for item in sessions.items()], page
        )
        others = [one for one in all_pages(c) if one.session is None or written.get(one.session) is not one]
        yield from self._folder_rows(others, page)
        yield from self._page_rows(c, page)

    def _folder_rows(self, pages: Sequence[NotePage], open: NotePage) -> Iterator[Row]:
        here = open.folders if self._folder is None else self._folder
        within = [one for one in pages if one.folders[: len(here)] == here]
        counts = Counter(one.folders[len(here)] for one in within if one.folders != here)
        folders = [
            (f"{name} · {counts[name]}", (*here, name)) for name in sorted(counts, key=in_natural_order)
        ]
        up, path = partial(self._turn_to, here[:-1]), " / ".join(here)
        yield ButtonRow(
            "folder-up", f"‹ {shortened(path, 26)}", up, shown=bool(here), spoken=f"Out of the folder {path}"
        )
        own = [
            (one.title, one)
            for one in sorted(within, key=lambda one: in_natural_order(one.title))
            if one.folders == here
        ]
        yield from self._list_rows("pages", [*folders, *own], open)
        yield ButtonRow(
            "add-page", "Add", partial(self._add_page, here), spoken="Add a page", help=term("page")
        )

    def _add_page(self, folders: tuple[str, ...]) -> None:
        id, filed = new_id(), {"folder": "/".join(folders)} if folders else {}
        if self.document.apply(
            "Made a new page", lambda c: editing.edit(editing.create(c, NotePage.kind, id), id, **filed), id
        ):
            self.document.navigator.wants_caret.emit(id, "name")

    def _session_item(self, c: Campaign, n: int, page: NotePage | None) -> tuple[str, NotePage | int]:
        name = page.title if page and page.name else "next" if n > c.clock.number else "untitled"
        return f"{n} · {name}", page or n

    def _list_rows(self, key: str, items: Sequence[tuple[str, Listed]], open: NotePage) -> Iterator[Row]:
        c, listed = self.document.campaign, items[: MOST_LISTED[key]]
        yield group(key, (f"{key}:{n}" for n in range(len(listed))))
        for n, (label, item) in enumerate(listed):
            match item:
                case NotePage():
                    here, secret = (
                        item.id == open.id,
                        is_the_mcs(c) and audience_of(c, item) is Audience.HIDDEN,
                    )
                case int():
                    here, secret = item == open.session, is_the_mcs(c)
                case _:
                    here = secret = False
            icon = (
                "folder"
                if isinstance(item, tuple)
                else "hidden"
                if secret
                else "log"
                if key == "sessions"
                else "page"
            )
            spoken = label + {"folder": ", a folder", "hidden": ", yours alone"}.get(icon, "")
            look = "open-entry" if here else "entry"
            yield ButtonRow(f"{key}:{n}", label, partial(self._turn_to, item), look=look, spoken=spoken)
            yield Row(f"{key}:{n}:name", label)
            yield Row(f"{key}:{n}:icon", icon)
        rest = [MenuItem(partial(self._turn_to, item), label) for label, item in items[MOST_LISTED[key] :]]
        yield MenuRow(f"{key}:more", f"More {key}", rest.copy, call, shown=bool(rest))

    def _turn_to(self, item: Listed) -> None:
        if isinstance(item, tuple):
            self._folder = item
            self.refresh()
            return
        if isinstance(item, int):
            self._session = item
        self.document.navigator.wants_view.emit(Page.CHRONICLE if isinstance(item, int) else item.id)

    def _page_rows(self, c: Campaign, page: NotePage) -> Iterator[Row]:
        of_session, mc = page.session is not None, is_the_mcs(c)

        def text(field: str, label: str, shown: bool = True) -> Row:
            write = None if page.stub else partial(self._write, field)
            return TextRow(
                field,
                label,
                getattr(page, field),
                write,
                shown=shown,
                help=term("mention") if "notes" in field else None,
            )

        whose = "A page" if page.author is None else f"{c.name_of(page.author)}'s page"
        about = f"Session {page.session}" + ("" if page.author is None else f" · {whose}")
        yield Row("about", about if of_session else whose, help=term("page"))
        yield text("date", "Date", of_session and bool(page.date or not page.stub))
        yield text("folder", "Folder, such as Lore/Houses", mc and not of_session)
        yield text("name", "Title", bool(page.name) or not page.stub)
        yield text("notes", "Recap" if of_session else "Notes", bool(page.notes) or not page.stub)
        yield text("mc_notes", "The MC's notes", mc)
        yield Row("tools", "", shown=not page.stub)
        yield audience_row(c, page, self._set_audience)
        yield remark("unshared", UNSHARED if page.stub and not page.notes else "")
        show = partial(self.document.navigator.wants_screen.emit, page.id)
        yield ButtonRow("screen", "Show the players", show, shown=mc and page.id in c.records)
        yield ButtonRow(
            "copy-recap", "Copy the recap", self._copy_recap, help=term("chronicle"), shown=of_session
        )

    def _write(self, field: str, text: str) -> bool:
        id, with_page = self._page_to_write()
        return self.document.apply(
            "Changed a page", lambda c: editing.edit(with_page(c), id, **{field: text}), id, (id, field)
        )

    def _set_audience(self, choice: Audience | str) -> None:
        id, with_page = self._page_to_write()
        if id in self.document.campaign.records:
            choose_audience(self.document, id, choice)
        elif choice is Audience.SHARED:
            self.document.apply("Shared a page", lambda c: set_audience(with_page(c), id, choice), id)
        elif isinstance(choice, str):
            self.document.apply("Addressed a page", lambda c: address_page(with_page(c), id, choice), id)

    def _page_to_write(self) -> tuple[str, Verb]:
        """The id by which to edit the open page, and a verb that adds the page if it is a stand-in."""
        page = self.page()
        if self.document.campaign.records.get(page.id) is page:
            return page.id, lambda c: c
        new = page.but(id=new_id())
        return new.id, lambda c: c.put(new)

    def _copy_recap(self) -> None:
        document, page = self.document, self.page()

        def copy() -> None:
            public = for_the_table(as_if_shared(document.campaign, page))
            QApplication.clipboard().setText(
                recap(public, page.session or 0, public.records.find(NotePage, page.id))
            )
            document.said.emit("Copied the recap and what happened, with no secrets")

        check_then(document, "Copy", copy, draft=as_if_shared(document.campaign, page), about=[page.id, None])
