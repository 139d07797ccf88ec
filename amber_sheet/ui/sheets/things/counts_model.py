"""The rows for a thing's uses or tributes, its ratings, its allowance and its grants."""

from collections.abc import Callable, Iterator
from functools import partial

from amber_sheet.presentation.glossary import of_use, term
from amber_sheet.presentation.sentences.grant_text import grant_phrase
from amber_sheet.presentation.sentences.thing_text import BEST_BENEFITS, TIMES, capacity_summary, who_chooses
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.grants import remove_grant
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Object, Place, Shadow, Thing
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.play.ratings import ratings_of
from amber_sheet.rules.play.rolling import Attempt
from amber_sheet.rules.sheets import counts
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.text.grammar import capital, signed
from amber_sheet.ui.document.document import Document, Verb
from amber_sheet.ui.forms.binding.rows import (
    ButtonRow,
    NumberRow,
    Row,
    TickRow,
    group,
)
from amber_sheet.ui.sheets.common.sheet_model import SheetModel

NO_LIMIT = -1


def rating_rows(document: Document, rated: Thing | Place) -> Iterator[ButtonRow]:
    c = document.campaign
    holder = holder_of(c, rated)
    for word, rating in ratings_of(c, rated.id).items():
        attempt = Attempt(holder.id if holder else "", word, rated_by=rated.id)
        yield ButtonRow(
            f"{word}:rating",
            signed(rating),
            partial(document.navigator.wants_roll.emit, attempt),
            spoken=f"Roll {word} {signed(rating)}, the rating of {rated.title}",
            reason="" if holder and not holder.stub else "Nobody holds it, so nobody can roll it",
            look="rating" if rating > 0 else "faint-rating",
            help=term("rating"),
        )


def pip_rows(
    c: Campaign, thing: Thing, apply: Callable[[str, Verb], bool], prefix: str = ""
) -> Iterator[Row]:

    def write(word: str, pip: int, on: bool) -> bool:
        count = pip if on else pip - 1
        return apply(f"{capital(word)}: {TIMES[count]}", lambda c: counts.set_count(c, thing.id, word, count))

    for word, times in counts.counts_of(thing).items():
        for pip in (1, 2):
            yield TickRow(
                f"{prefix}{word}:{pip}",
                f"{thing.title + ': ' if prefix else ''}{capital(word)} {TIMES[pip]}",
                times >= pip,
                partial(write, word, pip),
                reason=counts.why_not_set_count(c, thing, word, pip),
                help=of_use(word) if isinstance(thing, Object) else term(word),
            )


def capacity_row(key: str, c: Campaign, thing: Thing, text: str) -> Row:
    over = counts.capacity_used(thing) > counts.capacity(c, thing)
    return Row(key, text, look="warning" if over else "", help=term(thing.counted))


class CountsModel(SheetModel[Thing]):
    def rows_for(self, c: Campaign, record: Thing) -> Iterator[Row]:
        allowance = NO_LIMIT if record.allowance is None else record.allowance
        yield NumberRow(
            "allowance",
            declarations(Thing)["allowance"].label,
            allowance,
            self._set_allowance,
            help=term("allowance"),
        )
        yield group("grants", (f"grant:{n}" for n in range(len(record.grants))))
        for n, grant in enumerate(record.grants):
            text, remove = (
                grant_phrase(c, record, grant),
                partial(remove_grant, thing=record.id, grant=grant.id),
            )
            yield Row(f"grant:{n}", capital(text), help=term("grant"))
            yield ButtonRow(
                f"grant:{n}:remove",
                "×",
                partial(self.apply, "Removed a grant", remove),
                spoken=f"Remove {text}",
            )
        yield capacity_row("capacity", c, record, capacity_summary(c, record))
        yield Row("chooser", who_chooses(c, record) if isinstance(record, Shadow) else "")
        yield from pip_rows(c, record, self.apply)
        yield from rating_rows(self.document, record)
        for word, times in counts.counts_of(record).items():
            benefit = BEST_BENEFITS[times] if isinstance(record, Object) else ""
            yield Row(f"{word}:note", benefit, help=term(benefit) if benefit else None)

    def _set_allowance(self, picks: int) -> bool:
        allowance = None if picks == NO_LIMIT else picks
        return self.apply(
            "Changed the allowance", lambda c: editing.edit(c, self.id, allowance=allowance), "allowance"
        )
