"""The rows of the table's own features of one kind, one of which is open."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from amber_sheet.grammar import capital, counted, listed
from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.names import distinct_titles
from amber_sheet.rules.building import house_rules
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature, OwnFeature
from amber_sheet.rules.model.records import Object
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.rows import (
    ButtonRow,
    MenuItem,
    MenuRow,
    NumberRow,
    Row,
    TextRow,
    TickRow,
    group,
    one_of,
    part,
)
from amber_sheet.ui.house_rules.rules_model import RulesModel, why_locked

MOST_NAMED = 8


class OwnFeaturesModel(RulesModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        # The feature is known by its position in the campaign's list.
        self.kind, self.shown = Object.kind, -1

    def follow(self, changes: Changes) -> bool:
        return changes.rules or bool(changes.records)

    def build(self, c: Campaign) -> Iterator[Row]:
        locked, help, kinds = why_locked(c), term("own-features"), c.catalog.by_kind
        for kind in kinds:
            yield one_of(
                f"kind:{kind}", f"For {kind}s", kind == self.kind, partial(self.show, kind, -1), help=help
            )
        yield group("preview", [self.kind])
        yield ButtonRow("add-feature", "Add a feature", self._add, reason=locked, help=help)
        # One of no known kind is listed under each, so that it can be mended or removed.
        listing = [n for n, one in enumerate(c.features) if one.kind == self.kind or one.kind not in kinds]
        shown = self.shown if self.shown in listing else next(iter(listing), None)
        yield group("features", (f"feature:{n}" for n in listing))
        for n in listing:
            yield one_of(
                f"feature:{n}", c.features[n].title, n == shown, partial(self.show, self.kind, n), help=help
            )
        yield Row(
            "none",
            "Make one that stands alone, starts a ladder, or is a new rung on one of ours.",
            shown=not listing,
        )
        yield part("feature", shown is not None)
        if shown is not None:
            rows = self._feature(c, shown, c.features[shown])
            yield from (replace(row, reason=locked or row.reason, help=help) for row in rows)

    def _feature(self, c: Campaign, n: int, feature: OwnFeature) -> Iterator[Row]:
        def edit(field: str, value: Any) -> bool:
            verb = partial(house_rules.edit_feature, position=n, **{field: value})
            run = (n, field) if field in ("label", "help", "ladder", "capacity") else None
            return self.apply(f"Changed {feature.title}", verb, run)

        def choice(field: str, options: list[Feature]) -> Row:
            id, items = getattr(feature, field), [MenuItem[str | None](None, "Nothing")]
            items += [MenuItem(other.id, capital(other.label)) for other in options]
            now = catalog[id].label if id in catalog else id or "nothing"
            return MenuRow(field, f"{capital(field)} {now}", items.copy, partial(edit, field))

        catalog = c.catalog.features(feature.kind)
        yield TextRow("label", "Name of the feature", feature.label, partial(edit, "label"))
        yield TextRow("help", "What it does in play", feature.help, partial(edit, "help"))
        yield TextRow("ladder", "Ladder", feature.ladder, partial(edit, "ladder"))
        yield choice("needs", house_rules.may_need(c, feature))
        alone = "" if feature.needs else "It needs no other feature"
        yield TickRow(
            "instead", "Shown in its place", feature.instead, partial(edit, "instead"), reason=alone
        )
        yield choice("excludes", [other for other in catalog.values() if other.id != feature.id])
        yield NumberRow(
            "capacity", "Sets the room for uses or tributes to", feature.capacity, partial(edit, "capacity")
        )
        yield Row("sheets", _on_sheets(c, feature))
        remove = partial(house_rules.remove_feature, position=n)
        yield ButtonRow(
            "remove", "Remove this feature", partial(self.apply, f"Removed {feature.title}", remove)
        )

    def show(self, kind: str, position: int) -> None:
        self.kind, self.shown = kind, position
        self.refresh()

    def _add(self) -> None:
        self.shown = len(self.document.campaign.features)
        if self.apply("Added a feature", partial(house_rules.add_feature, kind=self.kind)):
            self.put_caret("label")


def _on_sheets(c: Campaign, feature: OwnFeature) -> str:
    if not (things := house_rules.sheets_with(c, feature)):
        return "No sheet has it yet."
    more = [counted(len(things) - MOST_NAMED, "other")] if len(things) > MOST_NAMED else []
    names = listed([*distinct_titles(c, things[:MOST_NAMED]), *more])
    return f"It is on {names}. If you remove it, it stays there as an unknown feature."
