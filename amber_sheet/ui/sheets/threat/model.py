"""Builds the rows of a threat's sheet: its type, its stages, its moves and where it has reached."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.threat_text import stages_phrase, type_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mc_lore import mc_lore
from amber_sheet.rules.model.parts import Stage
from amber_sheet.rules.model.records import THREAT_TYPES, Threat
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.plot import threats
from amber_sheet.rules.plot.mc_moves import make_mc_move, threats_move
from amber_sheet.rules.plot.threats import (
    advance_threat,
    moves_of_threat,
    next_stage,
    reached,
    sessions_of_stages,
    stages_done,
)
from amber_sheet.text.grammar import capital, one_line, uncapital
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.records import linked_row
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, group, remark
from amber_sheet.ui.pictures.dial import DialRow
from amber_sheet.ui.pictures.views import artwork_row
from amber_sheet.ui.sheets.common.sheet_model import SheetModel


def dial_row(key: str, threat: Threat) -> DialRow:
    return DialRow(key, stages_phrase(threat), tuple(one.done for one in threat.stages), help=term("stages"))


def advance_row(document: Document, key: str, threat: Threat) -> ButtonRow:
    """Return the button that makes a threat's next stage happen."""
    stage = next_stage(threat)
    words = plain_words(document.campaign, stage.text) if stage else ""
    advance = partial(document.apply, f"{threat.title}: {words}", partial(advance_threat, threat=threat.id))
    spoken = f"It happens. {threat.title}: {words}"
    return ButtonRow(key, "It happens", advance, spoken=spoken, shown=stage is not None, help=term("stages"))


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
            yield replace(advance_row(self.document, f"{key}:happens", threat), shown=stage is coming)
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
