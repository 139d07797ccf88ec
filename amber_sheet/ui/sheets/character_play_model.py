"""The rows of a character in play: what is in force, traits to roll, harm and experience."""

from collections.abc import Iterator
from functools import partial

from amber_sheet.direction import isolated
from amber_sheet.grammar import capital, signed
from amber_sheet.presentation.character_text import all_in_force, box_label
from amber_sheet.presentation.glossary import of_harm, term
from amber_sheet.rules.building import advances, characters
from amber_sheet.rules.building.harm import Box, boxes_of, fill_box, is_filled
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.ui.forms.rows import ButtonRow, MenuItem, MenuRow, Row, TickRow, group, part
from amber_sheet.ui.sheets.sheet_model import SheetModel


class PlayModel(SheetModel[Character]):
    def rows_for(self, c: Campaign, record: Character) -> Iterator[Row]:
        yield Row("player", "", shown=not record.npc)
        yield from self._in_force(c, record)
        for trait, value in characters.traits_of(record).items():
            starred = not record.npc and characters.is_highlighted(record, trait)
            spoken = f"Roll {trait} {signed(value)}" + (", highlighted" if starred else "")
            yield ButtonRow(
                f"roll:{trait}",
                capital(trait),
                partial(self.document.wants_roll.emit, Attempt(record.id, trait)),
                spoken=spoken,
                help=term(trait),
            )
            yield Row(f"roll:{trait}:name", capital(trait) + (" ★" if starred else ""))
            yield Row(f"roll:{trait}:value", signed(value))
        yield from self._harm(record)
        yield from self._experience(record)

    def _in_force(self, c: Campaign, who: Character) -> Iterator[Row]:
        things = all_in_force(c, who)
        kinds = [kind for kind, count in who.hold.items() if count]
        yield group(
            "in-force", [*(f"force:{n}" for n in range(len(things))), *(f"hold:{kind}" for kind in kinds)]
        )
        yield Row(
            "nothing-in-force",
            "No forwards, hold or penalties.",
            shown=not (things or kinds),
            help=term("forward"),
        )
        for n, thing in enumerate(things):
            yield Row(f"force:{n}", thing.text, look="alarm" if thing.bad else "chip", help=term(thing.term))
        for kind in kinds:
            count = who.hold[kind]
            items = [MenuItem(count - 1, "Spend 1"), MenuItem(count + 1, "Add 1"), MenuItem(0, "Lose it all")]
            yield MenuRow(
                f"hold:{kind}",
                f"{count} hold · {isolated(kind)}",
                items.copy,
                partial(self._set_hold, kind),
                help=term("hold"),
            )

    def _set_hold(self, kind: str, count: int) -> bool:
        return self.apply(
            f"Changed hold for {kind}", lambda c: characters.set_hold(c, self.id, kind, count or None)
        )

    def _harm(self, who: Character) -> Iterator[Row]:
        boxes = boxes_of(who)
        yield part("tracks", not who.npc)
        yield part("shared", who.npc and boxes)
        yield Row("mortal", "Mortal: any harm puts them out.", shown=not boxes, help=term("mortal"))
        for box in boxes:
            yield TickRow(
                f"harm:{box[0]}",
                box_label(box).lower(),
                is_filled(who, box),
                partial(self._fill, who, box),
                look="danger",
                help=of_harm(box),
            )

    def _fill(self, who: Character, box: Box, on: bool) -> bool:
        return self.apply(
            f"{who.title}: {'' if on else 'no longer '}{box_label(box).lower()}",
            lambda c: fill_box(c, who.id, box, on),
        )

    def _experience(self, who: Character) -> Iterator[Row]:
        yield Row("experience", f"{who.experience} of {characters.BOXES}")
        for box in range(1, characters.BOXES + 1):
            yield TickRow(
                f"box:{box}",
                f"Experience box {box}",
                who.experience >= box,
                partial(self._tick_box, box),
                help=term("experience"),
            )
        for size, cost in advances.COSTS.items():
            yield ButtonRow(
                f"buy-{size}",
                f"Buy a {size} for {cost}",
                partial(self._buy, who, size),
                reason=advances.why_not_buy(who, size),
                spoken=f"Buy a {size} advance for {cost} experience",
                help=term("advances"),
            )
        names = [
            isolated(name)
            for size in advances.COSTS
            for name in advances.advances_of(who, size)
            if name.strip()
        ]
        yield Row("advances", " · ".join(names) or "None yet.", shown=bool(names) or not who.npc)

    def _tick_box(self, box: int, on: bool) -> bool:
        return self.apply("Changed experience", lambda c: characters.tick_experience(c, self.id, box))

    def _buy(self, who: Character, size: str) -> None:
        if self.apply(f"Bought a {size} advance", lambda c: advances.buy_advance(c, who.id, size)):
            self.document.wants_caret.emit(who.id, f"{size}:{len(advances.advances_of(who, size))}")
