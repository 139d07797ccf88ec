"""Proposals from a filled PDF sheet. It may be sent many times, so only what is new is proposed."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from amber_sheet.exchange.filled_pdf.filled_sheet import box_of, line_id, with_note
from amber_sheet.exchange.hashing import token
from amber_sheet.exchange.history.facts import count_slot, facts_sent, line_slot
from amber_sheet.exchange.merge.joined_notes import new_paragraphs
from amber_sheet.exchange.merge.proposals import Proposal
from amber_sheet.exchange.secrecy.veiled_notes import NoteUnveiler
from amber_sheet.presentation.sentences.change_text import item_phrase
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.exchange_history import Edit
from amber_sheet.rules.model.filling import GAINED, HARM, NOTE, SPENT, TEXT_BOXES, Filling
from amber_sheet.rules.model.lines import Dealing, LogLine
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.respect import balance, cost_of, ephemeral_left, with_dealing_logged
from amber_sheet.rules.play.tallies import Tally, tallies
from amber_sheet.rules.sheets.characters import with_experience
from amber_sheet.rules.sheets.harm import fill_box, is_filled
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import number, uncapital


class BoxChange(NamedTuple):
    proposal: Proposal
    # The filling's field that stays as it was if this is declined, so that the next sending offers it again.
    stays: str = ""


class FillingChanges:
    def __init__(
        self,
        mine: Campaign,
        who: Character,
        filling: Filling,
        overruled: Collection[str],
        file: Campaign,
        made_in: int,
        entered: Sequence[str],
    ) -> None:
        """`mine` is the MC's campaign, and `file` the copy that came with the sheet.

        `made_in` is the session for which the sheet was made. `overruled` names the boxes to ignore, because
        the player has since changed those values in the app. `entered` has ids from `experience_entered`.
        """
        self._mine, self._who, self._notes = mine, who, NoteUnveiler(mine, file)
        taken = [(r.digest, one) for r in mine.receipts for one in r.fillings if one.sheet == filling.sheet]
        self._earlier = [one for _, one in taken]
        replaced = {digest for one in self._earlier for digest in one.after}
        # There are several only where a restored campaign has got back what it lost.
        self._latest = {digest: one for digest, one in taken if digest not in replaced}
        self._last = _furthest([*self._latest.values()] or [Filling(id=filling.id, sheet=filling.sheet)])
        self._now = _with_boxes_as_before(filling, self._last, {*filling.unread, *overruled} - {NOTE})
        # One that was overruled has come with the rest of their notes.
        self._brings_note = NOTE not in overruled
        # A sheet that comes back after a session tells of that session.
        late = not mine.clock.running and made_in <= mine.clock.number
        self._stamp: dict[str, Any] = mine.clock.stamp() | (
            {"session": mine.clock.number, "between": False} if late else {}
        )
        self._same_boxes = entered[: max(0, self._now.experience - self._last.experience)]
        self._seen = any(one.id == filling.id for one in self._earlier)
        self.offers = [] if self._seen else list(self._offers())

    @property
    def seems_older(self) -> bool:
        now, last = self._now, self._last
        lower = now.experience < last.experience or now.gained < last.gained or now.spent < last.spent
        return bool(self._earlier) and not self._seen and lower

    def fillings_to_remember(self, accepted: Collection[Proposal]) -> list[Filling]:
        """The filling for the receipt, or none if it was taken in before or is new and blank.

        A field whose clash is not `accepted` keeps its earlier value, so the next sending offers it again.
        """
        stays = {offer.stays for offer in self.offers if offer.stays and offer.proposal not in accepted}
        now = self._now.but(**{field: getattr(self._last, field) for field in stays})
        return (
            []
            if self._seen or (now.is_blank and not self._earlier)
            else [now.but(after=(*self._latest,), rolls=self._same_boxes)]
        )

    def _offers(self) -> Iterator[BoxChange]:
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
        if self._new_reason() and (now.gained, now.spent) == (last.gained, last.spent):
            remarks.append(f"gives a reason for Respect, but no new amount: “{isolated(self._new_reason())}”")
        yield from (BoxChange(Proposal(self._who.title, remark, remark=True)) for remark in remarks)

    def _harm(self, level: str, taken: bool, stays: str = "") -> Iterator[BoxChange]:
        who, box = self._who, box_of(self._who, level)
        if is_filled(who, box) != taken:
            new, old = (
                item_phrase(self._mine, who.but(harm=box if on else ()), "harm", level)
                for on in (taken, not taken)
            )
            apply = partial(fill_box, id=who.id, box=box, taken=taken)
            here = f"{old}, as an earlier sending said" if stays else ""
            yield BoxChange(Proposal(who.title, new, here, clash=bool(stays), apply=apply), stays)

    def _experience(self) -> Iterator[BoxChange]:
        if ticked := self._now.experience - self._last.experience:
            amount, has = ticked - len(self._same_boxes), self._who.experience
            down = amount < 0 and bool(self._earlier)
            text = f"experience {number(has)} → {number(with_experience(self._who, amount).experience)}"
            if self._same_boxes:
                text = text if amount else f"experience stays {number(has)}"
                text += f", as your rolls have checked {len(self._same_boxes)} of the ticked boxes already"
            yield BoxChange(
                Proposal(
                    self._who.title,
                    text,
                    f"experience {number(has)}, as an earlier sending said" if down else "",
                    clash=down,
                    binding=not amount,
                    tallies=[Tally(self._who.id, ("experience",), amount)],
                    if_accepted=self._boxes_ticked(),
                ),
                "experience" if down else "",
            )

    def _boxes_ticked(self) -> list[Edit]:
        """An edit for each experience box ticked or cleared since the last filling.

        The ids come from the sheet and the box alone, so two files that read one tick count it once.
        """
        fact, start, end = (
            count_slot(self._who.id, ("experience",)),
            self._last.experience,
            self._now.experience,
        )
        step = 1 if end > start else -1
        return [
            Edit(id=token(self._now.sheet, n, step), fact=fact, was=str(n), now=str(n + step))
            for n in range(start, end, step)
        ]

    def _new_reason(self) -> str:
        return (
            self._now.reason.removeprefix(self._last.reason).strip(" ,;.")
            if self._now.reason != self._last.reason
            else ""
        )

    def _respect(self, box: str, field: str) -> Iterator[BoxChange]:
        who, total, before = self._who, getattr(self._now, field), getattr(self._last, field)
        stamp, amount = self._stamp | {"id": line_id(self._now, box), "by_player": True}, total - before
        session: int = self._stamp["session"]
        reason = self._new_reason() or self._now.reason

        def apply(c: Campaign) -> Campaign:
            if amount < 0:
                change = self._respect_correction(c, box, -amount)
                return with_dealing_logged(c, who.id, "correct", change, reason, stamp) if any(change) else c
            if box == GAINED:
                return with_dealing_logged(c, who.id, "gain", Respect(amount), reason, stamp)
            return with_dealing_logged(c, who.id, "spend", cost_of(c, who.id, amount, session), reason, stamp)

        if amount < 0:
            text = f"{TEXT_BOXES[box]} has gone down to {total} on this sheet"
            text += f": {isolated(self._new_reason())}" if self._new_reason() else ""
            yield BoxChange(
                Proposal(
                    who.title,
                    text,
                    f"{TEXT_BOXES[box]} stays {before}, as an earlier sending said",
                    clash=True,
                    apply=apply,
                ),
                field,
            )
        elif amount:
            has = balance(self._mine, who.id).real + ephemeral_left(self._mine, who.id, session)
            has += max(0, self._now.gained - self._last.gained)
            short = f"they have only {number(has)}" if box == SPENT and amount > has else ""
            text = f"gains {Respect(amount)} Respect" if box == GAINED else f"spends {amount} Respect"
            text += f": {isolated(reason)}" if reason else ""
            yield BoxChange(
                Proposal(who.title, text, short, clash=bool(short), apply=apply), field if short else ""
            )

    def _respect_correction(self, c: Campaign, box: str, amount: int) -> Respect:
        """The change to make when a Respect `box` falls by `amount`.

        It never undoes more than this sheet gained or spent, and never refunds ephemeral Respect as real.
        """
        ids = {line_id(earlier, box) for earlier in self._earlier}
        lines = [line for line in c.log.about(self._who.id) if isinstance(line, Dealing) and line.id in ids]
        real = sum(entry.real for line in lines for entry in c.ledger.about(line.id))
        amount = min(amount, abs(sum(line.amount for line in lines)))
        return Respect(-amount) if box == GAINED else Respect(min(amount, -real), max(0, amount + real))

    def _note(self) -> Iterator[BoxChange]:
        """Offer the part of the note that no earlier filling had, in whatever order they came."""
        who, note = self._who, self._now.note
        notes = {one.note for one in self._earlier if one.note}
        if not self._brings_note or any(other.startswith(note) for other in notes):
            return
        fullest = sorted(one for one in notes if not any(other.startswith(one) for other in notes - {one}))
        start = next((one for one in fullest if note.startswith(one)), "")
        new = note.removeprefix(start).strip()
        new = new if start else "\n\n".join(new_paragraphs("\n".join(fullest), note))
        stored_start, stored_note, stored_new = map(self._notes.as_stored, (start, note, new))

        def apply(c: Campaign) -> Campaign:
            them = c.the(Character, who.id)
            before, found, after = them.notes.rpartition(stored_start) if start else ("", "", "")
            return c.put(
                them.but(notes=before + stored_note + after if found else with_note(them.notes, stored_new))
            )

        if new:
            yield BoxChange(Proposal(who.title, f"adds to their notes “{isolated(new)}”", apply=apply))


def experience_entered(mine: Campaign, character: str) -> list[LogLine]:
    """The MC's own lines that checked a character's box, and that no sheet has accounted for."""
    receipts = [receipt for receipt in mine.receipts if receipt.character == character]
    ticked = {id for receipt in receipts for filling in receipt.fillings for id in filling.rolls}
    sent, box = facts_sent(receipts), Tally(character, ("experience",), 1)
    lines = (line for line in mine.log.about(character) if box in tallies(line))
    return [line for line in lines if line.id not in ticked and line_slot(line) not in sent]


def _furthest(fillings: Sequence[Filling]) -> Filling:
    return max(fillings, key=lambda one: (one.gained + one.spent, len(one.note))).but(
        **{name: max(getattr(one, name) for one in fillings) for name in ("experience", "gained", "spent")},
        **{
            name: tuple(dict.fromkeys(level for one in fillings for level in getattr(one, name)))
            for name in ("harmed", "healed")
        },
    )


def _with_boxes_as_before(filling: Filling, last: Filling, boxes: Collection[str]) -> Filling:
    """Reset these harm and Respect `boxes` to their values in `last`, so that they propose nothing."""
    fields = {GAINED: "gained", SPENT: "spent"}
    kept = {field: getattr(last, field) for box, field in fields.items() if box in boxes}
    for field in ("harmed", "healed"):
        said = [level for level in getattr(filling, field) if HARM.format(level) not in boxes]
        kept[field] = (*said, *(level for level in getattr(last, field) if HARM.format(level) in boxes))
    return filling.but(**kept)
