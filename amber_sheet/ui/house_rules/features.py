"""The editor for the table's own features."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.rules.building import house_rules
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.catalog import Feature, OwnFeature, groups_for
from amber_sheet.rules.model.records import RECORD_KINDS, Object, Thing
from amber_sheet.rules.permissions import why_locked
from amber_sheet.text.grammar import capital, counted, listed
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import Follower
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.binding.rows import (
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
    remark,
)
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, OneLineCaption, labelled, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, columns, flow, grows
from amber_sheet.ui.house_rules.rules_model import RulesModel, hidden_row
from amber_sheet.ui.sheets.things.features import feature_controls, room_controls
from amber_sheet.ui.sheets.things.features_model import FeaturesModel

MOST_NAMED = 8
FIRST = -1


class OwnFeaturesModel(RulesModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        # The feature is known by its position in the campaign's list.
        self.kind = Object.kind
        self.shown: int | None = FIRST

    def follow(self, changes: Changes) -> bool:
        return changes.rules or bool(changes.records)

    def build(self, c: Campaign) -> Iterator[Row]:
        locked, help, kinds = why_locked(c), term("own-features"), c.catalog.by_kind
        for kind in kinds:
            yield one_of(
                f"kind:{kind}", f"For {kind}s", kind == self.kind, partial(self.show, kind, FIRST), help=help
            )
        yield group("preview", [self.kind])
        yield ButtonRow("add-feature", "Add a feature", self._add, reason=locked, help=help)
        # One of no known kind is listed under each, so that it can be mended or removed.
        listing = [n for n, one in enumerate(c.features) if one.kind == self.kind or one.kind not in kinds]
        shown = self.shown if self.shown in (*listing, None) else next(iter(listing), None)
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
            rows = self._feature_rows(c, shown, c.features[shown])
            yield from (replace(row, reason=locked or row.reason, help=help) for row in rows)

    def _feature_rows(self, c: Campaign, n: int, feature: OwnFeature) -> Iterator[Row]:
        def edit(field: str, value: Any) -> bool:
            verb = partial(house_rules.edit_feature, position=n, **{field: value})
            run = (n, field) if field in ("label", "help", "ladder", "capacity") else None
            return self.apply(f"Changed {feature.title}", verb, run)

        def choice(field: str, options: list[Feature]) -> Row:
            id, items = getattr(feature, field), [MenuItem[str | None](None, "Nothing")]
            items += [
                MenuItem(other.id, capital(other.label))
                for other in sorted(options, key=lambda other: not other.own)
            ]
            now = catalog[id].label if id in catalog else id or "nothing"
            return MenuRow(field, f"{capital(field)} {now}", items.copy, partial(edit, field))

        catalog = c.catalog.features(feature.kind)
        yield TextRow("label", "Name of the feature", feature.label, partial(edit, "label"))
        twice = house_rules.has_namesake(c, feature)
        yield remark("namesake", "Another feature has this name, so sheets show two alike." if twice else "")
        yield TextRow("help", "What it does in play", feature.help, partial(edit, "help"))
        yield TextRow("ladder", "Ladder", feature.ladder, partial(edit, "ladder"))
        groups = [MenuItem(*item) for item in groups_for(feature.kind).items()]
        now = groups_for(feature.kind).get(catalog[feature.id].group if feature.id in catalog else "", "Room")
        yield MenuRow("group", f"Under “{now}”", groups.copy, partial(edit, "group"))
        yield choice("needs", house_rules.possible_prerequisites(c, feature))
        alone = "" if feature.needs else "It needs no other feature"
        yield TickRow(
            "instead",
            "It replaces that one on a sheet",
            feature.instead,
            partial(edit, "instead"),
            reason=alone,
        )
        yield hidden_row(c, feature, partial(edit, "hidden"))
        yield choice("excludes", [other for other in catalog.values() if other.id != feature.id])
        yield NumberRow(
            "capacity", "Sets the room for uses or tributes to", feature.capacity, partial(edit, "capacity")
        )
        above = listed(other.label for other in catalog.values() if other.needs == feature.id)
        yield Row(
            "sheets",
            _sheets_phrase(c, feature) + (f" {capital(above)} would no longer need it." if above else ""),
        )
        yield ButtonRow("add-rung", "Add the next rung", partial(self._add, n))
        yield ButtonRow("remove", "Remove this feature", partial(self._remove, n))

    def _remove(self, n: int) -> None:
        # No other opens in its place, where a second click would remove that too.
        self.shown, title = None, self.document.campaign.features[n].title
        self.apply(f"Removed {title}", partial(house_rules.remove_feature, position=n))

    def show(self, kind: str, position: int | None) -> None:
        """`position` counts among the table's own features of every kind. None opens no feature."""
        self.kind, self.shown = kind, position
        self.refresh()

    def _add(self, above: int | None = None) -> None:
        """Add a feature and open it. With a position in `above`, it is that feature's next rung."""
        self.shown = len(self.document.campaign.features)
        verb = (
            partial(house_rules.add_feature, kind=self.kind)
            if above is None
            else partial(house_rules.add_rung, above=above)
        )
        if self.apply("Added a feature", verb):
            self.put_caret("label")


def _sheets_phrase(c: Campaign, feature: OwnFeature) -> str:
    if not (things := house_rules.sheets_with(c, feature)):
        return "No sheet has it yet."
    more = [counted(len(things) - MOST_NAMED, "other")] if len(things) > MOST_NAMED else []
    names = listed([*distinct_titles(c, things[:MOST_NAMED]), *more])
    return f"It is on {names}. If you remove it, it stays there as an unknown feature."


KINDS = {name: kind for name, kind in RECORD_KINDS.items() if issubclass(kind, Thing)}


class FeaturesPart(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.model = model = self.using(OwnFeaturesModel(document))
        own = column(
            section("The table's own", Button(model, "add-feature", "small-link")),
            Caption(model, "none", "muted"),
            repeated(flow(spacing=0), model, "features", lambda key: Tick(model, key, Shape.PILL)),
            optional(model, "feature", self._feature_editor),
            STRETCH,
        )
        preview = repeated(column(), model, "preview", lambda kind: LadderPreview(document, KINDS[kind]))
        kinds = flow(*(Tick(model, f"kind:{kind}", one_of=True) for kind in KINDS), spacing=14)
        self.fill(column(kinds, columns(grows(own, 2), grows(preview, 3), least=19)))

    def _feature_editor(self) -> QWidget:
        model = self.model
        return card(
            LineField(model, "label", "Name it", "name"),
            Caption(model, "namesake", "warning"),
            labelled(model, LineField(model, "help")),
            flow(Picker(model, "needs"), Tick(model, "instead"), cell=10, most=2),
            labelled(
                model, LineField(model, "ladder", "Name one to start it, or it joins the one that it needs")
            ),
            flow(Picker(model, "excludes"), Picker(model, "group")),
            Tick(model, "hidden"),
            labelled(model, Stepper(model, "capacity", 0, 99, lowest_means="no change")),
            flow(Button(model, "add-rung"), Button(model, "remove", "link"), apart=True),
            Caption(model, "sheets", "muted"),
        )


class LadderPreview(Panel):
    """A blank sheet for trying features out. Its campaign is a throwaway, so nothing is saved."""

    def __init__(self, document: Document, kind: type[Thing]) -> None:
        super().__init__()
        self._trial = Document(Campaign(id="").put(kind(id="trial", name="")), self)
        self.using(Follower(self, document, self._copy_own_features))
        model = self.using(FeaturesModel(self._trial, kind, "trial"))
        self.fill(
            column(
                section("Try it", OneLineCaption(model, "picks", right=True)),
                feature_controls(model),
                room_controls(model),
                STRETCH,
            )
        )

    def _copy_own_features(self, changes: Changes) -> None:
        trial = self._trial.campaign.but(features=changes.after.features)
        thing = trial.thing("trial")
        known = [id for id in thing.features if id in trial.catalog.features(thing.kind)]
        self._trial.become(trial.put(thing.but(features=tuple(known))))
