"""Ties, their dues, and what follows from a change of holder, in words."""

from collections.abc import Collection

from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.sentences.audience_text import secrecy_phrase
from amber_sheet.presentation.sentences.place_text import yield_changes
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.records import Object, Place, Record, Tie
from amber_sheet.rules.play.dues import EACH_TERM, next_due
from amber_sheet.rules.play.opening import opening_move_for
from amber_sheet.rules.sheets.family import Relation, relations_of
from amber_sheet.rules.sheets.holdings import holder_of
from amber_sheet.rules.sheets.ties import Role, other_end, role_in
from amber_sheet.rules.sheets.visibility import hider_of
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, listed, one_line, uncapital

# As said from its start, and from its end.
ROLES = {
    "parent": ("Parent of", "Child of"),
    "spouse": ("Spouse of", "Spouse of"),
    "patron": ("Patron of", "Client of"),
    "captor": ("Captor of", "Captive of"),
    "power": ("A power behind", "Backed by"),
    "standing": ("In good standing at", "Receives at court"),
    "member": ("Member of", "Includes"),
    "debt": ("Owes", "Is owed by"),
    "kin": ("Kin of", "Kin of"),
    "ally": ("Ally of", "Ally of"),
    "rival": ("Rival of", "Rival of"),
    "other": ("Tied to", "Tied to"),
}
RELATIONS = {
    Relation.SIBLINGS_CHILD: "a sibling's child to {}",
    Relation.PARENTS_SIBLING: "a parent's sibling to {}",
}


def role_phrase(role: Role) -> str:
    return ROLES.get(role.bond, ROLES["other"])[not role.at_start]


def tie_role(tie: Tie, id: str | None) -> str:
    """What the end `id` is in a tie, such as "Client of"."""
    if tie.foster and tie.bond == "parent":
        return "Foster parent of" if tie.start == id else "Fostered by"
    return role_phrase(Role(tie.bond, tie.start == id))


def end_name(c: Campaign, tie: Tie, end: str | None) -> str:
    """An `end` of None has no record, so it is the name typed on the tie, or "someone"."""
    return isolated(one_line(tie.name)) or "someone" if end is None else c.name_of(end)


def tie_phrase(c: Campaign, tie: Tie, id: str) -> str:
    """A tie as seen from the record `id`, such as "Owes Maren"."""
    return f"{tie_role(tie, id)} {end_name(c, tie, other_end(tie, id))}"


def tie_aside(c: Campaign, tie: Tie, id: str) -> str:
    # A stub has the tie's ends and notes, but not its terms.
    session, secret = None if tie.stub else next_due(c, tie, id), secrecy_phrase(c, tie)
    parts = [
        f"{secret}, so no dues" if secret and role_in(tie, id) in EACH_TERM else secret,
        isolated(one_line(with_names(c, tie.notes))),
        "" if session is None else f"dues after session {session}",
    ]
    return " · ".join(filter(None, parts))


def title_of(c: Campaign, record: Record) -> str:
    if not isinstance(record, Tie):
        return record.title
    role = uncapital(tie_role(record, record.start))
    return f"{end_name(c, record, record.start)}, {role} {end_name(c, record, record.to)}"


def handover_phrases(before: Campaign, after: Campaign, id: str) -> list[str]:
    record = after.records[id]
    former, holder = holder_of(before, before.records[id]), holder_of(after, record)
    said = yield_changes(before, after)
    if isinstance(record, Object) and holder:
        said.append(f"{holder.title} can use it" + (f", and {former.title} cannot" if former else ""))
        said += [f"It stays {after.name_of(record.owner)}'s own"] if record.owner else []
    if isinstance(record, Object | Place) and not (record.secure and record.unchallenged):
        verb = opening_move_for(record)
        said.append(f"Nobody can roll to {verb} it until it is secure and unchallenged")
    return said


def relations_phrase(c: Campaign, id: str, among: Collection[Relation] = tuple(Relation)) -> str:
    parts = (
        RELATIONS.get(relation, relation.value + " of {}").format(listed(map(c.name_of, ids)))
        for relation, ids in relations_of(c, id).items()
        if relation in among
    )
    return capital("; ".join(parts))


def why_web_is_blank(c: Campaign, bonds: Collection[str]) -> str:
    """Why the players' screen would have nothing in its web of these kinds of tie, or ""."""
    if any(tie.bond in bonds and tie.known and not hider_of(c, tie) for tie in c.records.every(Tie)):
        return ""
    return "No such tie is shared yet, so the players' screen stays as it is. Share one under its ⋯."
