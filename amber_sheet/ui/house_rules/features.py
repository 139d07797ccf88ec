"""Shows the editor for the campaign's custom features (options to tick on a sheet), beside a trial sheet."""

from PySide6.QtWidgets import QWidget

from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import RECORD_KINDS, Thing
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.models import Follower
from amber_sheet.ui.forms.binding.groups import optional, repeated
from amber_sheet.ui.forms.binding.panel import Panel
from amber_sheet.ui.forms.controls.buttons import Button
from amber_sheet.ui.forms.controls.fields import LineField
from amber_sheet.ui.forms.controls.labels import Caption, OneLineCaption, labelled, section
from amber_sheet.ui.forms.controls.pickers import Picker
from amber_sheet.ui.forms.controls.stepper import Stepper
from amber_sheet.ui.forms.controls.tick import Shape, Tick
from amber_sheet.ui.forms.layout.boxes import STRETCH, card, column, columns, flow, grows
from amber_sheet.ui.house_rules.features_model import OwnFeaturesModel
from amber_sheet.ui.sheets.things.features import feature_controls
from amber_sheet.ui.sheets.things.features_model import FeaturesModel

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
        preview = repeated(column(), model, "preview", lambda kind: Preview(document, KINDS[kind]))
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
            Picker(model, "excludes"),
            Tick(model, "hidden"),
            labelled(model, Stepper(model, "capacity", 0, 99, lowest_means="no change")),
            flow(Button(model, "add-rung"), Button(model, "remove", "link"), apart=True),
            Caption(model, "sheets", "muted"),
        )


class Preview(Panel):
    """Shows a blank sheet on which the user can try out custom features.

    The sheet belongs to a throwaway campaign, so edits to the sheet are never saved.
    """

    def __init__(self, document: Document, kind: type[Thing]) -> None:
        super().__init__()
        self._trial = Document(Campaign(id="").put(kind(id="trial", name="")), self)
        self.using(Follower(self, document, self._copy_own_features))
        model = self.using(FeaturesModel(self._trial, kind, "trial"))
        self.fill(
            column(
                section("Try it", OneLineCaption(model, "picks", right=True)),
                feature_controls(model),
                STRETCH,
            )
        )

    def _copy_own_features(self, changes: Changes) -> None:
        """Copy the real campaign's custom features into the preview's throwaway campaign.

        Any feature that no longer exists is unticked on the preview's sheet.
        """
        trial = self._trial.campaign.but(features=changes.after.features)
        thing = trial.thing("trial")
        known = [id for id in thing.features if id in trial.catalog.features(thing.kind)]
        self._trial.become(trial.put(thing.but(features=tuple(known))))
