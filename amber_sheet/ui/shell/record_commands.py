"""The commands of the Sheet menu, which act on the record in view."""

from functools import partial

from amber_sheet.presentation.pictures.looks import artwork_of
from amber_sheet.presentation.sentences.audience_text import QUESTION
from amber_sheet.presentation.sentences.change_text import field_phrase
from amber_sheet.rules.building import editing
from amber_sheet.rules.building.editing import sole_member
from amber_sheet.rules.building.keeping_secrets import are_notes_left_behind
from amber_sheet.rules.building.starters import Starter
from amber_sheet.rules.model.records import (
    Character,
    Faction,
    Land,
    Location,
    Object,
    Place,
    Record,
    Scheme,
    Shadow,
    Thing,
    WithCard,
)
from amber_sheet.rules.model.values import new_id
from amber_sheet.rules.permissions import McOnly, allowed, may_edit, own_character
from amber_sheet.rules.sheets.holdings import character_behind
from amber_sheet.rules.sheets.realm_yield import members_of
from amber_sheet.rules.sheets.visibility import can_be_known
from amber_sheet.ui.document.document import Document
from amber_sheet.ui.document.record_actions import (
    create_at_random,
    create_from,
    create_location_in,
    create_record,
    focus_name_field,
    give_record,
    holder_items,
    name_key,
)
from amber_sheet.ui.forms.controls.pickers import pop_up_choices, search
from amber_sheet.ui.secrets.audience import audience_items, choose_audience
from amber_sheet.ui.secrets.reveal import RevealSeveralDialog
from amber_sheet.ui.sheets.common.hand_over import HandOver, HandOverDialog
from amber_sheet.ui.sheets.common.pictures.own_picture import copy_picture
from amber_sheet.ui.shell.pages import Pages


class RecordCommands:
    def __init__(self, document: Document, pages: Pages) -> None:
        self._document, self._pages = document, pages

    def record(self) -> Record | None:
        """The record in view, or None for a stub or a `Page`."""
        view = self._pages.view
        record = self._document.campaign.records.get(view) if isinstance(view, str) else None
        return None if record and record.stub else record

    def character(self) -> str | None:
        """The character or holder in view, or else the player's own."""
        c, record = self._document.campaign, self.record()
        holder = character_behind(c, record) if record else None
        return holder.id if holder and not holder.stub else own_character(c)

    def new(self, kind: str) -> None:
        c, record = self._document.campaign, self.record()
        lands = members_of(c, record) if isinstance(record, Place) else [record]
        shadow = next((land for land in lands if isinstance(land, Shadow) and not land.stub), None)
        if kind == Scheme.kind and isinstance(record, Faction):
            create_record(self._document, kind, record.id)
        elif kind == Location.kind and shadow and self._receiver() == self.character():
            create_location_in(self._document, shadow.id)
        else:
            create_record(self._document, kind, self._receiver())

    def new_from(self, starter: Starter) -> None:
        create_from(self._document, starter, self._receiver())

    def new_at_random(self, kind: str) -> None:
        create_at_random(self._document, kind, self._receiver(), self._document.random)

    def _receiver(self) -> str | None:
        return editing.receiver_of_new(self._document.campaign, self.character())

    def rename(self) -> None:
        if record := self.record():
            key = name_key(self._document.campaign, record.id) if self._pages.is_editing else "name"
            self._pages.focus(key)

    def duplicate(self) -> None:
        record, new = self.record(), new_id()
        if record and self._document.apply(
            f"Duplicated {record.title}", lambda c: editing.duplicate(c, record.id, new), new
        ):
            focus_name_field(self._document, new)

    def delete(self) -> None:
        if record := self.record():
            only = sole_member(self._document.campaign, record)
            label = f"Deleted {record.title}"
            label += f" and its {only.kind}" if only else ""
            label += ", leaving their things unclaimed" if isinstance(record, Character) else ""
            self._document.apply(label, lambda c: editing.delete_with_member(c, record.id), record.id)

    def give(self) -> None:
        if record := self.record():
            items = holder_items(self._document.campaign, record.id)
            search(self._pages, f"Give {record.title} to", items, partial(self._give_to, record))

    def _give_to(self, record: Record, holder: str | None) -> None:
        if holder and are_notes_left_behind(self._document.campaign, record.id, holder):
            HandOverDialog(self._document, record.id, HandOver.GIVE, holder).open()
        else:
            give_record(self._document, record.id, holder)

    def lend(self) -> None:
        self._hand_over(HandOver.LEND)

    def give_by_force(self) -> None:
        self._hand_over(HandOver.TAKE)

    def _hand_over(self, how: HandOver) -> None:
        if record := self.record():
            HandOverDialog(self._document, record.id, how).open()

    def may_lend(self) -> bool:
        record = self.record()
        return self.may_give_by_force() and isinstance(record, Object) and record.holder is not None

    def may_give_by_force(self) -> bool:
        return isinstance(self.record(), Thing | Place) and allowed(self._document.campaign, McOnly.HAND_OVER)

    def lender(self) -> str | None:
        """Who lent the object in view. None if it is not lent, or this user may not give it back."""
        record = self.record()
        return record.owner if isinstance(record, Object) and self.may_give_by_force() else None

    def give_back(self) -> None:
        if record := self.record():
            give_record(self._document, record.id, self.lender())

    def may_show(self) -> bool:
        c, record = self._document.campaign, self.record()
        return record is not None and can_be_known(record) and allowed(c, McOnly.SHOW_THE_TABLE)

    def show_to_players(self) -> None:
        self._document.navigator.wants_screen.emit(self._pages.view)

    def may_set_scene(self) -> bool:
        return self.may_show() and isinstance(self.record(), Land | Place)

    def set_scene(self) -> None:
        self._document.navigator.wants_scene.emit(self._pages.view)

    def has_picture(self) -> bool:
        c, view = self._document.campaign, self._pages.view
        record = c.records.get(view) if isinstance(view, str) else None
        return record is not None and (
            isinstance(record, WithCard | Land) or artwork_of(c, record) is not None
        )

    def copy_picture(self) -> None:
        if isinstance(view := self._pages.view, str):
            copy_picture(self._document, view)

    def details(self) -> None:
        if self._pages.sheet:
            self._pages.sheet.show_details()

    def has_details(self) -> bool:
        return bool(self._pages.sheet and self._pages.sheet.has_details)

    def may_choose_audience(self) -> bool:
        return self.record() is not None and allowed(self._document.campaign, McOnly.KEEP_SECRETS)

    def choose_audience(self) -> None:
        if record := self.record():
            items = audience_items(self._document.campaign, record)
            pop_up_choices(
                self._pages.bar.more, QUESTION, items, partial(choose_audience, self._document, record.id)
            )

    def has_secrets(self) -> bool:
        c = self._document.campaign
        return allowed(c, McOnly.KEEP_SECRETS) and "hidden" in c.records.index.secrets

    def introduce(self) -> None:
        RevealSeveralDialog(self._document).open()

    def may_toggle_npc(self) -> bool:
        return isinstance(self.record(), Character) and may_edit(self._document.campaign, Character, "npc")

    def toggle_npc(self) -> None:
        if isinstance(who := self.record(), Character):
            label = f"{who.title}: {field_phrase(self._document.campaign, who.but(npc=not who.npc), 'npc')}"
            self._document.apply(label, lambda c: editing.edit(c, who.id, npc=not who.npc), who.id)
