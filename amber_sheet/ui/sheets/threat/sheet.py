"""A threat's stages, to be played out in Play, and to be written and ordered in Edit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.threat_text import stages_phrase, type_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.mc_lore import mc_lore
from amber_sheet.rules.model.parts import Stage
from amber_sheet.rules.model.records import THREAT_TYPES, Character, Faction, Place, Record, Threat
from amber_sheet.rules.model.values import declarations, new_id
from amber_sheet.rules.plot import threats
from amber_sheet.rules.plot.mc_moves import make_mc_move, threats_move
from amber_sheet.rules.plot.threats import (
    moves_of_threat,
    next_stage,
    reached,
    sessions_of_stages,
    stages_done,
)
from amber_sheet.text.grammar import capital, listed, one_line, uncapital
from amber_sheet.ui.document.record_actions import linked_row, record_items
from amber_sheet.ui.forms.binding.binding import Binding, keep_space_when_hidden, shown_with
from amber_sheet.ui.forms.binding.groups import repeated
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, group, remark
from amber_sheet.ui.forms.controls.buttons import Button, full_width
from amber_sheet.ui.forms.controls.closed_option import press_row
from amber_sheet.ui.forms.controls.fields import LineField, TitleField
from amber_sheet.ui.forms.controls.labels import Caption, Label, OneLineCaption, section, set_look
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.rich_text import LinkedText
from amber_sheet.ui.forms.controls.tiles import RowTile
from amber_sheet.ui.forms.layout.boxes import (
    STRETCH,
    beside_or_under,
    card,
    column,
    columns,
    flow,
    grows,
    row,
)
from amber_sheet.ui.notes.field import NoteLineField
from amber_sheet.ui.pictures.dial import Dial
from amber_sheet.ui.pictures.views import ArtworkView, artwork_row, card_shape
from amber_sheet.ui.sheets.common.sections import sections
from amber_sheet.ui.sheets.common.sheet import Sheet
from amber_sheet.ui.sheets.common.sheet_model import SheetModel
from amber_sheet.ui.sheets.common.threats import dial_row, next_stage_row
from amber_sheet.ui.sheets.common.ties import tie_section


class ThreatModel(SheetModel[Threat]):
    shows_notes = True

    def rows_for(self, c: Campaign, record: Threat) -> Iterator[Row]:
        navigator = self.document.navigator
        yield dial_row("dial", record)
        yield remark("about", type_phrase(record))
        yield Row("progress", stages_phrase(record))
        back = partial(
            self.apply, f"Turned {record.title} back", partial(threats.turn_back, threat=record.id)
        )
        yield ButtonRow("turn-back", "Turn it back", back, shown=stages_done(record) > 0, help=term("stages"))
        edit = partial(navigator.wants_edit.emit, record.id)
        yield ButtonRow(
            "first-stage", "Say what will happen", edit, shown=not record.stages, help=term("stages")
        )
        yield from self._type(record)
        yield from self._ends(c, record, "driven_by", (Character, Faction))
        yield from self._ends(c, record, "aimed_at", (Character, Place))
        yield from self._stages(c, record)
        moves = moves_of_threat(record)
        yield group("moves", (f"move:{n}" for n in range(len(moves))))
        for n, move in enumerate(moves):
            note = partial(make_mc_move, move=threats_move(record, move))
            yield ButtonRow(
                f"move:{n}",
                move,
                partial(self.apply, f"Noted: {uncapital(move)}", note),
                help=term("your-move"),
            )
        shadows = [c.records[id] for id in reached(c, record)]
        yield from self.links("reached", shadows)
        yield from (artwork_row(f"reached:{one.id}:picture", artwork_of(c, one)) for one in shadows)

    def _type(self, threat: Threat) -> Iterator[Row]:
        def choose(name: str | None) -> bool:
            return self.apply("Changed its type", lambda c: editing.edit(c, threat.id, type=name))

        types: list[MenuItem[str | None]] = [
            MenuItem(name, f"{capital(one.family)}: {THREAT_TYPES[name]}, driven to {one.impulse}")
            for name, one in mc_lore().types.items()
        ]
        types.append(MenuItem(None, "No type"))
        text = capital(THREAT_TYPES.get(threat.type or "", "")) or "Choose its type"
        yield MenuRow("type", text, types.copy, choose, help=term("threat-type"))

    def _ends(self, c: Campaign, threat: Threat, field: str, kinds: Sequence[type[Record]]) -> Iterator[Row]:
        ids, label = getattr(threat, field), declarations(Threat)[field].label

        def choices() -> list[MenuItem[str]]:
            others = (item for kind in kinds for item in record_items(c, kind) if item.value not in ids)
            return [*(MenuItem(id, f"No longer {c.name_of(id)}") for id in ids), *others]

        def toggle(id: str) -> bool:
            changed = {field: with_item(ids, id, id not in ids)}
            return self.apply(f"Changed {threat.title}", lambda c: editing.edit(c, threat.id, **changed))

        yield MenuRow(
            field,
            f"{label} {listed(map(c.name_of, ids)) or 'nobody yet'}",
            choices,
            toggle,
            help=term("threat"),
        )

    def _stages(self, c: Campaign, threat: Threat) -> Iterator[Row]:
        coming, sessions, last = next_stage(threat), sessions_of_stages(c, threat), len(threat.stages) - 1
        yield group("stages", (f"stage:{n}" for n in range(len(threat.stages))))
        for n, stage in enumerate(threat.stages):
            key, name = f"stage:{n}", f"stage {n + 1}"
            yield Row(f"{key}:frame", "", look="live" if stage is coming else "card")
            mark = "✓" if stage.done else str(n + 1)
            yield Row(f"{key}:mark", mark, spoken=f"{name}, {'done' if stage.done else 'to come'}")
            yield linked_row(self.document, f"{key}:words", stage.text or "…")
            yield remark(
                f"{key}:when", f"session {sessions[stage.id]}" if stage.done and stage.id in sessions else ""
            )
            yield replace(next_stage_row(self.document, f"{key}:happens", threat), shown=stage is coming)
            yield TextRow(key, capital(name), stage.text, partial(self._retype, stage), help=term("stages"))
            for way, sign, to in (("up", "↑", n - 1), ("down", "↓", n + 1)):
                move = partial(self._move, n, to, way)
                reason = "" if 0 <= to <= last else "It can go no further"
                yield ButtonRow(f"{key}:{way}", sign, move, spoken=f"Move {name} {way}", reason=reason)
            remove = partial(threats.remove_stage, threat=threat.id, id=stage.id)
            yield ButtonRow(
                f"{key}:remove", "×", partial(self.apply, "Removed a stage", remove), spoken=f"Remove {name}"
            )
        add, full = partial(self._add, last + 1), threats.why_no_more_stages(threat)
        yield ButtonRow("add-stage", "+ A stage", add, reason=full, help=term("stages"))

    def _retype(self, stage: Stage, text: str) -> bool:
        verb = partial(threats.edit_stage, threat=self.id, id=stage.id, text=one_line(text))
        return self.apply("Changed a stage", verb, stage.id)

    def _move(self, position: int, to: int, way: str) -> None:
        if self.apply("Moved a stage", lambda c: threats.move_stage(c, self.id, position, to)):
            self.document.navigator.wants_caret.emit(self.id, f"stage:{to}:{way}")

    def _add(self, n: int) -> None:
        if self.apply("Added a stage", lambda c: threats.add_stage(c, self.id, new_id())):
            self.document.navigator.wants_caret.emit(self.id, f"stage:{n}")


class ThreatSheet(Sheet):
    kind = Threat

    def body(self) -> Iterator[QWidget]:
        self._model = model = self.add_model(ThreatModel(self.document, Threat, self.id))
        words = column(
            STRETCH,
            TitleField(self.fields, "Name the threat"),
            self._nature(),
            flow(Picker(model, "driven_by", look="chip"), Picker(model, "aimed_at", look="chip")),
            STRETCH,
            spacing=2,
        )
        named = beside_or_under(self.card_button(card_shape(6.5)), words, 18, shares=(0, 1))
        yield beside_or_under(named, row(Dial(model, "dial", 5.4), STRETCH), 26)
        back = keep_space_when_hidden(Button(model, "turn-back", "small-link"))
        progress = OneLineCaption(model, "progress", right=True)
        left = column(
            section("If nobody stops it", progress, row(back), help=term("stages"), least=18),
            repeated(column(spacing=5), model, "stages", self._stage),
            self._after_stages(),
            sections(self.notes(), tie_section(self, "Factions")),
            STRETCH,
        )
        moves = column(
            section("Its moves", Label("click one to note it", "muted"), help=term("threat-type")),
            repeated(flow(spacing=4), model, "moves", lambda key: Button(model, key)),
        )
        reached = column(section("It has reached"), repeated(flow(), model, "reached", self._shadow))
        right = column(
            shown_with(model, "moves", moves), shown_with(model, "reached", reached), self.story(), STRETCH
        )
        yield columns(grows(left, 5), grows(right, 4), least=18)

    def _nature(self) -> QWidget:
        return Caption(self._model, "about", "prose")

    def _after_stages(self) -> QWidget:
        return Button(self._model, "first-stage", "link")

    def _stage(self, key: str) -> QWidget:
        model = self._model
        line = row(
            Caption(model, f"{key}:mark", "to-do"), grows(LinkedText(model, f"{key}:words")), spacing=9
        )
        beside = row(
            Caption(model, f"{key}:when", "muted"), Button(model, f"{key}:happens", "primary"), STRETCH
        )
        frame = card(beside_or_under(line, beside, 18))
        Binding(frame, model, f"{key}:frame", Row, lambda state: set_look(frame, state.look))
        return frame

    def _shadow(self, key: str) -> QWidget:
        picture = ArtworkView(self._model, f"{key}:picture", (6.6, 4))
        return RowTile(self._model, key, picture, OneLineCaption(self._model, key, ""), margin=3)


class ThreatEditSheet(ThreatSheet):
    editing = True

    def _nature(self) -> QWidget:
        impulse = LineField(self.fields, "impulse", "Or say what it is driven to do")
        return column(
            beside_or_under(row(Picker(self._model, "type", "Type"), STRETCH), impulse, 22, shares=(0, 1)),
            Caption(self._model, "about", "muted"),
        )

    def _after_stages(self) -> QWidget:
        return full_width(Button(self._model, "add-stage", "invitation"))

    def _stage(self, key: str) -> QWidget:
        model = self._model
        text = NoteLineField(self.document, model, key, "What happens? @ mentions a place")
        text.entered.connect(partial(press_row, model, "add-stage"))
        buttons = (Button(model, f"{key}:{name}", "quiet") for name in ("up", "down", "remove"))
        written = row(Caption(model, f"{key}:mark", "to-do"), grows(text), spacing=4)
        return beside_or_under(written, row(*buttons, STRETCH, spacing=4), 22)


PLAY, EDIT = ThreatSheet, ThreatEditSheet
