"""A realm on one page: its painting, yield and members, the chosen one's features, and all tributes.

A shadow or a location that is in no realm has the same page to itself.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from operator import call

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.place_text import member_phrase, members_in_order, yield_cells
from amber_sheet.presentation.sentences.respect_text import spoken_respect
from amber_sheet.presentation.sentences.thing_text import what_it_is
from amber_sheet.rules.building import editing, realms
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Location, Member, Place, Record, Shadow, Thing
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import TRIBUTES
from amber_sheet.rules.sheets import counts, realm_yield
from amber_sheet.rules.sheets.holdings import is_one_thing
from amber_sheet.text.grammar import capital, signed, uncapital
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.document.record_actions import create_location_in, focus_name_field
from amber_sheet.ui.forms.binding.binding import shown_with
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, group, part
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLine, OneLineCaption
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.readable import Readable
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import (
    STRETCH,
    AsWideAs,
    beside_or_under,
    card,
    column,
    columns,
    flow,
    grows,
    row,
    ruled,
)
from amber_sheet.ui.forms.layout.help import explained
from amber_sheet.ui.pictures.views import ArtworkView, artwork_row
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import SheetModel
from amber_sheet.ui.sheets.things.building import limit_controls, spending_bar
from amber_sheet.ui.sheets.things.features import feature_controls, room_controls
from amber_sheet.ui.sheets.things.land_model import LandModel, whereabouts_controls
from amber_sheet.ui.sheets.things.pips import pip_rows, pips

# More columns of pips than these would not be told apart. The chosen member always has one.
MOST_COLUMNS = 3
PIPS_WIDTH = 3.9


def lands_of(c: Campaign, record: Record) -> list[Member]:
    if isinstance(record, Place):
        return members_in_order(c, record)
    return [record] if isinstance(record, Member) else []


def _about(c: Campaign, record: Record, chosen: Member | None) -> str:
    if chosen is None:
        return "Add a shadow or a location to it."
    sentence = what_it_is(c, chosen)
    return sentence if len(lands_of(c, record)) == 1 else f"{chosen.title} is {uncapital(sentence)}"


def yield_rows(c: Campaign, place: Place) -> Iterator[Row]:
    result = realm_yield.respect_yield(c, place)
    yield Row("yield", str(result.respect), spoken=spoken_respect(result.respect), help=term("yield"))
    for n, (amount, source) in enumerate(yield_cells(result)):
        yield from (Row(f"working:{n}", amount or "—" * bool(source)), Row(f"working:{n}:from", source))


def yield_strip(model: FormModel) -> QWidget:
    def cell(key: str) -> QWidget:
        return column(OneLineCaption(model, key, "strong"), OneLineCaption(model, f"{key}:from"), spacing=0)

    total = row(Label("Each session\nit can yield", "muted"), grows(OneLineCaption(model, "yield", "figure")))
    working = flow(*(cell(f"working:{n}") for n in range(4)), cell=5.4, most=4, spacing=4)
    line = Readable("Its yield", beside_or_under(AsWideAs(9, total), working, 32, shares=(0, 1)))
    line.setContentsMargins(5, 0, 0, 0)
    return explained(card(line, margin=3), term("yield"))


class LandsModel(SheetModel[Record]):
    """The members and their tributes. `wanted` is the member to show, if it is still one."""

    wanted = ""

    def apply(self, label: str, verb: Verb, run: str | None = None) -> bool:
        """Undo comes back to the member that was chosen."""
        return self.document.apply(label, verb, self.wanted or self.id, run and (self.id, run))

    def chosen(self, c: Campaign) -> Member | None:
        lands = (
            [one for one in lands_of(c, c.records[self.id]) if not one.stub] if self.id in c.records else []
        )
        return next((one for one in lands if one.id == self.wanted), next(iter(lands), None))

    def rows_for(self, c: Campaign, record: Record) -> Iterator[Row]:
        lands, chosen = lands_of(c, record), self.chosen(c)
        if isinstance(record, Place):
            yield from yield_rows(c, record)
            yield group("members", [f"member:{land.id}" for land in lands if not is_one_thing(c, record)])
            for land in lands:
                yield from self._member(c, record, land, is_chosen=land is chosen)
        yield part("chosen", chosen)
        yield Row("about", _about(c, record, chosen))
        yield MenuRow(
            "add-member",
            "+ Add",
            partial(self._additions, c, record),
            call,
            spoken="Add a shadow or a location",
            help=term("place"),
        )
        shown = [land for land in lands if not land.stub][:MOST_COLUMNS]
        shown[-1:] = [chosen] if chosen and chosen not in shown else shown[-1:]
        prefixes = {land.id: f"member:{land.id}:" * (len(lands) > 1) for land in shown}
        yield group("columns", (f"column:{id}" for id in prefixes if len(lands) > 1))
        for land in shown:
            yield Row(f"column:{land.id}", land.title, look="gain" if land is chosen else "")
            yield from pip_rows(c, land, self.apply, prefixes[land.id])
        times = (
            realm_yield.tributes_of(c, record) if isinstance(record, Place) else counts.counts_of(lands[0])
        )
        for tribute, rating in counts.ratings(times).items():
            yield group(f"pips:{tribute}", (prefix + tribute for prefix in prefixes.values()))
            yield Row(
                f"{tribute}:rating", signed(rating), look="to-do" if rating > 0 else "", help=term("rating")
            )

    def _member(self, c: Campaign, place: Place, land: Member, *, is_chosen: bool) -> Iterator[Row]:
        key = f"member:{land.id}"
        yield replace(self.link(key, land), help=term(land.kind), shown=not is_chosen)
        yield Row(f"{key}:title", land.title)
        yield artwork_row(f"{key}:picture", artwork_of(c, land))
        yield Row(f"{key}:about", member_phrase(c, place, land))
        delete = partial(
            self.document.apply, f"Deleted {land.title}", partial(editing.delete, id=land.id), place.id
        )
        yield ButtonRow(f"{key}:delete", "×", delete, spoken=f"Delete {land.title}")
        rename = partial(self.rename, land.id)
        yield TextRow(
            f"{key}:name",
            f"Name of this {land.kind}",
            land.name,
            rename,
            help=term(land.kind),
            shown=is_chosen,
        )

    def _additions(self, c: Campaign, record: Record) -> list[MenuItem[Callable[[], object]]]:
        shadows = [land for land in lands_of(c, record) if isinstance(land, Shadow) and not land.stub]
        such_as = "\nSuch as a castle or a port."
        offers: list[tuple[Callable[[], object], str]] = [
            (partial(create_location_in, self.document, one.id), f"A location in {one.title}{such_as}")
            for one in shadows
        ]
        if isinstance(record, Place):
            if not shadows:
                offers.append((partial(self._add, Location.kind), f"A location{such_as}"))
            offers.append(
                (partial(self._add, Shadow.kind), f"{'Another' if shadows else 'A'} shadow\nA whole world.")
            )
        elif not shadows:
            alone = partial(realms.in_own_realm, member=record.id)
            offers.append((partial(self.apply_realm_change, "Made a realm", alone), "A realm for it"))
        return [MenuItem(*offer) for offer in offers]

    def _add(self, kind: str) -> None:
        id = new_id()
        if self.apply_realm_change(f"Made a {kind}", lambda c: realms.add_member(c, self.id, kind, id)):
            focus_name_field(self.document, id)


class LandsEditSheet(Sheet):
    editing = has_details = True

    def body(self) -> Iterator[QWidget]:
        self._lands = lands = LandsModel(self.document, self.kind, self.id)
        self._land: LandModel | None = None
        self.add_model(lands).refreshed.connect(self._follow_choice)
        add = row(Picker(lands, "add-member"), STRETCH)
        members = (
            [repeated(flow(cell=13, most=3, spacing=4), lands, "members", self._member)]
            if self.kind is Place
            else []
        )
        strip = [yield_strip(lands)] if self.kind is Place else []
        features = optional(
            lands,
            "chosen",
            lambda: feature_controls(self._chosen(), partial(whereabouts_controls, self._chosen())),
        )
        left = column(
            *strip, beside_or_under(members[0], add, 20) if members else add, features, STRETCH, spacing=4
        )
        right = column(optional(lands, "chosen", self._tributes), self.notes_of_lands(), STRETCH, spacing=3)
        yield self.heading(Caption(lands, "about", "prose"))
        yield columns(grows(left, 5), grows(right, 3), least=19)

    def notes_of_lands(self) -> QWidget:
        return sections(self.notes())

    def foot(self) -> Iterator[QWidget]:
        yield optional(self._lands, "chosen", lambda: spending_bar(self, self._chosen()))

    def rare_controls(self, dialog: QWidget) -> Iterator[QWidget]:
        if chosen := self._lands.chosen(self.document.campaign):
            yield from limit_controls(dialog, self.document, chosen)

    def choose(self, id: str) -> None:
        self._lands.wanted = id
        self._lands.refresh()
        self._follow_choice()

    def _chosen(self) -> LandModel:
        if self._land is None:
            chosen = self._lands.chosen(self.document.campaign)
            self._land = self.using(LandModel(self.document, Thing, chosen.id if chosen else ""))
        return self._land

    def _follow_choice(self) -> None:
        if (
            self._land
            and (chosen := self._lands.chosen(self.document.campaign))
            and chosen.id != self._land.id
        ):
            self._land.show(chosen.id)

    def _member(self, key: str) -> QWidget:
        model = self._lands

        def line(name: QWidget) -> QWidget:
            words = column(name, OneLineCaption(model, f"{key}:about"), spacing=0)
            return row(ArtworkView(model, f"{key}:picture", (2.4, 1.9)), grows(words))

        name = row(
            grows(LineField(model, f"{key}:name", "Name it", "member", width=4)),
            Button(model, f"{key}:delete", "quiet"),
            spacing=0,
        )
        # It is shown before the tile is hidden, and so gets the tile's focus.
        chosen = shown_with(model, f"{key}:name", card(line(name), look="live", margin=3))
        return column(
            RowTile(model, key, line(OneLineCaption(model, f"{key}:title", "strong")), margin=3), chosen
        )

    def _tributes(self) -> QWidget:
        lands, land = self._lands, self._chosen()

        def line(name: QWidget, key: str, cell: Callable[[str], QWidget], rating: QWidget) -> QWidget:
            cells = repeated(flow(spacing=0), lands, key, lambda one: AsWideAs(PIPS_WIDTH, cell(one)))
            return ruled(row(grows(name), cells, AsWideAs(2.2, rating), spacing=2), 1)

        def tribute(word: str) -> QWidget:
            name = flow(Label(capital(word), "strong"), Label(term(word).gist, "muted"), spacing=4)
            rating = OneLineCaption(lands, f"{word}:rating", right=True)
            return explained(
                line(name, f"pips:{word}", lambda key: row(STRETCH, pips(lands, key), STRETCH), rating),
                term(word),
            )

        heading = row(Label("Tributes", "section"), grows(OneLineCaption(land, "capacity", right=True)))
        return column(
            explained(ruled(heading, 2), term("tributes")),
            room_controls(land),
            line(
                Label("What it gives its ruler", "muted"),
                "columns",
                lambda key: OneLineCaption(lands, key).centered(),
                OneLine("Rating", right=True),
            ),
            *map(tribute, TRIBUTES),
            Caption(land, "chooser", "muted"),
            spacing=2,
        )
