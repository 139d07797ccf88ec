"""The rows of the last roll, and of the choices and objects' moves that await an answer."""

from collections.abc import Iterator, Set
from functools import partial
from itertools import islice
from operator import call

from PySide6.QtCore import Signal

from amber_sheet.presentation.glossary import of_option, term
from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.log_text import (
    VERDICTS,
    heading_of_roll,
    outcome_on_card,
    sentence,
    terms_phrase,
)
from amber_sheet.rules.building.library import answer_offer, moves_on_offer
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.field_types import with_item
from amber_sheet.rules.model.lines import Act, Choice, Event, Roll
from amber_sheet.rules.model.records import Character, Object
from amber_sheet.rules.permissions import is_the_mcs
from amber_sheet.rules.play import acting, in_force
from amber_sheet.rules.play.choices import NamedHarm, Pending, choose, harm_named_by, pending
from amber_sheet.rules.play.dice import band
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.play.striking_lines import strike
from amber_sheet.rules.sheets.harm import deal_harm
from amber_sheet.text.grammar import capital, number
from amber_sheet.ui.document.document import Document, UndoStep
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.record_actions import items_or_none
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuRow, Row, TickRow, ValueRow, group, part, remark
from amber_sheet.ui.forms.controls.labels import shortened
from amber_sheet.ui.pictures.dice import dice_row
from amber_sheet.ui.pictures.views import artwork_row
from amber_sheet.ui.session.roll_model import RollModel
from amber_sheet.ui.sheets.common.hold import hold_row

# How far back the last roll is looked for.
RECENT_LINES = 12


class WaitingModel(CampaignForm):
    """A card's key is its position in the panel, so that successive rolls reuse the same widgets."""

    chosen = Signal()

    def __init__(self, document: Document, roll: RollModel) -> None:
        super().__init__(document)
        self._roll = roll
        self._ticked: dict[str, tuple[str, ...]] = {}
        # The characters who have a roll or a question to answer.
        self._waiting_ids: list[str] = []
        # The harms that have been marked, by roll, and the one that each version of the campaign marked.
        self._marked: set[tuple[str, NamedHarm]] = set()
        self._marked_in: dict[str, tuple[str, NamedHarm]] = {}
        self._last_answered = ""
        roll.refreshed.connect(self._follow_dice)
        document.undone_or_redone.connect(self._follow_undo)

    def _follow_undo(self, step: UndoStep, is_undone: bool) -> None:
        if mark := self._marked_in.get(step.after.state):
            (self._marked.discard if is_undone else self._marked.add)(mark)
            self.refresh()

    def follow(self, changes: Changes) -> bool:
        """Work out who still has a roll or an object's move to answer.

        For speed, only those already waiting or named in changed log lines are checked, unless the clock or
        the links changed.
        """
        c = changes.after
        ids = (
            [*self._waiting_ids, *(line.character_id for line in changes.log_lines)]
            if not (changes.clock or changes.links)
            else [who.id for who in in_force.at_the_table(c)]
        )
        everyone = [
            who for id in dict.fromkeys(ids) if (who := c.records.find(Character, id)) and not who.stub
        ]
        rolls = {who.id: in_force.unanswered_rolls(c, who.id) for who in everyone}
        concerned = (id for id in rolls if rolls[id] or in_force.unanswered_acts(c, c.the(Character, id)))
        self._waiting_ids = sorted(concerned, key=c.records.index.position.__getitem__)
        self._ticked = {roll.id: self._ticked.get(roll.id, ()) for made in rolls.values() for roll in made}
        return True

    def _follow_dice(self, keys: Set[str]) -> None:
        if {"forced", "character"} & keys:
            # The dice hear of a change first, so this model may still have to catch up with it.
            self.set_awake(True)
            self.refresh()

    def build(self, c: Campaign) -> Iterator[Row]:
        concerned = [c.the(Character, id) for id in self._waiting_ids]
        results: list[tuple[Roll, Pending | None]] = [
            (choices.roll, choices) for who in concerned if (choices := pending(c, who.id))
        ]
        last = self._roll_with_harm_to_mark(c) or in_force.roll_just_made(c, RECENT_LINES)
        if (
            last
            and last.id in (self._roll.last_rolled, self._last_answered)
            and all(roll is not last for roll, _ in results)
        ):
            results.append((last, None))
        yield part("offer", moves_on_offer(c))
        for key, label, take in (("take-moves", "Add them", True), ("decline-moves", "No, thanks", False)):
            yield ButtonRow(
                key,
                label,
                partial(
                    self.document.apply, "Answered the offer of five moves", partial(answer_offer, take=take)
                ),
            )
        yield ValueRow("on-cards", "", {roll.id for roll, _ in results})
        yield group("results", (f"result:{n}" for n in range(len(results))))
        for n, (roll, choices) in enumerate(results):
            yield from self._result(c, f"result:{n}", roll)
            yield from self._options(f"result:{n}", choices)
        on_the_dice = self._roll.struggle()
        questions = [
            (who, act)
            for who in concerned
            for act in in_force.unanswered_acts(c, who)
            if act is not on_the_dice
        ]
        yield group("questions", (f"question:{n}" for n in range(len(questions))))
        for n, (who, act) in enumerate(questions):
            yield from self._question(c, f"question:{n}", who, act)

    def _result(self, c: Campaign, key: str, roll: Roll) -> Iterator[Row]:
        heading = heading_of_roll(c, roll)
        yield ValueRow(key, heading, roll.character, spoken=sentence(c, roll))
        taken = (sentence(c, choice) for choice in in_force.lines_this_session(c, roll.id, Choice))
        yield remark(f"{key}:taken", " ".join(taken))
        yield dice_row(f"{key}:dice", roll.id, roll.dice)
        yield Row(f"{key}:band", "", look=f"result-{band(roll.total)}")
        yield Row(f"{key}:terms", terms_phrase(c, roll.trait, roll.terms))
        yield Row(
            f"{key}:verdict",
            VERDICTS[band(roll.total)],
            look=f"verdict-{band(roll.total)}",
            help=term("roll"),
        )
        yield Row(f"{key}:total", number(roll.total))
        yield remark(f"{key}:outcome", outcome_on_card(c, roll))
        offers = list(self._harm_offers(c, key, roll))
        yield from (group(f"{key}:harms", (offer.key for offer in offers)), *offers)
        who = c.records.find(Character, roll.character)
        yield artwork_row(f"{key}:card", artwork_of(c, who) if who else None)
        if who and roll.hold:
            left = f"Spend hold: {who.hold.get(roll.hold_name, 0)} left"
            yield hold_row(self.document, f"{key}:hold", left, who, roll.hold_name)
        else:
            yield MenuRow(f"{key}:hold", "", list, call, shown=False)
        struck = partial(self.document.apply, f"Struck “{heading}”", partial(strike, line=roll))
        yield ButtonRow(f"{key}:strike", "Take back", struck, spoken="Take this roll back, with what it gave")

    def _harm_to_mark(self, c: Campaign, roll: Roll) -> list[NamedHarm]:
        return [harm for harm in harm_named_by(c, roll) if (roll.id, harm) not in self._marked]

    def _roll_with_harm_to_mark(self, c: Campaign) -> Roll | None:
        """Marking one harm logs a line, which must not take away the card while it has another."""
        lines = islice(reversed(c.log), RECENT_LINES)
        last = next((line for line in lines if isinstance(line, Roll | Choice | Act | Event)), None)
        if isinstance(last, Choice):
            rolls = in_force.lines_this_session(c, last.character, Roll)
            last = next((roll for roll in rolls if roll.id == last.follows), None)
        return last if isinstance(last, Roll) and self._harm_to_mark(c, last) else None

    def _harm_offers(self, c: Campaign, key: str, roll: Roll) -> Iterator[Row]:
        def mark(harm: NamedHarm, id: str | None) -> None:
            def verb(c: Campaign, id: str = id or "") -> Campaign:
                return (
                    acting.harm_object(c, id) if c.records.find(Object, id) else deal_harm(c, id, harm.level)
                )

            before = self.document.campaign
            if id is None or self.document.apply(f"{c.name_of(id)} takes harm", verb):
                self._marked.add((roll.id, harm))
                if self.document.campaign is not before:
                    self._marked_in[self.document.campaign.state] = roll.id, harm
                self.refresh()

        help = term("harm")
        nobody = "Nobody who has a sheet" if is_the_mcs(c) else "Someone else, whom the MC marks"
        for harm in self._harm_to_mark(c, roll):
            here, press = f"{key}:harm:{harm.level}", partial(mark, harm)
            if harm.is_own:
                text = f"Mark {shortened(c.name_of(roll.character), 14)} {harm.level}"
                yield ButtonRow(here, text, partial(press, roll.character), help=help)
                continue
            for id, against in acting.objects_in_play(c).items():
                if against in ("", roll.character) and (foe := c.records.find(Object, id)) and not foe.stub:
                    yield ButtonRow(
                        f"{here}:on:{id}:it", f"1 harm to {foe.title}", partial(press, id), help=help
                    )
            yield MenuRow(
                f"{here}:whom",
                f"Who is {harm.level}?",
                partial(items_or_none, c, Character, nobody),
                press,
                help=help,
            )

    def _options(self, key: str, choices: Pending | None) -> Iterator[Row]:
        yield group(
            f"{key}:options", (f"{key}:option{n}" for n in range(len(choices.options) if choices else 0))
        )
        if choices is None:
            yield from (remark(f"{key}:choose", ""), ButtonRow(f"{key}:first", "", list, shown=False))
            return
        open_ids = [option.id for option in choices.options if not option.reason]
        ticked = tuple(id for id in self._ticked[choices.roll.id] if id in open_ids)[: choices.needed - 1]
        to_go = f", {choices.needed - len(ticked)} to go" if ticked else ""
        yield Row(f"{key}:choose", f"Choose {choices.needed}{to_go}")
        first = tuple(open_ids[: choices.needed])
        take = partial(self._tick, choices, first[:-1], first[-1], True)
        yield ButtonRow(
            f"{key}:first", f"Take the first {choices.needed}", take, shown=choices.needed > 1 and not ticked
        )
        for n, option in enumerate(choices.options):
            yield TickRow(
                f"{key}:option{n}",
                f"{n + 1}.  {capital(option.label)}"
                + (f" ({aside})" if (aside := option.reason.lower() or of_option(option.id).gist) else ""),
                option.id in ticked,
                partial(self._tick, choices, ticked, option.id),
                reason=option.reason,
                help=of_option(option.id),
            )

    def _tick(self, choices: Pending, ticked: tuple[str, ...], option: str, on: bool) -> None:
        """The choice is applied as soon as enough options are ticked, and not before."""
        roll, ticked = choices.roll, with_item(ticked, option, on)
        if len(ticked) < choices.needed:
            self._ticked[roll.id] = ticked
            self.refresh()
            return
        label = f"{self.document.campaign.name_of(roll.character)} chooses"
        if self.document.apply(label, lambda c: choose(c, roll.character, ticked), run=roll.id):
            if self._roll.attempt.target == roll.target:
                self._roll.prepare_next_roll(roll.character)
            self._last_answered = roll.id
            self.refresh()
            self.chosen.emit()

    def _question(self, c: Campaign, key: str, who: Character, act: Act) -> Iterator[Row]:
        def reply(label: str, gives_way: bool) -> bool:
            return self.document.apply(
                f"{who.title} {label}", lambda c: acting.answer(c, who.id, act.id, gives_way=gives_way)
            )

        yield Row(key, sentence(c, act))
        if in_force.is_struggle(act):
            yield ButtonRow(
                f"{key}:no",
                "Roll",
                partial(
                    self._roll.prepare,
                    acting.roll_that_answers(c, who.id, act.use) or Attempt(who.id, act.use),
                ),
            )
            yield ButtonRow(f"{key}:yes", "Concede", partial(reply, "concedes", True))
        else:
            yield ButtonRow(f"{key}:no", "Refuse", partial(reply, "refuses", False))
            yield ButtonRow(f"{key}:yes", "Comply", partial(reply, "complies", True))
