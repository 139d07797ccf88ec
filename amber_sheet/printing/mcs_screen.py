"""The data for printing the MC's screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from amber_sheet.presentation.chronicle import promises
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.presentation.sentences.character_text import box_label
from amber_sheet.presentation.sentences.thing_text import move_label
from amber_sheet.presentation.sentences.threat_text import aim_phrase, stages_phrase
from amber_sheet.presentation.sentences.tie_text import tie_aside, title_of
from amber_sheet.printing.other_pages import realm_row, reference
from amber_sheet.printing.sheets import Data, harm_table
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.mc_lore import mc_lore
from amber_sheet.rules.model.records import Character, Object, Place, Threat
from amber_sheet.rules.model.vocabulary import TRAITS
from amber_sheet.rules.play.acting import moves_of
from amber_sheet.rules.play.dues import full_reason, unsettled_dues
from amber_sheet.rules.play.hold import hold_title
from amber_sheet.rules.play.respect import balance
from amber_sheet.rules.plot.mc_moves import all_mc_moves
from amber_sheet.rules.plot.prep import ticks_in, tonights_prep
from amber_sheet.rules.plot.threats import next_stage
from amber_sheet.rules.sheets.characters import is_highlighted, player_characters, traits_of
from amber_sheet.rules.sheets.harm import boxes_of, is_filled
from amber_sheet.rules.sheets.ties import debts_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, signed

T = TypeVar("T")

# More than fit on a side. The template drops what does not, and says how many that is.
MOST_ROWS = 40
MOST_MOVES = 25


def screen(c: Campaign) -> Data:
    def player(who: Character) -> Data:
        hold = (
            f"{count} hold for {isolated(hold_title(c, who, kind))}"
            for kind, count in who.hold.items()
            if count
        )
        return {
            "name": who.title,
            "traits": [
                [signed(value), is_highlighted(who, trait)] for trait, value in traits_of(who).items()
            ],
            "respect": str(balance(c, who.id)),
            "experience": str(who.experience),
            "state": ", ".join([*who.harm, *hold]),
        }

    def npc(who: Character) -> list[str]:
        traits = ", ".join(f"{trait} {signed(value)}" for trait, value in traits_of(who).items() if value)
        harm = ", ".join(box_label(box).lower() for box in boxes_of(who) if is_filled(who, box))
        parts = (isolated(who.epithet), traits, "mortal" if who.mortal else "", harm)
        return [_title_with_hidden_mark(who), " · ".join(filter(None, parts))]

    def acting(thing: Object) -> list[str]:
        holder = "unclaimed" if thing.holder is None else c.name_of(thing.holder)
        return [
            _title_with_hidden_mark(thing),
            " · ".join([holder, *(move_label(thing, use) for use in moves_of(thing))]),
        ]

    def threat(one: Threat) -> list[str]:
        stage = next_stage(one)
        coming = plain_words(c, stage.text if stage else "")
        return [
            one.title,
            " · ".join(filter(None, (aim_phrase(c, one), stages_phrase(one), f"Next: {coming}"))),
        ]

    players = player_characters(c)
    theirs = {who.id for who in players}
    return {
        "kind": "screen",
        "name": "The MC's screen",
        "traits": [capital(trait[:3]) for trait in TRAITS],
        "players": _capped_table(players, player),
        "realms": _capped_table(
            sorted(c.records.every(Place), key=lambda place: place.ruler not in theirs),
            lambda place: [_title_with_hidden_mark(place), *realm_row(c, place)[1:]],
        ),
        "npcs": _capped_table([who for who in c.records.every(Character) if who.npc], npc),
        "objects": _capped_table([thing for thing in c.records.every(Object) if moves_of(thing)], acting),
        "dues": _capped_table(
            unsettled_dues(c), lambda due: [c.name_of(due.character), signed(due.amount), full_reason(c, due)]
        ),
        "threats": _capped_table([one for one in c.records.every(Threat) if next_stage(one)], threat),
        "prep": _capped_table(
            [line for line in map(str.strip, tonights_prep(c).splitlines()) if line], partial(_prep_line, c)
        ),
        "owed": _capped_table(
            [
                *(["", plain_words(c, note.text)] for note in promises(c)),
                *([capital(title_of(c, tie)), tie_aside(c, tie, "")] for tie in debts_of(c)),
            ],
            list,
        ),
        "principles": list(mc_lore().principles),
        "moves": [isolated(move) for move in all_mc_moves(c)[:MOST_MOVES]],
        "session": c.clock.session,
        "harm": harm_table(Character(id="anyone", name="")),
        "reference": reference(c),
    }


def _prep_line(c: Campaign, line: str) -> list[object]:
    """Its words, and whether its box is ticked if it has one."""
    tick = next(iter(ticks_in(line)), None)
    return [plain_words(c, tick.text if tick else line), tick.done if tick else None]


def _title_with_hidden_mark(record: Character | Object | Place) -> str:
    return record.title + (" (hidden)" if record.hidden else "")


def _capped_table(items: Sequence[T], row: Callable[[T], object]) -> Data:
    return {"rows": [row(item) for item in items[:MOST_ROWS]], "all": len(items)}
