"""Which lines of the log and the ledger players get, and in what words."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import TypeVar, assert_never, cast

from amber_sheet.exchange.history.facts import facts_sent, slot
from amber_sheet.exchange.open_fields import public_only
from amber_sheet.exchange.secrecy.stubs import hidden_character_id, veil_of
from amber_sheet.exchange.secrecy.veiled_notes import NoteVeiler
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import (
    WORDS_OF_LINES,
    Act,
    Advancement,
    Answer,
    AnyLine,
    Boon,
    Carried,
    Choice,
    Dealing,
    Entry,
    Event,
    Feat,
    Handover,
    Happening,
    HoldSpent,
    LogLine,
    Note,
    Plot,
    Roll,
    Struck,
)
from amber_sheet.rules.model.records import Object, Threat, Tie
from amber_sheet.rules.sheets.holdings import is_held_by_a_player

L = TypeVar("L", bound=AnyLine)
SOME_DUES = {"reason": "Dues", "source": None}


class LineTeller:
    """Tells lines to one player or, with None, to the table."""

    def __init__(
        self, c: Campaign, player: str | None, veiled: Mapping[str, str], veiler: NoteVeiler
    ) -> None:
        self._campaign, self._player, self._veiled, self._veiler = c, player, veiled, veiler
        self._is_for_the_table = player is None and not c.copy

    def log(self, lines: Sequence[LogLine], shown: Collection[str]) -> list[LogLine]:
        """`shown` has the ids of the records that the reader gets whole."""
        lines = _without_others_ties(self._campaign, lines, shown, self._player)
        return list(self._told(_with_plot_as_told(self._campaign, lines, self._veiler, self._veiled)))

    def ledger(self, entries: Iterable[Entry]) -> list[Entry]:
        return list(self._told(entries))

    @cached_property
    def _sent(self) -> set[str]:
        return facts_sent(self._campaign.receipts)

    @cached_property
    def _dues(self) -> set[str]:
        return {line.id for line in self._campaign.log if isinstance(line, Dealing) and line.due}

    def _told(self, lines: Iterable[L]) -> Iterator[L]:
        c = self._campaign
        for line in lines:
            veiled = (
                {**self._veiled, **{id: veil_of(c, id) for id in line.veiled}}
                if line.veiled
                else self._veiled
            )
            # What an NPC who has become a player's character was given still counts.
            is_off = line.off_stage and self._is_for_the_table
            if not self._is_shown(line, veiled) or (
                is_off and not (isinstance(line, Entry) and line.character in c.records)
            ):
                continue
            changes: dict[str, str | None] = {}
            words = {field: text for field in WORDS_OF_LINES if (text := getattr(line, field, ""))}
            # Before version 4, only the receipts said which lines a player wrote.
            is_theirs = words and (line.by_player or slot(line.id) in self._sent)
            if self._is_for_the_table and (is_theirs or is_off):
                changes = dict.fromkeys(words, "") | ({"source": None} if is_off else {})
            elif not (c.copy or is_theirs):
                changes = {field: self._veiler.plain(text) for field, text in words.items()}
            # Dues would tell of a private tie, and an event is prose.
            if (
                self._is_for_the_table
                and isinstance(line, Dealing | Entry)
                and (line.follows or line.id) in self._dues
            ):
                changes |= SOME_DUES
            if self._is_for_the_table and isinstance(line, Happening) and line.tie is None:
                changes["name"] = ""
            if isinstance(line, Handover):
                veiled = {**veiled, **{id: hidden_character_id(c) for id in line.links() if id in veiled}}
            yield cast(L, public_only(line.but(**changes)).relinked(veiled))

    def _is_a_players(self, id: str | None) -> bool:
        """Say whether a record is a player's, or the reader's own. A deleted one may have been."""
        c, record = self._campaign, self._campaign.records.get(id)
        if record is None or c.copy:
            return id is not None
        return is_held_by_a_player(c, record) or (
            self._player is not None and self._player in (id, *record.links())
        )

    def _is_shown(self, line: AnyLine, veiled: Collection[str]) -> bool:
        match line:
            case Event():
                return True
            case Carried():
                return line.target not in veiled
            case Act() if line.character is None:
                # A hidden object's penalty on any PC counts, so it is told, without the name.
                return bool(line.penalty) or (line.object not in veiled and self._is_a_players(line.object))
            case Act():
                return line.character not in veiled and any(
                    map(self._is_a_players, (line.character, line.object))
                )
            case Note():
                return (
                    not self._is_for_the_table and line.character is not None and line.character not in veiled
                )
            case Handover():
                is_on_the_map = not self._campaign.records.find(Object, line.thing)
                is_felt = any(map(self._is_a_players, (line.character, line.former)))
                return line.thing not in veiled and (
                    is_felt or (is_on_the_map and line.character not in veiled)
                )
            case Happening():
                whose = line.subject if line.what in ("joined", "left") else line.other or line.subject
                is_theirs = line.tie is not None or self._is_a_players(whose)
                return (is_theirs or not self._is_for_the_table) and not any(
                    id in veiled for id in line.links()
                )
            case Plot():
                return line.what in ("stage", "revealed", "met") and line.subject not in veiled
            case Feat():
                return (
                    not self._is_for_the_table and line.character not in veiled and line.scheme not in veiled
                )
            case (
                Roll()
                | Choice()
                | Answer()
                | Dealing()
                | Entry()
                | Struck()
                | Advancement()
                | HoldSpent()
                | Boon()
            ):
                return line.character not in veiled and self._is_a_players(line.character)
            case _:
                assert_never(line)


def _with_plot_as_told(
    c: Campaign, log: Iterable[LogLine], veiler: NoteVeiler, veiled: Collection[str]
) -> Iterator[LogLine]:
    """Yield the log with only the players' part of the plot, and with the mentions in their notes veiled.

    A known threat's done stages are told in their present words. Nothing is told of what has been deleted, or
    of the first coming of someone who was a secret afterwards.
    """
    log = list(log)
    revealed = {line.subject for line in log if isinstance(line, Plot) and line.what == "revealed"}
    for line in log:
        if isinstance(line, Note) and line.character is not None and not c.copy:
            yield line.but(text=veiler.with_ids_veiled(line.text))
        elif not isinstance(line, Plot) or c.copy:
            yield line
        elif (subject := c.records.get(line.subject)) is None or subject.id in veiled:
            continue
        elif line.what == "stage" and isinstance(subject, Threat):
            done = (stage for stage in subject.stages if stage.id == line.stage and stage.done)
            yield from (line.but(text=veiler.veiled(stage.text, stage.id)) for stage in islice(done, 1))
        elif line.what == "revealed" or (line.what == "met" and subject.id not in revealed):
            yield line


def _without_others_ties(
    c: Campaign, log: Sequence[LogLine], shown: Collection[str], player: str | None
) -> list[LogLine]:
    """Drop the lines about ties that are not in `shown`.

    Those about a tie that has ended are kept for the characters who were in it, unless it was hidden.
    """
    ends = (line for line in log if isinstance(line, Happening) and line.what == "untied")
    ended = {line.tie: not line.hidden for line in ends if line.tie not in c.records}

    def is_told(line: Happening) -> bool:
        if tie := c.records.find(Tie, line.tie):
            return tie.id in shown and not line.hidden
        return ended.get(line.tie, False) and not line.hidden and player in line.links()

    return [line for line in log if not isinstance(line, Happening) or line.tie is None or is_told(line)]
