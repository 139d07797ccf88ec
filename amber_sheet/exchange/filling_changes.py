"""What a filled sheet brings, beyond what the MC has already had from that sheet."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from amber_sheet.direction import isolated
from amber_sheet.exchange.filled_sheet import box_of, line_id, with_note
from amber_sheet.exchange.notes import joined_notes
from amber_sheet.exchange.proposals import Proposal
from amber_sheet.grammar import number, uncapital
from amber_sheet.presentation.change_text import item_phrase
from amber_sheet.rules.building.characters import with_experience
from amber_sheet.rules.building.harm import fill_box, is_filled
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.filling import GAINED, HARM, NOTE, SPENT, TEXT_BOXES, Filling
from amber_sheet.rules.model.lines import Dealing
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.respect import balance, cost_of, dealt, ephemeral_left
from amber_sheet.rules.play.tallies import Tally


class Offer(NamedTuple):
    proposal: Proposal
    # The filling's field that stays as it was if this is declined, so that the next sending offers it again.
    stays: str = ""


class FillingChanges:
    def __init__(
        self, mine: Campaign, who: Character, filling: Filling, overruled: Collection[str], made_in: int
    ) -> None:
        """`made_in` is the session that the sheet was made for."""
        self._mine, self._who = mine, who
        self._earlier = [one for r in mine.receipts for one in r.fillings if one.sheet == filling.sheet]
        self._last = self._earlier[-1] if self._earlier else Filling(id=filling.id, sheet=filling.sheet)
        self._now = _as_before(filling, self._last, {*filling.unread, *overruled} - {NOTE})
        # One that was overruled has come with the rest of their notes.
        self._brings_note = NOTE not in overruled
        # A sheet that comes back after a session tells of that session.
        late = not mine.clock.running and made_in <= mine.clock.number
        self._stamp: dict[str, Any] = mine.clock.stamp() | (
            {"session": mine.clock.number, "between": False} if late else {}
        )
        self._seen = any(one.id == filling.id for one in self._earlier)
        self.offers = [] if self._seen else list(self._offers())

    def settled(self, accepted: Collection[Proposal]) -> list[Filling]:
        """What the MC's file is to remember."""
        stays = {offer.stays for offer in self.offers if offer.stays and offer.proposal not in accepted}
        now = self._now.but(**{field: getattr(self._last, field) for field in stays})
        return [] if self._seen or (now.is_blank and not self._earlier) else [now]

    def _offers(self) -> Iterator[Offer]:
        now, last = self._now, self._last
        totals = [*self._experience(), *self._respect(GAINED, "gained"), *self._respect(SPENT, "spent")]
        harm = [level for level in (*now.harmed, *now.healed) if level not in (*last.harmed, *last.healed)]
        news = [
            *totals,
            *(offer for level in harm for offer in self._harm(level, level in now.harmed)),
            *self._note(),
        ]
        # A tick that has been taken back could as well be one that an older sending lacks.
        growth = [now.experience - last.experience, now.gained - last.gained, now.spent - last.spent]
        growth.append(len(now.note) - len(last.note) if now.note.startswith(last.note) else 0)
        is_later = max(growth) > 0 and min(growth) >= 0
        for field in ("harmed", "healed"):
            for level in (level for level in getattr(last, field) if level not in getattr(now, field)):
                yield from self._harm(level, field == "healed", "" if is_later else field)
        yield from news
        remarks = [uncapital(complaint) for complaint in now.complaints().values()]
        if self._reason() and (now.gained, now.spent) == (last.gained, last.spent):
            remarks.append(f"gives a reason for Respect, but no new amount: “{isolated(self._reason())}”")
        yield from (Offer(Proposal(self._who.title, remark, remark=True)) for remark in remarks)

    def _harm(self, level: str, taken: bool, stays: str = "") -> Iterator[Offer]:
        who, box = self._who, box_of(self._who, level)
        if is_filled(who, box) != taken:
            new, old = (
                item_phrase(self._mine, who.but(harm=box if on else ()), "harm", level)
                for on in (taken, not taken)
            )
            apply = partial(fill_box, id=who.id, box=box, taken=taken)
            here = f"{old}, as this sheet said before" if stays else ""
            yield Offer(Proposal(who.title, new, here, clash=bool(stays), apply=apply), stays)

    def _experience(self) -> Iterator[Offer]:
        if amount := self._now.experience - self._last.experience:
            has, down = self._who.experience, amount < 0 and bool(self._earlier)
            yield Offer(
                Proposal(
                    self._who.title,
                    f"experience {number(has)} → {number(with_experience(self._who, amount).experience)}",
                    f"experience {number(has)}: this sheet had more ticked before" if down else "",
                    clash=down,
                    tallies=[Tally(self._who.id, ("experience",), amount)],
                ),
                "experience" if down else "",
            )

    def _reason(self) -> str:
        return (
            self._now.reason.removeprefix(self._last.reason).strip(" ,;.")
            if self._now.reason != self._last.reason
            else ""
        )

    def _respect(self, box: str, field: str) -> Iterator[Offer]:
        who, total, before = self._who, getattr(self._now, field), getattr(self._last, field)
        stamp, amount = self._stamp | {"id": line_id(self._now, box)}, total - before
        session: int = self._stamp["session"]
        reason = self._reason() or self._now.reason

        def apply(c: Campaign) -> Campaign:
            if amount < 0:
                change = self._taken_back(c, box, -amount)
                return dealt(c, who.id, "correct", change, reason, stamp) if any(change) else c
            if box == GAINED:
                return dealt(c, who.id, "gain", Respect(amount), reason, stamp)
            return dealt(c, who.id, "spend", cost_of(c, who.id, amount, session), reason, stamp)

        if amount < 0:
            text = f"{TEXT_BOXES[box]} has gone down to {total} on this sheet"
            text += f": {isolated(self._reason())}" if self._reason() else ""
            yield Offer(
                Proposal(who.title, text, f"{before}, as it said before", clash=True, apply=apply), field
            )
        elif amount:
            has = balance(self._mine, who.id).real + ephemeral_left(self._mine, who.id, session)
            has += max(0, self._now.gained - self._last.gained)
            short = f"they have only {number(has)}" if box == SPENT and amount > has else ""
            text = f"gains {Respect(amount)} Respect" if box == GAINED else f"spends {amount} Respect"
            text += f": {isolated(reason)}" if reason else ""
            yield Offer(
                Proposal(who.title, text, short, clash=bool(short), apply=apply), field if short else ""
            )

    def _taken_back(self, c: Campaign, box: str, amount: int) -> Respect:
        """No more than this sheet has moved. What was paid in ephemeral Respect does not come back real."""
        ids = {line_id(earlier, box) for earlier in self._earlier}
        lines = [line for line in c.log.about(self._who.id) if isinstance(line, Dealing) and line.id in ids]
        real = sum(entry.real for line in lines for entry in c.ledger.about(line.id))
        amount = min(amount, abs(sum(line.amount for line in lines)))
        return Respect(-amount) if box == GAINED else Respect(min(amount, -real), max(0, amount + real))

    def _note(self) -> Iterator[Offer]:
        who, note, last = self._who, self._now.note, self._last.note
        goes_on = bool(last) and note.startswith(last)
        new = (note if goes_on or not last else joined_notes(last, note))[len(last) :].strip()

        def apply(c: Campaign) -> Campaign:
            them = c.the(Character, who.id)
            before, found, after = them.notes.rpartition(last) if goes_on else ("", "", "")
            return c.put(them.but(notes=before + note + after if found else with_note(them.notes, new)))

        if new and self._brings_note:
            yield Offer(Proposal(who.title, f"adds to their notes “{isolated(new)}”", apply=apply))


def _as_before(filling: Filling, last: Filling, boxes: Collection[str]) -> Filling:
    """These boxes say nothing new."""
    fields = {GAINED: "gained", SPENT: "spent"}
    kept = {field: getattr(last, field) for box, field in fields.items() if box in boxes}
    for field in ("harmed", "healed"):
        said = [level for level in getattr(filling, field) if HARM.format(level) not in boxes]
        kept[field] = (*said, *(level for level in getattr(last, field) if HARM.format(level) in boxes))
    return filling.but(**kept)
