"""What waits for someone at the table: choices to make, demands to answer; and the last roll's result."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal

from amber_sheet.grammar import capital, number
from amber_sheet.presentation.log_text import roll_heading, roll_outcome, sentence, terms_phrase
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import Act, Choice, Roll
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.model.values import with_item
from amber_sheet.rules.play import acting, in_force
from amber_sheet.rules.play.choices import Pending, choose, pending
from amber_sheet.rules.play.striking import strike
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.rows import Row, RowsModel, button
from amber_sheet.ui.session.roll_model import RollModel

# How far back the last roll is looked for.
RECENT_LINES = 3


class WaitingModel(RowsModel):
    """Cards are keyed by their place in the panel, so that one roll after another reuses the same widgets."""

    chosen = Signal()

    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__(document)
        self._roll = roll
        self._ticked: dict[str, tuple[str, ...]] = {}
        self._watched: dict[str, None] = {}
        self._watching: Campaign | None = None

    def _concerned(self, c: Campaign) -> list[Character]:
        """Those who had something waiting, or whom the new lines name; so a crowded session costs no more."""
        before, self._watching = self._watching, c
        if before is None or before.clock != c.clock or before.records.index is not c.records.index:
            return in_force.at_the_table(c)
        ids = [*self._watched, *(getattr(line, "character", None) for line in c.log.differing(before.log))]
        return [who for id in dict.fromkeys(ids) if (who := c.records.find(Character, id))]

    def build(self, c: Campaign) -> Iterator[Row]:
        found = [(who, pending(c, who.id), in_force.questions(c, who)) for who in self._concerned(c)]
        self._watched = dict.fromkeys(
            who.id for who, _, asked in found if asked or in_force.unanswered_rolls(c, who.id)
        )
        waiting = [choices for _, choices, _ in found if choices]
        self._ticked = {choices.roll.id: self._ticked.get(choices.roll.id, ()) for choices in waiting}
        for n, choices in enumerate(waiting):
            yield from self._result(c, f"result:{n}", choices.roll)
            yield from self._options(f"result:{n}", choices)
        last = in_force.latest_roll(c, RECENT_LINES)
        if last and last.id == self._roll.last_rolled and last.id not in self._ticked:
            key = f"result:{len(waiting)}"
            yield from self._result(c, key, last)
            for choice in in_force.this_session(c, last.id, Choice):
                yield Row(f"{key}:taken", sentence(c, choice))
        for n, (who, act) in enumerate((who, act) for who, _, asked in found for act in asked):
            yield from self._question(c, f"question:{n}", who, act)

    def _result(self, c: Campaign, key: str, roll: Roll) -> Iterator[Row]:
        heading = roll_heading(
            c, roll.character, roll.move, roll.target, roll.move_name or capital(roll.trait)
        )
        yield Row(key, heading, roll.character, group="results", note=sentence(c, roll))
        yield from (Row(f"{key}:die{n}", str(die)) for n, die in enumerate(roll.dice))
        yield Row(f"{key}:terms", f"{terms_phrase(c, roll.trait, roll.terms)} =")
        yield Row(f"{key}:total", number(roll.total))
        yield Row(f"{key}:outcome", roll_outcome(c, roll))
        struck = partial(self.document.apply, f"Struck “{heading}”", partial(strike, id=roll.id))
        yield button(f"{key}:strike", "Strike", struck, note="Strike this roll, with what it gave")

    def _options(self, key: str, choices: Pending) -> Iterator[Row]:
        open_ids = [option.id for option in choices.options if not option.reason]
        ticked = tuple(id for id in self._ticked[choices.roll.id] if id in open_ids)[: choices.needed - 1]
        to_go = f", {choices.needed - len(ticked)} to go" if ticked else ""
        yield Row(f"{key}:choose", f"Choose {choices.needed}{to_go}, by click or by number")
        for n, option in enumerate(choices.options):
            yield Row(
                f"{key}:option{n}",
                f"{n + 1}.  {capital(option.label)}"
                + (f" ({option.reason.lower()})" if option.reason else ""),
                checked=option.id in ticked,
                reason=option.reason,
                group=f"{key}:options",
                write=partial(self._tick, choices, ticked, option.id),
            )

    def _tick(self, choices: Pending, ticked: tuple[str, ...], option: str, on: bool) -> None:
        """The last tick makes the choice; undo serves for second thoughts."""
        roll, ticked = choices.roll, with_item(ticked, option, on)
        if len(ticked) < choices.needed:
            self._ticked[roll.id] = ticked
            self.refresh()
            return
        label = f"{self.document.campaign.name_of(roll.character)} chooses"
        if self.document.apply(label, lambda c: choose(c, roll.character, ticked), run=roll.id):
            if self._roll.attempt.target == roll.target:
                self._roll.move_on(roll.character)
            self.chosen.emit()

    def _question(self, c: Campaign, key: str, who: Character, act: Act) -> Iterator[Row]:
        def reply(label: str, gives_way: bool) -> bool:
            return self.document.apply(
                f"{who.title} {label}", lambda c: acting.answer(c, who.id, act.id, gives_way=gives_way)
            )

        yield Row(key, sentence(c, act), group="questions")
        if in_force.is_struggle(act):
            yield button(f"{key}:no", "Roll", partial(self._roll.ready, who.id, trait=act.use))
            yield button(f"{key}:yes", "Concede", partial(reply, "concedes", True))
        else:
            yield button(f"{key}:no", "Refuse", partial(reply, "refuses", False))
            yield button(f"{key}:yes", "Comply", partial(reply, "complies", True))
