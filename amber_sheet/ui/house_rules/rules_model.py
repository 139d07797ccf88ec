"""What the models of the rules page share."""

from collections.abc import Callable, Hashable

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.changes import Changes
from amber_sheet.rules.model.campaign import Campaign, Move
from amber_sheet.rules.model.catalog import OwnFeature
from amber_sheet.rules.model.values import declarations
from amber_sheet.rules.permissions import McOnly, allowed
from amber_sheet.ui.document.document import Verb
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import Page
from amber_sheet.ui.forms.binding.rows import Row, TickRow


class RulesModel(CampaignForm):
    def follow(self, changes: Changes) -> bool:
        return changes.rules

    def apply(self, label: str, verb: Verb, run: Hashable = None) -> bool:
        return self.document.apply(label, verb, Page.HOUSE_RULES, run)

    def put_caret(self, key: str) -> None:
        self.document.navigator.wants_caret.emit(Page.HOUSE_RULES, key)


def hidden_row(c: Campaign, rule: Move | OwnFeature, write: Callable[[bool], object]) -> Row:
    label, shown = declarations(type(rule))["hidden"].label, allowed(c, McOnly.KEEP_SECRETS)
    return TickRow("hidden", label, rule.hidden, write, shown=shown, help=term("hidden-rule"))
