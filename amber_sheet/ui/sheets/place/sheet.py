"""A realm's sheet."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.presentation.sentences.place_text import members_in_order, proxy_name
from amber_sheet.presentation.sentences.thing_text import what_it_is
from amber_sheet.rules.building.editing import lead_member, sole_member
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Member, Place, Record
from amber_sheet.rules.model.vocabulary import CENTERS
from amber_sheet.rules.sheets.holdings import is_one_thing
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import Row, group, remark
from amber_sheet.ui.forms.controls.buttons import PushButton
from amber_sheet.ui.forms.controls.labels import Caption, Label, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.layout.boxes import STRETCH, column, columns, flow, grows, row
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.pictures.views import artwork_row, picture_tile
from amber_sheet.ui.sheets.common.hand_over import conquest_row
from amber_sheet.ui.sheets.common.sections import NotesModel, Section, notes_section, sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import FieldsModel, SheetModel
from amber_sheet.ui.sheets.common.threats import threat_section
from amber_sheet.ui.sheets.common.ties import tie_section
from amber_sheet.ui.sheets.place.history import HistoryModel, history_table
from amber_sheet.ui.sheets.place.holding import holding_controls
from amber_sheet.ui.sheets.things.in_play import InPlayModel, count_tiles
from amber_sheet.ui.sheets.things.lands import LandsEditSheet, yield_rows, yield_strip


class PlaceModel(SheetModel[Place]):
    def rows_for(self, c: Campaign, record: Place) -> Iterator[Row]:
        members = members_in_order(c, record)
        yield from yield_rows(c, record)
        yield remark("sole", what_it_is(c, members[0]) if len(members) == 1 and not members[0].stub else "")
        proxy = "" if record.in_person else f"through {proxy_name(c, record)}"
        yield remark("held-how", " · ".join(filter(None, (proxy, CENTERS.get(record.center or "", "")))))
        yield conquest_row(self.document, [record, *members * (len(members) > 1)].copy, "Someone conquers")
        yield Row("several", "", shown=bool(members) and not is_one_thing(c, record))
        yield from self.links("lands", members)
        for member in members:
            key = f"lands:{member.id}"
            yield artwork_row(f"{key}:picture", artwork_of(c, member))
            yield Row(f"{key}:aside", secrecy_phrase(c, member))
            yield Row(f"{key}:about", what_it_is(c, member))


class NotedMembersModel(SheetModel[Place]):
    """The members whose notes are on their realm's sheet, since they have no other."""

    shows_notes = True

    def __init__(self, document: Document, id: str) -> None:
        super().__init__(document, Place, id)
        # One stays while its notes are being deleted.
        self._noted: set[str] = set()

    def follow(self, changes: Changes) -> bool:
        was = changes.before.records.find(Place, self.id)
        self._noted |= {one.id for one in self._with_notes(changes.before, was)} if was else set()
        return True

    def _with_notes(self, c: Campaign, place: Place) -> list[Member]:
        twin = sole_member(c, place) or lead_member(c, place)
        return (
            [twin]
            if twin and not twin.stub and (twin.notes or twin.mc_notes or twin.id in self._noted)
            else []
        )

    def rows_for(self, c: Campaign, record: Place) -> Iterator[Row]:
        yield group("noted", (one.id for one in self._with_notes(c, record)))


def realms_notes(sheet: Sheet, *more: Section) -> QWidget:
    def of_member(id: str) -> QWidget:
        notes, fields = NotesModel(sheet.document, id), FieldsModel(sheet.document, Record, id)
        content = notes_section(sheet.using(notes), sheet.using(fields), plain=not sheet.editing).content
        return column(Label("Written on its own land", "muted"), content)

    noted = sheet.add_model(NotedMembersModel(sheet.document, sheet.id))
    return column(sections(sheet.notes(), *more), repeated(column(), noted, "noted", of_member))


class PlaceSheet(Sheet):
    kind = Place
    has_details = True

    def body(self) -> Iterator[QWidget]:
        had = self.add_model(InPlayModel(self.document, Place, self.id))
        model = self.add_model(PlaceModel(self.document, Place, self.id))
        yield self.heading()
        yield flow(
            self.states(),
            row(Caption(model, "held-how", "muted"), Picker(model, "conquer", look="small-link")),
            apart=True,
        )
        yield yield_strip(model)
        yield Caption(model, "sole", "prose")
        yield from count_tiles(had)
        history = history_table(self.add_model(HistoryModel(self.document, self.id)))
        members = column(
            section("Made of", help=term("place")),
            repeated(column(spacing=4), model, "lands", partial(picture_tile, model)),
            spacing=4,
        )
        threats = threat_section(self)
        left = column(
            history,
            realms_notes(self, Section(QWidget(), threats.link), tie_section(self, "Factions")),
            STRETCH,
        )
        right = column(
            threats.content, shown_with(model, "several", members), self.story(history=False), STRETCH
        )
        yield columns(grows(left, 2), right, least=17)

    def rare_controls(self, dialog: QWidget) -> Iterator[QWidget]:
        return holding_controls(dialog, self)


class PlaceEditSheet(LandsEditSheet):
    kind = Place

    def notes_of_lands(self) -> QWidget:
        held = PushButton("Who holds it, and how…", self.show_details, "small-link")
        return realms_notes(self, Section(QWidget(), explained(held, term("proxy"))))

    def rare_controls(self, dialog: QWidget) -> Iterator[QWidget]:
        yield from holding_controls(dialog, self)
        yield from super().rare_controls(dialog)


PLAY, EDIT = PlaceSheet, PlaceEditSheet
