"""A scheme's goal, means and caveats, and the dialog that brings it off in one undo step."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.grant_text import amount_phrase, progress_phrase
from amber_sheet.rules.building import editing, schemes
from amber_sheet.rules.building.grants import gifts_of, granted_by
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Feat
from amber_sheet.rules.model.parts import Caveat
from amber_sheet.rules.model.records import Scheme
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.model.vocabulary import CAVEATS, SCHEME_STATES
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    Row,
    TextRow,
    TickRow,
    group,
    remark,
)
from amber_sheet.ui.forms.controls.buttons import Button, full_width
from amber_sheet.ui.forms.controls.dialog import Dialog, scrolled
from amber_sheet.ui.forms.controls.fields import LineEdit, LineField, without_lone_surrogates
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.tick import Tick, under_tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, columns, flow, grows, row
from amber_sheet.ui.sheets.common.gifts import GiftsModel, gift_controls
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


class SchemeModel(SheetModel[Scheme]):
    wants_dialog = Signal()

    def rows_for(self, c: Campaign, record: Scheme) -> Iterator[Row]:
        yield Row("progress", progress_phrase(record))
        yield remark("how", isolated(record.means))
        edit = partial(self.document.navigator.wants_edit.emit, record.id)
        yield ButtonRow("set-caveats", "Set its caveats", edit, shown=not record.caveats, help=term("caveat"))
        yield group("caveats", (f"caveat:{n}" for n in range(len(record.caveats))))
        for n, caveat in enumerate(record.caveats):
            yield from self._caveat(f"caveat:{n}", caveat)
        kinds = [MenuItem(*kind) for kind in CAVEATS.items()]
        add, full = partial(self._add, len(record.caveats)), schemes.why_no_more_caveats(record)
        yield MenuRow("add-caveat", "+ A caveat", kinds.copy, add, reason=full, help=term("caveat"))
        reason = schemes.why_not_bring_off(record)
        yield ButtonRow(
            "bring-off", "Bring it off…", self.wants_dialog.emit, reason=reason, help=term("scheme")
        )
        feats = (line for line in c.log.latest_about(record.id) if isinstance(line, Feat))
        if record.state == "done":
            yield Row(
                "why", f"✓ Brought off. {next((isolated(feat.result) for feat in feats), '')}", look="done"
            )
        else:
            yield Row("why", f"{reason}." if reason else "")
        text, state = ("Drop it", "dropped") if record.state == "open" else ("Take it up again", "open")
        change = partial(editing.edit, id=record.id, state=state)
        yield ButtonRow(
            "state",
            text,
            partial(self.apply, f"{record.title}: {SCHEME_STATES[state]}", change),
            help=term("scheme"),
        )
        gave = granted_by(c, record.id)
        yield group("gave", (f"gave:{n}" for n in range(len(gave))))
        for n, (thing, grant) in enumerate(gave):
            text = f"{thing.title}: {amount_phrase(thing, grant.picks, grant.extra) or 'made'}"
            yield ButtonRow(
                f"gave:{n}",
                text,
                partial(self.document.navigator.wants_view.emit, thing.id),
                help=term("grant"),
            )

    def _caveat(self, key: str, caveat: Caveat) -> Iterator[Row]:
        def edit(field: str, value: Any) -> bool:
            verb = partial(schemes.edit_caveat, id=self.id, caveat=caveat, **{field: value})
            return self.apply("Changed a caveat", verb, caveat.id if field == "text" else None)

        kind, help = CAVEATS.get(caveat.kind, capital(caveat.kind)), term("caveat")
        yield TickRow(key, kind, caveat.met, partial(edit, "met"), spoken=f"{kind}: met", help=help)
        yield TextRow(f"{key}:text", f"{kind}: how", caveat.text, partial(edit, "text"), help=help)
        yield remark(f"{key}:said", isolated(caveat.text))
        remove = partial(schemes.remove_caveat, id=self.id, caveat=caveat.id)
        yield ButtonRow(
            f"{key}:remove", "×", partial(self.apply, "Removed a caveat", remove), spoken=f"Remove “{kind}”"
        )

    def _add(self, n: int, kind: str) -> None:
        if self.apply("Added a caveat", lambda c: schemes.add_caveat(c, self.id, new_id(), kind)):
            self.document.navigator.wants_caret.emit(self.id, f"caveat:{n}:text")


class SchemeSheet(Sheet):
    kind = Scheme
    name_hint = "Its goal"

    def body(self) -> Iterator[QWidget]:
        self._model = model = self.add_model(SchemeModel(self.document, Scheme, self.id))
        model.wants_dialog.connect(lambda: BringOffDialog(self.window(), self.document, self.id).open())
        yield self.small_heading()
        yield self.field("means", "How it is to be done") if self.editing else Caption(model, "how", "saying")
        changing = (
            (full_width(Picker(model, "add-caveat", look="invitation")), self.field("any"))
            if self.editing
            else (Button(model, "set-caveats", "small-link"),)
        )
        caveats = column(
            section("Caveats", OneLineCaption(model, "progress", right=True), help=term("caveat")),
            repeated(column(), model, "caveats", self._caveat),
            *changing,
            STRETCH,
        )
        outcome = column(
            section("The outcome", help=term("scheme")),
            flow(Button(model, "bring-off", "primary"), Button(model, "state")),
            OneLineCaption(model, "why"),
            repeated(column(spacing=0), model, "gave", lambda key: Button(model, key, "link")),
            sections(self.notes()),
            self.story(),
            STRETCH,
        )
        yield columns(caveats, outcome, least=17)

    def _caveat(self, key: str) -> QWidget:
        model = self._model
        if not self.editing:
            return column(Tick(model, key), under_tick(Caption(model, f"{key}:said", "muted")), spacing=0)
        top = row(grows(Tick(model, key)), Button(model, f"{key}:remove", "quiet"))
        return card(top, LineField(model, f"{key}:text", "What exactly?"), margin=6, spacing=2)


class SchemeEditSheet(SchemeSheet):
    editing = True


class BringOffDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, id: str) -> None:
        c = document.campaign
        super().__init__(parent, f"Bring off “{c.name_of(id)}”")
        self._document, self._id = document, id
        self._gifts = GiftsModel(self, c, id, schemes.schemer_of(c, c.the(Scheme, id)), gifts_of(c, id))
        self._result = LineEdit("What else comes of it")
        self._result.setPlaceholderText("Anything else that comes of it, for the log")
        about = Label("A new object, shadow or location; features; extra tributes.", "muted")
        self.add_main_button("Bring it off", self._bring_off)
        self.add_cancel_button()
        body = scrolled(
            section("What it brings"), about, gift_controls(self._gifts), self._result, name="What it brings"
        )
        self.fill(body, size=(32, 22))

    def _bring_off(self) -> None:
        verb = partial(
            schemes.bring_off,
            id=self._id,
            gifts=self._gifts.gifts,
            result=without_lone_surrogates(self._result.text().strip()),
        )
        if self._document.apply(f"Brought off {self._document.campaign.name_of(self._id)}", verb, self._id):
            self.accept()


PLAY, EDIT = SchemeSheet, SchemeEditSheet
