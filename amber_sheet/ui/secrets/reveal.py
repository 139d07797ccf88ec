"""Changing who sees a record, after asking what else players are to learn with it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amber_sheet.exchange.secrecy.slip_text import place_of_text, slip_as_read
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.presentation.sentences.audience_text import audience_label, audience_meaning
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.presentation.sentences.tie_text import end_name, title_of
from amber_sheet.rules.building.revealing import (
    address_page,
    audience_once_revealed,
    has_notes_to_share,
    secrets_about,
    secrets_to_reveal,
    sections_to_offer,
    set_audience,
    with_foster_parents,
    with_sections_kept_back,
)
from amber_sheet.rules.building.slips import slips_of, with_slips_veiled
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.records import Place, Tie
from amber_sheet.rules.model.secret_passages import without_passages
from amber_sheet.rules.sheets.family import supposed_parents
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.rules.sheets.visibility import Audience, audience_to_show, can_be_known, concealed
from amber_sheet.text.grammar import capital, listed, uncapital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.form_model import FormModel
from amber_sheet.ui.forms.binding.rows import Row, TickRow
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.labels import Caption, Label, shortened
from amber_sheet.ui.forms.controls.tick import Tick, under_tick
from amber_sheet.ui.forms.layout.boxes import card
from amber_sheet.ui.secrets.check import check_then

WIDTH = 32


def change_audience(
    document: Document,
    id: str,
    audience: Audience,
    also: Sequence[str] = (),
    then: Callable[[], object] | None = None,
    to: str | None = None,
) -> None:
    """Set who sees a record, and reveal those in `also`. With `then`, ask first, and call it afterwards.

    A page that is `to` one player is shared with that player alone.
    """
    model = RevealModel(document, id, audience, also, to)
    if model.has_choices or then:
        RevealDialog(model, then).open()
    else:
        model.apply(lambda: None)


def show_once_known(document: Document, id: str, show: Callable[[], object]) -> None:
    """Call `show` if the table may see a record, or else offer to let it."""
    c = document.campaign
    if id in c.records and can_be_known(c.records[id]) and (audience := audience_to_show(c, c.records[id])):
        change_audience(document, id, audience, then=show)
    else:
        show()


class RevealModel(FormModel):
    def __init__(
        self, document: Document, id: str, audience: Audience, also: Sequence[str], to: str | None
    ) -> None:
        super().__init__()
        self.document, self.audience, self._also, self._to = document, audience, also, to
        self._campaign = c = document.campaign
        self.record = c.records[id]
        after = c if audience is Audience.HIDDEN else set_audience(c, id, audience, also)
        revealed = concealed(c) - concealed(after)
        self.slips = slips_of(c, revealed) if revealed else []
        self.secrets = (
            [one for one in secrets_about(c, id, audience) if one.id not in also] if revealed else []
        )
        self.sections = sections_to_offer(c, self.record, audience)
        self._ticked: set[object] = {one for one in self.sections if one.is_for_the_mc}
        after = with_slips_veiled(after, self.slips, veiled=False)
        self._readings = [(slip_as_read(c, slip), slip_as_read(after, slip)) for slip in self.slips]
        self.may_share = id in revealed and audience is Audience.NAMED and has_notes_to_share(c, self.record)
        self.supposed = (
            supposed_parents(c, self.record) if isinstance(self.record, Tie) and id in revealed else []
        )
        self.refresh()

    @property
    def has_choices(self) -> bool:
        return bool(self.slips or self.secrets or self.sections or self.may_share or self.supposed)

    def rows(self) -> Iterator[Row]:
        c, record = self._campaign, self.record
        names = shortened(listed(title_of(c, c.records[id]) for id in (record.id, *self._also)), 90)
        by_name = self.audience is Audience.NAMED and not isinstance(record, Tie)
        readers = c.name_of(self._to) if self._to else "Players"
        yield Row(
            "heading", f"Players will know {names} by name" if by_name else f"{readers} will get {names}"
        )
        yield Row("meaning", audience_meaning(c, record, Audience.NAMED if self._to else self.audience))
        for n, (slip, (veiled, open)) in enumerate(zip(self.slips, self._readings, strict=True)):
            place = place_of_text(c, slip.text)
            yield self._tick(f"slip:{n}", place, slip, spoken=f"{place}: let them read “{open}”")
            yield Row(f"slip:{n}:now", veiled)
            yield Row(
                f"slip:{n}:then",
                f"→ {open}" if open != veiled else f"→ The same, linked to {c.name_of(slip.secret)}",
            )
        notes = shortened(plain_words(c, without_passages(record.notes)[:400]), 120)
        yield self._tick("share", f"What players know: “{notes}”", Audience.SHARED)
        for n, other in enumerate(self.secrets):
            holder = holder_of(c, other)
            held = (
                holder and f"{holder.title} {'rules' if isinstance(other, Place) else 'holds'} {other.title}"
            )
            yield self._tick(f"also:{n}", capital(shortened(held or title_of(c, other), 120)), other.id)
        for n, tie in enumerate(self.supposed):
            parent, child = end_name(c, tie, tie.start), end_name(c, tie, tie.to)
            yield self._tick(
                f"foster:{n}", f"{parent} only raised {child}, and becomes a foster parent", tie.id
            )
        for n, one in enumerate(self.sections):
            yield self._tick(f"section:{n}", f"Keep back “{shortened(plain_words(c, one.heading), 80)}”", one)

    def _tick(self, key: str, text: str, choice: object, spoken: str = "") -> Row:
        return TickRow(key, text, choice in self._ticked, partial(self._toggle, choice), spoken=spoken)

    def _toggle(self, choice: object, on: bool) -> None:
        self._ticked ^= {choice}
        self.refresh()

    def _revealed(self, c: Campaign) -> Campaign:
        also = [*self._also, *(one.id for one in self.secrets if one.id in self._ticked)]
        c = with_sections_kept_back(c, self.record.id, (one for one in self.sections if one in self._ticked))
        c, id = (
            with_foster_parents(c, (tie for tie in self.supposed if tie.id in self._ticked)),
            self.record.id,
        )
        return address_page(c, id, self._to) if self._to else set_audience(c, id, self.audience, also)

    def apply(self, then: Callable[[], object]) -> None:
        c, record = self._campaign, self.record
        label = f"{title_of(c, record)}: {uncapital(audience_label(c, record, self.audience))}"
        label = f"Addressed {record.title} to {c.name_of(self._to)}" if self._to else label
        label = f"Revealed {len(self._also) + 1} secrets" if self._also else label
        named = partial(
            with_slips_veiled, slips=[one for one in self.slips if one in self._ticked], veiled=False
        )

        def go() -> None:
            if self.document.apply_in_turn(label, self._revealed, named, view=record.id):
                then()
                if Audience.SHARED in self._ticked:
                    change_audience(self.document, record.id, Audience.SHARED)

        if self.audience is Audience.HIDDEN:
            go()
        else:
            draft = self._revealed(self.document.campaign)
            check_then(self.document, "Go ahead", go, draft=draft, about=[record.id, *self._also])


class RevealDialog(Dialog):
    def __init__(self, model: RevealModel, then: Callable[[], object] | None) -> None:
        is_shared = model.audience is Audience.SHARED
        super().__init__(model.document.window(), "Share" if is_shared else "Reveal")
        model.setParent(self)

        def slip(key: str) -> QWidget:
            lines = Caption(model, f"{key}:now", "muted"), Caption(model, f"{key}:then")
            return card(Tick(model, key), *map(under_tick, lines), spacing=1, margin=6)

        parts: dict[str, list[QWidget]] = {
            "What they have read stays as it is, unless you tick it.": [
                slip(f"slip:{n}") for n in range(len(model.slips))
            ],
            "Tick what else they learn now. The rest stays yours.": [
                Tick(model, key)
                for key in ["share"] * model.may_share + [f"also:{n}" for n in range(len(model.secrets))]
            ],
            "Is a supposed parent no blood after all?": [
                Tick(model, f"foster:{n}") for n in range(len(model.supposed))
            ],
            "A ticked section becomes a secret passage, which players never get.": [
                Tick(model, f"section:{n}") for n in range(len(model.sections))
            ],
        }
        body = scrolled(
            Caption(model, "heading", "heading"),
            Caption(model, "meaning", "muted"),
            *(one for words, ticks in parts.items() if ticks for one in (Label(words), *ticks)),
            name="What players learn",
        )
        going = "Share it" if is_shared else "Make it known"
        self.add_main_button(f"{going}, and show it" if then else going, self.accept)
        self.add_cancel_button()
        self.accepted.connect(lambda: model.apply(then or (lambda: None)))
        self.fill(body, size=(WIDTH, self.lines_to_show(body, WIDTH) - 2))


class SecretsModel(FormModel):
    def __init__(self, parent: QObject, c: Campaign) -> None:
        super().__init__(parent)
        self._campaign, self.secrets = c, secrets_to_reveal(c)
        self.ticked: tuple[str, ...] = ()

    def rows(self) -> Iterator[Row]:
        for one, title in zip(self.secrets, distinct_titles(self._campaign, self.secrets), strict=True):
            yield TickRow(one.id, f"{title} · {one.noun}", one.id in self.ticked, partial(self._tick, one.id))

    def _tick(self, id: str, on: bool) -> None:
        self.ticked = with_item(self.ticked, id, on)
        self.refresh()


class RevealSeveralDialog(Dialog):
    def __init__(self, document: Document) -> None:
        super().__init__(document.window(), "Introduce to the players")
        self._document, self._model = document, SecretsModel(self, document.campaign)
        button = self.add_main_button("Make them known", self._reveal)
        self._model.refreshed.connect(lambda: button.setEnabled(bool(self._model.ticked)))
        self._model.refresh()
        self.add_cancel_button()
        ticks = (Tick(self._model, one.id) for one in self._model.secrets)
        body = scrolled(
            Label("Players will know the names and pictures of those you tick."), *ticks, name="Secrets"
        )
        self.fill(body, size=(WIDTH, self.lines_to_show(body, WIDTH) - 2))

    def _reveal(self) -> None:
        self.accept()
        c, (first, *others) = self._document.campaign, self._model.ticked
        change_audience(self._document, first, audience_once_revealed(c, c.records[first]), others)
