"""Builds the form rows of the MC's home page, which is called the Table.

The rows show the players, the Respect to be earned or paid when the session ends, the schemes and factions,
and the campaign's own text fields.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from operator import call

from amber_sheet.presentation.glossary import term
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.presentation.sentences.grant_text import progress_phrase
from amber_sheet.presentation.sentences.names import distinct_titles
from amber_sheet.rules.building import editing
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Character, Faction, Scheme
from amber_sheet.rules.permissions import McOnly, allowed, may_add
from amber_sheet.rules.play.dues import full_reason, unsettled_dues
from amber_sheet.rules.sheets.characters import player_characters
from amber_sheet.rules.sheets.visibility import scene_settings
from amber_sheet.text.grammar import counted, signed
from amber_sheet.ui.document.models import CampaignForm
from amber_sheet.ui.document.navigator import Page, PlayersScreenContent
from amber_sheet.ui.document.records import create_record
from amber_sheet.ui.forms.binding.rows import ButtonRow, MenuItem, MenuRow, Row, TextRow, group, remark

MOST_CARDS, MOST_LINES = 12, 12


class TablePageModel(CampaignForm):
    def build(self, c: Campaign) -> Iterator[Row]:
        yield self._campaign_text_row(c, "name", "Name of the campaign")
        yield self._campaign_text_row(c, "notes", "Notes that the players see")
        yield replace(
            self._campaign_text_row(c, "mc_notes", "The MC's notes"), shown=allowed(c, McOnly.KEEP_SECRETS)
        )
        yield MenuRow(
            "screen",
            "Show the players",
            partial(self._showings, c),
            call,
            shown=not c.copy,
            help=term("players-screen"),
        )
        players = player_characters(c)
        yield group("cards", (who.id for who in players[:MOST_CARDS]))
        if len(players) > MOST_CARDS:
            yield Row("more", f"The outline has the other {len(players) - MOST_CARDS}.")
        else:
            yield Row(
                "more",
                "No players yet. Make a character, or take in a player's file from the File menu.",
                shown=not players,
            )
        for kind in (Character, Faction):
            add = partial(create_record, self.document, kind.kind, None)
            shown = may_add(c, kind) and (kind is Faction or not players)
            yield ButtonRow(f"new-{kind.kind}", f"Add a {kind.kind}", add, shown=shown, help=term(kind.kind))
        yield from self._due_rows(c)
        yield from self._scheme_and_faction_rows(c)

    def _showings(self, c: Campaign) -> list[MenuItem[Callable[[], object]]]:
        """Return what the players' screen can show: the scene, the map, or a scene somewhere else."""
        navigator, lands = self.document.navigator, scene_settings(c)
        return [
            *(
                MenuItem(partial(navigator.wants_screen.emit, what), what.value)
                for what in PlayersScreenContent
            ),
            *(
                MenuItem(partial(navigator.wants_scene.emit, land.id), f"The scene is in {title}")
                for land, title in zip(lands, distinct_titles(c, lands), strict=True)
            ),
        ]

    def _due_rows(self, c: Campaign) -> Iterator[Row]:
        """Yield rows for the Respect that will be earned or owed as the session ends."""
        dues = unsettled_dues(c)
        yield Row(
            "due-when", "as this session ends" if c.clock.running else f"as session {c.clock.session} ends"
        )
        yield group("dues", (f"due:{n}" for n in range(len(dues[:MOST_LINES]))))
        for n, due in enumerate(dues[:MOST_LINES]):
            yield Row(f"due:{n}", f"{c.name_of(due.character)}: {full_reason(c, due)}", help=term("dues"))
            yield Row(f"due:{n}:amount", signed(due.amount), look="done" if due.amount > 0 else "danger")
        yield remark(
            "more-dues", f"And {counted(len(dues) - MOST_LINES, 'other')}." if len(dues) > MOST_LINES else ""
        )

    def _scheme_and_faction_rows(self, c: Campaign) -> Iterator[Row]:
        schemes = [scheme for scheme in c.records.every(Scheme) if scheme.state == "open"]
        moving: list[Scheme | Faction] = [*schemes, *c.records.every(Faction)]
        yield group("motions", (f"motion:{n}" for n in range(len(moving[:MOST_LINES]))))
        for n, record in enumerate(moving[:MOST_LINES]):
            about = (
                f"{c.name_of(record.schemer)} · {progress_phrase(record)}"
                if isinstance(record, Scheme)
                else record.ambition
            )
            yield ButtonRow(
                f"motion:{n}", record.title, partial(self.document.navigator.wants_view.emit, record.id)
            )
            secret = secrecy_phrase(c, record)
            yield Row(f"motion:{n}:icon", "hidden" if secret else record.kind)
            yield Row(f"motion:{n}:about", " · ".join(filter(None, (secret, about))))

    def _campaign_text_row(self, c: Campaign, field: str, text: str) -> Row:
        def write(value: str) -> bool:
            return self.document.apply(
                "Changed the campaign", lambda c: editing.edit_campaign(c, field, value), Page.TABLE, field
            )

        locked = "" if allowed(c, McOnly.CHANGE_RULES) else McOnly.CHANGE_RULES.value
        return TextRow(field, text, getattr(c, field), write, reason=locked)
