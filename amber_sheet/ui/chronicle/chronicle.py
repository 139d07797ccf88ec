"""The chronicle: a page of notes for each session, and any other pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import NotePage
from amber_sheet.ui.chronicle.chronicle_model import ChronicleModel
from amber_sheet.ui.chronicle.page_picture import PagePicture, PagePictureModel
from amber_sheet.ui.chronicle.story import StoryModel, story_lines
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.files.prompts import Prompts
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.controls.buttons import Button, PushButton
from amber_sheet.ui.forms.controls.fields import LineField, TitleField
from amber_sheet.ui.forms.controls.icons import row_icon
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, flow, grows, paper, row, with_margin
from amber_sheet.ui.notes.backlinks import BacklinksModel, mentioned_in_section
from amber_sheet.ui.notes.field import NoteField
from amber_sheet.ui.notes.tools import note_tools
from amber_sheet.ui.secrets.audience import KEY


class ChroniclePage(Panel):
    def __init__(
        self, document: Document, prompts: Prompts, show_dice: Callable[[int | None], object]
    ) -> None:
        super().__init__()
        self.model = model = self.using(ChronicleModel(document))
        self._story = story = self.using(StoryModel(document))
        self._links = self.using(BacklinksModel(document))
        self._picture = pictured = self.using(PagePictureModel(document, NotePage, ""))
        picture = PagePicture(pictured, prompts)
        add_picture = PushButton(
            "Add a picture", lambda: picture.editor.offer_actions(add_picture), "small-link"
        )
        self._linked = ""
        model.refreshed.connect(self._follow_open_page)
        model.turned.connect(self._follow_open_page)
        lists = column(
            section("Sessions", help=term("chronicle")),
            *self._list_widgets("sessions"),
            section("Pages", Button(model, "add-page", "small-link"), help=term("page")),
            Button(model, "folder-up", "small-link"),
            *self._list_widgets("pages"),
        )
        notes = NoteField(
            document,
            model,
            "notes",
            "The recap, or whatever players may come to read. @ mentions anything",
            of=model.page,
        )
        notes.setProperty("prose", True)
        title = TitleField(model, "Title")
        title.returnPressed.connect(lambda: notes.place_caret(len(notes.source_text())))
        prep = NoteField(document, model, "mc_notes", "Your prep. @ mentions anyone or anything")
        happened = column(
            section(
                "What happened", PushButton("With the dice", lambda: show_dice(story.session), "small-link")
            ),
            story_lines(story),
        )
        cast = column(
            shown_with(story, "cast", section("In this session")),
            repeated(
                column(spacing=0),
                story,
                "cast",
                partial(_list_entry, story),
            ),
            STRETCH,
        )
        page = column(
            flow(
                flow(
                    Caption(model, "about", "muted"),
                    LineField(model, "date", "Date", "epithet"),
                    LineField(model, "folder", "Type a folder to file it in", "epithet"),
                ),
                Picker(model, KEY),
                apart=True,
            ),
            title,
            shown_with(pictured, "has-picture", row(picture, STRETCH)),
            flow(
                shown_with(model, "tools", note_tools([notes, prep])),
                flow(
                    shown_with(pictured, "no-picture", add_picture),
                    Button(model, "screen"),
                    Button(model, "copy-recap"),
                ),
                apart=True,
            ),
            notes,
            Caption(model, "unshared", "muted"),
            shown_with(model, "mc_notes", section("For the MC", Label("never handed out", "muted"))),
            prep,
            shown_with(story, "happened", happened),
            STRETCH,
        )
        sides = column(lists, cast, mentioned_in_section(self._links), STRETCH, spacing=14)
        self.fill(paper(with_margin(page, sides), name="Chronicle"))

    def _list_widgets(self, key: str) -> list[QWidget]:
        return [
            repeated(column(spacing=0), self.model, key, partial(_list_entry, self.model)),
            Picker(self.model, f"{key}:more", look="small-link"),
        ]

    def _follow_open_page(self) -> None:
        page = self.model.page()
        self._story.show(page.session)
        if page.id != self._linked:
            self._linked = page.id
            self._links.show(page.id)
            self._picture.show(page.id)


def _with_icon(model: FormModel, key: str, words: QWidget) -> QWidget:
    return row(row_icon(model, f"{key}:icon"), grows(words))


def _list_entry(model: FormModel, key: str) -> QWidget:
    return RowTile(model, key, _with_icon(model, key, Caption(model, f"{key}:name")), look="entry", margin=3)
