"""The menu that spends, adds or clears hold, on a sheet or in the session panel."""

from collections.abc import Callable
from functools import partial
from operator import call

from amber_sheet.presentation.glossary import term
from amber_sheet.rules.model.records import Character
from amber_sheet.rules.play.hold import move_behind, spend_hold
from amber_sheet.rules.sheets.characters import set_hold
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.forms.binding.rows import MenuItem, MenuRow


def hold_row(
    document: Document, key: str, text: str, who: Character, kind: str
) -> MenuRow[Callable[[], object]]:
    """The row is hidden while the character has no hold of this kind."""

    def items() -> list[MenuItem[Callable[[], object]]]:
        move, count = move_behind(document.campaign, who, kind), who.hold[kind]
        options = list(move.boons) if move else []
        totals = {**({} if options else {"Spend 1": count - 1}), "Add 1": count + 1, "Lose it all": 0}
        verbs = {
            **{
                f"Spend 1: {option}": partial(spend_hold, character=who.id, kind=kind, option=option)
                for option in options
            },
            **{
                label: partial(set_hold, id=who.id, kind=kind, count=n or None) for label, n in totals.items()
            },
        }
        return [
            MenuItem(partial(document.apply, f"{who.title}'s hold. {label}", verb), label)
            for label, verb in verbs.items()
        ]

    return MenuRow(key, text, items, call, help=term("hold"), shown=who.hold.get(kind, 0) > 0)
